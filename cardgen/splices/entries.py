"""A file of cards, be it a YAML list or a table: each card's fields as typed, and the text with some changed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from cardgen.load.cards import KEY
from cardgen.model.game import Card, Game, loosely
from cardgen.model.values import Translated
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.messages import msg
from cardgen.splices import yaml_splices
from cardgen.splices.parts import Part, Route, YamlText, route_of, unspliceable
from cardgen.splices.source_file import FileChanges, SourceFile
from cardgen.splices.table_splices import TableText
from cardgen.tables.book import WORKBOOKS
from cardgen.tables.sheet import column_number, filled, heading
from cardgen.tables.vocabulary import COUNT_WORDS

# Texts by field and language. None takes one out.
Cells: TypeAlias = Mapping[tuple[str, str], str | None]


class FieldText(NamedTuple):
    """One text to edit: a field, or the `part` of it that is in one language. A `list` has commas between its items.

    One that is `nested` has more to it than a line can show.
    """

    field: str
    part: str
    text: str
    kind: str = "text"


class CardFile(ABC):
    """Each edit gives the file's new text."""

    def __init__(self, game: Game, file: SourceFile, label: str) -> None:
        self.game = game
        self.file = file
        self.cards = [card for card in game.cards if card.place.file == label]

    @abstractmethod
    def slots(self, card: Card) -> list[FieldText]: ...

    @abstractmethod
    def changed(self, edits: Sequence[tuple[Card, Cells]]) -> str: ...

    @abstractmethod
    def copied(self, card: Card, cells: Cells) -> str:
        """With a copy after the card, in which these are changed."""

    @abstractmethod
    def added(self, card: Card, rows: Sequence[Cells]) -> str:
        """With new cards after this one."""

    @abstractmethod
    def removed(self, card: Card) -> str: ...

    @abstractmethod
    def with_field(self, card: Card, field: str) -> str:
        """An empty one, on this card at least."""

    @abstractmethod
    def renamed(self, field: str, name: str | None) -> str:
        """With the field under another name in every card, or with none."""


def card_file(changes: FileChanges, game: Game, card: Card) -> CardFile:
    label = card.place.file
    if card.place.span:
        return _Listed(game, changes.file(label), label)
    if label.lower().endswith(WORKBOOKS) or game.project.read(label).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        message = msg("a workbook is not rewritten, since that could lose its formulas and formats")
        hint = msg("edit it in your spreadsheet program: the cards follow each save")
        raise Fault("workbook", message, hint, card.place)
    return _Table(game, changes.file(label), label)


def shown_slots(card: Card) -> list[FieldText]:
    """For a card that cannot be edited."""
    slots = []
    for field, value in card.fields.items():
        if isinstance(value, Translated):
            slots += [FieldText(field, code, str(text)) for code, text in value.by_language.items()]
        elif isinstance(value, list) and field in card.places:
            slots.append(FieldText(field, "", ", ".join(map(str, value))))
        elif field in card.places or field == "count":
            slots.append(FieldText(field, "", "" if isinstance(value, CardgenError) else str(value)))
    return slots


def slots_of(field: str, part: Part) -> list[FieldText]:
    """A block of text is shown without the line end that closes it."""
    if part.kind == "text":
        return [FieldText(field, "", _shown(part))]
    inner = part.inner.values()
    if any(each.kind != "text" for each in inner):
        return [FieldText(field, "", "", "nested")]
    if part.kind == "mapping" and inner:
        return [FieldText(field, str(key), _shown(each)) for key, each in part.inner.items()]
    if part.kind == "list" and not any(re.search("[,、，\n]|^$|^ | $", each.value) for each in inner):
        return [FieldText(field, "", ", ".join(each.value for each in inner), "list")]
    return [FieldText(field, "", "", "nested")]


def items_in(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,、，]", text) if item.strip()]


def value_for(old: Part | None, text: str) -> yaml_splices.Value:
    """What a slot's text stands for."""
    if old and old.kind == "list":
        return items_in(text)
    if old and old.style in ("|", ">") and text:
        return text.rstrip("\n") + old.value[len(_shown(old)) :]
    return text


