"""Holds a public function to its signature, so that a wrong call is told in Python's terms and at once."""

import inspect
import numbers
import os
import reprlib
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import wraps
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, get_args, get_origin

from cardgen.runtime.diagnostics import WrongCall, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.options import Option

_P = ParamSpec("_P")
_R = TypeVar("_R")
_Class = TypeVar("_Class", bound=type)


class WrongArgument(WrongCall, TypeError):
    """A caller may catch it as either."""


def checked(function: Callable[_P, _R], called: str = "") -> Callable[_P, _R]:
    """The annotations are the check, so they must be types and not strings."""
    signature = inspect.signature(function)
    called = called or function.__name__

    @wraps(function)
    def checking(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        for name, value in _bound(signature, called, args, kwargs).items():
            wanted = signature.parameters[name].annotation
            if wanted is not signature.empty and not _fits(value, wanted):
                message = msg("{option} cannot be {value}", option=Option(name), value=reprlib.repr(value))
                raise WrongArgument(name.replace("_", "-"), message, msg("give {kind}", kind=_named(wanted)))
        return function(*args, **kwargs)

    return checking


def checked_fields(kind: _Class) -> _Class:
    """The same for a dataclass."""
    kind.__init__ = checked(kind.__init__, kind.__name__)  # type: ignore[misc]
    return kind


def check_range(name: str, value: float, least: float, most: float | None = None, *, whole: bool = True) -> None:
    if value >= least and (most is None or value <= most):
        return
    if most is None:
        hint = msg("give a whole number, {least} or more", least=least)
    elif whole:
        hint = msg("give a whole number from {least} to {most:,}", least=least, most=most)
    else:
        hint = msg("give a number from {least:g} to {most:g}", least=least, most=most)
    raise WrongCall(name.replace("_", "-"), msg("{option} cannot be {value}", option=Option(name), value=value), hint)


def _bound(signature: inspect.Signature, called: str, args: Any, kwargs: Any) -> Mapping[str, object]:
    try:
        return signature.bind(*args, **kwargs).arguments
    except TypeError as error:
        names = [name for name in signature.parameters if name != "self"]
        hint: str = msg("it takes {names}", names=", ".join(names))
        message = msg("{function}() was called wrongly: {cause}", function=called, cause=str(error))
        for name in kwargs:
            if name not in names:
                message = msg("{function}() has no argument '{name}'", function=called, name=name)
                hint = _inside_another(signature, name) or did_you_mean(name, names, hint)
        raise WrongArgument("argument", message, hint) from None


def _inside_another(signature: inspect.Signature, name: str) -> str:
    """A flag such as --paper is no argument of its own in Python, but a part of one."""
    for parameter in signature.parameters.values():
        for kind in get_args(parameter.annotation):
            if parameter.kind is parameter.KEYWORD_ONLY and name in getattr(kind, "__dataclass_fields__", ()):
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
        return isinstance(value, numbers.Integral if kind is int else numbers.Real) and not isinstance(value, bool)
    if kind is tuple:
        return isinstance(value, tuple | list) and all(_fits(item, parts[0]) for item in value)
    if kind is Iterable and isinstance(value, str | bytes):
        return False
    if kind is Iterable and isinstance(value, Collection):
        return all(_fits(item, parts[0]) for item in value)
    return isinstance(value, kind)


def _named(wanted: Any) -> str:
    kind, parts = get_origin(wanted) or wanted, get_args(wanted)
    if kind is UnionType:
        return joined(map(_named, parts), msg(" or "))
    if kind in (tuple, Iterable):
        return msg("a list, each item {kind}", kind=_named(parts[0]))
    plain = {
        NoneType: "None",
        bytes: "bytes",
        Callable: "callable",
        bool: msg("True or False"),
        int: msg("a whole number"),
        float: msg("a number"),
        str: msg("a string"),
        os.PathLike: msg("a path"),
        Mapping: msg("a dict"),
    }
    return plain.get(kind) or f"api.{kind.__name__}"
