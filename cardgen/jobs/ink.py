"""Whether a one-ink edition is light enough for a duplicator."""

import math
from itertools import pairwise

from cardgen.check.marks import shared_area
from cardgen.impose.grid import Grid
from cardgen.impose.sheets import plan_layout
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.model.frame import WHITE, Frame, Picture, Shape, box_of, leaves
from cardgen.model.game import Component
from cardgen.model.geometry import flattened
from cardgen.model.printer import Printer
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import tracked

MOST_INK = 0.15
# The share of its line that heavy type inks.
_TYPE = 0.3
_MOST_ESTIMATED = 100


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
    faces = {face: name for face, name in faces.items() if _estimate(face) * share > MOST_INK}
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


def _estimate(face: Frame) -> float:
    """The share that is inked, on the high side, so that most faces need no rendering."""
    area = 0.0
    for count, (item, matrix) in enumerate(leaves(face.items)):
        if count > _MOST_ESTIMATED:
            return 1
        box = shared_area(matrix.box(box_of(item)), face.box)
        if isinstance(item, Picture):
            thumbnail = item.raster.thumbnail or b"\0"
            area += box * (1 - sum(thumbnail) / len(thumbnail) / 255)
        elif not isinstance(item, Shape):
            area += box * _TYPE
        elif item.fill not in (None, WHITE):
            area += box
        elif item.stroke:
            length = sum(math.dist(*edge) for line in item.path for edge in pairwise(flattened(line, 2)))
            area += min(box, length * item.width * matrix.zoom**2)
    return area / (face.size.width * face.size.height)
