"""Which row of a list is its header, and which of a kit's fields each column gives: surely, or else likely."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.kits.kit import COUNT, Kit, KitField
from cardgen.kits.readings import read_as
from cardgen.kits.supplies import is_picture
from cardgen.runtime.script import KANA, KANJI
from cardgen.tables.grid import Row, TableCell
from cardgen.tables.sheet import heading
from cardgen.tables.vocabulary import meaning_of, words_of

# A column's field: "" if it does not print, and None if the person must say.
Fields = list[str | None]
_UNPRINTED = ("aside", "guardian", "number")
_MOST_TITLES = 10


class ListColumn(NamedTuple):
    """`cells` are those under the heading that have something in them. A `spare` one is hidden, or bookkeeping."""

    letter: str
    heading: str
    meaning: str
    cells: Sequence[TableCell]
    spare: bool = False

    def looks(self, pattern: str) -> bool:
        texts = (unicodedata.normalize("NFKC", cell.text).strip() for cell in self.cells)
        return not pattern or all(re.fullmatch(pattern, text, re.DOTALL) for text in texts)

    def has_kanji(self) -> bool:
        return any(re.search(f"[{KANJI}]", cell.text) for cell in self.cells if not cell.text.isascii())

    def has_pictures(self) -> bool:
        return all(map(is_picture, self.cells))

    def counts_up(self) -> bool:
        if not self.looks(r"\d{1,9}"):
            return False
        numbers = [int(unicodedata.normalize("NFKC", cell.text)) for cell in self.cells]
        first = numbers[0] if len(numbers) > 1 else 1
        return numbers == list(range(first, first + len(numbers)))


def find_header(kit: Kit, rows: Sequence[Row], said: bool | None, named: Sequence[str]) -> int | None:
    """Only where that is sure, since one spare card is better than a lost one.

    `said` is whether the person says that there is one, and `named` has the headings that they typed.
    """
    if said is False or not rows:
        return None
    top = range(min(len(rows) - 1, _MOST_TITLES) or 1)
    for index in top:
        if named and {heading(name) for name in named} <= {heading(cell.text) for cell in rows[index]}:
            return index
    found = [index for index in top if (kit.private or _are_titles(rows, index)) and _is_header(kit, rows[index:])]
    if found:
        # A register's title may have a label such as Name in it.
        return max(found, key=lambda index: kit.private and len({*map(meaning_of, _texts(rows[index]))} - {""}))
    return next((index for index in top if not is_title(rows[index])), 0) if said else None


def may_be_header(rows: Sequence[Row]) -> bool:
    """Whether the first row has a known heading, or words over a column of figures."""
    if len(rows) < 2 or any(len(text) > 1 and meaning_of(text) for text in _texts(rows[0])):
        return len(rows) > 1
    figures = [[bool(re.search(r"\d", cell.text)) for cell in column] for column in zip(*rows, strict=True)]
    return any(cell.is_filled and not own[0] and all(own[1:]) for cell, own in zip(rows[0], figures, strict=True))


def block_width(kit: Kit, header: Row) -> int:
    """How many columns make a card, where the headings come again across the page. Else all of them."""
    words = [meaning_of(cell.text) or heading(cell.text) for cell in header]
    for width in range(len(kit.lacks(())), len(words) // 2 + 1):
        if words[0] and words == words[:width] * (len(words) // width):
            return width
    return len(words)


def _texts(row: Row) -> list[str]:
    return [cell.text.strip() for cell in row if cell.text.strip()]


def is_title(row: Row) -> bool:
    """A header may lack a heading or two, and still be one."""
    return len(row) > 1 and _texts(row) == _texts(row[:1]) and not meaning_of(row[0].text)


def _are_titles(rows: Sequence[Row], index: int) -> bool:
    """Whether the rows above this one are narrower than it, or are set off from the table by an empty row."""
    if all(len(_texts(row)) < len(_texts(rows[index])) for row in rows[:index]):
        return True
    lines = [row[0].place.line for row in rows[index - 1 : index + 2]]
    return lines[0] < lines[1] - 1 and lines[2:] == [lines[1] + 1]


def _is_header(kit: Kit, rows: Sequence[Row]) -> bool:
    top, *under = rows
    texts = _texts(top)
    for index, cell in enumerate(top):
        meaning = meaning_of(cell.text)
        is_name = kit.private and meaning in ("name", "family name", "given name")
        if not is_name and meaning not in ("count", "number"):
            continue
        cells = [row[index].text.strip() for row in under if row[index].is_filled and _texts(row) != texts]
        # A column of roles may say Student too, but it then says so again.
        if is_name and cell.text.strip() not in cells:
            return True
        if not is_name and 2 * sum(map(str.isdecimal, cells)) > len(cells):
            return True
    if kit.private:
        return bool(under) and {meaning_of(text) for text in texts} <= {"aside", "guardian"}
    meanings = {own.field if (own := kit.field_called(text)) else meaning_of(text) for text in texts} - {""}
    if len(texts) == 1:
        # In small letters, `word` is as likely the first of the words.
        return meanings == {kit.columns[0].field} and len(texts[0]) > 1 and not texts[0].islower() and len(top) < 3
    # `name` beside `名前` has one meaning twice, and is a word to learn.
    return len(meanings) > 1 and len({meaning_of(text) or text for text in texts}) > 1


def sure_fields(kit: Kit, columns: Sequence[ListColumn]) -> Fields:
    """By the file's own word, by pictures, by known headings, and by order where just the kit's columns are left."""
    fields: Fields = [None if column.cells and not column.spare else "" for column in columns]
    for index in _free(fields):
        if columns[index].has_pictures() and kit.picture_field() not in fields:
            fields[index] = kit.picture_field() or ""
    # A list that the page has kept is headed by the fields' own names.
    called = [kit.field_called(column.heading) for column in columns]
    is_kept = all(called) and not kit.lacks([field.field for field in called if field])
    doubted = []
    for field in kit.fields:
        own = [i for i in _free(fields) if columns[i].meaning in field.headings or (is_kept and called[i] is field)]
        if own and _is_sure(kit, field, own, columns, fields):
            _give(fields, own, field.field)
        else:
            doubted += own
    is_register = kit.private and any(column.heading for column in columns)
    for index in set(_free(fields)).difference(doubted):
        if columns[index].meaning in _UNPRINTED or (is_register and not kit.lacks(fields)):
            fields[index] = ""
    # A register may be given to any kit, as for lots, and `Parent phone` is then no answer.
    doubted += [index for index in _free(fields) if _likely_meaning(columns[index].heading) in ("aside", "guardian")]
    if not doubted and not is_register:
        _give_by_order(kit, columns, fields)
    if None not in fields and kit.lacks(fields):
        # The kit may need the words of a column that seemed to be spare.
        _give(fields, [index for index, own in enumerate(columns) if own.cells and own.meaning in _UNPRINTED], None)
    return fields


def _free(fields: Fields) -> list[int]:
    return [index for index, field in enumerate(fields) if field is None]


def _give(fields: Fields, indices: Sequence[int], field: str | None) -> None:
    for index in indices:
        fields[index] = field


def _is_sure(kit: Kit, field: KitField, own: list[int], columns: Sequence[ListColumn], fields: Fields) -> bool:
    """Whether the columns that have a field's headings are that field."""
    if field.must_look and not all(columns[index].looks(field.looks) for index in own):
        return False
    if field.reads and kit.private:
        # Beside any other person's name, a reading may be theirs.
        words = kit.columns_read(field, fields)
        are_all_known = all(column.meaning not in ("", "guardian") for column in columns)
        return len(own) in (1, len(words)) and (own[0] - 1 in words or are_all_known)
    parts = {heading(columns[index].heading) for index in own if columns[index].meaning in field.joins}
    return len(own) in (1, len(parts))


