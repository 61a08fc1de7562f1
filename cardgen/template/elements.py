"""A template as read: values with no Jinja are checked once, and the rest become formulas."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardgen.load.nodes import Node
from cardgen.load.record import REQUIRED, Keys, Reader
from cardgen.model.values import Translated
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, Report
from cardgen.runtime.messages import msg
from cardgen.template import keys
from cardgen.template.grammar import grammar
from cardgen.template.sandbox import Scope
from cardgen.template.scope import Translator
from cardgen.template.values import Formula, compile_text, expression

# These decide whether and how often the other keys are worked out.
_CONTROL = ("if", "repeat", "as")
_BARE_FIELD = re.compile(r"^\{? *(card\.\w+) *\}?$|(?<!\{)\{ *(card\.\w+) *\}(?!\})")


class Setting(NamedTuple):
    """A value that is worked out for each card. `words` are those in its source, among them any name that it uses."""

    name: str
    formula: Formula
    read: Callable[[object], Any]
    place: Place
    words: tuple[str, ...]
    source: str

    def __call__(self, scope: Scope) -> Any:
        try:
            return self.read(self.formula(scope))
        except CardgenError as error:
            raise error.about(self.name, self.place) from None


@dataclass(eq=False)
class Element:
    """One element, or a whole template."""

    place: Place
    fixed: dict[str, Any] = field(default_factory=dict)
    varying: list[Setting] = field(default_factory=list)
    control: dict[str, Setting] = field(default_factory=dict)
    names: list[Setting] = field(default_factory=list)
    children: "list[Element]" = field(default_factory=list)
    broken: bool = False

    def decide(self, key: str, scope: Scope) -> Any:
        return self.control[key](scope) if key in self.control else self.fixed[key]


class TemplateReader:
    def __init__(self, reader: Reader, translator: Translator) -> None:
        self._reader = reader
        self._translator = translator
        self._grammar = grammar()

    def template(self, node: Node) -> Element:
        if node.value == "":
            node = Node({}, node.place)
        template = self._element(node, keys.TEMPLATE, msg("a template"))
        for child in template.children:
            child.fixed["allow"] = child.fixed.get("allow", ()) + template.fixed["allow"]
        return template

    def _child(self, node: Node, stacked: bool) -> Element:
        """One that is `stacked` is in a row or a column."""
        entries = self._reader.known(node, {"type": self._grammar.type}, msg("an element"), extra=True)
        if entries is None:
            return Element(node.place, broken=True)
        kind = self._reader.read("type", self._grammar.member_type if stacked else self._grammar.type, entries["type"])
        if kind is REQUIRED or (stacked and self._places_itself(entries)):
            return Element(node.place, broken=True)
        table = (self._grammar.members if stacked else self._grammar.elements)[kind]
        element = self._element(node, table, msg("a {kind} element", kind=kind))
        slips = Report(element.fixed["allow"])
        _warn_of_slips(kind, table, entries, node.place, slips)
        self._reader.report.add(slips.diagnostics)
        return element

    def _places_itself(self, entries: dict[str, Node]) -> bool:
        names = [name for name in keys.PLACING if name in entries]
        for name in names:
            message = msg("a row or a column places what it holds, so `{key}` means nothing here", key=name)
            hint = msg("remove it, and give `width` or `height` if it needs a size; inside a `group` there are boxes")
            self._reader.report.error("unknown-key", message, hint, entries[name].place)
        return bool(names)

    def _element(self, node: Node, table: Keys, what: str) -> Element:
        element = Element(node.place, {name: key.default for name, key in table.items()})
        entries = self._reader.known(node, table, what)
        element.broken = entries is None
        for name, entry in (entries or {}).items():
            try:
                if name == "elements":
                    stacked = table.get(name) is keys.STACKED
                    items = self._reader.items(entry, msg("elements"))
                    element.children = [self._child(item, stacked) for item in items]
                elif name == "let":
                    element.names = self._names(entry)
                elif name in table:
                    self._setting(element, name, entry, table[name].kind.read)
            except CardgenError as error:
                self._reader.report.add(error.about(name, entry.place).diagnostics)
                element.broken = True
        return element

    def _names(self, node: Node) -> list[Setting]:
        names = []
        for name, value in self._reader.mapping(node, msg("names and values")).items():
            formula = self._formula(value) or self._constant(value)
            names.append(Setting(name, formula, _same, value.place, _words(value), str(value.data())))
        return names

    def _setting(self, element: Element, name: str, node: Node, read: Callable[[object], Any]) -> None:
        if name in ("if", "repeat") and isinstance(node.value, str):
            source = expression(node.value)
            node = node._replace(value=source)
            if name == "if":
                _check_condition(source)
        formula = None if name in ("allow", "name") else self._formula(node)
        if formula is None:
            element.fixed[name] = read(node.data() if name == "name" else self._constant(node)({}))
        elif name in _CONTROL:
            element.control[name] = Setting(name, formula, read, node.place, _words(node), str(node.data()))
        else:
            element.varying.append(Setting(name, formula, read, node.place, _words(node), str(node.data())))

    def _constant(self, node: Node) -> Formula:
        value = self._reader.value(node)
        return lambda _: self._translator.value(value, node.place)

    def _formula(self, node: Node) -> Formula | None:
        """None where nothing in the value holds Jinja."""
        value = node.value
        if isinstance(value, str):
            if formula := compile_text(value, node.place):
                self._translator.value(re.sub(r"\{[{%#].*?[#%}]\}", "", value), node.place)
            return formula
        if isinstance(value, dict) and self._reader.is_translated(node):
            picked = Translated(value, node.place).pick(self._translator.language)
            assert isinstance(picked, Node)
            if isinstance(picked.value, str):
                return compile_text(picked.value, picked.place)
            return self._formula(picked)
        items = value if isinstance(value, list) else list(value.values())
        found = [self._formula(item) for item in items]
        if not any(found):
            return None
        formulas = [formula or self._constant(item) for formula, item in zip(found, items, strict=True)]
        if isinstance(value, list):
            return lambda scope: [formula(scope) for formula in formulas]
        return lambda scope: {key: formula(scope) for key, formula in zip(value, formulas, strict=True)}


def _warn_of_slips(kind: str, table: Keys, entries: dict[str, Node], place: Place, report: Report) -> None:
    """These are valid, but hardly ever meant."""
    if "fill" in table and "elements" not in table and entries.keys() <= table.keys() - {"fill", "stroke"}:
        message = msg("this {kind} has no paint, so it does not print", kind=kind)
        report.warn("no-paint", message, msg("give it a `fill` or a `stroke`"), place)
    if "text" in entries and (found := _BARE_FIELD.search(str(entries["text"].value))):
        hint = msg('to print the field, write "{{ {field} }}"', field=found[1] or found[2])
        report.warn("bare-field", msg("'{text}' prints as it is typed", text=found[0]), hint, entries["text"].place)


def _words(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"\w+", str(node.data()))))


def _check_condition(source: str) -> None:
    if "{{" in source and not re.fullmatch(r"\s*(\{\{(?!.*\{\{).*\}\}|\{%.*%\})\s*", source, re.DOTALL):
        message = msg("part of this condition is outside its braces, so it would always be true")
        raise Fault("value", message, msg("leave the braces out, as in `if: card.cost > 3`"))


def _same(value: object) -> object:
    return value
