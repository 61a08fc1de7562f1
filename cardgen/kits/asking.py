"""What goes with a question about a list's columns: a likely answer, and the first rows. Nothing prints by these."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from cardgen.kits.columns import UNPRINTED, Fields, ListColumn, fits, free_columns
from cardgen.kits.header import Row, texts_of
from cardgen.kits.kit import COUNT, Kit
from cardgen.kits.readings import read_as
from cardgen.kits.supplies import is_picture
from cardgen.runtime.options import Option
from cardgen.runtime.script import KANA, KANJI
from cardgen.tables.sheet import heading
from cardgen.tables.vocabulary import meaning_of, words_of

_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_LETTERS = 4, 20, 16
# A heading that can be pasted, and not be taken for a column's letter.
_TYPABLE = r"(?![A-Za-z]{1,2}$)[^,，、=＝+\n\"$`!]{1,40}"


def may_be_header(rows: Sequence[Row]) -> bool:
    """Whether the first row has a known heading, or words over a column of figures."""
    if len(rows) < 2 or any(len(text) > 1 and meaning_of(text) for text in texts_of(rows[0])):
        return len(rows) > 1
    figures = [[bool(re.search(r"\d", cell.text)) for cell in column] for column in zip(*rows, strict=True)]
    return any(cell.is_filled and not own[0] and all(own[1:]) for cell, own in zip(rows[0], figures, strict=True))


def suggested_fields(kit: Kit, columns: Sequence[ListColumn], sure: Fields) -> list[str]:
    """A likely answer, which is only ever offered. Of a register it suggests only the name and its reading."""
    fields = list(sure)
    meanings = [_likely_meaning(column.heading) for column in columns]
    offered = [field for field in kit.fields if not field.picture and (field.needed or not kit.private)]
    for field in offered:
        for meaning in (*field.headings, *field.likely):
            found = [index for index in free_columns(fields) if meanings[index] == meaning]
            found = [
                index for index in found if not (field.must_look or field is COUNT) or columns[index].looks(field.looks)
            ]
            is_part = meaning in field.joins or meaning in ("verse", "ending")
            if field.reads and len(found) != len(kit.columns_read(field, fields)):
                continue
            if field.field not in fields or (is_part and kit.private):
                chosen = found if is_part or field.reads else found[:1]
                fields = [field.field if index in chosen else given for index, given in enumerate(fields)]
    free = [index for index in free_columns(fields) if meanings[index] not in UNPRINTED]
    free = [index for index in free if not all(map(is_picture, columns[index].cells))]
    if (signs := [index for index in free if columns[index].looks("=")]) and len(kit.lacks(fields)) == 2:
        question, answer = kit.lacks(fields)
        sides = {index: question if index < signs[0] else answer for index in free if index != signs[0]}
        return [sides.get(index, field or "") for index, field in enumerate(fields)]
    worded = [index for index in free if not columns[index].counts_up()]
    free = worded if len(worded) >= len(kit.lacks(fields)) else free
    has_kanji = any(not column.looks(f"[^{KANJI}]*") for column in columns)
    for position, index in enumerate(free):
        has_room = len(free) - position > len(kit.lacks(fields)) and not columns[index].heading
        for field in sorted(offered, key=lambda field: (field is not kit.columns[0], not field.looks)):
            is_wanted = (
                field.needed or (has_room and not field.time and (has_kanji or not field.reads))
                if field.looks
                else field.needed or field.usual
            )
            if is_wanted and field.field not in fields and fits(kit, field, columns[index]):
                fields[index] = field.field
                break
    if kit.lacks(fields)[:1] == [kit.columns[0].field] and (left := free_columns(fields)):
        fields[left[0]] = kit.columns[0].field
    if kit.private and (reading := _names_reading(columns, fields)) is not None:
        fields[reading] = "reading"
    return [field or "" for field in _without_misfit(kit, columns, fields)]


def _names_reading(columns: Sequence[ListColumn], fields: Fields) -> int | None:
    """Under a heading that says so, with no parent named; or kana in two words, as a name is and an illness is not."""
    for index in free_columns(fields):
        column = columns[index]
        is_kana = column.looks(f"[{KANA} ・]+")
        if is_kana and column.meaning == "reading" and all(other.meaning != "guardian" for other in columns):
            return index
        if fields[index - 1 : index] == ["name"] and not column.heading and column.looks(f"[{KANA}]+ [{KANA}]+"):
            return index
    return None


def _without_misfit(kit: Kit, columns: Sequence[ListColumn], fields: Fields) -> Fields:
    """A reading that would stop the print is not suggested."""

    def by_row(indices: Iterable[int]) -> dict[int, str]:
        texts: dict[int, str] = {}
        for cell in (cell for index in indices for cell in columns[index].cells):
            texts[cell.place.line] = f"{texts.get(cell.place.line, '')} {cell.text}".strip()
        return texts

    for field in kit.columns:
        if field.reads and field.field in fields:
            words = by_row(kit.columns_read(field, fields))
            readings = by_row(index for index, name in enumerate(fields) if name == field.field)
            exact = kit.field(field.reads[0]).prose
            if not all(read_as(text, readings.get(row, ""), exact=exact) for row, text in words.items()):
                return [None if name == field.field else name for name in fields]
    return fields


def _likely_meaning(text: str) -> str:
    """`author_kana` is about the author, and `verse_1_kana` is a reading."""
    parts = [meaning_of(word) for word in words_of(text) if len(word) > 1]
    if meaning_of(text) or not parts:
        return meaning_of(text)
    return next((part for part in parts if part in UNPRINTED), parts[-1])


def as_option(kit: Kit, letters: Sequence[str], fields: Sequence[str], headings: Sequence[str]) -> tuple[Option, bool]:
    """The `columns` that gives these fields, and whether it names any by its heading."""
    names = list(letters)
    if len(set(map(heading, headings))) == len(letters):
        names = [text if re.fullmatch(_TYPABLE, text) else name for text, name in zip(headings, letters, strict=True)]
    used = {
        field.field: [name for name, own in zip(names, fields, strict=True) if own == field.field]
        for field in kit.fields
    }
    typed = ",".join(f"{field}={'+'.join(own)}" for field, own in used.items() if own)
    return Option("columns", typed), any(name not in letters for own in used.values() for name in own)


def brief(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _SHOWN_LETTERS else text[: _SHOWN_LETTERS - 1] + "…"


def first_rows(letters: Sequence[str], rows: Sequence[Row], masked_from: int | None) -> str:
    """A line for each column, so that a wide list fits a terminal. A masked cell shows only its shape."""
    lines = []
    for index, letter in enumerate(letters[:_SHOWN_COLUMNS]):
        texts = [brief(row[index].text) for row in rows[:_SHOWN_ROWS]]
        if masked_from is not None:
            texts[masked_from:] = [_masked(text) for text in texts[masked_from:]]
        lines.append(f"    {letter}: {' | '.join(texts)}".rstrip())
    return "\n".join(lines)


def _masked(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text)
    return "".join(
        "#" if sign.isdigit() else sign if sign in " -" else "x" if sign.isascii() else "○" for sign in plain
    )
