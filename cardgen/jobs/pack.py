"""The `build` job: each deck's sheets, and the game's documents."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.jobs.cards import EDGES, file_title, lay_out, on_sheets, pdf_product
from cardgen.jobs.changes import PRINTED, read_holdings, restamped, spared_files
from cardgen.jobs.drawn_game import DrawnGame, named_cards
from cardgen.jobs.preflight import preflight
from cardgen.jobs.steps import cutting_steps, printing_steps, with_steps
from cardgen.model.files import Batch, File, LastBuild
from cardgen.model.game import CHANGES_FILE, Game
from cardgen.model.printer import Printer
from cardgen.runtime.diagnostics import Fault, WrongCall, abridged
from cardgen.runtime.ledger import note
from cardgen.runtime.messages import Message, msg, msgc, msgn
from cardgen.runtime.options import Option
from cardgen.runtime.requests import Packs, WithSteps, option, request, wrong_value
from cardgen.template.scope import theme_chain

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


def _check_label(label: str) -> None:
    if label and not re.fullmatch(r"[\w-]([\w -]{0,98}[\w-])?", label):
        raise wrong_value("label", repr(label), msg("use letters, digits and hyphens"))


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
    last: LastBuild | None = None,
    documents: "Mapping[str, Typeset] | None" = None,
    captioned: bool = True,
) -> Batch:
    """`changed` compares with `last`. `documents` may be passed in by a caller that has set them already."""
    documents = preflight(drawn, printer, documents)
    game, language = drawn.game, drawn.materials.language
    counts = named_cards(game, asked.only) if asked.only else drawn.counts
    # A job in memory leaves no record, so its cards' looks are not worked out.
    now = restamped(drawn) if last else {}
    last = last or LastBuild()
    before = read_holdings(last.record.get(PRINTED))
    edition = f"{language}, {theme_chain(game, replace(drawn.materials.edition, ink='color'))[-1]}"
    files: list[File] = []
    notes: list[str] = [*game.notes]
    if last.record.get("edition", edition) != edition:
        told = msg("These files replace those of another edition ({edition}). To keep both, give each a {label}.")
        notes.append(told.given(edition=last.record["edition"], label=Option("label")))
    if asked.changed or asked.since is not None:
        from cardgen.jobs.reprints import since_last_build, since_version

        if asked.since is None:
            changed, compared = since_last_build(before, now, last)
        else:
            changed, compared = since_version(drawn, asked.since, printer, documents)
        notes += compared
        changed = {name: min(count, counts[name]) for name, count in changed.items() if name in counts}
        if asked.changed:
            counts = changed
        else:
            files += _changes_files(drawn, changed, printer, asked, notes)
    batch = Batch(asked.folder(game), files, notes, spared=spared_files(drawn, counts, now, before))
    if counts:
        run = lay_out(drawn, counts, printer, packs=asked.copies, save_paper=asked.save_paper, captioned=captioned)
        files += [file for section in run.sections for file in section.products(language)]
        notes += run.notes
        batch.figures = {"packs": asked.copies, "sheets": len(run.sheets), "paper": printer.paper_name}
        batch.steps, batch.first_sheet = [*printing_steps(run.printer), *cutting_steps(run)], run.first_sheet
        if drawn.materials.edition.mono:
            from cardgen.jobs.ink import check_ink

            check_ink(drawn, run.printer)
        if counts != drawn.counts:
            notes.append(_listing(msg("The sheets hold only {cards} of each pack: {names}."), counts))
    elif asked.changed:
        notes.append(msg("No card has changed since the last build, so the card sheets are left as they were."))
    files += _other_files(drawn, printer, asked, documents)
    if asked.only:
        # A card that is reprinted only in part may still have old copies in the pack.
        now = before | {name: held for name, held in now.items() if counts.get(name, 0) >= held.count}
    batch.record = {PRINTED: {name: str(held) for name, held in now.items()}, "edition": edition}
    batch.warnings, batch.sources = drawn.report.diagnostics, drawn.sources
    return with_steps(batch, drawn, printer) if asked.steps else batch


def _listing(words: Message, counts: Mapping[str, int]) -> str:
    return words.given(cards=msgn("{n} card", "{n} cards", sum(counts.values())), names=abridged(list(counts), 12))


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
        _listing(msg("To bring a pack up to date, print just the changes. They are {cards}: {names}."), counts)
    )
    run = lay_out(drawn, counts, printer, packs=asked.copies, save_paper=asked.save_paper)
    return run.as_one(CHANGES_FILE, file_title(drawn, msgc("title", "changes"))).products(drawn.materials.language)


def _other_files(
    drawn: DrawnGame, printer: Printer, asked: BuildRequest, documents: "Mapping[str, Typeset]"
) -> Iterator[File]:
    for box in drawn.game.boxes:
        from cardgen.jobs.boxes import box_file

        if box.id not in drawn.faulty_boxes:
            yield box_file(drawn, box, printer, asked.copies)
    for name, document in documents.items():
        how = msg("{paper}, one- or two-sided", paper=printer.paper_name)
        title = file_title(drawn, name) if document.title in ("", drawn.title) else document.title
        yield pdf_product(name, document.pages, title, how, language=drawn.materials.language)
    if asked.booklet:
        yield from _booklets(drawn, printer, documents)


def _booklets(drawn: DrawnGame, printer: Printer, documents: "Mapping[str, Typeset]") -> list[File]:
    """For each document of several pages that players read."""
    from cardgen.document.pages import typeset
    from cardgen.impose.booklet import booklet_sheets, for_half_sheets

    half = for_half_sheets(printer)
    edge = printer.sides if printer.duplex else "long-edge"
    files = []
    for document in drawn.game.documents:
        if document.teacher or document.id not in documents or len(documents[document.id].pages) < 2:
            continue
        pages = typeset(drawn.materials, document, half)
        with drawn.recording():
            # Half a sheet was asked for, so a page or figure that is reduced to fit it is no news.
            note(found for found in pages.diagnostics if found.code != "reduced")
        drawn.report.stop_on_errors()
        sheets = booklet_sheets(pages.pages, printer)
        steps = msg("two-sided, flip on the {edge}; then fold them together", edge=EDGES[edge])
        title: str = pages.title or file_title(drawn, document.id)
        how = on_sheets(len(sheets) // 2, printer, steps)
        files.append(pdf_product(f"booklets/{document.id}", sheets, title, how, edge, drawn.materials.language))
    if not files:
        hint = msg("leave out {option}", option=Option("booklet", True))
        raise WrongCall("option", msg("the game has no document of several pages to fold"), hint)
    return files
