"""Faults as values, gathered so that a person sees all of them at once."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple


class Place(NamedTuple):
    """Where something was typed. `file` is relative to the game's folder; tables also name a column."""

    file: str = ""
    line: int = 0
    column: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


NOWHERE = Place()


@dataclass(frozen=True)
class Diagnostic:
    """One error or warning."""

    code: str
    message: str
    hint: str = ""
    place: Place = NOWHERE
    severity: Literal["error", "warning"] = "error"
    card: str = ""
    # Where the card was typed, when the fault is in a template.
    card_place: Place = NOWHERE

    @property
    def file(self) -> str:
        return self.place.file

    @property
    def line(self) -> int:
        return self.place.line

    def __str__(self) -> str:
        where = f"{self.place}: " if self.file else ""
        cell = f"row {self.line}, column {self.place.column}: " if self.place.column else ""
        column = f", column {self.card_place.column}" if self.card_place.column else ""
        typed = f" ({self.card_place}{column})" if self.card_place.file else ""
        card = f"card '{self.card}'{typed}: " if self.card else ""
        hint = f"\n  hint: {self.hint}" if self.hint else ""
        return f"{where}{self.severity}: {cell}{card}{self.message}{hint}"

    def as_json(self) -> dict[str, object]:
        return {
            "severity": self.severity,
            "code": self.code,
            **self.place._asdict(),
            "card": self.card,
            "message": self.message,
            "hint": self.hint,
        }


class CardgenError(Exception):
    """The work cannot go on. `diagnostics` says why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def about(self, subject: str, place: Place = NOWHERE) -> "CardgenError":
        """The same faults, where those that have no place yet name their subject and take this one."""
        return CardgenError(
            found if found.file else replace(found, message=f"{subject}: {found.message}", place=place)
            for found in self.diagnostics
        )


class Fault(CardgenError):
    """A single error. A layer that does not know the place leaves it to `Report.catching`."""

    def __init__(self, code: str, message: str, hint: str = "", place: Place = NOWHERE) -> None:
        super().__init__([Diagnostic(code, message, hint, place)])


class WrongCall(Fault):
    """The request is at fault, not any file."""


class Report:
    """Gathers diagnostics in order, each once."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}

    def add(self, diagnostics: Iterable[Diagnostic], place: Place = NOWHERE, card: str = "") -> None:
        for found in diagnostics:
            self._found[replace(found, place=found.place if found.file else place, card=found.card or card)] = None

    def error(self, code: str, message: str, hint: str, place: Place = NOWHERE, card: str = "") -> None:
        self._found[Diagnostic(code, message, hint, place, "error", card)] = None

    def warn(self, code: str, message: str, hint: str, place: Place = NOWHERE, card: str = "") -> None:
        self._found[Diagnostic(code, message, hint, place, "warning", card)] = None

    @contextmanager
    def catching(self, place: Place = NOWHERE, card: str = "") -> Iterator[None]:
        """Record a fault raised inside, and carry on after the block."""
        try:
            yield
        except CardgenError as error:
            self.add(error.diagnostics, place, card)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(self._found)

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self._found)

    def stop_on_errors(self) -> None:
        if self.failed:
            raise CardgenError(self._found)


def did_you_mean(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """A hint naming the nearest choice, or else `otherwise`, or else the first few choices."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    folded, known = word[:100].casefold(), list(by_folded)[:2000]
    if near := get_close_matches(folded, known, n=1) or [name for name in known if len(folded) > 2 and folded in name]:
        return f"did you mean '{by_folded[near[0]]}'?"
    names = list(by_folded.values())
    if otherwise or not names:
        return otherwise or "there is none to choose from"
    return f"choose from: {abridged(names, 20)}"


def abridged(names: Sequence[str], most: int, joint: str = ", ") -> str:
    """A list for a message, with … in place of any past the first `most`."""
    return joint.join([*names[:most], "…"] if len(names) > most else names)
