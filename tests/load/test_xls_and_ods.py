import io
import random
import zipfile

import pytest
import xlwt
from loading import grid_of

from cardgen.runtime.diagnostics import CardgenError

NAMES = " ".join(f'xmlns:{name}="urn:{name}"' for name in ["office", "table", "text", "style", "calcext"])
STYLES = """<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
<style:style style:name="out"><style:text-properties style:text-line-through-style="solid"/></style:style>
<style:style style:name="hid"><style:table-properties table:display="false"/></style:style>"""


def xls():
    book = xlwt.Workbook()
    book.add_sheet("Old").write(0, 0, "x")
    book.get_sheet(0).visibility = 1
    sheet = book.add_sheet("Cards")
    for column, (value, code) in enumerate(
        [("りんご", "@"), (2, "general"), (0.25, "0%"), (7, "000"), (True, "general")]
    ):
        sheet.write(0, column, value, xlwt.easyxf(num_format_str=code))
    sheet.write_rich_text(0, 5, ["10", ("2", xlwt.easyfont("escapement superscript"))])
    sheet.write(1, 0, 45357, xlwt.easyxf(num_format_str="M/D/YY"))
    sheet.row(1).set_cell_error(1, "#REF!")
    sheet.write(1, 2, "gone", xlwt.easyxf("font: struck_out on"))
    sheet.write_merge(1, 1, 3, 4, "both")
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(cells, row="", column=""):
    old = '<table:table table:name="Old" table:style-name="hid"><table:table-row><table:table-cell><text:p>x</text:p></table:table-cell></table:table-row></table:table>'
    rest = '<table:table-row table:number-rows-repeated="1048575"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    cards = f'<table:table table:name="Cards"><table:table-column {column}/><table:table-row {row}>{cells}</table:table-row>{rest}</table:table>'
    body = f"<office:automatic-styles>{STYLES}</office:automatic-styles><office:body><office:spreadsheet>{old}{cards}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", f"<office:document-content {NAMES}>{body}</office:document-content>")
    return file.getvalue()


def cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def test_xls_cells_read_as_they_are_shown_or_say_why_not():
    grid = grid_of(xls(), "t.xls")
    shown, unclear = grid.rows
    assert [(found.text, found.trouble) for found in shown] == [
        (text, None) for text in ["りんご", "2", "25%", "007", "TRUE", "10²"]
    ]
    for found, cause in zip(unclear, ["region", "#REF!", "", "merged", "merged"], strict=False):
        assert cause in found.trouble.message if cause else found.text.runs[0].look.struck
    assert grid.notes == ("t.xls: sheets read: 'Cards'; skipped: 'Old' (hidden)",)
    assert grid_of(xls(), "t.xls", language="ja").rows[1][0].text == "2024/3/6"


@pytest.mark.parametrize(
    ("xml", "expected", "cause"),
    [
        (cell("25%", 'office:value-type="percentage" office:value="0.25"'), ["25%"], None),
        (cell('a<text:s text:c="2"/>b</text:p><text:p>c'), ["a  b\nc"], None),
        (cell("x", 'table:number-columns-repeated="2"'), ["x", "x"], None),
        (cell('10<text:span text:style-name="up">2</text:span>!'), ["10²!"], None),
        (
            cell("<text:ruby><text:ruby-base>山</text:ruby-base><text:ruby-text>やま</text:ruby-text></text:ruby>"),
            ["山"],
            None,
        ),
        (
            "<table:table-cell><office:annotation><text:p>why?</text:p></office:annotation><text:p>x</text:p></table:table-cell>",
            ["x"],
            None,
        ),
        ('<table:table-cell office:value-type="float" office:value="3"/>', ["3"], None),
        (cell("#1", 'table:formula="of:=A9" office:string-value="#1"'), ["#1"], None),
        (cell('<text:span text:style-name="out">3</text:span>2'), ["2"], None),
        (
            cell("#DIV/0!", 'table:formula="of:=1/0" office:value-type="string" calcext:value-type="error"'),
            ["#DIV/0!"],
            "error",
        ),
        (cell("x", 'table:number-columns-spanned="2"') + "<table:covered-table-cell/>", ["x"], "merged"),
        ('<table:table-cell table:formula="of:=1+1"/>', ["="], "no saved result"),
    ],
)
def test_ods_cells(xml, expected, cause):
    [row] = grid_of(ods(xml), "t.ods").rows
    assert [found.text for found in row] == expected
    assert cause in row[0].trouble.message if cause else row[0].trouble is None


def test_an_ods_cell_repeated_past_the_limit():
    with pytest.raises(CardgenError, match=r"t\.ods: .*cells in a table"):
        grid_of(ods(cell("x", 'table:number-columns-repeated="16384"'), 'table:number-rows-repeated="99999"'), "t.ods")


def test_a_damaged_xls_gives_a_grid_or_a_fault():
    chance, outcomes, sound = random.Random(1), set(), xls()
    for _ in range(150):
        data = bytearray(sound)
        for _ in range(3):
            data[chance.randrange(512, 2200)] = chance.randrange(256)
        try:
            assert grid_of(bytes(data), "t.xls").rows
            outcomes.add("read")
        except CardgenError as error:
            assert all(found.file and found.hint for found in error.diagnostics)
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_an_xls_sheets_hidden_rows_and_columns_are_known():
    sheet = (book := xlwt.Workbook()).add_sheet("List")
    for row, word in enumerate("abc"):
        sheet.write(row, 0, word)
    sheet.row(1).hidden = sheet.col(2).hidden = True
    book.save(file := io.BytesIO())
    read = grid_of(file.getvalue(), "t.xls").sheet
    assert (set(read.hidden_rows), set(read.hidden_columns)) == ({1}, {2})


@pytest.mark.parametrize(("visibility", "hidden"), [("visible", set()), ("collapse", {0}), ("filter", {0})])
def test_an_ods_sheets_hidden_rows_and_columns_are_known(visibility, hidden):
    read = grid_of(ods(cell("a"), *[f'table:visibility="{visibility}"'] * 2), "t.ods").sheet
    assert set(read.hidden_rows) == set(read.hidden_columns) == hidden


def test_an_ods_cells_picture_is_read_and_its_description_is_not():
    frame = '<table:frame><table:image table:href="Pictures/a.png"><text:p>alt</text:p></table:image></table:frame>'
    file = io.BytesIO(ods(cell("apple") + f"<table:table-cell>{frame}</table:table-cell>"))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("Pictures/a.png", b"picture")
    [[word, picture]] = grid_of(file.getvalue(), "t.ods").rows
    assert (word.text, picture.text, picture.picture.read()) == ("apple", "", b"picture")
