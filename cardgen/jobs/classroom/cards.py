"""A class's card sheets, as numbered packs or as a duplicator's masters, and what each way to print them costs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardgen.impose.grid import scaled, thrifty_scales
from cardgen.jobs.cards import PrintRun, cost, lay_out
from cardgen.jobs.classroom.plan import RulePlan, needed_counts, plan_class
from cardgen.jobs.classroom.request import ClassRequest
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.model.game import Game
from cardgen.model.printer import Printer
from cardgen.runtime.messages import msg

# Smaller than this, the print on a card is too fine for a child.
_SMALLEST_OFFERED = 0.7


@dataclass(frozen=True)
class PackOrder:
    """So many packs of `counts`, and the way to print them. `scale` is in per cent.

    Packs are `marked` with a number, or a frame to write one in.
    """

    counts: Mapping[str, int]
    packs: int
    save_paper: bool
    duplicator: bool
    scale: int
    marked: bool


class Cost(NamedTuple):
    sheets: int
    cuts: int


class Masters(NamedTuple):
    """`counts` is what the masters hold. The last sheet is run `last_copies` times, and each other once a pack."""

    counts: Mapping[str, int]
    last_copies: int


def by_deck(game: Game, order: PackOrder) -> list[PackOrder]:
    """Each deck prints on sheets of its own."""
    orders = []
    for component in game.decks:
        counts = {card.id: order.counts[card.id] for card in game.cards_of(component) if card.id in order.counts}
        if counts:
            orders.append(replace(order, counts=counts))
    return orders


def card_sheets(drawn: DrawnGame, printer: Printer, order: PackOrder) -> tuple[PrintRun, list[int]]:
    """One deck's sheets, and how many times to print each."""
    scale = order.scale / 100
    if not order.duplicator:
        run = lay_out(
            drawn,
            order.counts,
            printer,
            packs=order.packs,
            save_paper=order.save_paper,
            numbered=order.marked,
            scale=scale,
        )
        return run, [1] * len(run.sheets)
    masters = _masters(drawn, printer, order)
    caption = msg("run {copies}", copies=order.packs)
    if masters.last_copies != order.packs:
        caption = msg("run {copies} (last sheet: {last})", copies=order.packs, last=masters.last_copies)
    run = lay_out(drawn, masters.counts, printer, blank_mark=order.marked, scale=scale, caption=caption)
    return run, [order.packs] * (len(run.sheets) - 1) + [masters.last_copies]


def cost_of(drawn: DrawnGame, printer: Printer, order: PackOrder) -> Cost:
    costs = [_deck_cost(drawn, printer, part) for part in by_deck(drawn.game, order)]
    return Cost(sum(one.sheets for one in costs), sum(one.cuts for one in costs))


def _deck_cost(drawn: DrawnGame, printer: Printer, order: PackOrder) -> Cost:
    scale = order.scale / 100
    if not order.duplicator:
        return Cost(*cost(drawn, order.counts, printer, packs=order.packs, save_paper=order.save_paper, scale=scale))
    masters = _masters(drawn, printer, order)
    one = _one_pack(drawn, printer, masters.counts, order)
    if masters.last_copies == order.packs:
        return Cost(one.sheets * order.packs, one.cuts * order.packs)
    full, _ = _split(order.counts, _on_full_sheets(drawn, printer, order))
    most = _one_pack(drawn, printer, full, order) if full else Cost(0, 0)
    return Cost(
        most.sheets * order.packs + masters.last_copies,
        most.cuts * order.packs + (one.cuts - most.cuts) * masters.last_copies,
    )


