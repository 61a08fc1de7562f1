"""A card's entry in its list or table: the fields as they are typed, and the file's text with one changed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from cardgen.load import keys
from cardgen.load.columns import COUNT_WORDS
from cardgen.load.generated import KEY
from cardgen.model.game import Card, Game, loosely
from cardgen.model.values import Translated
from cardgen.runtime.diagnostics import Fault, Place
from cardgen.runtime.messages import msg
from cardgen.splices import yaml_splices
from cardgen.splices.excerpts import excerpt
from cardgen.splices.parts import Part, parsed, route_of
from cardgen.splices.source_file import SourceFile, unspliceable
from cardgen.splices.table_splices import Ruled, column_number
from cardgen.tables.book import WORKBOOKS
from cardgen.tables.sheet import filled, heading


class FieldText(NamedTuple):
    """One text to edit: a field, or the `part` of it that is in one language. A `list` has commas between its items.

    One that is `nested` has more to it than a line can show.
    """

    field: str
    part: str
    text: str
    kind: str = "text"


class TypedEntry(ABC):
    def __init__(self, game: Game, card: Card) -> None:
        self.game = game
        self.card = card
        self.file = SourceFile.of(game.project, card.place.file)

    @abstractmethod
    def slots(self) -> list[FieldText]: ...

    @abstractmethod
    def with_field(self, field: str, part: str, text: str) -> str: ...

    @abstractmethod
    def copied(self, changes: dict[tuple[str, str], str]) -> str:
        """With a copy after it, in which these fields' parts are changed."""

    @abstractmethod
    def removed(self) -> str: ...


def entry_of(game: Game, card: Card) -> TypedEntry:
    file = card.place.file
    if card.place.span:
        return _Listed(game, card)
    if file.lower().endswith(WORKBOOKS) or game.project.read(file).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        message = msg("a workbook is not rewritten, since that could lose its formulas and formats")
        hint = msg("edit it in your spreadsheet program: the cards follow each save")
        raise Fault("workbook", message, hint, card.place)
    return _Row(game, card)


def shown_slots(card: Card) -> list[FieldText]:
    """For a card that cannot be edited."""
    slots = []
    for field, value in card.fields.items():
        if isinstance(value, Translated):
            slots += [FieldText(field, code, str(text)) for code, text in value.by_language.items()]
        elif isinstance(value, list):
            slots.append(FieldText(field, "", ", ".join(map(str, value))))
        elif field in card.places or field == "count":
            slots.append(FieldText(field, "", str(value)))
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


def value_for(old: Part | None, text: str) -> yaml_splices.Value:
    """What a slot's text stands for."""
    if old and old.kind == "list":
        return [item.strip() for item in re.split("[,、，]", text) if item.strip()]
    if old and old.style in ("|", ">") and text:
        return text.rstrip("\n") + old.value[len(_shown(old)) :]
    return text


def _shown(part: Part) -> str:
    return part.value.rstrip("\n") if part.style in ("|", ">") else part.value


