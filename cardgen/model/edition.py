"""The choices that change what is drawn."""

from dataclasses import dataclass

from cardgen.model.arguments import checked_fields
from cardgen.model.diagnostics import WrongCall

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
            raise WrongCall("ink", f"'{self.ink}' is not an ink", "use color or mono")
        if self.grade is not None and not 1 <= self.grade <= 7:
            raise WrongCall(
                "grade", f"there is no school year {self.grade}", "use 1 to 6, or 7 for after primary school"
            )

    @property
    def mono(self) -> bool:
        return self.ink == "mono"
