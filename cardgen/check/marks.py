"""A frame as a flat list of marks: what each element put on the paper, bottom first."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from cardgen.check.contrast import blend
from cardgen.check.regions import Cover, Region
from cardgen.model.frame import WHITE, Colour, Frame, Group, Item, Origin, Picture, Shape, Text, box_of, extent_of
from cardgen.model.geometry import IDENTITY, Matrix, Path, bounds, rectangle
from cardgen.model.units import BLEED, Box

_MOST_GROUNDS = 64
_GROUPS_KEPT = 2000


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
            cover = self.region.fill_covers(box)
            self._latest = box, cover
        return cover

    @cached_property
    def region(self) -> Region:
        return Region(self._path, self._matrix)


class Surroundings(NamedTuple):
    """What the groups round an item do to it. `turns` are the repeats that players count, outermost first."""

    matrix: Matrix = IDENTITY
    opacity: float = 1
    clips: tuple[Clip, ...] = ()
    allowed: tuple[str, ...] = ()
    turns: tuple[Group, ...] = ()

    def inside(self, group: Group) -> "Surroundings":
        origin = group.origin
        plain = group.matrix is IDENTITY and group.clip is None and group.opacity == 1
        if plain and not (origin and (origin.allow or origin.counted)):
            return self
        matrix = group.matrix.then(self.matrix)
        clips, allowed, turns = self.clips, self.allowed, self.turns
        if origin:
            allowed += origin.allow
            if origin.counted:
                turns += (group,)
        if group.clip is not None:
            clips += (Clip(group.clip, matrix, bool(turns)),)
        return Surroundings(matrix, self.opacity * group.opacity, clips, allowed, turns)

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


_BARE = Surroundings()


class Layer(NamedTuple):
    """Paint on a box. A picture or a gradient has no one `colour`."""

    cover: Cover
    colour: Colour | None
    opacity: float


class Paint:
    """One shape, run of text or bitmap, where it lands. Those in a picture or a small card are not `own`."""

    def __init__(self, item: Shape | Text | Picture, setting: Surroundings, own: bool = True) -> None:
        self.own = own
        self.item = item
        self.setting = setting
        self.box = setting.matrix.box(box_of(item))
        self._region: Region | None = None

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
        if not isinstance(item, Shape):
            return [Layer(Cover.PART, self.inks[0], setting.opacity)]
        self._region = self._region or Region(item.path, setting.matrix, item.even_odd)
        layers = []
        if item.fill and (cover := self._region.fill_covers(box)) is not Cover.NONE:
            layers.append(Layer(cover if through is Cover.ALL else through, flat(item.fill), setting.opacity))
        if item.stroke and self._region.stroke_covers(box, item.width * setting.matrix.zoom) is Cover.PART:
            layers.append(Layer(Cover.PART, flat(item.stroke), setting.opacity))
        return layers


class _Inset:
    """A picture or a small card within a mark. Its many paints are placed only if a box comes near it."""

    def __init__(self, frame: Frame, setting: Surroundings) -> None:
        self._frame = frame
        self._setting = setting
        self._reach = setting.matrix.box(frame.box.grown(2 * BLEED))

    @cached_property
    def parts(self) -> "list[Paint | _Inset]":
        frame = self._frame
        ground = [Shape(rectangle(frame.box.grown(2 * BLEED)), frame.background)] if frame.background else []
        return list(_parts([*ground, *frame.items], self._setting, False))

    def layers(self, box: Box) -> list[Layer]:
        if not self._reach.meets(box):
            return []
        return [layer for part in self.parts for layer in part.layers(box)]


class Mark:
    """One turn of one element that holds no others. Its `box` holds all its paint, and may be larger."""

    def __init__(self, group: Group, origin: Origin, setting: Surroundings) -> None:
        self.group = group
        self.origin = origin
        self.setting = setting
        self.is_text = origin.kind == "text"
        self._layers: dict[Box, list[Layer]] = {}
        if self.is_text and origin.box:
            # Text stays in its box, which is the same on every card, so what is worked out for it is kept.
            self.box = setting.matrix.box(origin.box)
        else:
            self.box = extent_of(group.items, setting.matrix) or Box(0, 0, 0, 0)

    @cached_property
    def _parts(self) -> list[Paint | _Inset]:
        return list(_parts(self.group.items, self.setting))

    @cached_property
    def paints(self) -> list[Paint]:
        return list(_paints(self._parts))

    def layers(self, box: Box) -> list[Layer]:
        """What it paints on a box, bottom first."""
        if not self.box.meets(box):
            return []
        if box not in self._layers:
            if len(self._layers) > 200:
                self._layers.clear()
            self._layers[box] = [layer for part in self._parts for layer in part.layers(box)]
        return self._layers[box]

    def touches(self, box: Box) -> bool:
        return self.box.meets(box) and any(part.layers(box) for part in self._parts)


# Faces share most of their groups, and with them the geometry. A group is held, so that its id stays its own.
_known: dict[int, tuple[Group, list[Mark]]] = {}


def marks_of(frame: Frame) -> list[Mark]:
    marks = []
    for item in frame.items:
        if isinstance(item, Frame):
            marks += marks_of(item)
        elif isinstance(item, Group):
            known = _known.get(id(item))
            if known is None:
                if len(_known) > _GROUPS_KEPT:
                    _known.clear()
                known = _known[id(item)] = item, list(_marks(item, _BARE))
            marks += known[1]
    return marks


def grounds(frame: Frame, below: Sequence[Mark], box: Box) -> set[Colour] | None:
    """Every colour that may lie in a box once these marks are drawn, or None where only pixels can tell."""
    paper = flat(frame.background or WHITE)
    veils = []
    # From the top down, since nothing under a solid layer matters.
    for layer in chain.from_iterable(reversed(mark.layers(box)) for mark in reversed(below)):
        if layer.colour and layer.cover is Cover.ALL and layer.opacity == 1:
            paper = layer.colour
            break
        if layer.colour is None:
            return None
        veils.append(layer)
    if paper is None:
        return None
    colours = {paper}
    for cover, colour, opacity in reversed(veils):
        if colour is None or len(colours) > _MOST_GROUNDS:
            return None
        painted = {blend(colour, ground, opacity) for ground in colours}
        colours = painted if cover is Cover.ALL else colours | painted
    return colours


def flat(paint: object) -> Colour | None:
    """The one colour of a paint, if it has only one."""
    return paint if type(paint) is tuple else None


def holds_elements(group: Group) -> bool:
    """Whether it is such as a group or a part, whose items are elements of their own."""
    return any(item.origin or holds_elements(item) for item in group.items if type(item) is Group)


def _marks(group: Group, outer: Surroundings) -> Iterator[Mark]:
    setting = outer.inside(group)
    if group.origin and not holds_elements(group):
        yield Mark(group, group.origin, setting)
        return
    for item in group.items:
        if isinstance(item, Group):
            yield from _marks(item, setting)


def _parts(items: Iterable[Item], setting: Surroundings, own: bool = True) -> Iterator[Paint | _Inset]:
    for item in items:
        if isinstance(item, Group):
            yield from _parts(item.items, setting.inside(item), own)
        elif isinstance(item, Frame):
            yield _Inset(item, setting)
        else:
            yield Paint(item, setting, own)


def _paints(parts: Iterable[Paint | _Inset]) -> Iterator[Paint]:
    for part in parts:
        if isinstance(part, _Inset):
            yield from _paints(part.parts)
        else:
            yield part
