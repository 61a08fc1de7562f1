"""YAML as a tree of text with line numbers. PyYAML only parses: its own typing would turn `no` into False.

A typing slip is named by its cause, rather than by the parser's symptom.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import yaml

from cardgen.model.values import as_typed
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, Place, Report, Span
from cardgen.runtime.messages import msg

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_QUOTE = msg("put text that starts with {sign} in quotes")
_QUOTE_IT = msg("put the text in quotes")
_HASH = msg("an unquoted # starts a comment, so the colour is lost"), msg('put it in quotes: "#f00"')
_WIDE_SPACE = msg("a full-width space is used as indentation"), msg("indent with half-width spaces")
_WIDE_COLON = msg("a key ends in a full-width colon"), msg("type a half-width colon and a space")
_NO_BREAK = msg("a no-break space stands where YAML needs a plain one"), msg("delete it, and type a space")
_BRACES = msg("an unquoted {{ … }} is read as YAML braces"), msg('put the whole value in quotes: "{{ card.name }}"')
_SLIPS = {
    r"^```": (msg("this line is a Markdown fence, not YAML"), msg("delete the lines that start with ```")),
    r"^[ -]*\t": (msg("a tab is used as indentation"), msg("indent with spaces")),
    r"^[ -]*\u3000": _WIDE_SPACE,
    r"(^[ -]*|[{,] *)[A-Za-z_]+ *：": _WIDE_COLON,
    r"^[ -]*\w+:\u3000": (msg("a full-width space follows the colon"), msg("type a half-width space")),
    r"^[ -]*(\w+:)?\xa0": _NO_BREAK,
    r"(: |- )(\*\*|\[\[\D|[@`%])": (msg("a text starts with a sign that means something to YAML"), _QUOTE_IT),
    r": +#[0-9a-fA-F]{3,8}\b": _HASH,
    r"""(: |^ *- |[\[,] *)[^"']*\{[{%]""": _BRACES,
    r"^[ -]*[A-Za-z_]+:[^\s/]": (msg("there is no space after the colon"), msg("type a space after the colon")),
    r"""^[ -]*\w+: +[^"'{\[\s][^#]*: """: (msg("a text holds a colon and a space"), _QUOTE_IT),
}
_OPENINGS = {
    "while parsing a flow mapping": "{",
    "while parsing a flow sequence": "[",
    "while scanning a quoted scalar": msg("quotation mark"),
}


class Node(NamedTuple):
    """A value and its place. Under a key, the line is the key's and the span is the value's."""

    value: "str | list[Node] | dict[str, Node]"
    place: Place
    quoted: bool = False

    def data(self) -> object:
        """The tree as plain values."""
        if isinstance(self.value, str):
            return self.value if self.quoted else as_typed(self.value)
        if isinstance(self.value, list):
            return [item.data() for item in self.value]
        return {key: item.data() for key, item in self.value.items()}


class CardEntry(NamedTuple):
    """A card as it was typed. A table has many cells, so each stays bare text until its node is wanted."""

    typed: dict[str, str | Node]
    places: Mapping[str, Place]
    place: Place

    def node(self, name: str) -> Node:
        own = self.typed[name]
        return own if isinstance(own, Node) else Node(own, self.places[name])


def parse_yaml(text: str, name: str, report: Report) -> Node:
    return Composer(text, name, report).document()


class Composer:
    """A text may be a stretch of its file, from the line `first`. `count` is of its values, with aliases expanded."""

    def __init__(self, text: str, name: str, report: Report, first: int = 1) -> None:
        self.events: Any = yaml.parse(text, LOADER)
        self.lines = re.split("[\n\x85\u2028\u2029]", text)
        self.name, self.report, self.first = name, report, first
        # Each anchor's node, with its size and depth, so that aliases count as what they expand to.
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.used: set[str] = set()
        self.count = self.deepest = 0
        # The line and column where the latest value ended.
        self.reached = first, 1

    def document(self) -> Node:
        try:
            roots = [self.node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        except yaml.YAMLError as error:
            raise _explained(error, self.lines, self.name) from None
        if len(roots) > 1:
            raise Fault("yaml", msg("a second YAML document starts here"), msg("remove the `---` line"), roots[1].place)
        for anchor, (node, _, _) in self.anchors.items():
            if anchor not in self.used and isinstance(node.value, str):
                message = msg("'&{anchor}' is read as a YAML anchor, so it will not print", anchor=anchor)
                self.report.warn("swallowed", message, _QUOTE.given(sign="&"), node.place)
        return roots[0] if roots else Node("", Place(self.name, 1))

    def extent(self, first: Any, last: Any) -> Place:
        """The place of a value, from its first event to its last."""
        # A block has no closing sign, and its last event is wherever the next thing starts.
        if first is last or first.flow_style:
            self.reached = last.end_mark.line + self.first, last.end_mark.column + 1
        line = first.start_mark.line + self.first
        return Place(self.name, line, "", Span(line, first.start_mark.column + 1, *self.reached))

    def node(self, event: Any, depth: int) -> Node:
        place = self.extent(event, event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                hint = _QUOTE.given(sign="*")
                raise Fault("yaml", msg("'*{anchor}' refers to no earlier &anchor", anchor=event.anchor), hint, place)
            node, size, height = self.anchors[event.anchor]
            self.used.add(event.anchor)
            self.grow(size, depth + height, place)
            return node
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise Fault("yaml", msg("YAML reads '{tag}' as a type tag", tag=event.tag), _QUOTE.given(sign="!"), place)
        count, deepest, self.deepest = self.count, self.deepest, depth
        self.grow(1, depth, place)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event.value, place, bool(event.style or event.tag))
            if not event.style:
                self.check_unquoted(event, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = []
            while isinstance(inner := next(self.events), yaml.NodeEvent):
                items.append(self.node(inner, depth + 1))
            node = Node(items, self.extent(event, inner))
        else:
            entries, last = self.mapping(depth)
            node = Node(entries, self.extent(event, last))
        if event.anchor:
            self.anchors[event.anchor] = node, self.count - count, self.deepest - depth
        self.deepest = max(deepest, self.deepest)
        return node

    def grow(self, size: int, depth: int, place: Place) -> None:
        self.count += size
        if depth > self.deepest:
            self.deepest = depth
        limits.YAML_VALUES.check(self.count, place)
        limits.NESTING.check(depth, place)

    def mapping(self, depth: int) -> tuple[dict[str, Node], yaml.Event]:
        """The entries, and the event that ends them."""
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        while isinstance(event := next(self.events), yaml.NodeEvent):
            key = None if isinstance(event, yaml.CollectionStartEvent) else self.node(event, depth + 1)
            if key is None or not isinstance(key.value, str):
                raise Fault("yaml", *_BRACES, self.extent(event, event)._replace(span=None))
            value = self.node(next(self.events), depth + 1)
            if value.value == "" and not value.quoted and not self.after(event).lstrip().startswith(":"):
                self.report.error("yaml", *_lone_key(key.value), key.place)
            elif key.value == "<<":
                for source in reversed(value.value) if isinstance(value.value, list) else [value]:
                    if not isinstance(source.value, dict):
                        message = msg("`<<` merges only keys and values")
                        raise Fault("yaml", message, msg("write `<<: *anchor`"), key.place)
                    merged |= source.value
            elif key.value in own:
                hint = msg("it is also on line {line}; keep one", line=own[key.value].place.line)
                self.report.error("duplicate-key", msg("duplicate key '{key}'", key=key.value), hint, key.place)
            elif value.place.line == key.place.line:
                own[key.value] = value
            else:
                own[key.value] = value._replace(place=value.place._replace(line=key.place.line))
        return merged | own, event

    def after(self, event: Any) -> str:
        """What follows it on its line."""
        end = event.end_mark
        return self.lines[end.line][end.column : end.column + 40] if end.line < len(self.lines) else ""

    def check_unquoted(self, scalar: Any, place: Place) -> None:
        """For slips that are valid YAML, and so would pass silently."""
        value, rest = scalar.value, self.after(scalar)
        if value[:1] == "\u3000" and not self.lines[scalar.start_mark.line][: scalar.start_mark.column].strip(" -"):
            raise Fault("yaml", *_WIDE_SPACE, place)
        if "#" not in rest:
            return
        if not value and re.match(r"\s*#[0-9a-fA-F]{3,8}\b", rest):
            self.report.error("yaml", *_HASH, place)
        elif (cut := re.match(r" ?(#[^\s#]+)", rest)) and not _is_setting(value, cut[1]):
            hint = msg("put the text in quotes, or a space after # if it is a comment")
            self.report.warn(
                "swallowed", msg("'{text}' starts a comment, so it will not print", text=cut[1]), hint, place
            )


def _is_setting(value: str, comment: str) -> bool:
    """After a number, a condition or a word such as `sans`, a # starts a comment, unless a number alone follows it."""
    if re.fullmatch(r"[-+]?[\d.]+|true|false", value) or re.search(r"\bcard\.\w", value):
        return True
    return re.fullmatch(r"[a-z\d_./-]+", value) is not None and not comment[1:].isdecimal()


def _lone_key(key: str) -> tuple[str, str]:
    if "：" in key:
        return msg("'{key}' has a full-width colon", key=key), _WIDE_COLON[1]
    if ":" in key:
        return msg("'{key}' has no space after its colon", key=key), msg("type a space after the colon")
    return msg("'{key}' has no value", key=key), msg("inside { }, a comma ends a text: put the whole text in quotes")


def _explained(error: yaml.YAMLError, lines: list[str], name: str) -> Fault:
    marks = [mark for key in ("context_mark", "problem_mark") if (mark := getattr(error, key, None))]
    if not marks:
        line = next((n for n, text in enumerate(lines) if yaml.reader.Reader.NON_PRINTABLE.search(text)), 0)
        message = msg("this line holds a control character")
        return Fault("yaml", message, msg("delete it, or retype the line"), Place(name, line + 1))
    last = min(marks[-1].line, len(lines) - 1)
    if "nesting depth" in str(getattr(error, "problem", "")):
        return limits.NESTING.fault(Place(name, last + 1))
    # The parser often notices a slip only a line or two later.
    opening = marks[0].line
    suspects = [last, min(opening, last), *range(last - 1, max(last - 4, -1), -1)]
    for number in suspects:
        bare = re.sub(r""""[^"]*"|'[^']*'""", '""', lines[number][:1000])
        for pattern, (message, hint) in _SLIPS.items():
            if not bare.lstrip().startswith("#") and re.search(pattern, bare):
                return Fault("yaml", message, hint, Place(name, number + 1))
    sign = _OPENINGS.get(getattr(error, "context", ""))
    # A line that is indented no further starts something new, so the slip is in the one left open.
    if sign and opening < last and _indent(lines[last]) <= _indent(lines[opening]):
        message = msg("the {sign} on this line is never closed", sign=sign)
        return Fault("yaml", message, msg("close it at the end of the value"), Place(name, opening + 1))
    message = msg("this is not valid YAML: {problem}", problem=getattr(error, "problem", ""))
    if opening < last:
        message = msg("{fault} (in what starts on line {line})", fault=message, line=opening + 1)
    return Fault("yaml", message, msg("check the indentation, brackets and quotes"), Place(name, last + 1))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
