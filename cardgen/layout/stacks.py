"""Rows and columns: how large each member is, and where it goes. Pure geometry, but for asking a member its size."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardgen.model.units import Box, Size

# Indices into a `Size`.
ACROSS, DOWN = 0, 1
_SHARES = {"center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
_SLACK = 0.005
# Text that may shrink does so together, in this many steps from its `size` to its `min_size`.
_STEPS = 12


class Member(NamedTuple):
    """`measure` gives the size that it needs in some room, at a squeeze from 0 to 1. None takes no room, and no gap.

    One that `wraps` can be shorter along the stack, at the cost of being broader. One that `fills` is given the stack's
    whole breadth, and one that `grows` a share of the length that is left over. One that holds others has
    the length and the name of the `longest` of the card's fields in it.
    """

    measure: Callable[[Size, float], Size | None]
    wraps: bool = False
    fills: bool = False
    grows: bool = False
    longest: tuple[int, str] = (0, "")


class Arrangement(NamedTuple):
    """Each member's box, or None. `panel` is the stack's box, cut down to the length that is used."""

    boxes: list[Box | None]
    panel: Box | None


class Stack(NamedTuple):
    """`aligns` are the words for across and down."""

    members: Sequence[Member]
    axis: int
    gap: float
    padding: float
    aligns: tuple[str, str]

    def measure(self, room: Size, squeeze: float) -> Size | None:
        sizes = [size for size in self._sizes(room, squeeze) if size]
        if not sizes:
            return None
        breadth = max(size[1 - self.axis] for size in sizes)
        return self._size(self._length(sizes) + 2 * self.padding, breadth + 2 * self.padding)

    def least_squeeze(self, room: Size) -> float | None:
        """None if it does not fit however its text shrinks."""
        if self.fits(room, 0):
            return 0
        if not self.fits(room, 1):
            return None
        low, high = 0, _STEPS
        while high - low > 1:
            middle = (low + high) // 2
            if self.fits(room, middle / _STEPS):
                high = middle
            else:
                low = middle
        return high / _STEPS

    def fits(self, room: Size, squeeze: float) -> bool:
        need = self.measure(room, squeeze)
        return need is None or (need.width <= room.width + _SLACK and need.height <= room.height + _SLACK)

    def arrange(self, box: Box, squeeze: float) -> Arrangement:
        along, athwart = self.axis, 1 - self.axis
        inside = box.grown(-self.padding)
        sizes = self._sizes(box.size, squeeze)
        shown = [(member, size) for member, size in zip(self.members, sizes, strict=True) if size]
        spare = max(inside.size[along] - self._length([size for _, size in shown]), 0)
        growers = sum(member.grows for member, _ in shown)
        start = inside[along]
        if not growers:
            start += spare * _SHARES.get(self.aligns[along], 0)
        pen = start
        boxes: list[Box | None] = []
        for member, size in zip(self.members, sizes, strict=True):
            if size is None:
                boxes.append(None)
                continue
            length, breadth = size[along], size[athwart]
            if member.grows:
                length += spare / growers
            if member.fills:
                breadth = max(breadth, inside.size[athwart])
            side = inside[athwart] + (inside.size[athwart] - breadth) * _SHARES.get(self.aligns[athwart], 0)
            boxes.append(Box(*self._size(pen, side), *self._size(length, breadth)))
            pen += length + self.gap
        if not shown:
            return Arrangement(boxes, None)
        corner = self._size(start - self.padding, box[athwart])
        used = self._size(pen - self.gap - start + 2 * self.padding, box.size[athwart])
        return Arrangement(boxes, Box(*corner, *used))

    def _sizes(self, room: Size, squeeze: float) -> list[Size | None]:
        inside = Size(max(room.width - 2 * self.padding, 0), max(room.height - 2 * self.padding, 0))
        sizes = [member.measure(inside, squeeze) for member in self.members]
        over = self._length([size for size in sizes if size]) - inside[self.axis]
        if over <= _SLACK:
            return sizes
        # Short members keep their length, and the long ones share what that leaves.
        lengths = {index: size[self.axis] for index, size in enumerate(sizes) if size and self.members[index].wraps}
        left = sum(lengths.values()) - over
        for done, index in enumerate(sorted(lengths, key=lengths.__getitem__)):
            share = max(left / (len(lengths) - done), 0)
            size = self.members[index].measure(self._size(share, inside[1 - self.axis]), squeeze)
            sizes[index] = size
            left -= size[self.axis] if size else 0
        return sizes

    def _length(self, sizes: Sequence[Size]) -> float:
        return sum(size[self.axis] for size in sizes) + self.gap * (len(sizes) - 1)

    def _size(self, along: float, athwart: float) -> Size:
        return Size(along, athwart) if self.axis == ACROSS else Size(athwart, along)
