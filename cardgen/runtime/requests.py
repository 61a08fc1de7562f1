"""A job's options, each declared once as a field of its request.

The Python arguments, the flags, the printer file, the page's forms and the manual's tables are all made from these.
"""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from types import NoneType, UnionType
from typing import Any, NamedTuple, ParamSpec, Self, TypeVar, dataclass_transform, get_args

from cardgen.runtime.arguments import check_range, checked, checked_fields
from cardgen.runtime.diagnostics import Fault, WrongCall, did_you_mean
from cardgen.runtime.limits import Limit
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

_P = ParamSpec("_P")
_R = TypeVar("_R")
_Class = TypeVar("_Class", bound=type)

Names = tuple[str, ...]
Pair = tuple[float, float]


class OptionSpec(NamedTuple):
    """`kind` is bool, int, float, str, `Names` or `Pair`. The first three fields come from the dataclass's own."""

    name: str = ""
    kind: Any = str
    default: Any = None
    help: str = ""
    # The control's words. An option with none is not in the page.
    label: str = ""
    # The part of the page's form that has it: what, printer or more.
    section: str = "more"
    metavar: str = ""
    least: float | None = None
    most: float | None = None
    # Past this is a fault of size, and not a wrong call.
    limit: Limit | None = None
    # Each value with its words. They are the only values, unless there is a `check`.
    choices: Mapping[str, str] = {}
    check: Callable[[Any], object] | None = None
    # Another option, and the value that it must have for this one to be given.
    only_with: tuple[str, str] | None = None
    # What the flag means with no value after it.
    bare: float | None = None
    # The Python argument's type, where that is wider than the field's.
    accepts: Any = None

    @property
    def required(self) -> bool:
        return self.default is MISSING

    def hold(self, value: Any) -> None:
        """Refuses a value that is out of range."""
        code = self.name.replace("_", "-")
        if self.check:
            try:
                self.check(value)
            except Fault as fault:
                (found,) = fault.diagnostics
                raise WrongCall(found.code, found.message, found.hint) from None
        elif self.choices and value not in self.choices:
            message = msg("{option} cannot be {value}", option=Option(self.name), value=repr(value))
            raise WrongCall(code, message, did_you_mean(value, self.choices))
        if self.least is not None:
            for number in value if self.kind == Pair else [value]:
                check_range(self.name, number, self.least, self.most, whole=self.kind is int)
        if self.limit:
            self.limit.check(value)


def option(*, default: Any = MISSING, **declared: Any) -> Any:
    """A request's field. `declared` are any of `OptionSpec`'s."""
    return field(default=default, metadata={"option": OptionSpec(**declared)})


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(option,))
def request(kind: _Class) -> _Class:
    """Makes a subclass of `Request` a frozen dataclass."""
    dataclass(frozen=True, kw_only=True)(kind)
    declared = {}
    for own in fields(kind):
        if spec := own.metadata.get("option"):
            parts = get_args(own.type) if isinstance(own.type, UnionType) else [own.type]
            plain = next(part for part in parts if part is not NoneType)
            spec = spec._replace(name=own.name, kind=plain, default=own.default, accepts=spec.accepts or own.type)
            declared[own.name] = spec
            kind.__init__.__annotations__[own.name] = spec.accepts  # type: ignore[misc]
    # Its own come before those that it shares with other jobs.
    own_first = sorted(declared.items(), key=lambda item: item[0] not in inspect.get_annotations(kind))
    kind.OPTIONS = dict(own_first)  # type: ignore[attr-defined]
    return checked_fields(kind)


class Request:
    """None stands for an option that was not given. A subclass checks its options against each other in `check`."""

    OPTIONS: Mapping[str, OptionSpec]

    def __post_init__(self) -> None:
        for name, spec in self.OPTIONS.items():
            value = getattr(self, name)
            if spec.kind == Names:
                object.__setattr__(self, name, _as_names(value))
            elif spec.kind == Pair:
                object.__setattr__(self, name, _as_pair(name, value))
            if value is None:
                continue
            spec.hold(getattr(self, name))
            if spec.only_with and value != spec.default and getattr(self, spec.only_with[0]) != spec.only_with[1]:
                target = getattr(self, spec.only_with[0])
                message = msg("{option} does not apply to {target}", option=Option(name), target=target)
                raise WrongCall("option", message, msg("leave it out, or give {other}", other=Option(*spec.only_with)))
        self.check()

    def check(self) -> None:
        pass

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> Self:
        """Takes its own options out, so that what is left is another request's."""
        return cls(**{name: options.pop(name) for name in cls.OPTIONS if name in options})

    @property
    def given(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        return {name: getattr(self, name) for name, spec in self.OPTIONS.items() if getattr(self, name) != spec.default}


def _as_names(value: str | Iterable[object] | None) -> Names:
    return (value,) if isinstance(value, str) else tuple(map(str, value or ()))


def _as_pair(name: str, value: Collection[float]) -> tuple[float, ...]:
    if len(value) != 2:
        message = msg("{option} cannot be {value}", option=Option(name), value=repr(value))
        raise WrongCall(
            name.replace("_", "-"), message, msg("give two numbers in mm, right and down, such as 1.5,-0.5")
        )
    return tuple(value)


def takes(*requests: type[Request]) -> Callable[[Callable[_P, _R]], Callable[_P, _R]]:
    """For a public function whose `**options` are those of these requests. Its signature then lists each."""

    def decorate(function: Callable[_P, _R]) -> Callable[_P, _R]:
        signature = inspect.signature(function)
        parameters = {name: own for name, own in signature.parameters.items() if own.kind is not own.VAR_KEYWORD}
        options: dict[str, OptionSpec] = {}
        for kind in requests:
            # Where two requests declare one name, it is the first's.
            options |= {name: spec for name, spec in kind.OPTIONS.items() if name not in options}
        for name, spec in options.items():
            declared = inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=spec.default)
            parameters.setdefault(name, declared.replace(annotation=spec.accepts))
        vars(function).update(__signature__=signature.replace(parameters=list(parameters.values())), options=options)
        return checked(function)

    return decorate


def options_of(function: Callable[..., object]) -> Mapping[str, OptionSpec]:
    """Of a function that `takes` requests."""
    found: Mapping[str, OptionSpec] = vars(function)["options"]
    return found
