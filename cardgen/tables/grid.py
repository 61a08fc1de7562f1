"""A list as a plain grid of located cells. No row is taken for a header.

People type, paste or copy lists, so any sign may lie between a word and its answer.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import permutations
from typing import NamedTuple

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Diagnostic, Fault, Place
from cardgen.runtime.messages import Message, msg
from cardgen.runtime.options import Option
from cardgen.runtime.script import has_japanese
from cardgen.tables.book import Book
from cardgen.tables.decode import tidied
from cardgen.tables.delimited import dialect_of, read_delimited
from cardgen.tables.sheet import SEPARATORS, CellPicture, Rows, Sheet, Unclear, column_number, filled, letter, no_rows

NO_SEPARATOR = "none"
_NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_SIGN = r" [-–—] |[-=:;|/\\~#@<>*+^%$&]{2,}|[-–—=＝:：→⇒⇔↔、，・/／,;|\t]"
# These, and any of several characters, are seldom part of a word or a sentence.
_SURE = "→⇒⇔↔、，："
_SUM = (
    r"(?:[\d\s.,+\-−－＋×*÷/()（）]|(?<=[\d ])[xX](?= ?\d))+[=＝]\s*[-−]?\d[\d\s.,/]*(?:(?:あまり|余り|…|[Rr])\s*\d+)?"
)
_QUOTED = r'(?:^|(?<=[\t\n]))"((?:[^"]|"")*+)"'


class TableCell(NamedTuple):
    """Whoever prints a cell reports its `trouble`: it would not print as the spreadsheet shows it."""

    text: str
    place: Place
    is_filled: bool
    trouble: Diagnostic | None = None
    picture: CellPicture | None = None


Row = list[TableCell]


class CellGrid(NamedTuple):
    """Every row is as wide as the others, and no row or column is empty. `notes` says how the file was read."""

    rows: list[Row]
    sheet: Sheet
    title: str = ""
    notes: tuple[Message, ...] = ()

    @property
    def letters(self) -> list[str]:
        return [cell.place.column for cell in self.rows[0]]


def read_grid(
    book: Book,
    title: str | None = None,
    separator: str | None = None,
    *,
    prose: bool = False,
    edits: Mapping[str, str] | None = None,
) -> CellGrid:
    """A line of `prose` is divided only where a `separator` is stated. `edits` are by a cell's name, such as B3."""
    # Once a sheet is named, the others are not parsed, and so cannot fail.
    title, *others = book.candidates() if title is None else [book.title_for(title)]
    if others:
        raise book.which_of([title, *others], msg("choose one, as with {option}", option=Option("sheet", title)))
    sign = _NAMED.get(separator or "", separator or "")
    sheet = book.sheet(title) if book.is_workbook else _read_text(book, sign, prose)
    if sign or not prose:
        sheet = _divided(sheet, sign)
    sheet, edited = _edited(sheet, edits or {})
    return CellGrid(_located(sheet, edited), sheet, title, book.notes([title]))


def _edited(sheet: Sheet, edits: Mapping[str, str]) -> tuple[Sheet, set[int]]:
    """With the rows that were typed in, which stay in the grid even when empty."""
    rows, edited = list(sheet.rows), set()
    for name, text in edits.items():
        if found := re.fullmatch("([A-Z]{1,2})([1-9][0-9]{0,4})", name):
            row, column = int(found[2]) - 1, column_number(found[1])
            rows += [[]] * (row + 1 - len(rows))
            rows[row] = rows[row] + [""] * (column + 1 - len(rows[row]))
            rows[row][column] = tidied(text)
            edited.add(row)
    return sheet._replace(rows=rows), edited


def _located(sheet: Sheet, edited: Collection[int]) -> list[Row]:
    rows = [row for row, cells in enumerate(sheet.rows) if row in edited or any(map(str.strip, cells))]
    columns = {column for row in rows for column in filled(sheet.rows[row])}
    if sheet.pictures and rows:
        # Those above and below the list are decoration.
        inside = [(row, column) for row, column in sheet.pictures if rows[0] <= row <= rows[-1]]
        rows = sorted({*rows, *(row for row, column in sheet.pictures if column in columns and row > rows[0])})
        columns.update(column for _, column in inside)
    if not columns:
        raise no_rows(sheet.at(0))
    limits.LIST_COLUMNS.check(len(columns), sheet.at(rows[0], max(columns)))
    limits.TABLE_CELLS.check(len(rows) * len(columns), sheet.place)
    # A title and a header may come on top of the most cards.
    limits.LIST_ROWS.check(sum(row not in sheet.hidden_rows for row in rows) - 10, sheet.at(rows[-1]))
    letters = {column: letter(column) for column in sorted(columns)}
    return [[_cell(sheet, row, column, name) for column, name in letters.items()] for row in rows]


def _cell(sheet: Sheet, row: int, column: int, name: str) -> TableCell:
    place = Place(sheet.place.file, row + 1, name, None, sheet.place.sheet)
    cells = sheet.rows[row] if row < len(sheet.rows) else []
    text = cells[column] if column < len(cells) else ""
    if isinstance(text, Unclear):
        return TableCell(str(text), place, bool(text.strip()), text.at(place))
    picture = sheet.pictures.get((row, column))
    return TableCell(text, place, bool(text.strip() or picture), None, picture)


