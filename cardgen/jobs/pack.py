"""The `build` job: each deck's sheets, and the game's documents."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.jobs.booklet import booklet_files
from cardgen.jobs.cards import file_title, lay_out, sheet_products
from cardgen.jobs.changes import Changes, Holdings
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.ink import check_ink
from cardgen.jobs.preflight import preflight
from cardgen.jobs.products import pdf_product
from cardgen.jobs.reprints import (
    LastBuild,
    edition_name,
    holdings_left_out,
    since_last_build,
    since_version,
    unstamped_holdings,
)
from cardgen.jobs.selection import named_cards
from cardgen.jobs.steps import pack_steps, with_steps
from cardgen.model.files import Batch, File
from cardgen.model.game import CHANGES_FILE, Game
from cardgen.model.printer import Printer
from cardgen.model.shared_options import Packs, WithSteps
from cardgen.runtime.diagnostics import Fault, WrongCall, abridged
from cardgen.runtime.messages import msg, msgc, msgn
from cardgen.runtime.options import Option
from cardgen.runtime.requests import option, request

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset

_NO_BUILD = LastBuild()


def _check_label(label: str) -> None:
    if label and not re.fullmatch(r"[\w-]([\w -]{0,98}[\w-])?", label):
        message = msg("{option} cannot be {value}", option=Option("label"), value=repr(label))
        raise WrongCall("label", message, msg("use letters, digits and hyphens"))


@request
class BuildRequest(Packs, WithSteps):
    copies: int = option(
        default=1, least=1, label=msg("Number of packs"), section="what", help=msg("Repeat the pack, collated.")
    )
    changed: bool = option(
        default=False, help=msg("Just the cards that changed since the last build into this folder.")
    )
    since: str | None = option(
        default=None, metavar="VERSION", help=msg("Also write changes.pdf: the cards that changed since that version.")
    )
    booklet: bool = option(
        default=False,
        label=msg("Rulebooks as folded booklets"),
        help=msg("Print each document two pages to a side, to fold into a booklet."),
    )
    label: str | None = option(
        default=None,
        check=_check_label,
        metavar="NAME",
        help=msg("Write into OUT/<id>.NAME/, to keep this build beside others."),
    )

    def check(self) -> None:
        if self.changed and self.since is not None:
            message = msg("{changed} compares with the last build, and {since} with a version")
            message = message.given(changed=Option("changed", True), since=Option("since"))
            raise WrongCall("option", message, msg("use one of the two"))

    def folder(self, game: Game) -> str:
        return f"{game.id}.{self.label}" if self.label else game.id


def pack_batch(
    drawn: DrawnGame,
    printer: Printer,
    asked: BuildRequest,
    *,
    last: LastBuild = _NO_BUILD,
    documents: "Mapping[str, Typeset] | None" = None,
) -> Batch:
    """`changed` compares with `last`. `documents` may be passed in by a caller that has set them already."""
    documents = preflight(drawn, printer, documents)
    chosen = named_cards(drawn.game, asked.only) if asked.only else drawn.counts
    counts, holdings = chosen, unstamped_holdings(drawn)
    products: list[File] = []
    notes = [*drawn.game.notes, *_replacing(drawn, last)]
    run = None
    if asked.changed:
        changes, told = since_last_build(holdings, last)
        counts = _among(changes, chosen)
        notes += told
    if asked.since is not None:
        changes, told = since_version(drawn, asked.since, printer, documents)
        notes += told
        products += _changes_files(drawn, _among(changes, chosen), printer, asked, notes)
    if counts:
        run = lay_out(drawn, counts, printer, packs=asked.copies, save_paper=asked.save_paper)
        products += sheet_products(drawn, run)
        notes += run.notes
        if drawn.materials.edition.mono:
            check_ink(drawn, run.printer)
    if asked.changed and not counts:
        notes.append(msg("No card has changed since the last build, so the card sheets are left as they were."))
    elif counts and counts != drawn.counts:
        notes.append(msg("The sheets hold only {cards} of each pack: {names}.").given(**_described(counts)))
    products += _box_files(drawn, printer, asked.copies)
    for name, document in documents.items():
        how = msg("{paper}, one- or two-sided", paper=printer.paper_name)
        title = file_title(drawn, name) if document.title in ("", drawn.title) else document.title
        products.append(pdf_product(name, document.pages, title, how, language=drawn.materials.language))
    if asked.booklet:
        products += booklet_files(drawn, printer, documents)
    printed = _printed(holdings, last.holdings, counts if asked.only else None)
    record = {"printed": {name: str(held) for name, held in printed.items()}, "edition": edition_name(drawn)}
    spared = _spared(drawn, counts, holdings, last.holdings)
    batch = Batch(asked.folder(drawn.game), products, notes, drawn.report.diagnostics, spared, record, drawn.sources)
    if run:
        figures = {"packs": asked.copies, "sheets": len(run.sheets), "paper": printer.paper_name}
        batch = replace(batch, figures=figures, steps=pack_steps(run), first_sheet=run.first_sheet)
    return with_steps(batch, drawn, printer) if asked.steps else batch


def _box_files(drawn: DrawnGame, printer: Printer, copies: int) -> list[File]:
    if not drawn.game.boxes:
        return []
    from cardgen.jobs.boxes import box_file

    return [box_file(drawn, box, printer, copies) for box in drawn.game.boxes if box.id not in drawn.faulty_boxes]


def _among(changes: Changes, chosen: Mapping[str, int]) -> dict[str, int]:
    return {name: min(count, chosen[name]) for name, count in changes.printed.items() if name in chosen}


def _described(counts: Mapping[str, int]) -> dict[str, str]:
    return {"cards": msgn("{n} card", "{n} cards", sum(counts.values())), "names": abridged(list(counts), 12)}


def _changes_files(
    drawn: DrawnGame, counts: Mapping[str, int], printer: Printer, asked: BuildRequest, notes: list[str]
) -> list[File]:
    if not counts:
        notes.append(msg("No card is new or changed, so there is no changes.pdf."))
        return []
    for document in drawn.game.documents:
        if document.id.casefold().removesuffix("-fronts").removesuffix("-backs") == CHANGES_FILE:
            message = msg("another file is already called {name}.pdf", name=document.id)
            raise Fault("duplicate-id", message, msg("give the document another id"), document.place)
    notes.append(
        msg("To bring a pack up to date, print just the changes. They are {cards}: {names}.").given(
            **_described(counts)
        )
    )
    run = lay_out(drawn, counts, printer, packs=asked.copies, save_paper=asked.save_paper)
    return run.as_one(CHANGES_FILE).products(file_title(drawn, msgc("title", "changes")), drawn.materials.language)


def _replacing(drawn: DrawnGame, last: LastBuild) -> list[str]:
    before = last.record.get("edition")
    if not isinstance(before, str) or before == edition_name(drawn):
        return []
    note = msg("These files replace those of another edition ({edition}). To keep both, give each a {label}.")
    return [note.given(edition=before, label=Option("label"))]


def _printed(holdings: Holdings, before: Holdings, partly: Mapping[str, int] | None) -> Holdings:
    """What a person holds after this build. A card reprinted only in part may still have old copies in the pack."""
    if partly is None:
        return holdings
    return before | {name: held for name, held in holdings.items() if partly.get(name, 0) >= held.count}


def _spared(drawn: DrawnGame, counts: Mapping[str, int], holdings: Holdings, before: Holdings) -> list[str]:
    """The earlier sheets of a deck that is not printed this time stay, if its cards look as they did."""
    renewed = {drawn.materials.cards[name].deck for name in counts}
    others = {card.deck for card in drawn.game.cards if card.id in before} - renewed
    for name, held in (holdings | holdings_left_out(drawn, others)).items():
        if name not in before or before[name].look != held.look:
            renewed.add(drawn.materials.cards[name].deck)
    kept = [component for component in drawn.game.decks if not counts or component.id not in renewed]
    return [f"{name}.pdf" for component in kept if component.shape != "box" for name in component.files]
