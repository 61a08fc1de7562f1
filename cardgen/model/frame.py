"""The drawing list that stands between layout and every exporter. Units are mm, from the top left."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol, TypeAlias

from cardgen.model.geometry import IDENTITY, Matrix, Path, bounds, extent, rectangle
from cardgen.model.gradient import Gradient
from cardgen.model.units import PT, Box, Size
from cardgen.runtime.diagnostics import Diagnostic, Place
from cardgen.runtime.ledger import Read
from cardgen.runtime.spool import Data

Colour: TypeAlias = tuple[int, int, int]
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
# Every font hangs from the same em box, so fallback glyphs share the baseline.
ASCENT = 0.88


def brightness(colour: Colour) -> float:
    """As the eye sees it, from 0 to 255."""
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


class Typeface(Protocol):
    """What a frame's readers need of a font. Measures are in ems from a glyph's origin, with y downward."""

    name: str
    ascent: float
    descent: float
    advances: dict[int, float]
    # Advances down a column.
    depths: dict[int, float]
    # The x, y, width and height of each glyph's ink, or None for a blank.
    inks: dict[int, tuple[float, float, float, float] | None]
    outlines: dict[int, Path]

    def subset(self, glyphs: Sequence[int]) -> tuple[bytes, list[int], bool]:
        """A TrueType file with these glyphs, the number of each in it, and whether its licence kept it whole."""


# A glyph's advance, and how far right of and below the pen it stands, in ems.
Move: TypeAlias = tuple[float, float, float]


class Shape(NamedTuple):
    path: Path
    fill: Colour | Gradient | None = None
    stroke: Colour | None = None
    width: float = 0.25
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "miter"
    dash: tuple[float, ...] = ()
    even_odd: bool = False
    miter_limit: float = 4.0


class Text(NamedTuple):
    """A run of glyphs in one font. `size` is in pt, `width` is the run's length, and `tracking` is mm after a glyph.

    It starts at `x` on the baseline `y`, or if `vertical`, runs down from `y` with `x` in the middle of its column.
    `string` is as typed, and `glyphs` are from the left or the top. `moves` is empty where each glyph has just its own
    advance. `spelling` gives each glyph's characters, and is empty where those are `string`'s, one each.
    A `backward` run reads from the right. `halo` is the colour of an outline that is drawn under it. A `hidden` run has
    no ink: it spells the pictures that print in its place. `is_reading` marks furigana.
    """

    x: float
    y: float
    string: str
    font: Typeface
    size: float
    colour: Colour
    width: float
    tracking: float
    glyphs: tuple[int, ...]
    moves: tuple[Move, ...] = ()
    spelling: tuple[str, ...] = ()
    vertical: bool = False
    backward: bool = False
    halo: Colour | None = None
    hidden: bool = False
    is_reading: bool = False

    @property
    def box(self) -> Box:
        em = self.size * PT
        if self.vertical:
            return Box(self.x - em / 2, self.y, em, self.width)
        return Box(self.x, self.y - ASCENT * em, self.width, em)

    def origins(self) -> Iterator[tuple[int, float, float]]:
        """Each glyph, with the point that its outline is drawn from."""
        em, advances = self.size * PT, self.font.advances
        moves = self.moves or [(advances[glyph], 0, 0) for glyph in self.glyphs]
        pen = 0.0
        if self.hidden:
            return
        for glyph, (advance, x, y) in zip(self.glyphs, moves, strict=True):
            if self.vertical:
                yield glyph, self.x + (x - advances[glyph] / 2) * em, self.y + pen + (y + ASCENT) * em
            else:
                yield glyph, self.x + pen + x * em, self.y + y * em
            pen += advance * em + self.tracking

    def ink_boxes(self) -> Iterator[Box]:
        """The box round each glyph that is not blank."""
        em, inks = self.size * PT, self.font.inks
        for glyph, x, y in self.origins():
            if ink := inks[glyph]:
                yield Box(x + ink[0] * em, y + ink[1] * em, ink[2] * em, ink[3] * em)


@dataclass(frozen=True)
class Raster:
    """8-bit pixels, already packed as a PDF takes them. `digest` stands for the data in comparisons.

    `png` data is zlib over PNG-filtered rows (a PNG's IDAT); `jpeg` data is a whole JPEG file.
    A silhouette, which only its `alpha` gives a shape, has its one colour as `ink`. A picture from a CMYK file keeps
    its own numbers as `cmyk`. One that was redrawn in one ink has a `thumbnail`: 32×32 grey levels, on white.
    """

    digest: str
    width: int
    height: int
    channels: int
    encoding: Literal["png", "jpeg"]
    data: Data = field(compare=False, repr=False)
    alpha: "Raster | None" = field(default=None, compare=False, repr=False)
    ink: Colour | None = field(default=None, compare=False)
    cmyk: "Raster | None" = field(default=None, compare=False, repr=False)
    thumbnail: bytes = field(default=b"", compare=False, repr=False)


class Picture(NamedTuple):
    raster: Raster
    box: Box


Counted = Literal["", "number", "filling"]


class Traits(NamedTuple):
    """What a type of element is to the checks and the editor, which never go by its name.

    It sets `words`, shows a `picture` from a file or a card's `face`, or `holds` other elements.
    """

    words: bool = False
    picture: bool = False
    face: bool = False
    holds: bool = False

    @property
    def content(self) -> bool:
        """Whether it shows something of its own, and is more than decoration."""
        return self.words or self.picture or self.face


SHAPE = Traits()


class Origin(NamedTuple):
    """Where drawn items were typed: the element's `place`, and the card's own `field` that filled it, if any.

    `kind` names the element's type, for messages. `box` is its box as worked out, in the items' coordinates. `turn`
    counts repeats from 0, and `counted` says that players count them: a card's field gives their `number` or `filling`.
    """

    place: Place
    kind: str
    field: str = ""
    box: Box | None = None
    turn: int = 0
    counted: Counted = ""
    # The codes of warnings that it allows, for itself and for what it holds.
    allow: tuple[str, ...] = ()
    traits: Traits = SHAPE

    # Drawings that look the same are equal, wherever they were typed.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Origin)

    def __ne__(self, other: object) -> bool:
        return not isinstance(other, Origin)

    def __hash__(self) -> int:
        return 0


class Group(NamedTuple):
    """Items moved by `matrix`. `clip` is in the items' own coordinates; `opacity` applies to them as one."""

    items: "tuple[Item, ...]"
    matrix: Matrix = IDENTITY
    clip: Path | None = None
    opacity: float = 1.0
    origin: Origin | None = None


class Frame:
    """A drawing with a size: a face, a picture, a figure or a page. `background` also fills the bleed.

    A frame is an item too. One that is drawn more than once is stored once.
    """

    __slots__ = ("_hash", "background", "items", "size")

    def __init__(self, size: Size, items: "Iterable[Item]" = (), background: Colour | Gradient | None = None) -> None:
        self.size = size
        self.items = tuple(items)
        self.background = background
        self._hash = 0

    def __hash__(self) -> int:
        self._hash = self._hash or hash((self.size, self.items, self.background))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Frame)
            and hash(self) == hash(other)
            and (self.size, self.background, self.items) == (other.size, other.background, other.items)
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Frame, (self.size, self.items, self.background)

    def __repr__(self) -> str:
        return f"Frame({self.size!r}, {self.items!r}, {self.background!r})"

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)


