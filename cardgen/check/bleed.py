"""Ink that reaches the cut runs on past it, so that a slightly wrong cut shows no strip of paper."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cardgen.check.ground import Paper, differs
from cardgen.check.marks import Cover, Mark
from cardgen.check.scene import Finding, FlatScene, Scenes, render, stacked
from cardgen.model.geometry import extent
from cardgen.model.outline import corners, holds
from cardgen.model.units import BLEED, Box, Size
from cardgen.runtime.messages import msg

# In mm: ink this near the cut reaches it, and must then go on at least this far.
_REACHES, _GOES_ON = 0.25, 1.4
# A slanting edge moves along the cut as it leaves the card, so the bleed is looked for this many stations each way.
_DRIFT = 4
_SHORTEST_STRIP = 3
_PER_MM = 10
# A place on the cut, one of about one to the mm: a speck just inside it, and another in the bleed.
_Station = tuple[Box, Box]


def check_bleed(scene: FlatScene, shape: str) -> Iterator[Finding]:
    known, size = scene.known, scene.frame.size
    for index, mark in enumerate(scene.marks):
        if (
            mark.is_text
            or holds(shape, size, mark.box, -_REACHES)
            or not known.recall(_may_stop, known, mark, shape, size)
        ):
            continue
        below, above = scene.around(mark.box.grown(BLEED + _DRIFT), index, index)
        others = [
            other for other in below + above if not other.is_text and not holds(shape, size, other.box, -_REACHES)
        ]
        if known.recall(_stops_short, mark, tuple(others), scene.frame.background, shape, size):
            message = msg("this {kind} ends at the cut, so it has no bleed", kind=mark.origin.kind)
            hint = msg("run it {bleed:g} mm past the cut, or a slightly wrong cut will show a strip beside it")
            yield Finding("bleed", message, hint.given(bleed=BLEED), mark)


def _may_stop(known: Scenes, mark: Mark, shape: str, size: Size) -> bool:
    if any(holds(shape, size, clip.box, -_REACHES) for clip in mark.setting.clips):
        return False
    for stations, all_inside, all_outside in known.recall(_sides, shape, size):
        # Most marks at the cut do run past it, which one look at the whole side tells.
        if not mark.box.meets(all_inside) or any(layer.cover is Cover.ALL for layer in mark.layers(all_outside)):
            continue
        if any(mark.layers(inside) and not mark.layers(outside) for inside, outside in stations):
            return True
    return False


def _stops_short(mark: Mark, others: Sequence[Mark], background: Paper | None, shape: str, size: Size) -> bool:
    views = [stacked(size, background, marks) for marks in ([*others, mark], others)]
    printed, without = render(views, Box(0, 0, *size).grown(BLEED), _PER_MM)
    stations = [(inside.centre, outside.centre) for side, *_ in _sides(shape, size) for inside, outside in side]
    goes_on = [differs(printed.at(*outside), without.at(*outside)) for _, outside in stations]
    strip = 0
    for number, (inside, outside) in enumerate(stations):
        ink = printed.at(*inside)
        reaches = differs(ink, without.at(*inside)) and differs(ink, printed.at(*outside))
        nearby = (goes_on[(number + step) % len(stations)] for step in range(-_DRIFT, _DRIFT + 1))
        strip = strip + 1 if reaches and not any(nearby) else 0
        if strip >= _SHORTEST_STRIP:
            return True
    return False


def _sides(shape: str, size: Size) -> list[tuple[list[_Station], Box, Box]]:
    """The stations along each straight stretch, with the boxes round their inner specks and their outer ones."""
    polygon = corners(shape, size)
    sides = []
    for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]]):
        length = math.dist((x0, y0), (x1, y1))
        out_x, out_y, count = (y1 - y0) / length, (x0 - x1) / length, math.ceil(length)
        points = [
            (x0 + (x1 - x0) * (step + 0.5) / count, y0 + (y1 - y0) * (step + 0.5) / count) for step in range(count)
        ]
        inner, outer = (
            [Box(x + out_x * by, y + out_y * by, 0, 0).grown(0.01) for x, y in points] for by in (-_REACHES, _GOES_ON)
        )
        sides.append(
            (list(zip(inner, outer, strict=True)), extent([inner[0], inner[-1]]), extent([outer[0], outer[-1]]))
        )
    return sides
