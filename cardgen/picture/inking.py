"""The one walk that turns a drawing in colour into black on white. A `Treatment` decides what each item becomes."""

from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

from cardgen.model.frame import Frame, Group, Item, Picture, Shape, Text
from cardgen.model.geometry import IDENTITY, Matrix, Path
from cardgen.model.units import Box

_Tone = TypeVar("_Tone")
# Paint of this opacity or less is a wash, which must not hide what shows through it.
WASH = 0.6
# Only the latest areas are searched for what lies under an item, so that a busy drawing stays quick.
_AREAS_SEARCHED = 64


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


class Treatment(Protocol):
    def __call__(self, item: Shape | Text | Picture | Frame, placing: Placing) -> Iterable[Item]: ...


class Grounds(Generic[_Tone]):
    """What each area inked so far has become, since an item is treated by what it lies on."""

    def __init__(self) -> None:
        self._areas: list[tuple[Box, _Tone]] = []

    def add(self, area: Box, tone: _Tone) -> None:
        self._areas.append((area, tone))

    def under(self, box: Box) -> _Tone | None:
        for area, tone in reversed(self._areas[-_AREAS_SEARCHED:]):
            if area.holds(box):
                return tone
        return None


def inked(items: Iterable[Item], treat: Treatment, placing: Placing = Placing()) -> Iterator[Item]:  # noqa: B008
    """Groups keep their place, clip and origin, and lose their opacity: one ink is there or it is not."""
    for item in items:
        if isinstance(item, Group):
            yield item._replace(items=tuple(inked(item.items, treat, placing.inside(item))), opacity=1.0)
        else:
            yield from treat(item, placing)
