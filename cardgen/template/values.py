"""A template's values, compiled once and then worked out for each card."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from cardgen.runtime.diagnostics import Place
from cardgen.template.sandbox import JINJA_TAG, Scope, compile_value

Formula: TypeAlias = Callable[[Scope], object]


def expression(text: str) -> str:
    """Where only an expression makes sense, its braces are optional."""
    return text if JINJA_TAG.search(text) or re.fullmatch(r"\s*[-+]?[\d.]*\s*", text) else f"{{{{ {text} }}}}"


@lru_cache(maxsize=4096)
def compile_text(source: str, place: Place) -> Formula | None:
    """None where the text holds no Jinja."""
    return compile_value(source, place) if JINJA_TAG.search(source) else None
