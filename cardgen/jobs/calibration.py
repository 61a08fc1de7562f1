"""The `calibrate` job: one sheet that measures a printer.

The scales are on the back, and are read from there against two lines on the front. How far a line lies from its
scale's zero is then the back offset itself, whichever way the sheet flips.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from cardgen.impose.grid import flipped
from cardgen.impose.marks import ticks
from cardgen.jobs.cards import EDGES, on_sheets, pdf_product
from cardgen.model.files import Batch
from cardgen.model.frame import BLACK, Frame, Group, Item, Page, Shape
from cardgen.model.geometry import Matrix, Point, centre_on, ellipse, move, polyline, rectangle, turn
from cardgen.model.lettering import Style
from cardgen.model.printer import Printer
from cardgen.model.units import Box, Size
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import Message, msg, msgc, worded
from cardgen.runtime.options import Option
from cardgen.text.fitting import label, note

_LANGUAGES = ("ja", "en")
_TITLE = msg("Printer test sheet")
_PRINT = msg(
    "**Print** with the paper and tray that you use for cards: **actual size (100%), two-sided, flip on the {edge}.**"
)
_FEED = msg(
    "**Print** page 1 at **actual size (100%)**, with the paper and tray that you use for cards. Turn the "
    "sheet over on its **{edge}**, and print page 2."
)
_SCALE = msg(
    "**Check the scale.** Measure this rule with a real one: 100 mm is 100%, and 97 mm is 97%. If it is not "
    "100 mm, turn off “fit to page” and print again."
)
_LIGHT = msg(
    "**Hold the sheet up to a window or lamp,** with this side towards you. If the dot is not in the ring, the"
    " sheet was flipped the wrong way: print again, flipping on the {edge}."
)
_READ = msg(
    "**Read X and Y.** On each scale, find the mark that lies on the long line showing through. Read its "
    "number, with the sign. If the line misses them all, save the nearest and test again."
)
_SAVE = msg(
    "**Save them.** Run this command with your two numbers for X,Y (such as 1.5,-0.5). Then make this sheet "
    "again: 0 and 0 means right."
)
_ADD = msg(
    "**Add, and save.** This sheet has the offset {offset} applied, so 0 and 0 means right. Otherwise add what"
    " you read, and run this command with the sums for X,Y."
)
_SAVE_FORM = msg(
    "**Type them in.** Type X and Y, with their signs, into the two fields of the print form that are named "
    "below. Then make this sheet again: 0 and 0 means right."
)
_ADD_FORM = msg(
    "**Add, and type them in.** This sheet has the offset {offset} applied, so 0 and 0 means right. Otherwise "
    "add what you read, and type the sums into the two fields of the print form that are named below."
)
# One upright design is scaled and turned to the paper. Its middle band is kept clear of the front's text.
_DESIGN = Size(166, 240)
_SMALLEST, _LARGEST = 0.75, 1.4
_UPRIGHT, _LEVEL, _RING = (20, 124), (103.5, 162), (146, 112)
_READINGS = [step / 2 for step in range(-12, 13)]
_PITCH = 4.6
# Wide enough to show through card, yet clear of the marks on either side of the right one.
_LINE = 0.4


def calibration_batch(printer: Printer, language: str, fields: Sequence[str] = ()) -> Batch:
    """An empty `language` gives both Japanese and English. The sheet is black on white, so it suits either ink.

    `fields` has the labels of a form's fields for X and for Y, which the sheet then names in place of the command.
    """
    if language and language not in _LANGUAGES:
        hint = msg("use ja or en, or leave {option} out for both", option=Option("lang"))
        raise WrongCall("lang", msg("the test sheet is not in '{language}'", language=language), hint)
    languages = [language] if language else list(_LANGUAGES)
    notes: list[str] = []
    if not printer.duplex:
        note = msg("{sides} uses no back offset, so the sheet tests a flip on the long edge.")
        notes.append(note.given(sides=Option("sides", printer.sides)))
        printer = replace(printer, sides="long-edge")
    if any(printer.back_offset):
        offset = "{:g},{:g}".format(*printer.back_offset)
        note = msg("The sheet has the back offset {offset} applied. Add what you read to it: 0 and 0 means right.")
        notes.append(note.given(offset=offset))
    how = msg("two-sided, flip on the {edge}")
    if printer.split:
        how = msg("page 1, then turn it over on the {edge} for page 2")
    product = pdf_product(
        "calibrate",
        _Sheet(printer, languages, fields).pages(),
        " / ".join(worded(_TITLE, code) for code in languages),
        on_sheets(1, printer, how.given(edge=EDGES[printer.sides])),
        "fronts" if printer.split else printer.sides,
        languages[0],
    )
    return Batch("calibrate", [product], notes)


def _placement(printer: Printer) -> Matrix:
    paper = printer.size
    turned = paper.width > paper.height
    design = _DESIGN.turned() if turned else _DESIGN
    lost_x, lost_y = (2 * (max(printer.margin, 9) + abs(shift)) for shift in printer.back_offset)
    scale = min(_LARGEST, (paper.width - lost_x) / design.width, (paper.height - lost_y) / design.height)
    if scale < _SMALLEST:
        width, height = math.ceil(design.width * _SMALLEST + lost_x), math.ceil(design.height * _SMALLEST + lost_y)
        message = msg("the test sheet does not fit on {paper} paper with a {margin:g} mm margin")
        hint = msg(
            "with this margin and offset it needs {paper} or larger", paper=Option("paper", f"{width}x{height}mm")
        )
        raise WrongCall("paper", message.given(paper=printer.paper_name, margin=printer.margin), hint)
    return (
        centre_on(_DESIGN, 0, 0).then(turn(-90 if turned else 0)).then(move(paper.width / 2, paper.height / 2, scale))
    )


class _Sheet:
    def __init__(self, printer: Printer, languages: Sequence[str], fields: Sequence[str]) -> None:
        self.printer, self.languages, self.fields = printer, languages, fields
        self.matrix = _placement(printer)
        # One true millimetre, in the design's units.
        self.mm = 1 / self.matrix.zoom

    def pages(self) -> list[Page]:
        printer, matrix = self.printer, self.matrix
        through = matrix.then(flipped(printer.size, printer.mirrors_across))
        front = Group(tuple(self.front()), matrix), Group(tuple(self.sights()), through)
        back = Group(tuple(self.back()), matrix.then(move(*printer.back_offset)))
        return [Page(Frame(printer.size, front)), Page(Frame(printer.size, [back]))]

    def say(self, message: Message, joint: str = "\n") -> str:
        offset = "{:g},{:g}".format(*self.printer.back_offset)
        edge = (
            msgc("test sheet", "short edge") if self.printer.sides == "short-edge" else msgc("test sheet", "long edge")
        )
        return joint.join(worded(message.given(edge=edge, offset=offset), language) for language in self.languages)

    def step(self, number: int, message: Message, box: Box) -> list[Item]:
        disc = Box(box.x, box.y - 1.6, 7, 7)
        style = Style(9 if len(self.languages) > 1 else 10.5, line_height=1.6, wrap="anywhere")
        words = note(self.say(message), box._replace(x=box.x + 10, width=box.width - 10), style)
        return [Shape(ellipse(disc), None, BLACK, 0.4), _centred(str(number), *disc.centre, 11, bold=True), *words]

    def head(self, side: Message) -> list[Item]:
        about = f"**{self.say(side, ' / ')}**\n{self.printer.paper_name}"
        return [
            *note(self.say(_TITLE, "  "), Box(0, 0, 120, 9), Style(17, "rounded"), middle=True),
            *note(about, Box(126, 1, 40, 8.5), Style(8.5, align="right"), middle=True),
            Shape(polyline((0, 11.5), (_DESIGN.width, 11.5)), None, BLACK, 0.7),
        ]

    def front(self) -> list[Item]:
        lines = self.say(msg("These two lines and the dot are read from the back."))
        return [
            *self.head(msgc("test sheet", "Front")),
            *self.step(1, _FEED if self.printer.split else _PRINT, Box(0, 20, 166, 30)),
            *note(lines, Box(33, 112, 100, 16), Style(8, align="center", line_height=1.6), middle=True),
            *self.step(2, _SCALE, Box(0, 197, 166, 26)),
            # The rule is 100 mm long, so that its measured length is the scale in per cent.
            Shape(ticks(10, 239, 100, {1: 2, 5: 3.2, 10: 4.5}, self.mm), None, BLACK, 0.15, "square"),
            *(_centred(str(n), 10 + n * self.mm, 232.5, 7, bold=n % 100 == 0) for n in range(0, 101, 10)),
        ]

    def sights(self) -> list[Item]:
        """The front's lines and dot, as they show through from the back."""
        (x, middle), (centre, y), reach = _UPRIGHT, _LEVEL, len(_READINGS) * _PITCH / 2 + 5
        lines = ((x, middle - reach), (x, middle + reach)), ((centre - reach, y), (centre + reach, y))
        return [Shape(lines, None, BLACK, _LINE * self.mm), Shape(ellipse(Box(*_RING, 0, 0).grown(2.5)), BLACK)]

    def back(self) -> list[Item]:
        # On landscape paper the design is turned, so each scale measures the page's other axis.
        upright, level, sign = ("X", "Y", 1) if self.matrix.a else ("Y", "X", -1)
        save, add = (_SAVE_FORM, _ADD_FORM) if self.fields else (_SAVE, _ADD)
        example = self.say(msg("This one reads −0.5"))
        return [
            *self.head(msgc("test sheet", "Back")),
            *self.step(3, _LIGHT, Box(0, 20, 166, 30)),
            Shape(ellipse(Box(*_RING, 0, 0).grown(11.5)), None, BLACK, 0.5),
            *note(self.say(msg("Dot in here")), Box(130, 125, 32, 7.5), Style(7.5, align="center")),
            *_scale_frame(upright, Box(0, 54, 40, 131)),
            *_staircase(_UPRIGHT, self.mm, _READINGS, upright=True, sign=sign),
            *_scale_frame(level, Box(43, 137, 123, 48)),
            *_staircase(_LEVEL, self.mm, _READINGS, upright=False),
            *self.step(4, _READ, Box(46, 57, 120, 38)),
            # The example is three times life size.
            *_staircase((66, 114), 3, _READINGS[10:15], upright=True),
            Shape(polyline((64.5, 100), (64.5, 128)), None, BLACK, 0.3, dash=(0.3, 0.5)),
            *note(example, Box(84, 106, 46, 16), Style(8.5, line_height=1.6), middle=True),
            *self.step(5, add if any(self.printer.back_offset) else save, Box(0, 191, 166, 23)),
            *self.answers(216),
            *self.destination(229),
        ]

    def answers(self, y: float) -> list[Item]:
        items: list[Item] = []
        applied = any(self.printer.back_offset)
        for x, axis, shift in zip((10, 90), "XY", self.printer.back_offset, strict=True):
            lead = f"**{axis}** = {_signed(shift)} ＋" if applied else f"**{axis}** ="
            items += note(lead, Box(x, y, 30, 10), Style(11, align="right"), middle=True)
            items.append(Shape(rectangle(Box(x + 32, y, 18, 10), 1.5), None, BLACK, 0.3))
            if applied:
                items += [
                    _centred("=", x + 54, y + 5, 11),
                    Shape(rectangle(Box(x + 58, y, 18, 10), 1.5), None, BLACK, 0.3),
                ]
            else:
                items.append(_centred("mm", x + 54, y + 5, 8))
        return items

    def destination(self, y: float) -> list[Item]:
        """The command that takes the answers, or the form's two fields."""
        if not self.fields:
            box = Box(10, y, 156, 10.8)
            command = note("cardgen printer --back-offset X,Y", box, Style(13, bold=True, align="center"), middle=True)
            return [Shape(rectangle(box, 2), None, BLACK, 0.5), *command]
        items: list[Item] = []
        for x, axis, field in zip((10, 90), "XY", self.fields, strict=True):
            box = Box(x, y, 76, 10.8)
            names = "\n".join(f"{axis} → {worded(field, language)}" for language in self.languages)
            items.append(Shape(rectangle(box, 2), None, BLACK, 0.5))
            items += note(names, box.grown(-0.8), Style(10.5, bold=True, align="center"), middle=True)
        return items


