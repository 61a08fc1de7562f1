"""CSV, TSV and pasted cells."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Diagnostic, Fault, Place
from cardgen.runtime.messages import msg
from cardgen.tables.sheet import HEADER_ROWS, MOST_FAULTS, SEPARATORS, Rows, Sheet, error_value, filled, id_row, letter

# A failed formula is saved as its error's name: by Excel in the computer's language, and by LibreOffice as a number.
_ERROR = re.compile(
    r"#[¡¿]?(?:(?:REF|DIV/0|VALUE|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|VALORE?|RIF|VERW|WAARDE|ССЫЛКА|ЗНАЧ"
    r"|ДЕЛ/0)!|(?:NAME|NOM|NOME|NOMBRE|NAAM|ИМЯ)\?|N/[AD]|Н/Д)|Err:5[0-4][0-9]"
)
_OPENING = 30_000
_LONG_CELL = limits.Limit(csv.field_size_limit(), msg("characters in a cell"))


def dialect_of(text: str, name: str, sign: str = "") -> tuple[int, str, bool]:
    """Where the rows start, their separator unless `sign` states it, and whether a space follows that."""
    # Excel's own way to name the separator. It does not count the line as a row.
    declared = re.match(r'"?sep=([,;\t|])"?\n', text, re.IGNORECASE)
    start = declared.end() if declared else 0
    opening = text[start : start + _OPENING]
    sign = sign or (declared[1] if declared else _separator(opening, name))
    # In a file typed as `id, name`, the space belongs to the separator.
    rows = _first_rows(opening, sign)
    top = next((cells for cells in rows[_id_row(rows) :] if len(cells) > 1), [])
    return start, sign, bool(top) and all(cell.startswith(" ") for cell in top[1:])


def read_delimited(text: str, name: str, sign: str = "", *, typed_quotes: bool = False) -> Sheet:
    """With `typed_quotes`, quotes between tabs are part of the words, unless they hold a line break or a tab."""
    start, sign, spaced = dialect_of(text, name, sign)
    # Empty rows at the end count toward no limit. The last row that has words keeps its empty cells.
    end = text.find("\n", len(text.rstrip(sign + "\n")))
    text = text[start:] if end < 0 else text[start:end]
    if text.startswith("```"):
        # Pasted from a Markdown page.
        text = "\n" + text.partition("\n")[2].removesuffix("\n```")
    limits.TABLE_CELLS.check(text.count(sign) + text.count("\n"), Place(name))
    if sign == "\t" and (typed_quotes or _has_loose_quotes(text)):
        rows = _rows_as_typed(text)
    else:
        rows = _rows(text, sign, spaced, name)
    if sign == "|":
        rows = _without_markdown(rows)
    if _ERROR.search(text):
        rows = [[error_value(cell) if _ERROR.fullmatch(cell) else cell for cell in cells] for cells in rows]
    sheet = Sheet(rows, Place(name), sign)
    if '"' in text:
        _check_swallowed(sheet)
    return sheet


def read_pasted(text: str, name: str) -> Sheet:
    """Cells copied from a spreadsheet, which quotes only a cell that holds a line break or a tab."""
    return read_delimited(text, name, "\t", typed_quotes=True)


def _has_loose_quotes(text: str) -> bool:
    """Whether a cell between tabs opens with a quote and does not end with its pair, which no program writes."""
    cells = re.finditer(r'(?:"(?:[^"]|"")*+"|(")[^\t\n]*+|[^\t\n]*+)(?:[\t\n]|\Z)', text) if '"' in text else ()
    return any(cell[1] for cell in cells)


def _rows_as_typed(text: str) -> Rows:
    cell = re.compile(r'(?:"(?=(?:[^"\t\n]|"")*+[\t\n])((?:[^"]|"")*+)"|([^\t\n]*+))([\t\n]|\Z)')
    rows: Rows = [[]]
    for found in cell.finditer(text):
        wrapped, bare, end = found.groups()
        rows[-1].append(bare if wrapped is None else wrapped.replace('""', '"'))
        if not end:
            break
        if end == "\n":
            rows.append([])
    return rows


def _check_swallowed(sheet: Sheet) -> None:
    """Between two stray quotes, each line has the cells of a whole row. A comma in prose has a space after it."""
    between = "\t" if sheet.separator == "\t" else rf"{re.escape(sheet.separator)}(?!\s|$|(?<=\d.)\d{{3}}\b)"
    for row, cells in enumerate(sheet.rows):
        for column, cell in enumerate(cells):
            if "\n" not in cell or len(cells) < 2:
                continue
            found = [len(re.findall(between, line)) for line in cell.split("\n") if line]
            last = len(cells) - 1
            if found == [last - column, *[last] * (len(found) - 2), column]:
                message = msg("a stray quote makes {count} rows into this one cell", count=len(found))
                hint = msg(
                    'take the quote out, or type it as "say ""hello"""; in one cell, put a space after each comma'
                )
                raise Fault("table", message, hint, sheet.at(row, column))


