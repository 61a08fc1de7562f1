"""One line of the program's own text, such as a sheet's caption."""

from cardgen.model.frame import BLACK, Colour, Frame
from cardgen.model.units import Size
from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import CardgenError
from cardgen.text.fitting import break_block
from cardgen.text.fonts import Fonts
from cardgen.text.markup import as_is
from cardgen.text.paragraph import Paragraph
from cardgen.text.style import Style


def label(text: str, size: float, fonts: Fonts | None = None, *, bold: bool = False, colour: Colour = BLACK) -> Frame:
    """A frame just as large as the text. A label is no part of the game, so it leaves out what no font has."""
    fonts = fonts or Fonts()
    style = Style(size, bold=bold, colour=colour, direction="ltr")

    def measured(words: str) -> Paragraph | None:
        try:
            return Paragraph(as_is(" ".join(words.split()) or " "), fonts, style)
        except CardgenError:
            return None

    with ledger.recording():
        paragraph = measured(text[:200]) or measured("".join(filter(measured, text[:200])).strip(" ·")) or measured("")
        assert paragraph
        block = break_block(paragraph, style, 1e6)
        return Frame(Size(max(block.width, 0.01), block.height), block.items(0, 0, block.width))
