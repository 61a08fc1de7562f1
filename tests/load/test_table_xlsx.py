import datetime
import io
import random
import re
import zipfile

import openpyxl
import pytest
from loading import grid_of
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Color

from cardgen.runtime.diagnostics import CardgenError
from cardgen.tables.runs import CellFont

SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
DAY = datetime.datetime(2024, 3, 6, 9, 5)


def book(value="x", code="General"):
    workbook = openpyxl.Workbook()
    for row in (["Title"], ["ID", "value"], ["a", value]):
        workbook.active.append(row)
    workbook.active["B3"].number_format = code
    return workbook


def saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def parts_of(workbook):
    with zipfile.ZipFile(io.BytesIO(saved(workbook))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def with_cell(cell, strings="<sst/>"):
    parts = parts_of(book())
    sheet = re.sub('<c r="B3".*?</c>', cell, parts[SHEET])
    if STRINGS not in parts["[Content_Types].xml"]:
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        listed = f'<Override PartName="/{STRINGS}" ContentType="{kind}"/></Types>'
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
    return parts | {SHEET: sheet, STRINGS: strings.replace("<sst", f'<sst xmlns="{MAIN}"')}


def cell_in(data, language="en"):
    _, header, row = grid_of(data, "t.xlsx", language=language).rows
    assert [cell.text for cell in header] == ["ID", "value"]
    assert row[1].place[:3] == ("t.xlsx", 3, "B")
    return row[1]


def value_in(data, language="en"):
    cell = cell_in(data, language)
    if cell.trouble:
        raise CardgenError([cell.trouble])
    return cell.text


def built_in(value, number):
    parts = with_cell(f'<c r="B3" s="1"><v>{value}</v></c>')
    styles = f'<styleSheet xmlns="{MAIN}"><cellXfs><xf/><xf numFmtId="{number}"/></cellXfs></styleSheet>'
    return zipped(parts | {"xl/styles.xml": styles})


@pytest.mark.parametrize(
    ("value", "code", "expected"),
    [
        (2.0, "General", "2"),
        (0, "General", "0"),
        (0.1 + 0.2, "General", "0.3"),
        (-1200, "General", "-1200"),
        (True, "General", "TRUE"),
        (None, "General", ""),
        ("007", "@", "007"),
        (7, "@", "7"),
        ("か\u3099_x000D_\nb", "0.00", "が\nb"),
        ("山田", '@"様"', "山田様"),
        (7, "000", "007"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (1.5, "0.0#", "1.5"),
        (0.25, "0%", "25%"),
        (1200, '#,##0"円"', "1,200円"),
        (1200, "[$¥-411]#,##0", "¥1,200"),
        (3, "+0;-0;0", "+3"),
        (-3, "0_);[Red]\\(0\\)", "(3)"),
        (0, "0;-0;", ""),
        (4901234567894, "0", "4901234567894"),
        (1234567, "000-0000", "123-4567"),
        (1234567, "#,##0,", "1,235"),
        (1234567, '0.0,,"M"', "1.2M"),
        (125000, '0\\.0,"万"', "12.5万"),
        (2500, '[>=1000]0.0,"K";0', "2.5K"),
        (250, '[>=1000]0.0,"K";0', "250"),
        (0.5, ".00", ".50"),
        (0, '_ * #,##0_ ;_ * \\-#,##0_ ;_ * "-"??_ ;_ @_ ', "-"),
        (-0.01, "0.0", "0.0"),
        (0.5, "# ?/8", "4/8"),
        (5 / 3, "# ?/?", "1 2/3"),
        (-1.25, "?/?", "-5/4"),
        (DAY, "yyyy/m/d", "2024/3/6"),
        (DAY, 'm"月"d"日"', "3月6日"),
        (DAY, "dd.mm.yy h:mm", "06.03.24 9:05"),
        (datetime.time(1, 30), "h:mm", "1:30"),
    ],
)
def test_cells_read_as_they_are_shown(value, code, expected):
    assert value_in(saved(book(value, code))) == expected


@pytest.mark.parametrize(
    ("value", "code", "cause"),
    [
        (DAY, "mm-dd-yy", "region"),
        (DAY, "d mmmm", "not supported"),
        (DAY, "[$-411]ggge", "not supported"),
        (DAY, "[$-F800]yyyy/m/d", "not supported"),
        (DAY, "hh:mm AM/PM", "not supported"),
        (12345, "0.0E+00", "not supported"),
        (1 / 3, "General", "shortened"),
        (4901234567894, "General", "shortened"),
        ("#REF!", "General", "#REF!"),
        ("=1+1", "General", "no saved result"),
    ],
)
def test_cells_whose_look_is_unknown_are_refused(value, code, cause):
    with pytest.raises(CardgenError, match=f"row 3, column B: .*{cause}"):
        value_in(saved(book(value, code)))


@pytest.mark.parametrize(
    ("value", "number", "expected"),
    [(-1200, 37, "-1,200"), (-1200, 38, "-1,200"), (1200, 6, "¥1,200"), (45357, 14, "2024/3/6"), (45357, 56, "3月6日")],
)
def test_regional_formats_are_japans_in_a_japanese_game_and_reported_in_others(value, number, expected):
    assert value_in(built_in(value, number), "ja") == expected
    elsewhere = cell_in(built_in(value, number))
    assert elsewhere.text == "(1,200)" if value < 0 else "region" in elsewhere.trouble.message


@pytest.mark.parametrize(
    ("look", "part", "expected", "kept"),
    [
        ({"vertAlign": "superscript"}, "2", "10² points", None),
        ({"vertAlign": "subscript"}, "2", "10₂ points", None),
        ({"rFont": "Arial", "color": "000000"}, "2", "102 points", None),
        ({"vertAlign": "superscript"}, "th", "10th points", CellFont(shift="superscript")),
        ({"strike": True}, "3", "10 points", CellFont(struck=True)),
        ({"b": True, "i": True}, "2", "102 points", CellFont(bold=True, italic=True)),
        ({"color": "FF0000"}, "2", "102 points", CellFont(colour="ff0000")),
        ({"color": Color(theme=5)}, "2", "102 points", CellFont(colour="c0504d")),
        ({"color": Color(indexed=12)}, "2", "102 points", CellFont(colour="0000ff")),
    ],
)
def test_rich_text_keeps_its_looks(look, part, expected, kept):
    cell = cell_in(saved(book(CellRichText("10", TextBlock(InlineFont(**look), part), " points"))))
    assert (cell.text, cell.trouble) == (expected, None)
    assert cell.text.runs[1] == (part, kept, "") if kept else type(cell.text) is str


def test_strict_xml_and_filters_that_openpyxl_refuses_still_open():
    parts = parts_of(book())
    odd = '<autoFilter ref="A2:B3"><filterColumn colId="0"><customFilters><customFilter val=" "/></customFilters></filterColumn></autoFilter>'
    parts[SHEET] = parts[SHEET].replace("</sheetData>", "</sheetData>" + odd)
    for name, xml in parts.items():
        xml = xml.replace(MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
        parts[name] = xml.replace(
            "schemas.openxmlformats.org/officeDocument/2006/", "purl.oclc.org/ooxml/officeDocument/"
        )
    assert value_in(zipped(parts)) == "x"


def test_the_1904_calendar():
    workbook = book(DAY, "yyyy-mm-dd")
    workbook.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
    assert value_in(saved(workbook)) == "2024-03-06"


def test_formulas_and_shared_strings_with_readings():
    assert value_in(zipped(with_cell('<c r="B3"><f>1+1</f><v>2</v></c>'))) == "2"
    assert value_in(zipped(with_cell('<c r="B3" t="str"><f>""</f><v></v></c>'))) == ""
    strings = '<sst><si><t>山札</t><rPh sb="0" eb="2"><t>ヤマフダ</t></rPh></si></sst>'
    assert value_in(zipped(with_cell('<c r="B3" t="s"><v>0</v></c>', strings))) == "山札"
    strings = "<sst><si><t>a_x000D_\nb</t></si></sst>"
    assert value_in(zipped(with_cell('<c r="B3" t="s"><v>0</v></c>', strings))) == "a\nb"


def test_only_a_title_may_be_merged():
    workbook = book()
    workbook.active.merge_cells("A1:B1")
    assert value_in(saved(workbook)) == "x"
    workbook.active.merge_cells("B3:B4")
    with pytest.raises(CardgenError, match=r"row 3, column B: .*merged"):
        value_in(saved(workbook))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"id,name", "not a workbook"),
        (lambda: b"\xd0\xcf\x11\xe0", "has a password"),
        (lambda: saved(book())[:-50], "damaged"),
        (lambda: zipped({"content.xml": "<a/>"}), "not an xlsx"),
        (lambda: zipped(with_cell("", '<!DOCTYPE a [<!ENTITY b "c">]><sst/>')), "damaged"),
        (lambda: zipped(with_cell(" " * 21_000_000)), "limit .* unpacked"),
        (lambda: zipped(with_cell('</row><row r="1048576"><c r="XFD1048576"><v>1</v></c>')), "limit .* cells"),
        (
            lambda: zipped(with_cell('<c t="s"><v>0</v></c>' * 999, f"<sst><si><t>{'a' * 99_999}</t></si></sst>")),
            "limit",
        ),
    ],
)
def test_bad_files_and_bombs(make, cause):
    with pytest.raises(CardgenError, match=f"^t.xlsx: .*{cause}"):
        value_in(make())


