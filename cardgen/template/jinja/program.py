"""Compiles and runs one template. Whatever goes wrong comes out as a fault at its line."""

import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from io import StringIO
from itertools import islice
from typing import Any
from weakref import WeakValueDictionary

from jinja2 import Template, TemplateSyntaxError, nodes
from jinja2.compiler import Frame
from jinja2.runtime import Context

from cardgen.model.values import Styled
from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.limits import EXPANSION, NESTING, TOKENS
from cardgen.runtime.messages import Message, msg
from cardgen.template.idioms import Idioms
from cardgen.template.jinja.compiler import ExpressionCompiler, RefusalError
from cardgen.template.jinja.environment import DOCUMENTS, VALUES, native
from cardgen.template.jinja.library import GLOBALS
from cardgen.template.jinja.meter import RUN, Usage, defined, made
from cardgen.template.jinja.text import gathered, text
from cardgen.template.jinja.tree import compared_words, idioms_of

_EXPRESSION_NAMES = {"environment": VALUES, "context": Context(VALUES, {}, None, {}), "__builtins__": {}}
# A comment that holds half of a pair of braces was opened by something like `{#}` or `{#anchor}`.
_STRAY_COMMENT = re.compile(r"\A[^{]*\}|\{#|\{\Z")


@dataclass(frozen=True)
class Code:
    """`run` is a whole template, or a function for a value that is only expressions. `words` are those it compares."""

    run: Template | Callable[[], object]
    idioms: Idioms
    words: Callable[[], frozenset[str]]
    swallowed: tuple[tuple[int, str, str], ...]


# Only the templates that use a piece of code keep it. This lets another edition, or the next save, share theirs.
_in_use: WeakValueDictionary[tuple[str, bool], Code] = WeakValueDictionary()


class Program:
    """With `escape` it is a document, and a fault has its own line. A value's faults all take the value's place."""

    def __init__(self, source: str, place: Place, escape: Callable[[str], str] | None = None) -> None:
        self.place, self.escape = place, escape
        key = source, escape is not None
        try:
            self.code = _in_use.get(key) or _in_use.setdefault(key, _compiled(*key))
        except TemplateSyntaxError as error:
            raise self._located(error, error.lineno) from None
        except (CardgenError, RecursionError, SyntaxError, ValueError, MemoryError) as error:
            raise self._located(error, 1) from None

    def value(self, scope: Mapping[str, object]) -> object:
        result = self._run(scope)
        return (result.styled or text(result)) if isinstance(self.code.run, Template) else result

    def lines(self, scope: Mapping[str, object]) -> list[tuple[int, str]]:
        output = self._run(scope)
        lines = list(zip(output.sources, text(output).split("\n"), strict=True))
        return lines if lines[-1][1] else lines[:-1]

    def _run(self, scope: Mapping[str, object]) -> Any:
        code = self.code
        for line, message, hint in code.swallowed:
            ledger.warn("swallowed", message, hint, self._place_of(line))
        token = RUN.set(Usage(scope, self.escape, code.words))
        try:
            if not isinstance(code.run, Template):
                return code.run()
            context = Context(code.run.environment, {**GLOBALS, **scope}, None, {})
            pieces: Any = code.run.root_render_func(context)
            return gathered(pieces)
        except Exception as error:
            raise self._located(error, self._line_of(error)) from None
        finally:
            RUN.reset(token)

    def _line_of(self, error: Exception) -> int:
        found, template = 1, self.code.run
        for frame, line in traceback.walk_tb(error.__traceback__):
            if isinstance(template, Template) and frame.f_globals.get("__jinja_template__") is template:
                found = template.get_corresponding_lineno(line)
        return found

    def _place_of(self, line: int) -> Place:
        return self.place._replace(line=line) if self.escape else self.place

    def _located(self, error: Exception, line: int) -> CardgenError:
        place = self._place_of(line)
        fault = _explained(error)
        # A new error of the same class: a callable may raise the one it keeps again, from another line.
        located = type(fault).__new__(type(fault))
        CardgenError.__init__(located, (one if one.file else replace(one, place=place) for one in fault.diagnostics))
        return located


