import csv
import io
import random

import pytest

from cardgen.runtime.diagnostics import CardgenError, Report
from cardgen.tables.book import Book
from cardgen.tables.table import read_table

ROWS = [["id", "name", "text"], ["007", "髙①りんご", "a, b; c\td"], ["no", " x ", 'two\n"lines"']]
CARDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def saved(rows, sign=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=sign, **options).writerows(rows)
    return file.getvalue()


def table_of(data):
    return read_table(Book(data, "t.csv").sheet(""), Report())


def cells(text, encoding="utf-8"):
    table = table_of(text.encode(encoding))
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows.values()]


@pytest.mark.parametrize("sign", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_encodings_and_separators(encoding, sign):
    assert cells(saved(ROWS, sign), encoding) == CARDS


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + saved(ROWS, ";"),
        "Fruit, red; and green\n\n" + saved(ROWS, "\t"),
        saved([[" ID ", "Ｎａｍｅ\u3000", "TEXT"], *ROWS[1:]]),
        saved([["", row[0], "", *row[1:], ""] for row in ROWS]) + ",,,,,\n \n",
        saved(ROWS, quoting=csv.QUOTE_ALL),
        f"```csv\n{saved(ROWS)}```\n",
    ],
)
def test_untidy_files_give_the_same_cards(text):
    assert cells(text) == CARDS


def test_rows_and_columns_are_numbered_as_in_a_spreadsheet():
    table = table_of(b'Title\n,id,text\n,a,"x\ny"\n\n,b\n')
    assert table.columns == {"id": "B", "text": "C"}
    assert table.rows == {3: ["a", "x\ny"], 5: ["b", ""]}


def test_typed_by_hand():
    assert cells('id, text\na, "b, c"\nd, 5" nail') == [{"id": "a", "text": "b, c"}, {"id": "d", "text": '5" nail'}]


@pytest.mark.parametrize("sign", ",;\t|")
@pytest.mark.parametrize("above", ["", "My deck\n\n", "Saved:{0}today\n"])
def test_the_header_and_separator_are_found_with_no_id(sign, above):
    rows = [
        ["Name", "Cost", "Text"],
        ["Archer", "1,5", "Aim, then shoot"],
        ["Monk", "2,5", "Heal; rest"],
        ["Page", "3", ""],
    ]
    expected = [dict(zip(["name", "cost", "text"], row, strict=True)) for row in rows[1:]]
    assert cells(above.format(sign) + saved(rows, sign)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "the table is empty"),
        ("id，name\na，b", "full-width commas"),
        ("id,name,Name ", "row 1, column C: .*also in column B"),
        ("id,text\na,b,c\nd,e,f", r"(?s)row 2, column C: 'c'.*quotes.*row 3, column C"),
        ("id,,text\na,b,c", "row 2, column B: .*no header"),
        ('id,text\na,"x\ny"\nb,"open\nc,d', "row 3, column B: .*quote"),
        ('id,text\na,"open\nb,"closed"', "row 2, column B: .*quote"),
        ('id,text\na,"Hi" he said', "row 2, column B: .*quote"),
        pytest.param('id,text\na,"open\n' + "b,c\n" * 50_000, "row 2, column B: .*quote", id="long open quote"),
        pytest.param("id,text\na," + "x" * 200_000, "row 2, column B: .*characters in a cell", id="long cell"),
        ("id,text\na;b", "row 2, column A: .*not divided by commas"),
        ("id,text\na,b\nid,text", "row 3, column A: .*repeated"),
        pytest.param("id\n" + "a," * 2_000_001 + "a", "cells in a table", id="many cells"),
        pytest.param("id" + "," * 3000 + "\na" * 1000, "cells in a table", id="wide and long"),
    ],
)
def test_faults(text, expected):
    with pytest.raises(CardgenError, match=expected):
        cells(text)


def test_fuzzed_files_give_whole_rows_or_a_located_fault():
    chance, outcomes = random.Random(1), set()
    for _ in range(3000):
        data = bytearray(saved(ROWS, chance.choice(",;\t")).encode(chance.choice(["utf-8", "utf-16", "cp932"])))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 2)] = chance.choices(b'",;\t\n\r \0\xff\x82id', k=chance.randint(0, 2))
        try:
            table = table_of(bytes(data))
            assert table.columns
            assert all(len(row) == len(table.columns) for row in table.rows.values())
            outcomes.add("read")
        except CardgenError as error:
            assert all(found.line and found.hint for found in error.diagnostics)
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
