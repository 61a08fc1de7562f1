"""Reads keys and values against a table of keys, reporting every fault with its line."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardgen.load.kinds import FILE_NAME, Kind, wrong
from cardgen.load.nodes import CardEntry, Node
from cardgen.model.game import Meanings
from cardgen.model.values import Translated, as_typed
from cardgen.runtime.devices import is_device, why_not
from cardgen.runtime.diagnostics import CardgenError, Place, Report, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.tables.sheet import Unclear

REQUIRED = object()


class Key(NamedTuple):
    """The page shows it under `label`, and edits it with `control`, where its kind's schema does not say how."""

    kind: Kind
    about: str
    default: object = None
    label: str = ""
    control: str = ""


Keys = Mapping[str, Key]


def part(schema: Mapping[str, object]) -> Kind:
    """For a key that is given as its node, since whoever reads it needs the lines inside."""
    return Kind(_as_it_is, schema)


def _as_it_is(value: object) -> object:
    return value


class Reader:
    def __init__(self, report: Report, languages: Collection[str] = (), meanings: Meanings | None = None) -> None:
        self.report = report
        self.languages = languages
        self.meanings = meanings or Meanings()
        self._codes = {"ja", "en", *languages}

    def value(self, node: Node) -> object:
        """Plain values, with each map of languages made a `Translated`. A cell that cannot be read is its own fault."""
        if isinstance(node.value, str):
            if isinstance(node.value, Unclear):
                return CardgenError([node.value.at(node.place)])
            return node.value if node.quoted else as_typed(node.value)
        if isinstance(node.value, list):
            return [self.value(item) for item in node.value]
        values = {key: self.value(item) for key, item in node.value.items()}
        if not self.is_translated(node):
            return values
        for language in self.languages:
            if language not in values:
                hint = msg("add `{language}: …` beside it", language=language)
                if node.place.column:
                    hint = msg("fill in this row's cell in the column that ends in .{language}", language=language)
                message = msg("no translation into '{language}'", language=language)
                self.report.warn("untranslated", message, hint, node.place)
        return Translated(values, node.place)

    def fields(self, entry: CardEntry) -> dict[str, object]:
        return {
            name: as_typed(own) if type(own) is str else self.value(entry.node(name))
            for name, own in entry.typed.items()
        }

    def is_translated(self, node: Node) -> bool:
        return isinstance(node.value, dict) and bool(node.value) and self._codes.issuperset(node.value)

    def mapping(self, node: Node | None, what: str, needed: Sequence[str] = ()) -> dict[str, Node]:
        if node is not None and isinstance(node.value, dict):
            return node.value
        if node is not None:
            hint = msg("write `key: value` lines")
            if needed:
                hint = msg("write it as `{example}`", example="{" + ", ".join(f"{name}: …" for name in needed) + "}")
            self.report.add(wrong(node.data(), what, hint).diagnostics, node.place)
        return {}

    def items(self, node: Node | None, what: str) -> list[Node]:
        if node is not None and isinstance(node.value, list):
            return node.value
        if node is not None:
            fault = wrong(node.data(), msg("a list of {what}", what=what), msg("start each with `- `"))
            self.report.add(fault.diagnostics, node.place)
        return []

    def known(
        self, node: Node, keys: Keys, what: str, *, extra: bool = False, hint: Callable[[str, Keys], str] = did_you_mean
    ) -> dict[str, Node] | None:
        """The entries of a mapping, or None if it lacks a required one. `extra` allows keys of the user's own."""
        required = [name for name, key in keys.items() if key.default is REQUIRED]
        entries = self.mapping(node, what, required)
        if entries is not node.value:
            return None
        for name in () if extra else entries:
            if name not in keys:
                message = msg("unknown key '{name}' in {what}", name=name, what=what)
                self.report.error("unknown-key", message, hint(name, keys), entries[name].place)
        return entries if self.has(entries, node.place, required, keys, what) else None

    def has(self, given: Collection[str], place: Place, names: Sequence[str], keys: Keys, what: str) -> bool:
        """Each of these keys that it lacks is a fault."""
        lacking = [name for name in names if name not in given]
        for name in lacking:
            hint = msg("add `{name}`: {about}", name=name, about=keys[name].about)
            self.report.error("missing-key", msg("{what} needs `{name}`", what=what, name=name), hint, place)
        return not lacking

    def read(self, name: str, key: Key, node: Node) -> Any:
        """One key's value, or its default after a fault."""
        if key.kind.read is _as_it_is:
            return node
        return self.checked(name, key, self.value(node), {name: node.place})

    def checked(self, name: str, key: Key, value: object, places: Mapping[str, Place]) -> Any:
        try:
            if isinstance(value, CardgenError):
                raise value
            found = key.kind.read(value)
        except CardgenError as error:
            self.report.add(error.about(name).diagnostics, places[name])
            return key.default
        if key.kind is FILE_NAME and is_device(found):
            if self.meanings.reserved_names:
                self.report.error("value", *why_not(found), places[name])
            else:
                self.report.warn("file-name", *why_not(found), places[name])
        return found

    def record(self, node: Node, keys: Keys, what: str) -> dict[str, Any] | None:
        """A value for every key, or None if a required one is missing or wrong."""
        entries = self.known(node, keys, what)
        if entries is None:
            return None
        values = {
            name: self.read(name, key, entries[name]) if name in entries else key.default for name, key in keys.items()
        }
        return None if any(value is REQUIRED for value in values.values()) else values

    def records(self, node: Node | None, plural: str, keys: Keys, what: str) -> Iterator[tuple[Node, dict[str, Any]]]:
        """Each item of a list that can be read, with its values."""
        for item in self.items(node, plural):
            if values := self.record(item, keys, what):
                yield item, values


def schema_of(keys: Keys, *, extra: bool = False) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {name: {**key.kind.schema, "description": key.about} for name, key in keys.items()},
        "required": [name for name, key in keys.items() if key.default is REQUIRED],
        "additionalProperties": extra,
    }
