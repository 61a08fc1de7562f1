"""Which of a kit's fields each column of a list gives: where that is sure."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.kits.kit import COUNT, Kit, KitField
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
        texts = (unicodedata.normalize("NFKC", cell.text).strip() for cell in self.cells)
        return not pattern or all(re.fullmatch(pattern, text, re.DOTALL) for text in texts)

    def counts_up(self) -> bool:
        if not self.looks(r"\d{1,9}"):
            return False
        numbers = [int(unicodedata.normalize("NFKC", cell.text)) for cell in self.cells]
        first = numbers[0] if len(numbers) > 1 else 1
        return numbers == list(range(first, first + len(numbers)))


def sure_fields(kit: Kit, columns: Sequence[ListColumn]) -> Fields:
    """By the file's own word, by pictures, by known headings, and by order where just the kit's columns are left."""
    fields: Fields = [None if column.cells and not column.is_bookkeeping else "" for column in columns]
    if names := _by_own_names(kit, columns):
        return names
    doubted = set()
    for index, column in enumerate(columns):
        if fields[index] is None and all(map(is_picture, column.cells)) and kit.picture_field() not in fields:
            fields[index] = kit.picture_field() or ""
    for field in kit.fields:
        found = [index for index in free_columns(fields) if columns[index].meaning in field.headings]
        if _is_sure(kit, field, found, columns, fields):
            fields = [field.field if index in found else given for index, given in enumerate(fields)]
        elif field is not COUNT and not field.time:
            doubted.update(found)
    if kit.private and any(column.heading for column in columns):
        if not kit.lacks(fields):
            return [None if index in doubted else field or "" for index, field in enumerate(fields)]
        return fields
    # A known heading accounts for its column, unless the kit needs that column's words.
    spare = [index for index in free_columns(fields) if columns[index].meaning in UNPRINTED]
    without = ["" if index in spare else field for index, field in enumerate(fields)]
    if doubted:
        return without
    if (ordered := _by_order(kit, columns, without)) and not (spare and kit.lacks(ordered)):
        return ordered
    if any(columns[index].looks(r"[\d\W]+") for index in spare):
        return without if len(free_columns(without)) >= len(kit.lacks(without)) else fields
    return _by_order(kit, columns, fields) or without


def _by_own_names(kit: Kit, columns: Sequence[ListColumn]) -> Fields:
    """Where every heading is a field's own name, as in a list that the page has kept. Else empty."""
    names: Fields = []
    for column in columns:
        field = kit.field_called(column.heading)
        if not field or field.field in names or (field.must_look and not column.looks(field.looks)):
            return []
        names.append(field.field)
    return [] if kit.lacks(names) else names


def free_columns(fields: Fields) -> list[int]:
    return [index for index, field in enumerate(fields) if field is None]


def _is_sure(kit: Kit, field: KitField, found: list[int], columns: Sequence[ListColumn], fields: Fields) -> bool:
    """Whether the columns that have a field's headings are that field."""
    own = [columns[index] for index in found]
    if not own or (field.must_look and not all(column.looks(field.looks) for column in own)):
        return False
    if field is COUNT and not any(cell.text.strip()[:1].isdigit() for cell in own[0].cells):
        return False
    words = kit.columns_read(field, fields)
    if kit.private and field.reads:
        # A reading is of the name beside it, which may be a parent's.
        near = sorted([*words, *found])
        before = columns[near[0] - 1].meaning if near[0] in found and near[0] else "number"
        if not words or near[-1] - near[0] >= len(near) or before not in ("number", "class"):
            return False
    if len(own) == 1:
        return True
    if field.reads:
        return len(own) == len(words)
    are_parts = len({heading(column.heading) for column in own}) == len(own)
    return are_parts and all(column.meaning in field.joins for column in own) and found[-1] - found[0] < 2 * len(own)


def _by_order(kit: Kit, columns: Sequence[ListColumn], fields: Fields) -> Fields | None:
    """With the free columns filled in, if they are just what one of the kit's `orders` has left."""
    free = free_columns(fields)
    if not free:
        return fields
    in_orders = {name for order in kit.orders for name in order} - {kit.picture_field()}
    for order in kit.orders:
        wanted = [name for name in order if name not in fields]
        if len(wanted) != len(free) or not in_orders.intersection(fields) <= set(order):
            continue
        chosen = dict(zip(free, wanted, strict=True))
        filled = [chosen.get(index, field) for index, field in enumerate(fields)]
        # A picture before the only words asks for them.
        if kit.picture_field() in order and [field for field in filled if field in order] != list(order):
            continue
        if all(fits(kit, kit.field(name), columns[index], columns, filled) for index, name in chosen.items()):
            return filled
    return None


def fits(kit: Kit, field: KitField, column: ListColumn, columns: Sequence[ListColumn], fields: Fields) -> bool:
    if field.picture or not column.looks(field.looks):
        return False
    if field.looks and column.meaning not in ("", *field.headings, *field.likely):
        return False
    if field.time:
        # Beside a number, 1:10 is more likely a ratio.
        return not any(other is not column and other.cells and other.looks(r"[\d./%]+") for other in columns)
    if field.reads:
        words = [other for other, name in zip(columns, fields, strict=True) if name in field.reads]
        return any(re.search(f"[{KANJI}]", cell.text) for other in words for cell in other.cells)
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
