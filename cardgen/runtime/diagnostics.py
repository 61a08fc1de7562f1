"""Faults as values, gathered so that a person sees all of them at once."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from cardgen.runtime.codes import DOUBTS, waives
from cardgen.runtime.messages import joined, msg, worded


class Span(NamedTuple):
    """A stretch of a text file. Lines and characters count from 1, and the end is just past its last character."""

    line: int
    column: int
    end_line: int
    end_column: int


class Place(NamedTuple):
    """Where something was typed. `file` is relative to the game's folder. A table has a `column`, and YAML a `span`."""

    file: str = ""
    line: int = 0
    column: str = ""
    span: Span | None = None
    # Only in a workbook that has several.
    sheet: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def as_json(self) -> dict[str, object]:
        span = self.span._asdict() if self.span else None
        return {"file": self.file, "line": self.line, "column": self.column, "span": span, "sheet": self.sheet}


NOWHERE = Place()
_NAMES_COMPARED = 100
_SEVERITIES = {"error": msg("error"), "warning": msg("warning")}
_ALLOW_ON_ELEMENT = msg("{hint} (if it is meant, give the element `allow: [{code}]`)")
_ALLOW_IN_GAME = msg("{hint} (if it is meant, write `allow: [{code}]` in game.yaml)")


@dataclass(frozen=True)
class Diagnostic:
    """One error or warning. `message` and `hint` read as English, and `worded` gives another language."""

    code: str
    message: str
    hint: str = ""
    place: Place = NOWHERE
    severity: Literal["error", "warning"] = "error"
    card: str = ""
    # Where the card was typed, when the fault is in a template: at `field`, if one of its own filled the element.
    card_place: Place = NOWHERE
    field: str = ""

    @property
    def file(self) -> str:
        return self.place.file

    @property
    def line(self) -> int:
        return self.place.line

    def is_allowed(self, codes: Collection[str]) -> bool:
        """Only a warning can be."""
        return self.severity == "warning" and waives(codes, self.code)

    def __str__(self) -> str:
        return self.worded("en")

    def worded(self, language: str) -> str:
        """What the command line prints."""
        parts: list[str] = [str(self.place)] if self.file else []
        parts.append(_SEVERITIES[self.severity])
        if self.place.sheet:
            parts.append(msg("sheet '{sheet}'", sheet=self.place.sheet))
        if self.place.column:
            parts.append(msg("row {row}, column {column}", row=self.line, column=self.place.column))
        if self.card:
            parts.append(self._card_label())
        parts.append(self.message)
        text = ": ".join(worded(part, language) for part in parts)
        if self.hint:
            text += "\n  " + worded(msg("hint: {hint}", hint=self.hint), language)
        return text

    def _card_label(self) -> str:
        card, place = self.card, self.card_place
        if place.sheet:
            cell = f"{place.column}{place.line}" if place.column else msg("row {row}", row=place.line)
            where = msg("{file}, sheet '{sheet}', {cell}", file=place.file, sheet=place.sheet, cell=cell)
            return msg("card '{card}' ({place})", card=card, place=where)
        if place.column:
            return msg("card '{card}' ({place}, column {column})", card=card, place=place, column=place.column)
        if place.file:
            return msg("card '{card}' ({place})", card=card, place=place)
        return msg("card '{card}'", card=card)

    def as_json(self, language: str = "en") -> dict[str, object]:
        return {
            "severity": self.severity,
            "code": self.code,
            **self.place.as_json(),
            "card": self.card,
            "field": self.field,
            "card_place": self.card_place.as_json() if self.card_place.file else None,
            "message": worded(self.message, language),
            "hint": worded(self.hint, language),
        }


