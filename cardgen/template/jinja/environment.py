"""Jinja's sandbox. A template reaches data, and a short list of methods that change nothing."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from jinja2 import Undefined
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import SandboxedEnvironment
from jinja2.utils import Namespace
from markupsafe import Markup

from cardgen.model.values import Cell, Whole, as_cell, as_number
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import NESTING
from cardgen.runtime.messages import msg
from cardgen.template.jinja import meter, operators, text
from cardgen.template.jinja.compiler import Compiler
from cardgen.template.jinja.library import FILTERS, GLOBALS, TESTS
from cardgen.template.jinja.meter import RUN, Function, Made, defined, metered, read
from cardgen.template.jinja.undefined import no_item, no_key, no_name, warn_of_missing_key

_STEPS_PER_MACRO = 3
_STR = """capitalize count endswith find isalpha isascii isdigit lower lstrip partition removeprefix removesuffix
rstrip split splitlines startswith strip title upper"""
_LOOP = "index index0 revindex revindex0 first last length depth depth0 previtem nextitem cycle changed"
_TEXT_METHODS: dict[str, Function] = {
    **{name: text.on_text(getattr(str, name)) for name in _STR.split()},
    **{name: text.on_text(getattr(str, name), pads=True) for name in ("center", "ljust", "rjust", "zfill")},
    "format": lambda pattern, /, *args, **kwargs: text.Braces(VALUES)(pattern, *args, **kwargs),
    "replace": text.replace,
    "join": text.join,
}
_MAPPING_METHODS: dict[str, Function] = {
    "keys": list,
    "values": lambda mapping: list(map(as_cell, mapping.values())),
    "items": lambda mapping: [(key, as_cell(value)) for key, value in mapping.items()],
}
_LIST_METHODS: dict[str, Function] = {
    "index": lambda items, item: read(items, Mapping).index(item),
    "count": lambda items, item: sum(operators.same(one, item) for one in read(items, Mapping)),
}


class Sandbox(SandboxedEnvironment):
    code_generator_class = Compiler
    intercepted_binops = frozenset(operators.ARITHMETIC)
    intercepted_unops = frozenset("+-")
    concat: Any = staticmethod(text.gathered)
    compare = staticmethod(operators.compare)
    step = staticmethod(meter.step)
    printed = staticmethod(text.printed)
    typed = staticmethod(text.typed)

    def __init__(self, *, trim: bool) -> None:
        # The optimiser would evaluate while compiling, with no meter.
        super().__init__(trim_blocks=trim, lstrip_blocks=trim, keep_trailing_newline=True, optimized=False)
        self.undefined = no_name  # type: ignore[assignment]
        self.filters, self.tests, self.globals = FILTERS, TESTS, {}  # type: ignore[assignment]

    def named(self, name: str) -> object:
        scope = RUN.get().scope
        if name in scope:
            return scope[name]
        return GLOBALS.get(name) or no_name(name=name)

    def look_up(self, owner: Any, key: Any, spelling: str = "", called: bool = False) -> Any:
        """A key comes before a method, so that a card may have a field named `items` or `values`."""
        if not isinstance(key, (str, int)):
            read(key)
        if called and key == "get" and isinstance(owner, Mapping):
            return partial(_get, owner)
        if called and key in _methods(owner):
            return partial(_methods(owner)[key], read(owner))
        if isinstance(owner, (dict, Mapping)):
            try:
                return _entry(owner, key)
            except KeyError:
                return no_key(owner, key, spelling)
        if isinstance(defined(owner), (str, list, tuple, range)) and isinstance(index := as_number(key), int):
            if not -len(owner) <= index < len(owner):
                return no_item(len(owner), index, spelling)
            return owner[index] if isinstance(owner, str) else as_cell(owner[index])
        if key in _fields(owner) and not str(key).startswith("_"):
            return getattr(owner, key)
        return no_key(_methods(owner) if called else _fields(owner), key, spelling)

    def getitem(self, obj: Any, argument: Any) -> Any:
        """How filters read an `attribute`, which they may go on to compare or copy."""
        meter.step(0.25)
        found = self.look_up(obj, argument)
        return found if isinstance(found, Undefined) else read(found, dict)

    getattr = getitem  # type: ignore[assignment]

    def sliced(self, items: Any, *bounds: Any) -> Any:
        return meter.made(items[slice(*map(as_number, bounds))])

    def joined(self, *parts: object) -> str:
        return meter.made(text.join("", parts))

    def listed(self, as_tuple: bool, *items: object) -> object:
        return meter.made(items if as_tuple else list(items))

    def paired(self, *parts: object) -> Made:
        read(parts)
        return meter.made(Made(zip(parts[::2], parts[1::2], strict=True)))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        return operators.calculate(operator, left, right)

    def call_unop(self, context: Context, operator: str, arg: Any) -> Any:
        return self.unop_table[operator](operators.number(arg))

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not callable(defined(function)):
            raise Fault("template", msg("this is not a function or macro"), msg("remove the brackets after it"))
        kwargs.pop("_loop_vars", None)
        if not isinstance(function, (Macro, LoopContext)):
            return metered(function)(*map(native, args), **{key: native(item) for key, item in kwargs.items()})
        # A macro may test whether its argument is defined, so each is weighed without being asked.
        read([*args, *kwargs.values()])
        meter.step(_STEPS_PER_MACRO)
        run = RUN.get()
        run.depth += 1
        NESTING.check(run.depth)
        result = function(*args, **kwargs)
        run.depth -= 1
        return result


def native(value: Any) -> Any:
    """A value on its way out of the template."""
    if isinstance(value, (str, int, float)):
        return Markup(value) if isinstance(value, text.Printed) else value
    if type(value) in (list, tuple, range):
        return [native(item) for item in value]
    if isinstance(value, Made):
        return {key: native(item) for key, item in value.items()}
    return defined(value)


def _entry(owner: Mapping[Any, object], key: Any) -> object:
    try:
        return as_cell(owner[key])
    except KeyError:
        if not isinstance(key, Cell | Whole) or not isinstance(as_number(key), int):
            raise
    # A cell that holds ３ or +3 finds the entry for 3.
    return as_cell(owner[int(as_number(key))])


def _get(owner: Mapping[Any, object], key: object, default: object = None) -> object:
    try:
        return _entry(owner, key)
    except KeyError:
        warn_of_missing_key(key, owner)
        return default


def _methods(owner: object) -> Mapping[str, Function]:
    if isinstance(owner, str):
        return _TEXT_METHODS
    if isinstance(owner, list | tuple):
        return _LIST_METHODS
    return _MAPPING_METHODS if isinstance(owner, Mapping) else {}


def _fields(owner: Any) -> Iterable[str]:
    if isinstance(owner, LoopContext):
        return _LOOP.split()
    if isinstance(owner, Namespace):
        attributes: dict[str, object] = owner._Namespace__attrs
        return attributes
    return getattr(type(owner), "_fields", None) or getattr(type(owner), "__dataclass_fields__", ())


VALUES: Sandbox = Sandbox(trim=False)
DOCUMENTS = Sandbox(trim=True)
