"""What a playtest finds: estimates, each with its sample size and 95% interval."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from cardgen.model.game import Game, Rule

_Z = 1.96


@dataclass(frozen=True)
class Estimate:
    """A share (0 to 1) or a mean. `interval` is None where one sample cannot give one."""

    id: str
    label: str
    unit: Literal["share", "mean"]
    value: float
    samples: int
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Findings:
    """One rule at one player count. `failures` is None for a rule that has no deck check."""

    figures: tuple[Estimate, ...]
    presents: tuple[Estimate, ...] = ()
    failures: tuple[str, ...] | None = None


class Simulator(NamedTuple):
    """Plays one rule. `measure` takes the game, the rule, the player count and a source of chance for each game."""

    measure: Callable[[Game, Rule, int, Iterable[Random]], Findings]
    players: range
    cannot_show: str


def share(id: str, label: str, values: Sequence[int]) -> Estimate:
    """Of true values. With Wilson's interval, which stays honest at 0% and 100%."""
    n, hits = len(values), sum(values)
    centre = (hits + _Z**2 / 2) / (n + _Z**2)
    reach = _Z * math.sqrt(hits * (n - hits) / n + _Z**2 / 4) / (n + _Z**2)
    interval = (centre - reach if hits else 0.0, centre + reach if hits < n else 1.0)
    return Estimate(id, label, "share", hits / n, n, interval)


def mean(id: str, label: str, values: Sequence[int]) -> Estimate:
    n, centre = len(values), sum(values) / len(values)
    if n < 2:
        return Estimate(id, label, "mean", centre, n, None)
    reach = _Z * math.sqrt(sum((value - centre) ** 2 for value in values) / (n - 1) / n)
    return Estimate(id, label, "mean", centre, n, (centre - reach, centre + reach))
