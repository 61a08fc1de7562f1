"""A class set as stacks of paper, with the steps and figures that a teacher is told, and then as files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cardgen.jobs.cards import PrintRun, file_title, sheet_products
from cardgen.jobs.classroom.cards import Choice
from cardgen.jobs.classroom.plan import RulePlan
from cardgen.jobs.classroom.request import ClassRequest
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.ink import check_ink
from cardgen.jobs.products import pdf_product
from cardgen.jobs.steps import cutting_steps, printing_steps, teachers_page
from cardgen.layout.materials import Materials
from cardgen.model.files import Batch, File
from cardgen.model.frame import Page
from cardgen.model.lettering import FontFamily
from cardgen.model.project import Project
from cardgen.model.values import in_language
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import joined, msg, msgn, worded
from cardgen.runtime.options import Option
from cardgen.runtime.script import own_language
from cardgen.text.fallback import Chooser
from cardgen.text.markup import unmarked


@dataclass(frozen=True)
class PaperStack:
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
    `notes` says what follows from cutting the `whole` game down. `lesson` is the teacher's own pages.
    """

    drawn: DrawnGame
    whole: DrawnGame
    request: ClassRequest
    plans: list[RulePlan]
    counts: Mapping[str, int]
    runs: list[PrintRun]
    stacks: list[PaperStack]
    choices: list[Choice]
    notes: list[str]
    lesson: list[Page]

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
        if self.plans[0].shared:
            return steps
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
        if self.request.duplicator and self.plans[0].groups[0] == 1:
            steps.append(msg("Have each pupil write their own number in the small empty frame on every face."))
        elif self.request.duplicator:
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
            "duplicator": self.request.duplicator,
            "copies": self.stacks[0].copies,
            "scale": self.request.scale,
            "paper": printer.paper_name,
            "sides": printer.sides,
            "loose_sides": self.loose_sides,
            "rules": [self._rule_figures(plan) for plan in self.plans],
            "files": [_file_figures(stack) for stack in self.stacks],
            "choices": [choice._asdict() for choice in self.choices],
        }

    def plain(self, wording: object) -> str:
        """Some words of the game's, in the edition's language and without markup."""
        return unmarked(str(in_language(wording, self.drawn.materials.language)), self.drawn.materials.dialect)

    def _rule_figures(self, plan: RulePlan) -> dict[str, object]:
        sizes = []
        for size in dict.fromkeys(plan.groups):
            sizes.append({"pupils": size, "groups": plan.groups.count(size), "how": plan.how(size)})
        return {
            "id": plan.rule.id,
            "name": self.plain(plan.rule.name),
            "groups": list(plan.groups),
            "packs": plan.packs,
            "packs_per_group": plan.rule.packs,
            "sizes": sizes,
            "ruling": self.plain(plan.ruling),
            "adults": plan.adults,
            "equipment": self.plain(plan.rule.equipment),
            "members": plan.members(self.request.names),
        }


def _file_figures(stack: PaperStack) -> dict[str, object]:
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


