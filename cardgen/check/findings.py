"""What a check finds on a frame, before it is known whose frame that is."""

from collections.abc import Iterable
from typing import NamedTuple

from cardgen.check.marks import Mark
from cardgen.model.game import Card
from cardgen.runtime.codes import waives
from cardgen.runtime.diagnostics import Diagnostic


class Finding(NamedTuple):
    code: str
    message: str
    hint: str
    mark: Mark


def as_warnings(findings: Iterable[Finding], card: Card | None = None) -> list[Diagnostic]:
    """Each is laid to its element and the card's field, unless the element allows it."""
    warnings = []
    for code, message, hint, mark in findings:
        if not waives(mark.setting.allowed, code):
            found = Diagnostic(code, message, hint, mark.origin.place, "warning")
            warnings.append(card.blamed(found, mark.origin.field) if card else found)
    return warnings
