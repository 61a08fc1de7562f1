"""The requests of the print and export forms. Each file is made afresh, so it is what the command line would write."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import replace

from cardgen import api
from cardgen.api.common import finish
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.gallery import pages_json
from cardgen.editor.orders import PrintOrder, batch_json, laid_to_controls, read_order, read_printer
from cardgen.editor.page_request import Json, PageRequest, Reply, WrongEntries
from cardgen.editor.studio import in_words
from cardgen.editor.workspace import Requests, Workspace
from cardgen.export.files import add_file
from cardgen.jobs.drawn_game import draw_game
from cardgen.model.files import Result
from cardgen.model.game import Game
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.script import own_language


def estimate(workspace: Workspace, asked: PageRequest) -> Json:
    """The job itself, on the cards already drawn, with no PDF written."""
    game = workspace.read(asked.text("game")).sound()
    with laid_to_controls(asked, game):
        order = read_order(asked, game, workspace.printer)
        kept = workspace.edition(asked, order.edition)
        drawn = kept.drawn()
        batch = order.batch(drawn, None if order.job == "worksheets" else kept.documents(drawn, order.printer))
        drawn.report.stop_on_errors()
    first = pages_json(workspace, kept, ("first",), batch.first_sheet)
    return batch_json(batch, drawn.title) | {"first": first, "faults": diagnostics_json(batch.warnings)}


def download(workspace: Workspace, asked: PageRequest) -> Reply:
    game = _as_saved(workspace, asked)
    with laid_to_controls(asked, game):
        return zipped(printed(game, read_order(asked, game, workspace.printer)), asked.language)


def printed(game: Game, order: PrintOrder) -> Result:
    drawn = draw_game(game, order.edition)
    batch = order.batch(drawn)
    drawn.report.stop_on_errors()
    return finish(batch, None)


def test_sheet(workspace: Workspace, asked: PageRequest) -> Reply:
    from cardgen.jobs.calibration import calibration_batch

    fields = msg("Move backs right (mm)"), msg("Move backs down (mm)")
    (sheet,) = calibration_batch(read_printer(asked, workspace.printer), own_language(asked.language), fields).products
    return Reply({"name": sheet.name, "type": "application/pdf"}, sheet.data)


def export(workspace: Workspace, asked: PageRequest) -> Reply:
    game = _as_saved(workspace, asked)
    with laid_to_controls(asked, game):
        options: Json = {"to": "png"} | read_order(asked, game, workspace.printer, "export").options
        if options["to"] == "tts" and "base_url" not in options:
            # A browser is not told where its download goes.
            raise WrongEntries(base_url=msg("Tabletop Simulator must know where the pictures will be. Type a folder."))
        result = api.export(game, out=None, edition=workspace.edition(asked).edition, **options)
        return zipped(result, asked.language, with_notes=True)


def zipped(result: Result, language: str, *, with_notes: bool = False) -> Reply:
    """Its warnings go in the zip too, for whoever prints it later."""
    files = {file.name: file.data for file in result.files}
    left_out = list(result.figures.get("left_out", ()))
    steps: list[str] = [joined([file.name, file.how], ": ") for file in result.files if file.how]
    steps += [note for note in result.notes if note not in left_out]
    if with_notes and (left_out or steps):
        files["next-steps.txt"] = _text(in_words([*left_out, *steps], language))
    warnings = [
        replace(found, message=in_words(found.message, language), hint=in_words(found.hint, language))
        for found in result.warnings
    ]
    if warnings:
        files["warnings.txt"] = _text(found.worded(language) for found in warnings)
    answer, file = zip_reply("-".join(result.folder.parts), files)
    return Reply(answer | {"faults": diagnostics_json(result.warnings), "steps": steps, "notes": left_out}, file)


def zip_reply(name: str, files: Mapping[str, bytes]) -> Reply:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for inner, data in files.items():
            add_file(archive, inner, data)
    return Reply({"name": f"{name}.zip", "type": "application/zip"}, file.getvalue())


def _as_saved(workspace: Workspace, asked: PageRequest) -> Game:
    return api.load(workspace.read(asked.text("game")).project, partial=True)


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


REQUESTS: Requests = {"estimate": estimate, "download": download, "test-sheet": test_sheet, "export": export}
