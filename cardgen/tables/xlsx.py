"""xlsx, in one pass over its XML.

No library for workbooks tells all that a cell shows. calamine gives no formats, errors or rich text. openpyxl gives a
formula or its result but not both, reads Japan's built-in date formats as General, and is several times slower.
"""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property, lru_cache, partial
from xml.etree.ElementTree import Element

from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.tables.formats import CellStyle, Locale, shown_number, shown_text
from cardgen.tables.runs import HIRAGANA, PLAIN, CellFont, CellRun, ink_of
from cardgen.tables.sheet import CellPicture, column_number, error_value
from cardgen.tables.workbook import MOST_COLUMNS, Cells, Package, Tab, attributes_of, unsaved_formula

_ESCAPE = re.compile(r"_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_")
_CELL_NAME = re.compile("([A-Za-z]{1,3})([0-9]+)")
_ON = ("1", "true")
_THEME_COLOURS = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink")
_MOST_SPANNED = 1_000
# Drawings are measured in EMU. A row's height is in points, and a column's width in characters of 7 pixels.
_POINT = 12_700
_CHARACTER = 7 * 9_525
# In thousandths of a percent. Less than this off one side is no crop that anyone meant.
_SLIVER = 2_000


class _Axis:
    """A sheet's rows or its columns, with the `sizes` of those that are not as `usual`."""

    def __init__(self, tag: str, usual: float) -> None:
        self.tag, self.usual = tag, usual
        self.sizes: dict[int, float] = {}

    def middle(self, anchor: Element, extent: str) -> int:
        """The row or column that holds a picture's centre, since its edges often stray over the neighbours."""
        index, start = self._corner(anchor, "from")
        if anchor.find("to") is None:
            end = start + float(anchor.findall("ext")[0].attrib[extent])
        else:
            last, end = self._corner(anchor, "to")
            end += sum(self.sizes.get(each, self.usual) for each in range(index, min(last, index + _MOST_SPANNED)))
        left = (start + end) / 2
        for each in range(index, index + _MOST_SPANNED):
            left -= self.sizes.get(each, self.usual)
            if left < 0:
                return each
        return index

    def _corner(self, anchor: Element, corner: str) -> tuple[int, float]:
        return int(anchor.findtext(f"{corner}/{self.tag}", "0")), float(anchor.findtext(f"{corner}/{self.tag}Off", "0"))