class CardgenError(Exception):
    """The work cannot go on. `diagnostics` says why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def __reduce__(self) -> tuple[object, ...]:
        # A subclass takes other arguments, so its own constructor is passed over.
        return Exception.__new__, (type(self), self.diagnostics), self.__dict__

    def about(self, subject: str, place: Place = NOWHERE) -> "CardgenError":
        """The same faults, where those that have no place yet name their subject and take this one."""
        diagnostics = []
        for found in self.diagnostics:
            if not found.file:
                found = replace(found, message=joined([subject, found.message], ": "), place=place)
            diagnostics.append(found)
        return CardgenError(diagnostics)


class Fault(CardgenError):
    """A single error. A layer that does not know the place leaves it to `Report.catching`."""

    def __init__(self, code: str, message: str, hint: str = "", place: Place = NOWHERE) -> None:
        super().__init__([Diagnostic(code, message, hint, place)])


class WrongCall(Fault):
    """The request is at fault, not any file."""


class Report:
    """Gathers diagnostics in order, each once. A warning whose code is `allowed` is left out.

    With `retold`, each is given out as that puts it. A doubt is gathered as a warning, since work can go on past it.
    The report of a real print is `final`, and gives doubts out as errors.
    """

    def __init__(
        self,
        allowed: Collection[str] = (),
        retold: Callable[[Diagnostic], Diagnostic] | None = None,
        *,
        final: bool = False,
    ) -> None:
        self._retold = retold
        self._final = final
        self._found: dict[Diagnostic, None] = {}
        self._allowed = allowed
        # Whether something could not be read or drawn, which a doubt alone never means.
        self.failed = False

    def add(self, diagnostics: Iterable[Diagnostic], place: Place = NOWHERE, card: str = "") -> None:
        for found in diagnostics:
            if found.is_allowed(self._allowed):
                continue
            if place.file and not found.file:
                found = replace(found, place=place)
            if card and not found.card:
                found = replace(found, card=card)
            self._found[found] = None
            self.failed |= found.severity == "error"

    def error(self, code: str, message: str, hint: str, place: Place = NOWHERE, card: str = "") -> None:
        self.add([Diagnostic(code, message, hint, place, "error", card)])

    def warn(self, code: str, message: str, hint: str, place: Place = NOWHERE, card: str = "") -> None:
        self.add([Diagnostic(code, message, hint, place, "warning", card)])

    @contextmanager
    def catching(self, place: Place = NOWHERE, card: str = "") -> Iterator[None]:
        """Record a fault raised inside, and carry on after the block."""
        try:
            yield
        except CardgenError as error:
            self.add(error.diagnostics, place, card)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        found: Iterable[Diagnostic] = self._found
        if self._retold:
            found = map(self._retold, found)
        if self._final:
            found = map(self._settled, found)
        return tuple(dict.fromkeys(found))

    def _settled(self, found: Diagnostic) -> Diagnostic:
        if found.code not in DOUBTS or found.severity == "error":
            return found
        hint = found.hint
        # A list that is retold has neither templates nor a game.yaml of its own.
        if not self._retold and "allow" not in hint:
            on_element = found.card_place.file and found.file.startswith("templates/")
            hint = (_ALLOW_ON_ELEMENT if on_element else _ALLOW_IN_GAME).given(hint=hint, code=found.code)
        return replace(found, severity="error", hint=hint)

    def stop_on_errors(self) -> None:
        if self.failed or (self._final and any(found.code in DOUBTS for found in self._found)):
            raise CardgenError(self.diagnostics)


class Choices:
    """Names to suggest from. Where many words may be wrong, make one for them all: each then costs little."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_folded = {name.casefold(): name for name in names}

    def nearest(self, word: str) -> str | None:
        from difflib import get_close_matches

        folded = word[:100].casefold()
        likely = self._likely(folded)
        near = get_close_matches(folded, likely, n=1)
        if not near and len(folded) > 2:
            near = [name for name in likely if folded in name]
        return self._by_folded[near[0]] if near else None

    def hint(self, word: str, otherwise: str = "") -> str:
        """It names the nearest choice, or is else `otherwise`, or else gives the first few choices."""
        if (near := self.nearest(word)) is not None:
            return msg("did you mean '{name}'?", name=near)
        if otherwise:
            return otherwise
        if not self._by_folded:
            return msg("there is none to choose from")
        return msg("choose from: {names}", names=abridged(list(islice(self._by_folded.values(), 21)), 20))

    def _likely(self, word: str) -> list[str]:
        """Among many names, the few that share the most of a word's rarer pieces."""
        if len(self._by_folded) <= _NAMES_COMPARED:
            return list(self._by_folded)
        holders = sorted(filter(None, map(self._by_piece.get, _pieces(word))), key=len)
        shared = Counter(name for names in holders[:8] for name in names[:_NAMES_COMPARED])
        return [name for name, _ in shared.most_common(8)]

    @cached_property
    def _by_piece(self) -> dict[str, list[str]]:
        by_piece: dict[str, list[str]] = {}
        for name in self._by_folded:
            for piece in _pieces(name[:100]):
                by_piece.setdefault(piece, []).append(name)
        return by_piece


def _pieces(word: str) -> list[str]:
    marked = f" {word} "
    return [marked[start : start + length] for length in (2, 4) for start in range(len(marked) + 1 - length)]


def did_you_mean(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    return Choices(choices).hint(word, otherwise)


def abridged(names: Sequence[str], most: int, joint: str = ", ") -> str:
    """A list for a message, with … in place of any past the first `most`."""
    if len(names) > most:
        names = [*names[:most], "…"]
    return joined(names, joint)
