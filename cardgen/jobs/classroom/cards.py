"""A class's card sheets, as numbered packs or as a duplicator's masters, and what each way to print them costs."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardgen.impose.grid import Grid, scaled, thrifty_scales
from cardgen.impose.marks import empty_pack_mark
from cardgen.jobs.cards import DeckShare, PrintRun, deck_shares, lay_out
from cardgen.jobs.classroom.plan import ClassRequest, RulePlan, needed_counts, plan_class
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.layout.stamps import number_stamp
from cardgen.model.printer import Printer
from cardgen.runtime import limits
from cardgen.runtime.messages import msg

# Smaller than this, the print on a card is too fine for a child.
_SMALLEST_OFFERED = 0.7


class PackOrder(NamedTuple):
    """So many packs of `counts`, and the way to print them."""

    counts: Mapping[str, int]
    packs: int
    save_paper: bool
    duplicator: bool
    scale: float


class _LastMaster(NamedTuple):
    """It has a pack's last few `cards` so many `times` over, and is run `copies` times."""

    cards: int
    times: int
    copies: int


def _last_master(share: DeckShare, order: PackOrder) -> _LastMaster:
    """To save paper, a last sheet that is half empty or more repeats its cards, and is run fewer times."""
    layout = share.layout(order.scale)
    # Backs that print as pieces of their own come after the cards, so the last sheet is not theirs to fill.
    if not (order.duplicator and order.save_paper) or share.loose or not isinstance(layout, Grid):
        return _LastMaster(0, 1, order.packs)
    cards = sum(share.counts.values()) % layout.capacity or layout.capacity
    copies = math.ceil(order.packs / (layout.capacity // cards))
    return _LastMaster(cards, math.ceil(order.packs / copies), copies)


def card_sheets(drawn: DrawnGame, share: DeckShare, order: PackOrder, *, marked: bool) -> tuple[PrintRun, int]:
    """One deck's sheets, and how many times to print the last. Packs are `marked` with a number, or a frame for one."""
    packs, counts, scale = order.packs, dict(share.counts), order.scale
    if not order.duplicator:
        limits.CARDS.check(sum(counts.values()) * packs)
        stamps = [number_stamp(number) for number in range(1, packs + 1) if marked]
        run = lay_out(
            drawn, counts, share.printer, packs=packs, save_paper=order.save_paper, stamps=stamps, scale=scale
        )
        return run, 1
    left, times, copies = _last_master(share, order)
    for name, count in reversed(list(counts.items())):
        counts[name] += min(count, left) * (times - 1)
        left -= min(count, left)
    caption = msg("run {copies}") if copies == packs else msg("run {copies} (last sheet: {last})")
    caption = caption.given(copies=packs, last=copies)
    stamps = [empty_pack_mark()] if marked else []
    return lay_out(drawn, counts, share.printer, stamps=stamps, scale=scale, caption=caption), copies


def _cost(drawn: DrawnGame, printer: Printer, order: PackOrder) -> tuple[int, int]:
    """The sheets and the cuts that the order comes to."""
    sheets, cuts = 0, 0
    for share in deck_shares(drawn, order.counts, printer):
        layout, last = share.layout(order.scale), _last_master(share, order)
        cards = sum(share.counts.values()) - last.cards
        # The pieces in each stretch that starts on a new sheet, and how many times they are printed.
        pieces = [cards, share.loose_sides] if share.apart else [cards + share.loose_sides]
        times = order.packs
        if not isinstance(layout, Grid):
            # One map serves every board.
            pieces = [sum(pieces)]
        if not order.duplicator and (order.save_paper or not isinstance(layout, Grid)):
            pieces, times = [count * order.packs for count in pieces], 1
        for count, copies in [*((count, times) for count in pieces), (last.cards * last.times, last.copies)]:
            if count:
                sheets += layout.sheets(count) * copies
                cuts += layout.cuts(count) * copies
    return sheets, cuts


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
        return Choice(words, change, other.packs * sum(other.counts.values()), *_cost(drawn, printer, other))

    chosen = choice(msg("As chosen"), order)
    others = [choice(msg("Fill every sheet"), order._replace(save_paper=True), save_paper=True)]
    if counts := needed_counts(plans, order.counts):
        others.append(choice(msg("Only the rule's cards"), order._replace(counts=counts), rule_cards=True))
    size = plans[0].rule.large_players
    if size and request.rule and plans[0].rule.id:
        packs = plan_class(drawn.game, request.pupils, request.rule, size)[0].packs
        others.append(choice(msg("Groups of {size}", size=size), order._replace(packs=packs), group_size=size))
    offered = [chosen, *(other for other in others if other.sheets < chosen.sheets)]

    # Of the sizes that need the same paper, only the largest is worth having.
    sizes: dict[int, Choice] = {}
    main = drawn.game.deck_of(drawn.materials.cards[next(iter(order.counts))])
    for scale in dict.fromkeys([1.0, *thrifty_scales(main.size, printer, main.shape, _SMALLEST_OFFERED)]):
        percent = round(scale * 100)
        width, height = scaled(main.size, scale)
        words = msg("Cards at {percent}% ({width:.0f}×{height:.0f} mm)", percent=percent, width=width, height=height)
        found = choice(words, order._replace(scale=percent / 100), scale=percent)
        sizes.setdefault(found.sheets, found)
    largest, *smaller = sizes.values()
    if order.scale < 1:
        offered.append(largest)
    smaller = [found for found in smaller if found.sheets < chosen.sheets]
    if len(smaller) > 2:
        # The least change that saves paper, and the most.
        smaller = [smaller[0], smaller[-1]]
    return offered + smaller
