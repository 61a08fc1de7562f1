"""xlsx, in one pass over its XML.

No library for workbooks tells all that a cell shows. calamine gives no formats, errors or rich text. openpyxl gives a
formula or its result but not both, reads Japan's built-in date formats as General, and is several times slower.
"""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache, partial
from xml.etree.ElementTree import Element

from cardgen.tables.formats import CellStyle, Locale, shown_number, shown_text
from cardgen.tables.package import Package, attributes_of
from cardgen.tables.runs import CellFont, CellRun
from cardgen.tables.sheet import Cells, Tab, error_value, unsaved_formula

_ESCAPE = re.compile(r"_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_")


class Xlsx:
    def __init__(self, package: Package, japan: bool) -> None:
        self._package = package
        [self._book] = package.elements("xl/workbook.xml", "workbook")
        from_1904 = any(entry.get("date1904") in ("1", "true") for entry in self._book.iterfind("workbookPr"))
        self._region = Locale(japan, from_1904)
        self._strings = [_runs(string) for string in package.elements("xl/sharedStrings.xml", "si")]
        self._styles = dict(enumerate(_styles(package)))

    def tabs(self) -> Iterator[Tab]:
        links = {link.get("Id"): link for link in self._package.elements("xl/_rels/workbook.xml.rels", "Relationship")}
        for sheet in map(attributes_of, self._book.iterfind("sheets/sheet")):
            link = links[sheet["id"]].attrib
            if link["Type"].endswith("/worksheet"):
                part = posixpath.normpath(posixpath.join("/xl", link["Target"]))[1:]
                yield Tab(sheet["name"], sheet.get("state", "visible") != "visible", partial(self._fill, part))

    def _fill(self, part: str, cells: Cells) -> None:
        row = -1
        for element in self._package.elements(part, "row", "mergeCell"):
            if element.tag == "mergeCell":
                corners = element.attrib["ref"].split(":")
                cells.merge(*_position(corners[0]), *_position(corners[-1]))
                continue
            # A row or cell that does not say where it is follows the one before.
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element.findall("c"):
                column += 1
                if "r" in cell.attrib:
                    row, column = _position(cell.attrib["r"])
                cells.put(row, column, self._shown(cell))
            element.clear()

    def _shown(self, cell: Element) -> str:
        kind, value = cell.get("t"), cell.findtext("v", "")
        style = self._styles.get(int(cell.get("s", 0))) or CellStyle()
        if (inline := cell.find("is")) is not None:
            return shown_text(_runs(inline), style)
        if not value:
            # A result that is empty text is saved as no value too.
            return unsaved_formula() if cell.find("f") is not None and kind != "str" else ""
        match kind:
            case "s":
                return shown_text(self._strings[int(value)], style)
            case "str":
                return shown_text([CellRun(_unescaped(value))], style)
            case "e":
                return error_value(value)
            case "b":
                return "FALSE" if value in ("0", "false") else "TRUE"
            case "d":
                return shown_number(_days(value, self._region.epoch), style, self._region)
        return shown_number(float(value), style, self._region)


def _position(name: str) -> tuple[int, int]:
    """The row and column of a cell such as B3, from 0."""
    letters = name.rstrip("0123456789")
    return int(name[len(letters) :]) - 1, _column(letters.upper())


@lru_cache(1024)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("not a column's name")
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _days(moment: str, epoch: datetime) -> float:
    """A Strict file spells out a date or a time, which others save as a number of days."""
    if "-" not in moment:
        moment = f"{epoch.date()}T{moment}"
    return (datetime.fromisoformat(moment).replace(tzinfo=None) - epoch) / timedelta(days=1)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)


def _runs(string: Element) -> list[CellRun]:
    """Without the readings that Japanese Excel keeps beside the text."""
    runs = []
    for run in (string, *string.findall("r")):
        font = run.find("rPr")
        if text := _unescaped(run.findtext("t", "")):
            runs.append(CellRun(text, None if font is None else _look(font)))
    return runs


def _styles(package: Package) -> Iterator[CellStyle]:
    for tree in package.elements("xl/styles.xml", "styleSheet"):
        codes = {entry.get("numFmtId"): entry.get("formatCode") for entry in tree.iterfind("numFmts/numFmt")}
        looks = dict(enumerate(map(_look, tree.iterfind("fonts/font"))))
        for entry in tree.iterfind("cellXfs/xf"):
            number = entry.get("numFmtId", "0")
            yield CellStyle(int(number), codes.get(number), looks.get(int(entry.get("fontId", 0)), CellFont()))


def _look(font: Element) -> CellFont:
    on = {
        setting.tag: setting.attrib for setting in font if setting.get("val") not in ("0", "false", "none", "baseline")
    }
    colour = on.get("color", {})
    ink = colour.get("rgb", "")[-6:] or colour.get("theme", "")
    # Theme colour 1 is the usual text.
    if ink in ("000000", "1"):
        ink = ""
    return CellFont("strike" in on, on.get("vertAlign", {}).get("val", ""), ("b" in on, "i" in on, "u" in on), ink)
