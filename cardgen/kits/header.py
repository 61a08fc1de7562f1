"""Which row of a list is its header, where that is sure. One spare card is better than a lost one."""

from collections.abc import Sequence

from cardgen.kits.kit import Kit
from cardgen.tables.grid import TableCell
from cardgen.tables.sheet import heading
from cardgen.tables.vocabulary import meaning_of

Row = Sequence[TableCell]
_MOST_TITLES = 10
_NAMES = ("name", "family name", "given name")


def find_header(kit: Kit, rows: Sequence[Row], said: bool | None, named: Sequence[str]) -> int | None:
    """`said` is whether the person says that there is one, and `named` has the headings that they typed."""
    if said is False or not rows:
        return None
    top = range(min(len(rows) - 1, _MOST_TITLES) or 1)
    for index in top:
        if named and {heading(name) for name in named} <= {heading(cell.text) for cell in rows[index]}:
            return index
    found = [index for index in top if (kit.private or _are_titles(rows, index)) and _is_header(kit, rows[index:])]
    if found:
        # A register's title may have a label such as Name in it.
        return max(found, key=lambda index: kit.private and len({*map(meaning_of, texts_of(rows[index]))} - {""}))
    return max(top, key=lambda index: len(texts_of(rows[index]))) if said else None


def block_width(kit: Kit, header: Row) -> int:
    """How many columns make a card, where the headings come again across the page. Else all of them."""
    words = [meaning_of(cell.text) or heading(cell.text) for cell in header]
    for width in range(len(kit.lacks(())), len(words) // 2 + 1):
        if words[0] and words == words[:width] * (len(words) // width):
            return width
    return len(words)


def texts_of(row: Row) -> list[str]:
    return [cell.text.strip() for cell in row if cell.text.strip()]


def _are_titles(rows: Sequence[Row], index: int) -> bool:
    """Whether the rows above this one are narrower than it, or are set off from the table by an empty row."""
    if all(len(texts_of(row)) < len(texts_of(rows[index])) for row in rows[:index]):
        return True
    lines = [row[0].place.line for row in rows[index - 1 : index + 2]]
    return lines[0] < lines[1] - 1 and lines[2:] == [lines[1] + 1]


def _is_header(kit: Kit, rows: Sequence[Row]) -> bool:
    top, *under = rows
    texts = texts_of(top)
    for index, cell in enumerate(top):
        meaning = meaning_of(cell.text)
        cells = [row[index].text.strip() for row in under if row[index].is_filled and texts_of(row) != texts]
        if meaning in ("count", "number") and 2 * sum(map(str.isdecimal, cells)) > len(cells):
            return True
        # A column of roles may say Student too, but it then says so again.
        if kit.private and meaning in _NAMES and cell.text.strip() not in cells:
            return True
    if kit.private:
        return bool(under) and {meaning_of(text) for text in texts} <= {"aside", "guardian"}
    meanings = {own.field if (own := kit.field_called(text)) else meaning_of(text) for text in texts} - {""}
    if len(texts) == 1:
        # In small letters, `word` is as likely the first of the words.
        return meanings == {kit.columns[0].field} and len(texts[0]) > 1 and not texts[0].islower() and len(top) < 3
    # `name` beside `名前` has one meaning twice, and is a word to learn.
    return len(meanings) > 1 and len({meaning_of(text) or text for text in texts}) > 1
