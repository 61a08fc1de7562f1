"""Pictures in one ink. Vectors become a colouring-book drawing, and a bitmap becomes black edges over a light tone."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from cardgen.model.frame import BLACK, WHITE, Colour, Frame, Group, Item, Picture, Shape, Text, brightness, leaves
from cardgen.model.geometry import IDENTITY, Matrix, Path, Point, Segment, around, bounds, extent, flattened
from cardgen.model.gradient import plain
from cardgen.model.units import Box
from cardgen.picture.imaging import imaging
from cardgen.picture.pixels import INVERSE, Pixels, either, extremes, mean

# Paint of this opacity or less is a wash, which must not hide what shows through it.
WASH = 0.6
# Only the latest areas are searched for what lies under an item, so that a busy drawing stays quick.
_AREAS_SEARCHED = 64
# Art that uses this colour was drawn for one ink: this turns black, all else white, and nothing is added.
OUTLINE: Colour = (0x4A, 0x2C, 0x20)
# Icons up to this size, in mm, keep their solids: hollowed, they could not be read.
_SMALL_PRINT = 8.0
# In segments. A clip is stored again for each shape that it outlines.
_LONGEST_CLIP = 500

# Shares of full ink over a whole bitmap.
_ALL_INK = 0.11
_EDGE_INK = 0.09
_DARKEST_TONE = 0.25
# A tone within so many levels of white is left white.
_PALEST = 40
# Stretched further, the grain of plain paper would turn into lines.
_MOST_STRETCH = 1.25
# Blurs, in pixels. The finest still gives lines that a printer can hold.
_FINEST, _WIDEST = 1.2, 3.5
# Grain is smoothed away first. More than this would take fine hatching with it.
_MOST_SMOOTHING = 1.0
_FLOORS = (4, 8, 12)
# How many strips of a picture, of how many rows, show how busy it is.
_STRIPS, _STRIP_ROWS = 3, 16


class Placing(NamedTuple):
    """What the groups round an item do to it. `clips` are those in the item's own coordinates, outermost first."""

    matrix: Matrix = IDENTITY
    opacity: float = 1
    clips: tuple[Path, ...] = ()

    def inside(self, group: Group) -> "Placing":
        clips = self.clips if group.matrix == IDENTITY else ()
        if group.clip:
            clips += (group.clip,)
        return Placing(group.matrix.then(self.matrix), self.opacity * group.opacity, clips)


class Inking:
    """The one walk that turns a drawing in colour into black on white. An item is treated by what it lies on."""

    def __init__(self) -> None:
        # What each area inked so far has become.
        self.grounds: list[tuple[Box, str]] = []

    def treated(self, item: Shape | Text | Picture | Frame, placing: Placing) -> Iterable[Item]:
        raise NotImplementedError

    def inked(self, items: Iterable[Item], placing: Placing) -> Iterator[Item]:
        """Groups keep their place, clip and origin, and lose their opacity: one ink is there or it is not."""
        for item in items:
            if isinstance(item, Group):
                yield item._replace(items=tuple(self.inked(item.items, placing.inside(item))), opacity=1.0)
            else:
                yield from self.treated(item, placing)

    def under(self, box: Box) -> str:
        return next((tone for area, tone in reversed(self.grounds[-_AREAS_SEARCHED:]) if area.holds(box)), "")


def line_art(frame: Frame, printed: float) -> Frame:
    """Dark paint turns black and the rest white. `printed` is the longer side on paper."""
    return Frame(frame.size, _Tracing(frame, printed).inked(frame.items, Placing()))


