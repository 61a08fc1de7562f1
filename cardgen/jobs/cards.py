"""Lays a game's cards on sheets, deck by deck, and makes PDFs of pages."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardgen.check.pack_mark import check_pack_mark, clear_point
from cardgen.export.pdf import pdf_parts
from cardgen.impose.pieces import Half, Piece, PieceRun, PrintSheet, letter_backs
from cardgen.impose.sheets import Layout, impose, plan_layout
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.layout.stamps import stamped
from cardgen.model.files import File
from cardgen.model.frame import WHITE, Frame, Page
from cardgen.model.game import ONLY_DECK, Component, Game
from cardgen.model.gradient import plain
from cardgen.model.printer import Printer
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg, msgc, msgn, worded
from cardgen.runtime.options import Option

EDGES = {"long-edge": msg("long edge"), "short-edge": msg("short edge")}
_ON_ONE_PAGE = msg("a folded sheet has both sides on one page")


def pdf_product(name: str, pages: Sequence[Page], title: str, how: str, sides: str = "", language: str = "") -> File:
    return File(f"{name}.pdf", partial(pdf_parts, pages, title, sides, language), len(pages), how, title)


def on_sheets(sheets: int, printer: Printer, how: str) -> str:
    """How to print a file, after the paper that it takes."""
    return msgn("{n} {paper} sheet, {how}", "{n} {paper} sheets, {how}", sheets, paper=printer.paper_name, how=how)


def file_title(drawn: DrawnGame, part: str) -> str:
    """Each PDF has a title of its own, so that a viewer's tabs can be told apart."""
    return f"{drawn.title}: {worded(part, drawn.materials.language)}"


class Section(NamedTuple):
    """The sheets of one deck. `printer` is as used: with no backs to print, it is one-sided."""

    name: str
    title: str
    sheets: list[PrintSheet]
    printer: Printer
    shape: str = "card"

    def files(self) -> dict[str, list[Page]]:
        if self.printer.split and self.printer.duplex:
            fronts = [sheet.front for sheet in self.sheets]
            backs = [sheet.back for sheet in self.sheets if sheet.back]
            return {f"{self.name}-fronts": fronts, f"{self.name}-backs": backs}
        return {self.name: [page for sheet in self.sheets for page in sheet if page]}

    def products(self, language: str) -> list[File]:
        printer, files = self.printer, self.files()
        if len(files) == 2:
            first = on_sheets(len(self.sheets), printer, msg("one-sided, first"))
            then = msg("the same sheets in the same order, turned over on the {edge}", edge=EDGES[printer.sides])
            titles = msg("{title} (fronts)", title=self.title), msg("{title} (backs)", title=self.title)
            return [
                pdf_product(name, files[name], worded(title, language), how, "fronts", language)
                for name, title, how in zip(files, titles, (first, then), strict=True)
            ]
        how = msg("one-sided; fold, glue, then cut") if printer.sides == "fold" else msg("one-sided")
        if printer.duplex:
            how = msg("two-sided, flip on the {edge}", edge=EDGES[printer.sides])
        told = on_sheets(len(self.sheets), printer, how)
        return [pdf_product(self.name, files[self.name], self.title, told, printer.sides, language)]


class PrintRun(NamedTuple):
    """A section for each deck that has cards to print. `loose_sides` counts backs printed as cards."""

    sections: Sequence[Section]
    loose_sides: int
    scale: float

    @property
    def sheets(self) -> list[PrintSheet]:
        return [sheet for section in self.sections for sheet in section.sheets]

    @property
    def first_sheet(self) -> list[Frame]:
        return [page.frame for page in self.sections[0].sheets[0] if page]

    @property
    def printer(self) -> Printer:
        """One-sided only if every section is."""
        printers = [section.printer for section in self.sections]
        return next((printer for printer in printers if printer.sides != "fronts"), printers[0])

    def files(self) -> dict[str, list[Page]]:
        return {name: pages for section in self.sections for name, pages in section.files().items()}

    def as_one(self, name: str, title: str) -> Section:
        """All the sheets in one file. A blank back keeps each later back behind its own front."""
        printer, sheets = self.printer, self.sheets
        if printer.duplex:
            sheets = [PrintSheet(front, back or Page(Frame(front.frame.size))) for front, back in sheets]
        return Section(name, title, sheets, printer)

    @property
    def notes(self) -> list[str]:
        if not self.loose_sides:
            return []
        cards = msgn("{n} two-sided card", "{n} two-sided cards", self.loose_sides)
        note = msg(
            "{cards}: the other side is printed too, as a card of its own."
            " Glue those with the same letter at the foot back to back, or sleeve them together."
        )
        return [note.given(cards=cards)]


