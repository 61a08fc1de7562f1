"""A fill that runs from one colour to another."""

from itertools import pairwise
from typing import NamedTuple

from cardgen.model.geometry import Matrix


class Stop(NamedTuple):
    """A colour, `at` a share of the way along a gradient."""

    at: float
    colour: tuple[int, int, int]
    opacity: float = 1.0


class Gradient(NamedTuple):
    """Its `stops` are in order, from exactly 0 to exactly 1, and the colours at its ends run on past them.

    It runs from x = 0 to x = 1, or if `radial`, from the origin to the unit circle. `matrix` lays that on the shape.
    """

    stops: tuple[Stop, ...]
    radial: bool
    matrix: Matrix

    @property
    def opaque(self) -> bool:
        return all(stop.opacity == 1 for stop in self.stops)

    @property
    def mean_opacity(self) -> float:
        return sum(weight for _, weight in self._weights())

    @property
    def mean(self) -> tuple[int, int, int]:
        """The one colour that stands for it. A stop counts for as much as it shows."""
        total, weights = self.mean_opacity, self._weights()
        if not total:
            return self.stops[0].colour
        red, green, blue = (sum(stop.colour[band] * weight / total for stop, weight in weights) for band in range(3))
        return round(red), round(green), round(blue)

    def _weights(self) -> list[tuple[Stop, float]]:
        weights = []
        for start, end in pairwise(self.stops):
            half = (end.at - start.at) / 2
            weights += [(start, half * start.opacity), (end, half * end.opacity)]
        return weights


def plain(paint: tuple[int, int, int] | Gradient) -> tuple[int, int, int]:
    """A colour as it is, and a gradient as its mean."""
    return paint.mean if isinstance(paint, Gradient) else paint