class _Tracing(Inking):
    """For a flat SVG. Its grounds are dark areas, `solid` or `hollow`, and `light` ones on a solid."""

    def __init__(self, frame: Frame, printed: float) -> None:
        super().__init__()
        shapes = [(item, matrix) for item, matrix in leaves(frame.items) if isinstance(item, Shape)]
        per_mm = max(frame.size) / printed
        self.box = frame.box
        self.line = per_mm * min(0.5, max(0.15, printed / 110))
        self.thickest = per_mm * max(2.5, printed / 16) if printed > _SMALL_PRINT else math.inf
        self.prepared = any(OUTLINE in (shape.fill, shape.stroke) for shape, _ in shapes)
        self.outlined = _has_outlines(shapes, frame.box)
        # A rectangle that has nothing on it is the drawing itself, and no backdrop.
        self.alone = len(shapes) == 1

    def treated(self, item: Shape | Text | Picture | Frame, placing: Placing) -> Iterator[Item]:
        if not isinstance(item, Shape):
            yield item
        elif not self.prepared:
            yield from self.shape(item, placing)
        elif placing.opacity > WASH:
            fill, stroke = (paint and (BLACK if paint == OUTLINE else WHITE) for paint in (item.fill, item.stroke))
            yield item._replace(fill=fill, stroke=stroke)

    def shape(self, shape: Shape, placing: Placing) -> Iterator[Item]:
        matrix, opacity = placing.matrix, placing.opacity
        if not (zoom := matrix.zoom) or not opacity:
            return
        box, line = matrix.box(bounds(shape.path)), self.line / zoom
        ground = self.under(box)
        on_solid = ground == "solid"
        # Light paint needs a line of its own unless outlines, or black around it, show its shape.
        traced = not on_solid and (not self.outlined or ground == "hollow")
        opaque = opacity > WASH
        white = WHITE if opaque else None
        dark_stroke = opaque and _dark(shape.stroke)
        outline = Shape(shape.path, None, BLACK, line, "round", "round", even_odd=shape.even_odd)

        if shape.fill:
            dark = opaque and _dark(plain(shape.fill))
            solid = dark and _thickness(shape.path, shape.even_odd) * zoom <= self.thickest
            if dark:
                self.grounds.append((box, "solid" if solid else "hollow"))
            elif on_solid and opaque:
                self.grounds.append((box, "light"))
            if not solid and not dark_stroke and (dark or traced) and not self._is_backdrop(shape.path, box):
                yield outline._replace(fill=white)
            elif fill := BLACK if solid else white:
                yield Shape(shape.path, fill, even_odd=shape.even_odd)
            clips = self._clip_edges(placing)
            if 0 < sum(map(len, clips)) < _LONGEST_CLIP and not solid and (dark or traced):
                # Where a clip cuts the shape, the clip's edge is its outline. Only the inner half of the line shows.
                yield Group((outline._replace(path=clips, width=2 * line),), clip=shape.path)
        if shape.stroke:
            stroke = shape._replace(fill=None, stroke=BLACK)
            if dark_stroke or (traced and not shape.fill):
                yield stroke
                if shape.width * zoom > self.thickest:
                    yield stroke._replace(stroke=WHITE, width=shape.width - 2 * line)
            elif white:
                if traced:
                    yield stroke._replace(width=shape.width + 2 * line)
                yield stroke._replace(stroke=WHITE)

    def _clip_edges(self, placing: Placing) -> Path:
        edges: Path = ()
        for clip in placing.clips:
            if not self._is_backdrop(clip, placing.matrix.box(bounds(clip))):
                edges += clip
        return edges

    def _is_backdrop(self, path: Path, box: Box) -> bool:
        return not self.alone and box.holds(self.box) and _is_rectangle(path)


def _dark(colour: Colour | None) -> bool:
    return colour is not None and brightness(colour) <= 64 and max(colour) < 130


def _has_outlines(shapes: Iterable[tuple[Shape, Matrix]], page: Box) -> bool:
    """Whether dark strokes go round the drawing, unlike the lone smile on a flat face."""
    boxes = [(shape, matrix.box(bounds(shape.path))) for shape, matrix in shapes]
    boxes = [(shape, box) for shape, box in boxes if not (box.holds(page) and _is_rectangle(shape.path))]
    stroked = [box for shape, box in boxes if _dark(shape.stroke)]
    if not stroked or 2 * len(stroked) < len(boxes):
        return False
    return math.prod(extent(stroked).size) >= 0.8 * math.prod(extent(box for _, box in boxes).size)


def _is_rectangle(path: Path) -> bool:
    box = bounds(path)
    return len(path) == 1 and abs(_area(_polygon(path[0]))) > 0.999 * box.width * box.height