def test_a_string_table_is_as_large_as_it_is_and_not_as_it_claims():
    assert value_in(zipped(with_cell('<c r="B3"><v>1</v></c>', '<sst uniqueCount="99999999999"/>'))) == "1"


def test_fuzzed_workbooks_give_a_table_or_a_fault():
    chance, outcomes = random.Random(1), set()
    parts = with_cell('<c r="B3" s="0"><f>1</f><v>2.5</v></c><c t="s"><v>0</v></c>', "<sst><si><t/></si></sst>")
    parts = {name: text for name, text in parts.items() if "theme" not in name and "docProps" not in name}
    words = ["", "0", "-1", "1e999", "nan", "99999999999", "A0", "ZZ9", "s", "e", "b", "d", "str", "../x"]
    for turn in range(250):
        name = chance.choice([SHEET, SHEET, SHEET, *parts])
        spot = chance.choice(list(re.finditer(r'(?<==")[^"]*|(?<=>)[^<]*', parts[name])))
        changed = parts[name][: spot.start()] + chance.choice(words) + parts[name][spot.end() :]
        data = bytearray(zipped(parts | {name: changed}))
        if turn % 3 == 0:
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            assert grid_of(bytes(data), "t.xlsx").rows
            outcomes.add("read")
        except CardgenError as error:
            assert all(found.file and found.hint for found in error.diagnostics)
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    ("saved_as", "code", "expected"),
    [
        ("2024-03-06", "yyyy/m/d", "2024/3/6"),
        ("2024-03-06T09:05:00Z", "d h:mm", "6 9:05"),
        ("09:05:00.000", "h:mm", "9:05"),
    ],
)
def test_dates_that_a_strict_file_spells_out(saved_as, code, expected):
    parts = with_cell(f'<c t="d" s="1"><v>{saved_as}</v></c>')
    assert value_in(zipped(parts | {"xl/styles.xml": parts_of(book(1, code))["xl/styles.xml"]})) == expected


def test_tags_may_have_a_prefix_and_cells_need_no_name():
    parts = parts_of(book())
    unnamed = re.sub(r' r="\w+"', "", parts[SHEET]).replace("xmlns=", "xmlns:x=")
    assert value_in(zipped(parts | {SHEET: re.sub("<(/?)", r"<\1x:", unnamed)})) == "x"


def test_a_format_cannot_multiply_a_long_text():
    parts = with_cell('<c t="s" s="1"><v>0</v></c>', f"<sst><si><t>{'a' * 9_000_000}</t></si></sst>")
    with pytest.raises(CardgenError, match="limit"):
        value_in(zipped(parts | {"xl/styles.xml": parts_of(book(1, "@" * 250))["xl/styles.xml"]}))
