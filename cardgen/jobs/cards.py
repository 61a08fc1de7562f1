"""Lays a game's cards on sheets, deck by deck."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from cardgen.check.pack_mark import check_pack_mark, clear_point
from cardgen.impose.board import Tiling
from cardgen.impose.marks import empty_pack_mark
from cardgen.impose.pieces import Half, Piece, PieceRun, letter_backs
from cardgen.impose.sheets import Layout, impose, plan_layout
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.print_run import PrintRun, Section
from cardgen.layout.stamps import number_stamp, stamped
from cardgen.model.files import File
from cardgen.model.frame import WHITE, Frame
from cardgen.model.game import ONLY_DECK, Component, Game
from cardgen.model.gradient import plain
from cardgen.model.printer import Printer
from cardgen.model.values import in_language
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg, msgc, worded
from cardgen.runtime.options import Option
from cardgen.text.markup import unmarked

__all__ = ["PrintRun", "check_extent", "cost", "file_title", "lay_out", "sheet_products"]

_ON_ONE_PAGE = msg("a folded sheet has both sides on one page")


class _Share(NamedTuple):
    """One deck's part of a job, with the printer as it is used for that deck.

    The backs of `loose` cards print as pieces of their own: beside their fronts, or else `apart`, after them all.
    """

    component: Component
    counts: Mapping[str, int]
    printer: Printer
    loose: set[str]
    apart: bool

    @property
    def loose_sides(self) -> int:
        return sum(self.counts[name] for name in self.loose)

    def layout(self, scale: float) -> Layout:
        return plan_layout(self.component.size, self.printer, self.component.shape, scale)


def lay_out(
    drawn: DrawnGame,
    counts: Mapping[str, int],
    printer: Printer,
    *,
    packs: int = 1,
    save_paper: bool = False,
    numbered: bool = False,
    blank_mark: bool = False,
    scale: float = 1,
    caption: str = "",
    captioned: bool = True,
) -> PrintRun:
    """Collated packs of `counts` cards. Only `numbered` packs can be told apart.

    `blank_mark` leaves an empty place where the number would go. Cards print at `scale` times their size.
    `caption` goes on the sheets of a single pack.
    """
    limits.CARDS.check(sum(counts.values()) * packs)
    stamps: list[Frame | None] = [None] * packs
    if blank_mark:
        stamps = [empty_pack_mark()] * packs
    elif numbered:
        stamps = [number_stamp(number) for number in range(1, packs + 1)]
    captions = [caption]
    if packs > 1:
        captions = [msgc("caption", "pack {number}", number=number) for number in range(1, packs + 1)]
    sections, loose_sides, cuts = [], 0, 0
    for share in _shares(drawn, counts, printer):
        runs = _runs(drawn, share, stamps, captions, save_paper)
        layout = share.layout(scale)
        _check_printer(drawn, share.printer, layout)
        sheets = impose(
            runs,
            share.component.size,
            share.printer,
            shape=share.component.shape,
            scale=scale,
            title=_title(drawn, share.component.id),
            language=drawn.materials.language,
            fonts=drawn.materials.fonts,
            mono=drawn.materials.edition.mono,
            captioned=captioned,
        )
        sections.append(Section(share.component.id, sheets, share.printer, share.component.shape))
        loose_sides += packs * share.loose_sides
        cuts += sum(layout.cuts(len(run.pieces)) for run in runs)
    return PrintRun(sections, loose_sides, cuts, scale)


def cost(
    drawn: DrawnGame, counts: Mapping[str, int], printer: Printer, *, packs: int, save_paper: bool, scale: float
) -> tuple[int, int]:
    """The sheets and the cuts that `lay_out` would come to."""
    sheets, cuts = 0, 0
    for share in _shares(drawn, counts, printer):
        cards = sum(share.counts.values())
        runs = [cards, share.loose_sides] if share.apart else [cards + share.loose_sides]
        times = packs
        layout = share.layout(scale)
        if isinstance(layout, Tiling):
            # One map serves every board.
            runs, times = [sum(runs) * packs], 1
        elif save_paper:
            runs, times = [pieces * packs for pieces in runs], 1
        sheets += times * sum(map(layout.sheets, runs))
        cuts += times * sum(map(layout.cuts, runs))
    return sheets, cuts


def sheet_products(drawn: DrawnGame, run: PrintRun) -> list[File]:
    files = []
    for section in run.sections:
        files += section.products(file_title(drawn, _deck_name(drawn, section.name)), drawn.materials.language)
    return files


def file_title(drawn: DrawnGame, part: str) -> str:
    """Each PDF has a title of its own, so that a viewer's tabs can be told apart."""
    return f"{drawn.title}: {worded(part, drawn.materials.language)}"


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


