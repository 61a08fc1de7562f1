"""Jinja's sandbox, with every door leading to a guard."""

from collections.abc import Iterator
from typing import Any

from jinja2 import pass_context
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import SandboxedEnvironment

from cardgen.model.diagnostics import Fault
from cardgen.model.limits import NESTING, TOKENS
from cardgen.template.guards import library, lookup, operators, results, rewrite
from cardgen.template.guards.meter import METER, read, step

_STEPS_PER_MACRO = 3


class _Counted(Extension):
    """Compiling is slow, so a huge template is refused while it is still being read."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for count, token in enumerate(stream, 1):
            if count > TOKENS.most:
                raise rewrite.RefusalError(TOKENS.fault(), token.lineno)
            yield token


class Sandbox(SandboxedEnvironment):
    intercepted_binops = operators.OPERATORS
    concat: Any = staticmethod(results.gathered)

    def __init__(self, *, trim: bool) -> None:
        # Without the optimiser, and with a `finalize` that needs a context, nothing is evaluated while compiling.
        unchanged = pass_context(lambda context, value: value)
        super().__init__(
            trim_blocks=trim, lstrip_blocks=trim, keep_trailing_newline=True, optimized=False, finalize=unchanged
        )
        self.add_extension(_Counted)
        factory: Any = lookup.undefined_name
        self.undefined = factory
        self.filters = library.FILTERS | rewrite.GUARDS
        self.tests = dict(library.TESTS)
        self.globals = {}

    def getitem(self, obj: Any, argument: Any) -> Any:
        """How filters read an `attribute`, which they may go on to compare or copy."""
        return read(lookup.look_up(step(obj, 0.25), argument), dict)

    getattr = getitem  # type: ignore[assignment]

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        return operators.calculate(operator, left, right)

    def call_filter(self, name: str, *args: Any, **kwargs: Any) -> Any:
        if name not in library.FILTERS:
            raise rewrite.unknown("filter", results.text(name), library.FILTERS)
        return super().call_filter(step(name), *args, **kwargs)

    def call_test(self, name: str, *args: Any, **kwargs: Any) -> Any:
        if name not in library.TESTS:
            raise rewrite.unknown("test", results.text(name), library.TESTS)
        return super().call_test(step(name, 0.25), *args, **kwargs)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not callable(results.defined(function)):
            raise Fault("template", "this is not a function or macro", "remove the brackets after it")
        kwargs.pop("_loop_vars", None)
        for value in step((*args, *kwargs.values())):
            read(value)
        if not isinstance(function, Macro | LoopContext):
            return function(*map(results.native, args), **{key: results.native(item) for key, item in kwargs.items()})
        meter = step(METER.get(), _STEPS_PER_MACRO)
        meter.depth += 1
        NESTING.check(meter.depth)
        result = function(*args, **kwargs)
        meter.depth -= 1
        return result
