"""One line of the program's own text, such as a sheet's caption."""

from cardgen.model.frame import BLACK, Colour, Frame
from cardgen.model.units import Size
from cardgen.text.fitting import break_block
from cardgen.text.fonts import DEFAULT, Fonts
from cardgen.text.markup import as_is
from cardgen.text.paragraph import Paragraph
from cardgen.text.setting import Style


def label(text: str, size: float, fonts: Fonts | None = None, *, bold: bool = False, colour: Colour = BLACK) -> Frame:
    """A frame just as large as the text. A label is no part of the game, so 〓 may stand in for a missing glyph."""
    fonts = fonts or Fonts()
    line = as_is(" ".join(text[:200].split())).text
    line = "".join(char if fonts.covering(char, DEFAULT, bold) else "〓" for char in line) or " "
    block = break_block(Paragraph(as_is(line), fonts, DEFAULT, bold, {}), Style(size, colour=colour), 1e6)
    return Frame(Size(max(block.width, 0.01), block.height), block.items(0, 0, block.width))
