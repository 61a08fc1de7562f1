"""A document's pages on sheets that are folded once, and put one inside another."""

from collections.abc import Sequence
from dataclasses import replace

from cardgen.model.frame import Frame, Group, Item, Page
from cardgen.model.geometry import move, rectangle, turn
from cardgen.model.printer import Printer
from cardgen.model.units import Size


def for_half_sheets(printer: Printer) -> Printer:
    """The printer that a booklet's pages are set for."""
    return replace(printer, paper=f"{min(printer.size):g}x{max(printer.size) / 2:g}mm")


def booklet_sheets(pages: Sequence[Page], printer: Printer) -> list[Page]:
    """Each sheet's outside, then its inside. They are upright on the paper, so that they turn over as cards do.

    Blank pages at the end fill the last sheet. A landscape page lies on its side, so the booklet opens upward.
    """
    faces: list[Frame | None] = [*(page.frame for page in pages), *[None] * (-len(pages) % 4)]
    paper = printer.size
    spread = Size(max(paper), min(paper))
    sides = []
    for first in range(len(faces) // 2):
        inside = first % 2
        pair = (faces[first], faces[-1 - first]) if inside else (faces[-1 - first], faces[first])
        halves = tuple(_half(face, index, spread) for index, face in enumerate(pair) if face)
        # The fold is parallel to the short edge, so a sheet that turns on its long edge arrives upside down.
        angle = (90 if paper.width < paper.height else 0) + (180 if inside and printer.sides != "short-edge" else 0)
        matrix = move(-spread.width / 2, -spread.height / 2).then(turn(angle)).then(move(*(side / 2 for side in paper)))
        sides.append(Page(Frame(paper, [Group(halves, matrix)])))
    return sides


def _half(face: Frame, index: int, spread: Size) -> Item:
    angle = -90 if (face.size.width > face.size.height) != (spread.width / 2 > spread.height) else 0
    x, y = face.box.centre
    matrix = move(-x, -y).then(turn(angle)).then(move(spread.width * (1 + 2 * index) / 4, spread.height / 2))
    return Group((face,), matrix, rectangle(face.box))
