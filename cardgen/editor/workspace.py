"""The opened games: each is read again when its project is replaced, drawn as the page asks, and edited in steps."""

import io
import json
import secrets
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias, TypeVar, cast

from cardgen.editor.drawn_edition import DrawnEdition
from cardgen.editor.identities import Identities
from cardgen.editor.page_request import Json, PageRequest, Reply, WrongEntries
from cardgen.editor.reading import LoadedProject, read_project
from cardgen.editor.thumbnails import Thumbnails
from cardgen.model.edition import Edition
from cardgen.model.printer import Printer
from cardgen.model.project import Memory, Project
from cardgen.runtime.messages import msg, worded
from cardgen.splices.source_file import numbered
from cardgen.template.scope import theme_names

# What a module offers the page, by the name that the page asks for it by.
Requests: TypeAlias = Mapping[str, Callable[["Workspace", PageRequest], Json | Reply]]
_MOST_EDITIONS = 8
_T = TypeVar("_T")
# Files by name. None stands for no file.
Contents = Mapping[str, bytes | None]
# The hidden folder that a history is stored as, where it must outlast the program.
HISTORY = ".undo/"
_ORDER = f"{HISTORY}steps.json"
_STEPS_KEPT = 500
_BYTES_KEPT = 300_000_000


@dataclass(frozen=True)
class Step:
    """Steps of one `run`, such as letters typed into one field, are undone together.

    `cards` are those on show before it and after. The step that starts a game has nothing `before` it.
    """

    words: str
    before: Contents
    after: Contents
    cards: tuple[str, str] = ("", "")
    run: str = ""
    name: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def size(self) -> int:
        return sum(len(data or b"") for files in (self.before, self.after) for data in files.values())

    @cached_property
    def packed(self) -> bytes:
        about = {"words": self.words, "cards": self.cards, "before": list(self.before), "after": list(self.after)}
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            archive.writestr("step.json", json.dumps(about))
            for side, files in ("before", self.before), ("after", self.after):
                for name, data in files.items():
                    if data is not None:
                        archive.writestr(f"{side}/{name}", data)
        return file.getvalue()

    @classmethod
    def unpacked(cls, name: str, data: bytes) -> "Step":
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {each: archive.read(each) for each in archive.namelist()}
        about = json.loads(parts["step.json"])
        before, after = ({file: parts.get(f"{side}/{file}") for file in about[side]} for side in ("before", "after"))
        return cls(about["words"], before, after, tuple(about["cards"]), name=name)


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def goes_on(self, run: str) -> bool:
        """Whether it would be one more of the last step's run, such as the next letter."""
        return bool(run and self.done and self.done[-1].run == run and not self.undone)

    def add(self, step: Step) -> None:
        if self.goes_on(step.run) and all(
            self.done[-1].after.get(name, old) == old for name, old in step.before.items()
        ):
            last = self.done.pop()
            before, after = {**step.before, **last.before}, {**last.after, **step.after}
            step = replace(step, before=before, after=after, cards=(last.cards[0], step.cards[1]))
        self.done.append(step)
        self.undone.clear()
        while len(self.done) > _STEPS_KEPT or sum(each.size for each in self.done[:-1]) > _BYTES_KEPT:
            del self.done[0]

    def files(self) -> dict[str, bytes]:
        """A file for each step, so that an edit adds only its own. They are the same objects at each call."""
        order = [[step.name for step in steps] for steps in (self.done, self.undone)]
        steps = {HISTORY + step.name: step.packed for step in [*self.done, *self.undone]}
        return steps | {_ORDER: json.dumps(order).encode()} if steps else {}

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "History":
        """From what `files` gave. One that is damaged must not keep its game from opening."""
        history = cls()
        try:
            order = json.loads(files[_ORDER])
            history.done, history.undone = ([Step.unpacked(n, files[HISTORY + n]) for n in names] for names in order)
        except (KeyError, ValueError, zipfile.BadZipFile):
            return cls()
        return history


class Keeper:
    """Where edits go. This one keeps games in memory. An edit to one of the `fixed` games is made in a copy of it."""

    def __init__(self) -> None:
        self.fixed: set[str] = set()

    def write(self, key: str, project: Project, before: Contents, after: Contents) -> Project:
        """The game's next project."""
        return project.with_files(after)

    def latest(self, key: str, project: Project) -> Project:
        """As it is now, where it can be saved from elsewhere."""
        return project

    def start(self, key: str, files: Mapping[str, bytes]) -> Project:
        return Memory(files)

    def take_back(self, key: str, files: Contents) -> None:
        """The opposite of `start`."""

    def is_free(self, key: str) -> bool:
        """Whether a new game may have this key."""
        return True

    def whereabouts(self, key: str) -> str:
        """Where a person would find the game's files, if anywhere."""
        return ""


