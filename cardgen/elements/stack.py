"""What a row and a column share: their children are measured, arranged as a stack, and drawn in their places."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from cardgen.elements import rect
from cardgen.layout.context import Turn
from cardgen.layout.element_type import ACROSS, ElementType, Member, own_sides, type_of, with_own_size
from cardgen.layout.walk import draw_turn, fail, walk
from cardgen.load import kinds
from cardgen.load.record import Key
from cardgen.model.frame import Group, Item, Origin, Traits, extent_of
from cardgen.model.geometry import move
from cardgen.model.units import Box, Size
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.ledger import trial, warn
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX, PAINT, RADIUS, STACKED

_SHARES = {"center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
_SLACK = 0.005
# Text that may shrink does so together, in this many steps from its `size` to its `min_size`.
_STEPS = 12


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
        # The first step at which it fits.
        step = bisect_left(range(_STEPS + 1), True, 1, key=lambda step: self.fits(room, step / _STEPS))
        return step / _STEPS if step <= _STEPS else None

    def fits(self, room: Size, squeeze: float) -> bool:
        need = self.measure(room, squeeze)
        return need is None or (need.width <= room.width + _SLACK and need.height <= room.height + _SLACK)

    def arrange(self, box: Box, squeeze: float) -> tuple[list[Box | None], Box | None]:
        """Each member's box, or None; and the stack's own box, cut down to the length that is used."""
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
            return boxes, None
        corner = self._size(start - self.padding, box[athwart])
        used = self._size(pen - self.gap - start + 2 * self.padding, box.size[athwart])
        return boxes, Box(*corner, *used)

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


class _Child(NamedTuple):
    """`extent` is what one with no box of its own draws on."""

    turn: Turn
    member: Member
    extent: Box | None = None


class StackType(ElementType):
    axis: int
    keys = {
        "box": BOX,
        "elements": STACKED,
        "gap": Key(kinds.length(), msg("the space between them in mm"), 0, msgc("key", "Gap")),
        "padding": Key(kinds.LENGTH, msg("the space round them in mm"), 0, msgc("key", "Padding")),
        "align": Key(kinds.choice("left", "center", "right"), msg("across the box"), None, msgc("key", "Across")),
        "valign": Key(kinds.choice("top", "middle", "bottom"), msg("down the box"), None, msgc("key", "Down")),
        **PAINT,
        "radius": RADIUS,
    }
    traits = Traits(holds=True)
    example = {"gap": 1, "elements": []}

    def draw(self, turn: Turn) -> list[Item]:
        spec = turn.spec
        box = spec["box"]
        stack, children = self._stack(turn)
        squeeze = stack.least_squeeze(box.size)
        marks: list[Item] = []
        if squeeze is None:
            squeeze = 1
            marks = _overflow(turn, stack, children)
        boxes, panel = stack.arrange(box, squeeze)
        items: list[Item] = []
        if panel and (ground := rect.ELEMENT.painted({**spec, "box": panel}, turn.spot)):
            items.append(Group(tuple(ground), origin=Origin(turn.element.place, rect.ELEMENT.name, box=panel)))
        for child, place in zip(children, boxes, strict=True):
            try:
                # One that takes no room is drawn all the same, for its faults and for what it reads.
                items += _drawn(child, place or box, squeeze)
            except CardgenError as error:
                fail(error)
        return items + marks

    def measure(self, turn: Turn, axis: int) -> Member:
        spec = turn.spec
        stack, children = self._stack(turn)

        def of_stack(room: Size, squeeze: float) -> Size | None:
            size = stack.measure(with_own_size(spec, room), squeeze)
            return size and with_own_size(spec, size)

        own = own_sides(spec)
        return Member(cache(of_stack), own[axis] is None, own[1 - axis] is None, spec["grow"], _longest(children))

    def _stack(self, turn: Turn) -> tuple[Stack, list[_Child]]:
        spec = turn.spec
        children = walk(*self.held(turn), lambda one: [self._child(self._aligned(one, turn))])
        aligns = spec["align"] or "left", spec["valign"] or "top"
        return Stack([child.member for child in children], self.axis, spec["gap"], spec["padding"], aligns), children

    def _aligned(self, one: Turn, parent: Turn) -> Turn:
        """A child that is as broad as its stack lines up as the stack does, unless it says otherwise."""
        key = "valign" if self.axis == ACROSS else "align"
        if one.spec.get(key, "") is None:
            return one.given(**{key: parent.spec[key]})
        return one

    def _child(self, one: Turn) -> _Child:
        spec = one.spec
        kind = type_of(spec)
        if "box" in kind.keys:
            return _Child(one, kind.measure(one, self.axis))
        with trial():
            extent = extent_of(draw_turn(one.given(rotate=0)._replace(spot=one.spot.far_from_edges())))
        if extent is None and None not in own_sides(spec):
            extent = Box(0, 0, 0, 0)
        size = extent and with_own_size(spec, extent.size)
        return _Child(one, Member(lambda *_: size, grows=spec["grow"]), extent)


def _drawn(child: _Child, box: Box, squeeze: float) -> list[Item]:
    one, spec = child.turn, child.turn.spec
    kind = type_of(spec)
    if "box" in kind.keys:
        return draw_turn(kind.placed(one, box, squeeze))
    extent = child.extent or Box(0, 0, 0, 0)
    # With a size of its own, it is drawn from the corner of its place, as in a box.
    x = box.x - extent.x if spec["width"] is None else box.x
    y = box.y - extent.y if spec["height"] is None else box.y
    shift = move(x, y)
    one = one.given(pivot=spec["pivot"] or (box.centre[0] - x, box.centre[1] - y))
    items = draw_turn(one._replace(spot=one.spot._replace(matrix=shift.then(one.spot.matrix))))
    return [Group(tuple(items), shift)] if items else []


def _overflow(one: Turn, stack: Stack, children: list[_Child]) -> list[Item]:
    """Raises, but for a draft, which prints all the same, in a dashed box."""
    spec, spot = one.spec, one.spot
    box = spec["box"]
    need = stack.measure(box.size, 1)
    assert need
    if need.height - box.height > need.width - box.width:
        message = msg("this {kind} needs {need:.1f} mm of height, and there is {room:.1f} mm")
        message = message.given(kind=spec["type"], need=need.height, room=box.height)
    else:
        message = msg("this {kind} needs {need:.1f} mm of width, and there is {room:.1f} mm")
        message = message.given(kind=spec["type"], need=need.width, room=box.width)
    hint = msg("shorten what it holds, enlarge its box, or give its text a smaller `min_size`")
    if not spot.materials.edition.draft:
        raise spot.blamed(Fault("overflow", message, hint), one.element.place, _longest(children)[1])
    warn("overflow", message, hint)
    return [spot.draft_mark(box)]


def _longest(children: list[_Child]) -> tuple[int, str]:
    """The card's field with the longest text among them, which is the likeliest to be at fault, after that length."""
    fields = [(len(child.turn.spec.get("text", "")), child.turn.field) for child in children if child.turn.field]
    return max([*fields, *(child.member.longest for child in children)], default=(0, ""))
