"""What a type of element is given to draw: one turn of an element, and where that is being drawn."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from cardgen.layout.materials import Materials
from cardgen.layout.reuse import BoundNames
from cardgen.model.frame import BLACK, Counted, Frame, Shape, Side
from cardgen.model.game import Card
from cardgen.model.geometry import IDENTITY, Matrix, move, rectangle
from cardgen.model.outline import beyond, is_shaped
from cardgen.model.units import Box
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Place
from cardgen.runtime.ledger import current, note
from cardgen.template.elements import Element

Spec: TypeAlias = Mapping[str, Any]
_ON_THE_CUT = 0.05
_RED = (220, 30, 30)
# In mm: further than anything is drawn from its origin.
_ENDLESS = 100_000.0


class Edges(NamedTuple):
    left: bool = False
    top: bool = False
    right: bool = False
    bottom: bool = False


class DrawContext(NamedTuple):
    """`trim` is the face or figure, which `matrix` leads to. Only a face is `cut`, to its `shape`.

    `face_of` draws another card by its id. `fenced` are the edges of the cut that a clip round this element stops short
    of. `depth` counts the elements that hold this one.
    """

    materials: Materials
    names: BoundNames
    trim: Box
    cut: bool
    face_of: Callable[[str, Side], Frame]
    shape: str = "card"
    matrix: Matrix = IDENTITY
    fenced: Edges = Edges()
    depth: int = 0

    @property
    def card(self) -> Card | None:
        return self.names.card

    @property
    def where(self) -> Hashable:
        """All that a drawing may depend on, of its place."""
        return self.trim, self.cut, self.shape, self.matrix, self.fenced, self.depth, self.names.card is None

    def deeper(self) -> "DrawContext":
        return self._replace(depth=self.depth + 1)

    def within(self, clip: Box) -> "DrawContext":
        on, fenced = self.matrix.box(clip), self.fenced
        edges = Edges(
            fenced.left or on.x > _ON_THE_CUT,
            fenced.top or on.y > _ON_THE_CUT,
            fenced.right or on.right < self.trim.right - _ON_THE_CUT,
            fenced.bottom or on.bottom < self.trim.bottom - _ON_THE_CUT,
        )
        return self._replace(fenced=edges)

    def far_from_edges(self) -> "DrawContext":
        """For a trial drawing, which is only measured."""
        inland = move(_ENDLESS / 2, _ENDLESS / 2, self.matrix.zoom)
        return self._replace(trim=self.trim.grown(_ENDLESS), cut=False, shape="card", matrix=inland)

    def cut_sides(self, box: Box) -> Edges:
        """Which edges of an upright box lie on the cut."""
        a, b, c, d, _, _ = self.matrix
        if not self.cut or b or c or a <= 0 or d <= 0:
            return Edges()
        on, fenced = self.matrix.box(box), self.fenced
        return Edges(
            abs(on.x) < _ON_THE_CUT and not fenced.left,
            abs(on.y) < _ON_THE_CUT and not fenced.top,
            abs(on.right - self.trim.right) < _ON_THE_CUT and not fenced.right,
            abs(on.bottom - self.trim.bottom) < _ON_THE_CUT and not fenced.bottom,
        )

    def room(self, box: Box) -> float:
        """How far a box keeps inside the cut, whatever its shape, or inside a figure. It is negative outside."""
        on = self.matrix.box(box)
        if not is_shaped(self.shape):
            return min(on.x, on.y, self.trim.right - on.right, self.trim.bottom - on.bottom)
        corners = [self.matrix.point(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]
        return -max(beyond(self.shape, self.trim.size, corner) for corner in corners)

    def draft_mark(self, box: Box) -> Shape:
        """The dashed box round what does not fit, in a draft."""
        return Shape(rectangle(box), None, BLACK if self.materials.edition.mono else _RED, 0.4, dash=(1.5, 1.0))

    def located(self, found: Diagnostic, place: Place, field: str = "") -> Diagnostic:
        """Laid to an element's place and to this card's field, unless it has those of its own."""
        if not found.file:
            found = replace(found, place=place)
        if self.card and not found.card:
            found = self.card.blamed(found, field)
        return found

    def blamed(self, error: CardgenError, place: Place, field: str = "") -> CardgenError:
        return CardgenError(self.located(found, place, field) for found in error.diagnostics)

    def settle(self, first: int, place: Place, field: str = "", allowed: Collection[str] = ()) -> None:
        """Lays the ledger's warnings from `first` on to a place, unless they have one or are `allowed`."""
        found = current().found
        kept = [one for one in found[first:] if not one.is_allowed(allowed)]
        found[first:] = [one if one.file else self.located(one, place, field) for one in kept]

    def warn(self, code: str, message: str, hint: str, place: Place, field: str) -> None:
        note([self.located(Diagnostic(code, message, hint, severity="warning"), place, field)])


class Turn(NamedTuple):
    """One turn of an element, whose values are in `spec`. `number` counts repeats from 0.

    `field` is the card's own field that filled it. It is `counted` if a field gave or filled the turns.
    """

    element: Element
    spec: Spec
    spot: DrawContext
    number: int
    field: str
    counted: Counted

    def given(self, **values: object) -> "Turn":
        return self._replace(spec={**self.spec, **values})