def _shown(part: Part) -> str:
    return part.value.rstrip("\n") if part.style in ("|", ">") else part.value


class _Entry(NamedTuple):
    """A card in the whole text, or on its own `lines` of it, so that the thousands around it need not be parsed."""

    source: YamlText
    route: Route
    lines: slice | None = None


class _Listed(CardFile):
    @cached_property
    def _lines(self) -> list[str]:
        return re.split("(?<=[\n\x85\u2028\u2029])", self.file.text)

    def _entry(self, card: Card) -> _Entry:
        entry = self._alone(card) or _Entry(self.file.yaml, route_of(self.file.yaml, card.place.span))
        if self.game.meanings.generated_cards and KEY in entry.source.root.at(entry.route).inner:
            message = msg("this card is one of several that a single entry generates")
            raise Fault("edit", message, msg("change it in the file's text"), card.place)
        if card.place == self.game.deck_of(card).place:
            message = msg("this piece is a whole deck, and has no fields of its own")
            raise Fault("edit", message, msg("change it in the file's text"), card.place)
        return entry

    def _alone(self, card: Card) -> _Entry | None:
        span = card.place.span
        if span and re.fullmatch(" *- +", self._lines[span.line - 1][: span.column - 1]):
            lines = slice(span.line - 1, span.end_line - (span.end_column == 1))
            # One with an alias cannot be read alone.
            with suppress(CardgenError):
                return _Entry(YamlText("".join(self._lines[lines])), [0], lines)
        return None

    def _each(self, cards: Sequence[Card], change: Callable[[YamlText, Route, Card], YamlText]) -> str:
        lines, others = list(self._lines), []
        for card in sorted(cards, key=lambda card: -card.place.line):
            source, route, own = self._entry(card)
            if own:
                lines[own] = [change(source, route, card)]
            else:
                others.append((route, card))
        if not others:
            return "".join(lines)
        source = self.file.yaml if len(others) == len(cards) else YamlText("".join(lines))
        for route, card in others:
            source = change(source, route, card)
        return source

    def _typed(self, card: Card, entry: Part, field: str) -> Part | None:
        """Wherever that is, since it may come from an anchor."""
        place, own = card.places.get(field), entry.inner.get(field)
        if place is None or (own and own.kind != "alias"):
            return own
        if place.span and place.span[:2] == place.span[2:]:
            return Part("text", 0, 0, 0)
        return self.file.yaml.root.at(route_of(self.file.yaml, place.span))

    def slots(self, card: Card) -> list[FieldText]:
        source, route, _ = self._entry(card)
        slots = []
        for field in dict.fromkeys(["id", "count", *card.places]):
            if part := self._typed(card, source.root.at(route), field):
                slots += slots_of(field, part)
                if isinstance(card.fields.get(field), Translated):
                    slots += [FieldText(field, code, "") for code in self.game.languages if code not in part.inner]
            elif field == "count":
                slots.append(FieldText(field, "", "1"))
        return slots

    def changed(self, edits: Sequence[tuple[Card, Cells]]) -> str:
        cells = {card.id: cells for card, cells in edits}
        cards = [card for card, _ in edits]
        return self._each(cards, lambda source, route, card: self._set(source, route, card, cells[card.id]))

    def _set(self, source: YamlText, route: Route, card: Card, cells: Cells) -> YamlText:
        for (field, part), text in cells.items():
            entry, to_field = source.root.at(route), [*route, field]
            own, typed = entry.inner.get(field), self._typed(card, entry, field)
            if part and own and own.kind == "mapping" and (text is not None or own.inner.keys() - {part}):
                if text is not None:
                    source = yaml_splices.with_value(source, [*to_field, part], value_for(own.inner.get(part), text))
                elif part in own.inner:
                    source = yaml_splices.without(source, [*to_field, part])
            elif part and (text or (typed and typed is not own)):
                # The card gets the whole value as its own, and those that it was shared with keep theirs.
                slots = slots_of(field, typed) if typed else []
                parts = {slot.part or self.game.languages[0]: slot.text for slot in slots if slot.text}
                source = yaml_splices.with_value(source, to_field, parts | {part: text or ""})
            elif text is not None or (typed and "<<" in entry.inner):
                # Taken out, it would be inherited.
                value = self._value(field, typed, text or "")
                after = None if own else self._key_before(entry, field)
                source = yaml_splices.with_value(source, to_field, value, after=after or "", first=after == "")
            elif own and (not part or own.kind == "mapping"):
                source = yaml_splices.without(source, to_field)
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
        route = self._in_list(card)
        source = yaml_splices.with_copy(self.file.yaml, route)
        return self._set(source, [*route[:-1], int(route[-1]) + 1], card, cells)

    def added(self, card: Card, rows: Sequence[Cells]) -> str:
        source, route = self.file.yaml, self._in_list(card)
        in_braces = source.root.at(route).flow
        items = []
        for cells in rows:
            entries: dict[str, Any] = {}
            for (field, part), text in cells.items():
                if part and text:
                    entries[field] = {**(entries.get(field) or {}), part: text}
                elif text is not None:
                    entries.setdefault(field, self._value(field, None, text))
            items.append(f"- {yaml_splices.inline(entries)}" if in_braces else yaml_splices.as_item(entries))
        return yaml_splices.with_items(source, [*route[:-1], int(route[-1]) + 1], items)

    def removed(self, card: Card) -> str:
        return yaml_splices.without(self.file.yaml, self._in_list(card))

    def _in_list(self, card: Card) -> Route:
        self._entry(card)
        route = route_of(self.file.yaml, card.place.span)
        if not isinstance(route[-1], int):
            raise unspliceable()
        return route

    def with_field(self, card: Card, field: str) -> str:
        return self.changed([(card, {(field, ""): ""})])

    def renamed(self, field: str, name: str | None) -> str:
        def change(source: YamlText, route: Route, _card: Card) -> YamlText:
            if field not in source.root.at(route).inner:
                return source
            if name is None:
                return yaml_splices.without(source, [*route, field])
            return yaml_splices.with_key_renamed(source, [*route, field], name)

        return self._each([card for card in self.cards if field in card.places], change)


