"""The program's own words, such as a sheet's caption, on pages that belong to no template."""

from cardgen.model.frame import BLACK, Colour, Frame, Item
from cardgen.model.units import Box, Size
from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import CardgenError
from cardgen.text.fitting import break_block, fit
from cardgen.text.fonts import Fonts
from cardgen.text.markup import as_is, parse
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


def note(markup: str, box: Box, style: Style, *, middle: bool = False) -> list[Item]:
    """Shrinks by a quarter at most. It hangs from the top of the box, unless it is set in the `middle`."""
    paragraph = Paragraph(parse(markup), Fonts(), style)
    block = fit(lambda _: paragraph, style, box, style.size * 0.75)
    top = box.y + (box.height - block.height) / 2 if middle else box.y
    return block.items(box.x, top, box.width)
