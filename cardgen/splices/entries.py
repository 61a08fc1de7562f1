"""A file of cards, be it a YAML list or a table: each card's fields as typed, and the text with some changed."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from cardgen.load.decks import KEY
from cardgen.model.game import Card, Game, loosely
from cardgen.model.values import Translated
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.splices import yaml_splices
from cardgen.splices.keys import FieldText, items_in, slots_of, value_for
from cardgen.splices.parts import LINE_ENDS, PREFIX, Part, Route, YamlText, route_of, unspliceable
from cardgen.splices.source_file import FileChanges, SourceFile
from cardgen.splices.table_splices import TableText
from cardgen.splices.yaml_splices import with_value, without
from cardgen.tables.book import WORKBOOKS
from cardgen.tables.sheet import column_number, filled, heading
from cardgen.tables.vocabulary import COUNT_WORDS

# A field, and a language or none.
Column: TypeAlias = tuple[str, str]
# None takes a text out.
Cells: TypeAlias = Mapping[Column, str | None]


class _CardFile:
    """Both sorts have these edits, each of which gives the file's new text.

    `changed` sets cells of some cards. `copied` puts a copy after a card, with some cells changed, and `added` puts new
    cards there. `removed` takes a card out. `renamed` gives a field another name in every card, or with none drops it.
    """

    def __init__(self, game: Game, file: SourceFile, label: str) -> None:
        self.game = game
        self.file = file
        self.cards = [card for card in game.cards if card.place.file == label]


class CardList(_CardFile):
    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(LINE_ENDS, self.file.text)), len(self.file.text)]

    def _entry(self, card: Card) -> tuple[YamlText, slice]:
        """The card alone, indented as it is in the file, and where it lies there. The others need not be parsed."""
        span, text = card.place.span, self.file.text
        assert span
        start, end = (
            self._starts[span.line - 1] + span.column - 1,
            self._starts[span.end_line - 1] + span.end_column - 1,
        )
        if span.end_column > 1 and not re.compile(PREFIX.pattern + r"\{").match(text, start):
            # With any comment on its last line.
            end = self._starts[span.end_line]
        entry = YamlText(" " * (span.column - 1) + text[start:end])
        if self.game.meanings.generated_cards and KEY in entry.root.inner:
            raise unspliceable(msg("this card is one of several that a single entry generates"))
        if card.place == self.game.deck_of(card).place:
            raise unspliceable(msg("this piece is a whole deck, and has no fields of its own"))
        return entry, slice(start, end)

    def _each(self, cards: Sequence[Card], change: Callable[[YamlText, Card], YamlText]) -> str:
        texts, reached = [], 0
        for card in sorted(cards, key=lambda card: card.place.span or ()):
            entry, place = self._entry(card)
            texts += [self.file.text[reached : place.start], change(entry, card).lstrip(" ")]
            reached = place.stop
        return "".join([*texts, self.file.text[reached:]])

    def _typed(self, card: Card, entry: Part, field: str) -> Part | None:
        """Wherever that is, since it may come from an anchor."""
        place, own = card.places.get(field), entry.inner.get(field)
        if place is None or (own and own.kind != "alias"):
            return own
        if place.span and place.span[:2] == place.span[2:]:
            return Part("text", 0, 0, 0)
        return self.file.yaml.root.at(route_of(self.file.yaml, place.span))

    def slots(self, card: Card) -> list[FieldText]:
        entry, slots = self._entry(card)[0].root, []
        for field in dict.fromkeys(["id", "count", *card.places]):
            if part := self._typed(card, entry, field):
                slots += slots_of(field, part)
                if isinstance(card.fields.get(field), Translated):
                    slots += [FieldText(field, code, "") for code in self.game.languages if code not in part.inner]
            elif field == "count":
                slots.append(FieldText(field, "", "1"))
        return slots

    def changed(self, edits: Sequence[tuple[Card, Cells]]) -> str:
        cells = {card.id: cells for card, cells in edits}
        return self._each([card for card, _ in edits], lambda entry, card: self._set(entry, (), card, cells[card.id]))

    def _set(self, source: YamlText, route: Route, card: Card, cells: Cells) -> YamlText:
        for (field, part), text in cells.items():
            entry, to_field = source.root.at(route), [*route, field]
            own, typed = entry.inner.get(field), self._typed(card, entry, field)
            if part and own and own.kind == "mapping" and (text is not None or own.inner.keys() - {part}):
                if text is not None:
                    source = with_value(source, [*to_field, part], value_for(own.inner.get(part), text))
                elif part in own.inner:
                    source = without(source, [*to_field, part])
            elif part and (text or (typed and typed is not own)):
                # The card gets the whole value as its own, and those that it was shared with keep theirs.
                slots = slots_of(field, typed) if typed else []
                parts = {slot.part or self.game.languages[0]: slot.text for slot in slots if slot.text}
                source = with_value(source, to_field, parts | {part: text or ""})
            elif text is not None or (typed and "<<" in entry.inner):
                # Taken out, it would be inherited.
                value = self._value(field, typed, text or "")
                after = None if own else self._key_before(entry, field)
                source = with_value(source, to_field, value, after=after or "", first=after == "")
            elif own and (not part or own.kind == "mapping"):
                source = without(source, to_field)
        return source

    def _key_before(self, entry: Part, field: str) -> str | None:
        """A field goes where other cards have it, since the first one names its card. None where none has it."""
        if field in ("count", "tags"):
            return "id"
        if order := next((list(card.places) for card in self.cards if field in card.places), None):
            return next((key for key in reversed(["<<", *order[: order.index(field)]]) if key in entry.inner), "")
        return None

    def _value(self, field: str, typed: Part | None, text: str) -> yaml_splices.Value:
        """A card that lacks a field gets a list where the others have one."""
        if typed is None and any(isinstance(card.fields.get(field), list) for card in self.cards):
            return items_in(text)
        return value_for(typed, text)

    def copied(self, card: Card, cells: Cells) -> str:
        holder, position = self._in_list(card)
        source = yaml_splices.with_copy(self.file.yaml, [*holder, position])
        return self._set(source, [*holder, position + 1], card, cells)

    def added(self, card: Card, rows: Sequence[Cells]) -> str:
        (holder, position), items = self._in_list(card), []
        in_braces = self.file.yaml.root.at([*holder, position]).flow
        for cells in rows:
            entries: dict[str, Any] = {}
            for (field, part), text in cells.items():
                if part and text:
                    entries[field] = {**(entries.get(field) or {}), part: text}
                elif text is not None:
                    entries.setdefault(field, self._value(field, None, text))
            items.append(f"- {yaml_splices.inline(entries)}" if in_braces else yaml_splices.as_item(entries))
        return yaml_splices.with_items(self.file.yaml, [*holder, position + 1], items)

    def removed(self, card: Card) -> str:
        holder, position = self._in_list(card)
        return without(self.file.yaml, [*holder, position])

    def _in_list(self, card: Card) -> tuple[Route, int]:
        self._entry(card)
        *holder, position = route_of(self.file.yaml, card.place.span)
        if not isinstance(position, int):
            raise unspliceable()
        return holder, position

    def renamed(self, field: str, name: str | None) -> str:
        def change(entry: YamlText, _card: Card) -> YamlText:
            if field not in entry.root.inner:
                return entry
            return yaml_splices.with_key_renamed(entry, [field], name) if name else without(entry, [field])

        return self._each([card for card in self.cards if field in card.places], change)


class CardTable(_CardFile):
    @cached_property
    def _header(self) -> int:
        """The last row with anything in it above the first card, or above the first row that has a fault."""
        label, rows = self.cards[0].place.file, self.file.table.rows
        faulty = [found.line for found in self.game.diagnostics if found.severity == "error" and found.file == label]
        first = min([*(card.place.line for card in self.cards), *(line for line in faulty if line > 1)])
        return next((row for row in range(first - 2, 0, -1) if filled(rows[row])), 0)

    @cached_property
    def _columns(self) -> dict[Column, int]:
        """A card has no place for an empty `count` or a second language, so the header is read too."""
        named: dict[int, str] = {}
        for card in {tuple(card.places): card for card in self.cards}.values():
            named |= {column_number(place.column): field for field, place in card.places.items() if place.column}
        codes = {code.lower(): code for code in ("ja", "en", *self.game.languages)}
        columns = {}
        for column, cell in enumerate(self.file.table.rows[self._header]):
            header = heading(cell)
            field, _, code = header.rpartition(".")
            if field and code in codes:
                columns[field, codes[code]] = column
            elif column in named:
                columns[named[column], ""] = column
            elif self.game.meanings.count_headings and loosely(header) in COUNT_WORDS:
                columns["count", ""] = column
            elif header:
                columns[header, ""] = column
        return columns

    def slots(self, card: Card) -> list[FieldText]:
        table = self.file.table
        slots = [FieldText(*name, table.cell(card.place.line - 1, column)) for name, column in self._columns.items()]
        return slots if ("count", "") in self._columns else [*slots, FieldText("count", "", "1")]

    def _with_rows(self, table: TableText, rows: Mapping[int, Cells]) -> str:
        """A field or a language that has no column gets one."""
        columns, values = dict(self._columns), {}
        width = max(map(len, table.rows[self._header :]))
        for row, cells in rows.items():
            for (field, part), text in cells.items():
                if part and text and (field, "") in columns:
                    first = self.game.languages[0]
                    column = columns[field, first] = columns.pop((field, ""))
                    values[self._header, column] = f"{table.cell(self._header, column)}.{first}"
                if (field, part) not in columns and (text or (text == "" and not part)):
                    columns[field, part], width = width, width + 1
                    values[self._header, width - 1] = f"{field}.{part}" if part else field
                    if field == "id":
                        # A table that has ids needs one in every row.
                        values |= {(card.place.line - 1, width - 1): card.id for card in self.cards}
                if (field, part) in columns:
                    values[row, columns[field, part]] = text or ""
        return table.with_cells(values).text

    def changed(self, edits: Sequence[tuple[Card, Cells]]) -> str:
        return self._with_rows(self.file.table, {card.place.line - 1: cells for card, cells in edits})

    def copied(self, card: Card, cells: Cells) -> str:
        return self._with_rows(self.file.table.with_copy(card.place.line - 1), {card.place.line: cells})

    def added(self, card: Card, rows: Sequence[Cells]) -> str:
        # They are copies at first, since an empty row at the end of a table is no row.
        table = self.file.table.with_copy(card.place.line - 1, len(rows))
        blank: Cells = dict.fromkeys(self._columns)
        return self._with_rows(table, {row: {**blank, **cells} for row, cells in enumerate(rows, card.place.line)})

    def removed(self, card: Card) -> str:
        return self.file.table.without_row(card.place.line - 1).text

    def renamed(self, field: str, name: str | None) -> str:
        table = self.file.table
        for (own, part), column in reversed(self._columns.items()):
            if own == field and name:
                table = table.with_cells({(self._header, column): f"{name}.{part}" if part else name})
            elif own == field:
                table = table.without_column(column, self._header)
        return table.text


def card_file(changes: FileChanges, game: Game, card: Card) -> CardList | CardTable:
    label = card.place.file
    if card.place.span:
        return CardList(game, changes.file(label), label)
    if label.lower().endswith(WORKBOOKS) or game.project.read(label).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        message = msg("a workbook is not rewritten, since that could lose its formulas and formats")
        hint = msg("edit it in your spreadsheet program: the cards follow each save")
        raise Fault("workbook", message, hint, card.place)
    return CardTable(game, changes.file(label), label)
