import pytest
from kit import characters

from cardgen.export.pdf import write_pdf
from cardgen.impose.booklet import booklet_sheets, for_half_sheets
from cardgen.model.frame import Frame, Group, Page
from cardgen.model.geometry import move
from cardgen.model.printer import Printer
from cardgen.text.fitting import label


@pytest.mark.parametrize("sides", ["long-edge", "short-edge"])
def test_each_page_has_the_next_behind_it_the_same_way_up(sides):
    printer = Printer(sides=sides)
    size = for_half_sheets(printer).size
    size = size if size.width < size.height else size.turned()
    # Each number is at the middle of its page's top.
    pages = [Page(Frame(size, [Group((label(str(n), 10),), move(size.width / 2 - 1, 10))])) for n in range(1, 8)]
    pdf = write_pdf(booklet_sheets(pages, printer))
    found = [{char: (left, top) for char, left, top, *_ in characters(pdf, side)} for side in range(4)]
    assert [set(side) for side in found] == [{"1"}, {"2", "7"}, {"3", "6"}, {"4", "5"}]
    for side, front, back in (0, "1", "2"), (2, "3", "4"), (2, "6", "5"):
        x, y = found[side + 1][back]
        behind = (210 - x, y) if printer.mirrors_across else (x, 297 - y)
        assert behind == pytest.approx(found[side][front], abs=4)
