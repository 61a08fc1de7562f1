"""What an export is asked for."""

import re

from cardgen.model.shared_options import SomeCards
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.requests import option, request

# Each target's name, and what it gives.
TARGETS = {
    "png": (msg("PNG pictures"), msg("One picture for each face, for slides, the web or another program.")),
    "press": (msg("A print shop"), msg("A PDF with one face on each page, with its bleed.")),
    "mpc": ("MakePlayingCards", msg("Pictures at the size that this card printer asks for.")),
    "tgc": ("The Game Crafter", msg("Pictures at the size that this card printer asks for.")),
    "tts": ("Tabletop Simulator", msg("A saved object and its pictures, to play online.")),
    "udonarium": (msg("Udonarium"), msg("A zip to drop on its table, to play in a browser.")),
}
DPI = 300
_FOLDER_URL = re.compile(r"https?://[^\s/?#\\]+(/[^?#\\]*)?", re.IGNORECASE)


def _check_url(url: str) -> None:
    if not url.isprintable() or not _FOLDER_URL.fullmatch(url):
        hint = msg("give one such as https://example.com/cards/, with no ? or #: each file's name is added to it")
        raise WrongCall("base-url", msg("{url} is not the web address of a folder", url=repr(url)), hint)


@request
class ExportRequest(SomeCards):
    to: str = option(
        choices={target: name for target, (name, _) in TARGETS.items()},
        label=msg("Export to"),
        help=msg("What to write."),
    )
    dpi: int | None = option(
        default=None,
        least=30,
        only_with=("to", "png"),
        label=msg("Resolution (dpi)"),
        help=msg("For png: the resolution. [default: {dpi}]", dpi=DPI),
    )
    bleed: float | None = option(
        default=None,
        least=0,
        most=20,
        bare=3.0,
        metavar="[MM]",
        only_with=("to", "png"),
        label=msg("Bleed (mm)"),
        help=msg("For png: add bleed, 3 mm unless given."),
    )
    corners: float | None = option(
        default=None,
        least=0,
        most=20,
        bare=3.0,
        metavar="[MM]",
        only_with=("to", "png"),
        label=msg("Round corners (mm)"),
        help=msg("For png: round the corners, by 3 mm unless given."),
    )
    base_url: str | None = option(
        default=None,
        check=_check_url,
        only_with=("to", "tts"),
        metavar="URL",
        label=msg("Web address of the pictures’ folder"),
        help=msg("For tts: the web folder that you will upload the pictures to."),
    )

    def check(self) -> None:
        if self.bleed and self.corners:
            message = msg("{corners} shows the card after cutting, and {bleed} before")
            message = message.given(corners=Option("corners"), bleed=Option("bleed"))
            raise WrongCall("corners", message, msg("use one of the two"))