Item: TypeAlias = Shape | Text | Picture | Group | Frame


def placed(frame: Frame, matrix: Matrix, window: Box | None = None) -> Group:
    """A frame, moved, and cut to `window` or else to its own edge."""
    return Group((frame,), matrix, rectangle(window or frame.box))


def leaves(items: Iterable[Item], matrix: Matrix = IDENTITY) -> Iterator[tuple[Shape | Text | Picture, Matrix]]:
    """Everything that is painted, with the transform that it is under."""
    for item in items:
        if isinstance(item, Group):
            yield from leaves(item.items, item.matrix.then(matrix))
        elif isinstance(item, Frame):
            yield from leaves(item.items, matrix)
        else:
            yield item, matrix


def layers(
    items: Iterable[Item], matrix: Matrix = IDENTITY, opacity: float = 1
) -> Iterator[tuple[Shape | Text | Picture | Frame, Matrix, float]]:
    """As `leaves`, with each item's opacity, but a frame such as a picture counts as one item."""
    for item in items:
        if isinstance(item, Group):
            yield from layers(item.items, item.matrix.then(matrix), opacity * item.opacity)
        else:
            yield item, matrix, opacity


def box_of(item: Shape | Text | Picture | Frame) -> Box:
    """A shape's takes in its stroke."""
    if not isinstance(item, Shape):
        return item.box
    box = bounds(item.path)
    return box.grown(item.width / 2) if item.stroke else box


def extent_of(items: Iterable[Item], matrix: Matrix = IDENTITY) -> Box | None:
    """The box round all that they draw, if they draw anything. A clipped group counts as its clip."""
    boxes = []
    for item in items:
        if not isinstance(item, Group):
            boxes.append(matrix.box(box_of(item)))
        elif item.clip:
            boxes.append(item.matrix.then(matrix).box(bounds(item.clip)))
        elif inner := extent_of(item.items, item.matrix.then(matrix)):
            boxes.append(inner)
    if len(boxes) > 1:
        return extent(boxes)
    return boxes[0] if boxes else None


class Bookmark(NamedTuple):
    title: str
    level: int
    y: float


class Page(NamedTuple):
    """One side of a sheet. `trim` and `bleed` become the PDF's TrimBox and BleedBox."""

    frame: Frame
    bookmarks: tuple[Bookmark, ...] = ()
    trim: Box | None = None
    bleed: Box | None = None


Side: TypeAlias = Literal["front", "back"]
SIDES: tuple[Side, ...] = ("front", "back")


class Drawing(NamedTuple):
    """It is the same for as long as everything in `reads` is. A faulty element is left out of the frame.

    For the limits, `elements` counts its own elements, and `shown` those of the cards that it shows.
    """

    frame: Frame
    diagnostics: tuple[Diagnostic, ...] = ()
    reads: tuple[Read, ...] = ()
    elements: int = 0
    shown: int = 0

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)
