"""A long YAML list in stretches of entries, so that a save costs the parsing of the one stretch that it changed."""

import re
from functools import partial
from itertools import pairwise

from cardgen.load.nodes import Node, parse_counted, parse_yaml
from cardgen.load.reuse import kept
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Report, Span

_ENTRIES = 200
_ENTRY = re.compile(r"\n-[ \n]")
# Comments and a `---` may come first.
_OPENING = re.compile(r"(?:(?:---)? *(?:#.*)?\n)*-[ \n]")
# The end of a document, and the other characters that YAML counts as line ends.
_UNCUT = ("\n...", "\x85", "\u2028", "\u2029")


def parse_in_stretches(text: str, name: str, report: Report) -> Node:
    """As `parse_yaml`. Whatever has a stretch that cannot stand alone, such as one with an alias, is parsed whole."""
    cuts = [found.start() + 1 for found in _ENTRY.finditer(text)][_ENTRIES::_ENTRIES]
    if not cuts or not _OPENING.match(text) or any(sign in text for sign in _UNCUT):
        return parse_yaml(text, name, report)
    stretches = []
    lines_above = values = 0
    for start, end in pairwise([0, *cuts, len(text)]):
        stretch = text[start:end], name, lines_above
        node, count = kept(stretch, partial(_stretch, *stretch))
        values += count
        if node is None or values > limits.YAML_VALUES.most:
            return parse_yaml(text, name, report)
        stretches.append(node)
        lines_above += text.count("\n", start, end)
    return _joined(stretches)


def _stretch(text: str, name: str, lines_above: int) -> tuple[Node | None, int]:
    """No node, where there is anything to report."""
    report = Report()
    try:
        node, count = parse_counted("\n" * lines_above + text, name, report)
    except CardgenError:
        return None, 0
    return None if report.diagnostics else node, count


def _joined(stretches: list[Node]) -> Node:
    items: list[Node] = []
    for stretch in stretches:
        assert isinstance(stretch.value, list)
        items += stretch.value
    first, last = stretches[0].place, stretches[-1].place
    assert first.span
    assert last.span
    return Node(items, first._replace(span=Span(*first.span[:2], *last.span[2:])))
