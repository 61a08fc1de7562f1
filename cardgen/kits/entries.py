"""One row of a list as the fields of a card."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cardgen.kits.kit import COUNT, Kit, KitField
from cardgen.kits.plan import CardCells
from cardgen.kits.readings import Piece, initial_of, pieces_of, read_as
from cardgen.kits.sums import with_minus
from cardgen.kits.supplies import Supplies
from cardgen.load.rich_cells import in_look
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, Place, Report
from cardgen.runtime.messages import msg
from cardgen.runtime.script import KANJI
from cardgen.tables.runs import PLAIN, CellFont, CellRun, Rich
from cardgen.text.markup import escape, with_fractions, with_reading

_CLOZE = re.compile(r"\{\{c(\d{1,3})::(.*?)(?:::(.*?))?\}\}", re.DOTALL)
_TIME = r"(?:午[前後] ?)?(\d\d?) ?(?::(\d\d)(?i: ?[ap]\.?m\.?)?|[時じ] ?(?:(\d\d?) ?(?:分|[ふぷ]ん)|(半|はん))?)"


class ListCard(NamedTuple):
    """Words are markup. `places` has the cell that each field came from."""

    fields: dict[str, str]
    places: dict[str, Place]
    place: Place


class _Words(NamedTuple):
    """A field's text, with the look of each character if any has one."""

    text: str = ""
    looks: Sequence[CellFont] = ()

    @classmethod
    def of(cls, texts: Sequence[str]) -> "_Words":
        """A family name and a given name may have a column each."""
        texts = [text for text in texts if text.strip()]
        if not any(isinstance(text, Rich) for text in texts):
            return cls(" ".join(text.strip() for text in texts))
        runs = [
            run for text in texts for run in (*(text.runs if isinstance(text, Rich) else [CellRun(text)]), CellRun(" "))
        ]
        typed = [(f"｜{run.text}《{run.reading}》" if run.reading else run.text, run.look or PLAIN) for run in runs]
        return cls("".join(text for text, _ in typed).rstrip(), [look for text, look in typed for _ in text])

    def markup(self, pieces: list[Piece]) -> str:
        """`pieces` are this text's, less any brackets."""
        parts, at = [], 0
        for text, reading in pieces:
            at = max(self.text.find(text, at), at)
            looks = [*self.looks[at : at + len(text)], *[PLAIN] * len(text)][: len(text)] if self.looks else [PLAIN]
            at += len(text)
            if reading or len(set(looks)) == 1:
                parts.append(
                    in_look(with_reading(escape(text), escape(reading)) if reading else escape(text), looks[0])
                )
                at += len(reading) + 2 if reading and self.text.startswith(reading, at + 1) else 0
                continue
            for look, signs in groupby(zip(text, looks, strict=True), key=lambda pair: pair[1]):
                parts.append(in_look(escape("".join(sign for sign, _ in signs)), look))
        return "".join(parts)


def read_entries(
    kit: Kit, cells: CardCells, supplies: Supplies, report: Report, *, fractions: bool, sums: bool
) -> list[ListCard]:
    """One card, or one for each of a cloze's gaps."""
    places = {field: cell.place for field, cell in reversed(cells)}
    entry = ListCard({}, places, cells[0][1].place._replace(column=""))
    for field, cell in cells:
        limits.LIST_CELL.check(len(cell.text), cell.place)
        if cell.trouble:
            report.add([cell.trouble])
        if cell.picture and (
            target := field if kit.field(field).picture else kit.picture_field(back=kit.field(field).back)
        ):
            with report.catching(cell.place):
                entry.fields[target] = supplies.in_cell(cell.picture)
    words = {}
    for column in kit.fields:
        names = [column.field, *(other.field for other in kit.columns if other.continues == column.field)]
        words[column.field] = _Words.of([cell.text for name in names for field, cell in cells if field == name])
    pieces = _pieces(kit, words, entry, report)
    grabbed = [field for field in kit.grab if kit.field(field).has_words]
    for column in kit.columns:
        text = words[column.field].text
        with report.catching(places.get(column.field, entry.place)):
            if column.picture and column.field not in entry.fields:
                entry.fields[column.field] = _picture(column, text, column.field in places, pieces, supplies)
            elif column.time and text:
                entry.fields.update(_time(column.field, text))
            elif column.initial_of and not column.picture and not any(words[field].text for field in grabbed):
                entry.fields[column.field] = _initial(pieces[column.initial_of], entry.place, report)
            elif column.has_words and not column.reads:
                markup = words[column.field].markup(pieces[column.field])
                markup = with_minus(markup) if sums else markup
                entry.fields[column.field] = with_fractions(markup) if fractions else markup
    entry.fields[COUNT.field] = re.sub(r"\.0+$", "", words.get(COUNT.field, _Words()).text)
    entry = entry._replace(fields={field: text for field, text in entry.fields.items() if text})
    entries = list(_cloze_cards(kit, entry)) or [entry]
    _check_filled(kit, entries[0], cells, report)
    return entries


