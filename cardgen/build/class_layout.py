"""Packs, handouts and boxes, laid out for a class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from cardgen.build.cards import PrintRun
from cardgen.build.class_cards import Order, by_deck, card_sheets
from cardgen.build.class_choices import Choice, choices
from cardgen.build.class_plan import RulePlan, plan_class
from cardgen.build.class_request import ClassRequest
from cardgen.build.cut_down import can_play, cut_game, true_documents
from cardgen.build.documents import REFEREE
from cardgen.build.drawn_game import DrawnGame, draw_game
from cardgen.build.preflight import preflight
from cardgen.build.selection import named_cards
from cardgen.build.steps import cutting_steps, printing_steps
from cardgen.model.diagnostics import WrongCall
from cardgen.model.frame import Page
from cardgen.model.game import Game, Rule
from cardgen.model.messages import joined, msg, msgn
from cardgen.model.options import Option
from cardgen.model.printer import Printer
from cardgen.model.values import in_language
from cardgen.text.markup import unmarked

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


@dataclass(frozen=True)
class Stack:
    """One file of the set, as paper. `kind` is cards, handouts or boxes.

    Each page is printed `copies` times, but for the last sheet, which takes `last_copies` if that is given.
    Cards have their deck's `shape`, and handouts the ids of the `rules` that they are for.
    """

    kind: str
    name: str
    pages: Sequence[Page]
    sheets: int
    rules: tuple[str, ...] = ()
    shape: str = ""
    copies: int = 1
    last_copies: int | None = None
    sides: str = "fronts"


@dataclass(frozen=True)
class ClassSet:
    """Laid out, but not yet written: quick enough to make on each change to a form.

    `runs` has each deck's sheets. `choices` starts with the set as it is.
    `notes` says what follows from cutting the pack down.
    """

    drawn: DrawnGame
    request: ClassRequest
    plans: list[RulePlan]
    counts: Mapping[str, int]
    runs: list[PrintRun]
    stacks: list[Stack]
    choices: list[Choice]
    notes: list[str]

    @property
    def cards(self) -> PrintRun:
        """The run whose printer stands for all: the first with backs, if any has."""
        return next((run for run in self.runs if run.printer.sides != "fronts"), self.runs[0])

    @property
    def loose_sides(self) -> int:
        return sum(run.loose_sides for run in self.runs) * self.stacks[0].copies

    @property
    def printing_steps(self) -> list[str]:
        return printing_steps(self.cards.printer, duplicator=self.request.duplicator)

    @property
    def cutting_steps(self) -> list[str]:
        shapes = {stack.shape for stack in self.stacks}
        steps = cutting_steps(self.cards.printer, glued=self.loose_sides > 0, shapes=shapes)
        if any(stack.last_copies for stack in self.stacks):
            steps.append(msg("A pack takes one of each sheet, but the last sheet has cards for several packs."))
        elif self.request.duplicator:
            steps.append(msg("A pack takes one of each sheet."))
        elif self.request.save_paper:
            steps.append(msg("Packs share sheets. Sort them by the small number on each face."))
        else:
            sheets = msgn("{n} sheet", "{n} sheets", self.choices[0].sheets // self.plans[0].packs)
            sort = msg("A pack is {sheets}. If packs get mixed, sort them by the small number on each face.")
            steps.append(sort.given(sheets=sheets))
        if self.request.duplicator:
            steps.append(msg("Have each group write its pack's number in the small empty frame on every face."))
        return steps

    @property
    def saving(self) -> Choice | None:
        """Filling every sheet, where that would save a tenth of the paper or more."""
        for choice in self.choices:
            if choice.change.get("save_paper") and choice.sheets <= 0.9 * self.choices[0].sheets:
                return choice
        return None

    @property
    def figures(self) -> dict[str, object]:
        """`groups` is for the rule that needs most packs. `sheets` is of cards, and `total_sheets` of everything."""
        first, printer, chosen = self.plans[0], self.cards.printer, self.choices[0]
        return {
            "game": self.drawn.game.id,
            "students": self.request.pupils,
            "rule": self.request.rule,
            "groups": list(first.groups),
            "packs": first.packs,
            "cards_per_pack": sum(self.counts.values()),
            "sheets": chosen.sheets,
            "total_sheets": sum(stack.sheets for stack in self.stacks),
            "cuts": chosen.cuts,
            "masters": sum(len(stack.pages) for stack in self.stacks if stack.kind == "cards"),
            "copies": self.stacks[0].copies,
            "scale": self.request.scale,
            "paper": printer.paper_name,
            "sides": printer.sides,
            "loose_sides": self.loose_sides,
            "rules": [self._rule_figures(plan) for plan in self.plans],
            "files": [_file_figures(stack) for stack in self.stacks],
            "choices": [choice._asdict() for choice in self.choices],
        }

    def _rule_figures(self, plan: RulePlan) -> dict[str, object]:
        def plain(wording: object) -> str:
            return unmarked(str(in_language(wording, self.drawn.materials.language)), self.drawn.materials.dialect)

        sizes = []
        for size in dict.fromkeys(plan.groups):
            sizes.append({"pupils": size, "groups": plan.groups.count(size), "how": plan.how(size)})
        return {
            "id": plan.rule.id,
            "name": plain(plan.rule.name),
            "groups": list(plan.groups),
            "packs": plan.packs,
            "packs_per_group": plan.rule.packs,
            "sizes": sizes,
            "ruling": plain(plan.ruling),
            "adults": plan.adults,
            "equipment": plain(plan.rule.equipment),
            "members": plan.members(self.request.names),
        }


def _file_figures(stack: Stack) -> dict[str, object]:
    return {
        "name": f"{stack.name}.pdf",
        "kind": stack.kind,
        "shape": stack.shape,
        "rule": stack.rules[0] if stack.rules else "",
        "rules": list(stack.rules),
        "pages": len(stack.pages),
        "sheets": stack.sheets,
        "sides": stack.sides,
        "copies": stack.copies,
        "last_copies": stack.last_copies or stack.copies,
    }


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
    order = Order(counts, plans[0].packs, request.save_paper, request.duplicator, request.scale)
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
        stacks.append(Stack("boxes", "boxes", boxes, len(boxes) * each, copies=each))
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


def _card_stacks(cards: PrintRun, copies: Sequence[int], order: Order, shape: str) -> list[Stack]:
    each = order.packs if order.duplicator else 1
    last = copies[-1] if copies[-1] != each else None
    stacks = []
    files = cards.files()
    sides = cards.printer.sides if len(files) == 1 else "fronts"
    for index, (name, pages) in enumerate(files.items()):
        # Backs that are fed by hand go on the fronts' own sheets.
        sheets = 0 if index else sum(copies)
        stacks.append(Stack("cards", name, pages, sheets, shape=shape, copies=each, last_copies=last, sides=sides))
    return stacks


def _handout_stacks(
    drawn: DrawnGame, printer: Printer, plans: Sequence[RulePlan], documents: "Mapping[str, Typeset]", duplicator: bool
) -> list[Stack]:
    order = [rule.id for rule in drawn.game.rules]
    stacks: list[Stack] = []
    for plan in sorted(plans, key=lambda plan: order.index(plan.rule.id)):
        pages, groups = _handout(plan.rule, drawn, printer, documents), len(plan.groups)
        name = "handouts" if len(plans) == 1 else f"handouts-{plan.rule.id}"
        stack = Stack("handouts", name, pages * groups, len(pages) * groups, (plan.rule.id,))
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
            from cardgen.build.worksheet import referee_pages

            pages += referee_pages(drawn, printer)
        elif name in documents:
            pages += documents[name].sections.get(section, []) if section else documents[name].pages
    return [page._replace(bookmarks=()) for page in pages]


def _box_pages(drawn: DrawnGame, run: PrintRun, order: Order) -> list[Page]:
    from cardgen.build.boxes import box_pages

    return box_pages(drawn, order.counts, 1 if order.duplicator else order.packs, run, master=order.duplicator)
