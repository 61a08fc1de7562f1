"""A project as last read, and what in it is still the same. A slip in one file must not take the rest off the page."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from difflib import SequenceMatcher
from functools import cached_property

from cardgen.load.files import KnownCards, reusing
from cardgen.load.game import read_game
from cardgen.model.game import Card, Game
from cardgen.model.project import Project
from cardgen.picture.read import stem_of
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Place
from cardgen.runtime.ledger import Read, recording
from cardgen.tables.book import WORKBOOKS
from cardgen.template.fields import Columns

# A drawing notes its reading of the first parts of a game, and cannot see the second. Any other concerns every drawing.
_NOTED = "project", "cards", "decks", "rules", "themes", "values", "total", "art"
_UNSEEN = "documents", "places", "diagnostics", "notes"


@dataclass(eq=False)
class LoadedProject:
    """`game` is what the page shows, and `saved` what the files say, unless there is a `failure`.

    In `game`, a file that cannot be read has its last good text. A card that a slip in its own lines has dropped or
    spoilt is `lost`, and is as it was in `whole`, the last game that had every card. `blamed` names each slip's card.
    """

    project: Project
    game: Game | None = None
    saved: Game | None = None
    whole: Game | None = None
    failure: tuple[Diagnostic, ...] = ()
    lost: set[str] = field(default_factory=set)
    blamed: Mapping[Place, str] = field(default_factory=dict)
    sources: Mapping[Read, object] = field(default_factory=dict)
    known: KnownCards = field(default_factory=dict)

    @cached_property
    def stamps(self) -> "Stamps":
        assert self.game
        return Stamps(self.game)

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Those that the pack holds."""
        return {card.id: card for card in self.game.cards if card.count} if self.game else {}

    @property
    def stale(self) -> bool:
        return bool(self.failure or self.lost)

    def sound(self) -> Game:
        if not self.saved:
            raise CardgenError(self.failure)
        return self.saved

    def card_at(self, place: Place) -> str:
        """The id of the card whose lines hold this place, if any."""
        return self.blamed.get(place) or self._lines.get((place.file, place.line), "")

    @cached_property
    def _lines(self) -> dict[tuple[str, int], str]:
        return _by_line(self.saved.cards if self.saved else ())


def read_project(project: Project, last: LoadedProject | None) -> LoadedProject:
    last = last or LoadedProject(project)
    # A game whose workbook holds pictures has more files than its project.
    is_plain = last.saved and last.saved.project is last.project and not last.lost
    if is_plain and all(_file_stamp(project, read) == stamp for read, stamp in last.sources.items()):
        game = replace(last.sound(), project=project)
        return LoadedProject(project, game, game, game, sources=last.sources, known=last.known)
    try:
        with recording() as ledger, reusing(last.known) as known:
            game = read_game(project)
    except CardgenError as error:
        return _failed(project, error.diagnostics, last)
    sources = {read: _file_stamp(project, read) for read in set(ledger.reads)}
    reading = LoadedProject(project, game, game, game, sources=sources, known=known)
    errors = [found.place for found in game.diagnostics if found.severity == "error"]
    if errors and last.whole:
        # A card that is still there under a new id has been renamed, not lost.
        blamed = _blamed(errors, project, last.whole)
        reading.blamed = {place: name for place, name in blamed.items() if reading.card_at(place) in ("", name)}
        reading.lost = set(reading.blamed.values())
        if reading.lost:
            reading.game, reading.whole = _with_lost(game, last.whole, reading.lost), last.whole
    return reading


def _with_lost(game: Game, whole: Game, lost: set[str]) -> Game:
    cards, decks = [card for card in game.cards if card.id not in lost], {deck.id for deck in game.decks}
    for position, card in enumerate(whole.cards):
        if card.id in lost and card.deck in decks:
            cards.insert(position, card)
    return replace(game, cards=tuple(cards))


