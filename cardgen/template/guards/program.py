"""Compiles and runs one template. Whatever goes wrong comes out as a fault at its line."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from jinja2 import TemplateSyntaxError, nodes
from jinja2.runtime import Context

from cardgen.model.diagnostics import CardgenError, Fault, Place
from cardgen.model.limits import EXPANSION, NESTING
from cardgen.template.guards import results
from cardgen.template.guards.environment import Sandbox
from cardgen.template.guards.library import GLOBALS
from cardgen.template.guards.meter import METER, Meter, made
from cardgen.template.guards.rewrite import RefusalError, guarded

_VALUES, _DOCUMENTS = Sandbox(trim=False), Sandbox(trim=True)
_RESULT = "_result"


class Program:
    """With `escape` it is a document, and a fault has its own line. A value's faults all take the value's place."""

    def __init__(self, source: str, place: Place, escape: Callable[[str], str] | None = None) -> None:
        self.place, self.escape = place, escape
        self.sandbox = _DOCUMENTS if escape else _VALUES
        try:
            EXPANSION.check(len(source))
            tree = self.sandbox.parse(source)
            self.alone = not escape and _assign_lone_expression(tree, source)
            self.template = self.sandbox.from_string(guarded(tree).set_environment(self.sandbox))
        except TemplateSyntaxError as error:
            raise self._located(error, error.lineno) from None
        except (CardgenError, RecursionError, SyntaxError, ValueError, MemoryError) as error:
            raise self._located(error, 1) from None

    def value(self, scope: Mapping[str, object]) -> object:
        return self._run(scope) if self.alone else results.text(self._run(scope))

    def lines(self, scope: Mapping[str, object]) -> list[tuple[int, str]]:
        output = self._run(scope)
        lines = list(zip(output.sources, results.text(output).split("\n"), strict=True))
        return lines if lines[-1][1] else lines[:-1]

    def _run(self, scope: Mapping[str, object]) -> Any:
        names = {**GLOBALS, **scope}
        token = METER.set(Meter(names, self.escape or str))
        try:
            context = Context(self.sandbox, names, None, {})
            pieces = self.template.root_render_func(context)
            if not self.alone:
                return results.gathered(pieces)
            next(pieces, None)
            return _data(context.vars[_RESULT])
        except Exception as error:
            frames = traceback.walk_tb(error.__traceback__)
            ours = [line for frame, line in frames if frame.f_globals.get("__jinja_template__") is self.template]
            raise self._located(error, self.template.get_corresponding_lineno(ours[-1]) if ours else 1) from None
        finally:
            METER.reset(token)

    def _located(self, error: Exception, line: int) -> CardgenError:
        place = self.place._replace(line=line) if self.escape else self.place
        fault = _explained(error)
        # A new error of the same class: a callable may raise the one it keeps again, from another line.
        located = type(fault).__new__(type(fault))
        CardgenError.__init__(located, (one if one.file else replace(one, place=place) for one in fault.diagnostics))
        return located


def _assign_lone_expression(tree: nodes.Template, source: str) -> bool:
    match tree.body:
        case [nodes.Output(nodes=[lone])] if source.startswith("{{") and source.endswith("}}"):
            tree.body = [nodes.Assign(nodes.Name(_RESULT, "store"), lone, lineno=1)]
            return True
    return False


def _data(value: object) -> object:
    if callable(results.defined(value)):
        raise Fault("template", "this is a function, not a value", "add brackets, as in `range(3)`")
    return results.native(made(value) if isinstance(value, range) else value)


def _explained(error: Exception) -> CardgenError:
    match error:
        case CardgenError():
            return error
        case RefusalError():
            return error.fault
        case TemplateSyntaxError():
            message = error.message or ""
            hint = "close each {{ with }} and each {% if %} or {% for %} with its end tag; {{ '{{' }} prints the sign"
            if message.startswith("unexpected char") and not message.isascii():
                hint = "inside {{ }} and {% %}, type signs and quotes half-width and straight"
            elif "comment" in message:
                hint = "{# starts a comment, which ends with #}; {{ '{#' }} prints the sign"
            return Fault("syntax", f"Jinja syntax: {message}", hint)
        case RecursionError() | MemoryError():
            return NESTING.fault()
        case SyntaxError() if "too many" in error.msg:
            return Fault("limit", "over Python's limit of 20 loops inside one another", "move some into a macro")
        case SyntaxError():
            return Fault("syntax", f"Jinja syntax: {error.msg}", "check the names of arguments")
        case ZeroDivisionError():
            return Fault("template", "division by zero", "test the divisor first, as in `a / b if b else 0`")
        case KeyError():
            return Fault("undefined", f"{str(error)[:100]} is not defined", "check its spelling")
    hint = "check the arguments, and that each value is the right kind: text, a number or a list"
    return Fault("template", f"cannot work this out: {str(error)[:200]}", hint)
