"""YAML as it is typed: each value with its offsets and its style, and with aliases left as they are."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Literal, TypeAlias, cast

import yaml

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Span
from cardgen.splices.source_file import unspliceable

# The keys and positions that lead to a value.
Route: TypeAlias = Sequence[str | int]
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PREFIX = re.compile(r"(?:[&!]\S*\s*)*")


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

    def shape(self) -> object:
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

    def walk(self) -> "Iterator[Part]":
        yield self
        for part in self.inner.values():
            yield from part.walk()

    def route_to(self, offset: int) -> list[str | int]:
        """To the innermost value that starts there."""
        route: list[str | int] = []
        part = self
        while steps := [step for step, inner in part.inner.items() if inner.start <= offset < inner.end]:
            route.append(steps[0])
            part = part.inner[steps[0]]
        if part.start != offset:
            raise unspliceable()
        return route


@lru_cache(maxsize=8)
def line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in re.split("[\n\x85\u2028\u2029]", text))]


def route_of(text: str, span: Span | None) -> list[str | int]:
    if span is None:
        raise unspliceable()
    return parsed(text).route_to(line_starts(text)[span.line - 1] + span.column - 1)


@lru_cache(maxsize=8)
def parsed(text: str) -> Part:
    """The tree is shared, so it must not be changed."""
    starts = line_starts(text)

    def extent(event: yaml.Event) -> tuple[int, int]:
        start, end = event.start_mark, event.end_mark
        assert start
        assert end
        return min(starts[start.line] + start.column, len(text)), min(starts[end.line] + end.column, len(text))

    try:
        events = yaml.parse(text, _LOADER)
        (root,) = [_part(text, event, events, extent, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except (yaml.YAMLError, ValueError):
        raise unspliceable() from None
    return root


def _part(
    text: str,
    event: yaml.NodeEvent,
    events: Iterator[yaml.Event],
    extent: Callable[[yaml.Event], tuple[int, int]],
    depth: int,
) -> Part:
    limits.NESTING.check(depth)
    start, end = extent(event)
    if isinstance(event, yaml.AliasEvent):
        return Part("alias", start, start, end, event.anchor or "")
    body = start
    if event.anchor or getattr(event, "tag", None):
        body = cast(re.Match[str], _PREFIX.match(text, start)).end()
    if isinstance(event, yaml.ScalarEvent):
        if event.style in ("|", ">"):
            # Its end mark is past the blank lines that follow it.
            end = start + len(text[start:end].rstrip(" \n"))
        return Part("text", start, min(body, end), end, event.value, event.style or "", event.anchor or "")
    is_list = isinstance(event, yaml.SequenceStartEvent)
    flow = bool(getattr(event, "flow_style", False))
    part = Part("list" if is_list else "mapping", start, body, end, anchor=event.anchor or "", flow=flow)
    while isinstance(following := next(events), yaml.NodeEvent):
        step: str | int = len(part.inner)
        if not is_list:
            key = _part(text, following, events, extent, depth + 1)
            if key.kind != "text" or key.value in part.keys:
                raise unspliceable()
            part.keys[key.value] = key
            step, following = key.value, cast(yaml.NodeEvent, next(events))
        part.inner[step] = _part(text, following, events, extent, depth + 1)
        part.end = part.inner[step].end
    if flow:
        part.end = extent(following)[1]
    return part
