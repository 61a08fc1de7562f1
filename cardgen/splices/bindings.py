"""Writes the Jinja that ties an element to a field, and reads it again, so that nobody else has to."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardgen.model.game import Card
from cardgen.model.values import as_typed, figures
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.splices import elements
from cardgen.splices.fields import as_jinja, field_in
from cardgen.splices.keys import control_for, with_path
from cardgen.splices.parts import Route, YamlText, unspliceable
from cardgen.splices.yaml_splices import with_value

TESTS = {"filled": "!=", "empty": "==", "is": "==", "not": "!=", "more": ">", "less": "<"}
_FIELD = r"""card(?:\.\w+|\['[^']+'\])(?: \| (?:default\(''\)|int\(0\)|names))*"""
_VALUE = r"""'[^']*'|"[^"]*"|[-\w.]+"""
_CONDITION = re.compile(rf"({_FIELD})(?: is defined| (==|!=|>|<) ({_VALUE}))?|({_VALUE}) (in|not in) ({_FIELD})")
_EMPTY_LIST = re.compile(rf"not {_FIELD}")
_BOUND = re.compile(rf"{_FIELD}|(?:art/)?\{{\{{ *{_FIELD} *\}}\}}")


class Condition(NamedTuple):
    field: str
    test: str = "filled"
    value: str = ""


def bound_field(text: str, card: Card) -> str:
    """The field, where the text is that and no more."""
    return field_in(text, card) if _BOUND.fullmatch(text) else ""


def condition_in(text: str, card: Card) -> Condition | None:
    """None where it says more than the page's controls can."""
    if _EMPTY_LIST.fullmatch(text):
        return Condition(field_in(text, card), "empty")
    found = _CONDITION.fullmatch(text)
    if not found:
        return None
    sign, value = found[2] or found[5], (found[3] or found[4] or "").strip("'\"")
    if not value:
        test = "empty" if sign == "==" else "filled"
    else:
        test = {"==": "is", "in": "is", ">": "more", "<": "less"}.get(sign, "not")
    return Condition(field_in(found[1] or found[6], card), test, value)


def condition_text(condition: Condition, cards: Sequence[Card]) -> str:
    field, test, value = condition
    if test not in TESTS:
        raise unspliceable()
    source, values = _source(field, cards), [card.fields.get(field, "") for card in cards]
    if test in ("more", "less"):
        if not (number := figures(value or "0")):
            raise Fault("edit", msg("'{text}' is not a number", text=value), msg("write digits alone, such as 2"))
        all_numbers = all(isinstance(each, int | float) for each in values)
        return f"{source}{'' if all_numbers else ' | int(0)'} {TESTS[test]} {number}"
    value = value.strip() if test in ("is", "not") else ""
    if any(isinstance(each, list) for each in values):
        if value:
            return f"{value!r} {'in' if test == 'is' else 'not in'} {source}"
        return source if TESTS[test] == "!=" else f"not {source}"
    is_bare = not isinstance(as_typed(value), str) and re.fullmatch(r"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?", value)
    return f"{source} {TESTS[test]} {value if is_bare else repr(value)}"


def bound(
    source: YamlText, route: Route, name: str, field: str, cards: Sequence[Card], is_picture: Callable[[str], bool]
) -> YamlText:
    """The element's key takes its value from a field of these cards."""
    table = elements.keys_of(source.root, route)
    control, jinja = control_for(name, table.get(name)), _source(field, cards)
    values = [card.fields.get(field, "") for card in cards]
    texts = [str(value).strip() for value in values if str(value).strip()]
    if control == "repeat":
        return _repeated(source, route, jinja, in_words=not all(map(figures, texts)), is_list=list in map(type, values))
    text = f"{{{{ {jinja} }}}}"
    if control == "picture" and (field == "id" or (texts and not any(map(is_picture, texts)))):
        text = f"art/{text}"
    if control != "lines" and len(texts) < len(values) and not source.root.find([*route, "if"]):
        # Only text can be empty.
        source = with_path(source, [*route, "if"], condition_text(Condition(field), cards))
        text = text.replace(jinja, as_jinja(field))
    return with_path(source, [*route, name], text)


def _repeated(source: YamlText, route: Route, jinja: str, *, in_words: bool, is_list: bool) -> YamlText:
    """By a number, it is the same each time. By words, each names an icon, or is printed."""
    root = source.root
    source = with_path(source, [*route, "repeat"], f"{jinja} | names" if in_words and not is_list else jinja)
    declared = elements.declaration_of(root, route)
    if in_words and declared and declared.content:
        item = "icons/{{ item }}" if declared.traits.picture else "{{ item }}"
        source = with_value(source, [*route, declared.content], item)
    if "step" in elements.keys_of(root, route) and not root.find([*route, "step"]):
        box = elements.typed_box(root, route) or [0, 0, 11, 11]
        source = with_path(source, [*route, "step"], [elements.figures(box[2] + 1), "0"])
    return source


def _source(field: str, cards: Sequence[Card]) -> str:
    is_everywhere = all(field in card.fields for card in cards)
    return as_jinja(field) if is_everywhere else f"{as_jinja(field)} | default('')"