def class_batch(laid: ClassSet, beside_names: Project | None = None) -> Batch:
    """`beside_names` has the files that came with the register."""
    drawn, printer = laid.drawn, laid.cards.printer
    if drawn.materials.edition.mono:
        check_ink(drawn, printer)
    products = [replace(_plan(laid), title=file_title(drawn, msg("Printing plan")))]
    if laid.request.names:
        products.append(replace(_groups(laid, beside_names), title=file_title(drawn, msg("Who plays with whom"))))
    card_files = (file for run in laid.runs for file in sheet_products(drawn, run))
    for stack in laid.stacks:
        if stack.kind == "cards":
            file = next(card_files)
        else:
            how = msgn("{n} {paper} sheet, one-sided", "{n} {paper} sheets, one-sided", stack.sheets)
            how = how.given(paper=printer.paper_name)
            title = file_title(drawn, _holds(laid, stack))
            file = pdf_product(stack.name, stack.pages, title, how, "fronts", language=drawn.materials.language)
        if laid.request.duplicator:
            file = replace(file, how=_run(stack, printer.paper_name))
        products.append(file)
    if laid.lesson:
        title, how = file_title(drawn, msg("Lesson plan")), msg("one copy, for the teacher")
        products.append(pdf_product("lesson", laid.lesson, title, how, language=drawn.materials.language))
    notes = [*drawn.game.notes, *(note for run in laid.runs for note in run.notes), *laid.notes]
    if saving := laid.saving:
        offer = msgn(
            "Each pack's last sheet is partly empty. With {option}, the cards take {n} sheet, not {sheets}.",
            "Each pack's last sheet is partly empty. With {option}, the cards take {n} sheets, not {sheets}.",
            saving.sheets,
            option=Option("save_paper", True),
            sheets=laid.choices[0].sheets,
        )
        notes.append(offer)
    return Batch(
        f"{drawn.game.id}/class",
        products,
        notes,
        drawn.report.diagnostics,
        sources=laid.whole.sources,
        figures=laid.figures,
        steps=[*laid.printing_steps, *laid.cutting_steps],
        cautions=laid.notes,
        first_sheet=laid.cards.first_sheet,
    )


def _holds(laid: ClassSet, stack: PaperStack) -> str:
    if stack.kind == "boxes":
        return msg("Boxes")
    if stack.name == "handouts":
        return msg("Handouts")
    names = [laid.plain(plan.rule.name) for plan in laid.plans if plan.rule.id in stack.rules]
    return msg("Handouts for {rules}", rules=joined(names))


def _run(stack: PaperStack, paper: str) -> str:
    how = msg("masters: run {copies} of each on {paper}", copies=stack.copies, paper=paper)
    if stack.last_copies:
        return msg("{how}, but {copies} of the last sheet", how=how, copies=stack.last_copies)
    return how


def _groups(laid: ClassSet, beside_names: Project | None) -> File:
    drawn, names = laid.drawn, laid.request.names
    if beside_names and _unsettable(drawn, names):
        drawn = _with_fonts(drawn, beside_names)
    if lacking := _unsettable(drawn, names):
        hint = msg("spell the name another way, or put a font that has it beside the list of names")
        raise Fault("missing-glyph", lacking, hint)
    variables: dict[str, object] = {"plan": laid.figures}
    how = msg("who plays with whom")
    return teachers_page(drawn, laid.cards.printer, "groups", variables, name="groups", how=how, zoom=1.3)


def _unsettable(drawn: DrawnGame, names: Sequence[str]) -> str:
    """A message about the characters that no font has, if there are any."""
    try:
        Chooser(drawn.materials.fonts, "gothic", 400, False, False).split(" ".join(" ".join(names).split()))
    except Fault as fault:
        return fault.diagnostics[0].message
    return ""


def _with_fonts(drawn: DrawnGame, beside: Project) -> DrawnGame:
    from cardgen.kits.supplies import Supplies

    supplies, game = Supplies(beside), drawn.game
    fonts = {**game.fonts, **{file: FontFamily(file) for file in supplies.fonts()}}
    game = replace(game, fonts=fonts, project=game.project.with_files(supplies.files))
    return replace(drawn, materials=Materials(game, drawn.materials.edition))


def _plan(laid: ClassSet) -> File:
    language = own_language(laid.drawn.materials.language)
    variables: dict[str, object] = {
        "plan": laid.figures,
        "duplicator": laid.request.duplicator,
        "printing": [worded(step, language) for step in laid.printing_steps],
        "cutting": [worded(step, language) for step in laid.cutting_steps],
        "notes": [worded(note, language) for note in laid.notes],
        "lesson": bool(laid.lesson),
        "saving": laid.saving.sheets if laid.saving else 0,
    }
    return teachers_page(laid.drawn, laid.cards.printer, "plan", variables, name="plan", how=msg("read this first"))
