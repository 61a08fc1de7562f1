"""The opened games: each is read again when its project is replaced, drawn as the page asks, and edited in steps."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar, cast

from cardgen.editor.drawn_edition import DrawnEdition
from cardgen.editor.history import Contents, History, Step
from cardgen.editor.identities import Identities
from cardgen.editor.page_request import Json, PageRequest, Reply, WrongEntries
from cardgen.editor.reading import LoadedProject, read_project
from cardgen.editor.thumbnails import Thumbnails
from cardgen.model.edition import Edition
from cardgen.model.printer import Printer
from cardgen.model.project import Memory, Project
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg, worded
from cardgen.splices.merging import Clash, merged
from cardgen.splices.source_file import TEXT_FILES, FileChanges, SourceFile, numbered
from cardgen.template.scope import theme_names

# What a module offers the page, by the name that the page asks for it by.
Requests: TypeAlias = Mapping[str, Callable[["Workspace", PageRequest], Json | Reply]]
_MOST_EDITIONS = 8
_T = TypeVar("_T")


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
        self._identities: dict[str, Identities] = {}
        self._kept: dict[type, Any] = {}
        self._readings: dict[str, LoadedProject] = {}
        self._editions: dict[tuple[str, Edition], DrawnEdition] = {}

    def open(self, key: str, project: Project) -> None:
        """Adds a game, or gives one its next project."""
        self.games[key] = project

    def close(self, key: str) -> None:
        del self.games[key]
        self._readings.pop(key, None)
        self.histories.pop(key, None)
        self._identities.pop(key, None)
        self._editions = {known: drawn for known, drawn in self._editions.items() if known[0] != key}

    def kept(self, kind: type[_T]) -> _T:
        """What a module keeps from one request to the next. It is made when it is first wanted."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        return cast(_T, self._kept[kind])

    def identities(self, key: str) -> Identities:
        return self._identities.setdefault(key, Identities())

    def changes(self, key: str) -> FileChanges:
        """None as yet, to the game as it is."""
        return FileChanges(self.read(key).project, self.identities(key).files, self._encodings(key))

    def read(self, key: str) -> LoadedProject:
        if key not in self.games:
            raise WrongEntries(game=msg("That choice is no longer there. Choose another."))
        last = self._readings.get(key)
        if last is None or last.project is not self.games[key]:
            self.read_ahead(key, read_project(self.games[key], last))
        return self._readings[key]

    def read_ahead(self, key: str, reading: LoadedProject) -> None:
        """An edit has been read back already. If the game's files turn out the same, they are not read again."""
        self._readings[key] = reading
        if reading.game and not reading.failure:
            self.identities(key).follow_cards(reading.game.cards)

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
        before = {name: _contents(project, name) for name in step.after}
        names = [name for name in before if before[name] != step.after[name]]
        if not names:
            return key
        step = replace(step, before={name: before[name] for name in names}, after={n: step.after[n] for n in names})
        if key in self.keeper.fixed:
            from cardgen.jobs.author.own_files import own_files

            files = {name: project.read(name) for name in own_files(project).names}
            original, key = key, self.start_game(f"{key.removesuffix('.zip')}-copy", files)
            self._identities[key] = self._identities.pop(original, Identities())
        self._write(key, step.before, step.after)
        self.histories.setdefault(key, History()).add(step)
        return key

    def retrace(self, key: str, *, forward: bool, prefer: str = "") -> tuple[str, Step] | None:
        """Undoes the last step, or redoes one. It comes with the game's key, since its old one may be taken by then.

        What has been saved elsewhere since then stays. Where the two meet, it is a clash, unless `prefer` settles it.
        """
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

            project = self.keeper.latest(key, self.games[key])
            for name in sorted({*visible_files(project), *step.after}):
                if _contents(project, name) != step.after.get(name):
                    # A game that has been given something from elsewhere is not only ours to take back.
                    message = msg("'{name}' has been saved elsewhere since this step, so it was left as it is")
                    raise Fault("edit", message.given(name=name), msg("remove the game's folder yourself"))
            self.keeper.take_back(key, step.after)
            self.close(key)
        else:
            then, wanted = (step.before, step.after) if forward else (step.after, step.before)
            now = {name: _contents(self.games[key], name) for name in then}
            codecs = self._encodings(key)
            made = {
                name: _merged(name, (then[name], wanted[name], now[name]), codecs.get(name), prefer) for name in then
            }
            self._write(key, now, made)
            if now != then:
                before, after = (now, made) if forward else (made, now)
                step = Step(step.words, before, after, step.cards)
        self.histories[key] = history
        source.pop()
        target.append(replace(step, run=""))
        return key, step

    def _encodings(self, key: str) -> Mapping[str, str]:
        game = self.read(key).game
        return game.encodings if game else {}

    def _write(self, key: str, before: Contents, after: Contents) -> None:
        after = {name: data for name, data in after.items() if data != before[name]}
        self.open(key, self.keeper.write(key, self.games[key], before, after))


def _merged(name: str, versions: tuple[bytes | None, ...], encoding: str | None, prefer: str) -> bytes | None:
    base, mine, theirs = versions
    if theirs in (base, mine):
        return mine
    if base is not None and mine is not None and theirs is not None and name.lower().endswith(TEXT_FILES):
        old, own, file = (SourceFile(data, name, encoding) for data in (base, mine, theirs))
        return file.saved(merged(old.text, own.text, file.text, name, prefer))
    if not prefer:
        gone, other = msg("No such file"), msg("The file that was saved elsewhere")
        raise Clash(name, gone if mine is None else msg("The file as it was"), gone if theirs is None else other)
    return mine if prefer == "mine" else theirs


def _contents(project: Project, name: str) -> bytes | None:
    return project.read(name) if project.has_file(name) else None
