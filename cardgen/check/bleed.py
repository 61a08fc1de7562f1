"""Ink that reaches the cut runs on past it, so that a slightly wrong cut shows no strip of paper."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardgen.check.contrast import differs
from cardgen.check.marks import Finding, Mark
from cardgen.check.regions import Cover
from cardgen.check.rendering import render, stacked
from cardgen.check.scene import FlatScene, Scenes
from cardgen.model.frame import Colour
from cardgen.model.geometry import Point, around
from cardgen.model.gradient import Gradient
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
_SPECK = 0.01


class _Station(NamedTuple):
    """A place on the cut, one of about one to the mm, seen from just inside and from the bleed."""

    inside: Point
    outside: Point


class _Side(NamedTuple):
    """The stations along one straight stretch, and the boxes round their points."""

    stations: list[_Station]
    inside: Box
    outside: Box


def check_bleed(scene: FlatScene, shape: str) -> Iterator[Finding]:
    known, frame = scene.known, scene.frame
    for mark in scene.marks:
        if mark.is_text or not known.recall(_may_stop_short, known, mark, shape, frame.size):
            continue
        near = [scene.marks[index] for index in scene.near(mark.box.grown(BLEED + _DRIFT))]
        others = tuple(other for other in near if other is not mark and not other.is_text)
        others = tuple(other for other in others if not holds(shape, frame.size, other.box, -_REACHES))
        if known.recall(_stops_short, mark, others, frame.background, shape, frame.size):
            message = msg("this {kind} ends at the cut, so it has no bleed", kind=mark.origin.kind)
            hint = msg("run it {bleed:g} mm past the cut, or a slightly wrong cut will show a strip beside it")
            yield Finding("bleed", message, hint.given(bleed=BLEED), mark)


def _may_stop_short(known: Scenes, mark: Mark, shape: str, size: Size) -> bool:
    fences = [mark.box, *(clip.box for clip in mark.setting.clips)]
    if any(holds(shape, size, fence, -_REACHES) for fence in fences):
        return False
    for side in known.recall(_sides, shape, size):
        # Most marks at the cut do run past it, which one look at the whole side tells.
        if not mark.box.meets(side.inside) or any(layer.cover is Cover.ALL for layer in mark.layers(side.outside)):
            continue
        if any(mark.touches(_speck(at.inside)) and not mark.touches(_speck(at.outside)) for at in side.stations):
            return True
    return False


def _speck(point: Point) -> Box:
    return Box(point[0] - _SPECK, point[1] - _SPECK, 2 * _SPECK, 2 * _SPECK)


def _stops_short(
    mark: Mark, others: Sequence[Mark], background: Colour | Gradient | None, shape: str, size: Size
) -> bool:
    views = [stacked(size, background, marks) for marks in ([*others, mark], others)]
    printed, without = render(views, Box(0, 0, *size).grown(BLEED), _PER_MM)
    stations = [station for side in _sides(shape, size) for station in side.stations]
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


def _sides(shape: str, size: Size) -> list[_Side]:
    polygon = corners(shape, size)
    sides = []
    for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]]):
        length = math.dist((x0, y0), (x1, y1))
        out_x, out_y = (y1 - y0) / length, (x0 - x1) / length
        count = math.ceil(length)
        stations = []
        for step in range(count):
            along = (step + 0.5) / count
            x, y = x0 + (x1 - x0) * along, y0 + (y1 - y0) * along
            inside = x - out_x * _REACHES, y - out_y * _REACHES
            stations.append(_Station(inside, (x + out_x * _GOES_ON, y + out_y * _GOES_ON)))
        sides.append(_Side(stations, *(around(points).grown(_SPECK) for points in zip(*stations, strict=True))))
    return sides