class Xlsx:
    def __init__(self, package: Package, japan: bool) -> None:
        self._package = package
        self._part = package.linked("", "officeDocument", "xl/workbook.xml")
        [self._book] = package.elements(self._part, "workbook")
        self._strings = list(package.elements(self._beside("sharedStrings"), "si"))
        # Only a Japanese Excel keeps readings.
        japan = japan or any(string.find("phoneticPr") is not None for string in self._strings)
        self._region = Locale(japan, self._is_set("workbookPr", "date1904"))
        self._number = lru_cache(4096)(partial(shown_number, region=self._region))
        self._styles = dict(enumerate(self._read_styles()))

    def tabs(self) -> Iterator[Tab]:
        parts = self._package.links(self._part, "worksheet")
        for sheet in map(attributes_of, self._book.iterfind("sheets/sheet")):
            if part := parts.get(sheet["id"]):
                yield Tab(sheet["name"], sheet.get("state", "visible") != "visible", partial(self._fill, part))

    def _beside(self, kind: str) -> str:
        return self._package.linked(self._part, kind, posixpath.join(posixpath.dirname(self._part), f"{kind}.xml"))

    def _is_set(self, tag: str, setting: str) -> bool:
        return any(entry.get(setting) in _ON for entry in self._book.iterfind(tag))

    def _fill(self, part: str, cells: Cells) -> None:
        row = -1
        hides_zeros = False
        rows, columns = _Axis("row", 15 * _POINT), _Axis("col", 9.14 * _CHARACTER)
        results: dict[tuple[int, int], str] = {}
        for element in self._package.elements(part, "sheetView", "sheetFormatPr", "col", "row", "mergeCell"):
            match element.tag:
                case "sheetView":
                    hides_zeros = element.get("showZeros") in ("0", "false")
                case "sheetFormatPr":
                    rows.usual = float(element.get("defaultRowHeight", 15)) * _POINT
                    columns.usual = float(element.get("defaultColWidth", 9.14)) * _CHARACTER
                case "col":
                    span = range(int(element.get("min", 1)) - 1, int(element.get("max", 0)))[:MOST_COLUMNS]
                    width = 0 if element.get("hidden") in _ON else float(element.get("width", 9))
                    columns.sizes |= dict.fromkeys(span, width * _CHARACTER)
                case "mergeCell":
                    corners = element.attrib["ref"].split(":")
                    cells.merge(*_position(corners[0]), *_position(corners[-1]))
                case "row":
                    # A row or cell that does not say where it is follows the one before.
                    row = int(element.get("r", row + 2)) - 1
                    if "r" not in element.attrib and (named := element.find("c[@r]")) is not None:
                        row = _position(named.attrib["r"])[0]
                    if element.get("hidden") in _ON:
                        cells.hidden_rows.add(row)
                        rows.sizes[row] = 0
                    elif "ht" in element.attrib:
                        rows.sizes[row] = float(element.attrib["ht"]) * _POINT
                    results |= self._fill_row(element, row, cells, hides_zeros)
                    element.clear()
        # A script that cannot calculate saves 0 for every formula, and asks the spreadsheet to do it.
        if self._is_set("calcPr", "fullCalcOnLoad") and set(results.values()) <= {"0", ""}:
            for position in results:
                cells.put(*position, unsaved_formula())
        cells.hidden_columns.update(column for column, width in columns.sizes.items() if not width)
        cells.pictures |= self._floating(part, rows, columns)

    def _fill_row(self, element: Element, row: int, cells: Cells, hides_zeros: bool) -> dict[tuple[int, int], str]:
        """Returns the saved result of each formula that has one."""
        results = {}
        column = -1
        for cell in element.findall("c"):
            column = _position(name)[1] if (name := cell.get("r")) else column + 1
            value = cell.findtext("v", "")
            if value and cell.find("f") is not None:
                results[row, column] = value
            if "vm" in cell.attrib and cell.attrib["vm"] in self._placed:
                cells.pictures[row, column] = self._placed[cell.attrib["vm"]]
            elif not (hides_zeros and value == "0" and cell.get("t", "n") == "n"):
                cells.put(row, column, self._shown(cell, value))
        return results

    @cached_property
    def _placed(self) -> dict[str, CellPicture]:
        """Pictures in cells, by a cell's `vm`, which leads through the metadata and the rich values to a part."""
        package, book = self._package, self._part
        values = list(package.elements(package.linked(book, "rdRichValue"), "rv"))
        if not values:
            return {}
        structures = list(package.elements(package.linked(book, "rdRichValueStructure"), "s"))
        list_part = package.linked(book, "richValueRel")
        links = package.links(list_part, "image")
        parts = [links.get(attributes_of(link)["id"], "") for link in package.elements(list_part, "rel")]
        [metadata] = package.elements(package.linked(book, "sheetMetadata"), "metadata")
        blocks = metadata.findall("futureMetadata[@name='XLRICHVALUE']//rvb")
        pictures = {}
        for number, record in enumerate(metadata.iterfind("valueMetadata/bk/rc"), 1):
            value = values[int(blocks[int(record.attrib["v"])].attrib["i"])]
            for key, entry in zip(structures[int(value.attrib["s"])], value.findall("v"), strict=False):
                if key.get("n") == "_rvRel:LocalImageIdentifier":
                    pictures[str(number)] = package.picture(parts[int(entry.text or "")])
        return pictures

    def _floating(self, sheet: str, rows: _Axis, columns: _Axis) -> dict[tuple[int, int], CellPicture]:
        drawing = self._package.linked(sheet, "drawing")
        links = self._package.links(drawing, "image")
        pictures = {}
        for anchor in self._package.elements(drawing, "twoCellAnchor", "oneCellAnchor"):
            for fill in anchor.iterfind(".//pic/blipFill"):
                part = links.get(attributes_of(fill.findall("blip")[0]).get("embed", ""))
                if not part or anchor.find("clientData[@fPrintsWithSheet='0']") is not None:
                    continue
                cell = rows.middle(anchor, "cy"), columns.middle(anchor, "cx")
                crops = [float(side.rstrip("%")) for crop in fill.iterfind("srcRect") for _, side in crop.items()]
                if cell in pictures:
                    pictures[cell] = _refused(
                        part, msg("two pictures lie over this cell"), msg("move or delete one of them")
                    )
                elif any(crop > _SLIVER for crop in crops):
                    hint = msg("in Excel, choose Compress Pictures, and delete the cropped areas")
                    pictures[cell] = _refused(
                        part, msg("this picture is cropped, but the workbook holds all of it"), hint
                    )
                else:
                    pictures[cell] = self._package.picture(part)
        return pictures

    def _shown(self, cell: Element, value: str) -> str:
        kind, furigana = cell.get("t"), cell.get("ph") in _ON
        style = self._styles.get(int(cell.get("s") or 0)) or CellStyle()
        if (inline := cell.find("is")) is not None:
            return shown_text(self._runs(inline, furigana), style)
        if not value:
            is_empty_text = kind == "str" and cell.find("v") is not None
            return unsaved_formula() if cell.find("f") is not None and not is_empty_text else ""
        match kind:
            case "s":
                return shown_text(self._runs(self._strings[int(value)], furigana), style)
            case "str":
                return shown_text([CellRun(_unescaped(value))], style)
            case "e":
                return error_value(value)
            case "b":
                return "FALSE" if value in ("0", "false") else "TRUE"
            case "d":
                return self._number(_days(value, self._region.epoch), style)
        return self._number(float(value), style)

    def _runs(self, string: Element, furigana: bool) -> list[CellRun]:
        """Japanese Excel keeps the reading of all that is typed, and shows it only where asked to."""
        if len(string) == 1 and string[0].tag == "t":
            return [CellRun(_unescaped(string[0].text or ""))]
        runs = []
        for run in (string, *string.findall("r")):
            font = run.find("rPr")
            if text := _unescaped(run.findtext("t", "")):
                runs.append(CellRun(text, None if font is None else self._look(font)))
        return _with_readings(runs, string) if furigana else runs

    def _read_styles(self) -> Iterator[CellStyle]:
        for tree in self._package.elements(self._beside("styles"), "styleSheet"):
            codes = {entry.get("numFmtId"): entry.get("formatCode") for entry in tree.iterfind("numFmts/numFmt")}
            looks = dict(enumerate(map(self._look, tree.iterfind("fonts/font"))))
            for entry in tree.iterfind("cellXfs/xf"):
                number = entry.get("numFmtId", "0")
                yield CellStyle(int(number), codes.get(number), looks.get(int(entry.get("fontId", 0)), PLAIN))

    def _look(self, font: Element) -> CellFont:
        on = {each.tag: each.attrib for each in font if each.get("val") not in ("0", "false", "none", "baseline")}
        shift = on.get("vertAlign", {}).get("val", "")
        return CellFont("strike" in on, shift, "b" in on, "i" in on, "u" in on, self._ink(on.get("color", {})))

    def _ink(self, colour: dict[str, str]) -> str:
        digits = colour.get("rgb", "")[-6:]
        tint = float(colour.get("tint", 0))
        if "indexed" in colour:
            from xlrd.formatting import excel_default_palette_b8 as palette

            index = int(colour["indexed"])
            digits = bytes(palette[index - 8 if index > 7 else index]).hex() if index < 64 else ""
        elif "theme" in colour and (colour["theme"] != "1" or tint):
            # Theme colour 1 is the usual text.
            digits = self._theme.get(colour["theme"], "")
        if tint and len(digits) == 6:
            goal = 255 if tint > 0 else 0
            digits = bytes(round(part + (goal - part) * min(abs(tint), 1)) for part in bytes.fromhex(digits)).hex()
        return ink_of(digits)

    @cached_property
    def _theme(self) -> dict[str, str]:
        found = self._package.elements(self._package.linked(self._part, "theme"), *_THEME_COLOURS)
        return {str(_THEME_COLOURS.index(each.tag)): each[0].get("lastClr", each[0].get("val", "")) for each in found}


