"""A game's data as Jinja reads it: translated on the way, and with each read noted in the ledger."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType

from cardgen.model.game import Card, Game, loosely
from cardgen.model.values import Translated, figures
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Choices, Fault, Place
from cardgen.runtime.ledger import Memo, current, note_read, warn
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.script import has_japanese

# The name in a scope that holds its `Columns`. No template can spell it.
COLUMNS = "<columns>"
_COMMAS = ",;、，；"
# With TRUE and FALSE as Excel saves them in other languages.
_YES = ("yes", "y", "はい", "あり", "有", "○", "◯", "〇", "✓", "✔", "ja", "oui", "wahr", "vrai", "verdadero", "vero")
_NO = ("no", "n", "いいえ", "なし", "無", "×", "✕", "✗", "nein", "non", "falsch", "faux", "falso")
# These say no only where another cell says yes.
_DASHES = ("-", "–", "—", "ー")


class Translator:
    """Picks each value's language as it is read, so that only text which prints needs a translation."""

    def __init__(self, game: Game, language: str) -> None:
        self.language = language
        self._lists = Memo()
        self._from_japanese = game.languages[0] == "ja" and language != "ja"

    def leaves(self, value: object) -> bool:
        """Whether it is surely read as it stands."""
        return isinstance(value, int) or (isinstance(value, str) and not self._from_japanese)

    def value(self, value: object, place: Place = NOWHERE, translated: bool = False) -> object:
        if isinstance(value, str):
            if self._from_japanese and not translated and has_japanese(value):
                message = msg("'{text}' has no translation into '{language}'", text=value[:30], language=self.language)
                warn("untranslated", message, msg("write {ja: …, {language}: …}", language=self.language), place)
        elif isinstance(value, Translated):
            return self.value(value.pick(self.language), place, translated=True)
        elif isinstance(value, list):
            return self._list(value, place, translated)
        elif isinstance(value, dict):
            return Fields(value, self, place, translated=translated)
        elif isinstance(value, CardgenError):
            # A cell that cannot be read is a fault only once something wants it.
            raise CardgenError(value.diagnostics)
        return value

    def _list(self, items: list[object], place: Place, translated: bool) -> list[object]:
        """Remembered, since many cards may each look up one item of a long list."""

        def both() -> tuple[list[object], list[object]]:
            # Holding the list keeps its id from passing to another.
            return items, [self.value(item, place, translated=translated) for item in items]

        return self._lists.get(id(items), both)[1]


class Fields(Mapping[str, object]):
    """Keys and values, each translated as it is read. With a `subject`, a kind and a name, each read is noted."""

    _choices: Choices | None = None
    # Where each was typed, if not all at the one place.
    _places: Mapping[str, Place] = MappingProxyType({})

    def __init__(
        self,
        values: Mapping[str, object],
        translator: Translator,
        place: Place = NOWHERE,
        subject: tuple[str, str] | None = None,
        translated: bool = False,
    ) -> None:
        self._values, self._translator, self._place = values, translator, place
        self._subject, self._translated = subject, translated

    def __getitem__(self, key: str) -> object:
        if key not in self._values:
            key = self.spelling(key)
        if self._subject:
            note_read(*self._subject, key)
        value = self._values[key]
        # A table makes each place as it is asked for.
        if self._translator.leaves(value):
            return value
        return self._translator.value(value, self._places.get(key, self._place), self._translated)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed())

    def __len__(self) -> int:
        return len(self._listed())

    def __repr__(self) -> str:
        hint = msg("pick one: {keys}", keys=joined(list(self)[:8]))
        raise Fault("value", msg("this has keys of its own, so it cannot print"), hint)

    def hint(self, word: str, otherwise: str = "") -> str:
        """For a key that it lacks. Every card may ask, so its keys are indexed once."""
        keys = self._listed()
        self._choices = self._choices or Choices(keys)
        return self._choices.hint(word, otherwise)

    def spelling(self, key: object) -> str:
        """YAML keys are text even where they look like numbers."""
        return str(key)

    def _listed(self) -> Mapping[str, object]:
        if self._subject:
            note_read(*self._subject)
        return self._values


class RowFields(Fields):
    """The fields of a card or of a table's row. Each also answers to its header, however that is spelt."""

    def __init__(self, row: Card, translator: Translator, subject: tuple[str, str] | None = None) -> None:
        super().__init__(row.fields, translator, row.place, subject)
        self.row, self._places = row, row.places

    def spelling(self, key: object) -> str:
        if (name := str(key)) in self._values or (name := name.lower()) in self._values or not self.row.aliases:
            return name
        return self.row.aliases.get(loosely(name), name)