def _masters(drawn: DrawnGame, printer: Printer, order: PackOrder) -> Masters:
    """To save paper, a last sheet that is half empty or more repeats its cards, and is run fewer times."""
    best = Masters(order.counts, order.packs)
    # Backs that print as pieces of their own come after the cards, so the last sheet is not theirs to fill.
    glued = printer.sides == "fronts" and any(drawn.materials.cards[name].two_sided for name in order.counts)
    if not order.save_paper or glued:
        return best
    sheets = _one_pack(drawn, printer, order.counts, order).sheets
    full, rest = _split(order.counts, _on_full_sheets(drawn, printer, order))
    for times in range(2, order.packs + 1):
        counts = {name: full.get(name, 0) + times * rest.get(name, 0) for name in order.counts}
        if not rest or _one_pack(drawn, printer, counts, order).sheets > sheets:
            break
        if math.ceil(order.packs / times) < best.last_copies:
            best = Masters(counts, math.ceil(order.packs / times))
    return best


def _on_full_sheets(drawn: DrawnGame, printer: Printer, order: PackOrder) -> int:
    """How many of a pack's cards come before its last sheet."""
    sheets = _one_pack(drawn, printer, order.counts, order).sheets
    cards = sum(order.counts.values())
    while cards and _one_pack(drawn, printer, _split(order.counts, cards)[0], order).sheets == sheets:
        cards -= 1
    return cards


def _one_pack(drawn: DrawnGame, printer: Printer, counts: Mapping[str, int], order: PackOrder) -> Cost:
    return Cost(*cost(drawn, counts, printer, packs=1, save_paper=False, scale=order.scale / 100))


def _split(counts: Mapping[str, int], cards: int) -> tuple[dict[str, int], dict[str, int]]:
    """The first so many cards, and the rest."""
    first, rest = {}, {}
    for name, count in counts.items():
        taken = min(count, cards)
        cards -= taken
        if taken:
            first[name] = taken
        if taken < count:
            rest[name] = count - taken
    return first, rest


class Choice(NamedTuple):
    """`change` holds the fields of the request that choose it. The request as it stands has none."""

    words: str
    change: Mapping[str, object]
    cards: int
    sheets: int
    cuts: int


def choices(
    drawn: DrawnGame, printer: Printer, request: ClassRequest, plans: Sequence[RulePlan], order: PackOrder
) -> list[Choice]:
    """The request as it stands, then each single change that saves paper, and the way back to full size."""

    def choice(words: str, other: PackOrder, **change: object) -> Choice:
        return Choice(words, change, other.packs * sum(other.counts.values()), *cost_of(drawn, printer, other))

    chosen = choice(msg("As chosen"), order)
    others = [choice(msg("Fill every sheet"), replace(order, save_paper=True), save_paper=True)]
    if counts := needed_counts(plans, order.counts):
        others.append(choice(msg("Only the rule's cards"), replace(order, counts=counts), rule_cards=True))
    size = plans[0].rule.large_players
    if size and request.rule and plans[0].rule.id:
        packs = plan_class(drawn.game, request.pupils, request.rule, size)[0].packs
        others.append(choice(msg("Groups of {size}", size=size), replace(order, packs=packs), group_size=size))
    offered = [chosen, *(other for other in others if other.sheets < chosen.sheets)]

    # Of the sizes that need the same paper, only the largest is worth having.
    sizes: dict[int, Choice] = {}
    main = drawn.game.deck_of(drawn.materials.cards[next(iter(order.counts))])
    for scale in dict.fromkeys([1.0, *thrifty_scales(main.size, printer, main.shape, _SMALLEST_OFFERED)]):
        percent = round(scale * 100)
        width, height = scaled(main.size, scale)
        words = msg("Cards at {percent}% ({width:.0f}×{height:.0f} mm)", percent=percent, width=width, height=height)
        found = choice(words, replace(order, scale=percent), scale=percent)
        sizes.setdefault(found.sheets, found)
    largest, *smaller = sizes.values()
    if order.scale < 100:
        offered.append(largest)
    smaller = [found for found in smaller if found.sheets < chosen.sheets]
    if len(smaller) > 2:
        # The least change that saves paper, and the most.
        smaller = [smaller[0], smaller[-1]]
    return offered + smaller
