"""A fill as it is typed: a colour, or a gradient as CSS writes one."""

import math
import re
from typing import NamedTuple

from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.model.colours import css_colour
from cardgen.model.frame import Colour
from cardgen.model.geometry import Matrix
from cardgen.model.gradient import Gradient, Stop
from cardgen.model.units import Box
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

_GRADIENT = r"(linear|radial)-gradient ?\((.*)\);?"
# A comma that is not inside a colour such as rgb(…).
_COMMA = r",(?![^(]*\))"
_FIGURES = r"-?(?:[0-9]{1,4}(?:\.[0-9]+)?|\.[0-9]+)"
_STOP = rf"(#\w+|[a-z]+(?:\([^()]*\))?)((?: {_FIGURES}%| 0){{0,2}})"
_ANGLE = rf"({_FIGURES})deg"
_CENTRE = r"(circle|ellipse)? ?(closest-side|farthest-corner)? ?(?:at (\S+)(?: (\S+))?)?"
_SIDES = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
_SHARES = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
# In mm. A gradient on a box with no width would have no direction.
_THINNEST = 0.01


class Wash(NamedTuple):
    """A colour that lets what is under it show."""

    colour: Colour
    opacity: float

    def on_paper(self) -> Colour:
        red, green, blue = (round(255 + (level - 255) * self.opacity) for level in self.colour)
        return red, green, blue


class Linear(NamedTuple):
    """It runs along `heading`, or if that is to a `corner`, so that the two other corners are half way."""

    stops: tuple[Stop, ...]
    heading: tuple[float, float] = (0, 1)
    corner: bool = False

    def over(self, box: Box) -> Gradient:
        width, height = max(box.width, _THINNEST), max(box.height, _THINNEST)
        right, down = self.heading
        if self.corner:
            diagonal = math.hypot(width, height)
            right, down = right * height / diagonal, down * width / diagonal
        length = abs(width * right) + abs(height * down)
        x, y = box.centre
        run, fall = right * length, down * length
        return Gradient(self.stops, False, Matrix(run, fall, -fall, run, x - run / 2, y - fall / 2))


class Radial(NamedTuple):
    """`centre` is in shares of the box. It ends at the furthest corner, or else at the `nearest` side."""

    stops: tuple[Stop, ...]
    centre: tuple[float, float] = (0.5, 0.5)
    circle: bool = False
    nearest: bool = False

    def over(self, box: Box) -> Gradient:
        left, top = self.centre[0] * box.width, self.centre[1] * box.height
        pick = min if self.nearest else max
        across = max(pick(abs(left), abs(box.width - left)), _THINNEST)
        down = max(pick(abs(top), abs(box.height - top)), _THINNEST)
        if self.circle and self.nearest:
            across = down = min(across, down)
        elif self.circle:
            across = down = math.hypot(across, down)
        elif not self.nearest:
            across, down = across * math.sqrt(2), down * math.sqrt(2)
        return Gradient(self.stops, True, Matrix(across, 0, 0, down, box.x + left, box.y + top))


def laid_on(fill: Colour | Wash | Linear | Radial | None, box: Box) -> Colour | Gradient | None:
    """A fill as a frame holds it."""
    if isinstance(fill, Wash):
        return fill.on_paper()
    return fill.over(box) if isinstance(fill, Linear | Radial) else fill


def _fill(value: object) -> object:
    if not isinstance(value, str) or "gradient" not in value.lower():
        colour, opacity = kinds.colour_and_opacity(value)
        return Wash(colour, opacity) if colour and opacity < 1 else colour
    found = re.fullmatch(_GRADIENT, " ".join(value.lower().split()))
    if not found:
        hint = msg('write "linear-gradient(to right, white, #036)" or "radial-gradient(white, #036)", in quotes')
        raise kinds.wrong(value, msg("a gradient"), hint)
    limits.GRADIENT_STOPS.check(found[2].count(",") / 4)
    parts = [part.strip() for part in re.split(_COMMA, found[2])]
    if found[1] == "linear":
        return _linear(parts)
    return _radial(parts)


