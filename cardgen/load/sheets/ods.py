"""OpenDocument spreadsheets. The file holds each cell's text as it is shown, so one pass over its XML is enough."""

from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element, fromstring

from cardgen.load.sheets.package import Package
from cardgen.load.sheets.runs import Look, Run, flattened
from cardgen.load.sheets.sheet import Block, Cells, Rows, Tab, error_value, unsaved_formula
from cardgen.model import limits

CONTENT = "content.xml"
_SIGNS = {"s": " ", "tab": "\t", "line-break": "\n"}


class Ods:
    def __init__(self, package: Package) -> None:
        self._root = fromstring(package.read(CONTENT))
        self._styles: dict[str, dict[str, str]] = {}
        for style in self._root.iterfind("{*}automatic-styles/{*}style"):
            settings = self._styles[_attributes(style)["name"]] = {}
            for group in style:
                settings.update(_attributes(group))

    def tabs(self) -> list[Tab]:
        tabs = []
        for table in self._root.iterfind("{*}body/{*}spreadsheet/{*}table"):
            hidden = self._style_of(table).get("display") == "false"
            tabs.append(Tab(_attributes(table)["name"], hidden, partial(self._rows, table)))
        return tabs

    def _rows(self, table: Element) -> Rows:
        cells = Cells()
        merged = []
        row = 0
        for line in table.iterfind(".//{*}table-row"):
            rows = range(row, row + int(_attributes(line).get("number-rows-repeated", 1)))
            column = 0
            for cell in line:
                attributes = _attributes(cell)
                columns = range(column, column + int(attributes.get("number-columns-repeated", 1)))
                text = self._shown(cell, attributes)
                if text:
                    _repeat(cells, rows, columns, text)
                    bottom = row + int(attributes.get("number-rows-spanned", 1)) - 1
                    right = column + int(attributes.get("number-columns-spanned", 1)) - 1
                    merged.append(Block(row, column, bottom, right))
                column = columns.stop
            row = rows.stop
        return cells.rows(merged)

    def _shown(self, cell: Element, attributes: dict[str, str]) -> str:
        paragraphs = cell.findall("{*}p")
        if not paragraphs:
            if "formula" in attributes and "value-type" not in attributes:
                return unsaved_formula()
            # A script may write a value and no text.
            return next((value for name, value in attributes.items() if name.endswith("value")), "")
        runs: list[Run] = []
        for paragraph in paragraphs:
            runs += [Run("\n", Look()), *self._runs(paragraph, self._style_of(cell))]
        text = flattened(runs[1:])
        is_error = "formula" in attributes and text.startswith(("#", "Err:")) and not attributes.get("string-value")
        if is_error or attributes.get("value-type") == "error":
            return error_value(text)
        return text

    def _runs(self, element: Element, settings: dict[str, str]) -> Iterator[Run]:
        settings = settings | self._style_of(element)
        look = _look(settings)
        yield Run(element.text or "", look)
        for inner in element:
            tag = _local(inner.tag)
            if tag in _SIGNS:
                count = int(_attributes(inner).get("c", 1))
                yield Run(_SIGNS[tag] * min(count, limits.NUMBER_FORMAT.most), look)
            elif tag != "ruby-text":
                yield from self._runs(inner, settings)
            yield Run(inner.tail or "", look)

    def _style_of(self, element: Element) -> dict[str, str]:
        return self._styles.get(_attributes(element).get("style-name", ""), {})


def _repeat(cells: Cells, rows: range, columns: range, text: str) -> None:
    if not columns:
        raise ValueError("a cell that is repeated no times")
    limits.TABLE_CELLS.check(rows.stop * columns.stop)
    for row in rows:
        for column in columns:
            cells.put(row, column, text)


def _look(settings: dict[str, str]) -> Look:
    def is_on(name: str) -> bool:
        return settings.get(name, "none") not in ("none", "normal")

    position = settings.get("text-position", "0")
    shift = ""
    if position.startswith(("sub", "-")):
        shift = "subscript"
    elif not position.startswith("0"):
        shift = "superscript"
    stress = is_on("font-weight"), is_on("font-style"), is_on("text-underline-style")
    return Look(is_on("text-line-through-style"), shift, stress, settings.get("color", "").replace("#000000", ""))


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.attrib.items()}


def _local(name: str) -> str:
    return name.rpartition("}")[2]
