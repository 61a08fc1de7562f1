"""CSS, folded into attributes so that every later step sees one value for each property.

The text is split more loosely than CSS lays down, so that an old hack such as `*zoom: 1` spoils nothing else.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from cardgen.picture.svg.tree import SvgNode
from cardgen.runtime.limits import SVG_ELEMENTS
from cardgen.runtime.messages import msg

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|@charset[^;]{0,40};", re.DOTALL)
_DECLARATION = re.compile(r"""(?:[^;"'(]++|"[^"]*+"?|'[^']*+'?|\([^)]*+\)?)++""")
_IMPORTANT = re.compile(r"!\s*+important\Z", re.IGNORECASE)
_FONT = re.compile(r"((?:(?:[a-z-]++|[1-9]00)\s++)*+)([0-9.]++[a-z%]++)(?:\s*+/\s*+\S++)?\s++(.+)", re.DOTALL)
_ALIASES = {
    "marker": ("marker-start", "marker-mid", "marker-end"),
    "background": ("background-color",),
    "text-decoration-line": ("text-decoration",),
    # Browsers obey these. They are kept only to be warned of.
    **{f"-webkit-{name}": (f"webkit-{name}",) for name in ("transform", "filter", "clip-path", "mask", "mask-image")},
}
_NOT_PROPERTIES = {"id", "class", "href", "style", "points"}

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


def fold_styles(root: SvgNode) -> None:
    matched = _matched_rules(root) if root.find(".//style") is not None else {}
    work = 0.0
    for node in root.walk():
        text = ";".join([*matched.get(node, ()), _COMMENT.sub("", node.attrib.pop("style", ""))])
        work += text.count(";") / 40
        SVG_ELEMENTS.check(work)
        declarations = filter(None, map(str.strip, _DECLARATION.findall(text)))
        for declaration in sorted(declarations, key=lambda one: bool(_IMPORTANT.search(one))):
            name, colon, value = _IMPORTANT.sub("", declaration).partition(":")
            if not colon:
                raise node.fault(msg("its style cannot be read"), msg("write it as name: value"))
            _set(node, name.strip().lower(), value.strip())


def _set(node: SvgNode, name: str, value: str) -> None:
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


def _matched_rules(root: SvgNode) -> dict[SvgNode, list[str]]:
    """The bodies of each element's rules, weakest first."""
    import cssselect2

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
    text = _COMMENT.sub("", sheet.text or "")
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
    import cssselect2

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
