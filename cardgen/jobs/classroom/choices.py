"""Other ways to print the same class's cards, with what each costs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.impose.plan import scaled, thrifty_scales
from cardgen.jobs.classroom.cards import PackOrder, cost_of
from cardgen.jobs.classroom.plan import RulePlan, plan_class
from cardgen.jobs.classroom.request import ClassRequest
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.model.printer import Printer
from cardgen.runtime.messages import msg

# Smaller than this, the print on a card is too fine for a child.
_SMALLEST_OFFERED = 0.7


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
    used = {name for plan in plans for use in plan.rule.uses for name in use.cards}
    counts = {name: count for name, count in order.counts.items() if name in used}
    if counts:
        others.append(choice(msg("Only the rule's cards"), replace(order, counts=counts), rule_cards=True))
    size = plans[0].rule.large_players
    if size and request.rule:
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
