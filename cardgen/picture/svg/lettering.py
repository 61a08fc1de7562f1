"""Text in an SVG is set in the bundled fonts, so that it comes out alike on every computer."""

import re
import unicodedata
from functools import cache

from cardgen.picture.svg.document import SvgDocument
from cardgen.picture.svg.tree import SvgNode
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import Diagnostic, Fault
from cardgen.runtime.messages import msg

# Each family's name inside its file, and the names that a drawing program may give it. The first is the default.
_FAMILIES = {
    "BIZ UDPGothic": re.compile(r"biz ?udp(gothic|ゴシック)|sans(-serif)?$|$", re.IGNORECASE),
    "Klee One": re.compile(r"klee ?one", re.IGNORECASE),
    "Rounded Mplus 1c": re.compile(r"rounded ?mplus ?1c|m ?plus ?rounded ?1c", re.IGNORECASE),
    "Fira Sans": re.compile(r"fira ?sans($|-)", re.IGNORECASE),
}
_NEEDS_NO_GLYPH = re.compile(r"[\s\xad\u200b-\u200f\u202a-\u202e\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")


def font_files() -> list[str]:
    return sorted(str(assets.font_file(path.name)) for path in assets.FONTS.glob("*.ttf"))


def bundled_family(node: SvgNode) -> str:
    return next(filter(None, map(_bundled, _asked(node))), next(iter(_FAMILIES)))


def check_lettering(document: SvgDocument) -> list[Diagnostic]:
    """Warnings of the typefaces that the text asks for and does not get. A character that no font has is a fault."""
    replaced = []
    for node in document.used:
        text = _NEEDS_NO_GLYPH.sub("", "".join([node.text or "", *(child.tail or "" for child in node)]))
        if node.tag not in ("text", "tspan", "textPath", "a") or not text:
            continue
        _check_glyphs(unicodedata.normalize("NFC", text))
        first = _asked(node)[0]
        if node.inherited("font-style").startswith(("italic", "oblique")) and _bundled(first) != "Fira Sans":
            replaced.append(f"{first} italic".strip())
        elif not any(map(_bundled, _asked(node))):
            replaced.append(first)
    hint = msg("convert the picture's text to outlines to keep its look")
    messages = [msg("a bundled font stands in for '{font}'", font=font[:60]) for font in dict.fromkeys(replaced)]
    return [Diagnostic("substitute", message, hint, severity="warning") for message in messages]


def _check_glyphs(text: str) -> None:
    files = font_files()
    missing = [char for char in dict.fromkeys(text) if not any(ord(char) in _characters(file) for file in files)]
    if missing:
        listed = ", ".join(f"'{char}' (U+{ord(char):04X})" for char in missing[:8])
        message = msg("no bundled font has {characters}", characters=listed)
        raise Fault("missing-glyph", message, msg("convert the picture's text to outlines"))


@cache
def _characters(file: str) -> frozenset[int]:
    import uharfbuzz

    return frozenset(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(file)).unicodes)


def _asked(node: SvgNode) -> list[str]:
    return [name.strip("\"' ") for name in node.inherited("font-family").split(",")]


def _bundled(name: str) -> str | None:
    return next((family for family, names in _FAMILIES.items() if names.match(name)), None)
