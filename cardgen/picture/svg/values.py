"""Lengths, colours and transforms. Each reader raises ValueError for what it does not fully understand."""

import math
import re
from functools import lru_cache

from cardgen.model.colours import css_colour
from cardgen.model.frame import Colour
from cardgen.model.geometry import IDENTITY, Matrix, turn
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.path import FARTHEST, NUMBER

_NUMBER = re.compile(NUMBER)
_LENGTH = re.compile(rf"({NUMBER})(px|pt|pc|mm|cm|in|%|)")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / INCH, "cm": 96 / 2.54, "in": 96}
_TRANSFORM = re.compile(r"(\w++)\s*+\(([^()]*+)\)[\s,]*+")
_ALIGN = re.compile(r"(?:none|x(Min|Mid|Max)Y(Min|Mid|Max))(?:\s+(meet|slice))?")


def numbers(text: str) -> list[float]:
    found = [float(word) for word in _NUMBER.findall(text)]
    if _NUMBER.sub("", text).strip(", \t\r\n") or any(abs(number) > FARTHEST for number in found):
        raise ValueError(text)
    return found


@lru_cache(maxsize=512)
def length(text: str, whole: float | None = None) -> float:
    """In user units. A percentage is of `whole`."""
    if not (match := _LENGTH.fullmatch(text)) or abs(number := float(match[1])) > FARTHEST:
        raise ValueError(text)
    if match[2] != "%":
        return number * _PIXELS[match[2]]
    if whole is None:
        raise ValueError(text)
    return number * whole / 100


def share(text: str) -> float:
    """An opacity, from 0 to 1."""
    return min(1.0, max(0.0, length(text, 1)))


@lru_cache(maxsize=512)
def colour(text: str) -> tuple[Colour, float]:
    """A colour and its opacity."""
    # Inkscape follows a colour with its value in a press profile.
    text = text.partition(" icc-color(")[0]
    found = css_colour(text) or css_colour(_respelt(text))
    if not found:
        raise ValueError(text)
    return found


def _respelt(text: str) -> str:
    """In CSS's own spelling, a colour that mixes its separators or units, or is in hsv."""
    space, first, second, third, *rest = re.findall(r"[^\s,/()]+", text.lower())
    (alpha,) = map(share, rest or ["1"])
    if space in ("rgb", "rgba"):
        first, second, third = (str(length(part, 255)) for part in (first, second, third))
    elif space in ("hsv", "hsb"):
        import colorsys

        levels = colorsys.hsv_to_rgb(length(first) / 360, share(second), share(third))
        space, first, second, third = "rgb", *(str(255 * level) for level in levels)
    return f"{space}({first} {second} {third} / {alpha})"


def transform(text: str) -> Matrix:
    matrix, at = IDENTITY, 0
    while at < len(text) and text != "none":
        if not (found := _TRANSFORM.match(text, at)):
            raise ValueError(text)
        match found[1], numbers(re.sub(r"(?<=[0-9])(px|deg)", "", found[2])):
            case "matrix", [_, _, _, _, _, _] as six:
                step = Matrix(*six)
            case "translate", [x, *rest] if len(rest) < 2:
                step = Matrix(e=x, f=rest[0] if rest else 0)
            case "scale", [x, *rest] if len(rest) < 2:
                step = Matrix(a=x, d=rest[0] if rest else x)
            case "rotate", [degrees, *rest] if len(rest) in (0, 2):
                step = turn(degrees, *rest)
            case "skewX", [degrees]:
                step = Matrix(c=math.tan(math.radians(degrees)))
            case "skewY", [degrees]:
                step = Matrix(b=math.tan(math.radians(degrees)))
            case _:
                raise ValueError(text)
        matrix, at = step.then(matrix), found.end()
    return matrix


def view_box(text: str) -> Box:
    box = numbers(text)
    if len(box) != 4 or min(box[2:]) < 1 / FARTHEST:
        raise ValueError(text)
    return Box(*box)


def fitted(box: Box, size: Size, preserve_aspect: str) -> Matrix:
    """What maps a view box into a viewport."""
    if not (match := _ALIGN.fullmatch(preserve_aspect or "xMidYMid")):
        raise ValueError(preserve_aspect)
    x, y, width, height = box
    across, down = size.width / width, size.height / height
    if match[1]:
        across = down = (max if match[3] == "slice" else min)(across, down)
    left, top = ({"Mid": 0.5, "Max": 1}.get(word, 0) for word in (match[1], match[2]))
    left, top = left * (size.width - width * across), top * (size.height - height * down)
    return Matrix(across, 0, 0, down, left - x * across, top - y * down)
