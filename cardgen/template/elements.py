"""A template as read: values with no Jinja are checked once, and the rest become formulas."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from itertools import chain
from typing import Any

from cardgen.load.folder import Folder, read_text
from cardgen.load.nodes import Node, parse_yaml
from cardgen.load.record import REQUIRED, Keys, Reader
from cardgen.model.game import BUNDLED, Game
from cardgen.model.project import Project
from cardgen.model.values import Translated
from cardgen.picture.read import ENDINGS
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, Report, did_you_mean
from cardgen.runtime.ledger import Memo, note, placed
from cardgen.runtime.messages import msg
from cardgen.template import keys
from cardgen.template.fields import Translator
from cardgen.template.grammar import grammar
from cardgen.template.idioms import FIELD, Idioms, of_list, only_tested
from cardgen.template.sandbox import JINJA_TAG, Formula, Scope, compile_value, expression

_OURS = Folder(assets.TEMPLATES)
# These decide whether and how often the other keys are worked out.
_CONTROL = ("if", "repeat", "as")
_BARE_FIELD = re.compile(r"^\{? *(card\.\w+) *\}?$|(?<!\{)\{ *(card\.\w+) *\}(?!\})")


class Setting:
    """A value that is worked out for each card. `names` are those that it mentions, once each."""

    # The names whose 0 or false it would take for empty and not print, and the fields whose "no" it would take for yes.
    drops_zero: tuple[str, ...] = ()
    takes_no: tuple[str, ...] = ()

    def __init__(self, name: str, formula: Formula, read: Callable[[object], Any], place: Place) -> None:
        self.name, self.place = name, place
        self._run, self._read, self.idioms = formula.run, read, formula.idioms
        self.names = tuple(dict.fromkeys(self.idioms.names))
        # Whether it leaves the card alone.
        self.is_shared = not any(name == "card" or name.startswith(FIELD) for name in self.names)

    def value(self, scope: Scope) -> Any:
        try:
            return self._read(self._run(scope))
        except CardgenError as error:
            raise error.about(self.name, self.place) from None


class Element:
    """One element, or a whole template. Its `names` are its `let`."""

    # Its repeat is `typed_out` if no field counts the turns. It compares each turn with the names in `filled_by`.
    typed_out = False
    filled_by: tuple[str, ...] = ()
    # The fields among those that nothing else in the template shows.
    only_gauge_of: Collection[str] = ()

    def __init__(self, place: Place, *, broken: bool = False) -> None:
        self.place, self.broken = place, broken
        self.fixed: dict[str, Any] = {}
        self.varying: list[Setting] = []
        self.control: dict[str, Setting] = {}
        self.names: list[Setting] = []
        self.children: list[Element] = []

    @property
    def allowed(self) -> Collection[str]:
        return self.fixed.get("allow") or ()

    def all_within(self) -> "list[Element]":
        return [self, *(each for child in self.children for each in child.all_within())]

    def settings(self) -> list[Setting]:
        return [*self.control.values(), *self.names, *self.varying]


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
            child.fixed["allow"] = (*child.allowed, *template.allowed)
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
        entries = self._reader.known(node, table, what, hint=_hint_for_key)
        element = Element(node.place, broken=entries is None)
        element.fixed = {name: key.default for name, key in table.items()}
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
    elements = template.all_within()
    settings = [one for element in elements for one in element.settings()]
    tests = {one: one.idioms.tested + (one.idioms.conditions if one.name == "if" else ()) for one in settings}
    mentions = Counter(name for one in settings for name in one.idioms.names)
    flags = only_tested(mentions, chain(*tests.values()))
    has_parts = any("template" in element.fixed for element in elements)
    zero_tested = {name for one in settings for name in one.idioms.zero_tested}
    lists = {one.name for element in elements for one in element.names if one.idioms.typed_out}
    for setting, names in tests.items():
        setting.takes_no = tuple(sorted(flags.intersection(names)))
    for element in elements:
        inside = [one for each in element.all_within() for one in each.settings()]
        for text in (one for one in element.varying if one.name == "text"):
            text.drops_zero = tuple(sorted(set(text.idioms.dropped) - zero_tested))
        if condition := element.control.get("if"):
            printed = {name for one in inside if one.name == "text" for name in one.idioms.printed}
            condition.drops_zero = tuple(sorted(printed.intersection(condition.idioms.required) - zero_tested))
        if repeat := element.control.get("repeat"):
            element.typed_out = repeat.idioms.typed_out or bool(lists.intersection(repeat.idioms.required))
        turn = (element.fixed.get("as"), "loop.index", "loop.index0")
        pairs = [(a, b) for one in inside for a, b in one.idioms.ordered if a in turn or b in turn]
        element.filled_by = tuple(b if a in turn else a for a, b in pairs)
        if pairs and not has_parts:
            element.only_gauge_of = only_tested(mentions, chain(*pairs))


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


class Templates:
    """Templates by name: the game's own first, then the bundled ones."""

    def __init__(self, game: Game, language: str, earlier: "Templates | None" = None) -> None:
        self._game = game
        self._translator = Translator(game, language)
        self._memo = Memo()
        # Each file's text and languages when it was last read, and what that gave.
        self._as_read: dict[str, tuple[object, Memo]] = dict(earlier._as_read) if earlier else {}

    def get(self, name: str, place: Place) -> Element:
        """A template's faults go to the ledger, and name no card. One that cannot be read comes back `broken`."""
        try:
            return self._memo.get(name, lambda: self._open(name))
        except CardgenError as error:
            note(placed(error.diagnostics, place))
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
        text = read_text(project, file)
        source = text, self._game.languages, self._translator.language
        if label not in self._as_read or self._as_read[label][0] != source:
            self._as_read[label] = source, Memo()
        return self._as_read[label][1].get(label, lambda: self._parse(text, label))

    def _parse(self, text: str, label: str) -> Element:
        report = Report()
        try:
            node = parse_yaml(text, label, report)
            return TemplateReader(Reader(report, self._game.languages), self._translator).template(node)
        finally:
            note(report.diagnostics)
