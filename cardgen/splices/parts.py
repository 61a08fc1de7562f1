"""YAML as it is typed: each value with its offsets and its style, and with aliases left as they are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal, TypeAlias

import yaml

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, Span
from cardgen.runtime.messages import msg

# The keys and positions that lead to a value.
Route: TypeAlias = Sequence[str | int]
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# An anchor and a tag, or neither.
PREFIX = re.compile(r"(?:[&!]\S*\s*)*")
# YAML counts lines by all of these.
LINE_ENDS = "[\n\x85\u2028\u2029]"


def unspliceable(why: str = "") -> Fault:
    message = why or msg("this is typed in a way that cannot be changed safely from here")
    return Fault("edit", message, msg("change it in the file's text"))


@dataclass(eq=False)
class Part:
    """It lies from `start` to `end`, and its `body` starts after any anchor. A mapping's `keys` are parts too.

    `style` is a text's opening sign, if it has one. One that is `flow` is in brackets or braces of its own.
    """

    kind: Literal["text", "alias", "list", "mapping"]
    start: int
    body: int
    end: int
    value: str = ""
    style: str = ""
    anchor: str = ""
    flow: bool = False
    keys: "dict[str, Part]" = field(default_factory=dict)
    inner: "dict[str | int, Part]" = field(default_factory=dict)

    def shape(self) -> Any:
        """What it says, apart from how."""
        if self.kind == "text":
            return self.value
        if self.kind == "alias":
            return ("*", self.value)
        if self.kind == "list":
            return [part.shape() for part in self.inner.values()]
        return {key: part.shape() for key, part in self.inner.items()}

    def find(self, route: Route) -> "Part | None":
        part = self
        for step in route:
            if step not in part.inner:
                return None
            part = part.inner[step]
        return part

    def at(self, route: Route) -> "Part":
        part = self.find(route)
        if part is None:
            raise unspliceable()
        return part

    def text(self, *route: str | int) -> str:
        """Empty where there is no text."""
        part = self.find(route)
        return part.value if part and part.kind == "text" else ""

    def positions(self, *route: str | int) -> range:
        """Of the items of the list there, if there is one."""
        part = self.find(route)
        return range(len(part.inner) if part and part.kind == "list" else 0)

    def walk(self, route: Route = ()) -> "Iterator[tuple[Route, Part]]":
        yield route, self
        for step, part in self.inner.items():
            yield from part.walk((*route, step))


class YamlText(str):
    """A text that carries its tree, so that one splice after another parses each text once.

    It may be a piece of a file, so `loose` has the aliases whose anchors it lacks.
    """

    def __init__(self, text: str) -> None:
        self._starts = [0, *accumulate(len(line) + 1 for line in re.split(LINE_ENDS, text))]
        self._anchors: set[str] = set()
        self.loose: set[str] = set()
        try:
            (self.root,) = self._parts(yaml.parse(str(text), _LOADER), 0)[0]
        except (yaml.YAMLError, ValueError):
            raise unspliceable() from None

    def offset(self, line: int, column: int) -> int:
        """Both count from 1, as in a span."""
        return min(self._starts[line - 1] + column - 1, len(self))

    def line_of(self, offset: int) -> int:
        return self.count("\n", 0, offset) + 1

    def _parts(self, events: Iterator[Any], depth: int) -> tuple[list[Part], int]:
        """The values up to the end of whatever holds them, and where that is."""
        limits.NESTING.check(depth - 1)
        parts: list[Part] = []
        for event in events:
            if isinstance(event, yaml.CollectionEndEvent):
                return parts, self._at(event.end_mark)
            if isinstance(event, yaml.NodeEvent):
                parts.append(self._part(event, events, depth))
        return parts, len(self)

    def _part(self, event: Any, events: Iterator[Any], depth: int) -> Part:
        start, end, anchor = self._at(event.start_mark), self._at(event.end_mark), event.anchor or ""
        if isinstance(event, yaml.AliasEvent):
            self.loose |= {anchor} - self._anchors
            return Part("alias", start, start, end, anchor)
        self._anchors.add(anchor)
        body = prefix.end() if (anchor or event.tag) and (prefix := PREFIX.match(self, start)) else start
        if isinstance(event, yaml.ScalarEvent):
            if event.style in ("|", ">"):
                # Its end mark is past the blank lines that follow it.
                end = start + len(self[start:end].rstrip(" \n"))
            return Part("text", start, min(body, end), end, event.value, event.style or "", anchor)
        inner, end = self._parts(events, depth + 1)
        flow = bool(event.flow_style)
        part = Part("list", start, body, end if flow else inner[-1].end, anchor=anchor, flow=flow)
        if isinstance(event, yaml.SequenceStartEvent):
            part.inner = dict(enumerate(inner))
            return part
        part.kind = "mapping"
        for key, value in zip(inner[::2], inner[1::2], strict=True):
            if key.kind != "text" or key.value in part.keys:
                raise unspliceable()
            part.keys[key.value], part.inner[key.value] = key, value
        return part

    def _at(self, mark: Any) -> int:
        return self.offset(mark.line + 1, mark.column + 1)


def parsed(text: str) -> YamlText:
    return text if isinstance(text, YamlText) else YamlText(text)


def route_of(text: str, span: Span | None) -> list[str | int]:
    """To the innermost value that starts there."""
    if span is None:
        raise unspliceable()
    source = parsed(text)
    offset, part = source.offset(span.line, span.column), source.root
    route: list[str | int] = []
    while steps := [step for step, inner in part.inner.items() if inner.start <= offset < inner.end]:
        route.append(steps[0])
        part = part.inner[steps[0]]
    if part.start != offset:
        raise unspliceable()
    return route
