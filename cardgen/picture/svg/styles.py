"""CSS, folded into attributes so that every later step sees one value for each property.

The text is split more loosely than CSS lays down, so that an old hack such as `*zoom: 1` spoils nothing else.
"""

import re

from cardgen.picture.svg.tree import SvgNode
from cardgen.picture.svg.values import COMMENT
from cardgen.runtime.limits import SVG_ELEMENTS
from cardgen.runtime.messages import msg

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


def fold_styles(root: SvgNode) -> None:
    matched = {}
    if root.find(".//style") is not None:
        from cardgen.picture.svg.rules import matched_rules

        matched = matched_rules(root)
    work = 0.0
    for node in root.walk():
        text = ";".join([*matched.get(node, ()), COMMENT.sub("", node.attrib.pop("style", ""))])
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
