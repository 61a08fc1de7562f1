"""Reads keys and values against a table of keys, reporting every fault with its line."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from cardgen.load.kinds import Kind, wrong
from cardgen.load.nodes import Node
from cardgen.model.diagnostics import CardgenError, Report, did_you_mean
from cardgen.model.values import Translated

REQUIRED = object()


class Key(NamedTuple):
    kind: Kind
    about: str
    default: object = None


Keys = Mapping[str, Key]


class Reader:
    def __init__(self, report: Report, languages: Collection[str] = ()) -> None:
        self.report = report
        self.languages = languages
        self._codes = {"ja", "en", *languages}

    def value(self, node: Node) -> object:
        """Plain values, with each map of languages made a `Translated`."""
        if isinstance(node.value, str):
            return node.data()
        if isinstance(node.value, list):
            return [self.value(item) for item in node.value]
        values = {key: self.value(item) for key, item in node.value.items()}
        if not self.is_translated(node):
            return values
        for language in self.languages:
            if language not in values:
                hint = f"add `{language}: …` beside it"
                self.report.warn("missing-translation", f"no translation into '{language}'", hint, node.place)
        return Translated(values, node.place)

    def is_translated(self, node: Node) -> bool:
        return isinstance(node.value, dict) and bool(node.value) and self._codes.issuperset(node.value)

    def mapping(self, node: Node | None, what: str) -> dict[str, Node]:
        if node is not None and isinstance(node.value, dict):
            return node.value
        if node is not None:
            self.report.add(wrong(node.data(), what, "write `key: value` lines").diagnostics, node.place)
        return {}

    def items(self, node: Node | None, what: str) -> list[Node]:
        if node is not None and isinstance(node.value, list):
            return node.value
        if node is not None:
            self.report.add(wrong(node.data(), f"a list of {what}", "start each with `- `").diagnostics, node.place)
        return []

    def known(self, node: Node, keys: Keys, what: str, *, extra: bool = False) -> dict[str, Node] | None:
        """The entries of a mapping, or None if it lacks a required one. `extra` allows keys of the user's own."""
        entries = self.mapping(node, what)
        if entries is not node.value:
            return None
        for name, entry in () if extra else entries.items():
            if name not in keys:
                self.report.error(
                    "unknown-key", f"unknown key '{name}' in {what}", did_you_mean(name, keys), entry.place
                )
        lacking = [name for name, key in keys.items() if key.default is REQUIRED and name not in entries]
        for name in lacking:
            self.report.error("missing-key", f"{what} needs `{name}`", f"add `{name}`: {keys[name].about}", node.place)
        return None if lacking else entries

    def read(self, name: str, key: Key, node: Node) -> Any:
        """One key's value, or its default after a fault."""
        try:
            return key.kind.read(self.value(node))
        except CardgenError as error:
            self.report.add(error.about(name).diagnostics, node.place)
            return key.default

    def record(self, node: Node, keys: Keys, what: str, *, extra: bool = False) -> dict[str, Any] | None:
        """A value for every key, or None if a required one is missing or wrong."""
        if (entries := self.known(node, keys, what, extra=extra)) is None:
            return None
        values = {
            name: self.read(name, key, entries[name]) if name in entries else key.default for name, key in keys.items()
        }
        return None if any(value is REQUIRED for value in values.values()) else values


def schema_of(keys: Keys, *, extra: bool = False) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {name: {**key.kind.schema, "description": key.about} for name, key in keys.items()},
        "required": [name for name, key in keys.items() if key.default is REQUIRED],
        "additionalProperties": extra,
    }
