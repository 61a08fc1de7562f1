"""A picture, or an icon in a text, can be seen: nothing opaque hides it, and it is not the colour of its ground."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from cardgen.check.contrast import differs
from cardgen.check.findings import Finding
from cardgen.check.marks import Mark, Paint, flat, grounds
from cardgen.check.regions import Cover
from cardgen.model.frame import Colour, Frame, Picture, Shape, Text, layers, leaves
from cardgen.model.units import Box
from cardgen.runtime.messages import msg

# A picture that is drawn more often is wallpaper, and is meant to be drawn over.
_FEW = 3


def check_buried(frame: Frame, marks: Sequence[Mark]) -> Iterator[Finding]:
    for index, mark in enumerate(marks):
        # Repeats that players count have a stricter check of their own.
        if mark.origin.kind not in ("image", "text") or mark.setting.turns:
            continue
        pictures = _pictures(mark)
        if not pictures:
            continue
        above = [other for other in marks[index + 1 :] if not other.is_text and other.box.meets(mark.box)]
        if above and not _is_pattern(mark, marks) and any(_is_under(mark, box, above) for box, _ in pictures):
            message = msg("a picture here is hidden by what is drawn after it")
            yield Finding("covered", message, msg("move one of the two, or put this one later in `elements`"), mark)
        elif any(ink and _blends_in(ink, grounds(frame, marks[:index], box)) for box, ink in pictures):
            message = msg("a picture here has the colour of what is behind it")
            yield Finding("unseen", message, msg("recolour the picture, or put it on another ground"), mark)


def _is_pattern(mark: Mark, marks: Sequence[Mark]) -> bool:
    return sum(other.origin.place == mark.origin.place for other in marks) > _FEW


def _pictures(mark: Mark) -> list[tuple[Box, Colour | None]]:
    """Where each lies, and its colour if it has only one."""
    if not mark.is_text:
        return [(mark.box, _ink_of_image(mark))]
    if all(type(item) is Text for item in mark.group.items):
        return []
    placed = layers(mark.group.items, mark.setting.matrix)
    return [(matrix.box(item.box), _only_ink(item)) for item, matrix, _ in placed if isinstance(item, Frame)]


@lru_cache(maxsize=256)
def _ink_of_image(mark: Mark) -> Colour | None:
    picture, _, _ = next(layers(mark.group.items))
    return _only_ink(picture) if isinstance(picture, Frame) else None


@lru_cache(maxsize=256)
def _only_ink(picture: Frame) -> Colour | None:
    inks: set[Colour | None] = set()
    for item, _ in leaves(picture.items):
        if isinstance(item, Shape):
            inks.update(flat(ink) for ink in (item.fill, item.stroke) if ink)
        elif isinstance(item, Picture):
            inks.add(item.raster.ink)
        else:
            return None
        if len(inks) > 1:
            return None
    return inks.pop() if inks and not picture.background else None


def _blends_in(ink: Colour, under: set[Colour] | None) -> bool:
    return under is not None and not any(differs(ink, ground) for ground in under)


def _is_under(mark: Mark, box: Box, above: Sequence[Mark]) -> bool:
    core = box.grown(-0.1 * min(box.size))
    for other in above:
        painted = other.layers(core)
        if any(layer.cover is Cover.ALL and layer.opacity == 1 and layer.colour for layer in painted):
            return True
        # A backdrop that every card gets may be meant to go under the card's own art.
        if painted and mark.origin.field and any(_hides(paint, core) for paint in other.paints):
            return True
    return False


def _hides(paint: Paint, box: Box) -> bool:
    """As a frame does, if it was saved with no clear window."""
    item, setting = paint.item, paint.setting
    if not isinstance(item, Picture) or item.raster.alpha or setting.opacity < 1:
        return False
    is_upright = not (setting.matrix.b or setting.matrix.c)
    return is_upright and paint.box.holds(box) and setting.lets_through(box) is Cover.ALL
