"""Tells whether what a piece of work read is still the same, so that its result can be kept across a save."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import cached_property

from cardgen.model.game import Card, Game
from cardgen.model.project import Project
from cardgen.picture.read import stem_of
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.ledger import Read, recording
from cardgen.template.fields import Columns

Stamp = tuple[object, ...]

# A drawing notes its reading of these parts of a game, or cannot see them. Any other part concerns every drawing.
_NOTED = {
    "project",
    "cards",
    "rules",
    "themes",
    "values",
    "total",
    "documents",
    "places",
    "diagnostics",
    "notes",
    "decks",
    "art",
}


def file_stamp(project: Project, read: Read) -> object:
    """Equal in two projects if the file, or the folder's listing, is."""
    with recording():
        try:
            if read.kind == "folder":
                return project.has_folder(read.name), project.names(read.name)
            return project.stamp(read.name)
        except CardgenError as error:
            return error.diagnostics


class Stamps:
    """For one reading of a game. Where two readings give equal stamps for some reads, those read the same."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._known: dict[Read, object] = {}

    def of(self, reads: Iterable[Read]) -> Stamp:
        stamps = [self._common]
        for read in reads:
            if read not in self._known:
                self._known[read] = self._stamp(read)
            stamps.append(self._known[read])
        return tuple(stamps)

    def setting(self, card: Card) -> object:
        """What a card's faces are drawn from, beside their reads."""
        return card.deck, card.front.name, card.back and card.back.name

    @cached_property
    def _common(self) -> object:
        parts = [getattr(self._game, part.name) for part in fields(Game) if part.name not in _NOTED]
        decks = [(deck.id, deck.size, deck.shape) for deck in self._game.decks]
        return repr([*parts, decks, list(self._game.themes)])

    @cached_property
    def _cards(self) -> dict[str, Card]:
        return {card.id: card for card in self._game.cards}

    @cached_property
    def _columns(self) -> Columns:
        return Columns(self._game)

    @cached_property
    def _art(self) -> dict[str, list[object]]:
        """An entry may be typed with its file's ending, or for one shape of the file."""
        entries: dict[str, list[object]] = {}
        for name, entry in self._game.art.items():
            entries.setdefault(_picture_of(name), []).append((name, entry.stated))
        return entries

    def _stamp(self, read: Read) -> object:
        if read.kind in ("file", "folder"):
            return file_stamp(self._game.project, read)
        if read.kind == "picture":
            # Looking for it has read the files and folders that matter.
            return None
        if read.kind == "card":
            card = self._cards.get(read.name)
            return card and (self.setting(card), _entry(card.fields, read.field))
        if read.kind == "game":
            return self._game_stamp(read.name, read.field)
        return object()

    def _game_stamp(self, name: str, key: str) -> object:
        game = self._game
        match name:
            case "game":
                return game.pack_size if key == "total" else None
            case "cards":
                return key in self._cards if key else list(self._cards)
            case "tagged":
                return [card.id for card in game.tagged(key)] if key else [card.tags for card in game.cards]
            case "columns":
                return self._columns.has_commas(key)
            case "rules":
                return repr(game.rules)
            case "theme":
                return [_entry(theme, key) for theme in game.themes.values()]
            case "art":
                return self._art.get(_picture_of(key))
            case "values":
                return _entry(game.values, key)
        # Equal to nothing, so whatever read it is drawn again.
        return object()


def _picture_of(name: str) -> str:
    return stem_of(name.partition("#")[0])


def _entry(values: Mapping[str, object], key: str) -> object:
    """A key that is missing may be found under another spelling, so then all the keys count."""
    if key in values:
        return repr(values[key])
    return list(values)
