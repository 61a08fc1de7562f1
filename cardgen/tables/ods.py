"""OpenDocument spreadsheets. The file holds each cell's text as it is shown, so one pass over its XML is enough."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from xml.etree.ElementTree import Element

from cardgen.runtime import limits
from cardgen.tables.runs import CellFont, CellRun, flattened, ink_of
from cardgen.tables.sheet import error_value
from cardgen.tables.workbook import MOST_COLUMNS, Cells, Package, Tab, attributes_of, unsaved_formula

CONTENT = "content.xml"
_SIGNS = {"s": " ", "tab": "\t", "line-break": "\n"}


class Ods:
    def __init__(self, package: Package) -> None:
        self._package = package
        [self._root] = package.elements(CONTENT, "document-content")
        self._styles: dict[str, dict[str, str]] = {}
        for style in self._root.iterfind("automatic-styles/style"):
            settings = self._styles[attributes_of(style)["name"]] = {}
            for group in style:
                settings.update(attributes_of(group))

    def tabs(self) -> Iterator[Tab]:
        for table in self._root.iterfind("body/spreadsheet/table"):
            hidden = self._style_of(table).get("display") == "false"
            yield Tab(attributes_of(table)["name"], hidden, partial(self._fill, table))

    def _fill(self, table: Element, cells: Cells) -> None:
        for columns, line in _repeated(table.iter("table-column"), "number-columns-repeated"):
            if _is_hidden(line) and columns.start < MOST_COLUMNS:
                cells.hidden_columns.update(columns[:MOST_COLUMNS])
        for rows, line in _repeated(table.iter("table-row"), "number-rows-repeated"):
            for columns, cell in _repeated(line, "number-columns-repeated"):
                attributes = attributes_of(cell)
                for image in cell.iterfind("frame/image[1]"):
                    cells.pictures[rows.start, columns.start] = self._package.picture(
                        attributes_of(image).get("href", "")
                    )
                if text := self._shown(cell, attributes):
                    limits.TABLE_CELLS.check(rows.stop * columns.stop)
                    for row, column in product(rows, columns):
                        cells.put(row, column, text)
                    if _is_hidden(line):
                        cells.hidden_rows.update(rows)
                    bottom = rows.start + int(attributes.get("number-rows-spanned", 1)) - 1
                    right = columns.start + int(attributes.get("number-columns-spanned", 1)) - 1
                    cells.merge(rows.start, columns.start, bottom, right)

    def _shown(self, cell: Element, attributes: dict[str, str]) -> str:
        paragraphs = cell.findall("p")
        if not paragraphs:
            if "formula" in attributes and "value-type" not in attributes:
                return unsaved_formula()
            # A script may write a value and no text.
            return next((value for name, value in attributes.items() if name.endswith("value")), "")
        runs: list[CellRun] = []
        for paragraph in paragraphs:
            runs += [CellRun("\n"), *self._runs(paragraph, self._style_of(cell))]
        text = flattened(runs[1:], CellFont())
        is_error = "formula" in attributes and text.startswith(("#", "Err:")) and not attributes.get("string-value")
        if is_error or attributes.get("value-type") == "error":
            return error_value(text)
        return text

    def _runs(self, element: Element, settings: dict[str, str]) -> Iterator[CellRun]:
        settings = settings | self._style_of(element)
        look = _look(settings)
        yield CellRun(element.text or "", look)
        for inner in element:
            if inner.tag in _SIGNS:
                count = int(attributes_of(inner).get("c", 1))
                yield CellRun(_SIGNS[inner.tag] * min(count, limits.NUMBER_FORMAT.most), look)
            elif inner.tag == "ruby":
                base, reading = ("".join(part.itertext()) for part in inner)
                yield CellRun(base, look, reading)
            elif inner.tag != "frame":
                yield from self._runs(inner, settings)
            yield CellRun(inner.tail or "", look)

    def _style_of(self, element: Element) -> dict[str, str]:
        return self._styles.get(attributes_of(element).get("style-name", ""), {})


def _repeated(elements: Iterable[Element], attribute: str) -> Iterator[tuple[range, Element]]:
    """Each with the rows, or the columns, that it fills."""
    start = 0
    for element in elements:
        stop = start + max(1, int(attributes_of(element).get(attribute, 1)))
        yield range(start, stop), element
        start = stop


def _is_hidden(line: Element) -> bool:
    return attributes_of(line).get("visibility", "visible") != "visible"


def _look(settings: dict[str, str]) -> CellFont:
    def is_on(name: str) -> bool:
        return settings.get(name, "none") not in ("none", "normal")

    position = settings.get("text-position", "0")
    shift = ""
    if position.startswith(("sub", "-")):
        shift = "subscript"
    elif not position.startswith("0"):
        shift = "superscript"
    stress = is_on("font-weight"), is_on("font-style"), is_on("text-underline-style")
    colour = settings.get("color", "").removeprefix("#")
    return CellFont(is_on("text-line-through-style"), shift, *stress, ink_of(colour))