class DeckShare:
    """One deck's part of a job, with the printer as it is used for that deck.

    The backs of `loose` cards print as pieces of their own: beside their fronts, or else `apart`, after them all.
    """

    def __init__(self, drawn: DrawnGame, deck: Component, counts: Mapping[str, int], printer: Printer) -> None:
        backed = [name for name in counts if drawn.pieces[name].back]
        self.deck, self.counts = deck, counts
        self.printer = printer if backed else replace(printer, sides="fronts")
        self.loose = {name for name in backed if printer.sides == "fronts" and drawn.materials.cards[name].two_sided}
        self.loose_sides = sum(counts[name] for name in self.loose)
        # A bad cut between unlike edge colours shows on both cards, so such backs go after the fronts.
        self.apart = any(_unlike(*drawn.pieces[name]) for name in self.loose)

    def layout(self, scale: float) -> Layout:
        return plan_layout(self.deck.size, self.printer, self.deck.shape, scale)


def deck_shares(drawn: DrawnGame, counts: Mapping[str, int], printer: Printer) -> list[DeckShare]:
    by_deck: dict[str, dict[str, int]] = {}
    for name, count in counts.items():
        by_deck.setdefault(drawn.materials.cards[name].deck, {})[name] = count
    return [DeckShare(drawn, drawn.game.deck(deck), own, printer) for deck, own in by_deck.items()]


def _unlike(front: Frame, back: Frame | None) -> bool:
    edges = plain(front.background or WHITE), plain((back and back.background) or WHITE)
    return max(abs(one - other) for one, other in zip(*edges, strict=True)) > 64


def lay_out(
    drawn: DrawnGame,
    counts: Mapping[str, int],
    printer: Printer,
    *,
    packs: int = 1,
    save_paper: bool = False,
    stamps: Sequence[Frame] = (),
    scale: float = 1,
    caption: str = "",
    captioned: bool = True,
) -> PrintRun:
    """Collated packs of `counts` cards, at `scale` times their size. `stamps` has one for each pack's faces.

    `caption` goes on the sheets of a single pack.
    """
    limits.CARDS.check(sum(counts.values()) * packs)
    captions = [caption]
    if packs > 1:
        captions = [msgc("caption", "pack {number}", number=number) for number in range(1, packs + 1)]
    sections, loose_sides = [], 0
    for share in deck_shares(drawn, counts, printer):
        runs = _runs(drawn, share, stamps, captions)
        if save_paper:
            runs = [PieceRun([piece for run in same for piece in run.pieces]) for same in (runs[0::2], runs[1::2])]
        _check_printer(drawn, share.printer, share.layout(scale))
        title = file_title(drawn, _deck_name(drawn, share.deck.id))
        sheets = impose(
            runs,
            share.deck.size,
            share.printer,
            shape=share.deck.shape,
            scale=scale,
            title=title if len(drawn.game.decks) > 1 else drawn.title,
            language=drawn.materials.language,
            fonts=drawn.materials.fonts,
            mono=drawn.materials.edition.mono,
            captioned=captioned,
        )
        sections.append(Section(share.deck.id, title, sheets, share.printer, share.deck.shape))
        loose_sides += packs * share.loose_sides
    return PrintRun(sections, loose_sides, scale)


