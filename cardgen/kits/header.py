"""Which row of a list is its header, where that is sure. One spare card is better than a lost one."""

import re
from collections.abc import Sequence
from itertools import takewhile

from cardgen.kits.kit import Kit
from cardgen.kits.supplies import is_picture
from cardgen.tables.grid import TableCell
from cardgen.tables.sheet import MERGED, heading
from cardgen.tables.vocabulary import meaning_of

Row = Sequence[TableCell]
_MOST_TITLES = 10
_NAMES = {"name", "family name", "given name"}


def find_header(kit: Kit, rows: Sequence[Row], said: bool | None, named: Sequence[str]) -> int | None:
    """`said` is whether the person says that there is one, and `named` has the headings that they typed."""
    if said is False:
        return None
    top = range(min(len(rows) - 1, _MOST_TITLES) or len(rows))
    for index in top if named else ():
        if {heading(name) for name in named} <= {heading(cell.text) for cell in rows[index]}:
            return index
    if kit.private and (found := [index for index in top if _heads_names(rows[index:])]):
        return max(found, key=lambda index: len(_meanings(rows[index])))
    for index in top:
        if _are_titles(rows, index) and _is_header(kit, rows[index:], is_first=index == 0):
            return index
    return titles_above(rows) if said else None


def titles_above(rows: Sequence[Row]) -> int:
    """How many rows at the top of a list with no header are one cell that spans the columns, or stands apart."""
    lone = list(takewhile(lambda row: len(_texts(row)) == 1, rows[: min(len(rows) - 2, _MOST_TITLES)]))
    if lone and all(len(_texts(row)) > 1 for row in rows[len(lone) :]) and _is_set_off(rows, len(lone)):
        return len(lone)
    return len(list(takewhile(lambda row: any(cell.trouble and cell.trouble.message == MERGED for cell in row), lone)))


def may_be_header(rows: Sequence[Row]) -> bool:
    """Enough to suggest it."""
    return len(rows) > 1 and (
        any(len(text) > 1 and meaning_of(text) for text in _texts(rows[0])) or _tops_figures(rows)
    )


def block_width(kit: Kit, header: Row) -> int:
    """How many columns make a card, where the headings come again across the page. Else all of them."""
    words = [meaning_of(cell.text) or heading(cell.text) for cell in header]
    for width in range(max(1, sum(column.needed for column in kit.columns)), len(words) // 2 + 1):
        if words == words[:width] * (len(words) // width) and words[0]:
            return width
    return len(words)


def _texts(row: Row) -> list[str]:
    return [cell.text.strip() for cell in row if cell.text.strip()]


def _meanings(row: Row) -> set[str]:
    return {meaning_of(text) for text in _texts(row)} - {""}


def _are_titles(rows: Sequence[Row], index: int) -> bool:
    """Whether the rows above this one are narrower than it, or are set off from the table by an empty row."""
    return all(len(_texts(row)) < len(_texts(rows[index])) for row in rows[:index]) or _is_set_off(rows, index)


def _is_set_off(rows: Sequence[Row], index: int) -> bool:
    before, line, after = (row[0].place.line for row in rows[index - 1 : index + 2])
    return before < line - 1 and after == line + 1


def _heads_names(rows: Sequence[Row]) -> bool:
    """A column of roles may say Student too, but it then says so again."""
    top, *under = rows
    others = [row for row in under if _texts(row) != _texts(top)]
    for index, cell in enumerate(top):
        if meaning_of(cell.text) in _NAMES and all(row[index].text != cell.text for row in others):
            return True
    return False


def _is_header(kit: Kit, rows: Sequence[Row], *, is_first: bool) -> bool:
    top, *under = rows
    texts, meanings = _texts(top), _meanings(top)
    called = {field.field if (field := kit.field_called(text)) else "" for text in texts}
    if is_first and len(called) > 1 and all(called):
        return True
    if len(texts) == 1:
        first = kit.columns[0]
        is_known = (
            bool(meanings)
            if kit.private
            else first.field in called or not meanings.isdisjoint([*first.headings, "word"])
        )
        if not kit.private and texts[0].islower() and all(text.islower() for row in under for text in _texts(row)):
            return False
        # Alone, A or 音 is more likely the first of a set of letters.
        return is_first and is_known and (len(texts[0]) > 1 or len(top) > 1) and len(top) <= 2 and bool(under)
    for index, cell in enumerate(top):
        cells = [row[index] for row in under if row[index].is_filled]
        meaning = meaning_of(cell.text) or "none"
        if meaning == "picture" and cells and all(map(is_picture, cells)):
            return True
        numbers = sum(each.text.strip().isdecimal() for each in cells)
        if (meaning in ("count", "number") or heading(cell.text) == "id") and 2 * numbers > len(cells):
            return True
    if kit.private:
        # Its cells may say No, A or Mother.
        return all(map(meaning_of, texts)) or (bool(meanings) and _tops_figures(rows))
    # `name` beside `名前` has one meaning twice, and is a word to learn.
    return len(meanings) > 1


def _tops_figures(rows: Sequence[Row]) -> bool:
    for top, *under in zip(*rows, strict=True):
        if top.text.strip() and not re.search(r"\d", top.text) and all(re.search(r"\d", cell.text) for cell in under):
            return True
    return False
