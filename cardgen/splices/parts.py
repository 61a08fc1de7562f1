"""YAML as it is typed: each value with its offsets and its style, and with aliases left as they are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal, TypeAlias, cast

import yaml

from cardgen.load.nodes import Composer, Node
from cardgen.runtime.diagnostics import CardgenError, Fault, Report, Span
from cardgen.runtime.messages import msg

# The keys and positions that lead to a value.
Route: TypeAlias = Sequence[str | int]
_PREFIX = re.compile(r"(?:[&!]\S*\s*)*")


def unspliceable() -> Fault:
    message = msg("this is typed in a way that cannot be changed safely from here")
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
    """A text that carries its tree, so that one splice after another parses each text once."""

    def __init__(self, text: str) -> None:
        lines = re.split("[\n\x85\u2028\u2029]", text)
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        composer = _PartComposer(self, lines)
        try:
            composer.document()
            (self.root,) = composer.made[0]
        except (yaml.YAMLError, CardgenError, ValueError):
            raise unspliceable() from None

    def offset(self, line: int, column: int) -> int:
        """Both count from 1, as in a span."""
        return min(self._starts[line - 1] + column - 1, len(self))

    def line_of(self, offset: int) -> int:
        return self.count("\n", 0, offset) + 1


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


class _PartComposer(Composer):
    """The loader's composer, noting how each value is typed. `made` has the parts of each value that is still open."""

    def __init__(self, source: YamlText, lines: list[str]) -> None:
        super().__init__(str(source), lines, "", Report())
        self._source = source
        self.made: list[list[Part]] = [[]]

    def node(self, event: yaml.NodeEvent, depth: int) -> Node:
        self.made.append([])
        node = super().node(event, depth)
        inner = self.made.pop()
        self.made[-1].append(self._part(event, node, inner))
        return node

    def _part(self, event: Any, node: Node, inner: list[Part]) -> Part:
        source = self._source
        start, end = (source.offset(mark.line + 1, mark.column + 1) for mark in (event.start_mark, event.end_mark))
        if isinstance(event, yaml.AliasEvent):
            return Part("alias", start, start, end, event.anchor or "")
        anchor = event.anchor or ""
        body = cast(re.Match[str], _PREFIX.match(source, start)).end() if anchor or event.tag else start
        if isinstance(event, yaml.ScalarEvent):
            if event.style in ("|", ">"):
                # Its end mark is past the blank lines that follow it.
                end = start + len(source[start:end].rstrip(" \n"))
            return Part("text", start, min(body, end), end, event.value, event.style or "", anchor)
        end = source.offset(*cast(Span, node.place.span)[2:]) if event.flow_style else inner[-1].end
        part = Part("list", start, body, end, anchor=anchor, flow=bool(event.flow_style))
        if isinstance(event, yaml.SequenceStartEvent):
            part.inner = dict(enumerate(inner))
            return part
        part.kind = "mapping"
        for key, value in zip(inner[::2], inner[1::2], strict=True):
            if key.kind != "text" or key.value in part.keys:
                raise unspliceable()
            part.keys[key.value], part.inner[key.value] = key, value
        return part