def _failed(project: Project, failure: tuple[Diagnostic, ...], last: LoadedProject) -> LoadedProject:
    if not (game := last.game):
        return LoadedProject(project, failure=failure)
    with suppress(CardgenError):
        good = {found.file: game.project.read(found.file) for found in failure if game.project.has_file(found.file)}
        game = read_game(project.with_files(good))
    blamed = _blamed([found.place for found in failure], project, game)
    return LoadedProject(project, game, None, last.whole, failure, blamed=blamed, known=last.known)


def _blamed(places: list[Place], project: Project, earlier: Game) -> dict[Place, str]:
    """Each place that lies in one of the earlier game's cards, although lines may have moved since."""
    cards = _by_line(earlier.cards)
    old_lines = {(place.file, place.line): place.line for place in places if place.file.lower().endswith(WORKBOOKS)}
    for file in {place.file for place in places} & {file for file, _ in cards} - {file for file, _ in old_lines}:
        with suppress(CardgenError):
            old, new = (each.read(file).splitlines() for each in (earlier.project, project))
            for _, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
                for line in range(start + 1, end + 1) if old_end > old_start else ():
                    old_lines[file, line] = min(old_start + line - start, old_end)
    found = {place: cards.get((place.file, old_lines.get((place.file, place.line), 0))) for place in places}
    return {place: name for place, name in found.items() if name}


def _by_line(cards: Iterable[Card]) -> dict[tuple[str, int], str]:
    lines: dict[tuple[str, int], str] = {}
    for card in cards:
        file, first = card.place.file, card.place.line
        last = max([first, *(place.line for place in card.places.values() if place.file == file)])
        for line in range(first, last + 1):
            lines.setdefault((file, line), card.id)
    return lines


class Stamps:
    """For one reading of a game. Where two readings give equal stamps for some reads, those read the same."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._known: dict[Read, object] = {}
        self._cards = {card.id: card for card in game.cards}
        self._columns = Columns(game)
        parts = [getattr(game, part.name) for part in fields(Game) if part.name not in _NOTED + _UNSEEN]
        self._common = repr([parts, [(deck.id, deck.size, deck.shape) for deck in game.decks], list(game.themes)])
        self._art: dict[str, list[object]] = {}
        for name, entry in game.art.items():
            self._art.setdefault(_picture_of(name), []).append((name, entry.stated))

    def of(self, reads: Iterable[Read]) -> list[object]:
        stamps: list[object] = [self._common]
        for read in reads:
            if read not in self._known:
                self._known[read] = self._stamp(read)
            stamps.append(self._known[read])
        return stamps

    def _stamp(self, read: Read) -> object:
        game = self._game
        match read:
            case "file" | "folder", _, _:
                return _file_stamp(game.project, read)
            case "picture", _, _:
                # Looking for it has read the files and folders that matter.
                return None
            case "card", name, key:
                card = self._cards.get(name)
                return card and (card.deck, card.front.name, card.back and card.back.name, _entry(card.fields, key))
            case "game", "game", key:
                return game.pack_size if key == "total" else None
            case "game", "cards", key:
                return key in self._cards if key else list(self._cards)
            case "game", "tagged", key:
                return [card.id for card in game.tagged(key)] if key else [card.tags for card in game.cards]
            case "game", "columns", key:
                return self._columns.has_commas(key)
            case "game", "rules", _:
                return repr(game.rules)
            case "game", "theme", key:
                return [_entry(theme, key) for theme in game.themes.values()]
            case "game", "art", key:
                return self._art.get(_picture_of(key))
            case "game", "values", key:
                return _entry(game.values, key)
        # Equal to nothing, so whatever read it is drawn again.
        return object()


def _file_stamp(project: Project, read: Read) -> object:
    """Equal in two projects if the file, or the folder's listing, is."""
    with recording():
        try:
            if read.kind == "folder":
                return project.has_folder(read.name), project.names(read.name)
            return project.stamp(read.name)
        except CardgenError as error:
            return error.diagnostics


def _picture_of(name: str) -> str:
    """An entry of `art` may be typed with its file's ending, or for one shape of the file."""
    return stem_of(name.partition("#")[0])


def _entry(values: Mapping[str, object], key: str) -> object:
    """A key that is missing may be found under another spelling, so then all the keys count."""
    return repr(values[key]) if key in values else list(values)
