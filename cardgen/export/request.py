"""What an export is asked for."""

import re
from functools import partial
from os import PathLike

from cardgen.model.units import PAPERS, parse_size
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.requests import SomeCards, option, request

# Each target's name, and what it gives.
TARGETS = {
    "png": (msg("PNG pictures"), msg("One picture for each face, for slides, the web or another program.")),
    "press": (msg("A print shop"), msg("CMYK PDF/X-4 files with one face on each page, with its bleed.")),
    "mpc": ("MakePlayingCards", msg("Pictures at the size that this card printer asks for.")),
    "tgc": ("The Game Crafter", msg("Pictures at the size that this card printer asks for.")),
    "tts": ("Tabletop Simulator", msg("A saved object and its pictures, to play online.")),
    "udonarium": (msg("Udonarium"), msg("A zip to drop on its table, to play in a browser.")),
}
DPI = 300
_FOLDER_URL = re.compile(r"https?://[^\s/?#\\]+(/[^?#\\]*)?", re.IGNORECASE)


def local_folder(address: str) -> str | None:
    """The path with forward slashes, if it is a folder's whole path. Windows copies one in quotes."""
    path = re.sub("^file:/*(?=[A-Za-z]:|/)", "", address.strip().strip('"'), flags=re.IGNORECASE).replace("\\", "/")
    return path if re.match("[A-Za-z]:/|/", path) else None


def _check_url(url: str) -> None:
    if not url.isprintable() or not (local_folder(url) or _FOLDER_URL.fullmatch(url)):
        hint = msg("give a whole path, as C:\\Games\\cards, or a web address with no ? or #, as https://example.com/a/")
        raise WrongCall("base-url", msg("{url} is not the address of a folder", url=repr(url)), hint)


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
        metavar="FOLDER",
        label=msg("The folder that you will unzip it into, or its web address"),
        help=msg("For tts: where the pictures will be, on this computer or on the web."),
    )
    profile: str | PathLike[str] | bytes | None = option(
        default=None,
        only_with=("to", "press"),
        metavar="FILE",
        label=msg("The shop's colour profile"),
        help=msg("For press: the shop's own ICC profile. [default: FOGRA39, for coated paper]"),
    )
    rgb: bool = option(
        default=False,
        only_with=("to", "press"),
        label=msg("Leave the colours in RGB"),
        help=msg("For press: leave the colours in RGB. The files are then not PDF/X."),
    )
    paper: str = option(
        default="a4",
        choices={name: name.capitalize() for name in PAPERS},
        check=partial(parse_size, names=PAPERS),
        only_with=("to", "press"),
        label=msg("Size of the rulebooks"),
        help=msg("For press: the trimmed size of the documents, as a paper's name or WxHmm."),
    )

    def check(self) -> None:
        if self.rgb and self.profile is not None:
            message = msg("{profile} is for CMYK, and {rgb} leaves the colours as they are")
            message = message.given(profile=Option("profile"), rgb=Option("rgb", True))
            raise WrongCall("profile", message, msg("use one of the two"))
        if self.bleed and self.corners:
            message = msg("{corners} shows the card after cutting, and {bleed} before")
            message = message.given(corners=Option("corners"), bleed=Option("bleed"))
            raise WrongCall("corners", message, msg("use one of the two"))
