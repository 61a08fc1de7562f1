"""The `class` job: packs, handouts, boxes and a one-page plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from cardgen.build.cards import PrintRun, lay_out, sheet_products
from cardgen.build.class_plan import RulePlan, plan_class
from cardgen.build.deck import Deck
from cardgen.build.documents import REFEREE, set_bundled
from cardgen.build.ink import check_ink
from cardgen.build.preflight import preflight
from cardgen.build.products import Batch, counted, pdf_product
from cardgen.build.selection import named_cards
from cardgen.layout.materials import Materials
from cardgen.model.diagnostics import WrongCall
from cardgen.model.files import File
from cardgen.model.frame import Page
from cardgen.model.game import Document
from cardgen.model.printer import Printer
from cardgen.model.script import own_language
from cardgen.model.units import PAPERS
from cardgen.model.values import in_language
from cardgen.text.markup import unmarked

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


@dataclass(frozen=True, kw_only=True)
class ClassRequest:
    """With no `rule`, there is enough for every rule. `rule_cards` leaves out cards that the rule does not use."""

    students: int
    rule: str | None = None
    group_size: int | None = None
    save_paper: bool = False
    rule_cards: bool = False
    only: Sequence[str] = ()
    boxes: bool = False


@dataclass(frozen=True)
class Stack:
    """One file of the set, as paper. `kind` is cards, handouts or boxes."""

    kind: str
    name: str
    pages: Sequence[Page]
    sheets: int
    rule: str = ""


@dataclass(frozen=True)
class ClassSet:
    """Laid out, but not yet written: quick enough to make on each change to a form."""

    deck: Deck
    request: ClassRequest
    plans: list[RulePlan]
    counts: Mapping[str, int]
    cards: PrintRun
    stacks: list[Stack]

    @property
    def figures(self) -> dict[str, object]:
        """`groups` is for the rule that needs most packs. `sheets` is of cards, and `total_sheets` of everything."""
        first, printer = self.plans[0], self.cards.printer
        return {
            "game": self.deck.game.id,
            "students": self.request.students,
            "rule": self.request.rule,
            "groups": list(first.groups),
            "packs": first.packs,
            "cards_per_pack": sum(self.counts.values()),
            "sheets": len(self.cards.sheets),
            "total_sheets": sum(stack.sheets for stack in self.stacks),
            "paper": printer.paper_name,
            "sides": printer.sides,
            "loose_sides": self.cards.loose_sides,
            "rules": [self._rule_figures(plan) for plan in self.plans],
            "files": [
                {
                    "name": f"{stack.name}.pdf",
                    "kind": stack.kind,
                    "rule": stack.rule,
                    "pages": len(stack.pages),
                    "sheets": stack.sheets,
                }
                for stack in self.stacks
            ],
        }

    def _rule_figures(self, plan: RulePlan) -> dict[str, object]:
        rule, language = plan.rule, self.deck.materials.language
        return {
            "id": rule.id,
            "name": unmarked(str(in_language(rule.name, language))),
            "groups": list(plan.groups),
            "packs": plan.packs,
            "packs_per_group": rule.packs,
            "sizes": [
                {"pupils": size, "groups": plan.groups.count(size), "how": plan.how(size)}
                for size in dict.fromkeys(plan.groups)
            ],
            "ruling": unmarked(str(in_language(rule.short_ruling, language))),
            "adults": plan.adults,
        }


def lay_out_class(
    deck: Deck, printer: Printer, request: ClassRequest, documents: "Mapping[str, Typeset] | None" = None
) -> ClassSet:
    """`documents` may be passed in by a caller that has already set them for this printer."""
    game = deck.game
    documents = preflight(deck, printer, documents)
    plans = plan_class(game, request.students, request.rule, request.group_size)
    counts = named_cards(deck, request.only) if request.only else deck.counts
    if request.rule_cards:
        used = {name for plan in plans for use in plan.rule.uses for name in use.cards}
        counts = {name: count for name, count in counts.items() if name in used}
    if not counts:
        raise WrongCall("only", "the rule uses none of those cards", "leave out --rule-cards or --only")
    packs = plans[0].packs
    cards = lay_out(deck, counts, printer, packs=packs, save_paper=request.save_paper, numbered=True)
    # Backs that are fed by hand go on the fronts' own sheets.
    stacks = [
        Stack("cards", name, pages, 0 if name == "cards-backs" else len(cards.sheets))
        for name, pages in cards.files().items()
    ]
    for plan in sorted(plans, key=lambda plan: game.rules.index(plan.rule)):
        pages = _handout(plan, deck, printer, documents) * len(plan.groups)
        # Rules that share a rulebook share its file.
        if pages and not any(stack.pages == pages for stack in stacks):
            name = "handouts" if len(plans) == 1 else f"handouts-{plan.rule.id}"
            stacks.append(Stack("handouts", name, pages, len(pages), plan.rule.id))
    if request.boxes:
        from cardgen.build.boxes import box_pages

        pages = box_pages(deck, counts, packs, cards)
        stacks.append(Stack("boxes", "boxes", pages, len(pages)))
    return ClassSet(deck, request, plans, counts, cards, stacks)


def _handout(plan: RulePlan, deck: Deck, printer: Printer, documents: "Mapping[str, Typeset]") -> list[Page]:
    """One group's pages. They print one-sided, since score sheets are cut up and rules are read beside them."""
    pages: list[Page] = []
    for handout in [named.name for named in plan.rule.handouts] or documents:
        name, _, section = handout.partition("/")
        if handout == REFEREE and name not in documents:
            from cardgen.build.worksheet import referee_pages

            pages += referee_pages(deck, printer)
            continue
        pages += documents[name].sections[section] if section else documents[name].pages
    return [page._replace(bookmarks=()) for page in pages]


def class_batch(laid: ClassSet) -> Batch:
    deck, printer = laid.deck, laid.cards.printer
    if deck.materials.edition.mono:
        check_ink(deck, printer)
    language = own_language(deck.materials.language)
    size = 10.5 if min(printer.size) >= 210 else 9
    document = Document(
        "plan", f"class/plan.{language}.md", margin=12, size=size, columns=1, footer=False, min_paper=PAPERS["b5"]
    )
    variables = {"plan": laid.figures, "printer": vars(printer), "save_paper": laid.request.save_paper}
    # The plan is for the teacher, so it needs no furigana.
    materials = Materials(replace(deck.game, require_furigana=False), deck.materials.edition)
    plan = set_bundled(
        replace(deck, materials=materials), printer, document, variables | {"card_size": str(deck.game.card_size)}
    )
    deck.report.stop_on_errors()
    products: list[File] = [pdf_product("plan", plan.pages, plan.title, "read this first")]
    products += sheet_products(deck, laid.cards)
    for stack in laid.stacks:
        if stack.kind != "cards":
            how = f"{counted(stack.sheets, f'{printer.paper_name} sheet')}, one-sided"
            products.append(pdf_product(stack.name, stack.pages, deck.title, how, "fronts"))
    return Batch(f"{deck.game.id}/class", products, laid.cards.notes, deck.report.diagnostics, sources=deck.sources)
