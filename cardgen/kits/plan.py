"""A list as rows of cards, each cell with its field. What is not sure is left as a question."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.kits.choices import KitChoices
from cardgen.kits.columns import (
    Fields,
    ListColumn,
    block_width,
    find_header,
    is_title,
    likely_fields,
    may_be_header,
    sure_fields,
)
from cardgen.kits.kit import COUNT, Kit
from cardgen.kits.register import is_kept, is_no_pupil, masked, may_be_parents, more_than_names
from cardgen.kits.supplies import Supplies
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, WrongCall, abridged, did_you_mean
from cardgen.runtime.messages import Message, joined, msg, msgc
from cardgen.runtime.options import Option
from cardgen.tables.delimited import undivided_rows
from cardgen.tables.grid import CellGrid, Row, TableCell
from cardgen.tables.sheet import MOST_FAULTS, SEPARATORS, column_number, heading
from cardgen.tables.table import IS_A_TOTAL, total_rows
from cardgen.tables.vocabulary import meaning_of

# The cells that make one card, each with its field, in the order that they are joined.
CardCells = list[tuple[str, TableCell]]
_HEADER, _TITLE, _HIDDEN = msg("the header"), msg("a title"), msg("hidden in the workbook")
_NO_PUPIL, _UNTICKED = msg("not a pupil"), msg("not ticked")
_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_LETTERS = 4, 20, 16
# A heading that can be pasted, and not be taken for a column's letter.
_TYPABLE = r"(?![A-Za-z]{1,2}$)[^,，、=＝+\n\"$`!]{1,40}"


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
        self._picks, self._in_page = picks or Picks(), picks is not None
        self._typed = _typed_columns(kit, choices.columns) if choices.columns else []
        self._named = [name for _, name in self._typed if name and name.upper() not in grid.letters]
        self._rows = {row[0].place.line: row for row in grid.rows}
        shown = [row for line, row in self._rows.items() if line - 1 not in grid.sheet.hidden_rows]
        at = find_header(kit, shown, choices.header, self._named)
        self.header = shown[at] if at is not None else None
        self.left_out = self._rows_left_out(shown[: at or 0])
        # The rows that are left, by their numbers.
        self._body = {line: row for line, row in self._rows.items() if line not in self.left_out and _is_filled(row)}
        self._width = block_width(kit, self.header) if self.header else len(grid.letters)
        self.columns = self._columns(self.header)
        self.fields = self._fields(names_only)
        if choices.swap and None not in self.fields:
            self._swap()
        self.cards = self._cards()
        self.faults = self._faults()

    @property
    def suggested(self) -> list[str]:
        if None not in self.fields and not self.kit.lacks(self.fields):
            return [field or "" for field in self.fields]
        columns = self._columns(self._likely_header())
        first = likely_fields(self.kit, columns[: self._width], self.fields[: self._width])
        rest = [field or "" for field in self.fields[self._width :]]
        return first + rest if self.kit.private else first * (len(columns) // self._width)

    def ask_about_missing_pictures(self, supplies: Supplies) -> None:
        """A list may name pictures that are kept elsewhere, and be worth printing without them."""
        for index, (column, field) in enumerate(zip(self.columns, self.fields, strict=True)):
            if not field or not self.kit.field(field).picture or self._typed or column.letter in self._picks.columns:
                continue
            if not any(cell.picture or supplies.has(cell.text) for cell in column.cells):
                self.fields[index] = None
                message = msg("none of the pictures that column {column} names came with the list")
                hint = msg("add them, or leave the column out")
                question = Diagnostic("columns", message.given(column=column.letter), hint, column.cells[0].place)
                self.faults = [question, *(fault for fault in self.faults if fault.code != "columns")]

    def stop_if_unsure(self) -> None:
        """For the command line and Python, where the question comes with the list's first rows and its answer."""
        if self.faults:
            raise CardgenError(self._with_answer(fault) if fault.code == "columns" else fault for fault in self.faults)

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
                label = f"{column.letter} ({_brief(column.heading)})" if column.heading else column.letter
                parts.append(part.given(column=label, what=self.kit.field(field).name if field else ""))
        columns = joined(parts, msgc("between names", ", "))
        return [*notes, msg("Read as {kit}: {columns}.", kit=self.kit.name, columns=columns)]

    def _likely_header(self) -> Row | None:
        body = list(self._body.values())
        return self.header or (body[0] if not self.grid.sheet.may_be_whole and may_be_header(body) else None)

    def _rows_left_out(self, titles: Sequence[Row]) -> dict[int, Message]:
        left_out = {row[0].place.line: _TITLE for row in titles}
        top = [cell.text for cell in self.header or ()]
        for line, row in self._rows.items():
            texts = [cell.text for cell in row]
            if line - 1 in self.grid.sheet.hidden_rows:
                left_out[line] = _HIDDEN
            elif texts == top:
                left_out[line] = _HEADER
            elif self.kit.private:
                words = [text for text in texts if text.strip() and not text.strip().isdecimal()]
                if words and all(map(is_no_pupil, words)):
                    left_out.setdefault(line, _NO_PUPIL)
        unticked = {line: _UNTICKED for line, ticked in self._picks.rows.items() if not ticked}
        return {line: why for line, why in (unticked | left_out).items() if not self._picks.rows.get(line)}

    def _columns(self, header: Row | None) -> list[ListColumn]:
        sheet, columns = self.grid.sheet, []
        body = [row for row in self._body.values() if row is not header or row is self.header]
        for index, letter in enumerate(self.grid.letters):
            text = header[index].text.strip() if header else ""
            cells = [row[index] for row in body if row[index].is_filled]
            if self.kit.private and meaning_of(text) == "number":
                cells = [cell for cell in cells if not is_no_pupil(cell.text)]
            spare = any(column_number(letter) in own for own in (sheet.unprinted_columns, sheet.hidden_columns))
            columns.append(ListColumn(letter, text, meaning_of(text), cells, spare))
        return columns

    def _fields(self, names_only: bool) -> Fields:
        kit, sheet = self.kit, self.grid.sheet
        fields = sure_fields(kit, self.columns[: self._width])
        if names_only and not kit.lacks(fields) and self.header:
            fields = [field or "" for field in fields]
        fields *= len(self.columns) // self._width
        for index, column in enumerate(self.columns):
            if column.cells and column_number(column.letter) in sheet.hidden_columns:
                # It may be hidden so as not to print, or be answers that were covered for a test.
                fields[index] = None if column.meaning == "count" or kit.lacks(fields) else ""
        if sheet.may_be_whole or (kit.private and may_be_parents(kit, self.grid, self.header, self.columns, fields)):
            fields = [None if field else field for field in fields]
        if self._typed:
            chosen = {self._index_of(name): field for field, name in self._typed if name}
            # Copies are never lost for want of being named.
            kept = COUNT.field if COUNT.field not in dict(self._typed) else ""
            fields = [chosen.get(index, field if field == kept else "") for index, field in enumerate(fields)]
        picked = {letter: field for letter, field in self._picks.columns.items() if not field or field in kit.by_name}
        return [picked.get(column.letter, field) for column, field in zip(self.columns, fields, strict=True)]

    def _index_of(self, name: str) -> int:
        headings = [heading(column.heading) for column in self.columns]
        letters = self.grid.letters
        if heading(name) in headings and self._named:
            index = headings.index(heading(name))
            is_mixed = any(heading(other) not in headings for _, other in self._typed if other)
            if is_mixed and name.upper() in letters and name.upper() != letters[index]:
                message = msg("'{name}' is both one column's header and another's letter", name=name)
                raise WrongCall("columns", message, msg("name every column by its letter"))
            return index
        if name.upper() in letters:
            return letters.index(name.upper())
        known = [column.heading for column in self.columns if column.heading] + letters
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
            own = [(index, field) for index, field in uses if index // self._width == block]
            for line, row in self._body.items():
                card = [(field, self._with_unit(field, index, row[index])) for index, field in own]
                given = {field for field, cell in card if cell.is_filled} - {COUNT.field}
                if given and (not self.kit.private or ("name" in given and self._is_pupil(card, line))):
                    cards.append(card)
        return cards

    def _is_pupil(self, card: CardCells, line: int) -> bool:
        texts = [cell.text for field, cell in card if field in ("name", "number")]
        if any(map(is_no_pupil, texts)) and not self._picks.rows.get(line):
            self.left_out[line] = _NO_PUPIL
            return False
        return True

    def _with_unit(self, field: str, index: int, cell: TableCell) -> TableCell:
        """A card has no header, so a 3 under 学年 becomes 3年."""
        if (units := self.kit.field(field).units) and re.fullmatch(r"\d+|[A-ZＡ-Ｚ]", cell.text.strip()):
            return cell._replace(text=cell.text.strip() + units.get(self.columns[index].heading, ""))
        return cell

    def _faults(self) -> list[Diagnostic]:
        top = self.grid.rows[0][0].place._replace(column="")
        if not self._body:
            return [Diagnostic("no-cards", msg("there are no cards"), msg("type one row for each card"), top)]
        if ragged := self._long_rows() or (self._crowded_names() if self.kit.private else self._undivided_rows()):
            return ragged[:MOST_FAULTS]
        if unsure := [column.letter for column, field in zip(self.columns, self.fields, strict=True) if field is None]:
            message = msg("it is not clear what to print from these columns: {columns}", columns=abridged(unsure, 20))
            return [Diagnostic("columns", message, msg("choose what each column is for"), top._replace(line=0))]
        if not any(cell.is_filled and self.kit.field(field).is_on_front for card in self.cards for field, cell in card):
            message = msg("no column has anything for the fronts of the cards")
            hint = msg("add a column for the {what}", what=self.kit.columns[0].name)
            return [Diagnostic("table", message, hint, top)]
        limits.LIST_ROWS.check(len(self.cards), self.cards[-1][0][1].place)
        return self._second_tables() if self.kit.private else self._totals()

    def _totals(self) -> list[Diagnostic]:
        count = self.fields.index(COUNT.field) if COUNT.field in self.fields else None
        lines, texts = list(self._body), [[cell.text for cell in row] for row in self._body.values()]
        found = [lines[index] for index in total_rows(texts, count) if not self._picks.rows.get(lines[index])]
        hint = msg("take this row out of the list")
        return [Diagnostic("table", IS_A_TOTAL, hint, self.grid.sheet.at(line - 1)) for line in found]

    def _crowded_names(self) -> list[Diagnostic]:
        """The person vouches for such a cell by naming its column, or in the page by ticking its row."""
        if self._typed or (self.header and is_kept(self.grid.sheet)):
            return []
        columns = zip(self.suggested, self._columns(self._likely_header()), strict=True)
        cells = [cell for field, column in columns if field == "name" for cell in column.cells]
        cells = more_than_names(cells, self.kit.field("name").looks, sure="name" in self.fields)
        doubted = [cell.place for cell in cells if cell.place.line not in self._picks.rows]
        message = msg("this cell seems to have more in it than a name")
        if self._in_page:
            self.left_out |= {place.line: message for place in doubted}
            hint = msg("keep only the name here; if all of it is the name, tick its row")
        else:
            hint = msg("keep only the name here; if all of it is the name, use {answer}", answer=self._answer())
        if self.grid.sheet.separator and len(self.columns) == 1:
            option = Option("separator")
            hint = msg("{hint}; if one sign always follows the name, give it as {option}", hint=hint, option=option)
        return [Diagnostic("table", message, hint, place) for place in doubted]

    def _second_tables(self) -> list[Diagnostic]:
        """Under other headings, a register's columns may hold other things."""
        for line, row in self._body.items():
            texts = [cell.text for cell in row if cell.is_filled]
            if self.header and len(texts) > 1 and all(map(meaning_of, texts)) and line not in self._picks.rows:
                hint = msg("take this row, and the table under it, out of the list")
                place = self.grid.sheet.at(line - 1)
                return [Diagnostic("table", msg("another table seems to start here"), hint, place)]
        return []

    def _long_rows(self) -> list[Diagnostic]:
        """In a text file, a cell past the last column is the end of one that was split."""
        sheet = self.grid.sheet
        is_settled = self.header or self._typed
        if sheet.separator not in (",", ";", "|") or not (is_settled or None in self.fields):
            return []
        # A question whose answer would leave such a cell out is not worth asking.
        fields = self.fields if is_settled else self.suggested
        used = [bool(field) for field, own in zip(fields, self.columns, strict=True) if field or not own.counts_up()]
        if self.kit.private and not self.header and all(used[: sum(used)]):
            # What prints comes first, so only some pupils' remarks are left over.
            return []
        lines = [self.header[0].place.line] if self.header else self._body
        [(width, _)] = Counter(len(sheet.rows[line - 1]) for line in lines).most_common(1)
        spare = [
            column.cells
            for column, field in zip(self.columns, fields, strict=True)
            if column_number(column.letter) >= width and not field and column.letter not in self._picks.columns
        ]
        message = msg("this row has more cells than the list has columns")
        hint = msg("put quotes round text that has {signs} in it", signs=SEPARATORS[sheet.separator])
        return [Diagnostic("table", message, hint, cell.place) for cell in next(filter(None, spare), ())]

    def _undivided_rows(self) -> list[Diagnostic]:
        sheet, rows = self.grid.sheet, [line - 1 for line in self._body]
        if sheet.separator not in SEPARATORS or 2 * sum(len(sheet.rows[row]) == 1 for row in rows) > len(rows):
            return []
        return undivided_rows(sheet, rows, {*SEPARATORS, "，"} - {sheet.separator})

    def _answer(self) -> Message:
        """The options that give the suggested fields, ready to paste."""
        header, letters = self._likely_header(), self.grid.letters
        # A row that only may be a register's header is not quoted.
        headings = [cell.text.strip() for cell in header or ()] if self.header or not self.kit.private else []
        names = list(letters)
        # Beside a heading, a letter that is also one would have two meanings.
        if len(set(map(heading, headings)).difference(map(heading, letters))) == len(letters):
            names = [own if re.fullmatch(_TYPABLE, own) else name for own, name in zip(headings, letters, strict=True)]
        uses = [(field, name) for field, name in zip(self.suggested, names, strict=True) if field]
        used = {field: "+".join(name for own, name in uses if own == field) for field in self.kit.by_name}
        options = [Option("columns", ",".join(f"{field}={own}" for field, own in used.items() if own))]
        # The option passes over a title, and would then take the first card for the header.
        if header and not self.header and not is_title(header) and all(name in letters for _, name in uses):
            options.append(Option("header", True))
        return joined(options, " ")

    def _with_answer(self, question: Diagnostic) -> Diagnostic:
        hint = msg(
            "say which column gives each field, as with {answer}\n  The fields are {fields}; + joins columns.",
            answer=self._answer(),
            fields=joined(self.kit.by_name),
        )
        if self.grid.sheet.may_be_whole:
            whole = msg("To print each line whole, use {option}.", option=Option("separator", "none"))
            hint = joined([hint, whole], " ")
        if self.kit.private and len(self._body) == 1:
            hint = joined([hint, msg("Each pupil needs a row of their own.")], " ")
        # A line for each column, so that a wide list fits a terminal.
        lines, body = [question.message], list(self._body.values())[: _SHOWN_ROWS - bool(self.header)]
        for index, column in enumerate(self.columns[:_SHOWN_COLUMNS]):
            texts = [masked(_brief(row[index].text)) if self.kit.private else _brief(row[index].text) for row in body]
            texts = [_brief(column.heading), *texts] if self.header else texts
            lines.append(f"    {column.letter}: {' | '.join(texts)}".rstrip())
        return replace(question, message=joined(lines, "\n"), hint=hint)


def _typed_columns(kit: Kit, typed: str) -> list[tuple[str, str]]:
    """Each field and column in `question=word,answer=C+D`."""
    known = list(kit.by_name)
    pairs = []
    for part in re.split(r"[,，、](?=[^=＝,，、]*[=＝])", typed):
        name, sign, given = part.replace("＝", "=").partition("=")
        field = heading(name)
        if not sign:
            hint = msg("write a field, then its column, as in {field}=A", field=known[0])
            raise WrongCall("columns", msg("cannot read '{name}'", name=typed), hint)
        if field not in known:
            message = msg("these cards have no field '{field}'", field=name.strip())
            raise WrongCall("columns", message, did_you_mean(field, known))
        pairs += [(field, column.strip()) for column in given.split("+")]
    return pairs


def _is_filled(row: Row) -> bool:
    return any(cell.is_filled for cell in row)


def _brief(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _SHOWN_LETTERS else text[: _SHOWN_LETTERS - 1] + "…"
