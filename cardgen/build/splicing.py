"""Changes spans of a game's text file, and leaves the rest as it was typed."""

import re
from collections.abc import Iterable
from itertools import accumulate

from cardgen.load.decode import encoding_of
from cardgen.load.nodes import Node, parse_yaml
from cardgen.load.source import read_text
from cardgen.model.diagnostics import Report, Span
from cardgen.model.project import Project


class Text:
    """A file's text, and the edits that wait to be made in it, with the reasons for them."""

    def __init__(self, project: Project, name: str) -> None:
        self.name = name
        self.text = read_text(project, name)
        self._saved = project.read(name)
        lines = re.split("[\n\x85\u2028\u2029]", self.text)
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        # An alias is met once for each use, so edits are keyed by where they are.
        self.edits: dict[tuple[int, int], str] = {}
        self.reasons: list[str] = []

    def tree(self) -> Node:
        return parse_yaml(self.text, self.name, Report())

    def extent(self, span: Span | None) -> tuple[int, int]:
        assert span
        return self._starts[span.line - 1] + span.column - 1, self._starts[span.end_line - 1] + span.end_column - 1

    def typed(self, node: Node) -> str:
        start, end = self.extent(node.place.span)
        return self.text[start:end]

    def edit(self, start: int, end: int, text: str, why: str) -> None:
        self.edits[start, end] = text
        if why not in self.reasons:
            self.reasons.append(why)

    def set_key(self, key: str, value: str, why: str) -> None:
        """At the top of game.yaml, where a new key goes after `id`. The `value` is YAML."""
        root = self.tree()
        assert isinstance(root.value, dict)
        if key in root.value:
            self.replace(root.value[key], value, why)
        else:
            self.add_key(root, root.value["id"], f"{key}: {value}", why)

    def replace(self, node: Node, text: str, why: str) -> None:
        start, end = self.extent(node.place.span)
        if start == end and self.text[start - 1] == ":":
            text = f" {text}"
        self.edit(start, end, text, why)

    def add_key(self, mapping: Node, after: Node, entry: str, why: str) -> None:
        """`after` is one of the mapping's own values, and is written on one line."""
        start, end = self.extent(after.place.span)
        if re.match(r"(&\S+\s+)?\{", self.typed(mapping)):
            self.edit(end, end, f", {entry}", why)
            return
        line = self.text[self._starts[after.place.line - 1] : start]
        indent = len(line) - len(line.lstrip(" -"))
        end += len(self.text[end:].partition("\n")[0])
        self.edit(end, end, f"\n{' ' * indent}{entry}", why)

    def edited(self) -> bytes:
        """In the file's own encoding and line ends. It turns to UTF-8 only if its own cannot hold the new text."""
        text = _applied(self.text, self.edits.items())
        encoding = encoding_of(self._saved) or "utf-8"
        if "\r\n" in self._saved.decode(encoding):
            text = text.replace("\n", "\r\n")
        try:
            return text.encode(encoding)
        except UnicodeEncodeError:
            return text.encode()


def _applied(text: str, edits: Iterable[tuple[tuple[int, int], str]]) -> str:
    parts, reached = [], 0
    for (start, end), new in sorted(edits):
        parts += [text[reached:start], new]
        reached = end
    return "".join([*parts, text[reached:]])
