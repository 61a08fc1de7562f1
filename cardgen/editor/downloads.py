"""The requests that end in a file. Each starts afresh, so the file is what the command line would write."""

import io
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.editor.estimate import pack_steps
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.order import PrintOrder, laid_to_controls, read_order, read_printer
from cardgen.editor.page_request import PageRequest, Reply
from cardgen.editor.wording import in_words
from cardgen.export.request import LEAST_DPI, MOST_BLEED, TARGETS, Request
from cardgen.export.zips import add_file
from cardgen.jobs.cards import lay_out
from cardgen.jobs.classroom.class_set import class_batch
from cardgen.jobs.classroom.layout import lay_out_class
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.jobs.pack import pack_batch
from cardgen.jobs.steps import plain_steps, steps_file
from cardgen.load.game import read_game
from cardgen.model.files import Batch, File
from cardgen.model.game import Game
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.script import own_language

if TYPE_CHECKING:
    from cardgen.editor.studio import Studio

_MOST_DPI = 2400


def download(studio: "Studio", asked: PageRequest) -> Reply:
    game = _as_saved(studio, asked)
    with laid_to_controls(asked, game):
        order = read_order(asked, game, studio.printer)
        return zipped(_batch(draw_game(game, order.edition), order), asked.language)


def test_sheet(studio: "Studio", asked: PageRequest) -> Reply:
    from cardgen.jobs.calibration import calibration_batch

    fields = msg("Move backs right (mm)"), msg("Move backs down (mm)")
    (sheet,) = calibration_batch(read_printer(asked, studio.printer), own_language(asked.language), fields).products
    return Reply({"name": sheet.name, "type": "application/pdf"}, sheet.data)


def export(studio: "Studio", asked: PageRequest) -> Reply:
    from cardgen.jobs.exports import export_batch

    game = _as_saved(studio, asked)
    with laid_to_controls(asked, game):
        request = _export_request(asked)
        drawn = draw_game(game, studio.proof(asked).edition)
        return zipped(export_batch(drawn, request, None), asked.language, with_notes=True)


def zipped(batch: Batch, language: str, *, with_notes: bool = False) -> Reply:
    """Its warnings go in the zip too, for whoever prints it later."""
    steps: list[str] = []
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for product in batch.products:
            add_file(archive, product.name, product.data)
            if product.how:
                steps.append(joined([product.name, product.how], ": "))
        steps += batch.notes
        if with_notes and steps:
            add_file(archive, "next-steps.txt", _text(in_words(steps, language)))
        warnings = [
            replace(found, message=in_words(found.message, language), hint=in_words(found.hint, language))
            for found in batch.warnings
        ]
        if warnings:
            add_file(archive, "warnings.txt", _text(found.worded(language) for found in warnings))
    name = f"{batch.folder.replace('/', '-')}.zip"
    answer = {"name": name, "type": "application/zip", "faults": diagnostics_json(batch.warnings), "steps": steps}
    return Reply(answer, file.getvalue())


def _as_saved(studio: "Studio", asked: PageRequest) -> Game:
    return read_game(studio.read(asked.text("game")).project)


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _batch(drawn: DrawnGame, order: PrintOrder) -> Batch:
    if order.for_class:
        return class_batch(lay_out_class(drawn, order.printer, order.for_class))
    if order.worksheets:
        from cardgen.jobs.worksheet import worksheet_batch

        batch = worksheet_batch(drawn, order.printer, order.worksheets)
        steps = plain_steps(order.printer)
    else:
        batch = pack_batch(drawn, order.printer, copies=order.copies, save_paper=order.save_paper)
        steps = pack_steps(lay_out(drawn, drawn.counts, order.printer))
    files: list[File] = list(batch.products)
    return replace(batch, products=[steps_file(drawn, order.printer, steps, files), *files])


def _export_request(asked: PageRequest) -> Request:
    to = asked.choice("to", TARGETS) or TARGETS[0]
    if to != "png":
        asked.stop_if_wrong()
        return Request(to, base_url=asked.text("base_url").strip() or None)
    dpi = asked.whole("dpi", LEAST_DPI, _MOST_DPI)
    bleed, corners = asked.length("bleed", 0, MOST_BLEED), asked.length("corners", 0, MOST_BLEED)
    asked.stop_if_wrong()
    return Request(to, dpi, bleed, corners)
