"""Every type of element with every key that it takes. The reader, the schemas, the docs and the editor follow this.

The types are plug-ins: each module of `cardgen.elements` that has an `ELEMENT` adds one, and nothing lists them.
"""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import Any

from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.load.record import REQUIRED, Key, Keys
from cardgen.model.colours import as_hex
from cardgen.model.frame import SHAPE
from cardgen.runtime.diagnostics import CardgenError, Fault, did_you_mean
from cardgen.runtime.messages import msg, msgc
from cardgen.template import keys

_PLUG_INS = "cardgen.elements"


class Declaration:
    """What can be known of a type of element without drawing one."""

    # As it is typed after `type:`.
    name: str
    label: str
    about: str
    # Its own, without those that every element takes.
    keys: Keys
    traits = SHAPE
    # The key that says what it shows.
    content = ""
    # What a new one starts with, beside its box.
    example: Mapping[str, object] = MappingProxyType({})
    # The keys that give it an edge, if it can serve as a clip.
    edge_keys: Keys | None = None
    # Whether a row or a column can hold it.
    stackable = True

    @property
    def stacks(self) -> bool:
        """Whether it places what it holds, as a row does."""
        return self.keys.get("elements") is keys.STACKED


class Grammar:
    """`elements` has each type's keys, and `members` those that it takes in a row or a column."""

    def __init__(self, types: Mapping[str, Declaration]) -> None:
        self.types = types
        self._edges = {name: one.edge_keys for name, one in types.items() if one.edge_keys is not None}
        self._shape = kinds.choice(*self._edges)
        stackable = [name for name, one in types.items() if one.stackable]
        self.type = Key(kinds.choice(*types), msg("what kind of element this is"), REQUIRED, msgc("key", "Type"))
        self.member_type = self.type._replace(kind=kinds.choice(*stackable))
        kind = Kind(self._clip, self._clip_schema())
        clip = Key(kind, msg("a box or a shape to cut it to"), None, msgc("key", "Clip"), "clip")
        self.common: Keys = {**keys.COMMON, "clip": clip}
        self.elements: dict[str, Keys] = {
            name: {"type": self.type, **one.keys, **self.common} for name, one in types.items()
        }
        self.members = {name: _as_member(self.elements[name]) for name in stackable}

    def _clip(self, value: object) -> object:
        """A box, or else a shape's keys and values. Its `box` is still `REQUIRED` if it is to take the element's."""
        if isinstance(value, str) and value.isalpha():
            value = {"type": value}
        if not isinstance(value, Mapping):
            return kinds.BOX.read(value)
        kind = self._shape.read(value.get("type", ""))
        table = self._edges[kind]
        shape = {"type": kind} | {name: key.default for name, key in table.items()}
        for name in (name for name in value if name != "type"):
            if name not in table:
                raise Fault("unknown-key", msg("unknown key '{key}'", key=name), did_you_mean(name, table))
            try:
                shape[name] = table[name].kind.read(value[name])
            except CardgenError as error:
                raise error.about(name) from None
        for name in _needed(table):
            if name not in value:
                raise Fault("missing-key", msg("this shape needs `{key}`", key=name), table[name].about)
        return shape

    def _clip_schema(self) -> dict[str, object]:
        edges = self._edges
        by_name = [name for name, table in edges.items() if not _needed(table)]
        return {
            **kinds.BOX.schema,
            "type": ["array", "string", "object"],
            "pattern": f"^({'|'.join(by_name)})$",
            "examples": by_name,
            "properties": {"type": self._shape.schema},
            "propertyNames": {"enum": ["type", *dict.fromkeys(name for table in edges.values() for name in table)]},
            "required": ["type"],
        }


def _needed(table: Keys) -> list[str]:
    return [name for name, key in table.items() if key.default is REQUIRED and name != "box"]


def _as_member(table: Keys) -> Keys:
    return {name: key for name, key in table.items() if name not in keys.PLACING} | dict(keys.SIZING)


@cache
def grammar() -> Grammar:
    found = pkgutil.iter_modules(import_module(_PLUG_INS).__path__)
    modules = [import_module(f"{_PLUG_INS}.{module.name}") for module in found]
    types = {module.ELEMENT.name: module.ELEMENT for module in modules if hasattr(module, "ELEMENT")}
    return Grammar(dict(sorted(types.items())))


def controls() -> dict[str, Any]:
    """Labels and help are messages, for the caller to put in the page's language."""
    known = grammar()
    types = {
        name: {
            "label": one.label,
            "about": one.about,
            "content": one.content,
            "example": dict(one.example),
            "stacks": one.stacks,
            **one.traits._asdict(),
            "keys": _controls(known.elements[name]),
            "member_keys": _controls(known.members[name]) if one.stackable else None,
        }
        for name, one in known.types.items()
    }
    return {"template": _controls(keys.TEMPLATE), "types": types}


def _controls(table: Keys) -> list[dict[str, Any]]:
    return [control_of(name, key) for name, key in table.items() if name != "type"]


def control_of(name: str, key: Key) -> dict[str, Any]:
    schema: Any = key.kind.schema
    return {
        "name": name,
        "label": key.label or name,
        "about": key.about,
        "control": key.control or _usual_control(key),
        "common": name in grammar().common,
        "required": key.default is REQUIRED,
        "default": _default(key),
        "choices": schema.get("enum") or schema.get("examples") or [],
        "least": schema.get("minimum"),
        "most": schema.get("maximum"),
    }


def _usual_control(key: Key) -> str:
    schema = key.kind.schema
    if key.kind is kinds.COLOUR:
        return "colour"
    if key.kind is kinds.POINT:
        return "point"
    if "enum" in schema:
        return "choice"
    if "minimum" in schema:
        return "number"
    # A list or a mapping is typed as YAML.
    return {"boolean": "flag", "array": "yaml", "object": "yaml"}.get(str(schema.get("type")), "text")


def _default(key: Key) -> object:
    """As it would be typed."""
    default: Any = key.default
    if default is REQUIRED or default == ():
        return None
    return as_hex(default) if default and key.kind is kinds.COLOUR else default
