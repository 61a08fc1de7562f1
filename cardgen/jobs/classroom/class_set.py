"""The `class` job: packs, handouts and boxes as stacks of paper, and the plan that tells a teacher of them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from cardgen.document.look import plan_page
from cardgen.document.pages import Typeset
from cardgen.jobs.cards import PrintRun, deck_shares, file_title, on_sheets, pdf_product
from cardgen.jobs.classroom.cards import PackOrder, card_sheets, choices
from cardgen.jobs.classroom.handouts import WHOLE_PACK, Handouts, can_play, cut_game, set_handout
from cardgen.jobs.classroom.plan import ClassRequest, RulePlan, needed_counts, plan_class
from cardgen.jobs.drawn_game import DrawnGame, draw_game, named_cards
from cardgen.jobs.preflight import preflight
from cardgen.jobs.steps import cutting_steps, printing_steps, teachers_page
from cardgen.layout.materials import Materials
from cardgen.model.files import Batch, File
from cardgen.model.frame import Page
from cardgen.model.game import Rule
from cardgen.model.lettering import FontFamily
from cardgen.model.printer import Printer
from cardgen.model.project import Project
from cardgen.runtime.diagnostics import Fault, WrongCall
from cardgen.runtime.messages import joined, msg, msgn, worded
from cardgen.runtime.options import Option
from cardgen.runtime.script import own_language
from cardgen.text.fonts import Chooser


class _Stack(NamedTuple):
    """One file of the set, as paper. `kind` is cards, handouts or boxes.

    Each page is printed `copies` times, but for the last sheet, which takes `last_copies`.
    Cards have their deck's `shape`, and handouts the ids of the `rules` that they are for.
    """

    file: File
    kind: str
    sheets: int
    copies: int
    last_copies: int
    shape: str = ""
    rules: tuple[str, ...] = ()
    sides: str = "fronts"

    @property
    def figures(self) -> dict[str, object]:
        own = {name: value for name, value in self._asdict().items() if name != "file"}
        rule = self.rules[0] if self.rules else ""
        return {"name": self.file.name, "pages": self.file.pages, **own, "rule": rule, "rules": list(self.rules)}


class ClassSet:
    """Laid out, but not yet written: quick enough to make on each change to a form.

    `documents` may be passed in by a caller that has already set them for this game and printer.
    """

    def __init__(
        self, drawn: DrawnGame, printer: Printer, request: ClassRequest, documents: Mapping[str, Typeset] | None = None
    ) -> None:
        game, edition = drawn.game, request.edition(drawn.materials.edition)
        if edition != drawn.materials.edition:
            drawn, documents = draw_game(game, edition), None
        given = [one for one in game.documents if one.id in (documents or ())]
        if any(plan_page(one, printer, enlarge=True) != plan_page(one, printer) for one in given):
            documents = None
        documents = preflight(drawn, printer, documents, partial(set_handout, drawn.materials, request.rule))
        self._whole = self._drawn = drawn
        self._printer, self._request = printer, request
        # What follows from the teacher's choices, such as cutting the game down.
        self._cautions: list[str] = []
        self._plans = plan_class(game, request.pupils, request.rule, request.group_size)
        counts = self._counts()
        in_play = [plan.rule.id for plan in self._plans] if counts == drawn.counts else self._cut_down(counts)
        first = self._plans[0]
        if request.duplicator and first.shared:
            once = msg("Each sheet is needed only once, so print them in one ink without the duplicator.")
            self._cautions.append(once)
        duplicator = request.duplicator and not first.shared
        self._order = PackOrder(counts, first.packs, request.save_paper, duplicator, request.scale / 100)
        handouts = Handouts(self._drawn, game, printer, documents, in_play)
        handed = self._handouts(handouts) if in_play else []
        self._lesson = handouts.lesson()
        self._cautions += handouts.notes
        drawn.report.stop_on_errors()
        self._run, cards, boxes = self._cards()
        self._stacks = [*cards, *handed, *boxes]
        self._choices = choices(self._drawn, printer, request, self._plans, self._order)

    def _counts(self) -> dict[str, int]:
        game = self._drawn.game
        kept = self._request.kept(game)
        counts = named_cards(game, kept) if kept else self._drawn.counts
        if self._request.rule_cards:
            counts = needed_counts(self._plans, counts)
        if not counts:
            hint = msg("leave out {one} or {other}", one=Option("rule_cards"), other=Option("only"))
            raise WrongCall("only", msg("the rule uses none of those cards"), hint)
        return counts

    def _cut_down(self, counts: Mapping[str, int]) -> list[str]:
        """Returns the ids of the rules that these cards can play. If there is none, the groups stay, with no rule."""
        drawn, first = self._drawn, self._plans[0]
        playable = [plan for plan in self._plans if not plan.rule.id or can_play(drawn.game, plan.rule, counts)]
        if names := [drawn.plain(plan.rule.name) for plan in self._plans if plan not in playable]:
            message = msg("these cards do not make up the card list of {rules}, so those rules are not handed out")
            message = message.given(rules=joined(names))
            self._cautions.append(msg("Note: {what}.", what=message))
            if not playable:
                drawn.report.warn("cut-down", message, WHOLE_PACK, first.rule.place)
        self._plans = playable or [RulePlan(Rule("", range(1, first.groups[0] + 1), first.rule.packs), first.groups)]
        in_play = [plan.rule.id for plan in playable]
        self._drawn, odds = cut_game(drawn, counts, in_play)
        self._cautions += odds
        if drawn.materials.edition.draft:
            self._drawn.mark_doubted()
        return in_play

    def _cards(self) -> tuple[PrintRun, list[_Stack], list[_Stack]]:
        """All the decks' sheets as one run, their stacks, and the boxes' if there is one."""
        drawn, order = self._drawn, self._order
        packs, copies = (1, order.packs) if order.duplicator else (order.packs, 1)
        runs, stacks, boxes = [], [], []
        for share in deck_shares(drawn, order.counts, self._printer):
            run, last = card_sheets(drawn, share, order, marked=not self._plans[0].shared)
            runs.append(run)
            files = run.sections[0].products(drawn.materials.language)
            sheets = (len(run.sheets) - 1) * copies + last
            sides = run.printer.sides if len(files) == 1 else "fronts"
            for file in files:
                stacks.append(_Stack(file, "cards", sheets, copies, last, share.deck.shape, sides=sides))
                # Backs that are fed by hand go on the fronts' own sheets.
                sheets = 0
            if self._request.boxes and share.deck.shape == "card":
                from cardgen.jobs.boxes import box_pages

                boxes += box_pages(drawn, share.counts, packs, run, master=order.duplicator)
        if self._request.boxes and not boxes:
            self._cautions.append(msg("There are no boxes, since only decks of cards get one."))
        boxed = [self._one_sided("boxes", "boxes", msg("Boxes"), boxes, copies)] if boxes else []
        whole = PrintRun([run.sections[0] for run in runs], sum(run.loose_sides for run in runs), order.scale)
        return whole, stacks, boxed

    def _handouts(self, handouts: Handouts) -> list[_Stack]:
        # Rules that share a rulebook share its file.
        sharing: dict[tuple[tuple[Page, ...], int], list[Rule]] = {}
        order = {rule.id: index for index, rule in enumerate(self._drawn.game.rules)}
        for plan in sorted(self._plans, key=lambda plan: order.get(plan.rule.id, 0)):
            if pages := handouts.for_group(plan.rule):
                sharing.setdefault((tuple(pages), len(plan.groups)), []).append(plan.rule)
        stacks = []
        for (own, groups), rules in sharing.items():
            name, holds = "handouts", msg("Handouts")
            if len(self._plans) > 1:
                names = [self._drawn.plain(plan.rule.name) for plan in self._plans if plan.rule in rules]
                name, holds = f"handouts-{rules[0].id}", msg("Handouts for {rules}", rules=joined(names))
            pages, copies = (list(own), groups) if self._order.duplicator else (list(own) * groups, 1)
            stack = self._one_sided("handouts", name, holds, pages, copies)
            stacks.append(stack._replace(rules=tuple(rule.id for rule in rules)))
        return stacks

    def _one_sided(self, kind: str, name: str, holds: str, pages: list[Page], copies: int) -> _Stack:
        drawn, sheets = self._drawn, len(pages) * copies
        how = on_sheets(sheets, self._printer, msg("one-sided"))
        file = pdf_product(name, pages, file_title(drawn, holds), how, "fronts", drawn.materials.language)
        return _Stack(file, kind, sheets, copies, copies)

    def batch(self, beside_names: Project | None = None) -> Batch:
        """`beside_names` has the files that came with the register."""
        drawn, printer, figures = self._drawn, self._run.printer, self.figures()
        if drawn.materials.edition.mono:
            from cardgen.jobs.ink import check_ink

            check_ink(drawn, printer)
        # The plan offers to fill every sheet where that saves a tenth of the paper or more.
        filled = [choice.sheets for choice in self._choices if "save_paper" in choice.change]
        saving = next((sheets for sheets in filled if sheets <= 0.9 * figures["sheets"]), 0)
        printing, cutting = printing_steps(printer, duplicator=self._order.duplicator), self._cutting_steps()
        language = own_language(drawn.materials.language)
        variables = {"plan": figures, "lesson": bool(self._lesson), "saving": saving}
        for name, lines in ("printing", printing), ("cutting", cutting), ("notes", self._cautions):
            variables[name] = [worded(line, language) for line in lines]
        plan = teachers_page(drawn, printer, "plan", variables, name="plan", how=msg("read this first"))
        files = [replace(plan, title=file_title(drawn, msg("Printing plan")))]
        if self._request.names:
            files.append(self._groups(figures, beside_names))
        files += map(self._told, self._stacks)
        if self._lesson:
            title, how = file_title(drawn, msg("Lesson plan")), msg("one copy, for the teacher")
            files.append(pdf_product("lesson", self._lesson, title, how, language=drawn.materials.language))
        return Batch(
            f"{drawn.game.id}/class",
            files,
            [*drawn.game.notes, *self._run.notes, *self._cautions],
            drawn.report.diagnostics,
            sources=self._whole.sources,
            figures=figures,
            steps=[*printing, *cutting],
            cautions=self._cautions,
            first_sheet=self._run.first_sheet,
        )

    def _told(self, stack: _Stack) -> File:
        """A duplicator's file says how many to run."""
        if not self._order.duplicator:
            return stack.file
        how = msg("masters: run {copies} of each on {paper}", copies=stack.copies, paper=self._printer.paper_name)
        if stack.last_copies != stack.copies:
            how = msg("{how}, but {copies} of the last sheet", how=how, copies=stack.last_copies)
        return replace(stack.file, how=how)

    def _cutting_steps(self) -> list[str]:
        steps, order = cutting_steps(self._run), self._order
        if self._plans[0].shared:
            return steps
        if any(stack.last_copies != stack.copies for stack in self._stacks):
            steps.append(msg("A pack takes one of each sheet, but the last sheet has cards for several packs."))
        elif order.duplicator:
            steps.append(msg("A pack takes one of each sheet."))
        elif order.save_paper:
            steps.append(msg("Packs share sheets. Sort them by the small number on each face."))
        else:
            sheets = msgn("{n} sheet", "{n} sheets", self._choices[0].sheets // order.packs)
            sort = msg("A pack is {sheets}. If packs get mixed, sort them by the small number on each face.")
            steps.append(sort.given(sheets=sheets))
        if order.duplicator and self._plans[0].groups[0] == 1:
            steps.append(msg("Have each pupil write their own number in the small empty frame on every face."))
        elif order.duplicator:
            steps.append(msg("Have each group write its pack's number in the small empty frame on every face."))
        return steps

    def figures(self) -> dict[str, Any]:
        """`groups` is for the rule that needs most packs. `sheets` is of cards, and `total_sheets` of everything."""
        request, order, stacks = self._request, self._order, self._stacks
        return {
            "game": self._drawn.game.id,
            "students": request.pupils,
            "rule": request.rule,
            "groups": list(self._plans[0].groups),
            "packs": order.packs,
            "cards_per_pack": sum(order.counts.values()),
            "sheets": self._choices[0].sheets,
            "total_sheets": sum(stack.sheets for stack in stacks),
            "cuts": self._choices[0].cuts,
            "masters": sum(stack.file.pages for stack in stacks if stack.kind == "cards"),
            "duplicator": order.duplicator,
            "copies": stacks[0].copies,
            "scale": request.scale,
            "paper": self._printer.paper_name,
            "sides": self._run.printer.sides,
            "loose_sides": self._run.loose_sides * stacks[0].copies,
            "rules": [plan.figures(self._drawn.plain, request.names) for plan in self._plans],
            "files": [stack.figures for stack in stacks],
            "choices": [choice._asdict() for choice in self._choices],
        }

    def _groups(self, figures: Mapping[str, Any], beside_names: Project | None) -> File:
        drawn, names = self._drawn, " ".join(" ".join(self._request.names).split())
        if beside_names and _unsettable(drawn, names):
            drawn = _with_fonts(drawn, beside_names)
        if lacking := _unsettable(drawn, names):
            hint = msg("spell the name another way, or put a font that has it beside the list of names")
            raise Fault("missing-glyph", lacking, hint)
        how = msg("who plays with whom")
        page = teachers_page(drawn, self._run.printer, "groups", {"plan": figures}, name="groups", how=how, zoom=1.3)
        return replace(page, title=file_title(drawn, msg("Who plays with whom")))


def _unsettable(drawn: DrawnGame, names: str) -> str:
    """A message about the characters that no font has, if there are any."""
    try:
        Chooser(drawn.materials.fonts, "gothic", 400, False, False).split(names)
    except Fault as fault:
        return fault.diagnostics[0].message
    return ""


def _with_fonts(drawn: DrawnGame, beside: Project) -> DrawnGame:
    from cardgen.kits.supplies import Supplies

    supplies, game = Supplies(beside), drawn.game
    fonts = {**game.fonts, **{file: FontFamily(file) for file in supplies.fonts()}}
    game = replace(game, fonts=fonts, project=game.project.with_files(supplies.files))
    return replace(drawn, materials=Materials(game, drawn.materials.edition))