def _read_text(book: Book, sign: str, prose: bool) -> Sheet:
    text, name, pasted = book.text, book.name, not book.encoding
    if text.startswith("#"):
        from cardgen.tables.anki import HEADER_LINES, read_anki

        if header := HEADER_LINES.match(text):
            return read_anki(text, header[0], name)
    if html := re.search(r"\w<br>\w|\w&nbsp;|\[sound:.+\]|<img src=", text):
        hint = msg("add a first line `#html:true` to print it as Anki shows it, or `#html:false` to print it as typed")
        place = Place(name, text.count("\n", 0, html.start()) + 1)
        raise Fault("ask", msg("this list has HTML in it, as from Anki"), hint, place)
    if not prose and (pair := _own_separators(text.strip(), sign)):
        rows = [[cell.strip() for cell in row.split(pair[0], 1)] for row in text.strip().split(pair[1])]
        return Sheet(rows, Place(name), pair[0])
    if sign and sign not in SEPARATORS:
        limits.TABLE_CELLS.check(text.count("\n"), Place(name))
        return Sheet([[line] for line in text.split("\n")], Place(name))
    sign = sign or ("\t" if pasted and "\t" in text else dialect_of(text, name)[1])
    sheet = read_delimited(text, name, sign, typed_quotes=sign == "\t" and (pasted or _has_typed_quotes(text)))
    if sign == "," and not name.lower().endswith(".csv") and not re.search(r"(?m),\S|[^.?!\s]$", text):
        # Every line may be one sentence.
        return sheet._replace(may_be_whole=True)
    return sheet if prose else sheet._replace(rows=_with_punctuation(sheet.rows, sign))


def _divided(sheet: Sheet, sign: str) -> Sheet:
    """Each line as two cells, at the sign that is stated, or else at one that all the lines have."""
    widths = [len(filled(cells)) for cells in sheet.rows if filled(cells)]
    if sign == NO_SEPARATOR or sign in SEPARATORS or sheet.pictures or not widths:
        return sheet
    if max(widths) > 1 and (min(widths) > 1 or sheet.separator not in (",", ";")):
        return sheet
    lines = [sheet.separator.join(cells[filled(cells)[0] :]).strip() if filled(cells) else "" for cells in sheet.rows]
    sign, is_sure = (sign, True) if sign else _shared_sign([line for line in lines if line])
    if not sign:
        return sheet
    between = r"\s+" if sign == " " else "[=＝]" if sign in "=＝" else re.escape(sign)
    rows = [[cell.strip() for cell in re.split(between, line, maxsplit=1)] for line in lines]
    return sheet._replace(rows=rows, separator=sign, may_be_whole=not is_sure)


def _shared_sign(lines: list[str]) -> tuple[str, bool]:
    """The sign that divides the lines, if any, and whether that is sure. The first line may be a title."""
    for body in lines, lines[1:]:
        if len(body) < 2:
            break
        if all(re.fullmatch(_SUM, line) for line in body):
            return "=", True
        signs = dict.fromkeys(re.findall(_SIGN, body[0])[:20])
        for sign in sorted(signs, key=len, reverse=True):
            if sign not in SEPARATORS and all(_is_divided(line, sign) for line in body):
                return sign, len(sign) > 1 or sign in _SURE
        if all(sorted(map(has_japanese, line.split())) == [False, True] for line in body):
            return " ", False
    # A line may lack its answer.
    for sign, count in Counter(sign for line in lines for sign in re.findall(_SIGN, line)).most_common(4):
        is_seldom_text = len(sign) > 1 or sign in "=＝→⇒⇔↔"
        if is_seldom_text and count > 1 and 2 * sum(_is_divided(line, sign) for line in lines) > len(lines):
            return sign, False
    return "", False


def _is_divided(line: str, sign: str) -> bool:
    before, _, after = (part.strip() for part in line.partition(sign))
    if not before or not re.search(r"\w", after) or re.search(r"://|\{\{c\d", line):
        return False
    if len(sign.strip()) > 1 or sign in "→⇒⇔↔":
        return True
    # As in a time, a fraction or a sum.
    if before[-1].isdigit() and after[0].isdigit():
        return False
    return sign not in "、，・" or not re.search("[、，・。！？]", after)


def _own_separators(text: str, stated: str) -> tuple[str, str] | None:
    """Quizlet puts any sign between rows too. Returns the sign between the cells, and that one."""
    opening = text[:2_000]
    signs = [sign for sign, _ in Counter(re.findall(_SIGN, opening)).most_common(4)]
    for inner, outer in permutations(signs, 2):
        if stated not in ("", inner) or outer == "\t" or ("\n" in text and (len(outer.strip()) < 2 or inner in outer)):
            continue
        limits.TABLE_CELLS.check(text.count(outer))
        rows = text.removesuffix(outer).split(outer)
        cells = [row.strip().partition(inner) for row in rows]
        # Where every line has the inner sign, the lines are the rows.
        is_lined = "\n" in text and all(inner in line for line in text.split("\n") if line.strip())
        # One line of a few cells may have any sign in it once.
        fewest = 2 if outer == ";" or len(outer) > 1 else 3
        if len(rows) >= fewest and not is_lined and all(word and "\n" not in word and rest for word, _, rest in cells):
            return inner, outer
    return None


def _has_typed_quotes(text: str) -> bool:
    """A program quotes the cells that need it, or else all of its words."""
    if all(re.search(r'[,;"\t\n]', cell) for cell in re.findall(_QUOTED, text)):
        return False
    return re.search(r"[^\W\d]", re.sub(_QUOTED, "", text)) is not None


def _with_punctuation(rows: Rows, sign: str) -> Rows:
    """In `large,big, huge` the second comma is the answer's own, as only it has a space after it."""
    full = [cells for cells in rows if len(cells) > 1]
    if sign == "\t" or all(len(cells) > 2 for cells in full) or any(cells[1].startswith(" ") for cells in full):
        return rows
    if not all(cell.startswith(" ") and cell.strip() for cells in full for cell in cells[2:]):
        return rows
    return [[cells[0], sign.join(cells[1:])] if len(cells) > 2 else cells for cells in rows]
