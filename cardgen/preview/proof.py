"""One edition of a game as last saved. Whatever cannot be drawn keeps its last good picture."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardgen.build.cards import lay_out
from cardgen.build.deck import Deck, draw_deck
from cardgen.build.documents import set_documents
from cardgen.build.ink import check_ink
from cardgen.model.diagnostics import CardgenError, Diagnostic
from cardgen.model.edition import Edition
from cardgen.model.frame import Page
from cardgen.model.game import Card, Game
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED
from cardgen.preview.plates import Plate, Plates

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


class ShownCard(NamedTuple):
    """`stale` says that the pictures are from before a fault."""

    card: Card
    front: Plate
    back: Plate | None
    stale: bool = False


class ShownFile(NamedTuple):
    pages: list[Plate]
    stale: bool = False


class Proof:
    """Cards are drawn at once. Sheets and documents wait until they are asked for, so that they never delay a card."""

    def __init__(
        self,
        game: Game | None,
        failure: Sequence[Diagnostic],
        edition: Edition,
        printer: Printer,
        plates: Plates,
        last: "Proof | None",
    ) -> None:
        self.edition, self._printer, self._plates, self._failure = edition, printer, plates, failure
        self.deck: Deck | None = None
        try:
            self.deck = draw_deck(game, edition) if game else None
        except CardgenError as error:
            self._failure = error.diagnostics
        self.cards: dict[str, ShownCard] = self._cards(last.cards if last else {})
        self._files: dict[str, ShownFile] = last._files if last else {}
        self._documents: dict[str, Typeset] | None = None
        self.documents_failed = False
        self._files_current = False

    @property
    def diagnostics(self) -> Sequence[Diagnostic]:
        return self.deck.report.diagnostics if self.deck else self._failure

    def _cards(self, last: dict[str, ShownCard]) -> dict[str, ShownCard]:
        kept = {name: shown._replace(stale=True) for name, shown in last.items()}
        if not (deck := self.deck):
            return kept
        cards, faulty = {}, deck.faulty
        for name, (front, back) in deck.pieces.items():
            card = deck.materials.cards[name]
            if name in faulty and name in kept:
                cards[name] = kept[name]._replace(card=card)
            else:
                reverse = self._plates.of(back, BLEED) if back else None
                cards[name] = ShownCard(card, self._plates.of(front, BLEED), reverse)
        # A card that is missing from a faulty table has more likely failed to load than been removed.
        unread = any(found.severity == "error" for found in deck.game.diagnostics) and kept.keys() - cards.keys()
        return kept | cards if unread else cards

    def documents(self, deck: Deck) -> "dict[str, Typeset]":
        if self._documents is None:
            before, documents = set(deck.report.diagnostics), {}
            with deck.report.catching():
                documents = set_documents(deck, self._printer)
                deck.check_themes()
            self._documents = documents
            self.documents_failed = any(found.severity == "error" for found in {*deck.report.diagnostics} - before)
        return self._documents

    def files(self) -> dict[str, ShownFile]:
        """What `build` would write. Making them completes `diagnostics`."""
        if not self._files_current:
            kept = {name: shown._replace(stale=True) for name, shown in self._files.items()}
            self._files = self._set_files(self.deck, kept) if self.deck else kept
            self._files_current = True
        return self._files

    def _set_files(self, deck: Deck, kept: dict[str, ShownFile]) -> dict[str, ShownFile]:
        sheets: dict[str, list[Page]] = {}
        with deck.report.catching(deck.game.places["card_size"]):
            run = lay_out(deck, deck.counts, self._printer)
            sheets = run.files()
            if self.edition.mono and not deck.report.failed:
                check_ink(deck, run.printer)
        documents = {name: document.pages for name, document in self.documents(deck).items()}
        files = {
            name: ShownFile([self._plates.of(page.frame) for page in pages])
            for name, pages in (sheets | documents).items()
            if pages
        }
        if any(shown.stale for shown in self.cards.values()) or not sheets:
            return files | kept
        if self.documents_failed:
            return files | {document.id: kept[document.id] for document in deck.game.documents if document.id in kept}
        return files