def _linear(parts: list[str]) -> Linear:
    first, *rest = parts
    if angle := re.fullmatch(_ANGLE, first):
        radians = math.radians(float(angle[1]))
        return Linear(_stops(rest), (round(math.sin(radians), 12), round(-math.cos(radians), 12)))
    if not re.match(r"to |[-.0-9]", first):
        return Linear(_stops(parts))
    sides = [_SIDES.get(word, (0, 0)) for word in first.split()[1:]]
    right, down = sum(side[0] for side in sides), sum(side[1] for side in sides)
    if not sides or (abs(right), abs(down)).count(1) != len(sides):
        raise kinds.wrong(first, msg("a direction"), msg("write one such as `to right`, `to top left` or `45deg`"))
    return Linear(_stops(rest), (right, down), corner=len(sides) == 2)


def _radial(parts: list[str]) -> Radial:
    first, *rest = parts
    if not re.match(r"circle|ellipse|closest|farthest|at |[-.0-9]", first):
        return Radial(_stops(parts))
    found = re.fullmatch(_CENTRE, first)
    if not found:
        raise _no_centre(first)
    x, y = found[3] or "center", found[4] or "center"
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    return Radial(_stops(rest), (_share(x), _share(y)), found[1] == "circle", found[2] == "closest-side")


def _share(word: str) -> float:
    if word in _SHARES:
        return _SHARES[word]
    if not re.fullmatch(f"{_FIGURES}%|0", word):
        raise _no_centre(word)
    return float(word.removesuffix("%")) / 100


def _no_centre(typed: str) -> Fault:
    hint = msg("write one such as `circle`, `closest-side` or `circle at 30% 40%`")
    return kinds.wrong(typed, msg("a gradient's shape and centre"), hint)


def _stops(parts: list[str]) -> tuple[Stop, ...]:
    if len(parts) < 2:
        raise Fault("value", msg("a gradient needs two colours or more"), msg("put commas between its colours"))
    limits.GRADIENT_STOPS.check(len(parts))
    paints = []
    places: list[float | None] = []
    for part in parts:
        found = re.fullmatch(_STOP, part)
        paint = css_colour(found[1]) if found else None
        if not found or not paint:
            hint = msg("write a colour, and perhaps how far along it lies, as in `#c0392b 40%`")
            raise kinds.wrong(part, msg("a colour"), hint)
        shares = [_share(word) for word in found[2].split()]
        if not all(0 <= share <= 1 for share in shares):
            raise kinds.wrong(part, msg("a place from 0% to 100%"), msg("keep each colour within the gradient"))
        paints += [paint] * max(len(shares), 1)
        places += shares or [None]
    stops = [Stop(at, *paint) for at, paint in zip(_spread(places), paints, strict=True)]
    stops = [stops[0]._replace(at=0.0), *stops, stops[-1]._replace(at=1.0)]
    return tuple(dict.fromkeys(_without_fringes(stops)))


def _spread(places: list[float | None]) -> list[float]:
    """Stops with no place lie evenly between those that have one, and none lies before the one that it follows."""
    spread = [places[0] or 0.0]
    for index, place in enumerate(places[1:], 2):
        if place is not None or index == len(places):
            start, waiting = spread[-1], index - len(spread)
            end = 1.0 if place is None else max(place, start)
            spread += [*(start + (end - start) * step / waiting for step in range(1, waiting)), end]
    return spread


def _without_fringes(stops: list[Stop]) -> list[Stop]:
    """`transparent` is clear black, which would grey a fade. On each side, it takes its neighbour's colour."""
    mended = []
    for index, stop in enumerate(stops):
        if stop.opacity:
            mended.append(stop)
            continue
        for neighbour in stops[max(index - 1, 0)], stops[min(index + 1, len(stops) - 1)]:
            mended.append(stop._replace(colour=neighbour.colour))
    return mended


FILL = Kind(_fill, {"type": "string", "pattern": f"{kinds.COLOUR.schema['pattern']}|^(linear|radial)-gradient"})
