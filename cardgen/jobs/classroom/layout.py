"""Packs, handouts and boxes, laid out for a class."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.jobs.cards import PrintRun
from cardgen.jobs.classroom.cards import PackOrder, by_deck, card_sheets, choices
from cardgen.jobs.classroom.class_set import ClassSet, PaperStack
from cardgen.jobs.classroom.cut_down import can_play, cut_game
from cardgen.jobs.classroom.handouts import Handouts
from cardgen.jobs.classroom.plan import RulePlan, needed_counts, plan_class
from cardgen.jobs.classroom.request import ClassRequest
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.jobs.preflight import preflight
from cardgen.jobs.selection import named_cards
from cardgen.model.frame import Page
from cardgen.model.game import Rule
from cardgen.model.printer import Printer
from cardgen.model.values import in_language
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.options import Option
from cardgen.text.markup import unmarked

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


def lay_out_class(
    drawn: DrawnGame, printer: Printer, request: ClassRequest, documents: "Mapping[str, Typeset] | None" = None
) -> ClassSet:
    """`documents` may be passed in by a caller that has already set them for this game and printer."""
    game, edition = drawn.game, request.edition(drawn.materials.edition)
    if edition != drawn.materials.edition:
        drawn, documents = draw_game(game, edition), None
    documents = preflight(drawn, printer, documents)
    plans = plan_class(game, request.pupils, request.rule, request.group_size)
    counts = _counts(drawn, request, plans)
    in_play = [plan.rule.id for plan in plans]
    notes: list[str] = []
    whole = drawn
    if counts != drawn.counts:
        plans, in_play, notes = _playable(drawn, plans, counts)
        drawn, odds = cut_game(drawn, counts, in_play)
        notes += odds
    if request.duplicator and plans[0].shared:
        request = replace(request, duplicator=False)
        notes.append(msg("Each sheet is needed only once, so print them in one ink without the duplicator."))
    handouts = Handouts(drawn, game, printer, documents, in_play)
    handed = _handout_stacks(drawn, handouts, plans, request.duplicator) if in_play else []
    lesson = handouts.lesson()
    notes += handouts.notes
    drawn.report.stop_on_errors()
    order = PackOrder(
        counts, plans[0].packs, request.save_paper, request.duplicator, request.scale, not plans[0].shared
    )
    runs, stacks, boxes = [], [], []
    for part in by_deck(game, order):
        run, copies = card_sheets(drawn, printer, part)
        runs.append(run)
        shape = game.deck_of(drawn.materials.cards[next(iter(part.counts))]).shape
        stacks += _card_stacks(run, copies, part, shape)
        if request.boxes and shape == "card":
            boxes += _box_pages(drawn, run, part)
    stacks += handed
    if boxes:
        each = stacks[0].copies
        stacks.append(PaperStack("boxes", "boxes", boxes, len(boxes) * each, copies=each))
    elif request.boxes:
        notes.append(msg("There are no boxes, since only decks of cards get one."))
    offered = choices(drawn, printer, request, plans, order)
    return ClassSet(drawn, whole, request, plans, counts, runs, stacks, offered, notes, lesson)


def _counts(drawn: DrawnGame, request: ClassRequest, plans: Sequence[RulePlan]) -> dict[str, int]:
    kept = request.kept(drawn.game)
    counts = named_cards(drawn.game, kept) if kept else drawn.counts
    if request.rule_cards and drawn.game.rules:
        counts = needed_counts(plans, counts)
    if not counts:
        hint = msg("leave out {one} or {other}", one=Option("rule_cards"), other=Option("only"))
        raise WrongCall("only", msg("the rule uses none of those cards"), hint)
    return counts


def _playable(
    drawn: DrawnGame, plans: list[RulePlan], counts: Mapping[str, int]
) -> tuple[list[RulePlan], list[str], list[str]]:
    """The plans that a cut-down pack can play, their rules' ids, and a note of the others.

    If it can play none, the groups stay, and the plan names no rule.
    """
    playable = [plan for plan in plans if not plan.rule.id or can_play(drawn.game, plan.rule, counts)]
    in_play = [plan.rule.id for plan in playable]
    if len(playable) == len(plans):
        return playable, in_play, []
    names = [in_language(plan.rule.name, drawn.materials.language) for plan in plans if plan not in playable]
    listed = joined(unmarked(str(name), drawn.materials.dialect) for name in names)
    message = msg(
        "these cards do not make up the card list of {rules}, so those rules are not handed out", rules=listed
    )
    if not playable:
        first = plans[0]
        hint = msg("print the whole pack, or explain the game yourself")
        drawn.report.warn("cut-down", message, hint, first.rule.place)
        playable = [RulePlan(Rule("", range(1, first.groups[0] + 1), first.rule.packs), first.groups)]
    return playable, in_play, [msg("Note: {what}.", what=message)]


def _card_stacks(cards: PrintRun, copies: Sequence[int], order: PackOrder, shape: str) -> list[PaperStack]:
    each = order.packs if order.duplicator else 1
    last = copies[-1] if copies[-1] != each else None
    stacks = []
    files = cards.files()
    sides = cards.printer.sides if len(files) == 1 else "fronts"
    for index, (name, pages) in enumerate(files.items()):
        # Backs that are fed by hand go on the fronts' own sheets.
        sheets = 0 if index else sum(copies)
        stacks.append(PaperStack("cards", name, pages, sheets, shape=shape, copies=each, last_copies=last, sides=sides))
    return stacks


def _handout_stacks(
    drawn: DrawnGame, handouts: Handouts, plans: Sequence[RulePlan], duplicator: bool
) -> list[PaperStack]:
    order = {rule.id: index for index, rule in enumerate(drawn.game.rules)}
    stacks: list[PaperStack] = []
    for plan in sorted(plans, key=lambda plan: order.get(plan.rule.id, 0)):
        pages, groups = handouts.for_group(plan.rule), len(plan.groups)
        name = "handouts" if len(plans) == 1 else f"handouts-{plan.rule.id}"
        stack = PaperStack("handouts", name, pages * groups, len(pages) * groups, (plan.rule.id,))
        if duplicator:
            stack = replace(stack, pages=pages, copies=groups)
        # Rules that share a rulebook share its file.
        for index, other in enumerate(stacks):
            if (other.pages, other.copies) == (stack.pages, stack.copies):
                stacks[index] = replace(other, rules=other.rules + stack.rules)
                break
        else:
            stacks.append(stack)
    return [stack for stack in stacks if stack.pages]


def _box_pages(drawn: DrawnGame, run: PrintRun, order: PackOrder) -> list[Page]:
    from cardgen.jobs.boxes import box_pages

    return box_pages(drawn, order.counts, 1 if order.duplicator else order.packs, run, master=order.duplicator)
