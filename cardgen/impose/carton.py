"""The flat pieces of a tuck box, and where they lie on paper. Pure geometry.

The walls run glue flap, front, side, back, side. The base hangs from the front and is glued, so that no card falls
through; the lid hangs from the back and tucks in behind the front. A box too wide for the paper parts after its
first side, and the second piece gets a glue flap of its own.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen.model.geometry import Matrix, Path, Segment, bounds, move, turn
from cardgen.model.units import EPSILON, Box, Size

# The box's own card, which an inner flap must clear.
_BOARD = 0.4
_GAP = 3.0
# Lettering runs down the sides, and the top reads from the front of the closed box.
TURNS = {"side": 90, "seam": 90, "top": 180}


class Carton(NamedTuple):
    """Between the folds."""

    width: float
    height: float
    depth: float

    @property
    def measures(self) -> str:
        return "×".join(f"{side:g}" for side in self)


@dataclass
class Blank:
    """One piece to cut out. `panels` are front, back, side, top, bottom, seam (a wall's glue flap) and glue.

    `flaps` are those that fold inside with no glue, each after the name and the box of the panel that it hangs from.
    """

    cut: Path = ()
    folds: Path = ()
    panels: list[tuple[str, Box]] = field(default_factory=list)
    flaps: list[tuple[str, Box, Box]] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return bounds(self.cut)


def panel_sizes(carton: Carton) -> dict[str, Size]:
    """Each panel that shows, the way up that it reads."""
    width, height, depth = carton
    wall, end = Size(width, height), Size(width, depth - _BOARD)
    return {"front": wall, "back": wall, "side": Size(height, depth), "top": end, "bottom": end}


def notch_box(carton: Carton) -> Box:
    """Most of what the thumb notch cuts from the front."""
    reach = _notch(carton)
    return Box(carton.width / 2 - 0.7 * reach, 0, 1.4 * reach, 0.65 * reach)


def _tuck(carton: Carton) -> float:
    return min(12, carton.height / 3)


def _notch(carton: Carton) -> float:
    return min(8, carton.width / 6, _tuck(carton) / 1.6)


def blanks(carton: Carton, pieces: int) -> list[Blank]:
    halves = [["front"], ["back"]] if pieces == 2 else [["front", "back"]]
    return [_blank(carton, faces) for faces in halves]


def _blank(carton: Carton, faces: Sequence[str]) -> Blank:
    width, height, depth = carton
    seam = min(10, depth - 1)
    tuck = _tuck(carton)
    reach = depth - _BOARD
    blank = Blank(panels=[("seam", Box(-seam, 3, seam, height - 6))])
    top: list[Segment] = [(-seam, 3), (0, 0)]
    foot: list[Segment] = [(-seam, height - 3), (0, height)]
    folds: list[tuple[Segment, ...]] = []
    for index, face in enumerate(faces):
        left = index * (width + depth)
        right = left + width
        end = right + depth
        side = Box(right, 0, depth, height)
        blank.panels += [(face, Box(left, 0, width, height)), ("side", side)]
        folds += [((x, 0), (x, height)) for x in (left, right)]
        folds += [((right, y), (end, y)) for y in (0, height)]
        if face == "front":
            middle = left + width / 2
            notch = _notch(carton)
            base = height + reach
            glue = min(10, tuck)
            top += [(middle - notch, 0), (middle - notch, notch, middle + notch, notch, middle + notch, 0)]
            foot += [(left, base), (left + 3, base + glue), (right - 3, base + glue), (right, base)]
            folds += [((left, y), (right, y)) for y in (height, base)]
            blank.panels += [
                ("bottom", Box(left, height, width, reach)),
                ("glue", Box(left + 3, base, width - 6, glue)),
            ]
        else:
            near, far = left + 2 * _BOARD, right - 2 * _BOARD
            tip = -reach - tuck
            corner = min(tuck, width / 4)
            top += [
                (left, -reach),
                (near, -reach),
                (near, tip + corner / 3, near + corner / 3, tip, near + corner, tip),
            ]
            top += [(far - corner, tip), (far - corner / 3, tip, far, tip + corner / 3, far, -reach), (right, -reach)]
            folds += [((left, 0), (right, 0)), ((near, -reach), (far, -reach))]
            lid = Box(left, -reach, width, reach)
            blank.panels.append(("top", lid))
            blank.flaps.append(("top", lid, Box(left, tip, width, tuck)))
        # Dust flaps taper, so that they clear the tuck and the base's glue flap.
        dust, taper = min(15, width / 2 - 1, depth + 6), min(3, depth / 4)
        blank.flaps += [("side", side, Box(right, y, depth, dust)) for y in (-dust, height)]
        top += [(right, 0), (right + taper, -dust), (end - taper, -dust), (end, 0)]
        foot += [(right, height), (right + taper, height + dust), (end - taper, height + dust), (end, height)]
    blank.cut, blank.folds = ((*top, *reversed(foot), ()),), tuple(folds)
    return blank


class Nest(NamedTuple):
    """Where a sheet's pieces and its caption go. Each transform takes a top left corner at the origin."""

    places: list[Matrix]
    caption: Matrix
    measure: float


def nest(cell: Size, area: Box, caption: Size, wanted: float = math.inf) -> Nest | None:
    """The sheet that holds most of those `wanted`. The caption runs along its head, or up its side."""
    return max(_nests(cell, area, caption), key=lambda found: min(len(found.places), wanted), default=None)


def _nests(cell: Size, area: Box, caption: Size) -> Iterator[Nest]:
    strip = caption.height + _GAP
    below_head = area._replace(y=area.y + strip, height=area.height - strip)
    beside_edge = area._replace(x=area.x + strip, width=area.width - strip)
    along_head = move(area.x, area.y)
    up_side = turn(-90).then(move(area.x, area.bottom))
    for room, at, measure in (below_head, along_head, area.width), (beside_edge, up_side, area.height):
        if measure < caption.width:
            continue
        for size, pose in (cell, move(0, 0)), (cell.turned(), turn(-90).then(move(0, cell.width))):
            if places := _places(size, pose, room):
                yield Nest(places, at, measure)


def _places(size: Size, pose: Matrix, room: Box) -> list[Matrix]:
    across, down = size.width + _GAP, size.height + _GAP
    columns = int((room.width + _GAP + EPSILON) / across)
    rows = int((room.height + _GAP + EPSILON) / down)
    left = room.centre[0] - (columns * across - _GAP) / 2
    top = room.centre[1] - (rows * down - _GAP) / 2
    places = []
    for row in range(rows):
        for column in range(columns):
            places.append(pose.then(move(left + column * across, top + row * down)))
    return places
