"""The requests that end in a file. Each starts afresh, so the file is what the command line would write."""

import io
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from cardgen import api
from cardgen.api.common import finish
from cardgen.editor.estimate import order_batch
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.forms import JOBS
from cardgen.editor.order import PrintOrder, laid_to_controls, order_edition, read_order, read_printer
from cardgen.editor.page_request import PageRequest, Reply, WrongEntries
from cardgen.editor.wording import in_words
from cardgen.editor.workspace import Requests, Workspace
from cardgen.export.files import add_file
from cardgen.jobs.drawn_game import draw_game
from cardgen.model.files import Result
from cardgen.model.game import Game
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.requests import options_of
from cardgen.runtime.script import own_language


def download(workspace: Workspace, asked: PageRequest) -> Reply:
    game = _as_saved(workspace, asked)
    with laid_to_controls(asked, game):
        return zipped(printed(game, read_order(asked, game, workspace.printer)), asked.language)


def printed(game: Game, order: PrintOrder) -> Result:
    """With a page of steps, where the job has no plan of its own."""
    if order.fonts:
        # The Python interface finds a register's fonts beside its file, and the page has no such file.
        return finish(order_batch(draw_game(game, order_edition(order)), order), None)
    job = getattr(api, JOBS[order.job])
    steps = {"steps": True} if "steps" in options_of(job) else {}
    result: Result = job(game, out=None, edition=order.edition, printer=order.printer, **steps, **order.options)
    return result


def test_sheet(workspace: Workspace, asked: PageRequest) -> Reply:
    from cardgen.jobs.calibration import calibration_batch

    fields = msg("Move backs right (mm)"), msg("Move backs down (mm)")
    (sheet,) = calibration_batch(read_printer(asked, workspace.printer), own_language(asked.language), fields).products
    return Reply({"name": sheet.name, "type": "application/pdf"}, sheet.data)


def export(workspace: Workspace, asked: PageRequest) -> Reply:
    game = _as_saved(workspace, asked)
    with laid_to_controls(asked, game):
        options: dict[str, Any] = {"to": "png"} | read_order(asked, game, workspace.printer, "export").options
        if options["to"] == "tts" and "base_url" not in options:
            # A browser is not told where its download goes.
            raise WrongEntries(base_url=msg("Tabletop Simulator must know where the pictures will be. Type a folder."))
        result = api.export(game, out=None, edition=workspace.edition(asked).edition, **options)
        return zipped(result, asked.language, with_notes=True)


def zipped(result: Result, language: str, *, with_notes: bool = False) -> Reply:
    """Its warnings go in the zip too, for whoever prints it later."""
    left_out = list(result.figures.get("left_out", ()))
    steps: list[str] = []
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for product in result.files:
            add_file(archive, product.name, product.data)
            if product.how:
                steps.append(joined([product.name, product.how], ": "))
        steps += [note for note in result.notes if note not in left_out]
        if with_notes and (left_out or steps):
            add_file(archive, "next-steps.txt", _text(in_words([*left_out, *steps], language)))
        warnings = [
            replace(found, message=in_words(found.message, language), hint=in_words(found.hint, language))
            for found in result.warnings
        ]
        if warnings:
            add_file(archive, "warnings.txt", _text(found.worded(language) for found in warnings))
    name = f"{'-'.join(result.folder.parts)}.zip"
    answer = {"name": name, "type": "application/zip", "faults": diagnostics_json(result.warnings), "steps": steps}
    return Reply(answer | {"notes": left_out}, file.getvalue())


def _as_saved(workspace: Workspace, asked: PageRequest) -> Game:
    return api.load(workspace.read(asked.text("game")).project, partial=True)


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


REQUESTS: Requests = {"download": download, "test-sheet": test_sheet, "export": export}
