"""What an export is asked for. The command line imports this, so it stays light."""

import re
from dataclasses import dataclass

from cardgen.model.diagnostics import WrongCall, did_you_mean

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
            raise WrongCall("target", f"cannot export to '{self.to}'", did_you_mean(str(self.to), TARGETS))
        for option, target in _APPLIES_TO.items():
            if getattr(self, option) is not None and self.to != target:
                message = f"--{option.replace('_', '-')} does not apply to {self.to}"
                raise WrongCall("option", message, f"leave it out, or export to {target}")
        if self.dpi is not None and not (isinstance(self.dpi, int) and self.dpi >= LEAST_DPI):
            raise WrongCall("dpi", f"cannot draw at {self.dpi!r} dpi", f"give a whole number, {LEAST_DPI} or more")
        for option, length in ("bleed", self.bleed), ("corners", self.corners):
            # True would otherwise pass as 1 mm.
            if length is not None and not (type(length) in (int, float) and 0 <= length <= MOST_BLEED):
                raise WrongCall(option, f"--{option} cannot be {length!r}", f"give 0 to {MOST_BLEED} mm, such as 3")
        if self.bleed and self.corners:
            message = "--corners shows the card after cutting, and --bleed before"
            raise WrongCall("option", message, "use one of the two")
        if self.base_url is not None and not (
            isinstance(self.base_url, str) and self.base_url.isprintable() and _FOLDER_URL.fullmatch(self.base_url)
        ):
            hint = "give one such as https://example.com/cards/, with no ? or #: each file's name is added to it"
            raise WrongCall("base-url", f"{self.base_url!r} is not the web address of a folder", hint)