def _give_by_order(kit: Kit, columns: Sequence[ListColumn], fields: Fields) -> None:
    """Fills in the free columns, if they are just what one of the kit's `orders` has left."""
    free = _free(fields)
    given = {name for order in kit.orders for name in order if name in fields}
    for order in kit.orders:
        wanted = [kit.field(name) for name in order if name not in fields]
        if len(wanted) != len(free) or not given <= set(order):
            continue
        if any(field.reads for field in wanted) and not any(column.has_kanji() for column in columns):
            continue
        if all(_fits(kit, field, columns[index]) for index, field in zip(free, wanted, strict=True)):
            for index, field in zip(free, wanted, strict=True):
                fields[index] = field.field
            return


def _fits(kit: Kit, field: KitField, column: ListColumn) -> bool:
    if field.looks and not (column.looks(field.looks) and column.meaning in ("", *field.headings, *field.likely)):
        return False
    # Any other figures in a register may be ages or marks.
    return not kit.private or field.needed or column.counts_up()


def likely_fields(kit: Kit, columns: Sequence[ListColumn], sure: Fields) -> list[str]:
    """A likely answer, which is only ever offered. Of a register it suggests only the name and its reading."""
    fields = list(sure)
    meanings = [_likely_meaning(column.heading) for column in columns]
    offered = [field for field in kit.fields if not field.picture and (field.needed or not kit.private)]
    for field in offered:
        must_look = field.must_look or field is COUNT
        for meaning in (*field.headings, *field.likely):
            found = [
                i for i in _free(fields) if meanings[i] == meaning and (not must_look or columns[i].looks(field.looks))
            ]
            is_part = meaning in field.joins or meaning in ("verse", "ending")
            if field.reads and len(found) != len(kit.columns_read(field, fields)):
                continue
            if field.field not in fields or (is_part and kit.private):
                _give(fields, found if is_part or field.reads else found[:1], field.field)
    free = [index for index in _free(fields) if meanings[index] not in _UNPRINTED and not columns[index].has_pictures()]
    if (signs := [index for index in free if columns[index].looks("=")]) and len(kit.lacks(fields)) == 2:
        question, answer = kit.lacks(fields)
        sides = {index: question if index < signs[0] else answer for index in free if index != signs[0]}
        return [sides.get(index, field or "") for index, field in enumerate(fields)]
    worded = [index for index in free if not columns[index].counts_up()]
    free = worded if len(worded) >= len(kit.lacks(fields)) else free
    has_kanji = any(column.has_kanji() for column in columns)
    for position, index in enumerate(free):
        has_room = len(free) - position > len(kit.lacks(fields)) and not columns[index].heading
        for field in sorted(offered, key=lambda field: (field is not kit.columns[0], not field.looks)):
            could_be = has_room and not field.time and (has_kanji or not field.reads)
            is_wanted = field.needed or (could_be if field.looks else field.usual)
            if is_wanted and field.field not in fields and _fits(kit, field, columns[index]):
                fields[index] = field.field
                break
    if kit.lacks(fields)[:1] == [kit.columns[0].field] and (left := _free(fields)):
        fields[left[0]] = kit.columns[0].field
    if kit.private:
        _give(fields, [index for index in _free(fields) if _reads_names(index, columns, fields)][:1], "reading")
    # A reading that would stop the print is not suggested.
    misfits = [own.field for own in kit.columns if own.reads and not _reading_fits(kit, own, columns, fields)]
    return [field if field and field not in misfits else "" for field in fields]


