"""A job's options, each declared once as a field of its request, and the check of a call against them.

The Python arguments, the flags, the printer file, the page's forms and the manual's tables are all made from these.
"""

import re
import reprlib
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from functools import wraps
from inspect import Parameter, Signature, formatannotation, get_annotations, signature
from numbers import Integral, Real
from types import UnionType
from typing import Any, NamedTuple, ParamSpec, Self, TypeVar, dataclass_transform, get_args, get_origin

from cardgen.runtime.diagnostics import Fault, WrongCall, did_you_mean
from cardgen.runtime.limits import Limit
from cardgen.runtime.messages import Message, msg
from cardgen.runtime.options import Option

_P = ParamSpec("_P")
_R = TypeVar("_R")
_Kind = TypeVar("_Kind", bound="type[Request]")

Names = tuple[str, ...]
Pair = tuple[float, float]
TWO_NUMBERS = msg("give two numbers in mm, right and down, such as 1.5,-0.5")


class WrongArgument(WrongCall, TypeError):
    """A caller may catch it as either."""


def wrong_value(name: str, value: object, hint: str, kind: type[WrongCall] = WrongCall) -> WrongCall:
    """Its code is the option's name, by which the page finds the control."""
    return kind(name.replace("_", "-"), msg("{option} cannot be {value}", option=Option(name), value=value), hint)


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
        if self.check:
            try:
                self.check(value)
            except Fault as fault:
                (found,) = fault.diagnostics
                raise WrongCall(found.code, found.message, found.hint) from None
        elif self.choices and value not in self.choices:
            raise wrong_value(self.name, repr(value), did_you_mean(value, self.choices))
        if self.kind == Pair and len(value) != 2:
            raise wrong_value(self.name, value, TWO_NUMBERS)
        for number in value if self.kind == Pair else [value]:
            if self.least is not None and not self.least <= number <= (number if self.most is None else self.most):
                raise wrong_value(self.name, number, self._range().given(least=self.least, most=self.most))
        if self.limit:
            self.limit.check(value)

    def _range(self) -> Message:
        if self.most is None:
            return msg("give a whole number, {least} or more")
        if self.kind is int:
            return msg("give a whole number from {least} to {most:,}")
        return msg("give a number from {least:g} to {most:g}")


def option(*, default: Any = MISSING, **declared: Any) -> Any:
    """A request's field. `declared` are any of `OptionSpec`'s."""
    return field(default=default, metadata={"option": OptionSpec(**declared)})


class Request:
    """None stands for an option that was not given. A subclass checks its options against each other in `check`."""

    OPTIONS: Mapping[str, OptionSpec]
    __signature__: Signature

    def __init__(self, *args: Any, **given: Any) -> None:
        _check_call(self.__signature__, type(self).__name__, args, given)
        values = vars(self)
        for name, parameter in self.__signature__.parameters.items():
            values[name] = given.get(name, parameter.default)
        for name, spec in self.OPTIONS.items():
            if spec.kind == Names:
                names = values[name]
                values[name] = (names,) if isinstance(names, str) else tuple(map(str, names or ()))
            elif spec.kind == Pair:
                values[name] = tuple(values[name])
            if values[name] is None:
                continue
            spec.hold(values[name])
            if spec.only_with and values[name] != spec.default and values[spec.only_with[0]] != spec.only_with[1]:
                target = values[spec.only_with[0]]
                message = msg("{option} does not apply to {target}", option=Option(name), target=target)
                raise WrongCall("option", message, msg("leave it out, or give {other}", other=Option(*spec.only_with)))
        self.check()

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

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


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(option,))
def request(kind: _Kind) -> _Kind:
    """Makes a subclass of `Request` a dataclass. They all share its methods, which are slow to make for each."""
    declared, parameters = {}, []
    made: Any = dataclass(init=False, eq=False, repr=False, kw_only=True)(kind)
    for own in fields(made):
        accepts = own.type
        if spec := own.metadata.get("option"):
            plain = get_args(own.type)[0] if isinstance(own.type, UnionType) else own.type
            declared[own.name] = spec._replace(name=own.name, kind=plain, default=own.default)
            accepts = spec.accepts or own.type
        default = Parameter.empty if own.default is MISSING else own.default
        parameters.append(Parameter(own.name, Parameter.KEYWORD_ONLY, default=default, annotation=accepts))
    # Its own come before those that it shares with other jobs.
    kind.OPTIONS = {name: declared[name] for name in [*get_annotations(kind), *declared] if name in declared}
    kind.__signature__ = Signature(parameters)
    return kind