def _refused(part: str, message: str, hint: str) -> CellPicture:
    """A picture that is a fault if it prints."""

    def read() -> bytes:
        raise Fault("table", message, hint)

    return CellPicture(part, read)


def _with_readings(runs: list[CellRun], string: Element) -> list[CellRun]:
    signs = [CellRun(sign, run.look) for run in runs for sign in run.text]
    in_hiragana = string.find("phoneticPr[@type='Hiragana']") is not None
    for entry in reversed(string.findall("rPh")):
        start, end, reading = int(entry.attrib["sb"]), int(entry.attrib["eb"]), entry.findtext("t", "")
        if base := signs[start:end]:
            text = "".join(sign.text for sign in base)
            signs[start:end] = [CellRun(text, base[0].look, reading.translate(HIRAGANA) if in_hiragana else reading)]
    return signs


def _position(name: str) -> tuple[int, int]:
    """The row and column of a cell such as B3, from 0."""
    found = _CELL_NAME.fullmatch(name)
    if not found:
        raise ValueError("not a cell's name")
    return int(found[2]) - 1, column_number(found[1].upper())


def _days(moment: str, epoch: datetime) -> float:
    """A Strict file spells out a date or a time, which others save as a number of days."""
    if "-" not in moment:
        moment = f"{epoch.date()}T{moment}"
    return (datetime.fromisoformat(moment).replace(tzinfo=None) - epoch) / timedelta(days=1)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
