"""Fold-up boxes: a game's own, and one for each pack of a class set."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.impose.carton import Blank, Carton, Nest, blanks, nest
from cardgen.impose.carton_art import CAPTION, CUT, caption, overprint, piece
from cardgen.impose.plan import scaled
from cardgen.jobs.box_panels import PLAIN_TEMPLATE, Panels
from cardgen.jobs.cards import PrintRun, file_title
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.products import on_sheets, pdf_product
from cardgen.model.files import File
from cardgen.model.frame import Frame, Group, Item, Page
from cardgen.model.game import Component, Named
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED, PAPERS, Box, Size
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, WrongCall
from cardgen.runtime.messages import msg, msgc, worded
from cardgen.runtime.options import Option

THICKNESS = 0.3
CLEARANCE = 2.0
_SHALLOWEST = 7.0
_LONGEST_LINE = 200


class _Load(NamedTuple):
    """What a box holds: `cards` of one size, `each` mm thick, of which `pairs` are two glued together."""

    card: Size
    cards: int
    pairs: int
    each: float

    @property
    def carton(self) -> Carton:
        depth = max(round((self.cards + self.pairs) * self.each + CLEARANCE, 1), _SHALLOWEST)
        return Carton(round(self.card.width + CLEARANCE, 2), round(self.card.height + CLEARANCE, 2), depth)


class _Plan(NamedTuple):
    pieces: list[Blank]
    sheet: Nest


def box_pages(
    drawn: DrawnGame, counts: Mapping[str, int], packs: int, run: PrintRun, *, master: bool = False
) -> list[Page]:
    """`run` is the packs as laid out, since that decides which cards are two layers thick.

    A `master` is one pack's box, with its rings left empty for the pack's mark.
    """
    printer, language = run.printer, drawn.materials.language
    size = scaled(drawn.game.deck_of(drawn.materials.cards[next(iter(counts))]).size, run.scale)
    load = _Load(size, sum(counts.values()), run.loose_sides // packs, _thickness(printer))
    plan = _plan(load.carton, printer, 0)
    if plan is None:
        hint = msg("use {paper}, or leave out {boxes}", boxes=Option("boxes", True))
        hint = hint.given(paper=_paper_for(load.carton, printer, 0))
        raise WrongCall("boxes", _too_large(load.carton, printer), hint)
    limits.PAGES.check(math.ceil(packs * len(plan.pieces) / len(plan.sheet.places)))
    panels = Panels(drawn, load.carton, counts, numbered=True)
    art = panels.art(Named(PLAIN_TEMPLATE, drawn.game.places["title"]))
    frames = [piece(blank, art, 0, language) for blank in plan.pieces]
    copies: list[Item] = []
    for number in range(1, packs + 1):
        marks = panels.number(None if master else number)
        copies += [Group((frame, overprint(blank, marks))) for frame, blank in zip(frames, plan.pieces, strict=True)]
    drawn.report.stop_on_errors()
    halves = msgc(
        "box",
        "Each box has two pieces with the same number. Glue each side flap inside the other piece, to make a tube.",
    )
    return _pages(copies, plan, _instructions(load, plan, halves, language), printer, language)


def draw_box(drawn: DrawnGame, box: Component, printer: Printer) -> dict[str, Frame]:
    """The panels of a game's own box, whose depth depends on how the cards are printed. Faults go to the report."""
    counts = _held(drawn, box)
    if not counts:
        message = msg("the box '{box}' has nothing to hold", box=box.id)
        drawn.report.error("no-cards", message, msg("give its cards a count, or remove it"), box.place)
        return {}
    panels = Panels(drawn, _load(drawn, box, printer).carton, counts, numbered=False)
    return panels.art(box.front or Named(PLAIN_TEMPLATE, box.place))


def box_file(drawn: DrawnGame, box: Component, printer: Printer, copies: int = 1) -> File:
    pages = box_sheets(drawn, box, printer, copies)
    how = on_sheets(len(pages), printer, msg("one-sided, on card"))
    return pdf_product(box.id, pages, file_title(drawn, box.id), how, language=drawn.materials.language)


