"""The choices that change what is drawn."""

from cardgen.runtime.messages import msg, msgc
from cardgen.runtime.requests import Request, option, request

INKS = {"color": msgc("ink", "Colour"), "mono": msgc("ink", "One ink")}


@request
class Edition(Request):
    """`lang` and `theme` default to the game's first. With no `grade`, every reading is printed."""

    lang: str | None = option(
        default=None, label=msg("Language"), help=msg("One of the game's languages, such as ja or en.")
    )
    theme: str | None = option(default=None, label=msg("Theme"), help=msg("One of the game's themes."))
    ink: str = option(
        default="color", choices=INKS, label=msg("Ink"), section="printer", help=msg("mono is drawn for one ink.")
    )
    grade: int | None = option(
        default=None,
        least=1,
        most=7,
        label=msg("School year (furigana)"),
        section="what",
        help=msg("Keep only the furigana that this school year needs. 7 is after primary school."),
    )
    draft: bool = option(default=False, help=msg("Print through what would stop the job, and mark those cards."))

    @property
    def mono(self) -> bool:
        return self.ink == "mono"
