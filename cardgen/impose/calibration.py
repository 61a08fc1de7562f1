"""The printer test sheet.

The scales are on the back, and are read from there against two lines on the front. How far a line lies from its
scale's zero is then the back offset itself, whichever way the sheet flips.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from cardgen.impose import calibration_words as words
from cardgen.impose.calibration_scales import LINE, PITCH, READINGS, centred, rule, signed, staircase
from cardgen.impose.grid import flipped
from cardgen.model.frame import BLACK, Frame, Group, Item, Page, Shape
from cardgen.model.geometry import Matrix, ellipse, move, polyline, rectangle, turn
from cardgen.model.printer import Printer
from cardgen.model.units import Box, Size
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import Message, msg, worded
from cardgen.runtime.options import Option
from cardgen.text.label import note
from cardgen.text.style import Style

# One upright design is scaled and turned to the paper. Its middle band is kept clear of the front's text.
_DESIGN = Size(166, 240)
_SMALLEST, _LARGEST = 0.75, 1.4
_UPRIGHT, _LEVEL, _RING = (20, 124), (103.5, 162), (146, 112)
_HALF_LINE = len(READINGS) * PITCH / 2 + 5


def calibration_pages(printer: Printer, languages: Sequence[str], fields: Sequence[str] = ()) -> list[Page]:
    """`fields` has the labels of a form's fields for X and for Y. Without them, the sheet names the command."""
    paper, matrix = printer.size, _placement(printer)
    sheet = _Sheet(printer, languages, fields, matrix)
    flip = flipped(paper, printer.mirrors_across)
    front = Group(tuple(sheet.front()), matrix), Group(tuple(sheet.sights()), matrix.then(flip))
    back = Group(tuple(sheet.back()), matrix.then(move(*printer.back_offset)))
    return [Page(Frame(paper, front)), Page(Frame(paper, [back]))]


def _placement(printer: Printer) -> Matrix:
    paper = printer.size
    turned = paper.width > paper.height
    design = _DESIGN.turned() if turned else _DESIGN
    lost_x, lost_y = (2 * (max(printer.margin, 9) + abs(shift)) for shift in printer.back_offset)
    scale = min(_LARGEST, (paper.width - lost_x) / design.width, (paper.height - lost_y) / design.height)
    if scale < _SMALLEST:
        width = math.ceil(design.width * _SMALLEST + lost_x)
        height = math.ceil(design.height * _SMALLEST + lost_y)
        message = msg(
            "the test sheet does not fit on {paper} paper with a {margin:g} mm margin",
            paper=printer.paper_name,
            margin=printer.margin,
        )
        least = Option("paper", f"{width}x{height}mm")
        raise WrongCall("paper", message, msg("with this margin and offset it needs {paper} or larger", paper=least))
    about_centre = move(-_DESIGN.width / 2, -_DESIGN.height / 2).then(turn(-90 if turned else 0))
    return about_centre.then(move(paper.width / 2, paper.height / 2, scale))


