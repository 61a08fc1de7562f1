"""Starting a game, and looking after its files."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardgen.api.finishing import Out, in_memory
from cardgen.api.opening import Source, load, opened, project, refuse_without_list
from cardgen.jobs.author.scaffold import copied_files, id_from, starter_files
from cardgen.jobs.author.schema import schema_files, schema_line
from cardgen.kits.choices import KitChoices
from cardgen.load.folder import Folder
from cardgen.model.edition import Edition
from cardgen.model.files import File
from cardgen.model.printer import Printer
from cardgen.model.project import Project
from cardgen.model.results import OutputFile, Result
from cardgen.runtime.arguments import checked
from cardgen.runtime.diagnostics import Report, WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.requests import takes


@takes(KitChoices)
def new(
    out: Out,
    *,
    source: Source | None = None,
    lang: str | None = None,
    cards: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Result:
    """Make a game in the new or empty folder `out`: the starter with `lang` first, or a copy of `source`.

    With `kit` or `cards`, it is that kit's game for the list in the table `cards`, or else for its sample.
    """
    recipe, report = KitChoices(**options), Report()
    files: Iterable[File]
    notes: tuple[str, ...] = ()
    name = "" if out is None else Path(os.path.normpath(Path(out).absolute())).name
    if source is None and lang and lang not in ("en", "ja"):
        raise WrongCall("lang", msg("the starter game is not in '{language}'", language=lang), msg("use ja or en"))
    if recipe.kit is None and cards is None:
        refuse_without_list(recipe)
    if recipe.kit is not None or cards is not None:
        from cardgen.kits.listed import from_file, from_sample

        if source is not None:
            message = msg("a game is either a copy or made from a kit")
            raise WrongCall("option", message, msg("use one of the two"))
        if cards is None:
            listed = from_sample(recipe, lang or "en", id_from(name))
        else:
            listed = from_file(Path(cards), recipe, id_from(name))
            notes = listed.notes
        report.add(listed.diagnostics)
        files = copied_files(listed.project)
    elif source is None:
        files = starter_files(id_from(name), lang or "en")
    elif lang:
        hint = msg("leave out {option} here, and give it when you build", option=Option("lang"))
        raise WrongCall("lang", msg("a copy keeps its own languages"), hint)
    else:
        from cardgen.jobs.author.own_files import own_files

        own = own_files(copied := project(source))
        files, notes = copied_files(copied, own.names), tuple(own.notes)
    if out is None:
        return Result(Path(), in_memory(files, Path()), notes, report.diagnostics)
    from cardgen.disk.game_folder import write_game

    written: list[OutputFile] = []

    def contents(folder: Path) -> Iterator[tuple[str, bytes]]:
        for file in files:
            written.append(OutputFile(folder / file.name, 0, "", file.name))
            yield file.name, file.data

    write_game(Path(out), contents(Path(out)))
    return Result(Path(out), tuple(written), notes, report.diagnostics)


@checked
def schemas(out: Out = ".") -> Result:
    """Make JSON Schemas for an editor, in `out/schemas/`. The notes give the comment that each kind of file needs."""
    examples = {"game": "game.yaml", "cards": "cards.yaml", "rules": "rules.yaml", "template": "templates/*.yaml"}
    notes = [f"{name:<18}{schema_line(kind, name)}" for kind, name in examples.items()]
    return _into_game([File(name, data) for name, data in schema_files().items()], out, notes)


@checked
def version(game: Source, name: str, out: Out) -> Result:
    """Record the game as it is now, as `out/versions/<name>.zip`. `out` is the game's own folder."""
    from cardgen.jobs.author.own_files import own_files
    from cardgen.jobs.author.record import version_files
    from cardgen.jobs.documents import set_documents
    from cardgen.jobs.drawn_game import draw_game
    from cardgen.jobs.preflight import preflight
    from cardgen.jobs.versions import FOLDER

    source = project(game)
    drawn = draw_game(opened(source), Edition())
    # A version must print, though on no paper in particular.
    preflight(drawn, None, set_documents(drawn, Printer()))
    note = msg("Version {name} is recorded. To print what changes from now on, build with {since}.")
    own = own_files(source)
    own = own._replace(left_out=[file for file in own.left_out if not file.startswith(f"{FOLDER}/")])
    notes = [*own.notes, note.given(name=name, since=Option("since", name))]
    result = _into_game(version_files(drawn, name, own), out, notes, source)
    return replace(result, warnings=drawn.report.diagnostics)


@checked
def upgrade(game: Source, out: Out) -> Result:
    """Rewrite a format 1 game's files for format 2, if no page changes. `out` is the game's own folder."""
    from cardgen.jobs.author.upgrade import upgraded

    read = load(game)
    files, notes = upgraded(read)
    return _into_game(files, out, notes, read.project)


def _into_game(files: list[File], out: Out, notes: Sequence[str], source: Project | None = None) -> Result:
    """A file is replaced only if it is still as it was in the `source` that the job read."""
    if out is None:
        return Result(Path(), in_memory(files, Path()), tuple(notes), ())
    from cardgen.disk.game_folder import FileChange, change_files

    folder = Path(out)
    seen = source if source and source.folder == folder.resolve() else Folder(folder)
    before = {file.name: seen.read(file.name) for file in files if seen.has_file(file.name)}
    change_files(folder, [FileChange(file.name, before.get(file.name), file.data) for file in files])
    written = tuple(OutputFile(folder / file.name, 0, file.how, file.name) for file in files)
    return Result(folder, written, tuple(notes), ())
