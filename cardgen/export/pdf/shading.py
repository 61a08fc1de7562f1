"""Gradients as PDF shadings."""

from collections.abc import Callable
from itertools import pairwise
from typing import cast

from cardgen.export.pdf.objects import number
from cardgen.export.pdf.operators import POINTS
from cardgen.model.colours import Separated
from cardgen.model.gradient import Gradient, Stop


def colours(gradient: Gradient) -> str:
    """The shading of its colours, under the gradient's own matrix."""
    if isinstance(gradient.stops[0].colour, Separated):
        return _shading(gradient, "DeviceCMYK", lambda stop: " ".join(map(number, cast(Separated, stop.colour).inks)))
    # A true grey goes out as grey, so that a printer uses its black ink alone.
    if all(len(set(stop.colour)) == 1 for stop in gradient.stops):
        return _shading(gradient, "DeviceGray", lambda stop: number(stop.colour[0] / 255))
    return _shading(gradient, "DeviceRGB", lambda stop: " ".join(number(level / 255) for level in stop.colour))


def opacities(gradient: Gradient) -> str:
    """The shading for its soft mask, which is white where it is opaque."""
    return _shading(gradient, "DeviceGray", lambda stop: number(stop.opacity))


def _shading(gradient: Gradient, space: str, levels: Callable[[Stop], str]) -> str:
    spans = [(start, end) for start, end in pairwise(gradient.stops) if number(start.at) != number(end.at)]
    ramps = "".join(
        f"<</FunctionType 2/Domain[0 1]/N 1/C0[{levels(start)}]/C1[{levels(end)}]>>" for start, end in spans
    )
    joints = " ".join(number(start.at) for start, _ in spans[1:])
    function = f"<</FunctionType 3/Domain[0 1]/Functions[{ramps}]/Bounds[{joints}]/Encode[{'0 1 ' * len(spans)}]>>"
    unit = f"{POINTS:.6f}"
    course = f"/ShadingType 3/Coords[0 0 0 0 0 {unit}]" if gradient.radial else f"/ShadingType 2/Coords[0 0 {unit} 0]"
    return f"<<{course}/ColorSpace/{space}/Function{function}/Extend[true true]>>"
