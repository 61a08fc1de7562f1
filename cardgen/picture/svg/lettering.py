"""Text in an SVG is set in the bundled fonts, so that it comes out alike on every computer."""

import re

from cardgen.picture.svg.document import Document
from cardgen.picture.svg.tree import Node

# Each family's name inside its file, and the names that a drawing program may give it. The first is the default.
_FAMILIES = {
    "BIZ UDPGothic": re.compile(r"biz ?udp(gothic|ゴシック)|sans(-serif)?$|$", re.IGNORECASE),
    "Klee One": re.compile(r"klee ?one", re.IGNORECASE),
    "Rounded Mplus 1c": re.compile(r"rounded ?mplus ?1c|m ?plus ?rounded ?1c", re.IGNORECASE),
}


def bundled_family(node: Node) -> str:
    return next(filter(None, map(_bundled, _asked(node))), next(iter(_FAMILIES)))


def fonts_replaced(document: Document) -> list[str]:
    """The typefaces that the text asks for and does not get."""
    missing = {}
    for node in document.used:
        if any(isinstance(part, str) and part.strip() for part in node.content):
            first = _asked(node)[0]
            if node.inherited("font-style").startswith(("italic", "oblique")):
                missing[f"{first} italic".strip()] = True
            elif not _bundled(first):
                missing[first] = True
    return list(missing)


def _asked(node: Node) -> list[str]:
    return [name.strip("\"' ") for name in node.inherited("font-family").split(",")]


def _bundled(name: str) -> str | None:
    return next((family for family, names in _FAMILIES.items() if names.match(name)), None)
