"""How templates name the cards' fields. It writes and reads that Jinja, so that nobody else has to."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from cardgen.load import keys
from cardgen.model.game import Card, Game, loosely
from cardgen.model.values import as_typed, figures
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.messages import msg
from cardgen.splices.parts import unspliceable
from cardgen.splices.source_file import FileChanges

# The text must keep its own quoting and layout, so names are found in it and not in Jinja's tree.
CARD = r"card|cards\.\w+|cards\[[^\]]+\]"
STEP = re.compile(r"""\.(?P<dotted>\w++)(?!\()|\[['"](?P<quoted>[^'"\n]+)['"]\]""")
_NAMED = re.compile(
    rf"(?<![\w.])(?P<card>{CARD})(?:{STEP.pattern})"
    r"(?:(?=\s*\|\s*(?P<default>default|d)\b)|(?=\s+is\s+(?:not\s+)?(?P<tested>defined|undefined)))?"
)
_METHODS = ("get", "items", "keys", "values")
# What the page's controls can say.
_TESTS = {"filled": "!=", "empty": "==", "is": "==", "not": "!=", "more": ">", "less": "<"}
_FIELD = r"""card(?:\.\w+|\['[^']+'\])(?: \| (?:default\(''\)|int\(0\)|names))*"""
_VALUE = r"""'[^']*'|"[^"]*"|[-\w.]+"""
_CONDITION = re.compile(rf"({_FIELD})(?: is defined| (==|!=|>|<) ({_VALUE}))?|({_VALUE}) (in|not in) ({_FIELD})")
_EMPTY_LIST = re.compile(rf"not {_FIELD}")
_BOUND = re.compile(rf"{_FIELD}|(?:art/)?\{{\{{ *{_FIELD} *\}}\}}")


class Condition(NamedTuple):
    field: str
    test: str = "filled"
    value: str = ""


def own_fields(cards: Sequence[Card]) -> list[str]:
    orders = dict.fromkeys(tuple(card.places) for card in cards)
    return list(dict.fromkeys(field for order in orders for field in order if field not in keys.CARD))


def as_jinja(field: str) -> str:
    return f"card.{field}" if field.isidentifier() and field not in _METHODS else f"card[{field!r}]"


def field_in(source: str, card: Card) -> str:
    """The first field that some Jinja reads."""
    found = _NAMED.search(source)
    return field_of(found, card) if found else ""


def template_fields(changes: FileChanges, card: Card) -> dict[str, bool]:
    """The fields that a card's templates read, each with whether they need it to be there."""
    needs: dict[str, bool] = {}
    names = [side.name for side in (card.front, card.back) if side]
    for name in names:
        with suppress(CardgenError):
            text = changes.template(name).text
            parts = re.findall(r"""\btemplate: *["']?([\w/.-]+)""", text)
            names += [part for part in dict.fromkeys(parts) if part not in names]
            named = [found for found in _NAMED.finditer(text) if found["card"] == "card"]
            tested = {field_of(found, card) for found in named if found["tested"]}
            for found in named:
                field = field_of(found, card)
                needs[field] = needs.get(field, False) or not (found["default"] or field in tested)
    return needs


def only_printed(changes: FileChanges, card: Card) -> set[str]:
    """The fields that are no more to a card's front than the whole of a text, and so may be empty."""
    uses: dict[str, bool] = {}
    with suppress(CardgenError):
        for route, part in changes.template(card.front.name).yaml.root.walk():
            for found in _NAMED.finditer(part.value) if route[-1:] != ("if",) else ():
                is_whole = route[-1:] == ("text",) and re.fullmatch(r"\{\{ *card[^ |]+ *\}\}", part.value)
                uses[field_of(found, card)] = uses.get(field_of(found, card), True) and bool(is_whole)
    return {field for field, is_printed in uses.items() if is_printed}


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
    if test not in _TESTS:
        raise unspliceable()
    source, values = read_by_all(field, cards), [card.fields.get(field, "") for card in cards]
    if test in ("more", "less"):
        if not (number := figures(value or "0")):
            raise Fault("edit", msg("'{text}' is not a number", text=value), msg("write digits alone, such as 2"))
        all_numbers = all(isinstance(each, int | float) for each in values)
        return f"{source}{'' if all_numbers else ' | int(0)'} {_TESTS[test]} {number}"
    value = value.strip() if test in ("is", "not") else ""
    if any(isinstance(each, list) for each in values):
        if value:
            return f"{value!r} {'in' if test == 'is' else 'not in'} {source}"
        return source if _TESTS[test] == "!=" else f"not {source}"
    is_bare = not isinstance(as_typed(value), str) and re.fullmatch(r"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?", value)
    return f"{source} {_TESTS[test]} {value if is_bare else repr(value)}"


def read_by_all(field: str, cards: Sequence[Card]) -> str:
    """The Jinja that gives the field on each of these cards, even one that lacks it."""
    is_everywhere = all(field in card.fields for card in cards)
    return as_jinja(field) if is_everywhere else f"{as_jinja(field)} | default('')"


def checked_name(name: str, game: Game) -> str:
    """For a new field, as a table's header and a template can both spell it."""
    field = loosely(name.strip())
    if not re.fullmatch(r"\w{1,60}", field):
        raise Fault("edit", msg("a field needs a name"), msg("use up to 60 letters and digits"))
    if field in keys.CARD or field == "generate" or field in map(loosely, own_fields(game.cards)):
        raise Fault("edit", msg("there is a field called '{name}' already", name=field), msg("choose another name"))
    return field


def places_naming(changes: FileChanges, game: Game, pattern: str) -> list[Place]:
    """The lines of templates and documents that match, for a person to look at."""
    return [
        Place(label, number)
        for label, text in jinja_texts(changes, game).items()
        for number, line in enumerate(text.split("\n"), 1)
        if re.search(pattern, line)
    ]


def jinja_texts(changes: FileChanges, game: Game) -> dict[str, str]:
    """By file: its templates, with the bundled ones that its cards use, and its documents."""
    sides = {side.name for card in game.cards for side in (card.front, card.back) if side}
    names = [f"templates/{name}.yaml" for name in [*changes.template_names(), *sorted(sides)]]
    for document in game.documents:
        names += map(str, getattr(document.source, "by_language", {"": document.source}).values())
    texts = {}
    for name in names:
        with suppress(CardgenError):
            texts[name] = changes.file(name).text
    return texts


def field_of(found: re.Match[str], card: Card) -> str:
    """That a `STEP` leads to."""
    name = found["dotted"] or found["quoted"]
    if name in card.fields:
        return name
    return name.lower() if name.lower() in card.fields else card.aliases.get(loosely(name), name)
