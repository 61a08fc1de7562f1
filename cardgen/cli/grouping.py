"""Which diagnostics are one fault, so that it is told once."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator

from cardgen import api
from cardgen.runtime.codes import DOUBTS
from cardgen.runtime.messages import Message

# Up to this many rows with a fault of one kind are each worth reading.
_FEW = 3
_DETAILS = re.compile(r"'[^']*'|\d+(\.\d+)?")


def grouped(diagnostics: Iterable[api.Diagnostic]) -> Iterator[list[api.Diagnostic]]:
    """Warnings come first, so that errors stay on the screen."""
    kinds: dict[Hashable, list[api.Diagnostic]] = {}
    for found in sorted(diagnostics, key=lambda found: found.severity == "error"):
        kinds.setdefault((found.severity, found.code, _source(found), _wording(found.message)), []).append(found)
    for kind in kinds.values():
        places: dict[Hashable, list[api.Diagnostic]] = {}
        for found in kind:
            # The words of a game's own check may be all that it has to tell.
            places.setdefault((found.place, found.code.startswith("author") and found.message), []).append(found)
        if len(places) <= _FEW and len({found.message for found in kind}) > 1:
            yield from places.values()
        else:
            yield kind


def _source(found: api.Diagnostic) -> Hashable:
    """A fault that lies in each card's own row is one fault of that column."""
    if (found.card or found.place.column) and found.card_place.file in ("", found.file):
        return found.file, found.place.column
    if found.card:
        return found.place
    if found.severity == "warning" and not found.line:
        return ""  # Such as the same advice on many pictures.
    return found.file, found.code in DOUBTS or found.message


def _wording(text: str) -> Hashable:
    """A message without its numbers and its samples of text."""
    if not isinstance(text, Message):
        return _DETAILS.sub("", text)
    if "joint" in text.arguments:
        return ""
    return text.id, tuple(_wording(part) for part in text.arguments.values() if isinstance(part, Message))