class CardFields(RowFields):
    def __init__(self, card: Card, translator: Translator) -> None:
        super().__init__(card, translator, ("card", card.id))

    def peek(self, key: str) -> tuple[str, object]:
        """A field's own name, and what it holds. This does not count as reading it."""
        name = key if key in self._values else self.spelling(key)
        return name, self._values.get(name)


class TableRows(Fields):
    """One of the game's further tables, by its rows' keys."""

    def __init__(self, name: str, game: Game, translator: Translator) -> None:
        super().__init__({key: RowFields(row, translator) for key, row in game.tables[name].items()}, translator)
        self._name = name
        self._game = game
        self._cards = {card.id: card for card in game.cards}

    def spelling(self, key: object) -> str:
        return str(key).strip()

    def missing(self, key: str) -> Fault:
        """A key that it lacks is a fault of the cell that holds the key, where one does."""
        if not (key := key.strip()):
            message = msg("an empty cell names no row of the table '{table}'", table=self._name)
            return Fault("undefined", message, msg("fill it in, or draw this only `if: card.FIELD != ''`"))
        message = msg("the table '{table}' has no row '{key}'", table=self._name, key=key)
        fault = Fault("undefined", message, self.hint(key, msg("correct it, or add that row")))
        for row, field, card in self._cells():
            value = str(row.fields.get(field, ""))
            if field in row.places and (key == value.strip() or (card and key in value)):
                place = row.places[field]
                fault.diagnostics = (replace(fault.diagnostics[0], place=place, card=card, field=field),)
                break
        return fault

    def _cells(self) -> Iterator[tuple[Card, str, str]]:
        """Where a key may have come from, with the id of any card: what was read last, and then the tables."""
        for read in reversed(current().reads):
            if read.kind == "card" and read.name in self._cards:
                yield self._cards[read.name], read.field, read.name
        for rows in self._game.tables.values():
            yield from ((row, field, "") for row in rows.values() for field in row.fields)


class Columns:
    """How each field is written on all the cards, which says what one cell means."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def names(self, text: str) -> list[str]:
        """Commas part names that may have spaces in them. Only where there are none do spaces part them."""
        words = text.split()
        if not _has_comma(text) and (len(words) < 2 or not self.has_commas(text)):
            return words
        return between_commas(text)

    def has_commas(self, text: str) -> bool:
        """Whether this is a cell of a column whose other cells part their names with commas."""
        note_read("game", "columns", text)
        return text in self._comma_cells

    def says_no(self, field: str, value: object) -> bool:
        """Whether it is a word for no, in a column that has only words for yes and no."""
        if _folded(value) not in _NO + _DASHES:
            return False
        note_read("game", "yes or no", field)
        return field in self._yes_or_no

    @cached_property
    def _texts(self) -> dict[str, set[str]]:
        texts: dict[str, set[str]] = {}
        tables = {f"{name}.": rows.values() for name, rows in self._game.tables.items()}
        for prefix, rows in {"": self._game.cards, **tables}.items():
            for field, value in (cell for row in rows for cell in row.fields.items()):
                values = value.by_language.values() if isinstance(value, Translated) else [value]
                texts.setdefault(prefix + field, set()).update(one for one in values if isinstance(one, str))
        return texts

    @cached_property
    def _comma_cells(self) -> set[str]:
        cells = set()
        ids = {card.id for card in self._game.cards}
        for column in self._texts.values():
            listed = {name for text in column if _has_comma(text) for name in between_commas(text)}
            if listed:
                # Words that are each a name already are a list that was typed with spaces.
                known = listed | column | ids
                spaced = {text for text in column if all(word in known or figures(word) for word in text.split())}
                cells |= column - (spaced - listed)
        return cells

    @cached_property
    def _yes_or_no(self) -> set[str]:
        others = {field: set(map(_folded, column)) - {"", *_NO} for field, column in self._texts.items()}
        return {
            field
            for field, words in others.items()
            if words <= {*_YES, *_DASHES} and (not words or not words.isdisjoint(_YES))
        }


def between_commas(text: str) -> list[str]:
    return [name for part in re.split(f"[{_COMMAS}\n]", text) if (name := part.strip())]


def _has_comma(text: str) -> bool:
    return any(comma in text for comma in _COMMAS)


def _folded(value: object) -> str:
    return unicodedata.normalize("NFKC", value).strip().lower() if isinstance(value, str) else ""
