"""The editor's controls for every key of every type of element, as JSON."""

from typing import Any

from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Key, Keys
from cardgen.model.colours import as_hex
from cardgen.template import keys
from cardgen.template.grammar import grammar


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
