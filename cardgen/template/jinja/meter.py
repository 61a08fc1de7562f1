"""What one run of a template has used. Work is counted, never timed, so a game passes or fails alike everywhere.

Three things are metered: a loop's turns, calls, and output. A filter, a test, a comparison, and anything that builds
text or a list is a call. It pays in steps for what it reads, and in size for what it makes.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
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


@dataclass(slots=True)
class Usage:
    scope: Mapping[str, object]
    # Only a document has one.
    escape: Callable[[str], str] | None
    # Gives the words that its comparisons spell out.
    words: Callable[[], frozenset[str]]
    steps: float = 0
    size: int = 0
    depth: int = 0


RUN: ContextVar[Usage] = ContextVar("run")


def metered(function: Function) -> Function:
    """The guard on every filter, test, method and function. A generator is run out here, so that it is paid for."""
    start = int(hasattr(function, "jinja_pass_arg"))

    def call(*args: Any, **kwargs: Any) -> Any:
        step()
        for value in (*args[start:], *kwargs.values()):
            read(value)
        result = function(*args, **kwargs)
        return made(list(result) if hasattr(result, "__next__") else result)

    if start:
        vars(call).update(jinja_pass_arg=vars(function)["jinja_pass_arg"])
    return call


def step(steps: float = 1) -> bool:
    run = RUN.get()
    run.steps += steps
    if run.steps > LOOP_STEPS.most:
        raise LOOP_STEPS.fault()
    return True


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
    items = _weight(value, into)
    if not isinstance(value, (str, list)) and isinstance(defined(value), Mapping):
        items += len(value)  # type: ignore[arg-type]
    step(items / _ITEMS_PER_STEP)
    return value


def _weight(value: Any, into: type, depth: int = 1) -> int:
    """Characters and items, with a shared part counted each time that it appears. Stops once past the limit."""
    if isinstance(value, (str, range)):
        return len(value) or 1
    if not isinstance(value, (list, tuple)):
        if isinstance(value, (int, float)) or not isinstance(value, into):
            return 1
        mapping: Any = value
        value = [*mapping, *mapping.values()]
    NESTING.check(depth)
    total = 1
    for item in value:
        total += (len(item) or 1) if type(item) is str else _weight(item, into, depth + 1)
        if total > EXPANSION.most:
            break
    return total
