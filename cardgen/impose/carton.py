"""A tuck box before it is folded: its pieces, their art and lines, and where they lie on paper.

The walls run glue flap, front, side, back, side. The base hangs from the front and is glued, so that no card falls
through; the lid hangs from the back and tucks in behind the front. A box too wide for the paper parts after its
first side, and the second piece gets a glue flap of its own.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from cardgen.impose.grid import printable_area
from cardgen.impose.marks import ruler
from cardgen.model.frame import BLACK, WHITE, Frame, Group, Item, Page, Shape
from cardgen.model.geometry import Matrix, Path, Segment, bounds, centre_on, hatching, move, polyline, rectangle, turn
from cardgen.model.lettering import Style
from cardgen.model.printer import Printer
from cardgen.model.units import EPSILON, Box, Size
from cardgen.runtime.messages import msgc, worded
from cardgen.text.fitting import label, note

# The box's own card, which an inner flap must clear.
_BOARD = 0.4
_GAP = 3.0
# Lettering runs down the sides, and the top reads from the front of the closed box.
_TURNS = {"side": 90, "seam": 90, "top": 180}
_CAPTION, _LONGEST_LINE = Size(130, 24), 200
_CUT = Shape((), None, BLACK, 0.3, join="round")
_FOLD = Shape((), None, BLACK, 0.15, dash=(1.6, 1.2))
_GLUE = msgc("box", "Glue")
# In mm: how far a panel laps over its neighbour, so that no seam shows, and the white edge of a line on dark art.
_LAP, _HALO = 0.04, 0.12


class Carton(NamedTuple):
    """Between the folds."""

    width: float
    height: float
    depth: float

    @property
    def measures(self) -> str:
        return "×".join(f"{side:g}" for side in self)

    @property
    def panels(self) -> dict[str, Size]:
        """Each panel that shows, the way up that it reads."""
        wall, end = Size(self.width, self.height), Size(self.width, self.depth - _BOARD)
        return {"front": wall, "back": wall, "side": Size(self.height, self.depth), "top": end, "bottom": end}

    @property
    def tuck(self) -> float:
        return min(12, self.height / 3)

    @property
    def notch(self) -> float:
        return min(8, self.width / 6, self.tuck / 1.6)

    @property
    def notch_box(self) -> Box:
        """Most of what the thumb notch cuts from the front."""
        return Box(self.width / 2 - 0.7 * self.notch, 0, 1.4 * self.notch, 0.65 * self.notch)


class Blank(NamedTuple):
    """One piece to cut out. `panels` are front, back, side, top, bottom, seam (a wall's glue flap) and glue.

    `flaps` are those that fold inside with no glue, each after the name and the box of the panel that it hangs from.
    """

    cut: Path
    folds: Path
    panels: list[tuple[str, Box]]
    flaps: list[tuple[str, Box, Box]]

    @property
    def box(self) -> Box:
        return bounds(self.cut)

    def printed(self, art: Mapping[str, Frame], bleed: float, language: str) -> Frame:
        """With its lines, and `bleed` all round it."""
        items = self.art(art, bleed)
        for name, box in self.panels:
            if name not in art:
                hatched = _hatched(Box(0, 0, *_upright(name, box)).grown(-1), worded(_GLUE, language))
                items.append(Group(hatched, _laid(name, box)))
        lines = [_FOLD._replace(path=self.folds), _CUT._replace(path=self.cut)]
        if bleed:
            items += [line._replace(stroke=WHITE, width=line.width + 2 * _HALO) for line in lines]
        outer = self.box.grown(bleed)
        return Frame(outer.size, [Group((*items, *lines), move(-outer.x, -outer.y))])

    def art(self, art: Mapping[str, Frame], bleed: float) -> list[Item]:
        """The panels in their places, with no line or mark for the maker."""
        items: list[Item] = []
        panels = [(name, box) for name, box in self.panels if name in art]
        if bleed:
            # The flaps that show when the box is open take their panel's background.
            for name, box, flap in self.flaps:
                if background := art[name].background:
                    everywhere = Shape(rectangle(art[name].box.grown(100)), background)
                    items.append(Group((Group((everywhere,), _laid(name, box)),), clip=rectangle(flap.grown(bleed))))
            items += [Shape(rectangle(box), WHITE) for _, box in panels]
        for name, box in panels:
            window = _bled(box, [other for _, other in panels], bleed)
            items.append(Group((Group((art[name],), _laid(name, box)),), clip=rectangle(window)))
        return items

    def overprint(self, marks: Mapping[str, Frame]) -> Item:
        """What one copy without bleed has of its own, such as its pack's number."""
        groups = [Group(marks[name].items, _laid(name, box)) for name, box in self.panels if name in marks]
        return Group(tuple(groups), move(-self.box.x, -self.box.y))


def blank_of(carton: Carton, faces: Sequence[str] = ("front", "back")) -> Blank:
    width, height, depth = carton
    seam, reach, tuck, notch = min(10, depth - 1), depth - _BOARD, carton.tuck, carton.notch
    panels = [("seam", Box(-seam, 3, seam, height - 6))]
    flaps = []
    top: list[Segment] = [(-seam, 3), (0, 0)]
    foot: list[Segment] = [(-seam, height - 3), (0, height)]
    folds: list[tuple[Segment, ...]] = []
    for index, face in enumerate(faces):
        left = index * (width + depth)
        right = left + width
        side = Box(right, 0, depth, height)
        panels += [(face, Box(left, 0, width, height)), ("side", side)]
        folds += [((x, 0), (x, height)) for x in (left, right)]
        folds += [((right, y), (side.right, y)) for y in (0, height)]
        if face == "front":
            middle, base, glue = left + width / 2, height + reach, min(10, tuck)
            top += [(middle - notch, 0), (middle - notch, notch, middle + notch, notch, middle + notch, 0)]
            foot += [(left, base), (left + 3, base + glue), (right - 3, base + glue), (right, base)]
            folds += [((left, y), (right, y)) for y in (height, base)]
            panels += [("bottom", Box(left, height, width, reach)), ("glue", Box(left + 3, base, width - 6, glue))]
        else:
            near, far, tip, corner = left + 2 * _BOARD, right - 2 * _BOARD, -reach - tuck, min(tuck, width / 4)
            top += [
                (left, -reach),
                (near, -reach),
                (near, tip + corner / 3, near + corner / 3, tip, near + corner, tip),
            ]
            top += [(far - corner, tip), (far - corner / 3, tip, far, tip + corner / 3, far, -reach), (right, -reach)]
            folds += [((left, 0), (right, 0)), ((near, -reach), (far, -reach))]
            lid = Box(left, -reach, width, reach)
            panels.append(("top", lid))
            flaps.append(("top", lid, Box(left, tip, width, tuck)))
        # Dust flaps taper, so that they clear the tuck and the base's glue flap.
        dust, taper = min(15, width / 2 - 1, depth + 6), min(3, depth / 4)
        flaps += [("side", side, Box(right, y, depth, dust)) for y in (-dust, height)]
        for edge, y, rim in (top, 0, -dust), (foot, height, height + dust):
            edge += [(right, y), (right + taper, rim), (side.right - taper, rim), (side.right, y)]
    return Blank(((*top, *reversed(foot), ()),), tuple(folds), panels, flaps)


def _upright(name: str, box: Box) -> Size:
    return box.size.turned() if _TURNS.get(name) == 90 else box.size


def _laid(name: str, box: Box) -> Matrix:
    """From a panel's own coordinates to the blank's."""
    return centre_on(_upright(name, box), 0, 0).then(turn(_TURNS.get(name, 0))).then(move(*box.centre))


def _bled(box: Box, panels: list[Box], bleed: float) -> Box:
    """A panel runs on past each edge where it has no neighbour."""
    x, y = box.centre
    beyond = (box.x - 1, y), (x, box.y - 1), (box.right + 1, y), (x, box.bottom + 1)
    left, top, right, bottom = (_LAP if any(one.holds(Box(*at, 0, 0)) for one in panels) else bleed for at in beyond)
    return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)


