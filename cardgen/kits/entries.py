"""One row of a list as the fields of a card."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.kits.columns import COUNT
from cardgen.kits.kit import Kit, KitField
from cardgen.kits.readings import Piece, initial_of, markup_of, pieces_of, read_as
from cardgen.kits.supplies import Supplies
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Place, Report
from cardgen.runtime.messages import msg
from cardgen.runtime.script import KANJI
from cardgen.tables.grid import TableCell


class ListCard(NamedTuple):
    """Words are markup. `places` has the cell that each field came from."""

    fields: dict[str, str]
    places: dict[str, Place]
    place: Place


def read_entry(
    kit: Kit, row: Sequence[TableCell], fields: Sequence[str], supplies: Supplies, report: Report
) -> ListCard:
    texts: dict[str, str] = {}
    places: dict[str, Place] = {}
    for cell, field in zip(row, fields, strict=True):
        if not field:
            continue
        limits.LIST_CELL.check(len(cell.text), cell.place)
        if cell.trouble:
            report.add([cell.trouble])
        # A family name and a given name may have a column each.
        texts[field] = f"{texts.get(field, '')} {_composed(cell.text)}".strip()
        places.setdefault(field, cell.place)
    entry = ListCard({}, places, row[0].place._replace(column=""))
    words = _words(kit, texts)
    for column in kit.columns:
        if column.picture:
            with report.catching(places.get(column.field, entry.place)):
                entry.fields[column.field] = _picture(column, texts, words, supplies)
        elif column.initial_of and not texts.get(column.field):
            entry.fields[column.field] = _initial(words[column.initial_of], entry.place, report)
        elif not column.reads:
            entry.fields[column.field] = markup_of(words[column.field])
        if column.needed and column.field in texts and not texts[column.field]:
            message = msg("the {what} is empty", what=column.name)
            report.warn("cell", message, msg("fill in the cell, or delete its row"), places[column.field])
    entry.fields[COUNT.field] = texts.get(COUNT.field, "")
    return entry._replace(fields={field: text for field, text in entry.fields.items() if text})


def _composed(text: str) -> str:
    """Kana and their marks only. Normalising a kanji can turn a name's own form into the common one."""
    return re.sub("[ぁ-ヺ][\u3099\u309a]", lambda found: unicodedata.normalize("NFC", found[0]), text)


def _words(kit: Kit, texts: dict[str, str]) -> dict[str, list[Piece]]:
    words = {column.field: pieces_of(texts.get(column.field, "")) for column in kit.columns}
    for column in kit.columns:
        if column.reads and texts.get(column.reads):
            words[column.reads] = read_as(texts[column.reads], texts.get(column.field, ""))
        if column.bare:
            # Furigana would give the answer away.
            readings = "".join(reading for _, reading in words[column.field])
            words[column.field] = [(text, "") for text, _ in words[column.field]]
            if readings and not words[column.bare]:
                words[column.bare] = [(readings, "")]
    return words


def _picture(column: KitField, texts: dict[str, str], words: dict[str, list[Piece]], supplies: Supplies) -> str:
    if column.field in texts:
        return supplies.named(texts[column.field]) if texts[column.field] else ""
    if column.picture != "matched":
        return ""
    names = ["".join(text for text, _ in pieces) for pieces in words.values() if pieces]
    if column.initial_of:
        names.append(initial_of(words[column.initial_of]))
    return supplies.called(names)


def _initial(pieces: list[Piece], place: Place, report: Report) -> str:
    initial = initial_of(pieces)
    if re.fullmatch(f"[{KANJI}]", initial):
        message = msg("'{kanji}' has no reading, so it stands in for the first kana", kanji=initial)
        report.warn("furigana", message, msg("add its reading, as in 犬(いぬ), or a column of readings"), place)
    return initial
