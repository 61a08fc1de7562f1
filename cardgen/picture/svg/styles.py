"""CSS, folded into attributes so that every later step sees one value for each property."""

import re
from collections import defaultdict
from typing import NamedTuple

from cardgen.model.limits import SVG_ELEMENTS
from cardgen.picture.svg.tree import Node

_HINT = "save the picture with presentation attributes or inline styles"
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_DECLARATION = re.compile(r"""(?:[^;"'(]++|"[^"]*+"?|'[^']*+'?|\([^)]*+\)?)++""")
_COMPOUND = re.compile(r"(?:\*|[\w-]++)?+(?:[.#][\w-]++|:root)*+")
# None of these applies to a still picture on white paper.
_IDLE = re.compile(r"@(font-face|(-webkit-)?keyframes|media[^,]*prefers-color-scheme:\s*dark)")
_INTERACTIVE = re.compile(r":(hover|focus|active|visited)")
_FONT = re.compile(r"((?:(?:[a-z-]++|[1-9]00)\s++)*+)([0-9.]++[a-z%]++)(?:\s*+/\s*+\S++)?\s++(.+)", re.DOTALL)
# Attributes that CSS cannot set.
_NOT_PROPERTIES = {"id", "class", "href", "style", "viewBox", "points"}


class _Rule(NamedTuple):
    rank: tuple[int, int, int, int]
    # Each step is `>`, or the tag, id and classes that one element must have.
    steps: list[frozenset[str]]
    declarations: str


def fold_styles(root: Node) -> None:
    nodes = list(root.walk())
    rules: dict[str, list[_Rule]] = defaultdict(list)
    sheets = [(node, block) for node in nodes if node.tag == "style" for block in _blocks(node)]
    for order, (sheet, (selectors, body)) in enumerate(sheets):
        for selector in selectors.split(","):
            if not _INTERACTIVE.search(selector):
                rule = _rule(sheet, selector, order, body)
                rules[min(rule.steps[-1], key=lambda mark: mark[0] not in "#.")].append(rule)
    matcher = _Matcher(nodes if rules else [])
    for node in nodes:
        found = [rule for mark in matcher.marks.get(node, ()) for rule in rules.get(mark, ())]
        blocks = [rule.declarations for rule in sorted(found, key=lambda r: r.rank) if matcher.holds(node, rule)]
        if text := ";".join([*blocks, _COMMENT.sub("", node.attributes.pop("style", ""))]):
            node.attributes |= _declarations(node, text)


def _blocks(sheet: Node) -> list[tuple[str, str]]:
    text, blocks = _COMMENT.sub("", sheet.text), []
    if "@import" in text.lower():
        raise sheet.fault("@import needs a style sheet from another file", _HINT)
    depth = start = opening = 0
    for brace in re.finditer(r"[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if brace[0] == "{" and depth == 1:
            opening = brace.start()
        elif depth == 0:
            blocks.append((text[start:opening].strip(), text[opening + 1 : brace.start()]))
            start = brace.end()
            SVG_ELEMENTS.check(len(blocks))
    if text[start:].strip():
        raise sheet.fault("the braces do not match", _HINT)
    return [block for block in blocks if not _IDLE.match(block[0][:200])]


def _rule(sheet: Node, selector: str, order: int, body: str) -> _Rule:
    words = selector.replace(">", " > ").split()
    if not 0 < len(words) < 20 or ">" in (words[0], words[-1]) or "{" in body:
        words = ["?"]
    if not all(word == ">" or _COMPOUND.fullmatch(word) for word in words):
        raise sheet.fault(f"the CSS rule '{selector.strip()[:40]}' is not supported", _HINT)
    steps = [frozenset(re.findall(r"[.#:]?[\w-]+|[*>]", word)) for word in words]
    kinds = [mark[0] for step in steps for mark in step if mark not in "*>"]
    return _Rule((kinds.count("#"), kinds.count(".") + kinds.count(":"), len(kinds), order), steps, body)


class _Matcher:
    def __init__(self, nodes: list[Node]) -> None:
        self.work = 0.0
        self.marks = {
            node: {"*", node.tag, f"#{node.get('id')}", *(f".{name}" for name in node.get("class").split())}
            for node in nodes
        }
        if nodes:
            self.marks[nodes[0]].add(":root")

    def holds(self, node: Node, rule: _Rule) -> bool:
        self.work += len(rule.declarations) / 400
        return self._matches(node, rule.steps)

    def _matches(self, node: Node, steps: list[frozenset[str]]) -> bool:
        self.work += 0.2
        SVG_ELEMENTS.check(self.work)
        if not steps[-1] <= self.marks[node]:
            return False
        if len(steps) == 1:
            return True
        if ">" in steps[-2]:
            return node.parent is not None and self._matches(node.parent, steps[:-2])
        while node.parent:
            node = node.parent
            if self._matches(node, steps[:-1]):
                return True
        return False


def _declarations(node: Node, text: str) -> dict[str, str]:
    normal: dict[str, str] = {}
    important: dict[str, str] = {}
    for declaration in filter(str.strip, _DECLARATION.findall(text)):
        name, colon, value = (part.strip() for part in declaration.partition(":"))
        if not colon:
            raise node.fault(f"the style '{name[:40]}' has no value", "write it as name: value")
        name, into = name.lower(), important if value.endswith("!important") else normal
        value = value.removesuffix("!important").strip()
        # Figma follows each sRGB colour with a wide-gamut one, for the programs that can show it.
        if value.startswith("color(") and (name in into or name in node.attributes):
            continue
        if name == "font":
            into |= _font(node, value)
        elif name == "background":
            into["background-color"] = "transparent" if value == "none" else value
        elif name == "marker":
            into |= dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
        elif value and name not in _NOT_PROPERTIES and re.fullmatch(r"[a-z][a-z-]*", name):
            into[name] = value
    return normal | important


def _font(node: Node, value: str) -> dict[str, str]:
    if not (match := _FONT.fullmatch(value)):
        raise node.fault(f"the font '{value[:40]}' cannot be read", "set font-size and font-family separately")
    words = match[1].split()
    weight = next((word for word in words if word.isdigit() or word.startswith("bold")), "normal")
    return {"font-weight": weight, "font-size": match[2], "font-family": match[3]}
