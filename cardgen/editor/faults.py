"""Faults as the page shows them: errors first, and one fault of many cards told once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.editor.drawn_edition import DrawnEdition
from cardgen.editor.page_request import Json
from cardgen.runtime.diagnostics import NOWHERE, Diagnostic, Place
from cardgen.runtime.messages import msg

_MOST_LISTED = 50
_MOST_NAMED = 6
_FEW = 3
_DROP = msg("drop a picture on the card, or a folder of them on the Art view")


class CardFault(NamedTuple):
    """A fault, and the cards that it marks, each with its own place. `language` names another edition that has it."""

    found: Diagnostic
    language: str
    cards: dict[str, Place]


def marked_faults(editions: Sequence[DrawnEdition]) -> list[CardFault]:
    """Those of the edition on show, which comes first, and any more that another has."""
    faults: list[CardFault] = []
    known: set[object] = set()
    for drawn in editions:
        new = [found for found in drawn.diagnostics if (found.code, found.place, found.card) not in known]
        known |= {(found.code, found.place, found.card) for found in new}
        faults += _gathered(new, drawn, "" if drawn is editions[0] else drawn.edition.lang or "")
    return faults


def faults_json(faults: Iterable[CardFault], on_show: Collection[str] = ()) -> list[Json]:
    """The first few, and any other that marks a card on show."""
    listed = []
    for position, (found, language, places) in enumerate(sorted(faults, key=lambda one: one.found.severity != "error")):
        named = [name for index, name in enumerate(places) if index < _MOST_NAMED or name in on_show]
        if position < _MOST_LISTED or any(name in on_show for name in named):
            cards = {name: places[name].as_json() if places[name].file else None for name in named}
            is_unhelped = found.code == "missing-picture" and found.hint.startswith("paths start from")
            words = {"message": found.message, "hint": _DROP if is_unhelped else found.hint, "language": language}
            listed.append(found.as_json() | words | {"cards": cards, "marked": len(places)})
    return listed


def diagnostics_json(diagnostics: Iterable[Diagnostic]) -> list[Json]:
    """For a job's own faults."""
    return faults_json(_gathered(diagnostics, None, ""))


def _gathered(diagnostics: Iterable[Diagnostic], drawn: DrawnEdition | None, language: str) -> list[CardFault]:
    # A template's fault names no card, and a card's fault also spoils those that show it.
    spoilt: dict[Diagnostic, list[str]] = defaultdict(list)
    for name, of_card in drawn.faces.found.items() if drawn and drawn.faces else ():
        for found in of_card:
            spoilt[found].append(name)
    same: dict[object, CardFault] = {}
    for found in diagnostics:
        cards = same.setdefault((found.place, found.message, found.severity), CardFault(found, language, {})).cards
        if found.card:
            cards[found.card] = found.card_place
        for name in ["" if found.card or not drawn else drawn.reading.card_at(found.place), *spoilt[found]]:
            if name:
                cards.setdefault(name, NOWHERE)
    return _merged(same.values())


def _merged(faults: Iterable[CardFault]) -> list[CardFault]:
    """One element's warning that quotes each card's own words would otherwise bury the rest."""
    kinds: dict[object, list[CardFault]] = defaultdict(list)
    for index, fault in enumerate(faults):
        found = fault.found
        kinds[(found.place, found.code) if found.card and found.severity == "warning" else index].append(fault)
    merged = []
    for kind in kinds.values():
        if len(kind) <= _FEW:
            merged += kind
            continue
        first, cards = kind[0].found, {name: place for fault in kind for name, place in fault.cards.items()}
        words = msg("{n} cards have this warning. On '{card}': {fault}")
        words = words.given(n=len(cards), card=first.card, fault=first.message)
        merged.append(CardFault(replace(first, message=words), kind[0].language, cards))
    return merged