def _title(drawn: DrawnGame, name: str) -> str:
    return drawn.title if len(drawn.game.decks) == 1 else file_title(drawn, _deck_name(drawn, name))


def _deck_name(drawn: DrawnGame, deck_id: str) -> str:
    labels = drawn.game.values.get("labels")
    if isinstance(labels, Mapping) and deck_id in labels:
        return unmarked(str(in_language(labels[deck_id], drawn.materials.language)), drawn.materials.dialect)
    return msgc("title", "cards") if deck_id == ONLY_DECK else deck_id


def _shares(drawn: DrawnGame, counts: Mapping[str, int], printer: Printer) -> list[_Share]:
    by_deck: dict[str, dict[str, int]] = {}
    for name, count in counts.items():
        by_deck.setdefault(drawn.materials.cards[name].deck, {})[name] = count
    shares = []
    for deck_id, own in by_deck.items():
        backed = [name for name in own if drawn.pieces[name].back]
        used = printer if backed else replace(printer, sides="fronts")
        loose = set()
        if used.sides == "fronts":
            loose = {name for name in backed if drawn.materials.cards[name].two_sided}
        # A bad cut between unlike edge colours shows on both cards, so such backs go after the fronts.
        apart = any(_unlike(*drawn.pieces[name]) for name in loose)
        shares.append(_Share(drawn.game.deck(deck_id), own, used, loose, apart))
    return shares


def _unlike(front: Frame, back: Frame | None) -> bool:
    edges = plain(front.background or WHITE), plain((back and back.background) or WHITE)
    return max(abs(one - other) for one, other in zip(*edges, strict=True)) > 64


def _runs(
    drawn: DrawnGame, share: _Share, stamps: list[Frame | None], captions: list[str], save_paper: bool
) -> list[PieceRun]:
    """Each run starts on a new sheet. There is a stamp and a caption for each pack."""
    point = _mark_point(drawn, share) if any(stamps) else None
    letters = letter_backs(back for name in share.counts if name in share.loose and (back := drawn.pieces[name].back))
    hidden = {name for rule in drawn.game.rules for use in rule.uses if use.pile for name in use.cards}

    def marked(face: Frame, stamp: Frame | None) -> Frame:
        return stamped(face, stamp, point) if stamp and point else face

    runs: list[PieceRun] = []
    for stamp, caption in zip(stamps, captions, strict=True):
        pieces: list[Piece | Half] = []
        after: list[Half] = []
        for name, count in share.counts.items():
            front, back = drawn.pieces[name]
            if not back or name not in share.loose:
                pieces += [Piece(marked(front, stamp), back)] * count
                continue
            front_half = Half(marked(front, stamp), "front", letters[back])
            back_half = Half(marked(back, stamp), "back", letters[back], name in hidden)
            if share.apart:
                pieces += [front_half] * count
                after += [back_half] * count
            else:
                pieces += [front_half, back_half] * count
        runs += [PieceRun(pieces, caption), PieceRun(after, caption)]
    if save_paper:
        return [_merged(runs[0::2]), _merged(runs[1::2])]
    return runs


def _merged(runs: list[PieceRun]) -> PieceRun:
    return PieceRun([piece for run in runs for piece in run.pieces])


def _mark_point(drawn: DrawnGame, share: _Share) -> tuple[float, float]:
    """`pack_mark` is measured on the game's first deck, so a deck of another size finds a place of its own."""
    component = share.component
    fronts = {drawn.pieces[name].front: drawn.materials.cards[name] for name in reversed(list(share.counts))}
    if drawn.game.pack_mark and component.size == drawn.game.card_size:
        point = drawn.game.pack_mark
    else:
        point = clear_point(fronts, component.size, component.shape)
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
