"""Where edits go, and the way back from each."""

import itertools
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from cardgen.model.project import Memory, Project
from cardgen.runtime.diagnostics import Fault, Report
from cardgen.runtime.messages import msg

if TYPE_CHECKING:
    from cardgen.editor.studio import Studio

Contents = Mapping[str, bytes | None]
_STEPS_KEPT = 500
_BYTES_KEPT = 300_000_000


class Keeper:
    """This one keeps games in memory. An edit to one of the `fixed` games is made in a copy of it."""

    def __init__(self) -> None:
        self.fixed: set[str] = set()

    def write(self, key: str, project: Project, before: Contents, after: Contents) -> Project:
        """The game's next project. None stands for no file."""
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


class Step(NamedTuple):
    """Steps of one `run`, such as letters typed into one field, are undone together.

    `cards` are those on show before it and after. The step that starts a game has nothing `before` it.
    """

    words: str
    before: Contents
    after: Contents
    cards: tuple[str, str] = ("", "")
    run: str = ""

    @property
    def size(self) -> int:
        return sum(len(data or b"") for files in (self.before, self.after) for data in files.values())


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def add(self, step: Step) -> None:
        last = self.done[-1] if self.done else None
        if last and step.run and last.run == step.run and last.after == step.before and not self.undone:
            step = self.done.pop()._replace(after=step.after)
        self.done.append(step)
        self.undone.clear()
        while len(self.done) > _STEPS_KEPT or sum(each.size for each in self.done[:-1]) > _BYTES_KEPT:
            del self.done[0]


def start_game(studio: "Studio", name: str, files: Mapping[str, bytes]) -> str:
    """Returns its key, which is the name unless that is taken."""
    keys = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    key = next(key for key in keys if key not in studio.games and studio.keeper.is_free(key))
    studio.open(key, studio.keeper.start(key, files))
    studio.histories[key] = History()
    return key


def make_step(studio: "Studio", key: str, step: Step) -> str:
    """Returns the key of the game that was changed. The step's `before` is filled in here."""
    project = studio.games[key]
    before = {name: _contents(project, name) for name in step.after}
    names = [name for name in before if before[name] != step.after[name]]
    if not names:
        return key
    step = step._replace(
        before={name: before[name] for name in names}, after={name: step.after[name] for name in names}
    )
    if key in studio.keeper.fixed:
        from cardgen.jobs.author.scaffold import own_files

        files = {name: project.read(name) for name in own_files(project, Report())}
        key = start_game(studio, f"{key.removesuffix('.zip')}-copy", files)
    _write(studio, key, step.before, step.after)
    studio.histories.setdefault(key, History()).add(step)
    return key


def retrace(studio: "Studio", key: str, *, forward: bool) -> tuple[str, Step] | None:
    """Undoes the last step, or redoes one. It comes with the game's key, since a game's old one may be taken by then.

    A step whose file has since been saved elsewhere is dropped.
    """
    history = studio.histories.setdefault(key, History())
    source, target = (history.undone, history.done) if forward else (history.done, history.undone)
    if not source:
        return None
    step = source[-1]
    if forward and not step.before:
        restarted = start_game(studio, key, {name: data or b"" for name, data in step.after.items()})
        del studio.histories[key]
        key = restarted
    elif not step.before:
        # A game that has been given a file from elsewhere is not only ours to take back.
        _check(studio, key, source, dict.fromkeys(studio.read(key).project.walk()) | dict(step.after))
        studio.keeper.take_back(key, step.after)
        studio.close(key)
    else:
        before, after = (step.before, step.after) if forward else (step.after, step.before)
        _check(studio, key, source, before)
        _write(studio, key, before, after)
    studio.histories[key] = history
    target.append(source.pop()._replace(run=""))
    return key, step


def _check(studio: "Studio", key: str, steps: list[Step], expected: Contents) -> None:
    for name, data in expected.items():
        if _contents(studio.read(key).project, name) != data:
            steps.pop()
            message = msg("'{name}' has been saved elsewhere since this step, so it was left as it is", name=name)
            raise Fault("changed", message, msg("change it in the file's text"))


def _write(studio: "Studio", key: str, before: Contents, after: Contents) -> None:
    studio.open(key, studio.keeper.write(key, studio.games[key], before, after))


def _contents(project: Project, name: str) -> bytes | None:
    return project.read(name) if project.has_file(name) else None
