"""Starting a game, and looking after its files."""

from os import PathLike
from pathlib import Path

from cardgen.api.finishing import Out, in_memory
from cardgen.build.schema import schema_files, schema_line
from cardgen.model.arguments import checked
from cardgen.model.diagnostics import WrongCall
from cardgen.model.files import File
from cardgen.model.messages import msg
from cardgen.model.options import Option
from cardgen.model.results import OutputFile, Result


@checked
def new(out: str | PathLike[str], *, source: str | PathLike[str] | None = None, lang: str | None = None) -> Result:
    """Make a game in the new or empty folder `out`: the starter with `lang` first, or a copy of `source`."""
    from cardgen.disk.new_game import copy_game, start_game

    if source is None:
        start_game(Path(out), lang or "en")
        return Result(Path(out), (), (), ())
    if lang:
        hint = msg("leave out {option} here, and give it when you build", option=Option("lang"))
        raise WrongCall("lang", msg("a copy keeps its own languages"), hint)
    return Result(Path(out), (), (), copy_game(Path(out), str(source)))


@checked
def schemas(out: Out = ".") -> Result:
    """Make JSON Schemas for an editor, in `out/schemas/`. The notes give the comment that each kind of file needs."""
    examples = {"game": "game.yaml", "cards": "cards.yaml", "rules": "rules.yaml", "template": "templates/*.yaml"}
    notes = tuple(f"{name:<18}{schema_line(kind, name)}" for kind, name in examples.items())
    files = [File(name, data) for name, data in schema_files().items()]
    if out is None:
        return Result(Path(), in_memory(files, Path()), notes, ())
    from cardgen.disk.new_game import write_schemas

    write_schemas(Path(out))
    return Result(Path(out), tuple(OutputFile(Path(out, file.name), 0, "", file.name) for file in files), notes, ())
