"""Packs, handouts and boxes, laid out for a class."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.jobs.cards import PrintRun
from cardgen.jobs.classroom.cards import PackOrder, by_deck, card_sheets
from cardgen.jobs.classroom.choices import choices
from cardgen.jobs.classroom.cut_down import can_play, cut_game, true_documents
from cardgen.jobs.classroom.plan import RulePlan, plan_class
from cardgen.jobs.classroom.request import ClassRequest
from cardgen.jobs.classroom.stacks import ClassSet, PaperStack
from cardgen.jobs.documents import REFEREE
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.jobs.preflight import preflight
from cardgen.jobs.selection import named_cards
from cardgen.model.frame import Page
from cardgen.model.game import Game, Rule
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
    handed = plans
    notes: list[str] = []
    if counts != drawn.counts:
        handed, notes = _playable(drawn, request, plans, counts)
        plans = handed or plans
        in_play = [plan.rule.id for plan in handed]
        drawn, odds = cut_game(drawn, counts, in_play)
        notes += odds
        wanted = [name.partition("/")[0] for plan in handed for name in _handout_names(game, plan.rule)]
        documents = true_documents(drawn, game, printer, wanted, in_play)
        drawn.report.stop_on_errors()
    order = PackOrder(counts, plans[0].packs, request.save_paper, request.duplicator, request.scale)
    runs, stacks, boxes = [], [], []
    for part in by_deck(game, order):
        run, copies = card_sheets(drawn, printer, part)
        runs.append(run)
        shape = game.deck_of(drawn.materials.cards[next(iter(part.counts))]).shape
        stacks += _card_stacks(run, copies, part, shape)
        if request.boxes and shape == "card":
            boxes += _box_pages(drawn, run, part)
    stacks += _handout_stacks(drawn, printer, handed, documents, request.duplicator)
    if boxes:
        each = stacks[0].copies
        stacks.append(PaperStack("boxes", "boxes", boxes, len(boxes) * each, copies=each))
    elif request.boxes:
        notes.append(msg("There are no boxes, since only decks of cards get one."))
    return ClassSet(drawn, request, plans, counts, runs, stacks, choices(drawn, printer, request, plans, order), notes)


def _counts(drawn: DrawnGame, request: ClassRequest, plans: Sequence[RulePlan]) -> dict[str, int]:
    kept = request.kept(drawn.game)
    counts = named_cards(drawn, kept) if kept else drawn.counts
    if request.rule_cards:
        used = {name for plan in plans for use in plan.rule.uses for name in use.cards}
        counts = {name: count for name, count in counts.items() if name in used}
    if not counts:
        hint = msg("leave out {one} or {other}", one=Option("rule_cards"), other=Option("only"))
        raise WrongCall("only", msg("the rule uses none of those cards"), hint)
    return counts


def _playable(
    drawn: DrawnGame, request: ClassRequest, plans: Sequence[RulePlan], counts: Mapping[str, int]
) -> tuple[list[RulePlan], list[str]]:
    """The plans that a cut-down pack can play. Only theirs are handed out."""
    playable = [plan for plan in plans if can_play(drawn.game, plan.rule, counts)]
    if len(playable) == len(plans):
        return playable, []
    names = [in_language(plan.rule.name, drawn.materials.language) for plan in plans if plan not in playable]
    listed = joined(unmarked(str(name), drawn.materials.dialect) for name in names)
    message = msg(
        "these cards do not make up the card list of {rules}, so those rules are not handed out", rules=listed
    )
    if not playable:
        hint = msg("print the whole pack, or explain the game yourself")
        drawn.report.warn("cut-down", message, hint, plans[0].rule.place)
    return playable, [msg("Note: {what}.", what=message)] if playable else []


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
    drawn: DrawnGame, printer: Printer, plans: Sequence[RulePlan], documents: "Mapping[str, Typeset]", duplicator: bool
) -> list[PaperStack]:
    order = [rule.id for rule in drawn.game.rules]
    stacks: list[PaperStack] = []
    for plan in sorted(plans, key=lambda plan: order.index(plan.rule.id)):
        pages, groups = _handout(plan.rule, drawn, printer, documents), len(plan.groups)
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


def _handout_names(game: Game, rule: Rule) -> list[str]:
    return [named.name for named in rule.handouts] or [document.id for document in game.documents]


def _handout(rule: Rule, drawn: DrawnGame, printer: Printer, documents: "Mapping[str, Typeset]") -> list[Page]:
    """One group's pages. They print one-sided, since score sheets are cut up and rules are read beside them."""
    declared = [document.id for document in drawn.game.documents]
    pages: list[Page] = []
    for handout in _handout_names(drawn.game, rule):
        name, _, section = handout.partition("/")
        if handout == REFEREE and name not in declared:
            from cardgen.jobs.worksheet import referee_pages

            pages += referee_pages(drawn, printer)
        elif name in documents:
            pages += documents[name].sections.get(section, []) if section else documents[name].pages
    return [page._replace(bookmarks=()) for page in pages]


def _box_pages(drawn: DrawnGame, run: PrintRun, order: PackOrder) -> list[Page]:
    from cardgen.jobs.boxes import box_pages

    return box_pages(drawn, order.counts, 1 if order.duplicator else order.packs, run, master=order.duplicator)
