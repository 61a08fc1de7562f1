"""xlsx, in one pass by openpyxl's row parser.

`load_workbook` is not used. It gives a formula or its result but not both, reads Japan's built-in date formats as
General, and refuses a workbook over a filter or a chart that no card needs.
"""

import io
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.cell.rich_text import CellRichText
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.functions import fromstring, iterparse

from cardgen.load.sheets.formats import Region, Style, shown_number, shown_text
from cardgen.load.sheets.package import Package
from cardgen.load.sheets.runs import Look, Run
from cardgen.load.sheets.sheet import Block, Cells, Rows, Tab, error_value, unsaved_formula

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_STYLES = "xl/styles.xml"


class Xlsx:
    def __init__(self, data: bytes, package: Package, japan: bool) -> None:
        self._package = package
        self._reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False, rich_text=True)
        self._reader.archive = package
        self._reader.read_manifest()
        self._reader.read_strings()
        self._reader.read_workbook()
        self._region = Region(japan, self._reader.wb.epoch == MAC_EPOCH)
        self._styles = _styles(package)

    def tabs(self) -> list[Tab]:
        tabs = []
        for sheet in self._reader.parser.sheets:
            link = self._reader.parser.rels[sheet.id]
            if link.Type.endswith("/worksheet"):
                tabs.append(Tab(sheet.name, sheet.state != "visible", partial(self._rows, link.target)))
        return tabs

    def _rows(self, part: str) -> Rows:
        xml = self._package.open(part)
        parser = WorkSheetParser(xml, self._reader.shared_strings, data_only=True, rich_text=True)
        cells = Cells()
        merged = []
        for _, element in iterparse(xml):
            if element.tag == f"{_MAIN}row":
                element[:] = element.findall(f"{_MAIN}c")
                _, parsed = parser.parse_row(element)
                for cell, source in zip(parsed, element, strict=True):
                    cells.put(cell["row"] - 1, cell["column"] - 1, self._shown(cell, source))
                element.clear()
            elif element.tag == f"{_MAIN}mergeCell":
                merged.append(_block(element.attrib["ref"]))
        return cells.rows(merged)

    def _shown(self, cell: dict[str, Any], source: Element) -> str:
        value = cell["value"]
        if value is None:
            # A result that is empty text is saved as no value too.
            if source.find(f"{_MAIN}f") is not None and source.get("t") != "str":
                return unsaved_formula()
            return ""
        style = self._styles.get(cell["style_id"], Style())
        if cell["data_type"] == "e":
            return error_value(value)
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, str | CellRichText):
            return shown_text(_runs(value, style.look), style)
        if isinstance(value, date | time | timedelta):
            value = _days(value, self._reader.wb.epoch)
        return shown_number(value, style, self._region)


def _block(reference: str) -> Block:
    first, _, last = reference.partition(":")
    top, left = coordinate_to_tuple(first)
    bottom, right = coordinate_to_tuple(last or first)
    return Block(top - 1, left - 1, bottom - 1, right - 1)


def _days(moment: date | time | timedelta, epoch: datetime) -> float:
    """Strict XML spells out what other workbooks save as a number of days."""
    if isinstance(moment, time):
        moment = datetime.combine(epoch, moment)
    if isinstance(moment, date):
        moment = datetime.fromisoformat(moment.isoformat()) - epoch
    return moment / timedelta(days=1)


def _runs(value: Any, cell_look: Look) -> list[Run]:
    if isinstance(value, str):
        return [Run(unescape(value), cell_look)]
    runs = []
    for block in value:
        if isinstance(block, str):
            runs.append(Run(unescape(block), cell_look))
        else:
            runs.append(Run(unescape(block.text or ""), _look(block.font.to_tree())))
    return runs


def _styles(package: Package) -> dict[int, Style]:
    if not package.has(_STYLES):
        return {}
    tree = fromstring(package.read(_STYLES))
    codes = {}
    for entry in tree.iterfind("{*}numFmts/{*}numFmt"):
        codes[int(entry.attrib["numFmtId"])] = entry.attrib["formatCode"]
    looks = dict(enumerate(map(_look, tree.iterfind("{*}fonts/{*}font"))))
    styles = {}
    for index, entry in enumerate(tree.iterfind("{*}cellXfs/{*}xf")):
        number = int(entry.get("numFmtId", 0))
        styles[index] = Style(number, codes.get(number), looks.get(int(entry.get("fontId", 0)), Look()))
    return styles


def _look(font: Element) -> Look:
    settings = {setting.tag.rpartition("}")[2]: setting.attrib for setting in font}

    def is_on(name: str) -> bool:
        return name in settings and settings[name].get("val") not in ("0", "false", "none", "baseline")

    shift = settings["vertAlign"].get("val", "") if is_on("vertAlign") else ""
    colour = settings.get("color", {})
    ink = colour.get("rgb", "")[-6:] or colour.get("theme", "")
    # Theme colour 1 is the usual text.
    if ink in ("000000", "1"):
        ink = ""
    return Look(is_on("strike"), shift, (is_on("b"), is_on("i"), is_on("u")), ink)
