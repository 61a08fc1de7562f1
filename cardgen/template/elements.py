"""A template as read: values with no Jinja are checked once, and the rest become formulas."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from cardgen.load.folder import Folder
from cardgen.load.nodes import Node, parse_yaml
from cardgen.load.record import REQUIRED, Keys, Reader
from cardgen.load.source import read_text
from cardgen.model.game import BUNDLED, Game
from cardgen.model.project import Project
from cardgen.model.values import Translated
from cardgen.picture.read import ENDINGS
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, Report, did_you_mean
from cardgen.runtime.ledger import Memo, note
from cardgen.runtime.messages import msg
from cardgen.template import keys
from cardgen.template.fields import Translator
from cardgen.template.grammar import grammar
from cardgen.template.idioms import FIELD, Idioms, of_list, only_tested
from cardgen.template.sandbox import JINJA_TAG, Formula, Scope, compile_value, expression

# These decide whether and how often the other keys are worked out.
_CONTROL = ("if", "repeat", "as")
_BARE_FIELD = re.compile(r"^\{? *(card\.\w+) *\}?$|(?<!\{)\{ *(card\.\w+) *\}(?!\})")


@dataclass(eq=False, slots=True)
class Setting:
    """A value that is worked out for each card. `names` are those that it mentions, once each."""

    name: str
    formula: Formula
    read: Callable[[object], Any]
    place: Place
    names: tuple[str, ...] = field(init=False)
    # Whether cards can share its value. A namespace is the one value that a template can change.
    is_shared: bool = field(init=False)
    # The names whose 0 or false it would take for empty and not print, and the fields whose "no" it would take for yes.
    drops_zero: tuple[str, ...] = ()
    takes_no: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.names = tuple(dict.fromkeys(self.formula.idioms.names))
        self.is_shared = not any(name in ("card", "namespace") or name.startswith(FIELD) for name in self.names)

    def __call__(self, scope: Scope) -> Any:
        try:
            return self.read(self.formula.run(scope))
        except CardgenError as error:
            raise error.about(self.name, self.place) from None


@dataclass(eq=False)
class Element:
    """One element, or a whole template.

    Its repeat is `typed_out` if no field counts the turns. It compares each turn with the names in `filled_by`.
    """

    place: Place
    fixed: dict[str, Any] = field(default_factory=dict)
    varying: list[Setting] = field(default_factory=list)
    control: dict[str, Setting] = field(default_factory=dict)
    names: list[Setting] = field(default_factory=list)
    children: "list[Element]" = field(default_factory=list)
    broken: bool = False
    typed_out: bool = False
    filled_by: tuple[str, ...] = ()
    # The fields among those that nothing else in the template shows.
    only_gauge_of: tuple[str, ...] = ()

    def all_within(self) -> "Iterator[Element]":
        yield self
        for child in self.children:
            yield from child.all_within()

    def own_settings(self) -> list[Setting]:
        return [*self.control.values(), *self.names, *self.varying]

    def settings(self) -> list[Setting]:
        """Its own, and those of all that it holds."""
        return [one for each in self.all_within() for one in each.own_settings()]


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
        _note_idioms(template)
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
        entries = self._reader.known(node, table, what, hint=_hint_for_key)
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
            names.append(Setting(name, formula, lambda same: same, value.place))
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
            element.control[name] = Setting(name, formula, read, node.place)
        else:
            element.varying.append(Setting(name, formula, read, node.place))

    def _constant(self, node: Node) -> Formula:
        value = self._reader.value(node)
        return Formula(lambda _: self._translator.value(value, node.place), Idioms(typed_out=True))

    def _formula(self, node: Node) -> Formula | None:
        """None where nothing in the value holds Jinja."""
        value = node.value
        if isinstance(value, str):
            if formula := _compiled(value, node.place):
                self._translator.value(re.sub(r"\{[{%#].*?[#%}]\}", "", value), node.place)
            return formula
        if isinstance(value, dict) and self._reader.is_translated(node):
            picked = Translated(value, node.place).pick(self._translator.language)
            assert isinstance(picked, Node)
            if isinstance(picked.value, str):
                return _compiled(picked.value, picked.place)
            return self._formula(picked)
        items = value if isinstance(value, list) else list(value.values())
        found = [self._formula(item) for item in items]
        if not any(found):
            return None
        formulas = [formula or self._constant(item) for formula, item in zip(found, items, strict=True)]
        runs, idioms = [formula.run for formula in formulas], of_list([formula.idioms for formula in formulas])
        if isinstance(value, list):
            return Formula(lambda scope: [run(scope) for run in runs], idioms)
        return Formula(lambda scope: {key: run(scope) for key, run in zip(value, runs, strict=True)}, idioms)


def _compiled(source: str, place: Place) -> Formula | None:
    return compile_value(source, place) if JINJA_TAG.search(source) else None


def _note_idioms(template: Element) -> None:
    """What each value means may depend on the rest of its template."""
    settings = template.settings()
    tests = {one: one.formula.idioms.tested + (one.formula.idioms.conditions * (one.name == "if")) for one in settings}
    mentions = Counter(name for one in settings for name in one.formula.idioms.names)
    flags = only_tested(mentions, chain(*tests.values()))
    has_parts = any("template" in element.fixed for element in template.all_within())
    zero_tested = {name for one in settings for name in one.formula.idioms.zero_tested}
    lists = {one.name for element in template.all_within() for one in element.names if one.formula.idioms.typed_out}
    for setting, names in tests.items():
        setting.takes_no = tuple(sorted(flags.intersection(names)))
    for element in template.all_within():
        inside = element.settings()
        texts = [one for one in inside if one.name == "text"]
        for text in set(texts).intersection(element.varying):
            text.drops_zero = tuple(sorted(set(text.formula.idioms.dropped) - zero_tested))
        if condition := element.control.get("if"):
            printed = {name for text in texts for name in text.formula.idioms.printed}
            condition.drops_zero = tuple(sorted(printed.intersection(condition.formula.idioms.required) - zero_tested))
        if repeat := element.control.get("repeat"):
            idioms = repeat.formula.idioms
            element.typed_out = idioms.typed_out or bool(lists.intersection(idioms.required))
        turn = (element.fixed.get("as"), "loop.index", "loop.index0")
        pairs = [pair for one in inside for pair in one.formula.idioms.ordered]
        element.filled_by = tuple(b if a in turn else a for a, b in pairs if a in turn or b in turn)
        if element.filled_by and not has_parts:
            compared = [name for pair in pairs if set(pair) & set(turn) for name in pair]
            element.only_gauge_of = tuple(sorted(only_tested(mentions, compared)))


def _warn_of_slips(kind: str, table: Keys, entries: dict[str, Node], place: Place, report: Report) -> None:
    """These are valid, but hardly ever meant."""
    if "fill" in table and "elements" not in table and entries.keys() <= table.keys() - {"fill", "stroke"}:
        message = msg("this {kind} has no paint, so it does not print", kind=kind)
        report.warn("stray", message, msg("give it a `fill` or a `stroke`"), place)
    if "text" in entries and (found := _BARE_FIELD.search(str(entries["text"].value))):
        hint = msg('to print the field, write "{{ {field} }}"', field=found[1] or found[2])
        report.warn("markup-off", msg("'{text}' prints as it is typed", text=found[0]), hint, entries["text"].place)


def _hint_for_key(name: str, table: Keys) -> str:
    """Other tools have longer names, such as `font-size` and `strokeColor`, and give a box in pieces."""
    if name in ("x", "y", "w", "h", "width", "height") and "box" in table:
        return msg("write `box: [x, y, width, height]`")
    words = [word.lower() for word in re.findall("[A-Za-z][a-z]*", name)]
    for filler in "font", "text", "color", "colour", "family":
        if (shorter := "_".join(word for word in words if word != filler)) in table:
            return msg("did you mean '{name}'?", name=shorter)
    return did_you_mean(name, table)


def _check_condition(source: str) -> None:
    if "{{" in source and not re.fullmatch(r"\s*(\{\{(?!.*\{\{).*\}\}|\{%.*%\})\s*", source, re.DOTALL):
        message = msg("part of this condition is outside its braces, so it would always be true")
        raise Fault("value", message, msg("leave the braces out, as in `if: card.cost > 3`"))


_OURS = Folder(assets.TEMPLATES)


class Templates:
    def __init__(self, game: Game, translator: Translator) -> None:
        self._game = game
        self._translator = translator
        self._memo = Memo()

    def get(self, name: str, place: Place) -> Element:
        """A template's faults go to the ledger, and name no card. One that cannot be read comes back `broken`."""
        try:
            return self._memo.get(name, lambda: self._open(name))
        except CardgenError as error:
            report = Report()
            report.add(error.diagnostics, place)
            note(report.diagnostics)
            return Element(place, broken=True)

    def _open(self, name: str) -> Element:
        project = self._game.project
        if project.has_file(file := f"templates/{name}.yaml"):
            return self._read(project, file, file)
        if _OURS.has_file(file := f"{name}.yaml"):
            return self._read(_OURS, file, BUNDLED + file)
        raise Fault("missing-template", msg("there is no template '{name}'", name=name), self._hint(name))

    def _hint(self, name: str) -> str:
        project = self._game.project
        files = [*project.names("templates"), *_OURS.names(".")]
        names = [file.removesuffix(".yaml") for file in files if file.endswith(".yaml")]
        bare = re.sub(r"^templates/|\.ya?ml$", "", name)
        if project.has_file(file := f"templates/{bare}.yml"):
            return msg("rename {file} so that it ends in .yaml", file=file)
        if name.lower().endswith(ENDINGS):
            return msg("name a template that has an `image` with `src: {name}`", name=name)
        if bare in names:
            return msg("did you mean '{name}'?", name=bare)
        return did_you_mean(bare, names, msg("write templates/{name}.yaml", name=bare))

    def _read(self, project: Project, file: str, label: str) -> Element:
        report = Report()
        try:
            node = parse_yaml(read_text(project, file), label, report)
            return TemplateReader(Reader(report, self._game.languages), self._translator).template(node)
        finally:
            note(report.diagnostics)
