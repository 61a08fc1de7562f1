"""Paths, colours and transforms as PDF operators. Millimetres become points here, and y turns upward."""

from functools import lru_cache

from cardgen.export.pdf.objects import number
from cardgen.model.colours import Separated
from cardgen.model.frame import Colour, Shape
from cardgen.model.geometry import Matrix, Path
from cardgen.model.gradient import plain
from cardgen.model.units import PT

POINTS = 1 / PT
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


def point(x: float, y: float) -> str:
    # Subtracting, unlike negating, never gives -0.
    return f"{number(x * POINTS)} {number(0 - y * POINTS)}"


@lru_cache(maxsize=1024)
def colour(value: Colour, stroke: bool = False) -> str:
    if isinstance(value, Separated):
        if value.spot:
            return f"/{value.spot} CS 1 SCN" if stroke else f"/{value.spot} cs 1 scn"
        return f"{' '.join(map(number, value.inks))} {'K' if stroke else 'k'}"
    # A true grey goes out as grey, so that a printer uses its black ink alone.
    parts, operator = (value[:1], "g") if value[0] == value[1] == value[2] else (value, "rg")
    return " ".join([*(number(part / 255) for part in parts), operator.upper() if stroke else operator])


@lru_cache(maxsize=1024)
def transform(matrix: Matrix) -> str:
    a, b, c, d, e, f = matrix
    linear = (f"{value + 0.0:.6f}".rstrip("0").rstrip(".") for value in (a, -b, -c, d))
    return f"{' '.join(linear)} {point(e, f)} cm"


def outline(path: Path) -> str:
    words = []
    for start, *segments in path:
        words.append(f"{point(*start)} m")
        for segment in segments:
            if len(segment) == 6:
                words.append(f"{point(*segment[:2])} {point(*segment[2:4])} {point(*segment[4:])} c")
            else:
                words.append(f"{point(*segment)} l" if segment else "h")
    return " ".join(words)


def paint(shape: Shape) -> str:
    """Every setting that a shape depends on is given, so none need be restored."""
    stroked = shape.stroke is not None and shape.width > 0
    if not shape.path or not (stroked or shape.fill):
        return ""
    words = [colour(plain(shape.fill))] if shape.fill else []
    if shape.stroke and stroked:
        dash = " ".join(number(length * POINTS) for length in shape.dash) if any(shape.dash) else ""
        words.append(f"{colour(shape.stroke, True)} {number(shape.width * POINTS)} w")
        words.append(f"{_CAPS[shape.cap]} J {_JOINS[shape.join]} j {number(shape.miter_limit)} M [{dash}] 0 d")
    operator = "S" if not shape.fill else ("B" if stroked else "f") + "*" * shape.even_odd
    return " ".join([*words, outline(shape.path), operator])
