"""Which of a kit's fields each column of a list gives: where that is sure."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.kits.kit import Kit, KitField
from cardgen.kits.supplies import is_picture
from cardgen.runtime.diagnostics import WrongCall, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.runtime.script import KANJI
from cardgen.tables.grid import TableCell
from cardgen.tables.sheet import heading
from cardgen.tables.vocabulary import meaning_of

# A column's field: "" if it does not print, and None if the person must say.
Fields = list[str | None]
UNPRINTED = ("aside", "guardian", "number")


class ListColumn(NamedTuple):
    """`cells` are those under the heading that have something in them."""

    letter: str
    heading: str
    cells: Sequence[TableCell]
    is_bookkeeping: bool = False

    @property
    def meaning(self) -> str:
        return meaning_of(self.heading)

    def looks(self, pattern: str) -> bool:
        return not pattern or all(has_looks(cell.text, pattern) for cell in self.cells)

    def counts_up(self) -> bool:
        if not self.looks(r"\d{1,9}"):
            return False
        numbers = [int(unicodedata.normalize("NFKC", cell.text)) for cell in self.cells]
        first = numbers[0] if len(numbers) > 1 else 1
        return numbers == list(range(first, first + len(numbers)))


def has_looks(text: str, pattern: str) -> bool:
    return re.fullmatch(pattern, unicodedata.normalize("NFKC", text).strip(), re.DOTALL) is not None


def sure_fields(kit: Kit, columns: Sequence[ListColumn]) -> Fields:
    """By the file's own word, by pictures, by known headings, and by order where just the kit's columns are left."""
    fields: Fields = [None if column.cells and not column.is_bookkeeping else "" for column in columns]
    for index in free_columns(fields):
        if all(map(is_picture, columns[index].cells)) and kit.picture_field() not in fields:
            fields[index] = kit.picture_field() or ""
    # A list that the page has kept is headed by the fields' own names.
    called = [kit.field_called(column.heading) for column in columns]
    is_kept = all(called) and not kit.lacks([field.field for field in called if field])
    doubted = []
    for field in kit.fields:
        own = [
            i for i in free_columns(fields) if columns[i].meaning in field.headings or (is_kept and called[i] is field)
        ]
        if own and _is_sure(kit, field, own, columns, fields):
            fields = [field.field if index in own else given for index, given in enumerate(fields)]
        else:
            doubted += own
    is_register = kit.private and any(column.heading for column in columns)
    for index in set(free_columns(fields)).difference(doubted):
        if columns[index].meaning in UNPRINTED or (is_register and not kit.lacks(fields)):
            fields[index] = ""
    ordered = fields if doubted or is_register else _by_order(kit, columns, fields)
    # The kit may need the words of a column that seemed to be spare.
    return [
        None if None not in ordered and kit.lacks(ordered) and own.cells and own.meaning in UNPRINTED else field
        for own, field in zip(columns, ordered, strict=True)
    ]


def free_columns(fields: Fields) -> list[int]:
    return [index for index, field in enumerate(fields) if field is None]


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


def _by_order(kit: Kit, columns: Sequence[ListColumn], fields: Fields) -> Fields:
    """With the free columns filled in, if they are just what one of the kit's `orders` has left."""
    free = free_columns(fields)
    given = {name for order in kit.orders for name in order if name in fields}
    has_kanji = any(re.search(f"[{KANJI}]", cell.text) for column in columns for cell in column.cells)
    for order in kit.orders:
        wanted = [name for name in order if name not in fields]
        if (
            len(wanted) == len(free)
            and given <= set(order)
            and (has_kanji or not any(kit.field(name).reads for name in wanted))
        ):
            chosen = dict(zip(free, wanted, strict=True))
            if all(fits(kit, kit.field(name), columns[index]) for index, name in chosen.items()):
                return [chosen.get(index, field) for index, field in enumerate(fields)]
    return fields


def fits(kit: Kit, field: KitField, column: ListColumn) -> bool:
    if field.looks and not (column.looks(field.looks) and column.meaning in ("", *field.headings, *field.likely)):
        return False
    # Any other figures in a register may be ages or marks.
    return not kit.private or field.needed or column.counts_up()


def typed_columns(kit: Kit, typed: str) -> list[tuple[str, str]]:
    """Each field and column in `question=word,answer=C+D`."""
    known = [field.field for field in kit.fields]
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