def _scale_frame(axis: str, box: Box) -> list[Item]:
    name = _centred(axis, box.x + 6, box.y + 6, 17, bold=True)
    return [Shape(rectangle(box, 3), None, BLACK, 0.2), name, _centred("mm", box.right - 6, box.y + 6, 8)]


def _staircase(centre: Point, mm: float, readings: Sequence[float], *, upright: bool, sign: float = 1) -> list[Item]:
    """A mark for each reading, that far from the centre line. They are strung out along it to leave room for numbers.

    A straight line meets only one of them, so unlike a vernier it has no false readings.
    """

    def point(across: float, along: float) -> Point:
        return (centre[0] + across, centre[1] + along) if upright else (centre[0] + along, centre[1] + across)

    reach = max(readings) * mm + 3
    number_reach = reach + (4.8 if upright else 2.4)
    items: list[Item] = []
    for index, reading in enumerate(readings):
        across, along = reading * sign * mm, (index - (len(readings) - 1) / 2) * _PITCH
        whole = reading % 1 == 0
        side = -1 if whole else 1
        items += [
            Shape(polyline(point(across, along - 1.9), point(across, along + 1.9)), None, BLACK, _LINE * mm),
            Shape(polyline(point(across + side * 1.2, along), point(side * reach, along)), None, BLACK, 0.1),
            _centred(_signed(reading), *point(side * number_reach, along), 8, bold=whole),
        ]
    return items


def _signed(value: float) -> str:
    return f"{value:+g}".replace("-", "−") if value else "0"


def _centred(text: str, x: float, y: float, size: float, *, bold: bool = False) -> Item:
    words = label(text, size, bold=bold)
    return Group(words.items, centre_on(words.size, x, y))
