"""A picture, or an icon in a text, is not wholly under something opaque that is drawn after it."""

from collections.abc import Iterator, Sequence

from cardgen.check.findings import Finding
from cardgen.check.marks import Mark
from cardgen.check.regions import Cover
from cardgen.model.frame import Frame, layers
from cardgen.model.messages import msg
from cardgen.model.units import Box

# A picture that is drawn more often is wallpaper, and is meant to be drawn over.
_FEW = 3


def check_buried(marks: Sequence[Mark]) -> Iterator[Finding]:
    for index, mark in enumerate(marks):
        # Repeats that players count have a stricter check of their own.
        if mark.origin.kind not in ("image", "text") or mark.setting.turns:
            continue
        above = [other for other in marks[index + 1 :] if not other.is_text and other.box.meets(mark.box)]
        if above and not _is_pattern(mark, marks) and any(_is_under(box, above) for box in _pictures(mark)):
            message = msg("a picture here is hidden by what is drawn after it")
            yield Finding("covered", message, msg("move one of the two, or put this one later in `elements`"), mark)


def _is_pattern(mark: Mark, marks: Sequence[Mark]) -> bool:
    return sum(other.origin.place == mark.origin.place for other in marks) > _FEW


def _pictures(mark: Mark) -> list[Box]:
    if not mark.is_text:
        return [mark.box]
    placed = layers(mark.group.items, mark.setting.matrix)
    return [matrix.box(item.box) for item, matrix, _ in placed if isinstance(item, Frame)]


def _is_under(box: Box, above: Sequence[Mark]) -> bool:
    core = box.grown(-0.1 * min(box.size))
    for mark in above:
        if any(layer.cover is Cover.ALL and layer.opacity == 1 and layer.colour for layer in mark.layers(core)):
            return True
    return False
