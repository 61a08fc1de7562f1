"""What a row and a column share: their children are measured, arranged as a stack, and drawn in their places."""

from functools import cache
from typing import NamedTuple

from cardgen.elements import rect
from cardgen.layout.drawing import draw_turn
from cardgen.layout.element_type import ElementType, own_sides, type_of, with_own_size
from cardgen.layout.stacks import ACROSS, Member, Stack
from cardgen.layout.walk import Turn, fail, trial
from cardgen.load import kinds
from cardgen.load.record import Key
from cardgen.model.frame import Group, Item, Origin, Traits, extent_of
from cardgen.model.geometry import move
from cardgen.model.units import Box, Size
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX, PAINT, RADIUS, STACKED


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
                fail(error, child.turn.element, child.turn.spot, child.turn.field)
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
        children = self.inside(turn, lambda one: [self._child(self._aligned(one, turn))])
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
        (found,) = Fault("overflow", message, hint).diagnostics
        raise CardgenError([spot.located(found, one.element.place, _longest(children)[1])])
    warn("overflow", message, hint)
    return [spot.draft_mark(box)]


def _longest(children: list[_Child]) -> tuple[int, str]:
    """The card's field with the longest text among them, which is the likeliest to be at fault, after that length."""
    fields = [(len(child.turn.spec.get("text", "")), child.turn.field) for child in children if child.turn.field]
    return max([*fields, *(child.member.longest for child in children)], default=(0, ""))
