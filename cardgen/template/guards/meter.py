"""What one run of a template has used. Work is counted, never timed, so a game passes or fails alike everywhere."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any, TypeVar

from cardgen.model.limits import DIGITS, EXPANSION, LOOP_STEPS, NESTING

T = TypeVar("T")
ITEMS_PER_STEP = 5
_LARGEST = 10**DIGITS.most


class Made(dict[Any, Any]):
    """A mapping that the template built. Unlike a card or other data, its contents count towards its size."""


class Meter:
    __slots__ = ("depth", "escape", "scope", "size", "steps")

    def __init__(self, scope: Mapping[str, object], escape: Callable[[str], str]) -> None:
        self.scope, self.escape = scope, escape
        self.steps = 0.0
        self.size = self.depth = 0


METER: ContextVar[Meter] = ContextVar("meter")


def step(value: T, steps: float = 1) -> T:
    meter = METER.get()
    meter.steps += steps
    if meter.steps > LOOP_STEPS.most:
        raise LOOP_STEPS.fault()
    return value


def room_for(size: float) -> None:
    """Refuse a result before it is built."""
    EXPANSION.check(METER.get().size + size)


def made(value: T) -> T:
    if isinstance(value, int | float):
        if not abs(value) < _LARGEST:
            raise DIGITS.fault()
        return value
    meter = METER.get()
    meter.size += weight(value)
    EXPANSION.check(meter.size)
    return value


def read(value: T, into: type = Made) -> T:
    """Pay for going through a value."""
    keys = len(value) if isinstance(value, Mapping) else 0
    return step(value, (keys + weight(value, into)) / ITEMS_PER_STEP)


def weight(value: Any, into: type = Made, depth: int = 0) -> int:
    """Characters and items, with a shared part counted each time that it appears. Stops once past the limit."""
    if isinstance(value, str | range):
        return len(value) or 1
    if isinstance(value, int | float):
        return 1
    if not isinstance(value, list | tuple):
        if not isinstance(value, into):
            return 1
        mapping: Any = value
        value = [*mapping, *mapping.values()]
    NESTING.check(depth + 1)
    total = 1
    for item in value:
        total += 1 if type(item) is int else weight(item, into, depth + 1)
        if total > EXPANSION.most:
            break
    return total