def takes(*requests: type[Request]) -> Callable[[Callable[_P, _R]], Callable[_P, _R]]:
    """For a public function whose `**options` are those of these requests. Its signature then lists each."""

    def decorate(function: Callable[_P, _R]) -> Callable[_P, _R]:
        typed = signature(function)
        parameters = {name: own for name, own in typed.parameters.items() if own.kind is not own.VAR_KEYWORD}
        options: dict[str, OptionSpec] = {}
        # Where two requests declare one name, it is the first's.
        for kind in requests:
            for name, spec in kind.OPTIONS.items():
                options.setdefault(name, spec)
                parameters.setdefault(name, kind.__signature__.parameters[name])
        vars(function).update(__signature__=typed.replace(parameters=list(parameters.values())), options=options)
        return checked(function)

    return decorate


def options_of(function: Callable[..., object]) -> Mapping[str, OptionSpec]:
    """Of a function that `takes` requests."""
    found: Mapping[str, OptionSpec] = vars(function)["options"]
    return found


def checked(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Holds a public function to its annotations, which must be types and not strings."""

    @wraps(function)
    def checking(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        _check_call(signature(function), function.__name__, args, kwargs)
        return function(*args, **kwargs)

    return checking


def _check_call(typed: Signature, called: str, args: Any, kwargs: Mapping[str, object]) -> None:
    """A wrong call is told in Python's terms, and at once."""
    names = [name for name in typed.parameters if name != "self"]
    try:
        arguments = typed.bind(*args, **kwargs).arguments
    except TypeError as error:
        hint: str = msg("it takes {names}", names=", ".join(names))
        message = msg("{function}() was called wrongly: {cause}", function=called, cause=str(error))
        if name := min(kwargs.keys() - names, default=""):
            message = msg("{function}() has no argument '{name}'", function=called, name=name)
            hint = _inside_another(typed, name) or did_you_mean(name, names, hint)
        raise WrongArgument("argument", message, hint) from None
    for name, value in arguments.items():
        wanted = typed.parameters[name].annotation
        if wanted is not typed.empty and not _fits(value, wanted):
            without_modules = re.sub(r"(\w+\.)+", "", formatannotation(wanted))
            raise wrong_value(name, reprlib.repr(value), msg("give {kind}", kind=without_modules), WrongArgument)


def _inside_another(typed: Signature, name: str) -> str:
    """A flag such as --paper is no argument of its own in Python, but a part of one."""
    for parameter in typed.parameters.values():
        for kind in get_args(parameter.annotation):
            if name in getattr(kind, "OPTIONS", ()):
                return msg("give {kind}", kind=f"{parameter.name}=api.{kind.__name__}({name}=…)")
    return ""


def _fits(value: Any, wanted: Any) -> bool:
    kind, parts = get_origin(wanted) or wanted, get_args(wanted)
    if kind is UnionType:
        return any(_fits(value, part) for part in parts)
    if kind is bool:
        return value is None or (isinstance(value, int) and value in (0, 1))
    if kind in (int, float):
        # True would otherwise pass as 1.
        return isinstance(value, Integral if kind is int else Real) and not isinstance(value, bool)
    if kind is tuple:
        return isinstance(value, tuple | list) and all(_fits(item, parts[0]) for item in value)
    if kind is Iterable and isinstance(value, str | bytes):
        return False
    if kind is Iterable and isinstance(value, Collection):
        return all(_fits(item, parts[0]) for item in value)
    return isinstance(value, kind)


# Options that several jobs take.


@request
class Strictness(Request):
    strict: bool = option(default=False, help=msg("Fail on a warning, as on an error."))


@request
class SomeCards(Strictness):
    only: Names = option(
        default=(),
        accepts=str | Iterable[str | int] | None,
        metavar="ID,…",
        help=msg("Just these cards, tags or decks. ID:1 prints one copy."),
    )


@request
class Packs(SomeCards):
    save_paper: bool = option(
        default=False,
        label=msg("Save paper: let packs share sheets"),
        section="printer",
        help=msg("Fill every sheet, so that packs share sheets."),
    )


@request
class WithSteps(Request):
    steps: bool = option(default=False, help=msg("Add how-to-print.pdf, for whoever prints the files."))
