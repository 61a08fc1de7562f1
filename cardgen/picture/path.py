"""SVG path data, read strictly: a renderer would draw up to the first slip and say nothing."""

import math
import re
from collections.abc import Iterator

from cardgen.model.geometry import Matrix, Path, Segment, turn
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

NUMBER = r"[-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+"
FARTHEST = 1e9

_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7, "Z": 0}
_COMMAND = re.compile(r"(.)\s*+([^MLHVCSQTAZmlhvcsqtaz]*+)", re.DOTALL)
# A stray character matches too, as an empty number.
_ARGUMENT = re.compile(rf"({NUMBER})\s*+,?+\s*+|.", re.DOTALL)


def parse_path(d: str) -> Path:
    """The lines and cubic curves that `d` describes."""
    subpaths: list[list[Segment]] = []
    x = y = 0.0
    control, previous = (x, y), ""
    for command, values in _commands(d.strip()):
        kind = command.upper()
        if command != kind:
            offsets = {"H": (x,), "V": (y,), "A": (0, 0, 0, 0, 0, x, y)}.get(kind) or (x, y) * 3
            values = [value + offset for value, offset in zip(values, offsets, strict=False)]

        if kind == "M":
            subpaths.append([])
        elif previous == "Z":
            subpaths.append([(x, y)])
        if kind in "CSQT":
            if kind in "ST":
                mirrored = previous in ("CS" if kind == "S" else "QT")
                values[:0] = (2 * x - control[0], 2 * y - control[1]) if mirrored else (x, y)
            control = values[-4], values[-3]
            if kind in "QT":
                qx, qy, ex, ey = values
                values = [(x + 2 * qx) / 3, (y + 2 * qy) / 3, (ex + 2 * qx) / 3, (ey + 2 * qy) / 3, ex, ey]
        elif kind in "HV":
            values = [values[0], y] if kind == "H" else [x, values[0]]
        subpaths[-1] += _arc(x, y, values) if kind == "A" else [tuple(values)]
        x, y = values[-2:] or subpaths[-1][0]
        previous = kind
    return tuple(tuple(segments) for segments in subpaths if len(segments) > 1)


def _commands(d: str) -> Iterator[tuple[str, list[float]]]:
    """Each with its own numbers. A command that is given more repeats, and a move goes on as a line."""
    if d and d[0] not in "Mm":
        raise _malformed(d)
    for command, typed in _COMMAND.findall(d):
        words, count = _ARGUMENT.findall(typed), _COUNTS[command.upper()]
        try:
            values = list(map(float, _with_flags_apart(words) if count == 7 else words))
        except ValueError:
            raise _malformed(command + typed) from None
        if math.hypot(*values) > FARTHEST:
            raise _malformed(command + typed)
        if len(values) == count:
            yield command, values
        elif values and count and len(values) % count == 0:
            for start in range(0, len(values), count):
                yield command, values[start : start + count]
                command = {"M": "L", "m": "l"}.get(command, command)
        else:
            raise _malformed(command + typed)


def _with_flags_apart(words: list[str]) -> list[str]:
    """An arc's two flags are single digits, which need nothing after them."""
    parted: list[str] = []
    for word in words:
        while len(parted) % 7 in (3, 4) and len(word) > 1:
            parted.append(word[0])
            word = word[1:]
        parted.append(word)
    if not {*parted[3::7], *parted[4::7]} <= {"0", "1"}:
        raise ValueError(words)
    return parted


def moved(path: Path, matrix: Matrix) -> Path:
    a, b, c, d, e, f = matrix
    subpaths = []
    for subpath in path:
        segments = []
        for segment in subpath:
            if len(segment) == 6:
                x1, y1, x2, y2, x, y = segment
                controls = a * x1 + c * y1 + e, b * x1 + d * y1 + f, a * x2 + c * y2 + e, b * x2 + d * y2 + f
                segment = (*controls, a * x + c * y + e, b * x + d * y + f)
            elif segment:
                x, y = segment
                segment = a * x + c * y + e, b * x + d * y + f
            segments.append(segment)
        subpaths.append(tuple(segments))
    return tuple(subpaths)


def _malformed(text: str) -> Fault:
    hint = msg("start with M, and give each command all its numbers, as in 'M0 0 L10 0 L5 8 Z'")
    return Fault("path", msg("the path data cannot be read at '{text}'", text=text[:24].strip()), hint)


def _arc(x: float, y: float, values: list[float]) -> list[Segment]:
    """An elliptical arc as curves, worked out where the ellipse is the unit circle."""
    rx, ry, degrees, large, sweep, ex, ey = values
    rx, ry = abs(rx), abs(ry)
    if (x, y) == (ex, ey):
        return []
    if min(rx, ry, math.hypot(x - ex, y - ey)) < 1 / FARTHEST:
        return [(ex, ey)]
    hx, hy = turn(-degrees).point((x - ex) / 2, (y - ey) / 2)
    grow = max(1.0, math.hypot(hx / rx, hy / ry))
    rx, ry = rx * grow, ry * grow
    hx, hy = hx / rx, hy / ry
    half = min(1.0, math.hypot(hx, hy))
    reach = math.sqrt(1 - half * half) / half * (1 if large != sweep else -1)
    cx, cy = reach * hy, -reach * hx
    first = math.atan2(hy - cy, hx - cx)
    angle = (math.tau - 2 * math.asin(half) if large else 2 * math.asin(half)) * (1 if sweep else -1)
    back = Matrix(rx, 0, 0, ry, cx * rx, cy * ry).then(turn(degrees)).then(Matrix(e=(x + ex) / 2, f=(y + ey) / 2))
    steps = max(1, math.ceil(abs(angle) / (math.pi / 2) - 1e-6))
    handle = 4 / 3 * math.tan(angle / steps / 4)
    curves: list[Segment] = []
    for step in range(steps):
        start, stop = first + angle * step / steps, first + angle * (step + 1) / steps
        c0, s0, c1, s1 = math.cos(start), math.sin(start), math.cos(stop), math.sin(stop)
        end = (ex, ey) if step == steps - 1 else back.point(c1, s1)
        curves.append(
            back.point(c0 - handle * s0, s0 + handle * c0) + back.point(c1 + handle * s1, s1 - handle * c1) + end
        )
    return curves