def check_extent(game: Game, printer: Printer, packs: int) -> None:
    """Refuses too many cards or pages before any is drawn."""
    limits.CARDS.check(packs * game.pack_size, game.places.get("cards") or game.places["decks"])
    for component in game.decks:
        cards = game.cards_of(component)
        try:
            layout = plan_layout(component.size, printer, component.shape) if cards else None
        except Fault:
            continue  # It is reported later, with the game's other faults.
        if layout:
            sides = 2 if printer.duplex and any(card.back for card in cards) else 1
            pages = sides * layout.sheets(packs * sum(card.count for card in cards))
            limits.PAGES.check(pages, component.places.get("cards", component.place))


def _deck_name(drawn: DrawnGame, deck_id: str) -> str:
    labels = drawn.game.values.get("labels")
    if isinstance(labels, Mapping) and deck_id in labels:
        return drawn.plain(labels[deck_id])
    return msgc("title", "cards") if deck_id == ONLY_DECK else deck_id


def _runs(drawn: DrawnGame, share: DeckShare, stamps: Sequence[Frame], captions: list[str]) -> list[PieceRun]:
    """Two for each pack: its cards, and the backs that print after them. Each run starts on a new sheet."""
    point = _mark_point(drawn, share) if stamps else None
    letters = letter_backs(back for name in share.counts if name in share.loose and (back := drawn.pieces[name].back))
    hidden = {name for rule in drawn.game.rules for use in rule.uses if use.pile for name in use.cards}

    def marked(face: Frame, pack: int) -> Frame:
        return stamped(face, stamps[pack], point) if point else face

    runs: list[PieceRun] = []
    for pack, caption in enumerate(captions):
        pieces: list[Piece | Half] = []
        after: list[Half] = []
        for name, count in share.counts.items():
            front, back = drawn.pieces[name]
            if not back or name not in share.loose:
                pieces += [Piece(marked(front, pack), back)] * count
                continue
            front_half = Half(marked(front, pack), "front", letters[back])
            back_half = Half(marked(back, pack), "back", letters[back], name in hidden)
            if share.apart:
                pieces += [front_half] * count
                after += [back_half] * count
            else:
                pieces += [front_half, back_half] * count
        runs += [PieceRun(pieces, caption), PieceRun(after, caption)]
    return runs


def _mark_point(drawn: DrawnGame, share: DeckShare) -> tuple[float, float]:
    """`pack_mark` is measured on the game's first deck, so a deck of another size finds a place of its own."""
    fronts = {drawn.pieces[name].front: drawn.materials.cards[name] for name in reversed(list(share.counts))}
    if drawn.game.pack_mark and share.deck.size == drawn.game.card_size:
        point = drawn.game.pack_mark
    else:
        point = clear_point(fronts, share.deck.size, share.deck.shape)
    check_pack_mark(fronts, point, drawn.report)
    return point


def _check_printer(drawn: DrawnGame, printer: Printer, layout: Layout) -> None:
    if printer.split and printer.sides == "fold":
        drawn.report.warn("option", msg("{option} is not used", option=Option("split")), _ON_ONE_PAGE)
    x, y = printer.back_offset
    if not (x or y) or printer.sides == "fronts":
        return
    if printer.sides == "fold":
        drawn.report.warn("option", msg("the back offset is not used"), _ON_ONE_PAGE)
        return
    room = min(layout.block.x - abs(x), layout.block.y - abs(y))
    hint = msg("use {gaps} or a larger {margin}, which leave more room round the cards")
    hint = hint.given(gaps=Option("gaps", True), margin=Option("margin"))
    if room < -0.01:
        raise Fault("back-offset", msg("the back offset moves cards {mm:.1f} mm off the paper", mm=-room), hint)
    if room < printer.margin - 0.01:
        message = msg(
            "the back offset moves cards to {mm:.1f} mm from the paper's edge, where some printers print nothing"
        )
        drawn.report.warn("option", message.given(mm=room), hint)