@dataclass(frozen=True)
class _Sheet:
    printer: Printer
    languages: Sequence[str]
    fields: Sequence[str]
    matrix: Matrix

    @property
    def mm(self) -> float:
        return 1 / self.matrix.zoom

    def say(self, message: Message, joint: str = "\n") -> str:
        offset = "{:g},{:g}".format(*self.printer.back_offset)
        edge = words.SHORT_EDGE if self.printer.sides == "short-edge" else words.LONG_EDGE
        return joint.join(worded(message.given(edge=edge, offset=offset), language) for language in self.languages)

    def step(self, number: int, message: Message, box: Box) -> list[Item]:
        disc = Box(box.x, box.y - 1.6, 7, 7)
        style = Style(9 if len(self.languages) > 1 else 10.5, line_height=1.6, wrap="anywhere")
        return [
            Shape(ellipse(disc), None, BLACK, 0.4),
            centred(str(number), *disc.centre, 11, bold=True),
            *note(self.say(message), box._replace(x=box.x + 10, width=box.width - 10), style),
        ]

    def head(self, side: Message) -> list[Item]:
        about = f"**{self.say(side, ' / ')}**\n{self.printer.paper_name}"
        return [
            *note(self.say(words.TITLE, "  "), Box(0, 0, 120, 9), Style(17, "rounded"), middle=True),
            *note(about, Box(126, 1, 40, 8.5), Style(8.5, align="right"), middle=True),
            Shape(polyline((0, 11.5), (_DESIGN.width, 11.5)), None, BLACK, 0.7),
        ]

    def front(self) -> list[Item]:
        return [
            *self.head(words.FRONT),
            *self.step(1, words.FEED if self.printer.split else words.PRINT, Box(0, 20, 166, 30)),
            *note(self.say(words.LINES), Box(33, 112, 100, 16), Style(8, align="center", line_height=1.6), middle=True),
            *self.step(2, words.SCALE, Box(0, 197, 166, 26)),
            *rule(10, 239, self.mm),
        ]

    def sights(self) -> list[Item]:
        """The front's lines and dot, as they show through from the back."""
        (x, middle), (centre, y) = _UPRIGHT, _LEVEL
        lines = (
            ((x, middle - _HALF_LINE), (x, middle + _HALF_LINE)),
            ((centre - _HALF_LINE, y), (centre + _HALF_LINE, y)),
        )
        return [Shape(lines, None, BLACK, LINE * self.mm), Shape(ellipse(Box(*_RING, 0, 0).grown(2.5)), BLACK)]

    def back(self) -> list[Item]:
        # On landscape paper the design is turned, so each scale measures the page's other axis.
        if self.matrix.a:
            upright, level, upright_sign = "X", "Y", 1
        else:
            upright, level, upright_sign = "Y", "X", -1
        return [
            *self.head(words.BACK),
            *self.step(3, words.LIGHT, Box(0, 20, 166, 30)),
            Shape(ellipse(Box(*_RING, 0, 0).grown(11.5)), None, BLACK, 0.5),
            *note(self.say(words.RING), Box(130, 125, 32, 7.5), Style(7.5, align="center")),
            *self.scale(upright, Box(0, 54, 40, 131), _UPRIGHT, upright_sign),
            *self.scale(level, Box(43, 137, 123, 48), _LEVEL, 1),
            *self.step(4, words.READ, Box(46, 57, 120, 38)),
            *self.example(66, 114),
            *self.step(5, self.last_step(), Box(0, 191, 166, 23)),
            *self.answers(216),
        ]

    def last_step(self) -> Message:
        if any(self.printer.back_offset):
            return words.ADD_FORM if self.fields else words.ADD
        return words.SAVE_FORM if self.fields else words.SAVE

    def scale(self, axis: str, box: Box, centre: tuple[float, float], sign: int) -> list[Item]:
        upright = box.height > box.width
        return [
            Shape(rectangle(box, 3), None, BLACK, 0.2),
            centred(axis, box.x + 6, box.y + 6, 17, bold=True),
            centred("mm", box.right - 6, box.y + 6, 8),
            *staircase(centre, self.mm, upright=upright, sign=sign),
        ]

    def example(self, x: float, y: float) -> list[Item]:
        larger = 3
        line = Shape(polyline((x - larger / 2, y - 14), (x - larger / 2, y + 14)), None, BLACK, 0.3, dash=(0.3, 0.5))
        return [
            *staircase((x, y), larger, READINGS[10:15], upright=True),
            line,
            *note(self.say(words.EXAMPLE), Box(x + 18, y - 8, 46, 16), Style(8.5, line_height=1.6), middle=True),
        ]

    def answers(self, y: float) -> list[Item]:
        items: list[Item] = []
        applied = any(self.printer.back_offset)
        for x, axis, shift in zip((10, 90), "XY", self.printer.back_offset, strict=True):
            lead = f"**{axis}** = {signed(shift)} ＋" if applied else f"**{axis}** ="
            items += note(lead, Box(x, y, 30, 10), Style(11, align="right"), middle=True)
            items.append(Shape(rectangle(Box(x + 32, y, 18, 10), 1.5), None, BLACK, 0.3))
            if applied:
                items.append(centred("=", x + 54, y + 5, 11))
                items.append(Shape(rectangle(Box(x + 58, y, 18, 10), 1.5), None, BLACK, 0.3))
            else:
                items.append(centred("mm", x + 54, y + 5, 8))
        if self.fields:
            return [*items, *self.field_names(y + 13)]
        box = Box(10, y + 13, 156, 10.8)
        command = note("cardgen printer --back-offset X,Y", box, Style(13, bold=True, align="center"), middle=True)
        return [*items, Shape(rectangle(box, 2), None, BLACK, 0.5), *command]

    def field_names(self, y: float) -> list[Item]:
        items: list[Item] = []
        for x, axis, field in zip((10, 90), "XY", self.fields, strict=True):
            box = Box(x, y, 76, 10.8)
            names = "\n".join(f"{axis} → {worded(field, language)}" for language in self.languages)
            items.append(Shape(rectangle(box, 2), None, BLACK, 0.5))
            items += note(names, box.grown(-0.8), Style(10.5, bold=True, align="center"), middle=True)
        return items
