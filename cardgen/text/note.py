"""The program's own wording in a box, for pages that belong to no template."""

from cardgen.model.frame import Item
from cardgen.model.units import Box
from cardgen.text.fitting import fit
from cardgen.text.fonts import Fonts
from cardgen.text.markup import parse
from cardgen.text.paragraph import Paragraph
from cardgen.text.style import Style


def note(markup: str, box: Box, style: Style, *, middle: bool = False) -> list[Item]:
    """Shrinks by a quarter at most. It hangs from the top of the box, unless it is set in the `middle`."""
    paragraph = Paragraph(parse(markup), Fonts(), style)
    block = fit(lambda _: paragraph, style, box, style.size * 0.75)
    top = box.y + (box.height - block.height) / 2 if middle else box.y
    return block.items(box.x, top, box.width)
