"""What a class register needs beyond any other list, so that nothing but the pupils' names gets out of it."""

import re
import unicodedata
from collections.abc import Sequence

from cardgen.kits.columns import Fields, ListColumn, block_width
from cardgen.kits.kit import Kit
from cardgen.kits.readings import pieces_of
from cardgen.runtime.script import KANJI
from cardgen.tables.grid import CellGrid, Row, TableCell
from cardgen.tables.sheet import Sheet, heading
from cardgen.tables.vocabulary import NO_PUPIL, meaning_of


def is_no_pupil(text: str) -> bool:
    return len(text) < 100 and re.fullmatch(NO_PUPIL, heading(text)) is not None


def is_kept(sheet: Sheet) -> bool:
    """Whether the page kept it of a register that the person has checked. Only its header then ends in a tab."""
    top, *others = sheet.rows
    return sheet.separator == "\t" and top[-1:] == [""] and all(len(row) < len(top) for row in others)


def masked(text: str) -> str:
    """Only a cell's shape."""
    signs = re.sub(r"[^\0-\x7f]", "○", unicodedata.normalize("NFKC", text))
    return re.sub(r"\d", "#", re.sub(r"[^\d ○-]", "x", signs))


def may_be_parents(kit: Kit, grid: CellGrid, header: Row | None, columns: Sequence[ListColumn], fields: Fields) -> bool:
    """Names that come again across the page are pupils' only if each has a number, and no row above says not."""
    if not header:
        return False
    if any(meaning_of(cell.text) == "guardian" for row in grid.rows[: grid.rows.index(header)] for cell in row):
        return True
    numbers = [cell.text for field, own in zip(fields, columns, strict=True) if field == "number" for cell in own.cells]
    are_pupils = numbers and len(set(numbers)) == len(numbers) and max(map(len, numbers)) < 5
    return block_width(kit, header) < len(fields) and not are_pupils


def more_than_names(cells: Sequence[TableCell], looks: str, *, sure: bool) -> list[TableCell]:
    """Those that lack a name's `looks`, or in which a remark may follow the name.

    Kana in brackets are a reading only if every kanji in the column has one. A comma is the name's own, as in
    `Lee, Ann`, if every cell has one, or the column is `sure` to be the names.
    """
    cells = [cell for cell in cells if not is_no_pupil(cell.text)]
    pieces = [pieces_of(cell.text.strip()) for cell in cells]
    all_read = not any(re.search(f"[{KANJI}]", text) for own in pieces for text, reading in own if not reading)
    has_commas = sure or all("," in cell.text for cell in cells)
    doubted = []
    for cell, own in zip(cells, pieces, strict=True):
        name = unicodedata.normalize("NFKC", "".join(text for text, _ in own) if all_read else cell.text).strip()
        if not re.fullmatch(looks, name.replace(",", "") if has_commas else name, re.DOTALL) or _may_have_remark(name):
            doubted.append(cell)
    return doubted


def _may_have_remark(name: str) -> bool:
    """In brackets, unless it is a nickname inside the name; or as a word past the two that most names have."""
    if re.search(r"[(\[](?![A-Z])|[)\]]$", name):
        return True
    words = name.split()
    if len(words) < 3 or len(words[-1]) < 2:
        return False
    # Latin letters show a name by its capitals, and katakana is a foreign name's. Kanji and hiragana show nothing.
    return (words[0][0].isupper() and words[-1].islower()) or re.search(f"[{KANJI}ぁ-ゖ]", name) is not None