def _reads_names(index: int, columns: Sequence[ListColumn], fields: Fields) -> bool:
    """Under a heading that says so, with no parent named; or kana in two words, as a name is and an illness is not."""
    column = columns[index]
    if column.meaning == "reading":
        return column.looks(f"[{KANA} ・]+") and all(other.meaning != "guardian" for other in columns)
    return fields[index - 1 : index] == ["name"] and not column.heading and column.looks(f"[{KANA}]+ [{KANA}]+")


def _reading_fits(kit: Kit, reading: KitField, columns: Sequence[ListColumn], fields: Fields) -> bool:
    def by_row(indices: Sequence[int]) -> dict[int, str]:
        texts: dict[int, str] = {}
        for cell in (cell for index in indices for cell in columns[index].cells):
            texts[cell.place.line] = f"{texts.get(cell.place.line, '')} {cell.text}".strip()
        return texts

    words = by_row(kit.columns_read(reading, fields))
    readings = by_row([index for index, name in enumerate(fields) if name == reading.field])
    exact = kit.field(reading.reads[0]).prose
    return all(read_as(words[row], sounds, exact=exact) for row, sounds in readings.items() if row in words)


def _likely_meaning(text: str) -> str:
    """`author_kana` is about the author, and `verse_1_kana` is a reading."""
    parts = [meaning_of(word) for word in words_of(text) if len(word) > 1]
    if meaning_of(text) or not parts:
        return meaning_of(text)
    return next((part for part in parts if part in _UNPRINTED), parts[-1])
