"""How the simulated players draft. They look only at their own cards and the requests."""

from collections.abc import Sequence
from functools import lru_cache

from cardgen.games.tontu.deck import Present, Recipe

_RAISE = 0.1


def choose(hand: Sequence[int], bench: Sequence[int], requests: Sequence[Present], bidding: bool) -> int:
    """The card that the requests want most, and among equals the kind held least."""
    wants = [_wants(request.recipe, request.recipe.listed(bench), bidding) for request in requests]
    best, most = hand[0], -1.0
    for kind in hand:
        want = 0.0
        for row in wants:
            if kind in row:
                want += row[kind]
        if want > most or (want == most and bench[kind] < bench[best]):
            best, most = kind, want
    return best


@lru_cache(maxsize=1 << 14)
def _wants(recipe: Recipe, held: tuple[int, ...], bidding: bool) -> dict[int, float]:
    """A lacking material, the more so the fewer are lacking; and a little, any card that would raise a bid."""
    wants = dict.fromkeys(recipe.counted, _RAISE if bidding else 0.0)
    lacking = [(kind, sub) for (kind, copies, sub), count in zip(recipe.needs, held, strict=False) if count < copies]
    for kind, sub in lacking:
        wants[kind] += 1 / len(lacking)
        for stand_in in recipe.stand_ins if sub else ():
            wants[stand_in] += 1 / len(lacking) ** 2
    return wants
