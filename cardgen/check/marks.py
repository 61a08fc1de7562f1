"""What each element put on the paper, and where."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from cardgen.check.regions import Cover, FlatPath
from cardgen.model.frame import (
    Colour,
    Counted,
    Frame,
    Group,
    Item,
    Origin,
    Picture,
    Raster,
    Shape,
    Text,
    box_of,
    extent_of,
    layers,
)
from cardgen.model.game import Card
from cardgen.model.geometry import IDENTITY, Matrix, Path, bounds, extent, rectangle
from cardgen.model.gradient import Gradient
from cardgen.model.units import BLEED, Box
from cardgen.runtime.codes import waives
from cardgen.runtime.diagnostics import Diagnostic, Place

_BOXES_KEPT = 200


class Clip:
    """One that is `repeated` is inside a repeat that players count."""

    def __init__(self, path: Path, matrix: Matrix, repeated: bool) -> None:
        self.repeated = repeated
        self.box = matrix.box(bounds(path))
        self._path = path
        self._matrix = matrix
        self._latest: tuple[Box | None, Cover] = None, Cover.NONE

    def covers(self, box: Box) -> Cover:
        """Each of the paints inside it asks of the same box in turn."""
        if not self.box.meets(box):
            return Cover.NONE
        asked, cover = self._latest
        if asked != box:
            cover = Cover.ALL if self._is_upright and _within(box, self.box) else self._region.fill_covers(box)
            self._latest = box, cover
        return cover

    @cached_property
    def _is_upright(self) -> bool:
        return not (self._matrix.b or self._matrix.c) and self._path == rectangle(bounds(self._path))

    @cached_property
    def _region(self) -> FlatPath:
        return FlatPath(self._path, self._matrix)


class Copy(NamedTuple):
    """One turn of a repeat that players count. `trail` has the place and turn of each element round it."""

    trail: tuple[tuple[Place, int], ...]
    place: Place
    number: int
    counted: Counted
    field: str


class Surroundings(NamedTuple):
    """What the groups round an item do to it."""

    matrix: Matrix = IDENTITY
    opacity: float = 1
    clips: tuple[Clip, ...] = ()

    def inside(self, group: Group, repeated: bool = False) -> "Surroundings":
        if is_plain(group):
            return self
        matrix, clips = group.matrix.then(self.matrix), self.clips
        if group.clip is not None:
            clips += (Clip(group.clip, matrix, repeated),)
        return Surroundings(matrix, self.opacity * group.opacity, clips)

    def lets_through(self, box: Box) -> Cover:
        """How much of a box is inside every clip."""
        cover = Cover.ALL
        for clip in self.clips:
            found = clip.covers(box)
            if found is Cover.NONE:
                return found
            if found is Cover.PART:
                cover = found
        return cover


class Nesting(NamedTuple):
    """The elements round a mark, outermost first. `wraps` are their groups, emptied, where those do anything."""

    wraps: tuple[Group, ...] = ()
    allowed: tuple[str, ...] = ()
    copies: tuple[Copy, ...] = ()
    # How many of the wraps lie outside every copy.
    still: int = 0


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
        ink = self.ink
        if self.cover is not Cover.ALL or self.opacity < 1:
            return False
        if isinstance(ink, Raster):
            return ink.alpha is None
        return not isinstance(ink, Gradient) or ink.opaque


class Paint:
    """One shape, run of text or bitmap, where it lands. Those in a picture or a small card are not `own`."""

    def __init__(self, item: Shape | Text | Picture, setting: Surroundings, own: bool) -> None:
        self.own = own
        self.item = item
        self.setting = setting

    @cached_property
    def box(self) -> Box:
        return self.setting.matrix.box(box_of(self.item))

    @property
    def inks(self) -> list[Colour | None]:
        """None stands for a picture or a gradient."""
        item = self.item
        if isinstance(item, Shape):
            return [flat(ink) for ink in (item.fill, item.stroke) if ink]
        return [item.colour] if isinstance(item, Text) else [None]

    def layers(self, box: Box) -> list[Layer]:
        if not self.box.meets(box):
            return []
        item, setting = self.item, self.setting
        through = setting.lets_through(box) if setting.clips else Cover.ALL
        if through is Cover.NONE:
            return []
        if isinstance(item, Text):
            return [Layer(Cover.PART, item.colour, setting.opacity)]
        if isinstance(item, Picture):
            whole = not (setting.matrix.b or setting.matrix.c) and _within(box, self.box)
            return [Layer(through if whole else Cover.PART, item.raster, setting.opacity)]
        layers = []
        if item.fill and (cover := self._region.fill_covers(box)) is not Cover.NONE:
            layers.append(Layer(cover if through is Cover.ALL else through, item.fill, setting.opacity))
        width = item.width * setting.matrix.zoom
        if item.stroke and self._region.stroke_covers(box, width) is Cover.PART:
            layers.append(Layer(Cover.PART, item.stroke, setting.opacity, width if len(item.path) == 1 else math.inf))
        return layers

    @cached_property
    def _region(self) -> FlatPath:
        assert isinstance(self.item, Shape)
        return FlatPath(self.item.path, self.setting.matrix, self.item.even_odd)


class Inset:
    """A picture or a small card within a mark. Its many paints are placed only if a box comes near it."""

    def __init__(self, frame: Frame, setting: Surroundings) -> None:
        self.frame = frame
        # A text's outline or shadow is a frame of a kind of its own.
        self.is_picture = type(frame) is Frame
        self.setting = setting

    @cached_property
    def box(self) -> Box:
        return self.setting.matrix.box(self.frame.box)

    @cached_property
    def parts(self) -> "list[Paint | Inset]":
        frame = self.frame
        ground = [Shape(rectangle(frame.box.grown(2 * BLEED)), frame.background)] if frame.background else []
        return list(_parts([*ground, *frame.items], self.setting, False))

    @cached_property
    def _reach(self) -> Box:
        return self.setting.matrix.box(self.frame.box.grown(2 * BLEED))

    def layers(self, box: Box) -> list[Layer]:
        if not self._reach.meets(box):
            return []
        return [layer for part in self.parts for layer in part.layers(box)]


class Mark:
    """One turn of one element that holds no others. Its `box` holds all its paint, and may be larger."""

    def __init__(self, group: Group, origin: Origin, nesting: Nesting) -> None:
        self.group = group
        self.origin = origin
        self.nesting = nesting
        self.copies = nesting.copies
        self.is_text = origin.traits.words
        self.is_picture = origin.traits.picture
        self.is_shape = not origin.traits.content
        self.setting = Surroundings()
        for depth, wrap in enumerate((*nesting.wraps, group)):
            self.setting = self.setting.inside(wrap, bool(self.copies) and depth >= nesting.still)
        self._layers: dict[Box, list[Layer]] = {}
        if self.is_text and origin.box:
            # Text stays in its box, which is the same on every card, so what is worked out for it is kept.
            self.box = self.setting.matrix.box(origin.box)
        else:
            self.box = extent_of(group.items, self.setting.matrix) or Box(0, 0, 0, 0)

    @cached_property
    def parts(self) -> list[Paint | Inset]:
        return list(_parts(self.group.items, self.setting))

    @cached_property
    def paints(self) -> list[Paint]:
        return list(_paints(self.parts))

    @cached_property
    def words(self) -> str:
        return "".join(item.string for item, _, _ in layers(self.group.items) if isinstance(item, Text))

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

    def touches(self, box: Box) -> bool:
        return self.box.meets(box) and any(part.layers(box) for part in self.parts)


class Finding(NamedTuple):
    """What a check finds on a frame, before it is known whose frame that is."""

    code: str
    message: str
    hint: str
    mark: Mark


def as_warnings(findings: Iterable[Finding], card: Card | None = None) -> list[Diagnostic]:
    """Each is laid to its element and the card's field, unless the element allows it."""
    warnings = []
    for code, message, hint, mark in findings:
        if not waives(mark.nesting.allowed, code):
            found = Diagnostic(code, message, hint, mark.origin.place, "warning")
            warnings.append(card.blamed(found, mark.origin.field) if card else found)
    return warnings


def flat(paint: Colour | Gradient | Raster | None) -> Colour | None:
    """The one colour of a paint, if it has only one."""
    return None if isinstance(paint, Gradient | Raster) else paint


def is_plain(group: Group) -> bool:
    return group.matrix is IDENTITY and group.clip is None and group.opacity == 1


def _within(box: Box, outer: Box) -> bool:
    return outer.x <= box.x and outer.y <= box.y and box.right <= outer.right and box.bottom <= outer.bottom


def _parts(items: Iterable[Item], setting: Surroundings, own: bool = True) -> Iterator[Paint | Inset]:
    for item in items:
        if isinstance(item, Group):
            yield from _parts(item.items, setting.inside(item), own)
        elif isinstance(item, Frame):
            yield Inset(item, setting)
        else:
            yield Paint(item, setting, own)


def _paints(parts: Iterable[Paint | Inset]) -> Iterator[Paint]:
    for part in parts:
        if isinstance(part, Inset):
            yield from _paints(part.parts)
        else:
            yield part
