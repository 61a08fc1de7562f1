"""What `a.b` and `a[b]` may reach: data, and a short list of methods that change nothing."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any

from jinja2 import StrictUndefined, Undefined
from jinja2.runtime import LoopContext
from jinja2.utils import Namespace, missing

from cardgen.model.diagnostics import Fault, did_you_mean
from cardgen.template.guards import operators
from cardgen.template.guards.meter import METER, made, read
from cardgen.template.guards.results import defined, joined

_STR = """capitalize center count endswith find isalpha isascii isdigit ljust lower lstrip partition removeprefix
removesuffix rjust rstrip split splitlines startswith strip title upper zfill"""
_LOOP = "index index0 revindex revindex0 first last length depth depth0 previtem nextitem cycle changed"
_TEXT_METHODS: dict[str, Callable[..., object]] = {
    **{name: partial(operators.on_text, name) for name in _STR.split()},
    "format": operators.braces,
    "replace": operators.replace,
    "join": lambda between, parts: joined(list(read(parts)), between),
}
_MAPPING_METHODS: dict[str, Callable[..., object]] = {
    "keys": list,
    "values": lambda mapping: list(mapping.values()),
    "items": lambda mapping: list(mapping.items()),
}
_LIST_METHODS: dict[str, Callable[..., object]] = {
    "index": lambda items, item: read(items, Mapping).index(item),
    "count": lambda items, item: read(items, Mapping).count(item),
}


def undefined(message: str, word: str, choices: Callable[[], Iterable[object]], otherwise: str = "") -> Undefined:
    """The hint is only worked out if the value is used, since `is defined` and `default` are common."""

    def fault(_: str) -> Fault:
        return Fault("undefined", message, did_you_mean(word, map(str, islice(choices(), 2000)), otherwise))

    raises: Any = fault
    return StrictUndefined(message, exc=raises)


def undefined_name(hint: str | None = None, obj: object = missing, name: str | None = None) -> Undefined:
    """Jinja's own undefined values: an unknown name, a macro's missing argument, the first of an empty list."""
    if hint:
        return undefined(hint, "", tuple, "give it a value, or add `| default(…)`")
    return undefined(f"'{name}' is not defined", str(name), METER.get().scope.keys)


def look_up(owner: Any, key: Any, spelling: str = "", called: bool = False) -> Any:
    """A key comes before a method, so that a card may have a field named `items` or `values`."""
    if not isinstance(key, str | int):
        read(defined(key))
    if isinstance(owner, dict | Mapping):
        try:
            value = owner[key]
            if not called or callable(value):
                return value
        except KeyError:
            pass
        if called and key == "get":
            return lambda key, default=None: read(owner.get(key, default))
        return (
            _method(owner, key, _MAPPING_METHODS)
            if called and key in _MAPPING_METHODS
            else _absent(owner, key, spelling)
        )
    if isinstance(defined(owner), str | list | tuple | range) and isinstance(key, int):
        if -len(owner) <= key < len(owner):
            return owner[key]
        hint = f"there are {len(owner)} items, and the first is number 0"
        return undefined(f"'{spelling or key}' is not defined: there is no item {key}", "", tuple, hint)
    if called and key in _methods(owner):
        return _method(owner, key, _methods(owner))
    if key in _fields(owner) and not str(key).startswith("_"):
        return getattr(owner, key)
    return _absent([*_fields(owner), *(_methods(owner) if called else ())], key, spelling)


def _methods(owner: object) -> Mapping[str, Callable[..., object]]:
    return _TEXT_METHODS if isinstance(owner, str) else _LIST_METHODS if isinstance(owner, list | tuple) else {}


def _method(owner: object, name: str, methods: Mapping[str, Callable[..., object]]) -> Callable[..., object]:
    return lambda *args, **kwargs: made(methods[name](read(owner), *args, **kwargs))


def _fields(owner: Any) -> Iterable[str]:
    if isinstance(owner, LoopContext):
        return _LOOP.split()
    if isinstance(owner, Namespace):
        attributes: dict[str, object] = owner._Namespace__attrs
        return attributes
    return getattr(type(owner), "_fields", None) or getattr(type(owner), "__dataclass_fields__", ())


def _absent(choices: Iterable[object], key: object, spelling: str) -> Undefined:
    word = str(key)[:100] if isinstance(key, str | int | float) else "…"
    message = f"'{spelling or word}' is not defined"
    if spelling and word not in spelling:
        message += f": there is no '{word}'"
    return undefined(message, word, lambda: choices, "" if choices else "only keys and values have fields")