def box_sheets(drawn: DrawnGame, box: Component, printer: Printer, copies: int = 1) -> list[Page]:
    language = drawn.materials.language
    load = _load(drawn, box, printer)
    plan = _plan(load.carton, printer, BLEED, copies)
    if plan is None:
        hint = msg("use {paper}, or share the decks among several boxes", paper=_paper_for(load.carton, printer, BLEED))
        raise Fault("paper", _too_large(load.carton, printer), hint, box.place)
    limits.PAGES.check(math.ceil(copies * len(plan.pieces) / len(plan.sheet.places)))
    art = draw_box(drawn, box, printer)
    frames = [piece(blank, art, BLEED, language) for blank in plan.pieces]
    halves = msgc("box", "The box has two pieces. Glue each side flap inside the other piece, to make a tube.")
    return _pages(frames * copies, plan, _instructions(load, plan, halves, language), printer, language)


def _held(drawn: DrawnGame, box: Component) -> dict[str, int]:
    return {card.id: card.count for card in drawn.game.cards if card.count and card.deck in box.holds}


def _load(drawn: DrawnGame, box: Component, printer: Printer) -> _Load:
    """All that it holds, as one stack."""
    counts = _held(drawn, box)
    pairs = 0
    if printer.sides == "fronts":
        cards = [drawn.materials.cards[name] for name in counts]
        pairs = sum(card.count for card in cards if card.two_sided and card.back)
    return _Load(box.size, sum(counts.values()), pairs, _thickness(printer))


def _thickness(printer: Printer) -> float:
    return 2 * THICKNESS if printer.sides == "fold" else THICKNESS


def _cell(pieces: Sequence[Blank], bleed: float) -> Size:
    boxes = [blank.box.grown(bleed) for blank in pieces]
    return Size(max(box.width for box in boxes), max(box.height for box in boxes))


def _plan(carton: Carton, printer: Printer, bleed: float, boxes: float = math.inf) -> _Plan | None:
    area = Box(0, 0, *printer.size).grown(-printer.margin - CUT.width / 2)
    for count in 1, 2:
        pieces = blanks(carton, count)
        if sheet := nest(_cell(pieces, bleed), area, CAPTION, boxes * count):
            return _Plan(pieces, sheet)
    return None


def _too_large(carton: Carton, printer: Printer) -> str:
    message = msg("a {size} mm box does not fit on {paper} paper with a {margin:g} mm margin, even in halves")
    return message.given(size=carton.measures, paper=printer.paper_name, margin=printer.margin)


def _paper_for(carton: Carton, printer: Printer, bleed: float) -> Option:
    """The smallest paper with a name that takes the box, or else a size that does."""
    for name in sorted(PAPERS, key=PAPERS.__getitem__):
        if 2 * printer.margin < min(PAPERS[name]) and _plan(carton, replace(printer, paper=name), bleed):
            return Option("paper", name)
    cell, edges = _cell(blanks(carton, 2), bleed), 2 * printer.margin + 1
    width = math.ceil(max(cell.width, CAPTION.width) + edges)
    height = math.ceil(cell.height + CAPTION.height + 3 + edges)
    return Option("paper", f"{width}x{height}mm")


def _instructions(load: _Load, plan: _Plan, halves: str, language: str) -> str:
    """How to make it up, and what its depth assumes."""
    tube = halves
    if len(plan.pieces) == 1:
        tube = msgc("box", "Glue the side flap inside the far wall, to make a tube.")
    steps = msgc("box", "{tube} Fold in the small flaps, and glue the base's flap inside the back. The lid tucks in.")
    pairs = ""
    if load.pairs:
        pairs = msgc("box", " ({n} of them glued pairs, {each:g} mm)", n=load.pairs, each=2 * load.each)
    fits = msgc("box", "Box {size} mm, for {cards} cards {each:g} mm thick{pairs}, with {spare:g} mm to spare.")
    fits = fits.given(size=load.carton.measures, cards=load.cards, each=load.each, pairs=pairs, spare=CLEARANCE)
    return "\n".join([worded(steps.given(tube=tube), language), worded(fits, language)])


def _pages(copies: Sequence[Item], plan: _Plan, text: str, printer: Printer, language: str) -> list[Page]:
    places = plan.sheet.places
    head = Group((caption(text, min(plan.sheet.measure, _LONGEST_LINE), language),), plan.sheet.caption)
    pages = []
    for start in range(0, len(copies), len(places)):
        laid = [Group((copy,), place) for copy, place in zip(copies[start : start + len(places)], places, strict=False)]
        pages.append(Page(Frame(printer.size, [head, *laid])))
    return pages
