"""The rows of a list as the fields of cards."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from cardgen.kits.kit import COUNT, Kit, KitField
from cardgen.kits.plan import CardCells
from cardgen.kits.readings import Piece, initial_of, pieces_of, read_as
from cardgen.kits.supplies import Supplies
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, Report
from cardgen.runtime.messages import msg
from cardgen.runtime.script import KANJI
from cardgen.tables.runs import PLAIN, CellFont, CellRun, Rich
from cardgen.tables.sheet import DateText
from cardgen.text.markup import escape, with_fractions, with_reading

_CLOZE = r"(?s)\{\{c(\d{1,3})::(.*?)(?:::(.*?))?\}\}"
_TIME = r"(?:午[前後] ?)?(\d\d?) ?(?::(\d\d)(?i: ?[ap]\.?m\.?)?|[時じ] ?(?:(\d\d?) ?(?:分|[ふぷ]ん)|(半|はん))?)"
# A Japanese keyboard gives a long vowel for a minus.
_SUM = r"(?:[\d\s.,+\-−ー×x*÷/⁄=<>()%?□:…]|あまり|余り|R)+"
_FRACTION = r"(?<![\d/])\d+/\d+(?![\d/])"
_SURELY_A_FRACTION = (
    r"\d \d+/\d+(?![\d/])|\d/\d+ ?[+−×÷=<>]|[+−×÷=<>] ?\d+/\d|\d/\d+ - "
    r"|分の|分数|(?i:\b(half|halves|thirds?|quarters?|fractions?)\b)"
)


class ListCard(NamedTuple):
    """Words are markup. `places` has the cell that each field came from."""

    fields: dict[str, str]
    places: dict[str, Place]
    place: Place


class _Words(NamedTuple):
    """A field's text, with the look of each character if any has one."""

    text: str = ""
    looks: Sequence[CellFont] = ()


class EntryReader:
    """A list of `sums` takes the typeface of figures, and true minus signs."""

    def __init__(self, kit: Kit, cards: Sequence[CardCells], supplies: Supplies, report: Report) -> None:
        self._kit, self._supplies, self._report = kit, supplies, report
        self.sums = kit.sums and all(_is_sum(cells[0][1].text) for cells in cards)
        self._fractions = kit.sums and _has_fractions(cards)

    def read(self, cells: CardCells) -> list[ListCard]:
        """One card, or one for each of a cloze's gaps."""
        kit, first = self._kit, cells[0][1].place
        places = {field: cell.place for field, cell in reversed(cells)}
        entry = ListCard({}, places, Place(first.file, first.line, "", None, first.sheet))
        texts: dict[str, list[str]] = {field: [] for field in kit.by_name}
        for field, cell in cells:
            limits.LIST_CELL.check(len(cell.text), cell.place)
            texts[field].append(cell.text)
            if cell.trouble:
                self._report.add([cell.trouble])
            own = kit.field(field)
            if cell.picture and (target := field if own.picture else kit.picture_field(back=own.back)):
                with self._report.catching(cell.place):
                    entry.fields[target] = self._supplies.in_cell(cell.picture)
        for column in kit.columns:
            if column.continues:
                texts[column.continues] += texts[column.field]
        words = {field: _words(own) for field, own in texts.items()}
        pieces = self._pieces(words, places)
        for column in kit.columns:
            try:
                entry.fields.update(self._fields(column, entry, words, pieces))
            except CardgenError as error:
                self._report.add(error.diagnostics, places.get(column.field, entry.place))
        if COUNT.field in places:
            entry.fields[COUNT.field] = re.sub(r"\.0+$", "", words[COUNT.field].text)
        entry = ListCard({field: text for field, text in entry.fields.items() if text}, places, entry.place)
        entries = list(_cloze_cards(kit, entry)) or [entry]
        for field in kit.lacks(entries[0].fields):
            # The card prints as it was typed, with one side bare.
            if field in places and not any(cell.is_filled for name, cell in cells if name == field):
                message = msg("the {what} is empty", what=kit.field(field).name)
                self._report.warn("blank", message, msg("fill in the cell, or delete its row"), places[field])
        return entries

    def _pieces(self, words: Mapping[str, _Words], places: Mapping[str, Place]) -> dict[str, list[Piece]]:
        """Each field's text, with the readings that it has or that another field gives it."""
        pieces = {field: pieces_of(own.text) for field, own in words.items()}
        for column in self._kit.columns:
            if column.reads and (reading := words[column.field].text):
                read = next((field for field in column.reads if re.search(f"[{KANJI}]", words[field].text)), None)
                read = read or column.reads[0]
                text = words[read].text
                if fitted := read_as(text, reading, exact=self._kit.field(read).prose):
                    pieces[read] = fitted
                elif text:
                    pieces[read] = [(" ".join(text.split()), reading)]
                # A name may be read in a way of its own.
                if text and not fitted and not self._kit.private:
                    message = msg("the reading '{reading}' does not fit '{words}'")
                    message = message.given(reading=reading[:40], words=text[:40])
                    hint = msg("correct whichever has a kana too many or too few")
                    self._report.warn("reading", message, hint, places[column.field])
            if column.bare:
                # Furigana would give the answer away.
                readings = "".join(reading for _, reading in pieces[column.field])
                pieces[column.field] = [(text, "") for text, _ in pieces[column.field]]
                if readings and not pieces[column.bare]:
                    pieces[column.bare] = [(readings, "")]
        return pieces

    def _fields(
        self, column: KitField, entry: ListCard, words: Mapping[str, _Words], pieces: Mapping[str, list[Piece]]
    ) -> dict[str, str]:
        """What one column gives the card."""
        field, text = column.field, words[column.field].text
        if column.picture:
            if field in entry.fields:
                return {}
            if field in entry.places or column.picture != "matched":
                return {field: text and self._supplies.named(text)}
            names = ["".join(text for text, _ in own) for own in pieces.values() if own]
            if column.initial_of:
                names.append(initial_of(pieces[column.initial_of]))
            return {field: self._supplies.called(names)}
        if column.time and text:
            return _time(field, text)
        grabbed = (words[name].text for name in self._kit.grab if self._kit.field(name).has_words)
        if column.initial_of and not any(grabbed):
            initial = initial_of(pieces[column.initial_of])
            if re.fullmatch(f"[{KANJI}]", initial):
                message = msg("'{kanji}' has no reading, so it stands in for the first kana", kanji=initial)
                hint = msg("add its reading, as in 犬(いぬ), or a column of readings")
                self._report.warn("furigana", message, hint, entry.place)
            return {field: initial}
        if column.reads or not pieces[field]:
            return {}
        markup = _markup(words[field], pieces[field])
        # A hyphen looks short beside + and ×. Digits with several, as in 2024-1-2, may be no sum.
        if self.sums and not re.fullmatch(r"\d+(-\d+){2,}", markup):
            markup = re.sub(r"(?:\\|(?<![^\W\d]))-(?= ?[\d(□])", "−", markup)
        return {field: with_fractions(markup) if self._fractions else markup}


