"""The opened games: each is read again when its project is replaced, drawn as the page asks, and edited in steps."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

from cardgen.editor.drawn_edition import DrawnEdition
from cardgen.editor.history import Contents, History, Step
from cardgen.editor.page_request import Json, PageRequest, Reply, WrongEntries
from cardgen.editor.reading import LoadedProject, read_project
from cardgen.editor.thumbnails import Thumbnails
from cardgen.model.edition import Edition
from cardgen.model.printer import Printer
from cardgen.model.project import Memory, Project
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.template.scope import theme_names

# What a module offers the page, by the name that the page asks for it by.
Requests: TypeAlias = Mapping[str, Callable[["Workspace", PageRequest], Json | Reply]]
_MOST_EDITIONS = 8


class Keeper:
    """Where edits go. This one keeps games in memory. An edit to one of the `fixed` games is made in a copy of it."""

    def __init__(self) -> None:
        self.fixed: set[str] = set()

    def write(self, key: str, project: Project, before: Contents, after: Contents) -> Project:
        """The game's next project."""
        return project.with_files(after)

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
        self.thumbnails = self.plates = Thumbnails()
        self.keeper = Keeper()
        self.histories: dict[str, History] = {}
        self._readings: dict[str, LoadedProject] = {}
        self._editions: dict[tuple[str, Edition], DrawnEdition] = {}

    def open(self, key: str, project: Project) -> None:
        """Adds a game, or gives one its next project."""
        self.games[key] = project

    def close(self, key: str) -> None:
        del self.games[key]
        self._readings.pop(key, None)
        self.histories.pop(key, None)
        self._editions = {known: drawn for known, drawn in self._editions.items() if known[0] != key}

    def read(self, key: str) -> LoadedProject:
        if key not in self.games:
            raise WrongEntries(game=msg("That choice is no longer there. Choose another."))
        last = self._readings.get(key)
        if last is None or last.project is not self.games[key]:
            self._readings[key] = read_project(self.games[key], last)
        return self._readings[key]

    def read_ahead(self, key: str, reading: LoadedProject) -> None:
        """An edit has been read back already. If the game's files turn out the same, they are not read again."""
        self._readings[key] = reading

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
        drawn.follow(reading)
        return drawn

    proof, proof_of = edition, edition_of

    def start_game(self, name: str, files: Mapping[str, bytes]) -> str:
        """Returns its key, which is the name unless that is taken."""
        keys = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
        key = next(key for key in keys if key not in self.games and self.keeper.is_free(key))
        self.open(key, self.keeper.start(key, files))
        self.histories[key] = History()
        return key

    def make_step(self, key: str, step: Step) -> str:
        """Returns the key of the game that was changed. The step's `before` is filled in here."""
        project = self.games[key]
        before = {name: _contents(project, name) for name in step.after}
        names = [name for name in before if before[name] != step.after[name]]
        if not names:
            return key
        step = replace(step, before={name: before[name] for name in names}, after={n: step.after[n] for n in names})
        if key in self.keeper.fixed:
            from cardgen.jobs.author.own_files import own_files

            files = {name: project.read(name) for name in own_files(project).names}
            key = self.start_game(f"{key.removesuffix('.zip')}-copy", files)
        self._write(key, step.before, step.after)
        self.histories.setdefault(key, History()).add(step)
        return key

    def retrace(self, key: str, *, forward: bool) -> tuple[str, Step] | None:
        """Undoes the last step, or redoes one. It comes with the game's key, since its old one may be taken by then."""
        history = self.histories.setdefault(key, History())
        source, target = (history.undone, history.done) if forward else (history.done, history.undone)
        if not source:
            return None
        step = source[-1]
        if forward and not step.before:
            restarted = self.start_game(key, {name: data or b"" for name, data in step.after.items()})
            del self.histories[key]
            key = restarted
        elif not step.before:
            from cardgen.jobs.author.own_files import visible_files

            # A game that has been given a file from elsewhere is not only ours to take back.
            self._check(key, source, dict.fromkeys(visible_files(self.read(key).project)) | dict(step.after))
            self.keeper.take_back(key, step.after)
            self.close(key)
        else:
            before, after = (step.before, step.after) if forward else (step.after, step.before)
            self._check(key, source, before)
            self._write(key, before, after)
        self.histories[key] = history
        target.append(replace(source.pop(), run=""))
        return key, step

    def _check(self, key: str, steps: list[Step], expected: Contents) -> None:
        for name, data in expected.items():
            if _contents(self.read(key).project, name) != data:
                steps.pop()
                message = msg("'{name}' has been saved elsewhere since this step, so it was left as it is", name=name)
                raise Fault("changed", message, msg("change it in the file's text"))

    def _write(self, key: str, before: Contents, after: Contents) -> None:
        self.open(key, self.keeper.write(key, self.games[key], before, after))


def _contents(project: Project, name: str) -> bytes | None:
    return project.read(name) if project.has_file(name) else None
