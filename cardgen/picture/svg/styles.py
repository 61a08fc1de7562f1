"""CSS, folded into attributes so that every later step sees one value for each property."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import cssselect2
import tinycss2

from cardgen.model.limits import SVG_ELEMENTS
from cardgen.model.messages import msg
from cardgen.picture.svg.tree import Node

_HINT = msg("save the picture with presentation attributes or inline styles")
# None of these applies to a still picture on white paper.
_IDLE = re.compile(r"@(charset|font-face|(-webkit-)?keyframes|media[^,{]*prefers-color-scheme:\s*dark)")
# These would search all of an element's siblings or descendants, for every element.
_SLOW = re.compile(r"~[^=]|:has|-of-type|\bof\s|:lang|:disabled|:enabled", re.IGNORECASE)
_EMBEDDED_FONT = re.compile(r"base64,[\w+/=\s]*")
_FONT = re.compile(r"((?:(?:[a-z-]++|[1-9]00)\s++)*+)([0-9.]++[a-z%]++)(?:\s*+/\s*+\S++)?\s++(.+)", re.DOTALL)
_ALIASES = {
    "marker": ("marker-start", "marker-mid", "marker-end"),
    "background": ("background-color",),
    "text-decoration-line": ("text-decoration",),
    **{f"-webkit-{name}": (name,) for name in ("transform", "filter", "clip-path")},
    **{f"-webkit-{name}": (f"webkit-{name}",) for name in ("mask", "mask-image")},
}
_NOT_PROPERTIES = {"id", "class", "href", "style", "points"}


def fold_styles(root: Node) -> None:
    work = 0.0

    def spend(amount: float) -> None:
        nonlocal work
        work += amount
        SVG_ELEMENTS.check(work)

    def counted(test: Callable[[Any], bool], cost: float, element: Any) -> bool:
        spend(cost)
        return test(element)

    @cache
    def parsed(text: str) -> list[Any]:
        spend(len(text) / 200)
        return list(tinycss2.parse_blocks_contents(text, skip_comments=True, skip_whitespace=True))

    class Wrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
        @property
        def ancestors(self) -> tuple[Any, ...]:
            spend(0.2)
            return tuple(super().ancestors)

    matcher = cssselect2.Matcher()
    for sheet in root.walk():
        if sheet.tag == "style":
            text = _EMBEDDED_FONT.sub("", sheet.text or "")
            spend(len(text) / 100)
            for selector, body in _rules(sheet, text):
                selector.test = partial(counted, selector.test, 0.2 + len(body) / 400)
                matcher.add_selector(selector, body)
    # Matching is finished first, as a selector may test an attribute that a rule sets.
    matched = [
        (element.etree_element, matcher.match(element)) for element in Wrapper.from_xml_root(root).iter_subtree()
    ]
    for node, rules in matched:
        blocks = [body for _, _, pseudo_element, body in rules if not pseudo_element]
        declarations = [found for block in (*blocks, node.attrib.pop("style", "")) for found in parsed(block)]
        if any(found.type != "declaration" for found in declarations):
            raise node.fault(msg("its style cannot be read"), msg("write it as name: value"))
        for found in sorted(declarations, key=lambda found: found.important):
            _set(node, found.lower_name, tinycss2.serialize(found.value).strip())


def _rules(sheet: Node, text: str) -> list[tuple[Any, str]]:
    rules = []
    for rule in tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True):
        if rule.type == "error":
            raise sheet.fault(msg("the braces do not match"), _HINT)
        if rule.type == "at-rule" and rule.lower_at_keyword == "import":
            raise sheet.fault(msg("@import needs a style sheet from another file"), _HINT)
        heading = rule.serialize().partition("{")[0].strip()
        if _IDLE.match(heading):
            continue
        try:
            if rule.type == "at-rule" or _SLOW.search(heading):
                raise ValueError(heading)
            rules += [(one, tinycss2.serialize(rule.content)) for one in cssselect2.compile_selector_list(rule.prelude)]
        except (ValueError, cssselect2.SelectorError, SyntaxError, MemoryError):
            raise sheet.fault(msg("the CSS rule '{rule}' is not supported", rule=heading[:40]), _HINT) from None
    return rules


def _set(node: Node, name: str, value: str) -> None:
    # Figma follows each sRGB colour with a wide-gamut one, for the programs that can show it.
    if not value or name in _NOT_PROPERTIES or (value.startswith("color(") and name in node.attrib):
        return
    if name == "font":
        parts = _FONT.fullmatch(value)
        if not parts:
            message = msg("the font '{font}' cannot be read", font=value[:40])
            raise node.fault(message, msg("set font-size and font-family separately"))
        weight = re.search(r"bold\w*|\d+", parts[1])
        node.attrib |= {
            "font-weight": weight[0] if weight else "normal",
            "font-size": parts[2],
            "font-family": parts[3],
        }
        node.set("font-style", "italic" if re.search("italic|oblique", parts[1]) else "normal")
    elif (name in _ALIASES or re.fullmatch(r"[a-z][a-z-]*", name)) and (name, value) != ("background", "none"):
        if value.lower() in ("none", "hidden", "evenodd", "round", "square", "bevel"):
            value = value.lower()
        node.attrib |= dict.fromkeys(_ALIASES.get(name, (name,)), value)