def _compiled(source: str, is_document: bool) -> Code:
    EXPANSION.check(len(source))
    sandbox = DOCUMENTS if is_document else VALUES
    if len(source) > TOKENS.most:
        _count_tokens(source)
    tree = sandbox.parse(source)
    words = cache(lambda: compared_words(sandbox.parse(source)))
    swallowed = tuple(islice(_swallowed(source), 20))
    if is_document:
        return Code(sandbox.from_string(tree), Idioms(), words, swallowed)
    if len(tree.body) != 1 or not isinstance(output := tree.body[0], nodes.Output):
        idioms = idioms_of(tree, None)
        return Code(sandbox.from_string(tree), idioms, words, swallowed)
    parts = [nodes.Const(one.data) if isinstance(one, nodes.TemplateData) else one for one in output.nodes]
    alone = len(parts) == 1 and source.startswith("{{") and source.endswith("}}")
    idioms = idioms_of(tree, parts[0] if alone else None)
    code = StringIO()
    compiler = ExpressionCompiler(VALUES, None, None, code, optimized=False)
    compiler.visit(parts[0] if alone else nodes.Concat(parts), Frame(nodes.EvalContext(VALUES)))
    names = {**_EXPRESSION_NAMES, "finish": _data if alone else _words}
    return Code(eval(f"lambda: finish({code.getvalue()})", names), idioms, words, swallowed)


def _count_tokens(source: str) -> None:
    """Compiling is slow, so a huge template is refused while it is still being read."""
    lines = (line for line, kind, _ in VALUES.lex(source) if not kind.startswith(("whitespace", "comment", "raw")))
    for line in islice(lines, TOKENS.most, None):
        raise RefusalError(TOKENS.fault(), line)


def _words(value: object) -> str:
    return value if isinstance(value, Styled) else text(value)


def _data(value: object) -> object:
    if type(value) in (str, int, float, bool):
        return value
    if callable(defined(value)):
        raise Fault("template", msg("this is a function, not a value"), msg("add brackets, as in `range(3)`"))
    return native(made(value) if isinstance(value, range) else value)


def _swallowed(source: str) -> Iterator[tuple[int, str, str]]:
    """The line, message and hint for each thing that was typed to print, but that Jinja takes as its own."""
    if not re.search(r"\{#|\{\{-\d", source):
        return
    before = ""
    for line, kind, typed in VALUES.lex(source):
        if kind == "comment" and _STRAY_COMMENT.search(typed):
            start = "{#" + typed.partition("\n")[0][:20]
            message = msg("Jinja reads '{text}' as a comment, so nothing prints from there to the next #}", text=start)
            yield line, message, msg("{# starts a comment, which ends with #}; {{ '{#' }} prints the sign")
        elif kind in ("integer", "float") and before == "{{-":
            message = msg("the minus sign before {number} does not print", number=typed)
            yield line, message, msg("put a space between {{ and the minus sign")
        before = typed


def _explained(error: Exception) -> CardgenError:
    match error:
        case CardgenError():
            return error
        case RefusalError():
            return error.fault
        case TemplateSyntaxError():
            return _syntax_fault(error.message or "")
        case RecursionError() | MemoryError():
            return NESTING.fault()
        case SyntaxError() if "too many" in error.msg:
            message = msg("over Python's limit of 20 loops inside one another")
            return Fault("limit", message, msg("move some into a macro"))
        case SyntaxError():
            return Fault("syntax", msg("Jinja syntax: {detail}", detail=error.msg), msg("check the names of arguments"))
        case ZeroDivisionError():
            return Fault("template", msg("division by zero"), msg("test the divisor first, as in `a / b if b else 0`"))
        case KeyError():
            return Fault("undefined", msg("{key} is not defined", key=str(error)[:100]), msg("check its spelling"))
    detail = error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)[:200]
    hint = msg("check the arguments, and that each value is the right kind: text, a number or a list")
    return Fault("template", msg("cannot work this out: {detail}", detail=detail), hint)


def _syntax_fault(detail: str) -> Fault:
    if detail.startswith("unexpected char") and not detail.isascii():
        hint = msg("inside {{ }} and {% %}, type signs and quotes half-width and straight")
    elif detail.endswith("got '='"):
        hint = msg("to compare, write ==")
    elif "comment" in detail:
        hint = msg("{# starts a comment, which ends with #}; {{ '{#' }} prints the sign")
    else:
        hint = msg("close each {{ with }} and each {% if %} or {% for %} with its end tag; {{ '{{' }} prints the sign")
    return Fault("syntax", msg("Jinja syntax: {detail}", detail=detail), hint)
