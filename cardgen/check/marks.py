"""What each element put on the paper, and how that lies against a box: the geometry that spares most renderings."""

import math
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from cardgen.model.frame import Colour, Frame, Group, Item, Origin, Picture, Raster, Shape, Text, box_of, extent_of
from cardgen.model.geometry import IDENTITY, Matrix, Path, Point, bounds, extent, flattened, rectangle
from cardgen.model.gradient import Gradient
from cardgen.model.units import BLEED, EPSILON, PT, Box
from cardgen.runtime.diagnostics import Place

_CHORDS = 8
_BOXES_KEPT = 200
_Edge = tuple[Point, Point]
# The place and turn of each element round another.
Trail = tuple[tuple[Place, int], ...]


class Cover(IntEnum):
    """How much of a box something lies on."""

    NONE = 0
    PART = 1
    ALL = 2


class PlacedPath:
    """A path where it lands. Its curves are cut into straight edges only if a box comes near it."""

    def __init__(self, path: Path, matrix: Matrix, even_odd: bool = False) -> None:
        self.box = matrix.box(bounds(path))
        self._path, self._matrix, self._even_odd = path, matrix, even_odd

    @cached_property
    def _edges(self) -> tuple[list[_Edge], list[_Edge]]:
        """Those of its stroke, and those of its fill, which closes an open line."""
        a, b, c, d, e, f = self._matrix
        lines = [[(a * x + c * y + e, b * x + d * y + f) for x, y in flattened(line, _CHORDS)] for line in self._path]
        edges = [edge for points in lines for edge in pairwise(points)]
        return edges, edges + [(points[-1], points[0]) for points in lines]

    def fills(self, box: Box) -> Cover:
        if not self.box.meets(box):
            return Cover.NONE
        edges = self._edges[1]
        if _any_crosses(edges, box.grown(-EPSILON)):
            return Cover.PART
        x, y = box.centre
        winding = 0
        for (x0, y0), (x1, y1) in edges:
            if (y0 <= y) != (y1 <= y) and x0 + (y - y0) * (x1 - x0) / (y1 - y0) > x:
                winding += 1 if y1 > y0 else -1
        return Cover.ALL if (winding % 2 if self._even_odd else winding) else Cover.NONE

    def strokes(self, box: Box, width: float) -> bool:
        return _any_crosses(self._edges[0], box.grown(width / 2))


