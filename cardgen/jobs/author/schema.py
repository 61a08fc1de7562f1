"""JSON Schemas for editors, generated from the key tables that the loader reads."""

import json
from collections.abc import Mapping
from typing import Any

from cardgen.load import keys
from cardgen.load.record import Key, Keys, schema_of
from cardgen.template.grammar import grammar
from cardgen.template.keys import TEMPLATE
from cardgen.template.sandbox import JINJA_TAG

FOLDER = "schemas"
Schema = dict[str, Any]

_JINJA = {"type": "string", "pattern": JINJA_TAG.pattern}
_LANGUAGE = {"pattern": f"^{keys.LANGUAGE_CODE}$"}
# These shape a template, so they are read before any Jinja is.
_STRUCTURE = ("type", "let", "elements")


def schemas() -> dict[str, Schema]:
    """Each kind of file's schema, in draft 7, which every YAML editor reads."""
    bodies = {
        "game": keys.game_schema(),
        "cards": keys.cards_schema(),
        "rules": keys.list_schema(keys.RULE),
        "template": _template(),
    }
    draft = "http://json-schema.org/draft-07/schema#"
    return {kind: {"$schema": draft, "title": f"cardgen {kind}", **body} for kind, body in bodies.items()}


def schema_files() -> dict[str, bytes]:
    """Named from the game's folder."""
    return {_file(kind): f"{json.dumps(schema, indent=1)}\n".encode() for kind, schema in schemas().items()}


def schema_line(kind: str, name: str) -> str:
    """The comment that points an editor from the game's file `name` to its schema."""
    return f"# yaml-language-server: $schema={'../' * name.count('/')}{_file(kind)}"


def _file(kind: str) -> str:
    return f"{FOLDER}/{kind}.schema.json"


def _template() -> Schema:
    # Many keys take the same kind of value, which is written out once.
    values: list[Schema] = []

    def varying(schema: Mapping[str, Any]) -> Schema:
        """The value itself, Jinja that works it out, or either of those for each language."""
        if items := schema.get("items"):
            schema = {**schema, "items": list(map(varying, items)) if isinstance(items, list) else varying(items)}
        languages = {"type": "object", "minProperties": 1, "propertyNames": _LANGUAGE}
        value = {"anyOf": [schema, _JINJA, {**languages, "additionalProperties": {"anyOf": [schema, _JINJA]}}]}
        if value not in values:
            values.append(value)
        return {"$ref": f"#/definitions/value{values.index(value)}"}

    def record(table: Keys) -> Schema:
        found = schema_of(table)
        for name, key in table.items():
            if name not in _STRUCTURE:
                found["properties"][name] = {"description": key.about, "allOf": [varying(key.kind.schema)]}
        return found

    def any_of(tables: Mapping[str, Keys], kind: Key) -> Schema:
        # With one branch for each type, an editor offers only that type's keys.
        branches = [
            {"if": {"properties": {"type": {"const": name}}, "required": ["type"]}, "then": record(table)}
            for name, table in tables.items()
        ]
        return schema_of({"type": kind}, extra=True) | {"allOf": branches}

    root = record(TEMPLATE)
    known = grammar()
    definitions = {"element": any_of(known.elements, known.type), "member": any_of(known.members, known.member_type)}
    return root | {"definitions": definitions | {f"value{n}": value for n, value in enumerate(values)}}
