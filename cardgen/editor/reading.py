"""A project as last read. A slip in one file must not take the rest of the game off the page."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property

from cardgen.editor.stamps import Stamps, file_stamp
from cardgen.load.files import KnownCards, reusing
from cardgen.load.game import read_game
from cardgen.model.game import Card, Component, Game
from cardgen.model.project import Project
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Place
from cardgen.runtime.ledger import Read, recording
from cardgen.tables.book import WORKBOOKS

# Pairs of changed lines.
_MOST_COMPARED = 2000


@dataclass(eq=False)
class LoadedProject:
    """With a `failure`, `game` has the last good text in place of each file that cannot be read, if there was any.

    `lost` holds the cards that a slip in their own lines has dropped or spoilt, as they were in `whole`, the last
    game that had every card. `blamed` names the card that each such fault is in.
    """

    project: Project
    game: Game | None
    failure: tuple[Diagnostic, ...] = ()
    whole: Game | None = None
    lost: Mapping[str, Card] = field(default_factory=dict)
    blamed: Mapping[Place, str] = field(default_factory=dict)
    sources: Mapping[Read, object] = field(default_factory=dict)
    known: KnownCards = field(default_factory=dict)

    @cached_property
    def stamps(self) -> Stamps:
        assert self.game
        return Stamps(self.game)

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Those that the pack holds, with each lost one in its old position."""
        cards = [card for card in self.game.cards if card.count] if self.game else []
        if self.lost and self.whole:
            cards = [card for card in cards if card.id not in self.lost]
            for position, card in enumerate(self.whole.cards):
                if card.id in self.lost:
                    cards.insert(position, card)
        return {card.id: card for card in cards}

    @cached_property
    def decks(self) -> dict[str, Component]:
        """Those that `cards` are in."""
        used = {card.deck for card in self.cards.values()}
        games = [game for game in (self.whole, self.game) if game]
        return {deck.id: deck for game in games for deck in game.decks if deck.id in used}

    @property
    def stale(self) -> bool:
        return bool(self.failure or self.lost)

    def sound(self) -> Game:
        """The game as it is saved, with no earlier text standing in."""
        if self.failure or not self.game:
            raise CardgenError(self.failure)
        return self.game

    def card_at(self, place: Place) -> str:
        """The id of the card whose lines hold this place, if any."""
        if place in self.blamed or self.failure:
            return self.blamed.get(place, "")
        return self._lines.get((place.file, place.line), "")

    @cached_property
    def _lines(self) -> dict[tuple[str, int], str]:
        return _by_line(self.game.cards if self.game else ())


def read_project(project: Project, last: LoadedProject | None) -> LoadedProject:
    # A game whose workbook holds pictures has more files than its project.
    if (
        last
        and last.game
        and last.game.project is last.project
        and not last.stale
        and _unchanged(project, last.sources)
    ):
        game = replace(last.game, project=project)
        return LoadedProject(project, game, whole=game, sources=last.sources, known=last.known)
    try:
        with recording() as ledger, reusing(last.known if last else {}) as known:
            game = read_game(project)
    except CardgenError as error:
        return _failed(project, error.diagnostics, last)
    sources = {read: file_stamp(project, read) for read in ledger.reads}
    reading = LoadedProject(project, game, whole=game, sources=sources, known=known)
    errors = [found.place for found in game.diagnostics if found.severity == "error"]
    if errors and last and last.whole:
        # A card that is still there under a new id has been renamed, not lost.
        blamed = _blamed(errors, project, last.whole)
        reading.blamed = {place: name for place, name in blamed.items() if reading.card_at(place) in ("", name)}
        reading.lost = {card.id: card for card in last.whole.cards if card.id in reading.blamed.values()}
        if reading.lost:
            reading.whole = last.whole
    return reading


def _unchanged(project: Project, sources: Mapping[Read, object]) -> bool:
    return all(file_stamp(project, read) == stamp for read, stamp in sources.items())


def _failed(project: Project, failure: tuple[Diagnostic, ...], last: LoadedProject | None) -> LoadedProject:
    if not (last and last.game):
        return LoadedProject(project, None, failure)
    game = last.game
    with suppress(CardgenError):
        good = {found.file: game.project.read(found.file) for found in failure if game.project.has_file(found.file)}
        game = read_game(project.with_files(good))
    blamed = _blamed([found.place for found in failure], project, game)
    return LoadedProject(project, game, failure, last.whole, blamed=blamed, known=last.known)


def _blamed(places: Iterable[Place], project: Project, earlier: Game) -> dict[Place, str]:
    """Each place that lies in one of the earlier game's cards, although lines may have moved since."""
    cards = _by_line(earlier.cards)
    files = {file for file, _ in cards}
    moves: dict[str, dict[int, int]] = {}
    blamed = {}
    for place in places:
        line = place.line
        if place.file in files and not place.file.lower().endswith(WORKBOOKS):
            if place.file not in moves:
                moves[place.file] = _old_lines(_lines_of(earlier.project, place.file), _lines_of(project, place.file))
            line = moves[place.file].get(line, 0)
        if name := cards.get((place.file, line)):
            blamed[place] = name
    return blamed


def _lines_of(project: Project, file: str) -> list[bytes]:
    try:
        return project.read(file).splitlines()
    except CardgenError:
        return []


def _old_lines(old: list[bytes], new: list[bytes]) -> dict[int, int]:
    """For each new line that was there before, changed or not, its old number."""
    numbers: dict[int, int] = {}
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        olds, news = range(old_start, old_end), range(new_start, new_end)
        if len(olds) == len(news):
            numbers.update({now + 1: before + 1 for now, before in zip(news, olds, strict=True)})
        elif len(olds) * len(news) <= _MOST_COMPARED:
            for before in olds:
                likeness = {now: SequenceMatcher(None, old[before], new[now]).quick_ratio() for now in news}
                if likeness:
                    numbers[max(likeness, key=likeness.__getitem__) + 1] = before + 1
    return numbers


def _by_line(cards: Iterable[Card]) -> dict[tuple[str, int], str]:
    lines: dict[tuple[str, int], str] = {}
    for card in cards:
        file, first = card.place.file, card.place.line
        last = max((place.line for place in card.places.values() if place.file == file), default=first)
        for line in range(first, max(first, last) + 1):
            lines.setdefault((file, line), card.id)
    return lines
