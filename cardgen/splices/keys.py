"""The keys of one mapping, such as a card or an element, as texts to edit. A declaration says how each is typed."""

import re
import textwrap
import unicodedata
from typing import Any, NamedTuple

from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Key, Keys
from cardgen.model.values import as_typed
from cardgen.runtime.diagnostics import CardgenError
from cardgen.splices.parts import Part, Route, YamlText
from cardgen.splices.yaml_splices import Value, inline, with_block, with_value, without
from cardgen.template.grammar import control_of

# How many numbers each has.
_NUMBERED = {"box": 4, "point": 2}
# These say what an element is and when it is drawn, so they are typed before the rest.
_LEADING = ("type", "name", "if", "repeat")


class FieldText(NamedTuple):
    """One text to edit: a field, or the `part` of it that is in one language. A `list` has commas between its items.

    One that is `nested` has more to it than a line can show.
    """

    field: str
    part: str
    text: str
    kind: str = "text"


def slots_of(field: str, part: Part) -> list[FieldText]:
    """A block of text is shown without the line end that closes it."""
    if part.kind == "text":
        return [FieldText(field, "", _shown(part))]
    texts = [each.value for each in part.inner.values() if each.kind == "text"]
    if len(texts) == len(part.inner):
        if part.kind == "mapping" and texts:
            return [FieldText(field, str(key), _shown(each)) for key, each in part.inner.items()]
        if part.kind == "list" and not any(re.search("[,、，\n]|^$|^ | $", text) for text in texts):
            return [FieldText(field, "", ", ".join(texts), "list")]
    return [FieldText(field, "", "", "nested")]


def items_in(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,、，]", text) if item.strip()]


def value_for(old: Part | None, text: str) -> Value:
    """What a slot's text stands for."""
    if old and old.kind == "list":
        return items_in(text)
    if old and old.style in ("|", ">") and text:
        return text.rstrip("\n") + old.value[len(_shown(old)) :]
    return text


def _shown(part: Part) -> str:
    return part.value.rstrip("\n") if part.style in ("|", ">") else part.value


def control_for(name: str, key: Key | None) -> str:
    if key and key.kind.schema in (kinds.NAMES.schema, kinds.TITLES.schema, kinds.WARNING_CODES.schema):
        return "list"
    return control_of(name, key)["control"] if key else "text"


def key_slots(mapping: Part, table: Keys) -> list[FieldText]:
    """Those that are typed. A computed value comes as its source text, and each number of a box has its own slot."""
    slots = []
    for step, part in mapping.inner.items():
        name = str(step)
        control, own = control_for(name, table.get(name)), slots_of(name, part)
        if control == "elements":
            continue
        if control in _NUMBERED and part.kind == "list" and all(each.kind == "text" for each in part.inner.values()):
            slots += [FieldText(name, str(position), each.value) for position, each in part.inner.items()]
        elif any(each.kind == "alias" for _, each in part.walk()):
            slots.append(FieldText(name, "", "", "nested"))
        elif part.kind != "text" and (control in ("yaml", "clip", "repeat") or own[0].kind == "nested"):
            slots.append(FieldText(name, "", inline(part.shape())))
        else:
            slots += own
    return slots


def with_key(source: YamlText, route: Route, table: Keys, slot: FieldText, language: str = "") -> YamlText:
    """An optional key that is emptied is taken out. A text in no language is taken to be in `language`."""
    name, part, typed, _ = slot
    key, to_key = table.get(name), [*route, name]
    control, old = control_for(name, key), source.root.find(to_key)
    if control in ("number", *_NUMBERED) and "{" not in typed:
        # Japanese input gives full-width digits, and a long vowel for a minus.
        typed = re.sub("[−ー]", "-", unicodedata.normalize("NFKC", typed)).strip()
    if not typed.strip() and not (key and key.default is REQUIRED) and (not part or control in _NUMBERED):
        return without(source, to_key) if old else source
    value: Any
    if part and control in _NUMBERED:
        value = old.shape() if old and old.kind == "list" else ["0"] * _NUMBERED[control]
        value[min(int(part) if part.isdecimal() else 0, len(value) - 1)] = typed
    elif part and old and old.kind == "mapping":
        return with_value(source, [*to_key, part], value_for(old.inner.get(part), typed))
    elif part:
        value = ({language: old.value} if old else {}) | {part: typed}
    else:
        value = _value(control, key, old, typed)
        if control == "list" and not value and not (key and key.default is REQUIRED):
            return without(source, to_key) if old else source
    if key and not isinstance(value, dict) and not re.search(r"\{[{%]", inline(value)):
        _check(name, key, control, value)
    return with_path(source, to_key, value)


def with_path(source: YamlText, route: Route, value: Value) -> YamlText:
    """As `with_value`, but the mappings on the way are added where they are lacking or empty."""
    for depth in range(1, len(route)):
        holder = source.root.find(route[:depth])
        if holder and holder.inner:
            continue
        block = f"{inline(str(route[-1]))}: {inline(value, flow=False)}"
        for step in reversed(route[depth:-1]):
            block = f"{inline(str(step))}:\n{textwrap.indent(block, '  ')}"
        return with_block(source, route[:depth], block)
    typed = [str(name) for name in source.root.at(route[:-1]).inner]
    if route[-1] in _LEADING and "type" in typed:
        before = [name for name in typed if name in _LEADING[: _LEADING.index(str(route[-1]))]]
    else:
        # What an element holds comes last.
        before = typed[: typed.index("elements")] if "elements" in typed else []
    return with_value(source, route, value, after=before[-1] if before else "", first=typed == ["elements"])


def _value(control: str, key: Key | None, old: Part | None, typed: str) -> Value:
    opening = re.match(r"\s*(\{[{%]|[\[{]|)", typed)
    assert opening
    if control == "list" and not opening[1]:
        return items_in(typed)
    if control == "yaml" and key and not opening[1]:
        typed = f"{{{typed}}}" if key.kind.schema.get("type") == "object" else f"[{typed}]"
    elif len(opening[1]) != 1 or (control in ("text", "lines") and (not old or old.kind == "text")):
        return value_for(old if old and old.kind == "text" else None, typed)
    try:
        shape: Value = YamlText(typed).root.shape()
    except CardgenError:
        raise kinds.wrong(typed, key.about if key else "YAML", "") from None
    return shape


def _check(name: str, key: Key, control: str, value: Value) -> None:
    def read(value: Any) -> object:
        return (
            list(map(read, value)) if isinstance(value, list) else as_typed(value) if isinstance(value, str) else value
        )

    # These are Jinja without braces.
    if control not in ("condition", "repeat"):
        try:
            key.kind.read(read(value))
        except CardgenError as error:
            raise error.about(key.label or name) from None
