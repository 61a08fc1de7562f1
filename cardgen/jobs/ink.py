"""Whether a one-ink edition is light enough for a duplicator."""

from cardgen.impose.grid import Grid
from cardgen.impose.plan import plan_layout
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.model.game import Component
from cardgen.model.printer import Printer
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import tracked

MOST_INK = 0.15


def check_ink(drawn: DrawnGame, printer: Printer) -> None:
    """Each face is measured once, as a full sheet of it."""
    for component in drawn.game.decks:
        if names := [card.id for card in drawn.game.cards_of(component) if card.id in drawn.pieces]:
            _check_deck(drawn, component, names, printer)


def _check_deck(drawn: DrawnGame, component: Component, names: list[str], printer: Printer) -> None:
    from cardgen.export.render import render_faces

    # Reversed, so that a shared face is named after its first card.
    faces = {face: name for name in reversed(names) for face in drawn.pieces[name] if face}
    layout = plan_layout(component.size, printer, component.shape)
    # A board's tiles cover each of their sheets.
    share, dpi = 1.0, 18
    if isinstance(layout, Grid):
        covered = layout.capacity * layout.cell.width * layout.cell.height * (2 if layout.folded else 1)
        share, dpi = covered / (layout.paper.width * layout.paper.height), 72
    for name, image in zip(
        tracked(faces.values(), msg("Measuring ink"), len(faces)), render_faces(faces, dpi), strict=True
    ):
        ink = image.darkness() * share
        if ink > MOST_INK:
            message = msg(
                "a page of this card would be {ink:.0%} ink, and a one-ink printer may smear over {most:.0%}",
                ink=ink,
                most=MOST_INK,
            )
            hint = msg("lighten it with `mono` theme values or pictures in themes/mono/")
            drawn.report.warn("ink", message, hint, drawn.materials.cards[name].place, name)
