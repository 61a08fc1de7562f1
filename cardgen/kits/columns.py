"""Which rows of a list are cards, and which of a kit's fields each column gives. Every guess is put into words."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardgen.kits.kit import Kit, KitField, header_words, unprinted_cells, unprinted_words
from cardgen.load.columns import COUNT_WORDS
from cardgen.model.game import loosely
from cardgen.picture.read import ENDINGS
from cardgen.runtime.diagnostics import Fault, WrongCall
from cardgen.runtime.messages import Message, joined, msg, msgc
from cardgen.runtime.options import Option
from cardgen.runtime.script import has_japanese
from cardgen.tables.grid import TableCell

Rows = Sequence[Sequence[TableCell]]
COUNT = KitField("count", msgc("column", "copies"), ("count", *COUNT_WORDS))
_QUOTED = 40
MOST_TITLES = 4
# As in 1, ①, (1), 1. and 問1, once normalised.
_ROW_NUMBER = r"(?i)(?:no\.?|q|問|第)? ?\(?([0-9]{1,9})[).問番]?"


class Plan(NamedTuple):
    """`fields` has each column's field, or "" for one that is not printed."""

    rows: Rows
    fields: list[str]
    has_header: bool
    can_swap: bool
    notes: list[Message]


def plan_columns(kit: Kit, rows: Rows, header: bool | None, swap: bool) -> Plan:
    """With `header` None, the first row is judged."""
    above = _rows_above(kit, rows, header)
    body = rows[above:]
    if not body:
        hint = msg("type one row for each card, or use {option}", option=Option("header", False))
        raise Fault("table", msg("the list has only a header"), hint, rows[0][0].place)
    headers = [loosely(cell.text) for cell in rows[above - 1]] if above else [""] * len(rows[0])
    cells = [[row[index].text.strip() for row in body if row[index].text.strip()] for index in range(len(headers))]
    fields = _Sorter(kit, headers, cells).fields()
    pair = _swappable(kit, fields)
    if swap and len(pair) < 2:
        message = msg("this list has no two columns to swap")
        raise WrongCall("swap", message, msg("leave out {option}", option=Option("swap", True)))
    if swap:
        other = dict(zip(pair, reversed(pair), strict=True))
        fields = [other.get(field, field) for field in fields]
    if not any(column.field in fields for column in kit.columns if not column.back):
        message = msg("no column has anything for the fronts of the cards")
        hint = msg("add a column for the {what}", what=kit.columns[0].name)
        raise Fault("table", message, hint, rows[0][0].place)
    body = _with_units(kit, body, headers, fields)
    notes = [*_row_notes(rows, above), _column_note(kit, body, fields)]
    return Plan(body, fields, above > 0, len(pair) == 2, notes)


def is_picture_name(text: str) -> bool:
    return text.lower().endswith(ENDINGS) and "\n" not in text


def _rows_above(kit: Kit, rows: Rows, header: bool | None) -> int:
    """A header, and any titles over it. A title has fewer cells than the header."""
    if header is False:
        return 0
    widths = [len(_filled(row)) for row in rows[: MOST_TITLES + 1]]
    is_headed = _is_header(rows)
    if widths[0] == 1 or not is_headed:
        for index in reversed(range(1, len(widths))):
            if max(widths[:index]) < widths[index] and _is_header(rows[index:]):
                return index + 1
    return int(bool(header) or is_headed or _is_title(kit, rows))


def _is_title(kit: Kit, rows: Rows) -> bool:
    """One cell over fuller rows, where it could not be a card like theirs."""
    top, *under = rows
    if len(_filled(top)) > 1 or len(under) < 2 or any(len(_filled(row)) < 2 for row in under):
        return False
    if kit.columns_needed > 1:
        return True
    is_merged = all(cell.trouble for cell in top[:2])
    return is_merged or _numbers_rows([row[0].text.strip() for row in under])


def _numbers_rows(texts: Sequence[str]) -> bool:
    """They count up by one, from anywhere: a list may be the middle of a longer one."""
    found = [re.fullmatch(_ROW_NUMBER, unicodedata.normalize("NFKC", text)) for text in texts]
    numbers = [int(number[1]) for number in found if number]
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(texts)))


def _with_units(kit: Kit, rows: Rows, headers: list[str], fields: list[str]) -> Rows:
    """A card has no header, so a 3 under 学年 becomes 3年."""
    units = {column.field: column.units for column in kit.columns}
    endings = [units.get(field, {}).get(header, "") for header, field in zip(headers, fields, strict=True)]

    def spelt_out(cell: TableCell, ending: str) -> TableCell:
        if ending and re.fullmatch(r"\d+|[A-ZＡ-Ｚ]", cell.text.strip()):
            return cell._replace(text=cell.text.strip() + ending)
        return cell

    return [list(map(spelt_out, row, endings)) for row in rows]


def _filled(row: Sequence[TableCell]) -> list[str]:
    return [cell.text.strip() for cell in row if cell.text.strip()]


def _is_header(rows: Rows) -> bool:
    """By its words, or because it lacks what every row under it has."""
    if len(rows) < 2:
        return False
    top = _filled(rows[0])
    known = [text for text in top if loosely(text) in header_words() or loosely(text) in COUNT.headers]
    if any(map(is_picture_name, top)) or any(text.isdigit() for text in top):
        return False
    if len(set(map(loosely, known))) < max(len(top), 2):
        # Alone, A or 音 is more likely the first of a set of letters.
        known = [text for text in known if len(text) > 1]
    if 2 * len(known) >= len(top):
        return True
    traits: list[Callable[[str], bool]] = [_has_digit, is_picture_name]
    if len(rows[0]) > 1:
        traits.append(lambda text: not has_japanese(text))
    for index, cell in enumerate(rows[0]):
        under = [row[index].text.strip() for row in rows[1:]]
        for trait in traits:
            if len(under) > 1 and cell.text.strip() and not trait(cell.text) and all(under) and all(map(trait, under)):
                return True
    return False