def _words(texts: Sequence[str]) -> _Words:
    """A family name and a given name may have a column each."""
    texts = [text for text in texts if text.strip()]
    if Rich not in map(type, texts):
        return _Words(" ".join(map(str.strip, texts)))
    runs: list[CellRun] = []
    for text in texts:
        runs += [*(text.runs if isinstance(text, Rich) else [CellRun(text)]), CellRun(" ")]
    typed = [(f"｜{run.text}《{run.reading}》" if run.reading else run.text, run.look or PLAIN) for run in runs]
    return _Words("".join(text for text, _ in typed).rstrip(), [look for text, look in typed for _ in text])


def _markup(words: _Words, pieces: Sequence[Piece]) -> str:
    """`pieces` are of these words, less any brackets."""
    parts, at = [], 0
    for text, reading in pieces:
        at = max(words.text.find(text, at), at)
        looks = words.looks[at : at + len(text)] or [PLAIN]
        at += len(text)
        if reading:
            parts.append(looks[0].around(with_reading(escape(text), escape(reading))))
            at += len(reading) + 2 if words.text.startswith(reading, at + 1) else 0
        elif not words.looks:
            parts.append(escape(text))
        else:
            for look, signs in groupby(zip_longest(text, looks), key=lambda pair: pair[1] or PLAIN):
                parts.append(look.around(escape("".join(sign or "" for sign, _ in signs))))
    return "".join(parts)


def _time(field: str, text: str) -> dict[str, str]:
    found = re.fullmatch(_TIME, unicodedata.normalize("NFKC", text))
    minute = int(found[2] or found[3] or (30 if found[4] else 0)) if found else 0
    if not found or int(found[1]) > 24 or minute > 59:
        hint = msg("type it as 3:05; if these are no clocks, choose another field for their column")
        raise Fault("value", msg("'{text}' is not a time", text=text[:30]), hint)
    return {field: escape(text), "hour": str(int(found[1])), "minute": str(minute)}


def _cloze_cards(kit: Kit, entry: ListCard) -> Iterator[ListCard]:
    """As Anki shows them: a gap on the front, and behind it the whole text, with the gap's words in bold."""
    front = kit.columns[0].field
    text = entry.fields.get(front, "")
    if "{{c" not in text:
        return
    back = next((column.field for column in kit.columns if column.back and column.has_words), "")

    def shown(number: str, as_gap: bool) -> str:
        def filled(gap: re.Match[str]) -> str:
            if gap[1] != number:
                return gap[2]
            return f"\\[{gap[3] or '…'}]" if as_gap else f"<b>{gap[2]}</b>"

        return re.sub(_CLOZE, filled, text)

    for number in sorted({gap[1] for gap in re.finditer(_CLOZE, text)} if back else (), key=int):
        answer = f"{shown(number, False)}\n{entry.fields.get(back, '')}".strip()
        yield entry._replace(fields=entry.fields | {front: shown(number, True), back: answer})


def _has_fractions(cards: Sequence[CardCells]) -> bool:
    """`7/4` beside words may be a date, and prints as typed, unless something in the list shows that it is none."""
    if any(isinstance(cell.text, DateText) for cells in cards for _, cell in cells):
        return False
    texts = ([_bare(cell.text) for _, cell in cells if cell.text] for cells in cards)
    rows = [row for row in texts if any("/" in text and re.search(_FRACTION, text) for text in row)]
    return any(all(map(_is_sum, row)) or any(re.search(_SURELY_A_FRACTION, text) for text in row) for row in rows)


def _is_sum(text: str) -> bool:
    return re.fullmatch(_SUM, _bare("".join(words for words, _ in pieces_of(text)))) is not None


def _bare(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()
