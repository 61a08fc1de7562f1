"""Ink that reaches the cut runs on past it, so that a slightly wrong cut shows no strip of paper."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cardgen.check.contrast import differs
from cardgen.check.findings import Finding
from cardgen.check.marks import Mark
from cardgen.check.rendering import only, pull
from cardgen.model.frame import Frame
from cardgen.model.geometry import Point
from cardgen.model.outline import corners, holds
from cardgen.model.units import BLEED, Box, Size
from cardgen.runtime.messages import msg

# In mm: ink this near the cut reaches it, and must then go on at least this far.
_REACHES = 0.25
_GOES_ON = 1.4
# A slanting edge moves along the cut as it leaves the card, so the bleed is looked for this many stations each way.
_DRIFT = 4
_SHORTEST_STRIP = 3
_PER_MM = 10

# Cards share most of their marks, and one proof of each is enough.
_verdicts: WeakKeyDictionary[Mark, bool] = WeakKeyDictionary()


class _Station(NamedTuple):
    """A place on the cut, one of about one to the mm, seen from just inside and from the bleed."""

    inside: Point
    outside: Point


def check_bleed(frame: Frame, marks: Sequence[Mark], shape: str) -> Iterator[Finding]:
    for mark in marks:
        if mark.is_text:
            continue
        if mark not in _verdicts:
            _verdicts[mark] = _may_stop_short(mark, shape, frame.size) and _stops_short(frame, marks, mark, shape)
        if _verdicts[mark]:
            message = msg("this {kind} ends at the cut, so it has no bleed", kind=mark.origin.kind)
            hint = msg("run it {bleed:g} mm past the cut, or a slightly wrong cut will show a strip beside it")
            yield Finding("bleed", message, hint.given(bleed=BLEED), mark)


def _may_stop_short(mark: Mark, shape: str, size: Size) -> bool:
    fences = [mark.box, *(clip.box for clip in mark.setting.clips)]
    if any(holds(shape, size, fence, -_REACHES) for fence in fences):
        return False
    probes = _probes(shape, size, mark.box)
    # Most marks at the cut do run past it, which the first look then tells.
    return any(not mark.touches(outside) and mark.touches(inside) for inside, outside in probes)


@lru_cache(maxsize=256)
def _probes(shape: str, size: Size, within: Box) -> list[tuple[Box, Box]]:
    """A speck at both points of each station that lies in a box."""
    return [(inside, outside) for inside, outside in _specks(shape, size) if within.meets(inside)]


@lru_cache(maxsize=16)
def _specks(shape: str, size: Size) -> list[tuple[Box, Box]]:
    speck = 0.01
    return [(Box(*at.inside, 0, 0).grown(speck), Box(*at.outside, 0, 0).grown(speck)) for at in _stations(shape, size)]


def _stops_short(frame: Frame, marks: Sequence[Mark], mark: Mark, shape: str) -> bool:
    others = [other for other in marks if other is not mark and not other.is_text]
    printed, without = pull([only(frame, [*others, mark]), only(frame, others)], frame.box.grown(BLEED), _PER_MM)
    stations = _stations(shape, frame.size)
    beyond = [printed[printed.index(*station.outside)] for station in stations]
    goes_on = [
        differs(colour, without[printed.index(*at.outside)]) for colour, at in zip(beyond, stations, strict=True)
    ]
    strip = 0
    for number, station in enumerate(stations):
        index = printed.index(*station.inside)
        reaches = differs(printed[index], without[index]) and differs(printed[index], beyond[number])
        nearby = (goes_on[(number + step) % len(stations)] for step in range(-_DRIFT, _DRIFT + 1))
        strip = strip + 1 if reaches and not any(nearby) else 0
        if strip >= _SHORTEST_STRIP:
            return True
    return False


@lru_cache(maxsize=16)
def _stations(shape: str, size: Size) -> list[_Station]:
    polygon = corners(shape, size)
    stations = []
    for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]]):
        length = math.dist((x0, y0), (x1, y1))
        out_x, out_y = (y1 - y0) / length, (x0 - x1) / length
        count = math.ceil(length)
        for step in range(count):
            along = (step + 0.5) / count
            x, y = x0 + (x1 - x0) * along, y0 + (y1 - y0) * along
            inside = x - out_x * _REACHES, y - out_y * _REACHES
            stations.append(_Station(inside, (x + out_x * _GOES_ON, y + out_y * _GOES_ON)))
    return stations
