"""YAML as a tree of text with line numbers. PyYAML only parses: its own typing would turn `no` into False."""

import re
from typing import NamedTuple, cast

import yaml

from cardgen.load.slips import explain, trailing_slip
from cardgen.model.values import as_typed
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, Place, Report, Span
from cardgen.runtime.messages import msg

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_QUOTE = msg("put text that starts with {sign} in quotes")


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


def parse_yaml(text: str, name: str, report: Report) -> Node:
    return parse_counted(text, name, report)[0]


def parse_counted(text: str, name: str, report: Report) -> tuple[Node, int]:
    """With the number of its values, aliases expanded."""
    lines = re.split("[\n\x85\u2028\u2029]", text)
    try:
        composer = Composer(text, lines, name, report)
        return composer.document(), composer.count
    except yaml.YAMLError as error:
        raise explain(error, lines, name) from None


class Composer:
    def __init__(self, text: str, lines: list[str], name: str, report: Report) -> None:
        self.events = yaml.parse(text, _LOADER)
        self.lines = lines
        self.name = name
        self.report = report
        # Each anchor's node, with its size and depth, so that aliases count as what they expand to.
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.used: set[str] = set()
        self.count = 0
        self.deepest = 0
        # The line and column where the latest value ended.
        self.reached = 1, 1

    def document(self) -> Node:
        roots = [self.node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        if len(roots) > 1:
            raise Fault("yaml", msg("a second YAML document starts here"), msg("remove the `---` line"), roots[1].place)
        for anchor, (node, _, _) in self.anchors.items():
            if anchor not in self.used and isinstance(node.value, str):
                message = msg("'&{anchor}' is read as a YAML anchor, so it will not print", anchor=anchor)
                self.report.warn("swallowed", message, _QUOTE.given(sign="&"), node.place)
        return roots[0] if roots else Node("", Place(self.name, 1))

    def place(self, event: yaml.Event) -> Place:
        return Place(self.name, event.start_mark.line + 1 if event.start_mark else 1)

    def extent(self, first: yaml.Event, last: yaml.Event) -> Place:
        """The place of a value, from its first event to its last."""
        start, end = first.start_mark, last.end_mark
        if start is None or end is None:
            return self.place(first)
        # A block has no closing sign, and its last event is wherever the next thing starts.
        if first is last or getattr(first, "flow_style", False):
            self.reached = end.line + 1, end.column + 1
        return Place(self.name, start.line + 1, "", Span(start.line + 1, start.column + 1, *self.reached))

    def node(self, event: yaml.NodeEvent, depth: int) -> Node:
        place = self.extent(event, event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                hint = _QUOTE.given(sign="*")
                raise Fault("yaml", msg("'*{anchor}' refers to no earlier &anchor", anchor=event.anchor), hint, place)
            node, size, height = self.anchors[event.anchor]
            self.used.add(event.anchor)
            self.grow(size, depth + height, place)
            return node
        tag = getattr(event, "tag", None)
        if tag not in (None, "tag:yaml.org,2002:str"):
            raise Fault("yaml", msg("YAML reads '{tag}' as a type tag", tag=tag), _QUOTE.given(sign="!"), place)
        count, deepest, self.deepest = self.count, self.deepest, depth
        self.grow(1, depth, place)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event.value, place, bool(event.style or tag))
            if not event.style:
                self.report.add(trailing_slip(event, self.lines, place), place)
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
        self.deepest = max(self.deepest, depth)
        limits.YAML_VALUES.check(self.count, place)
        limits.NESTING.check(depth, place)

    def mapping(self, depth: int) -> tuple[dict[str, Node], yaml.Event]:
        """The entries, and the event that ends them."""
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        while isinstance(event := next(self.events), yaml.NodeEvent):
            key = None if isinstance(event, yaml.CollectionStartEvent) else self.node(event, depth + 1)
            if key is None or not isinstance(key.value, str):
                hint = msg('put the whole value in quotes: "{{ card.name }}"')
                raise Fault("yaml", msg("an unquoted {{ … }} is read as YAML braces"), hint, self.place(event))
            value = self.node(cast(yaml.NodeEvent, next(self.events)), depth + 1)
            if value.value == "" and not value.quoted and not self.has_colon(event):
                self.report.add(_lone_key(key.value).diagnostics, key.place)
            elif key.value == "<<":
                for source in reversed(value.value) if isinstance(value.value, list) else [value]:
                    if not isinstance(source.value, dict):
                        raise Fault(
                            "yaml", msg("`<<` merges only keys and values"), msg("write `<<: *anchor`"), key.place
                        )
                    merged |= source.value
            elif key.value in own:
                hint = msg("it is also on line {line}; keep one", line=own[key.value].place.line)
                self.report.error("duplicate-key", msg("duplicate key '{key}'", key=key.value), hint, key.place)
            else:
                own[key.value] = Node(value.value, Place(self.name, key.place.line, "", value.place.span), value.quoted)
        return merged | own, event

    def has_colon(self, key: yaml.Event) -> bool:
        end = key.end_mark
        return end is None or "".join(self.lines[end.line : end.line + 1])[end.column :].lstrip().startswith(":")


def _lone_key(key: str) -> Fault:
    if "：" in key:
        return Fault("yaml", msg("'{key}' has a full-width colon", key=key), msg("type a half-width colon and a space"))
    if ":" in key:
        return Fault("yaml", msg("'{key}' has no space after its colon", key=key), msg("type a space after the colon"))
    hint = msg("inside { }, a comma ends a text: put the whole text in quotes")
    return Fault("yaml", msg("'{key}' has no value", key=key), hint)
