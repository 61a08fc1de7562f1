"""The one sheet of cards in an xlsx file."""

import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineWorkbook

from cardgen.load.decode import composed
from cardgen.load.sheets.formats import BUILT_IN, UnclearError, shown
from cardgen.load.sheets.grid import HEADER_ROWS, Grid, find_header, letter, no_header
from cardgen.load.sheets.package import Package, repacked
from cardgen.load.sheets.survey import Cell, Survey, string_lengths
from cardgen.model import limits
from cardgen.model.diagnostics import CardgenError, Diagnostic, Fault, Place

_DAMAGE = (BadZipFile, CalamineError, EOFError, ExpatError, LookupError, RuntimeError, ValueError, zlib.error)
_SAVE = "open it in a spreadsheet program, and save it as an Excel workbook (.xlsx) with no password"
_AS_TEXT = "format the cell as Text and type it as it should print, or save the sheet as CSV"


class Sheet(NamedTuple):
    title: str
    values: list[list[Any]]
    survey: Survey
    header: int


def read_workbook(data: bytes, name: str) -> Grid:
    place = Place(name)
    if not data.startswith(b"PK"):
        old = data.startswith(b"\xd0\xcf\x11\xe0")
        cause = "has a password, or is an old .xls file" if old else "is not a workbook; a CSV file's name ends in .csv"
        raise Fault("table", f"this file {cause}", _SAVE, place)
    try:
        package = Package(data)
        entries, settings = package.elements("workbook.xml", "sheets/sheet", "workbook/workbookPr")
        sheets = list(_card_sheets(package, entries))
        formats = _formats(package)
    except CardgenError as error:
        raise error.about("the workbook", place) from None
    except _DAMAGE:
        raise Fault("table", "this file is damaged, or is not an xlsx workbook", _SAVE, place) from None
    if not sheets:
        raise no_header(name)
    if len(sheets) > 1:
        titles = ", ".join(f"'{sheet.title[:40]}'" for sheet in sheets[:5])
        hint = "keep the cards on one sheet, and hide the others or rename their `id` columns"
        raise Fault("table", f"more than one sheet has an `id` column: {titles}", hint, place)
    from_1904 = any(entry.get("date1904") in ("1", "true") for entry in settings)
    return _as_shown(sheets[0], formats, from_1904, name)


def _card_sheets(package: Package, entries: list[dict[str, str]]) -> Iterator[Sheet]:
    if not entries:
        raise ValueError("no sheets")
    limits.WORKBOOK_SHEETS.check(len(entries))
    [links] = package.elements("_rels/workbook.xml.rels", "Relationships/Relationship")
    targets = {link["Id"]: link["Target"] for link in links if link["Type"].endswith("/worksheet")}
    visible = [entry for entry in entries if entry.get("state", "visible") == "visible" and entry["id"] in targets]
    parts = [package.read(targets[entry["id"]]) for entry in visible]
    strings = package.read("sharedStrings.xml")
    lengths = string_lengths(strings)
    surveys = [Survey(part, lengths) for part in parts]
    limits.TABLE_CELLS.check(sum(survey.height * survey.width for survey in surveys))
    limits.UNPACKED.check(sum(survey.characters for survey in surveys))
    with CalamineWorkbook.from_filelike(repacked(parts, strings)) as workbook:
        for index, (entry, survey) in enumerate(zip(visible, surveys, strict=True)):
            values = workbook.get_sheet_by_index(index).to_python(skip_empty_area=False)
            words = ([cell for cell in row if isinstance(cell, str)] for row in values[:HEADER_ROWS])
            if (header := find_header(words)) is not None:
                yield Sheet(entry["name"], values, survey, header)


def _formats(package: Package) -> dict[int, str | None]:
    custom, styles = package.elements("styles.xml", "numFmts/numFmt", "cellXfs/xf")
    codes = BUILT_IN | {entry["numFmtId"]: entry["formatCode"] or "General" for entry in custom}
    limits.NUMBER_FORMAT.check(max(map(len, codes.values())))
    return {index: codes.get(style.get("numFmtId", "0")) for index, style in enumerate(styles)}


def _as_shown(sheet: Sheet, formats: dict[int, str | None], from_1904: bool, name: str) -> Grid:
    survey = sheet.survey
    faults: dict[Cell, tuple[str, str]] = {}
    rows: list[list[str]] = [[] for _ in range(sheet.header)]
    characters = 0
    for row, values in enumerate(sheet.values[sheet.header :], sheet.header):
        rows.append(cells := [""] * len(values))
        for column, value in enumerate(values):
            if isinstance(value, bool):
                cells[column] = str(value).upper()
            elif value != "":
                try:
                    text = shown(value, formats.get(survey.styles.get((row, column), 0), "General"), from_1904)
                    cells[column] = composed(text.replace("\r\n", "\n").replace("\r", "\n"))
                    limits.UNPACKED.check(characters := characters + len(text), Place(name))
                except UnclearError as error:
                    faults[row, column] = str(error), _AS_TEXT
    for cell, error_text in survey.errors.items():
        faults[cell] = f"the cell holds {error_text}", "correct the formula, or type the value as text"
    for cell in survey.unworked:
        faults[cell] = "this formula has no saved result", "open the file in a spreadsheet program, and save it again"
    for (row, column), last in survey.merged:
        if sheet.header < row < len(rows) and (row, column) != last and any(rows[row][column : column + 1]):
            faults[row, column] = "this cell is merged with others", "unmerge it, and give each cell its own value"
    found = (
        Diagnostic("table", *faults[row, column], Place(name, row + 1, letter(column)))
        for row, column in sorted(faults)
        if row >= sheet.header
    )
    if first := list(islice(found, 20)):
        raise CardgenError(first)
    return Grid(rows, sheet.header)
