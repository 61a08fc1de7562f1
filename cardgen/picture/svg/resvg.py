"""resvg, in a process of its own.

A small file can make a renderer crash, run for hours or fill the memory. And resvg tells of what it skipped only on
its standard output.
"""

import re
import subprocess
import sys

from cardgen.model import assets
from cardgen.model.diagnostics import Fault
from cardgen.model.limits import DRAWING_MEMORY, DRAWING_TIME
from cardgen.picture.png import SIGNATURE

FLATTEN = "correct it, or export the picture as PNG"

_PROGRAM = """
import sys, resvg_py
memory, seconds, *fonts = sys.argv[1:]
try:
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
    resource.setrlimit(resource.RLIMIT_AS, (int(memory), int(memory)))
except (ImportError, ValueError, OSError):
    pass
svg = sys.stdin.buffer.read().decode()
png = resvg_py.svg_to_bytes(svg, dpi=96, skip_system_fonts=True, font_files=fonts, log_information=True)
sys.stdout.buffer.write(png)
"""
_COMPLAINT = re.compile(r"^(?:Warning|Error) \(in [^)]*\): (.*)", re.MULTILINE)
# What every viewer does alike: shapes with no size are not drawn, and fonts stand in for each other.
_HARMLESS = re.compile(
    r"Fallback from |(Rect|Circle|Ellipse) '.*' has an invalid '\w+' value|Poly\w+ '.*' has less than 2 points"
    r"|\w+ (on|of) zero-sized shapes"
)
_NO_GLYPH = re.compile(r"No fonts with a .*/U\+([0-9A-F]+) character")


def render(markup: str) -> bytes:
    """A PNG file. `markup` must link to no file, for resvg would read it."""
    fonts = sorted(map(str, assets.FONTS.glob("*.ttf"))) if "<text" in markup else []
    # The CPU limit only ends a process that has outlived us.
    command = [sys.executable, "-P", "-c", _PROGRAM, str(DRAWING_MEMORY.most), str(DRAWING_TIME.most + 5), *fonts]
    try:
        done = subprocess.run(command, input=markup.encode(), capture_output=True, timeout=DRAWING_TIME.most)
    except subprocess.TimeoutExpired:
        raise DRAWING_TIME.fault() from None
    except OSError as error:
        raise Fault("svg", f"the SVG renderer cannot start: {error.strerror}", "close other programs") from None
    if done.returncode:
        if b"memory allocation" in done.stderr or b"MemoryError" in done.stderr:
            raise DRAWING_MEMORY.fault()
        why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:120]
        raise Fault("svg", f"it cannot be drawn ({why or 'the renderer stopped'})", FLATTEN)
    log, signature, rest = done.stdout.partition(SIGNATURE)
    _check(log.decode(errors="replace"))
    return signature + rest


def _check(log: str) -> None:
    if codes := list(dict.fromkeys(int(code, 16) for code in _NO_GLYPH.findall(log))):
        listed = ", ".join(f"'{chr(code)}' (U+{code:04X})" for code in codes[:8])
        raise Fault("missing-glyph", f"no bundled font has {listed}", "convert the picture's text to outlines")
    for complaint in _COMPLAINT.findall(log):
        if not _HARMLESS.match(complaint):
            why = re.split(r"\. (?:Fallback|Skipp)", complaint)[0].strip().rstrip(".")
            raise Fault("svg", f"part of it would be drawn wrongly ({why[:120]})", FLATTEN)