def _without_markdown(rows: Rows) -> Rows:
    """A Markdown table has a row of dashes under its header, and pads its cells. Every row keeps its number."""
    for index, cells in enumerate(rows[1:HEADER_ROWS], 1):
        dashes = [cell.strip() for cell in cells if cell.strip()]
        if len(dashes) > 1 and all(re.fullmatch(":?--+:?|:-:?|-:", cell) for cell in dashes):
            bare = [[cell.strip() for cell in row] for row in rows]
            bare[index] = []
            return bare
    return rows


def undivided_rows(sheet: Sheet, rows: Iterable[int], signs: Iterable[str] = SEPARATORS) -> list[Diagnostic]:
    """Those of the `rows` that are one cell with one of these `signs` in it, and so were typed with that separator."""
    message = msg("this row is not divided by {signs}, as the others are", signs=SEPARATORS[sheet.separator])
    hint = msg("type one between its cells, or at its end if the rest are empty")
    whole = {row: sheet.rows[row][0] for row in rows if len(sheet.rows[row]) == 1}
    return [
        Diagnostic("table", message, hint, sheet.at(row, 0))
        for row, text in whole.items()
        if any(sign in text and text.strip(sign + " ") for sign in signs)
    ][:MOST_FAULTS]


def _separator(opening: str, name: str) -> str:
    """The one that makes `id` a header, so that the cards' own text cannot mislead; else the most regular one."""
    usual = "," if name.lower().endswith(".csv") else "\t"
    trials = {sign: _first_rows(opening, sign) for sign in dict.fromkeys([usual, "\t", *SEPARATORS])}
    ranks = {sign: (at, -len(rows[at])) for sign, rows in trials.items() if (at := _id_row(rows)) is not None}
    if ranks:
        return min(ranks, key=lambda sign: ranks[sign])
    if re.search(r"(?im)(^|[，、；])[ \u3000]{0,9}(id|ｉｄ)[ \u3000]{0,9}[，、；]", opening):
        raise Fault("table", msg("the header has full-width commas"), msg("type half-width commas"), Place(name, 1))
    widths = {sign: [len(cells) for cells in rows if filled(cells)] for sign, rows in trials.items()}
    best = max(widths, key=lambda sign: _regularity(widths[sign]))
    if _regularity(widths[best]) > 0.5:
        return best
    # Rows may be ragged. A sign is still the separator if the first row has it and most others do too.
    return next((sign for sign, own in widths.items() if own and own[0] > 1 and 2 * own.count(1) <= len(own)), usual)


def _regularity(widths: list[int]) -> float:
    """The share of rows that have the commonest number of cells, above one."""
    return max((widths.count(width) / len(widths) for width in set(widths) if width > 1), default=0)


def _first_rows(opening: str, sign: str) -> Rows:
    return list(islice(csv.reader(io.StringIO(opening), delimiter=sign), HEADER_ROWS))


def _id_row(rows: Rows) -> int | None:
    """After a space, quotes are still on the cell."""
    return id_row([[cell.strip(' "') for cell in cells] for cells in rows])


def _rows(text: str, sign: str, spaced: bool, name: str) -> Rows:
    rows: Rows = []
    try:
        rows.extend(csv.reader(io.StringIO(text), delimiter=sign, skipinitialspace=spaced, strict=True))
    except csv.Error as error:
        lines = io.StringIO(text)
        for _ in islice(csv.reader(lines, delimiter=sign, skipinitialspace=spaced), len(rows)):
            pass
        raise _misquoted(lines.read(), sign, str(error), Place(name, len(rows) + 1)) from None
    return rows


def _misquoted(rest: str, sign: str, error: str, place: Place) -> Fault:
    """`rest` starts with the row that could not be read."""
    most, between = _LONG_CELL.most, re.escape(sign)
    sound = re.compile(rf' *+(?:"(?:[^"]|""){{0,{most}}}+"|(?!")[^\n{between}]{{0,{most}}}+){between}')
    start = column = 0
    while cell := sound.match(rest, start):
        start, column = cell.end(), column + 1
    place = place._replace(column=letter(column))
    if "limit" in error and re.match(rf' *+(?:[^"]|"(?:[^"]|"")*+"(?:{between}|\n|\Z))', rest[start:]):
        return _LONG_CELL.fault(place)
    opening = rest[start : start + 30].partition("\n")[0]
    message = msg("the quote that opens {opening} is not closed at the end of its cell", opening=opening)
    hint = msg('end the cell with ", and double each quote inside it, as in "say ""hello"""')
    return Fault("table", message, hint, place)
