"""CSV and TSV. The separator is the one that makes `id` a header, so the cards' own text cannot mislead it."""

import csv
import io
import re
from itertools import islice

from cardgen.load.decode import decode
from cardgen.load.sheets.grid import HEADER_ROWS, Grid, find_header, letter, no_header
from cardgen.model import limits
from cardgen.model.diagnostics import Fault, Place

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "upright bars"}
_OPENING = 30_000


def read_delimited(data: bytes, name: str) -> Grid:
    text = decode(data, name)
    choices = sorted(_SEPARATORS, key=lambda sign: sign != ("\t" if name.lower().endswith(".tsv") else ","))
    # Excel's own way to name the separator. It does not count the line as a row.
    if declared := re.match(r'"?sep=([,;\t|])"?\n', text, re.IGNORECASE):
        text, choices = text[declared.end() :], [declared[1]]
    found = [header for sign in choices if (header := _header(text[:_OPENING], sign))]
    if not found:
        if re.search(r"(?im)(^|[，、；])[ \u3000]{0,9}(id|ｉｄ)[ \u3000]{0,9}[，、；]", text[:_OPENING]):
            raise Fault("table", "the header has full-width commas", "type half-width commas", Place(name, 1))
        raise no_header(name)
    sign, index, top = min(found, key=lambda header: (header[1], -len(header[2])))
    text = text.rstrip(sign + "\n")
    if text.startswith("```"):
        # Pasted from a Markdown page. The opening fence passes as a title.
        text = text.removesuffix("\n```")
    limits.TABLE_CELLS.check(text.count(sign) + text.count("\n"), Place(name))
    # In a file typed as `id, name`, the space belongs to the separator.
    spaced = len(top) > 1 and all(cell.startswith(" ") for cell in top[1:])
    rows = _rows(text, sign, spaced, name)
    if find_header(rows[index : index + 1]) is None:
        raise no_header(name)
    if len(top) > 1 and 1 in map(len, rows):
        _check_separator(rows, index, sign, name)
    hint = f"give the column a header, or put quotes round text that has {_SEPARATORS[sign]} in it"
    return Grid(rows, index, hint)


def _header(opening: str, sign: str) -> tuple[str, int, list[str]] | None:
    for index, cells in enumerate(islice(csv.reader(io.StringIO(opening), delimiter=sign), HEADER_ROWS)):
        if find_header([[cell.strip(' "') for cell in cells]]) is not None:
            return sign, index, cells
    return None


def _rows(text: str, sign: str, spaced: bool, name: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(io.StringIO(text), delimiter=sign, skipinitialspace=spaced, strict=True))
    except csv.Error as error:
        reader = csv.reader(lines := io.StringIO(text), delimiter=sign, skipinitialspace=spaced)
        for _ in islice(reader, len(rows)):
            pass
        raise _misquoted(lines.read(), sign, str(error), Place(name, len(rows) + 1)) from None
    return rows


def _misquoted(rest: str, sign: str, error: str, place: Place) -> Fault:
    """`rest` starts with the row that could not be read."""
    most, between = csv.field_size_limit(), re.escape(sign)
    sound = re.compile(rf' *+(?:"(?:[^"]|""){{0,{most}}}+"|(?!")[^\n{between}]{{0,{most}}}+){between}')
    start = column = 0
    while cell := sound.match(rest, start):
        start, column = cell.end(), column + 1
    place = place._replace(column=letter(column))
    if "limit" in error and re.match(rf' *+(?:[^"]|"(?:[^"]|"")*+"(?:{between}|\n|\Z))', rest[start:]):
        return limits.Limit(most, "characters in a cell").fault(place)
    opening = rest[start : start + 30].partition("\n")[0]
    hint = 'end the cell with ", and double each quote inside it, as in "say ""hello"""'
    return Fault("table", f"the quote that opens {opening} is not closed at the end of its cell", hint, place)


def _check_separator(rows: list[list[str]], header: int, sign: str, name: str) -> None:
    for line, cells in enumerate(rows[header + 1 :], header + 2):
        for other, word in _SEPARATORS.items() if len(cells) == 1 else ():
            if other in cells[0] and cells[0].strip(other + " "):
                message = f"this row is one cell with {word} in it, but the header is separated by {_SEPARATORS[sign]}"
                raise Fault("table", message, "separate every row as the header is", Place(name, line, "A"))