def _hatched(box: Box, word: str = "") -> tuple[Item, ...]:
    lines = Group((Shape(hatching(box, 2), None, BLACK, 0.08),), clip=rectangle(box))
    if not word:
        return (lines,)
    text = label(word, 8)
    scale = min(1, box.width / text.size.width, box.height / text.size.height)
    clearing = Box(box.centre[0] - text.size.width / 2 - 1.5, box.y - 0.1, text.size.width + 3, box.height + 0.2)
    return lines, Shape(rectangle(clearing), WHITE), Group(text.items, centre_on(text.size, *box.centre, scale))


class Nest(NamedTuple):
    """A box's `blanks`, and where a sheet's copies and its caption go. `measure` is the caption's length."""

    blanks: list[Blank]
    places: list[Matrix]
    caption: Matrix
    measure: float

    def pages(self, copies: Sequence[Item], text: str, paper: Size, language: str) -> list[Page]:
        head = Group((_caption(text, min(self.measure, _LONGEST_LINE), language),), self.caption)
        pages = []
        for start in range(0, len(copies), len(self.places)):
            laid = zip(copies[start : start + len(self.places)], self.places, strict=False)
            pages.append(Page(Frame(paper, [head, *(Group((copy,), place) for copy, place in laid)])))
        return pages


