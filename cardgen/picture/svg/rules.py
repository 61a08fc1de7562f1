"""Which rules of an SVG's style sheets apply to each of its elements."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import cssselect2

from cardgen.picture.svg.tree import SvgNode
from cardgen.picture.svg.values import COMMENT
from cardgen.runtime.limits import SVG_ELEMENTS
from cardgen.runtime.messages import msg

_HINT = msg("save the picture with presentation attributes or inline styles")
_SELECTOR = re.compile(r"(?:[^,(\[]++|\([^)]*+\)?|\[[^\]]*+\]?)++")
# None of these applies to a still picture on white paper.
_IDLE = re.compile(r"@(font-face|(-webkit-)?keyframes|media[^,]*prefers-color-scheme:\s*dark)")
_INTERACTIVE = re.compile(r":(hover|focus|active|visited)")
# These would search all of an element's siblings or descendants, for every element.
_SLOW = re.compile(r"~[^=]|:(has|lang|disabled|enabled|[a-z-]*-of-type|nth[^)]{0,40}\sof\s)", re.IGNORECASE)
# If such a selector cannot be read, it is a slip that browsers pass over too.
_PLAIN = re.compile(r"[-\w\s.#>*]*")
# Editors name ids and classes after layers, and CSS lets no name start with a digit unless it is escaped.
_NEEDS_ESCAPE = re.compile(r"(?<=[.#])[-0-9]")


def matched_rules(root: SvgNode) -> dict[SvgNode, list[str]]:
    """The bodies of each element's rules, weakest first."""
    work = 0.0

    def counted(cost: float, function: Callable[..., Any], *arguments: Any) -> Any:
        nonlocal work
        work += cost
        SVG_ELEMENTS.check(work)
        return function(*arguments)

    class Wrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
        @property
        def ancestors(self) -> Any:
            return counted(0.2, tuple, super().ancestors)

    matcher = cssselect2.Matcher()
    for sheet in (node for node in root.walk() if node.tag == "style"):
        for selectors, body in _blocks(sheet):
            for typed in _SELECTOR.findall(selectors):
                for selector in counted(1 + len(typed) / 20, _compiled, sheet, typed, body):
                    selector.test = partial(counted, 0.2 + len(body) / 400, selector.test)
                    matcher.add_selector(selector, body)
    return {
        element.etree_element: [body for _, _, pseudo_element, body in matcher.match(element) if not pseudo_element]
        for element in Wrapper.from_xml_root(root).iter_subtree()
    }


def _blocks(sheet: SvgNode) -> Iterator[tuple[str, str]]:
    text = COMMENT.sub("", sheet.text or "")
    if "@import" in text.lower():
        raise sheet.fault(msg("@import needs a style sheet from another file"), _HINT)
    SVG_ELEMENTS.check((text.count("{") + text.count("}")) / 2)
    depth = start = 0
    for brace in re.finditer(r"[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            selectors, _, body = text[start : brace.start()].strip().partition("{")
            start = brace.end()
            if not _IDLE.match(selectors[:200]):
                yield selectors, body
    if text[start:].strip():
        raise sheet.fault(msg("the braces do not match"), _HINT)


def _compiled(sheet: SvgNode, selector: str, body: str) -> list[Any]:
    if "{" not in body and not _SLOW.search(selector):
        try:
            escaped = _NEEDS_ESCAPE.sub(lambda sign: f"\\{ord(sign[0]):x} ", selector)
            return list(cssselect2.compile_selector_list(escaped))
        except (cssselect2.SelectorError, SyntaxError, MemoryError):
            if _PLAIN.fullmatch(selector):
                return []
    if _INTERACTIVE.search(selector):
        return []
    raise sheet.fault(msg("the CSS rule '{rule}' is not supported", rule=selector.strip()[:40]), _HINT)
