"""Whether the lines of one rule's card list can all be dealt at once, where they draw on the same cards."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardgen.model.game import Rule, Use
from cardgen.template.scope import amounts_of


class Demand(NamedTuple):
    """So many cards, taken from any of these kinds."""

    use: Use
    cards: tuple[str, ...]
    amount: int


class Overdraft(NamedTuple):
    """Lines that together need more of `cards` than are held."""

    uses: list[Use]
    cards: list[str]
    needed: int
    held: int
    players: int


def overdraft(rule: Rule, counts: Mapping[str, int]) -> Overdraft | None:
    """Only face-down piles are known to be apart. Other lines may be several ways to describe the same cards."""
    piled = [use for use in rule.uses if use.pile]
    if len({use.pile for use in piled}) < 2:
        return None
    stock = {name: rule.packs * counts.get(name, 0) for use in piled for name in use.cards}
    tried, asked = set(), [amounts_of(use, rule.players) for use in piled]
    for players in reversed(rule.players):
        demands = _demands(piled, [amounts[players] for amounts in asked])
        amounts = tuple(demand.amount for demand in demands)
        if amounts in tried:
            continue
        tried.add(amounts)
        stuck = _deal(demands, stock)
        if len({demand.use.pile for demand in stuck}) > 1:
            cards = list(dict.fromkeys(name for demand in stuck for name in demand.cards))
            uses = [use for use in piled if any(demand.use is use for demand in stuck)]
            needed = sum(demand.amount for demand in stuck)
            return Overdraft(uses, cards, needed, sum(stock[name] for name in cards), players)
    return None


def _demands(uses: Sequence[Use], amounts: Sequence[int]) -> list[Demand]:
    """Within one pile, lines that overlap may describe the same cards, so only the largest of them counts."""
    by_pile: dict[str, list[Demand]] = {}
    for use, amount in zip(uses, amounts, strict=True):
        groups = [(name,) for name in use.cards] if use.each else [use.cards]
        by_pile.setdefault(use.pile, []).extend(Demand(use, group, amount) for group in groups)
    demands = []
    for pile in by_pile.values():
        kept: list[Demand] = []
        for demand in sorted(pile, key=lambda demand: len(demand.cards)):
            kinds = set(demand.cards)
            overlapping = [other for other in kept if not kinds.isdisjoint(other.cards)]
            # What the narrower lines take already counts towards this one.
            rest = demand.amount - sum(other.amount for other in overlapping)
            if rest > 0:
                kept.append(demand._replace(amount=rest))
        demands += kept
    return demands


def _deal(demands: Sequence[Demand], stock: Mapping[str, int]) -> list[Demand]:
    """The demands that block each other, or none. An earlier demand gives way wherever it can take another kind."""
    left = dict(stock)
    taken: dict[str, dict[int, int]] = {name: {} for name in stock}
    for first, demand in enumerate(demands):
        wanted = demand.amount
        while wanted:
            swaps, reached = _way_to_stock(first, demands, left, taken)
            if not swaps:
                return [demands[index] for index in reached]
            # The last demand takes from the stock, and each one hands on a kind to the demand before it.
            handed = [(taken[kind], giver) for (_, kind), (giver, _) in pairwise(swaps)]
            amount = min(wanted, left[swaps[-1][1]], *(holders[giver] for holders, giver in handed))
            for holders, giver in handed:
                holders[giver] -= amount
            for taker, kind in swaps:
                taken[kind][taker] = taken[kind].get(taker, 0) + amount
            left[swaps[-1][1]] -= amount
            wanted -= amount
    return []


def _way_to_stock(
    first: int, demands: Sequence[Demand], left: Mapping[str, int], taken: Mapping[str, Mapping[int, int]]
) -> tuple[list[tuple[int, str]], list[int]]:
    """The shortest chain of (demand, kind that it takes) that ends at spare cards, and each demand that was tried."""
    chains: dict[int, list[tuple[int, str]]] = {first: []}
    waiting = deque([first])
    while waiting:
        index = waiting.popleft()
        for kind in demands[index].cards:
            if left[kind]:
                return [*chains[index], (index, kind)], list(chains)
            for holder, amount in taken[kind].items():
                if amount and holder not in chains:
                    chains[holder] = [*chains[index], (index, kind)]
                    waiting.append(holder)
    return [], list(chains)
