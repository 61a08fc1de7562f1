"""Excel's old binary workbook, in one pass by xlrd."""

import io
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

import xlrd

from cardgen.tables.formats import CellStyle, Locale, shown_number, shown_text
from cardgen.tables.runs import CellFont, CellRun
from cardgen.tables.sheet import error_value
from cardgen.tables.workbook import Cells, Tab

_SHIFTS = {1: "superscript", 2: "subscript"}
# Built-in formats that the file names by number alone. xlrd fills in what they are in America.
_BY_NUMBER = {*range(5), *range(9, 41), *range(45, 82)}


class Xls:
    def __init__(self, data: bytes, japan: bool) -> None:
        self._book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        # The file names the country of the Excel that saved it, by its dialling code.
        region = Locale(japan or 81 in self._book.countries, bool(self._book.datemode))
        self._number = lru_cache(4096)(partial(shown_number, region=region))
        self._styles = [self._style(entry) for entry in self._book.xf_list]

    def tabs(self) -> Iterator[Tab]:
        return (Tab(sheet.name, bool(sheet.visibility), partial(self._fill, sheet)) for sheet in self._book.sheets())

    def _fill(self, sheet: Any, cells: Cells) -> None:
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if sheet.show_zero_values or (cell.ctype, cell.value) != (xlrd.XL_CELL_NUMBER, 0):
                    cells.put(row, column, self._shown(cell, sheet.rich_text_runlist_map.get((row, column), [])))
        cells.hidden_rows.update(row for row, settings in sheet.rowinfo_map.items() if settings.hidden)
        cells.hidden_columns.update(column for column, settings in sheet.colinfo_map.items() if settings.hidden)
        for top, bottom, left, right in sheet.merged_cells:
            cells.merge(top, left, bottom - 1, right - 1)

    def _shown(self, cell: Any, changes: list[tuple[int, int]]) -> str:
        """`changes` gives each offset in the text where the font changes, and that font."""
        if cell.ctype in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
            return ""
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return error_value(xlrd.error_text_from_code.get(cell.value, "#"))
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value)).upper()
        style = self._styles[cell.xf_index]
        if cell.ctype != xlrd.XL_CELL_TEXT:
            return self._number(cell.value, style)
        runs = []
        start, look = 0, style.look
        for offset, font in changes:
            runs.append(CellRun(cell.value[start:offset], look))
            start, look = offset, self._look(font)
        return shown_text([*runs, CellRun(cell.value[start:], look)], style)

    def _style(self, entry: Any) -> CellStyle:
        code = None
        if entry.format_key not in _BY_NUMBER:
            code = self._book.format_map[entry.format_key].format_str
        return CellStyle(entry.format_key, code, self._look(entry.font_index))

    def _look(self, index: int) -> CellFont:
        if index >= len(self._book.font_list):
            return CellFont()
        font = self._book.font_list[index]
        stress = font.weight > 400, bool(font.italic), bool(font.underline_type)
        colour = self._book.colour_map.get(font.colour_index) or ()
        ink = bytes(colour).hex() if any(colour) else ""
        return CellFont(bool(font.struck_out), _SHIFTS.get(font.escapement, ""), *stress, ink)
