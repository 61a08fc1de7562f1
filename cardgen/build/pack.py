"""The `build` job: a pack of cards, and the game's documents."""

from collections.abc import Mapping, Sequence

from cardgen.build.cards import lay_out, sheet_products
from cardgen.build.deck import Deck
from cardgen.build.ink import check_ink
from cardgen.build.preflight import preflight
from cardgen.build.products import Batch, counted, pdf_product
from cardgen.build.selection import changed_cards, fingerprints, named_cards
from cardgen.model.diagnostics import abridged
from cardgen.model.files import File
from cardgen.model.game import CARD_FILES
from cardgen.model.printer import Printer


def pack_batch(
    deck: Deck,
    printer: Printer,
    *,
    copies: int = 1,
    save_paper: bool = False,
    only: Sequence[str] = (),
    changed: bool = False,
    record: Mapping[str, object] | None = None,
) -> Batch:
    """`record` is what the last build into the same folder saved."""
    documents = preflight(deck, printer)
    counts = named_cards(deck, only) if only else deck.counts
    recorded = (record or {}).get("printed")
    printed = recorded if isinstance(recorded, dict) else {}
    marks = fingerprints(deck)
    notes: list[str] = []
    if changed:
        counts = {
            name: min(count, counts[name]) for name, count in changed_cards(marks, printed).items() if name in counts
        }
    products: list[File] = []
    if counts:
        run = lay_out(deck, counts, printer, packs=copies, save_paper=save_paper)
        products += sheet_products(deck, run)
        notes += run.notes
        if deck.materials.edition.mono:
            check_ink(deck, run.printer)
    if not counts:
        notes.append("No card has changed since the last build, so the card sheets are left as they were.")
    elif counts != deck.counts:
        names = abridged(list(counts), 12)
        notes.append(f"The sheets hold only {counted(sum(counts.values()), 'card')} of each pack: {names}.")
    for name, document in documents.items():
        products.append(pdf_product(name, document.pages, document.title, f"{printer.paper_name}, one- or two-sided"))
    # A card reprinted in part may still have old copies in the pack.
    whole = {name: marks[name] for name in marks if not only or counts.get(name, 0) >= deck.materials.cards[name].count}
    printed = {name: printed[name] for name in marks if name in printed} | whole
    spared = [] if counts else [f"{name}.pdf" for name in CARD_FILES]
    return Batch(deck.game.id, products, notes, deck.report.diagnostics, spared, {"printed": printed}, deck.sources)