def _any_crosses(edges: list[_Edge], box: Box) -> bool:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    for (x0, y0), (x1, y1) in edges:
        if (x0 < left and x1 < left) or (x0 > right and x1 > right):
            continue
        if (y0 < top and y1 < top) or (y0 > bottom and y1 > bottom):
            continue
        # It misses only if all four corners are on one side of it.
        sides = [(x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x in (left, right) for y in (top, bottom)]
        if min(sides) <= 0 <= max(sides):
            return True
    return False


def inside(box: Box) -> Box:
    """A hair smaller, so that what only abuts it is left out. However thin it is, some of it is left."""
    return box.grown(-min(0.02, box.width / 4, box.height / 4))


def shared_area(one: Box, other: Box) -> float:
    width = min(one.right, other.right) - max(one.x, other.x)
    height = min(one.bottom, other.bottom) - max(one.y, other.y)
    return max(width, 0) * max(height, 0)


class Surroundings(NamedTuple):
    """What the groups round an item do to it."""

    matrix: Matrix = IDENTITY
    opacity: float = 1
    clips: tuple[PlacedPath, ...] = ()

    def inside(self, group: Group) -> "Surroundings":
        if group.matrix is IDENTITY and group.clip is None and group.opacity == 1:
            return self
        matrix = group.matrix.then(self.matrix)
        clips = self.clips if group.clip is None else (*self.clips, PlacedPath(group.clip, matrix))
        return Surroundings(matrix, self.opacity * group.opacity, clips)

    def lets_through(self, box: Box) -> Cover:
        """How much of a box is inside every clip."""
        return min([clip.fills(box) for clip in self.clips]) if self.clips else Cover.ALL


class Layer(NamedTuple):
    """Paint on a box. A single line has a `width`."""

    cover: Cover
    ink: Colour | Gradient | Raster
    opacity: float
    width: float = math.inf

    @property
    def colour(self) -> Colour | None:
        return flat(self.ink)

    @property
    def is_solid(self) -> bool:
        """Whether nothing under it shows in the box."""
        return self.cover is Cover.ALL and self.opacity == 1 and is_opaque(self.ink)


def flat(ink: Colour | Gradient | Raster | None) -> Colour | None:
    """The one colour of a paint, if it has only one."""
    return None if isinstance(ink, (Gradient, Raster)) else ink


def is_opaque(ink: Colour | Gradient | Raster) -> bool:
    if isinstance(ink, Raster):
        return ink.alpha is None
    return not isinstance(ink, Gradient) or ink.opaque


def inks_of(items: Iterable[Item]) -> Iterator[Colour | Gradient | Raster]:
    """All that they paint with."""
    for item in items:
        if isinstance(item, Shape):
            yield from filter(None, (item.fill, item.stroke))
        elif isinstance(item, (Text, Picture)):
            yield item.colour if isinstance(item, Text) else item.raster
        else:
            if isinstance(item, Frame) and item.background:
                yield item.background
            yield from inks_of(item.items)


class Paint:
    """A shape, bitmap, run of text, picture or small card, where it lands."""

    def __init__(self, item: Shape | Text | Picture | Frame, setting: Surroundings) -> None:
        self.item = item
        self.setting = setting
        self.box = setting.matrix.box(box_of(item))

    def layers(self, box: Box) -> list[Layer]:
        """What it paints on a box, bottom first."""
        item, setting = self.item, self.setting
        # A frame may paint its bleed too.
        near = box.grown(2 * BLEED * setting.matrix.zoom) if isinstance(item, Frame) else box
        if not self.box.meets(near) or not (through := setting.lets_through(box)):
            return []
        if isinstance(item, Frame):
            return [layer for part in self._parts for layer in part.layers(box)]
        if isinstance(item, Text):
            return [Layer(Cover.PART, item.colour, setting.opacity)]
        layers = []
        fill = item.raster if isinstance(item, Picture) else item.fill
        if fill and (cover := self._region.fills(box)):
            layers.append(Layer(min(cover, through), fill, setting.opacity))
        if isinstance(item, Shape) and item.stroke:
            width = item.width * setting.matrix.zoom
            if self._region.strokes(box, width):
                layers.append(
                    Layer(Cover.PART, item.stroke, setting.opacity, width if len(item.path) == 1 else math.inf)
                )
        return layers

    @cached_property
    def _region(self) -> PlacedPath:
        if isinstance(self.item, Shape):
            return PlacedPath(self.item.path, self.setting.matrix, self.item.even_odd)
        return PlacedPath(rectangle(self.item.box), self.setting.matrix)

    @cached_property
    def _parts(self) -> list["Paint"]:
        """A frame's many paints are placed only if a box comes near it."""
        frame = self.item
        assert isinstance(frame, Frame)
        ground = [Shape(rectangle(frame.box.grown(2 * BLEED)), frame.background)] if frame.background else []
        return list(_paints([*ground, *frame.items], self.setting))


class TextPaint(Paint):
    item: Text

    @property
    def em(self) -> float:
        return self.item.size * PT * self.setting.matrix.zoom

    @property
    def letters(self) -> list[Box]:
        return [self.setting.matrix.box(box) for box in self.item.ink_boxes()]


def _paints(items: Iterable[Item], setting: Surroundings) -> Iterator[Paint]:
    for item in items:
        if isinstance(item, Group):
            yield from _paints(item.items, setting.inside(item))
        else:
            yield TextPaint(item, setting) if isinstance(item, Text) else Paint(item, setting)


class Copy(NamedTuple):
    """One turn of a repeat that players count. `clips` is how many of the elements round it clip it."""

    trail: Trail
    place: Place
    number: int
    is_filling: bool
    field: str
    clips: int


# Of the elements round a mark, outermost first: their groups, emptied, where those do anything; the codes that they
# allow; and those of their turns that players count.
Nesting = tuple[tuple[Group, ...], tuple[str, ...], tuple[Copy, ...]]


class Mark:
    """One turn of one element that holds no others. Its `box` holds all its paint, and may be larger."""

    def __init__(self, group: Group, origin: Origin, nesting: Nesting, outer: Surroundings) -> None:
        self.group = group
        self.origin = origin
        self.wraps, self.allowed, self.copies = nesting
        self.is_text = origin.traits.words
        self.setting = outer.inside(group)
        self._layers: dict[Box, list[Layer]] = {}
        if self.is_text and origin.box:
            # Text stays in its box, which is the same on every card, so what is worked out for it is kept.
            self.box = self.setting.matrix.box(origin.box)
        else:
            self.box = extent_of(group.items, self.setting.matrix) or Box(0, 0, 0, 0)

    @cached_property
    def parts(self) -> list[Paint]:
        return list(_paints(self.group.items, self.setting))

    @cached_property
    def runs(self) -> list[TextPaint]:
        """Its own words that print, and not those on a small card among them."""
        return [
            part
            for part in self.parts
            if isinstance(part, TextPaint) and part.item.string.strip() and not part.item.hidden
        ]

    @property
    def pictures(self) -> list[Paint]:
        """Those of an image, or a text's icons. Its outline or shadow is a frame of a kind of its own."""
        return [part for part in self.parts if type(part.item) is Frame]

    @cached_property
    def words(self) -> str:
        return "".join(part.item.string for part in self.parts if isinstance(part, TextPaint))

    @cached_property
    def ink_box(self) -> Box:
        return extent(part.box for part in self.parts) if self.is_text and self.parts else self.box

    def layers(self, box: Box) -> list[Layer]:
        """What it paints on a box, bottom first."""
        if not self.box.meets(box):
            return []
        if box not in self._layers:
            if len(self._layers) > _BOXES_KEPT:
                self._layers.clear()
            self._layers[box] = [layer for part in self.parts for layer in part.layers(box)]
        return self._layers[box]