class _Table(CardFile):
    @cached_property
    def _header(self) -> int:
        """The last row with anything in it above the first card, or above the first row that has a fault."""
        label, rows = self.cards[0].place.file, self.file.table.rows
        first = min(card.place.line for card in self.cards)
        for found in self.game.diagnostics:
            if found.severity == "error" and found.file == label and found.line > 1:
                first = min(first, found.line)
        return next((row for row in range(first - 2, 0, -1) if filled(rows[row])), 0)

    @cached_property
    def _columns(self) -> dict[tuple[str, str], int]:
        """The column of each field and language. A card has no place for an empty `count` or a second language."""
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
        if ("count", "") not in self._columns:
            slots.append(FieldText("count", "", "1"))
        return slots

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
                if (field, part) not in columns and text:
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
        line = card.place.line
        table = self.file.table.with_copy(line - 1, len(rows))
        blank: Cells = dict.fromkeys(self._columns)
        return self._with_rows(table, {line + number: {**blank, **cells} for number, cells in enumerate(rows)})

    def removed(self, card: Card) -> str:
        return self.file.table.without_row(card.place.line - 1).text

    def with_field(self, card: Card, field: str) -> str:
        table = self.file.table
        return table.with_cells({(self._header, max(map(len, table.rows[self._header :]))): field}).text

    def renamed(self, field: str, name: str | None) -> str:
        table = self.file.table
        for (own, part), column in reversed(self._columns.items()):
            if own == field and name is None:
                table = table.without_column(column, self._header)
            elif own == field:
                table = table.with_cells({(self._header, column): f"{name}.{part}" if part else str(name)})
        return table.text


def offset_of(file: SourceFile, place: Place) -> int:
    """Where a fault's place is in the file's text. In a table, a row may take several lines."""
    if file.name.lower().endswith((".csv", ".tsv", ".txt")) and place.line:
        with suppress(Fault):
            return file.table.offset(place.line - 1, column_number(place.column or "A"))
    return sum(len(line) + 1 for line in file.text.split("\n")[: max(place.line - 1, 0)])