def nest(carton: Carton, printer: Printer, bleed: float, boxes: float) -> Nest | None:
    """The sheet that holds most of so many boxes, whole if they fit. The caption runs along its head or up its side."""
    x, y, width, height = printable_area(printer).grown(-_CUT.width / 2)
    strip = _CAPTION.height + _GAP
    below_head = Box(x, y + strip, width, height - strip), move(x, y), width
    beside_edge = Box(x + strip, y, width - strip, height), turn(-90).then(move(x, y + height)), height
    for blanks in [blank_of(carton)], _halves(carton):
        cell = _cell(blanks, bleed)
        poses = (cell, move(0, 0)), (cell.turned(), turn(-90).then(move(0, cell.width)))
        nests = []
        for (room, caption, measure), (size, pose) in product((below_head, beside_edge), poses):
            if measure >= _CAPTION.width and (places := _places(size, pose, room)):
                nests.append(Nest(blanks, places, caption, measure))
        if nests:
            return max(nests, key=lambda found: min(len(found.places), boxes * len(found.blanks)))
    return None


def least_room(carton: Carton, bleed: float) -> Size:
    """What half of a box and a caption take."""
    cell = _cell(_halves(carton), bleed)
    return Size(max(cell.width, _CAPTION.width), cell.height + _CAPTION.height + _GAP)


def _halves(carton: Carton) -> list[Blank]:
    return [blank_of(carton, ["front"]), blank_of(carton, ["back"])]


def _cell(blanks: Sequence[Blank], bleed: float) -> Size:
    boxes = [blank.box.grown(bleed) for blank in blanks]
    return Size(max(box.width for box in boxes), max(box.height for box in boxes))


def _places(size: Size, pose: Matrix, room: Box) -> list[Matrix]:
    across, down = size.width + _GAP, size.height + _GAP
    columns, rows = int((room.width + _GAP + EPSILON) / across), int((room.height + _GAP + EPSILON) / down)
    left, top = room.centre[0] - (columns * across - _GAP) / 2, room.centre[1] - (rows * down - _GAP) / 2
    return [pose.then(move(left + x * across, top + y * down)) for y in range(rows) for x in range(columns)]


def _caption(text: str, measure: float, language: str) -> Frame:
    """A key to the lines, then `text`, then a ruler."""
    stroke = polyline((0, 1.5), (7, 1.5))
    key: list[tuple[tuple[Item, ...], str]] = [
        ((_CUT._replace(path=stroke),), msgc("box", "Cut")),
        ((_FOLD._replace(path=stroke),), msgc("box", "Score, and fold away from you")),
        (_hatched(Box(0, 0, 7, 3)), _GLUE),
    ]
    items: list[Item] = []
    x = 0.0
    for sample, meaning in key:
        word = label(worded(meaning, language), 8, bold=True)
        items += [Group(sample, move(x, 1)), Group(word.items, move(x + 8.5, 1.1))]
        x += word.size.width + 13
    items += note(text, Box(0, 5.8, measure, 14), Style(8, line_height=1.4, wrap="anywhere"))
    items.append(Group((ruler(50, worded(msgc("box", "50 mm at 100%"), language)),), move(0, _CAPTION.height - 3)))
    return Frame(Size(measure, _CAPTION.height), items)
