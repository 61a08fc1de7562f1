"""Faults as the page shows them: errors first, and one fault of many cards told once."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from cardgen.editor.drawn_edition import DrawnEdition
from cardgen.editor.page_request import Json
from cardgen.runtime.diagnostics import NOWHERE, Diagnostic, Place
from cardgen.runtime.messages import msg

_MOST_LISTED = 50
_MOST_NAMED = 6
_FEW = 3
_DROP = msg("drop a picture on the card, or a folder of them on the Art view")


@dataclass
class CardFault:
    """A fault, and the cards that it marks, each with its own place. `language` names another edition that has it."""

    found: Diagnostic
    language: str = ""
    cards: dict[str, Place] = field(default_factory=dict)


def marked_faults(drawn: DrawnEdition, other: DrawnEdition | None) -> list[CardFault]:
    """`other` is the edition that `build` makes, where that is in another language."""
    own = drawn.diagnostics
    gathered = _gathered(own, drawn)
    if other:
        known = {_identity(found) for found in own}
        theirs = [found for found in other.diagnostics if _identity(found) not in known]
        gathered += _gathered(theirs, other, other.edition.lang or "")
    return _errors_first(gathered)


def faults_json(faults: Iterable[CardFault], on_show: Collection[str] = ()) -> list[Json]:
    """The first few, and any other that marks a card on show."""
    listed = []
    for position, fault in enumerate(faults):
        named = [name for index, name in enumerate(fault.cards) if index < _MOST_NAMED or name in on_show]
        if position >= _MOST_LISTED and not any(name in on_show for name in named):
            continue
        found = fault.found
        cards = {name: fault.cards[name].as_json() if fault.cards[name].file else None for name in named}
        hint = _DROP if found.code == "missing-picture" and found.hint.startswith("paths start from") else found.hint
        words = {"message": found.message, "hint": hint, "language": fault.language}
        listed.append(found.as_json() | words | {"cards": cards, "marked": len(fault.cards)})
    return listed


def diagnostics_json(diagnostics: Iterable[Diagnostic]) -> list[Json]:
    """For a job's own faults."""
    return faults_json(_errors_first(_gathered(diagnostics, None)))


def _errors_first(faults: list[CardFault]) -> list[CardFault]:
    return sorted(faults, key=lambda fault: fault.found.severity != "error")


def _identity(found: Diagnostic) -> object:
    return found.code, found.place, found.card


def _gathered(diagnostics: Iterable[Diagnostic], drawn: DrawnEdition | None, language: str = "") -> list[CardFault]:
    users = _users(drawn.faces.found) if drawn and drawn.faces else {}
    same: dict[object, CardFault] = {}
    for found in diagnostics:
        fault = same.setdefault((found.place, found.message, found.severity), CardFault(found, language))
        if found.card:
            fault.cards[found.card] = found.card_place
        elif drawn and (name := drawn.reading.card_at(found.place)):
            fault.cards[name] = NOWHERE
        # A template's fault names no card, and a card's fault also spoils those that show it.
        for name in users.get(found, ()):
            fault.cards.setdefault(name, NOWHERE)
    return _merged(same.values())


def _merged(faults: Iterable[CardFault]) -> list[CardFault]:
    """One element's warning that quotes each card's own words would otherwise bury the rest."""
    kinds: dict[object, list[CardFault]] = {}
    for index, fault in enumerate(faults):
        found = fault.found
        shared = found.card and found.severity == "warning"
        kinds.setdefault((found.place, found.code) if shared else index, []).append(fault)
    merged = []
    for kind in kinds.values():
        if len(kind) <= _FEW:
            merged += kind
            continue
        first = kind[0]
        cards = {name: place for fault in kind for name, place in fault.cards.items()}
        words = msg("{n} cards have this warning. On '{card}': {fault}")
        words = words.given(n=len(cards), card=first.found.card, fault=first.found.message)
        merged.append(CardFault(replace(first.found, message=words), first.language, cards))
    return merged


def _users(by_card: Mapping[str, Iterable[Diagnostic]]) -> dict[Diagnostic, list[str]]:
    users: dict[Diagnostic, list[str]] = {}
    for name, diagnostics in by_card.items():
        for found in diagnostics:
            users.setdefault(found, []).append(name)
    return users
