"""The `row` and `column` elements: their children are measured, arranged as a stack, and drawn in their places."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from cardgen.layout import members
from cardgen.layout.shapes import draft_mark, draw_shape
from cardgen.layout.stacks import ACROSS, DOWN, Member, Stack
from cardgen.layout.walk import Turn, fail, walk
from cardgen.model.frame import Group, Item, Origin, extent_of
from cardgen.model.geometry import move
from cardgen.model.units import Box, Size
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.ledger import current, recording, warn
from cardgen.runtime.messages import msg
from cardgen.template.keys import BOXED, STACKS

Draw = Callable[[Turn], list[Item]]


class _Child(NamedTuple):
    """`extent` is what one with no box of its own draws on. `inner` are a nested stack's own children."""

    turn: Turn
    member: Member
    extent: Box | None = None
    inner: "tuple[_Child, ...]" = ()


def draw_stack(one: Turn, origin: Origin, draw: Draw) -> list[Item]:
    spec = one.spec
    box = spec["box"]
    stack, children = _stack(one, draw)
    squeeze = stack.least_squeeze(box.size)
    marks: list[Item] = []
    if squeeze is None:
        squeeze = 1
        marks = _overflow(one, stack, children)
    boxes, panel = stack.arrange(box, squeeze)
    items: list[Item] = []
    if panel and (ground := draw_shape({**spec, "type": "rect", "box": panel}, one.spot)):
        items.append(Group(tuple(ground), origin=Origin(origin.place, "rect", box=panel)))
    for child, place in zip(children, boxes, strict=True):
        try:
            # One that takes no room is drawn all the same, for its faults and for what it reads.
            items += _placed(child, place or box, squeeze, draw)
        except CardgenError as error:
            fail(error, child.turn.element, child.turn.spot, child.turn.field)
    return items + marks


def _stack(one: Turn, draw: Draw) -> tuple[Stack, list[_Child]]:
    spec = one.spec
    axis = ACROSS if spec["type"] == "row" else DOWN
    children = walk(one.element.children, one.scope, one.spot, one.depth + 1, lambda turn: [_child(turn, one, draw)])
    aligns = spec["align"] or "left", spec["valign"] or "top"
    return Stack([child.member for child in children], axis, spec["gap"], spec["padding"], aligns), children


def _child(one: Turn, parent: Turn, draw: Draw) -> _Child:
    one = _aligned(one, parent)
    spec, spot = one.spec, members.far_from_edges(one.spot)
    kind, grows = spec["type"], spec["grow"]
    axis = ACROSS if parent.spec["type"] == "row" else DOWN
    own = spec["width"], spec["height"]
    no_length, no_breadth = own[axis] is None, own[1 - axis] is None
    if kind in STACKS:
        stack, inner = _stack(one, draw)

        def of_stack(room: Size, squeeze: float) -> Size | None:
            size = stack.measure(members.with_own_size(spec, room), squeeze)
            return size and members.with_own_size(spec, size)

        return _Child(one, Member(cache(of_stack), no_length, no_breadth, grows), inner=tuple(inner))
    if kind == "text":
        along = members.line_axis(spec) == axis
        measure = _on_trial(lambda room, squeeze: members.size_of_text(spec, spot, room, squeeze))
        return _Child(one, Member(measure, along and no_length, no_breadth and not along, grows))
    if kind in BOXED:
        fills = no_breadth and (kind == "rect" or grows)
        measure = _on_trial(lambda room, _: members.size_of_box(spec, spot, room, axis))
        return _Child(one, Member(measure, False, fills, grows or (kind == "rect" and no_length)))
    with _trial():
        extent = extent_of(draw(one.given(rotate=0)._replace(spot=spot)))
    if extent is None and None not in own:
        extent = Box(0, 0, 0, 0)
    size = extent and members.with_own_size(spec, extent.size)
    return _Child(one, Member(lambda *_: size, grows=grows), extent)


def _aligned(one: Turn, parent: Turn) -> Turn:
    """A child that is as broad as its stack lines up as the stack does, unless it says otherwise."""
    key = "valign" if parent.spec["type"] == "row" else "align"
    if one.spec.get(key, "") is None:
        return one.given(**{key: parent.spec[key]})
    return one


@contextmanager
def _trial() -> Iterator[None]:
    """What is found while measuring is found again in drawing. Only the work counts, against the limits."""
    outer = current()
    with recording() as ledger:
        ledger.elements = outer.elements
        yield
    outer.elements = ledger.elements


def _on_trial(measure: Callable[[Size, float], Size | None]) -> Callable[[Size, float], Size | None]:
    @cache
    def tried(room: Size, squeeze: float) -> Size | None:
        try:
            with _trial():
                return measure(room, squeeze)
        except CardgenError:
            return None

    return tried


def _placed(child: _Child, box: Box, squeeze: float, draw: Draw) -> list[Item]:
    one, spec = child.turn, child.turn.spec
    if spec["type"] == "text":
        return draw(one.given(box=box, size=members.squeezed_size(spec, squeeze)))
    if spec["type"] in BOXED:
        return draw(one.given(box=box))
    extent = child.extent or Box(0, 0, 0, 0)
    # With a size of its own, it is drawn from the corner of its place, as in a box.
    x = box.x - extent.x if spec["width"] is None else box.x
    y = box.y - extent.y if spec["height"] is None else box.y
    shift = move(x, y)
    one = one.given(pivot=spec["pivot"] or (box.centre[0] - x, box.centre[1] - y))
    items = draw(one._replace(spot=one.spot._replace(matrix=shift.then(one.spot.matrix))))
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
        _, field = max(_fields(children), default=(0, ""))
        raise CardgenError([spot.located(found, one.element.place, field)])
    warn("overflow", message, hint)
    return [draft_mark(box, spot)]


def _fields(children: Iterable[_Child]) -> Iterator[tuple[int, str]]:
    """Each card's field in a stack, after the length of its text. The longest is the likeliest to be at fault."""
    for child in children:
        yield from _fields(child.inner)
        if child.turn.field:
            yield len(child.turn.spec.get("text", "")), child.turn.field
