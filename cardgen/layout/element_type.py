"""What a type of element does. Each module of `cardgen.elements` declares one, and overrides what is its own."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from cardgen.layout.context import DrawContext, Spec, Turn
from cardgen.layout.materials import Materials
from cardgen.model.frame import Item
from cardgen.model.geometry import IDENTITY, Matrix, Path, Point, rectangle
from cardgen.model.units import Box, Size
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.ledger import trial
from cardgen.template.elements import Element
from cardgen.template.grammar import Declaration, grammar

Measure = Callable[[Size, float], Size | None]
# In mm. The least length of a picture or a shape that grows, so that it never vanishes unreported.
_LEAST = 2.0
# Indices into a `Size`.
ACROSS, DOWN = 0, 1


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


class ElementType(Declaration):
    def draw(self, turn: Turn) -> list[Item]:
        """In the element's own coordinates. Its rotation, step, clip and opacity are applied for it."""
        raise NotImplementedError

    def holder(self, element: Element, materials: Materials) -> Element | None:
        """What has the elements that it draws. None if that is only known for each card."""
        return element

    def held(self, turn: Turn) -> tuple[Sequence[Element], DrawContext]:
        """The elements that it holds, and where they are drawn."""
        return turn.element.children, turn.spot.deeper()

    def matrix(self, spec: Spec) -> Matrix:
        """How its own keys move what it draws."""
        return IDENTITY

    def centre(self, spec: Spec, spot: DrawContext) -> Point:
        """What it turns about, where it has no `pivot`."""
        box: Box = spec.get("box", spot.trim)
        return box.centre

    def edge(self, spec: Spec, spot: DrawContext) -> Path:
        """For a type that has `edge_keys`, which are all that `spec` need hold."""
        raise NotImplementedError

    def box_clip(self, spec: Spec) -> Path:
        """Its `clip`, where that is a box."""
        return rectangle(spec["clip"])

    def measure(self, turn: Turn, axis: int) -> Member:
        """In a row or a column, for a type that has a box. Any other is as large as what it draws.

        By default it keeps its proportions, and with no size of its own it is as broad as the stack.
        """
        spec = turn.spec
        if spec["grow"]:
            return stretched(spec, axis, grows=True)

        def in_proportion(room: Size, _squeeze: float) -> Size:
            width, height = spec["width"], spec["height"]
            if width is not None and height is not None:
                return Size(width, height)
            if width is None and height is None:
                width, height = (None, room.height) if axis == ACROSS else (room.width, None)
            aspect = self.aspect(spec, turn.spot)
            return Size(height * aspect, height) if width is None else Size(width, width / aspect)

        return Member(on_trial(in_proportion))

    def aspect(self, spec: Spec, spot: DrawContext) -> float:
        """Its width over its height."""
        return 1

    def placed(self, turn: Turn, box: Box, squeeze: float) -> Turn:
        """With the box that its row or column gives it."""
        return turn.given(box=box)


def type_of(spec: Spec) -> ElementType:
    return grammar().types[spec["type"]]  # type: ignore[return-value]


def own_sides(spec: Spec) -> tuple[float | None, float | None]:
    """A member's `width` and `height`, which an axis indexes."""
    return spec["width"], spec["height"]


def with_own_size(spec: Spec, size: Size) -> Size:
    """A member's `width` and `height` overrule what was measured."""
    width, height = own_sides(spec)
    return Size(size.width if width is None else width, size.height if height is None else height)


def stretched(spec: Spec, axis: int, *, grows: bool) -> Member:
    """A member with no proportions of its own."""
    size = with_own_size(spec, Size(_LEAST, 0) if axis == ACROSS else Size(0, _LEAST))
    return Member(lambda *_: size, fills=own_sides(spec)[1 - axis] is None, grows=grows)


def on_trial(measure: Measure) -> Measure:
    """Remembered, and silent. A member that cannot be measured takes no room, and fails when it is drawn."""

    @cache
    def tried(room: Size, squeeze: float) -> Size | None:
        try:
            with trial():
                return measure(room, squeeze)
        except CardgenError:
            return None

    return tried