def _pieces(kit: Kit, words: dict[str, _Words], entry: ListCard, report: Report) -> dict[str, list[Piece]]:
    pieces = {field: pieces_of(own.text) for field, own in words.items()}
    for column in kit.columns:
        if column.reads and (reading := words[column.field].text):
            read = next((field for field in column.reads if re.search(f"[{KANJI}]", words[field].text)), None)
            read = read or column.reads[0]
            text = words[read].text
            if fitted := read_as(text, reading, exact=kit.field(read).prose):
                pieces[read] = fitted
            elif text:
                pieces[read] = [(" ".join(text.split()), reading)]
            # A name may be read in a way of its own.
            if text and not fitted and not kit.private:
                message = msg("the reading '{reading}' does not fit '{words}'", reading=reading[:40], words=text[:40])
                hint = msg("correct whichever has a kana too many or too few")
                report.warn("reading", message, hint, entry.places[column.field])
        if column.bare:
            # Furigana would give the answer away.
            readings = "".join(reading for _, reading in pieces[column.field])
            pieces[column.field] = [(text, "") for text, _ in pieces[column.field]]
            if readings and not pieces[column.bare]:
                pieces[column.bare] = [(readings, "")]
    return pieces


def _picture(column: KitField, text: str, has_column: bool, pieces: dict[str, list[Piece]], supplies: Supplies) -> str:
    if has_column or column.picture != "matched":
        return supplies.named(text) if text else ""
    names = ["".join(text for text, _ in own) for own in pieces.values() if own]
    if column.initial_of:
        names.append(initial_of(pieces[column.initial_of]))
    return supplies.called(names)


def _time(field: str, text: str) -> dict[str, str]:
    found = re.fullmatch(_TIME, unicodedata.normalize("NFKC", text))
    minute = int(found[2] or found[3] or (30 if found[4] else 0)) if found else 0
    if not found or int(found[1]) > 24 or minute > 59:
        raise Fault("value", msg("'{text}' is not a time", text=text[:30]), msg("type it as 3:05"))
    return {field: escape(text), "hour": str(int(found[1])), "minute": str(minute)}


def _initial(pieces: list[Piece], place: Place, report: Report) -> str:
    initial = initial_of(pieces)
    if re.fullmatch(f"[{KANJI}]", initial):
        message = msg("'{kanji}' has no reading, so it stands in for the first kana", kanji=initial)
        report.warn("furigana", message, msg("add its reading, as in 犬(いぬ), or a column of readings"), place)
    return initial


def _cloze_cards(kit: Kit, entry: ListCard) -> Iterator[ListCard]:
    """As Anki shows them: a gap on the front, and behind it the whole text, with the gap's words in bold."""
    front = kit.columns[0].field
    back = next((column.field for column in kit.columns if column.back and column.has_words), "")
    text = entry.fields.get(front, "")

    def shown(number: str, as_gap: bool) -> str:
        def filled(gap: re.Match[str]) -> str:
            if gap[1] != number:
                return gap[2]
            return f"\\[{gap[3] or '…'}]" if as_gap else f"<b>{gap[2]}</b>"

        return _CLOZE.sub(filled, text)

    for number in sorted({gap[1] for gap in _CLOZE.finditer(text)} if back else (), key=int):
        answer = f"{shown(number, False)}\n{entry.fields.get(back, '')}".strip()
        yield entry._replace(fields=entry.fields | {front: shown(number, True), back: answer})


def _check_filled(kit: Kit, entry: ListCard, cells: CardCells, report: Report) -> None:
    """The card prints as it was typed, with one side bare."""
    for field in kit.lacks(entry.fields):
        own = [cell for name, cell in cells if name == field]
        if own and not any(cell.is_filled for cell in own):
            message = msg("the {what} is empty", what=kit.field(field).name)
            report.warn("blank", message, msg("fill in the cell, or delete its row"), own[0].place)
