"""What one run of a template has used. Work is counted, never timed, so a game passes or fails alike everywhere.

Three things are metered: a loop's turns, calls, and output. A filter, a test, a comparison, and anything that builds
text or a list is a call. It pays in steps for what it reads, and in size for what it makes.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any, TypeVar

from jinja2 import Undefined

from cardgen.runtime.limits import DIGITS, EXPANSION, LOOP_STEPS, NESTING

T = TypeVar("T")
Function = Callable[..., Any]
_ITEMS_PER_STEP = 5
# Reading this many characters costs no more than the call or the turn that does it.
_SHORT = 40
_LARGEST = 10**DIGITS.most


class Made(dict[Any, Any]):
    """A mapping that the template built. Unlike a card or other data, its contents count towards its size."""


class Meter:
    """Only a document has an `escape`. `words` are those that the template's comparisons spell out."""

    def __init__(self, scope: Mapping[str, Any], escape: Callable[[str], str] | None, words: set[object]) -> None:
        self.scope, self.escape, self.words = scope, escape, words
        self.steps = 0.0
        self.size = self.depth = 0
        self.line = 1


RUN: ContextVar[Meter] = ContextVar("run")


def metered(function: Function, /, *args: Any, **kwargs: Any) -> Any:
    """Calls a filter, test, method or function. A generator is run out here, so that it is paid for."""
    step()
    for value in (*args, *kwargs.values()):
        read(value)
    result = function(*args, **kwargs)
    return made(list(result) if hasattr(result, "__next__") else result)


def step(steps: float = 1) -> None:
    run = RUN.get()
    run.steps += steps
    if run.steps > LOOP_STEPS.most:
        raise LOOP_STEPS.fault()


def room_for(size: float) -> None:
    """Refuse a result before it is built."""
    EXPANSION.check(RUN.get().size + size)


def made(value: T) -> T:
    if not isinstance(value, (int, float)):
        run = RUN.get()
        run.size += _weight(value, Made)
        EXPANSION.check(run.size)
    elif not abs(value) < _LARGEST:
        raise DIGITS.fault()
    return value


def defined(value: T) -> T:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    return value


def read(value: T, into: type = Made) -> T:
    """Pay for going through a value, and through any mapping in it of the type `into`."""
    if isinstance(value, (int, float)) or (isinstance(value, str) and len(value) <= _SHORT):
        return value
    items = _weight(defined(value), into)
    if isinstance(value, Mapping):
        items += len(value)
    step(items / _ITEMS_PER_STEP)
    return value


def _weight(value: Any, into: Any, depth: int = 1) -> int:
    """Characters and items, with a shared part counted each time that it appears. Stops once past the limit."""
    if isinstance(value, (str, range)):
        return len(value) or 1
    if isinstance(value, into):
        value = [*value, *value.values()]
    elif not isinstance(value, (list, tuple)):
        return 1
    NESTING.check(depth)
    total = 1
    for item in value:
        if isinstance(item, str):
            total += len(item) or 1
        else:
            total += _weight(item, into, depth + 1) if isinstance(item, (list, tuple, range, into)) else 1
        if total > EXPANSION.most:
            break
    return total
