"""How every job starts and ends: a game is opened, and files go to disk or stay in memory."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from cardgen.kits.choices import KitChoices
from cardgen.load.folder import find_game, open_project
from cardgen.load.game import read_game
from cardgen.model.files import Batch, File, OutputFile, Result
from cardgen.model.game import Game
from cardgen.model.project import Memory, Project
from cardgen.model.values import in_language
from cardgen.runtime import limits
from cardgen.runtime.assets import JOURNAL, bundled_games
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, WrongCall
from cardgen.runtime.messages import msg, msgn
from cardgen.runtime.options import Option
from cardgen.runtime.progress import listener
from cardgen.runtime.requests import checked, takes

Source = Game | Project | str | PathLike[str]
Out = str | PathLike[str] | None
PRINTER_FILE = "cardgen-printer.yaml"


@checked
def project(source: Source | bytes | Mapping[str, bytes | str]) -> Project:
    """A game's files as they are at this moment: from an id, a folder or a zip, a zip's bytes, or files by name."""
    if isinstance(source, Project):
        return source
    if isinstance(source, Mapping):
        return Memory({}).with_files(source)
    if isinstance(source, bytes):
        from cardgen.load.archive import Archive

        limits.ZIP_FILE.check(len(source))
        return Archive(source)
    if isinstance(source, Game) or is_list(source):
        return opened(source).project
    path = find_game(Path(source) if isinstance(source, PathLike) else source)
    if (path / JOURNAL).exists():
        from cardgen.disk.game_folder import mend

        mend(path)
    return open_project(path)


@takes(KitChoices)
def load(game: Source, *, partial: bool = False, **options: Any) -> Game:
    """Read a game, and raise if anything in it is wrong.

    With `partial`, read as much as can be read: the next job reports those faults together with its own.
    A table file is read as a list, and the other options are for that.
    """
    read = opened(game, KitChoices(**options))
    if not partial and any(found.severity == "error" for found in read.diagnostics):
        raise CardgenError(read.diagnostics)
    return read


@checked
def describe(game: Source) -> dict[str, Any]:
    """What `list --json` prints for a game."""
    from cardgen.jobs.versions import version_names
    from cardgen.template.scope import theme_names
    from cardgen.text.glossary import in_print

    read = load(game)

    def words(value: object) -> str:
        return in_print(in_language(value, read.languages[0]), read, read.languages[0])

    decks = []
    for deck in read.decks:
        cards = sum(card.count for card in read.cards_of(deck))
        decks.append({"id": deck.id, "shape": deck.shape, "size": list(deck.size), "cards": cards})
    rules = [
        {"id": rule.id, "name": words(rule.name), "players": list(rule.players), "packs": rule.packs}
        for rule in read.rules
    ]
    return {
        "id": read.id,
        "title": words(read.title),
        "cards": read.pack_size,
        "decks": decks,
        "rules": rules,
        "themes": theme_names(read),
        "languages": list(read.languages),
        "documents": [document.id for document in read.documents],
        "versions": version_names(read),
    }


@checked
@contextmanager
def progress(tell: Callable[[str, int, int], None]) -> Iterator[None]:
    """Jobs in the block call `tell(doing, done, total)`. An exception that it raises cancels the job."""
    token = listener.set(tell)
    try:
        yield
    finally:
        listener.reset(token)


@checked
def watch(games: Iterable[str | PathLike[str]], *, ignore: Out = None) -> AbstractContextManager[Iterator[Path]]:
    """Gives a game's folder after each burst of saves in it. Saves under `ignore` do not count."""
    from cardgen.disk.watch import watching

    return watching([locate(str(game)) for game in games], Path(ignore) if ignore else None)


def is_list(source: object) -> bool:
    """Whether it names a table file or a ready list, which a kit prints, and not a game."""
    if not isinstance(source, str | PathLike) or Path(source).is_dir() or source in bundled_games():
        return False
    if not Path(source).suffix:
        from cardgen.kits.ready import READY

        return Path(source).name in READY
    from cardgen.tables.book import TABLES

    return Path(source).suffix.lower() in TABLES


def locate(name: str) -> Path:
    """Where the game of this id or path is, or the list."""
    return Path(name).absolute() if is_list(name) else find_game(name).resolve()


def opened(game: Source, choices: KitChoices | None = None) -> Game:
    choices = choices or KitChoices()
    if isinstance(game, str | PathLike) and is_list(game):
        from cardgen.kits.listed import from_file

        return from_file(Path(game), choices).game()
    refuse_without_list(choices)
    return game if isinstance(game, Game) else read_game(project(game))


def refuse_without_list(choices: KitChoices) -> None:
    for name in choices.given:
        message = msg("{option} is for a list in a table file, and not for a game", option=Option(name))
        raise WrongCall("option", message, msg("name a file such as words.xlsx or words.csv"))


def finish(batch: Batch, out: Out, *, strict: bool = False) -> Result:
    if any(found.severity == "error" for found in batch.warnings):
        raise CardgenError(batch.warnings)
    if strict:
        batch = replace(batch, products=_strictly(batch))
    if out is not None:
        from cardgen.disk.delivery import deliver

        return deliver(batch, Path(out))
    files = in_memory(batch.products, batch.folder)
    return Result(Path(batch.folder), files, tuple(batch.notes), tuple(batch.warnings), batch.figures)


def in_memory(files: Iterable[File], folder: str = "") -> tuple[OutputFile, ...]:
    return tuple(OutputFile(Path(folder, file.name), file.pages, file.how, file.name, file.data) for file in files)


def _strictly(batch: Batch) -> Iterator[File]:
    """Making the files may bring more warnings."""
    if not batch.warnings:
        yield from batch.products
    if batch.warnings:
        message = msgn(
            "{n} warning, which {option} does not let pass",
            "{n} warnings, which {option} does not let pass",
            len(batch.warnings),
            option=Option("strict", True),
        )
        hint = msg("mend each one, or name its code under `allow` if it is meant")
        raise CardgenError([*batch.warnings, Diagnostic("strict", message, hint)])
