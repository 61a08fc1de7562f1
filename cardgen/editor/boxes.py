"""A game's own boxes, which have panels in place of cards."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from cardgen.jobs.drawn_game import DrawnGame
from cardgen.model.frame import Frame, Page
from cardgen.model.printer import Printer
from cardgen.runtime.diagnostics import Report


class ShownBox(NamedTuple):
    panels: Mapping[str, Frame]
    stale: bool = False


def shown_boxes(drawn: DrawnGame, printer: Printer, last: Mapping[str, ShownBox]) -> dict[str, ShownBox]:
    """By id. One with a fault keeps its last good panels; `preflight` is the one to report it."""
    boxes = {}
    for box in drawn.game.decks:
        if box.shape == "box":
            from cardgen.jobs.boxes import draw_box

            aside = replace(drawn, report=Report())
            boxes[box.id] = ShownBox({})
            with aside.report.catching():
                boxes[box.id] = ShownBox(draw_box(aside, box, printer))
            if aside.report.failed and box.id in last:
                boxes[box.id] = last[box.id]._replace(stale=True)
    return boxes


def box_files(drawn: DrawnGame, printer: Printer, copies: int = 1) -> dict[str, list[Page]]:
    """Each box's sheets, by its id. One that cannot be printed is reported and left out."""
    files = {}
    for box in drawn.game.decks:
        if box.shape == "box":
            from cardgen.jobs.boxes import box_sheets

            with drawn.report.catching(box.place):
                files[box.id] = box_sheets(drawn, box, printer, copies)
    return files