class _Listed(TypedEntry):
    def __init__(self, game: Game, card: Card) -> None:
        super().__init__(game, card)
        self._excerpt = excerpt(self.file.text, card.place.line)
        self._root = parsed(self._excerpt.text)
        self._route = route_of(self._excerpt.text, card.place.span)
        if self._route[:-1] == ["decks"]:
            message = msg("this piece is a whole deck, and has no fields of its own")
            raise Fault("edit", message, msg("change it in the file's text"), card.place)
        if game.meanings.generated_cards and KEY in self._root.at(self._route).inner:
            message = msg("this card is one of several that a single entry generates")
            raise Fault("edit", message, msg("change it in the file's text"), card.place)

    def _typed(self, field: str) -> Part | None:
        """Wherever that is, since it may come from an anchor."""
        place = self.card.places.get(field)
        own = self._root.find([*self._route, field])
        if place is None or (own and own.kind != "alias"):
            return own
        if place.span and place.span[:2] == place.span[2:]:
            return Part("text", 0, 0, 0)
        return self._root.at(route_of(self._excerpt.text, place.span))

    def slots(self) -> list[FieldText]:
        slots = []
        for field in dict.fromkeys(["id", "count", *self.card.places]):
            if part := self._typed(field):
                slots += slots_of(field, part)
                if isinstance(self.card.fields.get(field), Translated):
                    slots += [FieldText(field, code, "") for code in self.game.languages if code not in part.inner]
            elif field == "count":
                slots.append(FieldText(field, "", "1"))
        return slots + list(self._lacking())

    def _lacking(self) -> Iterator[FieldText]:
        """The fields that the cards with the same front have, so that this one can be given them."""
        seen = set(self.card.places) | set(keys.CARD)
        for other in self.game.cards:
            if other.front.name != self.card.front.name or other.deck != self.card.deck:
                continue
            for field in [field for field in other.places if field not in seen]:
                seen.add(field)
                value = other.fields[field]
                if isinstance(value, Translated):
                    yield from (FieldText(field, code, "") for code in value.by_language)
                elif not isinstance(value, list | dict):
                    yield FieldText(field, "", "")

    def with_field(self, field: str, part: str, text: str) -> str:
        return self._excerpt.put_back(self._set(self._excerpt.text, self._route, field, part, text))

    def _set(self, source: str, route: list[str | int], field: str, part: str, text: str) -> str:
        typed = self._typed(field)
        if not part:
            return yaml_splices.with_value(source, [*route, field], value_for(typed, text))
        own = parsed(source).find([*route, field])
        if own and own.kind == "mapping":
            return yaml_splices.with_value(source, [*route, field, part], value_for(own.inner.get(part), text))
        # The card gets the whole value as its own, and those that it was shared with keep theirs.
        parts = {slot.part: slot.text for slot in slots_of(field, typed)} if typed else {}
        return yaml_splices.with_value(source, [*route, field], parts | {part: text})

    def copied(self, changes: dict[tuple[str, str], str]) -> str:
        route = route_of(self.file.text, self.card.place.span)
        *holder, position = route
        if not isinstance(position, int):
            raise unspliceable()
        source = yaml_splices.with_copy(self.file.text, route)
        for (field, part), text in changes.items():
            source = self._set(source, [*holder, position + 1], field, part, text)
        return source

    def removed(self) -> str:
        return yaml_splices.without(self.file.text, route_of(self.file.text, self.card.place.span))


class _Row(TypedEntry):
    def __init__(self, game: Game, card: Card) -> None:
        super().__init__(game, card)
        self._table = Ruled(self.file.text, self.file.name)
        self._row = card.place.line - 1
        self._header = self._header_row()
        self._columns = self._fields()

    def _header_row(self) -> int:
        """The last row with anything in it above the first card, or above the first row that has a fault."""
        file, rows = self.card.place.file, self._table.rows
        first = min(card.place.line for card in self.game.cards if card.place.file == file)
        for found in self.game.diagnostics:
            if found.severity == "error" and found.file == file and found.line > 1:
                first = min(first, found.line)
        return next((row for row in range(first - 2, 0, -1) if filled(rows[row])), 0)

    def _fields(self) -> dict[tuple[str, str], int]:
        """The column of each field and language. A card has no place for an empty `count` or a second language."""
        named: dict[int, str] = {}
        alike = {tuple(card.places): card for card in self.game.cards if card.place.file == self.card.place.file}
        for card in alike.values():
            named |= {column_number(place.column): field for field, place in card.places.items() if place.column}
        codes = {code.lower(): code for code in ("ja", "en", *self.game.languages)}
        columns = {}
        for column, cell in enumerate(self._table.rows[self._header]):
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

    def slots(self) -> list[FieldText]:
        slots = [FieldText(*name, self._table.cell(self._row, column)) for name, column in self._columns.items()]
        if ("count", "") not in self._columns:
            slots.append(FieldText("count", "", "1"))
        return slots

    def with_field(self, field: str, part: str, text: str) -> str:
        if (field, part) in self._columns:
            return self._table.with_cell(self._row, self._columns[field, part], text)
        column = len(self._table.rows[self._header])
        headed = Ruled(self._table.with_cell(self._header, column, field), self.file.name)
        return headed.with_cell(self._row, column, text)

    def copied(self, changes: dict[tuple[str, str], str]) -> str:
        source = self._table.with_copy(self._row)
        for name, text in changes.items():
            if name in self._columns:
                source = Ruled(source, self.file.name).with_cell(self._row + 1, self._columns[name], text)
        return source

    def removed(self) -> str:
        return self._table.without(self._row)


def offset_of(file: SourceFile, place: Place) -> int:
    """Where a fault's place is in the file's text. In a table, a row may take several lines."""
    if file.name.lower().endswith((".csv", ".tsv", ".txt")) and place.line:
        try:
            return Ruled(file.text, file.name).offset(place.line - 1, column_number(place.column or "A"))
        except Fault:
            pass
    return sum(len(line) + 1 for line in file.text.split("\n")[: max(place.line - 1, 0)])
