"""How the simulated players see their cards. They look only at their own and at the requests."""

from collections.abc import Sequence
from typing import TypeAlias

from cardgen.games.tontu.deck import Deck, Present, Recipe
from cardgen.games.tontu.payment import Payment, singles

_RAISE = 0.1
# A deck of very many materials could have more outlooks than are worth keeping.
_OUTLOOKS_KEPT = 20_000


_Row: TypeAlias = tuple[Payment, int, list[float]]


class Outlook:
    """What a workbench means for each recipe, by its number.

    `missing` counts the materials that single cards leave unpaid, `paid` is those cards, and `wants` has each
    material's worth. `after` has the outlook with one more of a material, once it has been met.
    """

    __slots__ = ("after", "missing", "paid", "wants")

    def __init__(self, materials: int, rows: Sequence[_Row]) -> None:
        self.after: list[Outlook | None] = [None] * materials
        self.paid, self.missing, self.wants = zip(*rows, strict=True)


class Outlooks:
    """Workbenches that differ only in copies which no recipe could use share one outlook, worked out once."""

    def __init__(self, deck: Deck, bidding: bool) -> None:
        self._recipes = deck.recipes
        self._bidding = bidding
        self._known: dict[tuple[int, ...], Outlook] = {}
        self._rows: dict[tuple[int, tuple[int, ...]], _Row] = {}
        self._useful = [0] * len(deck.materials)
        for recipe in deck.recipes:
            subs = sum(copies for _, copies, sub in recipe.needs if sub)
            own = {kind: copies for kind, copies, _ in recipe.needs}
            for kind in recipe.counted:
                self._useful[kind] = max(self._useful[kind], own.get(kind, 0) + subs * (kind in recipe.stand_ins))

    def of(self, bench: Sequence[int]) -> Outlook:
        held = tuple(bench)
        if (outlook := self._known.get(held)) is None:
            if len(self._known) > _OUTLOOKS_KEPT:
                self._known.clear()
                self._rows.clear()
            useful = tuple([count if count < most else most for count, most in zip(held, self._useful, strict=False)])
            if useful not in self._known:
                self._known[useful] = Outlook(len(held), [self._row(recipe, useful) for recipe in self._recipes])
            outlook = self._known[held] = self._known[useful]
        return outlook

    def _row(self, recipe: Recipe, held: tuple[int, ...]) -> _Row:
        key = recipe.number, recipe.counts_in(held)
        if (row := self._rows.get(key)) is None:
            cards, missing = singles(held, recipe)
            row = self._rows[key] = Payment(cards, ()), missing, _wants(recipe, held, self._bidding)
        return row


class Player:
    """`bench` counts each material on the workbench, and `triples` the sets of three alike there."""

    __slots__ = ("_outlooks", "bench", "hand", "made", "outlook", "triples")

    def __init__(self, materials: int, outlooks: Outlooks) -> None:
        self._outlooks = outlooks
        self.hand: list[int] = []
        self.made: list[Present] = []
        self.bench = [0] * materials
        self.outlook = outlooks.of(self.bench)
        self.triples = 0

    def gain(self, kind: int) -> None:
        held = self.bench[kind] = self.bench[kind] + 1
        if held % 3 == 0:
            self.triples += 1
        if (after := self.outlook.after[kind]) is None:
            after = self.outlook.after[kind] = self._outlooks.of(self.bench)
        self.outlook = after

    def lose(self, cards: Sequence[int]) -> None:
        bench = self.bench
        for kind in cards:
            if bench[kind] % 3 == 0:
                self.triples -= 1
            bench[kind] -= 1
        self.outlook = self._outlooks.of(bench)

    def show(self, asked: Sequence[int]) -> None:
        """Plays the card that the recipes `asked` for want most, and among equals the kind held least."""
        bench, wants = self.bench, self.outlook.wants
        best, most = 0, -1.0
        for kind in self.hand:
            want = 0.0
            for number in asked:
                want += wants[number][kind]
            if want > most or (want == most and bench[kind] < bench[best]):
                best, most = kind, want
        self.hand.remove(best)
        self.gain(best)


def _wants(recipe: Recipe, held: Sequence[int], bidding: bool) -> list[float]:
    """A lacking material, the more so the fewer are lacking; and a little, any card that would raise a bid."""
    wants = [0.0] * len(held)
    for kind in recipe.counted if bidding else ():
        wants[kind] = _RAISE
    lacking = [(kind, sub) for kind, copies, sub in recipe.needs if held[kind] < copies]
    for kind, sub in lacking:
        wants[kind] += 1 / len(lacking)
        for stand_in in recipe.stand_ins if sub else ():
            wants[stand_in] += 1 / len(lacking) ** 2
    return wants
