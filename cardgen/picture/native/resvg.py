"""resvg, in a process of its own where that is allowed.

There its log can be read, which catches any slip that was not refused beforehand.
"""

import io
import re

from PIL.PngImagePlugin import PngImageFile

from cardgen.picture.apart import run_apart
from cardgen.picture.faults import FLATTEN
from cardgen.picture.native.pillow import pixels_of
from cardgen.picture.pixels import Pixels
from cardgen.picture.png import SIGNATURE
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

_PROGRAM = """
import resvg_py
svg = sys.stdin.buffer.read().decode()
png = resvg_py.svg_to_bytes(svg, dpi=96, skip_system_fonts=True, font_files=arguments, log_information=True)
sys.stdout.buffer.write(png)
"""
_COMPLAINT = re.compile(r"^(?:Warning|Error) \(in [^)]*\): (.*)", re.MULTILINE)
# What every viewer does alike: shapes with no size are not drawn, and fonts stand in for each other.
_HARMLESS = re.compile(
    r"Fallback from |(Rect|Circle|Ellipse) '.*' has an invalid '\w+' value|Poly\w+ '.*' has less than 2 points"
    r"|\w+ (on|of) zero-sized shapes"
)


def draw_svg(markup: str, fonts: list[str], apart: bool) -> Pixels:
    png = _in_another_process(markup, fonts) if apart else None
    if png is None:
        png = _in_this_process(markup, fonts)
    # By the plugin itself, as `Image.open` would warn of sizes that our own limit governs.
    return pixels_of(PngImageFile(io.BytesIO(png)).convert("RGBA"))


def _in_this_process(markup: str, fonts: list[str]) -> bytes:
    import resvg_py

    try:
        return resvg_py.svg_to_bytes(markup, dpi=96, skip_system_fonts=True, font_files=fonts)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        # A panic in Rust is not an Exception.
        raise _undrawable(str(error)) from None


def _in_another_process(markup: str, fonts: list[str]) -> bytes | None:
    """None if no process can be started."""
    output = run_apart(_PROGRAM, fonts, markup.encode(), _undrawable)
    if output is None:
        return None
    log, signature, rest = output.partition(SIGNATURE)
    for complaint in _COMPLAINT.findall(log.decode(errors="replace")):
        if not _HARMLESS.match(complaint):
            why = re.split(r"\. (?:Fallback|Skipp)", complaint)[0].strip().rstrip(".")
            raise Fault("svg", msg("part of it would be drawn wrongly ({why})", why=why[:120]), FLATTEN)
    return signature + rest


def _undrawable(output: str) -> Fault:
    why = output.strip().rpartition("\n")[2][:120] or msg("the renderer stopped")
    return Fault("svg", msg("it cannot be drawn ({why})", why=why), FLATTEN)
