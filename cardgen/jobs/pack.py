"""The `build` job: each deck's sheets, and the game's documents."""

from collections.abc import Mapping, Sequence

from cardgen.jobs.cards import file_title, lay_out, sheet_products
from cardgen.jobs.changes import Changes, Holdings
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.ink import check_ink
from cardgen.jobs.preflight import preflight
from cardgen.jobs.products import pdf_product
from cardgen.jobs.reprints import LastBuild, edition_name, since_last_build, since_version, unstamped_holdings
from cardgen.jobs.selection import named_cards
from cardgen.model.files import Batch, File
from cardgen.model.game import CHANGES_FILE
from cardgen.model.printer import Printer
from cardgen.runtime.diagnostics import Fault, abridged
from cardgen.runtime.messages import msg, msgc, msgn
from cardgen.runtime.options import Option

_NO_BUILD = LastBuild()


def pack_batch(
    drawn: DrawnGame,
    printer: Printer,
    *,
    copies: int = 1,
    save_paper: bool = False,
    only: Sequence[str] = (),
    changed: bool = False,
    since: str | None = None,
    last: LastBuild = _NO_BUILD,
) -> Batch:
    """`changed` compares with `last`, and cuts each deck's sheets down. `since` adds one file of the changes."""
    documents = preflight(drawn, printer)
    chosen = named_cards(drawn, only) if only else drawn.counts
    counts, holdings = chosen, unstamped_holdings(drawn)
    products: list[File] = []
    notes = [*drawn.game.notes, *_replacing(drawn, last)]
    if changed:
        changes, told = since_last_build(holdings, last)
        counts = _among(changes, chosen)
        notes += told
    if since is not None:
        changes, told = since_version(drawn, since, printer, documents)
        notes += told
        products += _changes_files(drawn, _among(changes, chosen), printer, copies, save_paper, notes)
    if counts:
        run = lay_out(drawn, counts, printer, packs=copies, save_paper=save_paper)
        products += sheet_products(drawn, run)
        notes += run.notes
        if drawn.materials.edition.mono:
            check_ink(drawn, run.printer)
    if changed and not counts:
        notes.append(msg("No card has changed since the last build, so the card sheets are left as they were."))
    elif counts and counts != drawn.counts:
        notes.append(msg("The sheets hold only {cards} of each pack: {names}.").given(**_described(counts)))
    products += _box_files(drawn, printer, copies)
    for name, document in documents.items():
        how = msg("{paper}, one- or two-sided", paper=printer.paper_name)
        title = file_title(drawn, name) if document.title in ("", drawn.title) else document.title
        products.append(pdf_product(name, document.pages, title, how, language=drawn.materials.language))
    printed = _printed(holdings, last.holdings, counts if only else None)
    record = {"printed": {name: str(held) for name, held in printed.items()}, "edition": edition_name(drawn)}
    spared = _spared(drawn, counts, holdings, last.holdings)
    return Batch(drawn.game.id, products, notes, drawn.report.diagnostics, spared, record, drawn.sources)


def _box_files(drawn: DrawnGame, printer: Printer, copies: int) -> list[File]:
    if not drawn.game.boxes:
        return []
    from cardgen.jobs.boxes import box_file

    return [box_file(drawn, box, printer, copies) for box in drawn.game.boxes]


def _among(changes: Changes, chosen: Mapping[str, int]) -> dict[str, int]:
    return {name: min(count, chosen[name]) for name, count in changes.printed.items() if name in chosen}


def _described(counts: Mapping[str, int]) -> dict[str, str]:
    return {"cards": msgn("{n} card", "{n} cards", sum(counts.values())), "names": abridged(list(counts), 12)}


def _changes_files(
    drawn: DrawnGame, counts: Mapping[str, int], printer: Printer, copies: int, save_paper: bool, notes: list[str]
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
    run = lay_out(drawn, counts, printer, packs=copies, save_paper=save_paper)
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
    renewed = set()
    for name, held in holdings.items():
        if name in counts or name not in before or before[name].look != held.look:
            renewed.add(drawn.materials.cards[name].deck)
    kept = [component for component in drawn.game.decks if not counts or component.id not in renewed]
    return [f"{name}.pdf" for component in kept if component.shape != "box" for name in component.files]
