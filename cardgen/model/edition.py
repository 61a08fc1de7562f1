"""The choices that change what is drawn."""

from dataclasses import dataclass

from cardgen.runtime.arguments import checked_fields
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg

INKS = ("color", "mono")


@checked_fields
@dataclass(frozen=True, kw_only=True)
class Edition:
    """`lang` and `theme` default to the game's first. With no `grade`, every reading is printed."""

    lang: str | None = None
    theme: str | None = None
    ink: str = "color"
    grade: int | None = None
    draft: bool = False

    def __post_init__(self) -> None:
        if self.ink not in INKS:
            raise WrongCall("ink", msg("'{ink}' is not an ink", ink=self.ink), msg("use color or mono"))
        if self.grade is not None and not 1 <= self.grade <= 7:
            message = msg("there is no school year {year}", year=self.grade)
            raise WrongCall("grade", message, msg("use 1 to 6, or 7 for after primary school"))

    @property
    def mono(self) -> bool:
        return self.ink == "mono"
