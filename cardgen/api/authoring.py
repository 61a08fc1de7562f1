"""Starting a game, and looking after its files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cardgen.api.common import Out, Source, finish, in_memory, load, opened, project, refuse_without_list
from cardgen.kits.choices import KitChoices
from cardgen.load.folder import Folder
from cardgen.model.files import Batch, File, OutputFile, Result
from cardgen.model.project import Project
from cardgen.runtime.diagnostics import Report, WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.requests import checked, takes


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
    from cardgen.jobs.author.scaffold import copied_files, id_from, starter_files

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
        return Result(Path(), in_memory(files), notes, report.diagnostics)
    from cardgen.disk.game_folder import write_game

    names = write_game(Path(out), ((file.name, file.data) for file in files))
    written = tuple(OutputFile(Path(out, name), 0, "", name) for name in names)
    return Result(Path(out), written, notes, report.diagnostics)


@checked
def schemas(out: Out = ".") -> Result:
    """Make JSON Schemas for an editor, in `out/schemas/`. The notes give the comment that each kind of file needs."""
    from cardgen.jobs.author.schema import schema_files, schema_line

    examples = {"game": "game.yaml", "cards": "cards.yaml", "rules": "rules.yaml", "template": "templates/*.yaml"}
    notes = [f"{name:<18}{schema_line(kind, name)}" for kind, name in examples.items()]
    return _into_game(Batch("", [File(name, data) for name, data in schema_files().items()], notes), out)


@checked
def version(game: Source, name: str, out: Out) -> Result:
    """Record the game as it is now, as `out/versions/<name>.zip`. `out` is the game's own folder."""
    from cardgen.jobs.author.record import version_batch

    read = opened(project(game))
    return _into_game(version_batch(read, name), out, read.project)


@checked
def upgrade(game: Source, out: Out) -> Result:
    """Rewrite a format 1 game's files for format 2, if no page changes. `out` is the game's own folder."""
    from cardgen.jobs.author.upgrade import upgrade_batch

    read = load(game)
    return _into_game(upgrade_batch(read), out, read.project)


def _into_game(batch: Batch, out: Out, source: Project | None = None) -> Result:
    """A file is replaced only if it is still as it was in the `source` that the job read."""
    if out is None:
        return finish(batch, None)
    from cardgen.disk.game_folder import FileChange, change_files

    folder, files = Path(out), list(batch.products)
    seen = source if source and source.folder == folder.resolve() else Folder(folder)
    before = {file.name: seen.read(file.name) for file in files if seen.has_file(file.name)}
    change_files(folder, [FileChange(file.name, before.get(file.name), file.data) for file in files])
    written = tuple(OutputFile(folder / file.name, 0, file.how, file.name) for file in files)
    return Result(folder, written, tuple(batch.notes), tuple(batch.warnings))
