"""Small games in memory, and what their fronts say."""

from cardgen import api
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.model.frame import Text, leaves

HEAD = "format: 2\nid: g\ntitle: G\ncard_size: poker\nfront: front\n"
TEXT = "type: text, box: [5, 5, 53, 9]"


def game(elements, cards, top="", more="", **files):
    """`cards` is a YAML list or a CSV file's text. Element number n is on line n + 1 of the template."""
    if not cards.startswith("["):
        files, cards = {**files, "cards.csv": cards}, "cards.csv"
    front = "elements:\n" + "".join(f"  - {{{keys}}}\n" for keys in elements) + top
    return api.load(api.project({"game.yaml": f"{HEAD}cards: {cards}\n{more}", "templates/front.yaml": front, **files}))


def fronts(loaded):
    materials = Materials(loaded, api.Edition())
    return {card.id: draw_face(materials, card, "front") for card in loaded.cards}


def words(loaded):
    """Each front's runs of text."""
    drawn = fronts(loaded).values()
    return [[leaf.string for leaf, _ in leaves(one.frame.items) if isinstance(leaf, Text)] for one in drawn]


def found(loaded):
    return [(one.code, one.card, one.field) for drawing in fronts(loaded).values() for one in drawing.diagnostics]
