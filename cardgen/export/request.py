"""What an export is asked for. The command line imports this, so it stays light."""

import re
from dataclasses import dataclass

from cardgen.runtime.diagnostics import WrongCall, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

TARGETS = ("png", "mpc", "tgc", "press", "tts", "udonarium")
DPI = 300
LEAST_DPI = 30
MOST_BLEED = 20
_APPLIES_TO = {"dpi": "png", "bleed": "png", "corners": "png", "base_url": "tts"}
_FOLDER_URL = re.compile(r"https?://[^\s/?#\\]+(/[^?#\\]*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    """None stands for an option that was not given."""

    to: str
    dpi: int | None = None
    bleed: float | None = None
    corners: float | None = None
    base_url: str | None = None

    def __post_init__(self) -> None:
        if self.to not in TARGETS:
            message = msg("cannot export to '{target}'", target=self.to)
            raise WrongCall("target", message, did_you_mean(str(self.to), TARGETS))
        for name, target in _APPLIES_TO.items():
            if getattr(self, name) is not None and self.to != target:
                message = msg("{option} does not apply to {target}", option=Option(name), target=self.to)
                raise WrongCall("option", message, msg("leave it out, or export to {target}", target=target))
        _check_dpi(self.dpi)
        _check_length("bleed", self.bleed)
        _check_length("corners", self.corners)
        if self.bleed and self.corners:
            message = msg("{corners} shows the card after cutting, and {bleed} before")
            message = message.given(corners=Option("corners"), bleed=Option("bleed"))
            raise WrongCall("option", message, msg("use one of the two"))
        _check_url(self.base_url)


def _check_dpi(dpi: object) -> None:
    if dpi is None or (isinstance(dpi, int) and dpi >= LEAST_DPI):
        return
    hint = msg("give a whole number, {least} or more", least=LEAST_DPI)
    raise WrongCall("dpi", msg("cannot draw at {dpi} dpi", dpi=repr(dpi)), hint)


def _check_length(name: str, length: float | None) -> None:
    # True would otherwise pass as 1 mm.
    if length is None or (type(length) in (int, float) and 0 <= length <= MOST_BLEED):
        return
    message = msg("{option} cannot be {value}", option=Option(name), value=repr(length))
    raise WrongCall(name, message, msg("give 0 to {most} mm, such as 3", most=MOST_BLEED))


def _check_url(url: object) -> None:
    if url is None or (isinstance(url, str) and url.isprintable() and _FOLDER_URL.fullmatch(url)):
        return
    hint = msg("give one such as https://example.com/cards/, with no ? or #: each file's name is added to it")
    raise WrongCall("base-url", msg("{url} is not the web address of a folder", url=repr(url)), hint)
