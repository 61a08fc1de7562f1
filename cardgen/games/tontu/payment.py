"""Paying for a request and bidding for it. A workbench is a count of each material."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from cardgen.games.tontu.deck import Recipe


class Payment(NamedTuple):
    """`singles` count in a bid. Each of `triples` is three identical cards, which count as none."""

    singles: list[int]
    triples: tuple[int, ...]


def payment(bench: Sequence[int], recipe: Recipe) -> Payment | None:
    """The cheapest way to pay, which also leaves the highest bid, or None if there is no way."""
    paid, missing = singles(bench, recipe)
    if not missing:
        return Payment(paid, ())
    if max(bench) < 3:
        return None
    triples = [kind for kind, held in enumerate(bench) if held >= 3 for _ in range(held // 3)]
    triples.sort(key=recipe.counted.__contains__)
    # Not simply the spare triples: x, x, x and sugar pay for A + x.
    for size in range(missing, min(len(triples), missing + len(paid)) + 1):
        for chosen in combinations(triples, size):
            rest = list(bench)
            for kind in chosen:
                rest[kind] -= 3
            others, short = singles(rest, recipe)
            if short <= size:
                return Payment(others, chosen)
    return None


def singles(bench: Sequence[int], recipe: Recipe) -> tuple[list[int], int]:
    """The cards that pay one for one, and how many materials are still missing."""
    cards: list[int] = []
    missing = subs = 0
    for kind, copies, sub in recipe.needs:
        if (held := bench[kind]) < copies:
            missing += copies - held
            subs += sub * (copies - held)
            copies = held
        cards += [kind] * copies
    for kind in recipe.stand_ins:
        if subs and bench[kind]:
            used = min(subs, bench[kind] - cards.count(kind))
            cards += [kind] * used
            subs -= used
            missing -= used
    return cards, missing


def bid(bench: Sequence[int], recipe: Recipe, paid: Payment) -> int:
    offer = 0
    for kind in recipe.counted:
        offer += bench[kind] - 3 * paid.triples.count(kind)
    return offer


def price(bench: Sequence[int], recipe: Recipe, paid: Payment, runner_up: int = -1) -> list[int]:
    """The cards to discard: the recipe, then spare copies until those that count beat the runner-up's bid."""
    cards = [*paid.singles, *paid.triples * 3]
    for _ in range(runner_up + 1 - len(paid.singles)):
        spare = {kind: bench[kind] - cards.count(kind) for kind in recipe.counted}
        cards.append(max(spare, key=lambda kind: (spare[kind] > 0, kind not in recipe.stand_ins, spare[kind])))
    return cards