def _has_digit(text: str) -> bool:
    return any(sign.isdigit() for sign in text)


class _Sorter:
    """Columns are known by their headers, then by what they hold, and then by their order."""

    def __init__(self, kit: Kit, headers: list[str], cells: list[list[str]]) -> None:
        self._kit, self._headers, self._cells = kit, headers, cells
        self._fields = [""] * len(headers)
        self._free = [index for index in range(len(headers)) if cells[index]]

    def fields(self) -> list[str]:
        self._pictures()
        self._by_links()
        self._by_header()
        self._spares()
        self._by_looks()
        self._by_order()
        return self._fields

    def _take(self, index: int, field: str) -> None:
        self._fields[index] = field
        self._free.remove(index)

    def _can_spare(self) -> bool:
        """Two columns are a question and its answer, whatever they are called or look like."""
        lacking = [column for column in self._kit.columns if column.needed and column.field not in self._fields]
        return len(self._free) > len(lacking)

    def _pictures(self) -> None:
        field = next((column.field for column in self._kit.columns if column.picture), "")
        for index in list(self._free):
            if 2 * sum(map(is_picture_name, self._cells[index])) > len(self._cells[index]):
                self._take(index, "" if field in self._fields else field)

    def _by_links(self) -> None:
        """As in a sum that has a column for each number and sign."""
        for column in self._kit.columns:
            if not column.links:
                continue
            links = [index for index in self._free[1:-2] if self._is_like(index, column.links)]
            for index in list(self._free):
                if any(abs(index - link) <= 1 for link in links):
                    self._take(index, column.field)

    def _by_header(self) -> None:
        for column in sorted([*self._kit.columns, COUNT], key=lambda column: not column.needed):
            for index in list(self._free):
                if self._headers[index] not in column.headers or not (column.needed or self._can_spare()):
                    continue
                joins = any(order.count(column.reads or column.field) > 1 for order in self._kit.orders)
                if joins or self._headers[index] in column.units or column.field not in self._fields:
                    self._take(index, column.field)

    def _spares(self) -> None:
        for index in list(self._free):
            # In the first column, 男 and 女 are words to learn.
            is_aside = index > 0 and self._is_like(index, unprinted_cells())
            if (is_aside or self._headers[index] in unprinted_words()) and self._can_spare():
                self._take(index, "")

    def _by_looks(self) -> None:
        for column in self._kit.columns:
            if not column.looks or column.field in self._fields:
                continue
            alike = [index for index in self._free if self._is_like(index, column.looks)]
            if column.reads and column.reads not in self._fields and alike == self._free:
                continue  # Words in kana alone need no reading.
            for index in alike if column.reads else alike[:1]:
                if self._can_spare():
                    self._take(index, column.field)
        if self._free and self._can_spare() and _numbers_rows(self._cells[self._free[0]]):
            self._take(self._free[0], "")

    def _is_like(self, index: int, pattern: str) -> bool:
        """One odd cell, such as 転入 among the pupils' numbers, must not change how every row is read."""
        cells = self._cells[index]
        alike = [text for text in cells if re.fullmatch(pattern, unicodedata.normalize("NFKC", text))]
        return len(alike) >= 0.8 * len(cells)

    def _by_order(self) -> None:
        given = set(self._fields)
        wanted: list[str] = []
        for order in self._kit.orders:
            if given & set(_ordered(self._kit)) <= set(order):
                wanted = [field for field in order if field not in given]
                if len(wanted) >= len(self._free):
                    break
        for index, field in zip(list(self._free), wanted, strict=False):
            self._take(index, field)


def _ordered(kit: Kit) -> list[str]:
    return [field for order in kit.orders for field in order]


def _swappable(kit: Kit, fields: list[str]) -> list[str]:
    """The first two fields that have words to print."""
    words = {*_ordered(kit), *(column.field for column in kit.columns if column.reads)}
    return [field for field in dict.fromkeys(fields) if field in words][:2]


def _quoted(row: Sequence[TableCell]) -> str:
    text = " ".join(" | ".join(_filled(row)).split())
    return text if len(text) <= _QUOTED else text[: _QUOTED - 1] + "…"


def _row_notes(rows: Rows, above: int) -> list[Message]:
    def about(note: Message, row: Sequence[TableCell]) -> Message:
        return note.given(row=row[0].place.line, text=_quoted(row))

    if not above:
        note = msg("Row {row} ({text}) is the first card. If it is a header, use {option}.")
        return [about(note, rows[0]).given(option=Option("header", True))]
    title = msg("Row {row} ({text}) is taken for a title, and is not printed.")
    note = msg("Row {row} ({text}) is taken for a header, and is not printed. If it is a card, use {option}.")
    titles = [about(title, row) for row in rows[: above - 1]]
    return [*titles, about(note, rows[above - 1]).given(option=Option("header", False))]


def _column_note(kit: Kit, rows: Rows, fields: list[str]) -> Message:
    names = {column.field: column.name for column in (*kit.columns, COUNT)}
    parts = []
    for index, field in enumerate(fields):
        cell = next((row[index] for row in rows if row[index].text.strip()), None)
        if cell is None:
            continue
        part = msg("column {column} ({text}) is not printed")
        if field:
            part = msg("column {column} ({text}) is the {what}", what=names[field])
        parts.append(part.given(column=cell.place.column, text=_quoted([cell])))
    columns = joined(parts, msgc("between names", ", "))
    return msg("Read as {kit}: {columns}.", kit=kit.name, columns=columns)
