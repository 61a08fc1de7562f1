"""A request and its reply. Whatever the page sends is checked here, and a wrong entry is laid to its control."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from cardgen.model.edition import INKS, Edition
from cardgen.runtime.messages import msg

Json = dict[str, Any]


class Reply(NamedTuple):
    """With a `file`, the answer has its `name` and media `type`."""

    answer: Json
    file: bytes | None = None


class Cancelled(Exception):
    """Raised by whoever listens to a request's progress, to end it."""


class WrongEntries(Exception):
    """A sentence for each wrong entry, by the name of its control."""

    def __init__(self, **fields: str) -> None:
        self.fields = fields


class PageRequest:
    """Wrong entries are gathered until `stop_if_wrong`, so that a person sees all of them at once."""

    def __init__(self, arguments: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
        self.arguments = arguments
        self.files = files
        self.language = self.text("language") or "en"
        self.wrong: dict[str, str] = {}

    def text(self, name: str) -> str:
        value = self.arguments.get(name)
        return "" if value is None else str(value)

    def texts(self, name: str) -> list[str]:
        values = self.arguments.get(name)
        return [str(value) for value in values] if isinstance(values, list) else []

    def ticked(self, name: str) -> bool:
        return bool(self.arguments.get(name))

    def choice(self, name: str, choices: Collection[str]) -> str | None:
        value = self.text(name)
        if value and value not in choices:
            self.wrong[name] = msg("That choice is no longer there. Choose another.")
            return None
        return value or None

    def whole(self, name: str, least: int, most: int | None) -> int:
        typed = self._typed(name)
        if re.fullmatch("[0-9]{1,10}", typed) and least <= int(typed) and (most is None or int(typed) <= most):
            return int(typed)
        if most is None:
            self.wrong[name] = msg("Type a whole number, {least:,} or more.", least=least)
        else:
            self.wrong[name] = msg("Type a whole number from {least:,} to {most:,}.", least=least, most=most)
        return least

    def length(self, name: str, least: float, most: float) -> float:
        """An empty entry is 0."""
        typed = re.sub("[,、。]", ".", self._typed(name)) or "0"
        if re.fullmatch(r"[-+]?([0-9]{1,9}\.?[0-9]{0,9}|\.[0-9]{1,9})", typed) and least <= float(typed) <= most:
            return float(typed)
        self.wrong[name] = msg("Type a number from {least:g} to {most:g}, such as 1.5.", least=least, most=most)
        return 0

    def edition(self) -> Edition:
        """An address can hold anything, so what is not understood is left at its default."""
        ink, grade = self.text("ink"), self.text("grade")
        return Edition(
            lang=self.text("lang") or None,
            theme=self.text("theme") or None,
            ink=ink if ink in INKS else "color",
            grade=int(grade) if re.fullmatch("[1-7]", grade) else None,
        )

    def stop_if_wrong(self) -> None:
        if self.wrong:
            raise WrongEntries(**self.wrong)

    def _typed(self, name: str) -> str:
        """Japanese input gives full-width digits, and a long vowel for a minus."""
        return re.sub("[−ー‐]", "-", unicodedata.normalize("NFKC", self.text(name))).strip()