def _thickness(path: Path, even_odd: bool) -> float:
    """Twice the area over the perimeter: a band's width, or a disc's radius."""
    polygons = [_polygon(subpath) for subpath in path]
    perimeter = sum(math.dist(*side) for polygon in polygons for side in pairwise(polygon))
    areas = [_area(polygon) for polygon in polygons]
    if even_odd and len(polygons) < 200:
        # Direction means nothing here: a ring is a hole if an odd number of others are around it.
        boxes = [around(polygon) for polygon in polygons]
        areas = [abs(area) * (-1) ** sum(b.holds(box) for b in boxes) for area, box in zip(areas, boxes, strict=True)]
    return 2 * abs(sum(areas)) / perimeter if perimeter else 0


def _polygon(subpath: tuple[Segment, ...]) -> list[Point]:
    """It ends with its first point again."""
    points = flattened(subpath, 4)
    return points + points[:1]


def _area(polygon: list[Point]) -> float:
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(polygon)) / 2


def sketch(picture: Pixels) -> Pixels:
    """Takes a picture at about 300 dpi. Gives mode L, or LA if the picture has alpha."""
    flat = imaging().on_white(picture)
    grey, alpha = flat.grey(), picture.alpha()
    low, high = extremes(grey)
    if alpha and low > 255 - _PALEST:
        # A white icon, made for a dark ground, has no edge but that of its silhouette.
        flat = imaging().on_white(Pixels(picture.size, "L", alpha.translate(INVERSE)))
    gain = 255 / max(high - low, 255 / _MOST_STRETCH)
    edges = _edges(flat, gain)
    # One flat tone has no contrast to stretch.
    white, slope = (high, gain) if low < high else (255, 1)
    tones = _curve(lambda level: ((white - level) * slope - _PALEST) * 255 / (255 - _PALEST))
    strength = min(_DARKEST_TONE, (_ALL_INK - mean(edges)) / max(mean(grey, tones), 1e-6))
    # Sixteen levels of each are plenty. With the two in one byte, a table finds the darker for every pixel at once.
    both = either(edges.translate(_HIGH_HALF), grey.translate(tones.translate(_LOW_HALF)))
    paper = _curve(lambda halves: 255 - max(halves >> 4, (halves & 15) * strength) * 17)
    sketched = Pixels(picture.size, "L", both.translate(paper))
    return sketched.with_alpha(alpha and either(alpha, edges))


def thumbnail(picture: Pixels) -> bytes:
    """32×32 grey levels, on white."""
    return imaging().on_white(imaging().scaled(picture, (32, 32))).grey()


def _curve(new_level: Callable[[int], float]) -> bytes:
    """A table for `bytes.translate`."""
    return bytes(min(255, max(0, int(new_level(level)))) for level in range(256))


_LOW_HALF = _curve(lambda level: round(level / 17))
_HIGH_HALF = _curve(lambda level: 16 * round(level / 17))


def _edges(picture: Pixels, gain: float) -> bytes:
    """Ink where any channel is darker than its surroundings: thin lines stay whole, and solids become outlines.

    A busy picture gets finer lines, then loses its faintest, and at last has them all paler.
    """
    inks = [_inking(round(gain, 1), floor) for floor in _FLOORS]
    widest = min(_WIDEST, max(picture.size) / 220)
    radii = [radius for step in range(6) if (radius := widest / 1.2**step) > _FINEST]
    calm = bisect_left(radii, True, key=lambda radius: _busyness(picture, radius, inks[-1]) <= _EDGE_INK)
    contrast = _contrast(picture, [*radii, _FINEST][calm])
    ink = next((ink for ink in inks if mean(contrast, ink) <= _EDGE_INK), inks[-1])
    paling = min(1, _EDGE_INK / max(mean(contrast, ink), 1e-6))
    return contrast.translate(ink if paling == 1 else _curve(lambda level: ink[level] * paling))


def _contrast(picture: Pixels, radius: float) -> bytes:
    return imaging().contrast(picture, min(0.4 * radius, _MOST_SMOOTHING), radius)


@cache
def _inking(gain: float, floor: int) -> bytes:
    return _curve(lambda level: 255 * (2 * level * gain - floor) / (4 + floor))


def _busyness(picture: Pixels, radius: float, ink: bytes) -> float:
    rows = min(_STRIP_ROWS, picture.height)
    tops = ((picture.height - rows) * (2 * index + 1) // (2 * _STRIPS) for index in range(_STRIPS))
    strips = (picture.cropped(Box(0, top, picture.width, rows)) for top in tops)
    return mean(b"".join(_contrast(strip, radius) for strip in strips), ink)