class Workspace:
    """What every request is handed. `games` are projects by key. `printer` and `ink` are the saved settings."""

    def __init__(self, games: Mapping[str, Project], printer: Printer | None = None, ink: str = "color") -> None:
        self.games = dict(games)
        self.printer = printer or Printer()
        self.ink = ink
        self.thumbnails = Thumbnails()
        self.keeper = Keeper()
        self.histories: dict[str, History] = {}
        self.identities: dict[str, Identities] = defaultdict(Identities)
        self.readings: dict[str, LoadedProject] = {}
        self._kept: dict[type, Any] = {}
        self._editions: dict[tuple[str, Edition], DrawnEdition] = {}

    def open(self, key: str, project: Project) -> None:
        """Adds a game, or gives one its next project."""
        self.games[key] = project

    def close(self, key: str) -> None:
        for table in self.games, self.readings, self.histories, self.identities:
            table.pop(key, None)
        self._editions = {known: drawn for known, drawn in self._editions.items() if known[0] != key}

    def kept(self, kind: type[_T]) -> _T:
        """What a module keeps from one request to the next. It is made when it is first wanted."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        return cast(_T, self._kept[kind])

    def history(self, key: str) -> History:
        return self.histories.setdefault(key, History())

    def read(self, key: str) -> LoadedProject:
        if key not in self.games:
            raise WrongEntries(game=msg("That choice is no longer there. Choose another."))
        reading = self.readings.get(key)
        if reading is None or reading.project is not self.games[key]:
            reading = self.readings[key] = read_project(self.games[key], reading)
            if reading.saved:
                self.identities[key].follow_cards(reading.saved.cards)
        return reading

    def edition(self, asked: PageRequest, edition: Edition | None = None) -> DrawnEdition:
        """Of the game that is asked for, and by default in the edition that is."""
        return self.edition_of(asked.text("game"), edition or asked.edition())

    def edition_of(self, key: str, edition: Edition) -> DrawnEdition:
        reading = self.read(key)
        if reading.game:
            # A save may have removed the theme or language that the page is showing.
            themes, languages = theme_names(reading.game), reading.game.languages
            theme = edition.theme if edition.theme in themes else themes[0]
            edition = replace(edition, theme=theme, lang=edition.lang if edition.lang in languages else languages[0])
        else:
            edition = Edition()
        drawn = self._editions.pop((key, edition), None) or DrawnEdition(reading, edition, self.printer)
        self._editions[key, edition] = drawn
        if len(self._editions) > _MOST_EDITIONS + len(self.games):
            del self._editions[next(iter(self._editions))]
        if drawn.reading is not reading:
            drawn.follow(reading)
        return drawn

    def start_game(self, name: str, files: Mapping[str, bytes]) -> str:
        """Returns its key, which is the name unless that is taken."""
        key = next(key for key in numbered(name) if key not in self.games and self.keeper.is_free(key))
        self.open(key, self.keeper.start(key, files))
        self.histories[key] = History()
        return key

    def start(self, name: str, files: Mapping[str, bytes], language: str) -> Json:
        """Starts a game as a step that can be undone, and gives the page's answer."""
        key = self.start_game(name, files)
        self.histories[key].add(Step(worded(msg("start {name}", name=key), language), {}, files))
        return {"edited": key, "folder": self.keeper.whereabouts(key)}

    def make_step(self, key: str, step: Step) -> str:
        """Returns the key of the game that was changed. The step's `before` is filled in here."""
        project = self.games[key]
        before = {name: data for name, data in contents(project, step.after).items() if data != step.after[name]}
        if not before:
            return key
        if key in self.keeper.fixed:
            from cardgen.jobs.author.own_files import own_files

            files = {name: project.read(name) for name in own_files(project).names}
            original, key = key, self.start_game(f"{key.removesuffix('.zip')}-copy", files)
            self.identities[key] = self.identities.pop(original)
        self.write(key, before, step.after)
        self.history(key).add(replace(step, before=before, after={name: step.after[name] for name in before}))
        return key

    def write(self, key: str, before: Contents, after: Contents) -> None:
        changed = {name: after[name] for name, data in before.items() if data != after[name]}
        self.open(key, self.keeper.write(key, self.games[key], before, changed))


def contents(project: Project, names: Iterable[str]) -> Contents:
    return {name: project.read(name) if project.has_file(name) else None for name in names}
