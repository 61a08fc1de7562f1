"""Jinja for values and documents. A stranger's template is only data: see the jinja package."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from cardgen.model.values import Styled, as_cell, printed
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Place
from cardgen.template.idioms import FIELD, Idioms

Scope = dict[str, Any]
_FIELD = re.compile(r"\{\{ *([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*) *\}\}", re.ASCII)
JINJA_TAG = re.compile(r"\{[{%#]")
_SCALARS = (str, int, float)


class Formula(NamedTuple):
    """A value, compiled once and then worked out for each scope."""

    run: Callable[[Scope], object]
    idioms: Idioms

    def __call__(self, scope: Scope) -> object:
        return self.run(scope)


def expression(text: str) -> str:
    """Where only an expression makes sense, its braces are optional."""
    return text if JINJA_TAG.search(text) or re.fullmatch(r"\s*[-+]?[\d.]*\s*", text) else f"{{{{ {text} }}}}"


def compile_value(source: str, place: Place) -> Formula:
    """A lone `{{ … }}` gives its value as it is, such as a number or a list. Anything else gives text."""
    parts = _FIELD.split(source)
    texts, paths = parts[::2], [path.split(".") for path in parts[1::2]]
    if any(JINJA_TAG.search(text + "{") for text in texts[:-1]) or JINJA_TAG.search(texts[-1]):
        return _in_jinja(source, place)
    if not paths:
        return Formula(lambda scope: source, Idioms())
    # Most values only name fields. Reading those here spares loading Jinja, which still settles every other case.
    jinja = cache(partial(_in_jinja, source, place))
    alone = texts == ["", ""]

    def evaluate(scope: Scope) -> object:
        result = texts[0]
        for index, path in enumerate(paths, 1):
            value: Any = scope
            try:
                for key in path:
                    value = value[key]
            except Exception:
                value = None
            if not isinstance(value, _SCALARS) or len(result) > limits.PARAGRAPH.most:
                return jinja()(scope)
            if alone:
                return as_cell(value)
            if isinstance(value, Styled):
                return jinja()(scope)
            result = f"{result}{printed(value)}{texts[index]}"
        return result

    names = tuple(FIELD + path[1] if path[0] == "card" and path[1:] else path[0] for path in paths)
    shown = tuple(name for name in names if name in parts[1::2])
    whole = shown if alone else ()
    return Formula(evaluate, Idioms(names, conditions=whole, required=whole, printed=shown))


def compile_document(source: str, name: str, escape: Callable[[str], str]) -> Callable[[Scope], list[tuple[int, str]]]:
    """Gives each line of output with its line in the source. `escape` is applied to what `{{ … }}` prints."""
    from cardgen.template.jinja.program import Program

    return partial(Program(source, Place(name), is_document=True).lines, Place(name), escape)


def _in_jinja(source: str, place: Place) -> Formula:
    from cardgen.template.jinja.program import program_of

    program = program_of(source, place)
    return Formula(partial(program.value, place), program.idioms)
