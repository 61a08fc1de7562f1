"""Parses and runs one template. Whatever goes wrong comes out as a fault at its line."""

import re
from collections.abc import Callable, Iterator
from copy import copy
from itertools import islice
from typing import Any
from weakref import WeakValueDictionary

from jinja2 import Environment, TemplateSyntaxError, nodes

from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import CardgenError, Fault, Place
from cardgen.runtime.limits import EXPANSION, NESTING, TOKENS
from cardgen.runtime.messages import Message, msg
from cardgen.template.jinja.evaluate import Names, evaluate, rendered
from cardgen.template.jinja.library import FILTERS, TESTS
from cardgen.template.jinja.lookups import SANDBOX
from cardgen.template.jinja.meter import RUN, Meter, defined, made
from cardgen.template.jinja.text import native, text
from cardgen.template.jinja.tree import TreeSurvey

_DOCUMENTS = Environment(trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
_COMMENT_HINT = msg("{# starts a comment, which ends with #}; {{ '{#' }} prints the sign")


class Program:
    """A document's fault has its own line. A value's faults all take the value's place."""

    def __init__(self, source: str, place: Place, *, is_document: bool = False) -> None:
        self._is_document = is_document
        survey = TreeSurvey(FILTERS, TESTS)
        try:
            EXPANSION.check(len(source))
            if line := _line_past_the_limit(source):
                raise TOKENS.fault(self._at(place, line))
            tree = (_DOCUMENTS if is_document else SANDBOX).parse(source)
            survey.add(tree)
        except TemplateSyntaxError as error:
            raise _located(error, self._at(place, error.lineno)) from None
        except (CardgenError, RecursionError, ValueError) as error:
            raise _located(error, self._at(place, survey.line)) from None
        self._body, self._words = tree.body, survey.words
        self._swallowed = tuple(islice(_swallowed(source), 20))
        self._whole = None
        match tree.body:
            case [nodes.Output(nodes=[whole])] if source.startswith("{{") and source.endswith("}}"):
                self._whole = None if is_document else whole
        self.idioms = survey.idioms(self._whole)

    def value(self, place: Place, scope: Names) -> object:
        result = self._run(place, scope, None)
        return result if self._whole else result.styled or text(result)

    def lines(self, place: Place, escape: Callable[[str], str], scope: Names) -> list[tuple[int, str]]:
        output = self._run(place, scope, escape)
        lines = list(zip(output.sources, text(output).split("\n"), strict=True))
        return lines if lines[-1][1] else lines[:-1]

    def _run(self, place: Place, scope: Names, escape: Callable[[str], str] | None) -> Any:
        for line, message, hint in self._swallowed:
            ledger.warn("swallowed", message, hint, self._at(place, line))
        run = Meter(scope, escape, self._words)
        token = RUN.set(run)
        try:
            return _data(evaluate(self._whole, scope)) if self._whole else rendered(self._body, dict(scope))
        except Exception as error:
            raise _located(error, self._at(place, run.line)) from None
        finally:
            RUN.reset(token)

    def _at(self, place: Place, line: int) -> Place:
        return place._replace(line=line) if self._is_document else place


# Only the templates that use a value keep it. This lets another template, edition or save share theirs.
_in_use: WeakValueDictionary[str, Program] = WeakValueDictionary()


def program_of(source: str, place: Place) -> Program:
    return _in_use.get(source) or _in_use.setdefault(source, Program(source, place))


def _line_past_the_limit(source: str) -> int:
    """Parsing is slow, so a huge template is refused while it is still being read."""
    tokens = SANDBOX.lex(source) if len(source) > TOKENS.most else ()
    lines = (line for line, kind, _ in tokens if not kind.startswith(("whitespace", "comment", "raw")))
    return next(islice(lines, TOKENS.most, None), 0)


def _data(value: object) -> object:
    if isinstance(value, (str, int, float)):
        return value
    if callable(defined(value)):
        raise Fault("template", msg("this is a function, not a value"), msg("add brackets, as in `range(3)`"))
    return native(made(value) if isinstance(value, range) else value)


def _swallowed(source: str) -> Iterator[tuple[int, str, str]]:
    """The line, message and hint for each thing that was typed to print, but that Jinja takes as its own."""
    # Most comments hold no brace, and spare reading the source again.
    if not re.search(r"\{#(?![^{}]*#\})|\{\{-\d", source):
        return
    before = ""
    for line, kind, typed in SANDBOX.lex(source):
        # A comment that holds half of a pair of braces was opened by something like `{#}` or `{#anchor}`.
        if kind == "comment" and re.search(r"\A[^{]*\}|\{#|\{\Z", typed):
            start = "{#" + typed.partition("\n")[0][:20]
            message = msg("Jinja reads '{text}' as a comment, so nothing prints from there to the next #}", text=start)
            yield line, message, _COMMENT_HINT
        elif kind in ("integer", "float") and before == "{{-":
            message = msg("the minus sign before {number} does not print", number=typed)
            yield line, message, msg("put a space between {{ and the minus sign")
        before = typed


def _located(error: Exception, place: Place) -> CardgenError:
    # A copy, since a callable may raise the one that it keeps again, from another line.
    fault = copy(_explained(error))
    fault.diagnostics = ledger.placed(fault.diagnostics, place)
    return fault


def _explained(error: Exception) -> CardgenError:
    match error:
        case CardgenError():
            return error
        case TemplateSyntaxError():
            detail = error.message or ""
            return Fault("syntax", msg("Jinja syntax: {detail}", detail=detail), _syntax_hint(detail))
        case RecursionError() | MemoryError():
            return NESTING.fault()
        case ZeroDivisionError():
            return Fault("template", msg("division by zero"), msg("test the divisor first, as in `a / b if b else 0`"))
        case KeyError():
            return Fault("undefined", msg("{key} is not defined", key=str(error)[:100]), msg("check its spelling"))
    detail = error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)[:200]
    hint = msg("check the arguments, and that each value is the right kind: text, a number or a list")
    return Fault("template", msg("cannot work this out: {detail}", detail=detail), hint)


def _syntax_hint(detail: str) -> str:
    if detail.startswith("unexpected char") and not detail.isascii():
        return msg("inside {{ }} and {% %}, type signs and quotes half-width and straight")
    if detail.endswith("got '='"):
        return msg("to compare, write ==")
    if "comment" in detail:
        return _COMMENT_HINT
    return msg("close each {{ with }} and each {% if %} or {% for %} with its end tag; {{ '{{' }} prints the sign")
