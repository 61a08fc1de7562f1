"""A list as rows of cards, each cell with its field. What is not sure is left as a question."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.kits.asking import as_option, brief, first_rows, may_be_header, suggested_fields
from cardgen.kits.choices import KitChoices
from cardgen.kits.columns import Fields, ListColumn, has_looks, sure_fields, typed_columns
from cardgen.kits.header import Row, block_width, find_header
from cardgen.kits.kit import COUNT, Kit
from cardgen.kits.supplies import Supplies
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Place, WrongCall, abridged, did_you_mean
from cardgen.runtime.messages import Message, joined, msg, msgc
from cardgen.runtime.options import Option
from cardgen.tables.grid import CellGrid, TableCell
from cardgen.tables.sheet import SEPARATORS, column_number, heading
from cardgen.tables.totals import IS_A_TOTAL, total_rows
from cardgen.tables.vocabulary import NO_PUPIL, meaning_of

# The cells that make one card, each with its field, in the order that they are joined.
CardCells = list[tuple[str, TableCell]]
_HEADER, _TITLE, _HIDDEN = msg("the header"), msg("a title"), msg("hidden in the workbook")
_NO_PUPIL, _UNTICKED = msg("not a pupil"), msg("not ticked")


class Picks(NamedTuple):
    """What a person chose in the page: fields by a column's letter, and ticks by a row's number."""

    columns: Mapping[str, str] = {}
    rows: Mapping[int, bool] = {}


class Plan:
    """`fields` has each column's, and `left_out` says why each row that is no card is none.

    A register's cells are never quoted. With `names_only`, a doubt about its other columns raises no question.
    """

    def __init__(
        self, kit: Kit, grid: CellGrid, choices: KitChoices, picks: Picks | None = None, *, names_only: bool = False
    ) -> None:
        self.kit, self.grid = kit, grid
        self._picks = picks or Picks()
        self._typed = typed_columns(kit, choices.columns) if choices.columns else []
        names = [name for _, name in self._typed if name]
        self._by_letter = all(name.upper() in grid.letters for name in names)
        shown = [row for row in grid.rows if _line(row) - 1 not in grid.sheet.hidden_rows]
        named = [name for name in names if name.upper() not in grid.letters]
        at = find_header(kit, shown, choices.header, named)
        self.header = shown[at] if at is not None else None
        self.left_out = self._rows_left_out(shown[: at or 0])
        self._width = block_width(kit, self.header) if self.header else len(grid.letters)
        self.columns = self._columns()
        self.fields = self._fields(names_only)
        if choices.swap and None not in self.fields:
            self._swap()
        self.cards = self._cards()
        self.faults = self._faults()

    @property
    def suggested(self) -> list[str]:
        header = self._likely_header()
        columns = self.columns if header is self.header else self._columns(header, self._body()[1:])
        first = suggested_fields(self.kit, columns[: self._width], self.fields[: self._width])
        rest = [field or "" for field in self.fields[self._width :]]
        return first + rest if self.kit.private else first * (len(columns) // self._width)

    def ask_about_missing_pictures(self, supplies: Supplies) -> None:
        """A list may name pictures that are kept elsewhere, and be worth printing without them."""
        for index, column in enumerate(self.columns):
            field = self.fields[index]
            is_chosen = self._typed or column.letter in self._picks.columns
            if not field or is_chosen or not self.kit.field(field).picture:
                continue
            if not any(cell.picture or supplies.has(cell.text) for cell in column.cells):
                self.fields[index] = None
                message = msg(
                    "none of the pictures that column {column} names came with the list", column=column.letter
                )
                question = Diagnostic(
                    "columns", message, msg("add them, or leave the column out"), column.cells[0].place
                )
                self.faults = [question, *(fault for fault in self.faults if fault.code != "columns")]

    def stop_if_unsure(self) -> None:
        """For the command line and Python, where the question comes with the list's first rows and its answer."""
        if self.faults:
            raise CardgenError(self._with_answer(fault) if fault.code == "columns" else fault for fault in self.faults)

    def _likely_header(self) -> Row | None:
        if self.header or self.grid.sheet.may_be_whole or not may_be_header(self._body()):
            return self.header
        return self._body()[0]

    def _body(self) -> list[Row]:
        return [row for row in self.grid.rows if _line(row) not in self.left_out and _has_content(row)]

    def _rows_left_out(self, titles: Sequence[Row]) -> dict[int, Message]:
        left_out = {_line(row): _TITLE for row in titles}
        top = [cell.text for cell in self.header or ()]
        for row in self.grid.rows:
            texts = [cell.text for cell in row]
            if _line(row) - 1 in self.grid.sheet.hidden_rows:
                left_out[_line(row)] = _HIDDEN
            elif texts == top:
                left_out[_line(row)] = _HEADER
            elif self.kit.private and _is_no_pupil([text for text in texts if not text.strip().isdecimal()], all):
                left_out.setdefault(_line(row), _NO_PUPIL)
        unticked = {line: _UNTICKED for line, ticked in self._picks.rows.items() if not ticked}
        return {line: why for line, why in (unticked | left_out).items() if not self._picks.rows.get(line)}

    def _columns(self, header: Row | None = None, body: Sequence[Row] | None = None) -> list[ListColumn]:
        header, body = header or self.header, self._body() if body is None else body
        columns = []
        for index, letter in enumerate(self.grid.letters):
            cells = [row[index] for row in body if row[index].is_filled]
            if self.kit.private and header and meaning_of(header[index].text) == "number":
                cells = [cell for cell in cells if not _is_no_pupil([cell.text], all)]
            is_bookkeeping = column_number(letter) in self.grid.sheet.unprinted_columns
            columns.append(ListColumn(letter, header[index].text.strip() if header else "", cells, is_bookkeeping))
        return columns

    def _fields(self, names_only: bool) -> Fields:
        fields = sure_fields(self.kit, self.columns[: self._width])
        if names_only and not self.kit.lacks(fields) and self.header:
            fields = [field or "" for field in fields]
        fields *= len(self.columns) // self._width
        if self.grid.sheet.may_be_whole or (self.kit.private and self._may_be_parents(fields)):
            fields = [None if field else field for field in fields]
        if self._typed:
            chosen = {self._index_of(name): field for field, name in self._typed if name}
            # Copies are never lost for want of being named.
            kept = COUNT.field if COUNT.field not in dict(self._typed) else ""
            fields = [chosen.get(index, field if field == kept else "") for index, field in enumerate(fields)]
        known = {"", *(field.field for field in self.kit.fields)}
        picked = {letter: field for letter, field in self._picks.columns.items() if field in known}
        return [picked.get(column.letter, field) for column, field in zip(self.columns, fields, strict=True)]

    def _may_be_parents(self, fields: Fields) -> bool:
        """Names that come again across the page are pupils' only if each has a number, and no row above says not."""
        if not self.header:
            return False
        above = [row for row in self.grid.rows if _line(row) < _line(self.header)]
        if any(meaning_of(cell.text) == "guardian" for row in above for cell in row):
            return True
        numbers = [
            cell.text for name, own in zip(fields, self.columns, strict=True) if name == "number" for cell in own.cells
        ]
        are_pupils = numbers and len(set(numbers)) == len(numbers) and max(map(len, numbers)) < 5
        return self._width < len(fields) and not are_pupils

    def _index_of(self, name: str) -> int:
        headings = [heading(column.heading) for column in self.columns]
        if heading(name) in headings and not self._by_letter:
            return headings.index(heading(name))
        if name.upper() in self.grid.letters:
            return self.grid.letters.index(name.upper())
        known = [column.heading for column in self.columns if column.heading] + self.grid.letters
        raise WrongCall("columns", msg("the table has no column '{header}'", header=name), did_you_mean(name, known))

    def _swap(self) -> None:
        words = [name for name in dict.fromkeys(self.fields) if name and self.kit.field(name).has_words][:2]
        if len(words) < 2:
            message = msg("this list has no two columns to swap")
            raise WrongCall("swap", message, msg("leave out {option}", option=Option("swap", True)))
        other: dict[str | None, str] = dict(zip(words, reversed(words), strict=True))
        self.fields = [other.get(field, field) for field in self.fields]

    def _cards(self) -> list[CardCells]:
        # One column may be named for two fields, as a poem's end is both read out and grabbed.
        named = [(self._index_of(name), field) for field, name in self._typed if name]
        last = dict(named)
        typed = [(index, self.fields[index] if last[index] == field else field) for index, field in named]
        uses = [(index, field) for index, field in dict.fromkeys([*typed, *enumerate(self.fields)]) if field]
        cards = []
        for block in range(len(self.fields) // self._width):
            for row in self._body():
                card = [(field, row[index]) for index, field in uses if index // self._width == block]
                if self.kit.private and not self._is_pupil(card):
                    continue
                if any(cell.is_filled for field, cell in card if field != COUNT.field):
                    cards.append([(field, self._with_unit(field, cell)) for field, cell in card])
        return cards

    def _is_pupil(self, card: CardCells) -> bool:
        name = [cell for field, cell in card if field == "name" and cell.is_filled]
        texts = [cell.text for field, cell in card if field in ("name", "number")]
        if name and _is_no_pupil(texts, any) and not self._picks.rows.get(name[0].place.line):
            self.left_out[name[0].place.line] = _NO_PUPIL
            return False
        return bool(name)

    def _with_unit(self, field: str, cell: TableCell) -> TableCell:
        """A card has no header, so a 3 under 学年 becomes 3年."""
        if (units := self.kit.field(field).units) and re.fullmatch(r"\d+|[A-ZＡ-Ｚ]", cell.text.strip()):
            column = self.columns[self.grid.letters.index(cell.place.column)]
            return cell._replace(text=cell.text.strip() + units.get(column.heading, ""))
        return cell

    def _faults(self) -> list[Diagnostic]:
        top = self.grid.rows[0][0].place._replace(column="")
        if ragged := self._long_rows() or self._undivided_rows():
            return ragged
        if not self._body():
            return [Diagnostic("no-cards", msg("there are no cards"), msg("type one row for each card"), top)]
        if self.kit.private and not self._typed and (crowded := self._crowded_names()):
            return crowded
        if unsure := [column.letter for column, field in zip(self.columns, self.fields, strict=True) if field is None]:
            message = msg("it is not clear what to print from these columns: {columns}", columns=abridged(unsure, 20))
            return [Diagnostic("columns", message, msg("choose what each column is for"), top._replace(line=0))]
        if not any(
            cell.is_filled and not self.kit.field(field).is_extra for card in self.cards for field, cell in card
        ):
            message = msg("no column has anything for the fronts of the cards")
            hint = msg("add a column for the {what}", what=self.kit.columns[0].name)
            return [Diagnostic("table", message, hint, top)]
        limits.LIST_ROWS.check(len(self.cards), self.cards[-1][0][1].place)
        return self._second_tables() if self.kit.private else self._totals()

    def _totals(self) -> list[Diagnostic]:
        body = self._body()
        count = self.fields.index(COUNT.field) if COUNT.field in self.fields else None
        found = total_rows([[cell.text for cell in row] for row in body], count)
        places = [_row_place(body[index]) for index in found if not self._picks.rows.get(_line(body[index]))]
        return [Diagnostic("table", IS_A_TOTAL, msg("take this row out of the list"), place) for place in places]

    def _crowded_names(self) -> list[Diagnostic]:
        """A phone number or a remark may share the name's cell. A comma alone may be the name's own, as in Lee, Ann."""
        name, fields = self.kit.columns[0], self.suggested
        cells = [
            cell for own, column in zip(fields, self.columns, strict=True) if own == "name" for cell in column.cells
        ]
        if self._likely_header() is not self.header:
            cells = [cell for cell in cells if cell.place.line != _line(self._body()[0])]
        has_own_commas = "name" in self.fields or all("," in cell.text for cell in cells)
        message = msg("this cell seems to have more in it than a name")
        hint = msg("keep only the name here, and give the rest a column of its own")
        if self.grid.sheet.separator and len(self.columns) == 1:
            option = Option("separator")
            hint = msg("{hint}; if one sign always follows the name, give it as {option}", hint=hint, option=option)
        return [
            Diagnostic("table", message, hint, cell.place)
            for cell in cells
            if not has_looks(cell.text.replace(",", "") if has_own_commas else cell.text, name.looks)
            and not _is_no_pupil([cell.text], all)
        ][:20]

    def _second_tables(self) -> list[Diagnostic]:
        """Under other headings, a register's columns may hold other things."""
        for row in self._body():
            texts = [cell.text for cell in row if cell.is_filled]
            if self.header and len(texts) > 1 and all(map(meaning_of, texts)) and _line(row) not in self._picks.rows:
                hint = msg("take this row, and the table under it, out of the list")
                return [Diagnostic("table", msg("another table seems to start here"), hint, _row_place(row))]
        return []

    def _long_rows(self) -> list[Diagnostic]:
        """In a text file, a cell past the last column is the end of one that was split."""
        sheet = self.grid.sheet
        is_settled = self.header or self._typed
        if sheet.separator not in (",", ";", "|") or not (is_settled or None in self.fields) or not self._body():
            return []
        # A question whose answer would leave such a cell out is not worth asking.
        fields = self.fields if is_settled else self.suggested
        used = [bool(field) for field, own in zip(fields, self.columns, strict=True) if field or not own.counts_up()]
        if self.kit.private and not self.header and all(used[: sum(used)]):
            # What prints comes first, so only some pupils' remarks are left over.
            return []
        lengths = Counter(len(sheet.rows[_line(row) - 1]) for row in ([self.header] if self.header else self._body()))
        width = lengths.most_common(1)[0][0]
        spare = [
            column.cells
            for column, field in zip(self.columns, fields, strict=True)
            if column_number(column.letter) >= width and not field and column.letter not in self._picks.columns
        ]
        message = msg("this row has more cells than the list has columns")
        hint = msg("put quotes round text that has {signs} in it", signs=SEPARATORS[sheet.separator])
        return [Diagnostic("table", message, hint, cell.place) for cell in next(filter(None, spare), ())][:20]

    def _undivided_rows(self) -> list[Diagnostic]:
        """In a text file, a row that was typed with another separator is one cell."""
        sheet = self.grid.sheet
        if sheet.separator not in SEPARATORS or self.kit.private:
            return []
        body = self._body()
        whole = [row for row in body if len(sheet.rows[_line(row) - 1]) == 1]
        if 2 * len(whole) > len(body):
            return []
        others = {*SEPARATORS, "，"} - {sheet.separator}
        message = msg("this row is not divided by {signs}, as the others are", signs=SEPARATORS[sheet.separator])
        hint = msg("type one between its cells, or at its end if the rest are empty")
        return [Diagnostic("table", message, hint, _row_place(row)) for row in whole if others & {*row[0].text}][:20]

    def _with_answer(self, question: Diagnostic) -> Diagnostic:
        body = self._body()
        header = self._likely_header()
        # A row that only may be a register's header is not quoted either.
        headings = [cell.text.strip() for cell in header or ()] if self.header or not self.kit.private else []
        option, names_a_heading = as_option(self.kit, self.grid.letters, self.suggested, headings)
        options = [option] if header is self.header or names_a_heading else [option, Option("header", True)]
        hint = msg(
            "say which column gives each field, as with {answer}\n  The fields are {fields}; + joins columns.",
            answer=joined(options, " "),
            fields=joined(field.field for field in self.kit.fields),
        )
        if self.grid.sheet.may_be_whole:
            whole = msg("To print each line whole, use {option}.", option=Option("separator", "none"))
            hint = joined([hint, whole], " ")
        if self.kit.private and len(body) == 1:
            hint = joined([hint, msg("Each pupil needs a row of their own.")], " ")
        rows = [self.header, *body] if self.header else body
        shown = first_rows(self.grid.letters, rows, masked_from=int(bool(self.header)) if self.kit.private else None)
        return replace(question, message=joined([question.message, shown], "\n"), hint=hint)

    def left_out_notes(self) -> list[Message]:
        notes = []
        for why in dict.fromkeys(self.left_out.values()):
            lines = abridged([str(line) for line in sorted(self.left_out) if self.left_out[line] == why], 12)
            notes.append(msg("Left out: row {rows} ({why}).", rows=lines, why=why))
        return notes

    def notes(self) -> list[Message]:
        notes = self.left_out_notes()
        if not self.header and not self.kit.private:
            note = msg("Row {row} is the first card. If it is a header, use {option}.", option=Option("header", True))
            notes.append(note.given(row=self.cards[0][0][1].place.line))
        if (sign := self.grid.sheet.separator) and sign not in SEPARATORS:
            notes.append(msg("Each line is divided at '{sign}'.", sign=sign.strip()))
        parts = []
        for column, field in zip(self.columns, self.fields, strict=True):
            part = msg("column {column} is the {what}") if field else msg("column {column} is not printed")
            if column.cells:
                label = f"{column.letter} ({brief(column.heading)})" if column.heading else column.letter
                parts.append(part.given(column=label, what=self.kit.field(field).name if field else ""))
        columns = joined(parts, msgc("between names", ", "))
        return [*notes, msg("Read as {kit}: {columns}.", kit=self.kit.name, columns=columns)]


def _line(row: Row) -> int:
    return row[0].place.line


def _row_place(row: Row) -> Place:
    return row[0].place._replace(column="")


def _has_content(row: Row) -> bool:
    return any(cell.is_filled for cell in row)


def _is_no_pupil(texts: Sequence[str], among: Callable[[Iterable[object]], bool]) -> bool:
    words = [heading(text) for text in texts if text.strip()]
    return bool(words) and among(len(word) < 100 and re.fullmatch(NO_PUPIL, word) for word in words)
