import datetime
import io
import random
import re
import zipfile

import openpyxl
import pytest

from cardgen.load.table import read_table
from cardgen.model.diagnostics import CardgenError

SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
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
    return parts | {SHEET: re.sub('<c r="B3".*?</c>', cell, parts[SHEET]), STRINGS: strings}


def value_in(data):
    table = read_table(data, "t.xlsx")
    assert table.columns == {"id": "A", "value": "B"}
    [row] = table.rows
    assert row.line == 3
    return row.cells["value"]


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
        ("か\u3099\r\nb", "0.00", "が\nb"),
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
        (0.5, "# ?/8", "not supported"),
        (1234567, "000-0000", "not supported"),
        (1 / 3, "General", "shortened"),
        (4901234567894, "General", "shortened"),
        ("#REF!", "General", "#REF!"),
        ("=1+1", "General", "no saved result"),
    ],
)
def test_cells_whose_look_is_unknown_are_refused(value, code, cause):
    with pytest.raises(CardgenError, match=f"row 3, column B: .*{cause}"):
        value_in(saved(book(value, code)))


def test_the_1904_calendar():
    workbook = book(DAY, "yyyy-mm-dd")
    workbook.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
    assert value_in(saved(workbook)) == "2024-03-06"


def test_formulas_and_shared_strings_with_readings():
    assert value_in(zipped(with_cell('<c r="B3"><f>1+1</f><v>2</v></c>'))) == "2"
    assert value_in(zipped(with_cell('<c r="B3" t="str"><f>""</f><v></v></c>'))) == ""
    strings = '<sst><si><t>山札</t><rPh sb="0" eb="2"><t>ヤマフダ</t></rPh></si></sst>'
    assert value_in(zipped(with_cell('<c r="B3" t="s"><v>0</v></c>', strings))) == "山札"


def test_the_one_visible_sheet_of_cards_is_read():
    workbook = book()
    workbook.create_sheet("Notes", 0).append(["#REF!"])
    (old := workbook.create_sheet("Old")).append(["id"])
    with pytest.raises(CardgenError, match="'Sheet', 'Old'"):
        value_in(saved(workbook))
    old.sheet_state = "hidden"
    assert value_in(saved(workbook)) == "x"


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
        (lambda: zipped(with_cell('<c r="XFD1048576"><v>1</v></c>')), "limit .* cells"),
        (lambda: zipped(with_cell("", '<sst uniqueCount="99999999999"/>')), "limit .* cells"),
        (
            lambda: zipped(with_cell('<c t="s"><v>0</v></c>' * 999, f"<sst><si><t>{'a' * 99_999}</t></si></sst>")),
            "limit",
        ),
    ],
)
def test_bad_files_and_bombs(make, cause):
    with pytest.raises(CardgenError, match=f"^t.xlsx: .*{cause}"):
        value_in(make())


def test_fuzzed_workbooks_give_a_table_or_a_fault():
    chance, outcomes = random.Random(1), set()
    parts = with_cell('<c r="B3" s="0"><f>1</f><v>2.5</v></c><c t="s"><v>0</v></c>', "<sst><si><t/></si></sst>")
    parts = {name: text for name, text in parts.items() if "theme" not in name and "docProps" not in name}
    words = ["", "0", "-1", "1e999", "nan", "99999999999", "A0", "ZZ9", "s", "e", "b", "d", "str", "../x"]
    for turn in range(600):
        name = chance.choice([SHEET, SHEET, SHEET, *parts])
        spot = chance.choice(list(re.finditer(r'(?<==")[^"]*|(?<=>)[^<]*', parts[name])))
        changed = parts[name][: spot.start()] + chance.choice(words) + parts[name][spot.end() :]
        data = bytearray(zipped(parts | {name: changed}))
        if turn % 3 == 0:
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            assert "id" in read_table(bytes(data), "t.xlsx").columns
            outcomes.add("read")
        except CardgenError as error:
            assert all(found.file and found.hint for found in error.diagnostics)
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
