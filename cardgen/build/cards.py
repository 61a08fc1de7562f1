"""The PDFs of card sheets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardgen.build.deck import Deck
from cardgen.build.products import counted, pdf_product
from cardgen.impose.halves import letter_backs
from cardgen.impose.marks import empty_pack_mark
from cardgen.impose.plan import Layout, plan_layout
from cardgen.impose.sheets import Half, Piece, Run, Sheet, impose
from cardgen.layout.stamps import clear_point, number_stamp, stamped
from cardgen.model import limits
from cardgen.model.diagnostics import Fault
from cardgen.model.files import File
from cardgen.model.frame import WHITE, Frame, Page
from cardgen.model.game import Game
from cardgen.model.printer import Printer
from cardgen.model.script import own_language

_PACK = {"en": "pack {}", "ja": "セット {}"}
_HOW = {
    "long-edge": "two-sided, flip on the long edge",
    "short-edge": "two-sided, flip on the short edge",
    "fronts": "one-sided",
    "fold": "one-sided; fold, glue, then cut",
}


@dataclass(frozen=True)
class PrintRun:
    """`printer` is as used: with no backs to print, it is one-sided. `loose_sides` counts backs printed as cards."""

    sheets: list[Sheet]
    printer: Printer
    loose_sides: int
    cuts: int
    scale: float

    def files(self) -> dict[str, list[Page]]:
        if self.printer.split and self.printer.duplex:
            backs = [sheet.back for sheet in self.sheets if sheet.back]
            return {"cards-fronts": [sheet.front for sheet in self.sheets], "cards-backs": backs}
        return {"cards": [page for sheet in self.sheets for page in sheet if page]}

    @property
    def notes(self) -> list[str]:
        if not self.loose_sides:
            return []
        return [
            f"{counted(self.loose_sides, 'two-sided card')}: the other side is printed too, as a card of its own."
            " Glue those with the same letter at the foot back to back, or sleeve them together."
        ]


def lay_out(
    deck: Deck,
    counts: Mapping[str, int],
    printer: Printer,
    *,
    packs: int = 1,
    save_paper: bool = False,
    numbered: bool = False,
    blank_mark: bool = False,
    scale: float = 1,
    caption: str = "",
) -> PrintRun:
    """Collated packs of `counts` cards. Only `numbered` packs can be told apart.

    `blank_mark` leaves an empty place where the number would go. Cards print at `scale` times their size.
    `caption` goes on the sheets of a single pack.
    """
    game, materials = deck.game, deck.materials
    limits.CARDS.check(sum(counts.values()) * packs)
    printer, loose, apart = _sides(deck, counts, printer)
    point = None
    if numbered or blank_mark:
        point = game.pack_mark or clear_point({deck.pieces[name].front for name in counts}, game.card_size)
    letters = letter_backs(back for name in counts if name in loose and (back := deck.pieces[name].back))
    hidden = {name for rule in game.rules for use in rule.uses if use.pile for name in use.cards}
    runs: list[Run] = []
    last: list[Run] = []
    for number in range(1, packs + 1):
        stamp = number_stamp(number) if numbered else None
        if blank_mark:
            stamp = empty_pack_mark()
        pieces: list[Piece | Half] = []
        after: list[Half] = []
        for name, count in counts.items():
            front, back = deck.pieces[name]
            if not back or name not in loose:
                pieces += [Piece(_marked(front, stamp, point), back)] * count
                continue
            front_half = Half(_marked(front, stamp, point), "front", letters[back])
            back_half = Half(_marked(back, stamp, point), "back", letters[back], name in hidden)
            if apart:
                pieces += [front_half] * count
                after += [back_half] * count
            else:
                pieces += [front_half, back_half] * count
        if packs > 1:
            caption = _PACK[own_language(materials.language)].format(number)
        runs.append(Run(pieces, caption))
        (last if save_paper else runs).append(Run(after, caption))
    if save_paper:
        runs = [Run([piece for run in part for piece in run.pieces]) for part in (runs, last)]
    if printer.split and printer.sides == "fold":
        deck.report.warn("split", "--split is not used", "a folded sheet has both sides on one page")
    layout = plan_layout(game.card_size, printer, scale=scale)
    _check_offset(deck, printer, layout)
    language, mono = materials.language, materials.edition.mono
    sheets = impose(runs, game.card_size, printer, scale=scale, title=deck.title, language=language, mono=mono)
    cuts = sum(layout.cuts(len(run.pieces)) for run in runs)
    return PrintRun(sheets, printer, packs * sum(counts[name] for name in loose), cuts, scale)


def cost(
    deck: Deck, counts: Mapping[str, int], printer: Printer, *, packs: int, save_paper: bool, scale: float
) -> tuple[int, int]:
    """The sheets and the cuts that `lay_out` would come to."""
    printer, loose, apart = _sides(deck, counts, printer)
    cards, backs = sum(counts.values()), sum(counts[name] for name in loose)
    runs = [cards, backs] if apart else [cards + backs]
    times = packs
    if save_paper:
        runs, times = [pieces * packs for pieces in runs], 1
    layout = plan_layout(deck.game.card_size, printer, scale=scale)
    return times * sum(map(layout.sheets, runs)), times * sum(map(layout.cuts, runs))


def _sides(deck: Deck, counts: Mapping[str, int], printer: Printer) -> tuple[Printer, set[str], bool]:
    """The printer as used, the cards whose backs print as pieces of their own, and whether those go apart."""
    if not any(deck.pieces[name].back for name in counts):
        printer = replace(printer, sides="fronts")
    loose = set()
    if printer.sides == "fronts":
        loose = {name for name in counts if deck.materials.cards[name].two_sided and deck.pieces[name].back}
    # A bad cut between unlike edge colours shows on both cards, so such backs go after the fronts, in the same order.
    return printer, loose, any(_unlike(*deck.pieces[name]) for name in loose)


def check_extent(game: Game, printer: Printer, packs: int) -> None:
    """Refuses too many cards or pages before any is drawn."""
    cards = packs * game.pack_size
    limits.CARDS.check(cards, game.places["cards"])
    try:
        sheets = plan_layout(game.card_size, printer).sheets(cards)
    except Fault:
        return  # It is reported later, with the game's other faults.
    two_sided = printer.duplex and any(card.back for card in game.cards)
    limits.PAGES.check(sheets * (2 if two_sided else 1), game.places["cards"])


def _marked(face: Frame, stamp: Frame | None, point: tuple[float, float] | None) -> Frame:
    return stamped(face, stamp, point) if stamp else face


def _unlike(front: Frame, back: Frame | None) -> bool:
    edges = front.background or WHITE, (back and back.background) or WHITE
    return max(abs(one - other) for one, other in zip(*edges, strict=True)) > 64


def _check_offset(deck: Deck, printer: Printer, layout: Layout) -> None:
    x, y = printer.back_offset
    if not (x or y) or printer.sides == "fronts":
        return
    if printer.sides == "fold":
        deck.report.warn("back-offset", "the back offset is not used", "a folded sheet has both sides on one page")
        return
    room = min(layout.block.x - abs(x), layout.block.y - abs(y))
    hint = "use --gaps or a larger --margin, which leave more room round the cards"
    if room < -0.01:
        raise Fault("back-offset", f"the back offset moves cards {-room:.1f} mm off the paper", hint)
    if room < printer.margin - 0.01:
        message = (
            f"the back offset moves cards to {room:.1f} mm from the paper's edge, where some printers print nothing"
        )
        deck.report.warn("back-offset", message, hint)


def sheet_products(deck: Deck, run: PrintRun) -> list[File]:
    printer, files = run.printer, run.files()
    paper = counted(len(run.sheets), f"{printer.paper_name} sheet")
    how = {
        "cards": f"{paper}, {_HOW[printer.sides]}",
        "cards-fronts": f"{paper}, one-sided, first",
        "cards-backs": f"the same sheets in the same order, turned over on the {printer.sides.replace('-', ' ')}",
    }
    sides = printer.sides if len(files) == 1 else "fronts"
    return [pdf_product(name, pages, deck.title, how[name], sides) for name, pages in files.items()]
