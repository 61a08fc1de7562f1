"""Values on their way out of a template: as text, as lines that know their source, or as plain Python."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from jinja2 import Undefined
from markupsafe import Markup

from cardgen.model import values
from cardgen.model.diagnostics import Fault
from cardgen.template.guards.meter import METER, Made, made, room_for, step


def defined(value: Any) -> Any:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    return value


def text(value: object) -> str:
    """Always a plain str, because Markup's own methods would escape for HTML."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int | float):
        return values.printed(value)
    if isinstance(defined(value), list | tuple | range):
        raise Fault("template", "a list cannot be printed as it is", "join its items, as in `tags | join(', ')`")
    if isinstance(value, Mapping):
        raise Fault("template", "keys and values cannot be printed as they are", "name one, as in `card.id`")
    if value is None:
        raise Fault("template", "there is no value (none) to print", "give a default, as in `card.get('note', '')`")
    if type(value).__str__ is object.__str__:
        raise Fault("template", "this is not text or a number", "a function or macro needs brackets, as in `name()`")
    return str(value)


def escaped(value: object) -> str:
    return text(value) if isinstance(value, Markup) else METER.get().escape(text(value))


def joined(parts: Sequence[object], between: object = "") -> str:
    """Where one part is safe, the others are escaped now, and the whole is safe."""
    safe = any(isinstance(part, Markup) for part in (between, *parts))
    glue, *texts = map(escaped if safe else text, (between, *parts))
    room_for(sum(map(len, texts)) + len(glue) * (len(texts) - 1))
    return Markup(glue.join(texts)) if safe else glue.join(texts)


def native(value: Any) -> Any:
    if isinstance(value, str | int | float):
        return Markup(value) if isinstance(value, Printed) else value
    if type(value) in (list, tuple, range):
        return [native(item) for item in value]
    if isinstance(value, Made):
        return {key: native(item) for key, item in value.items()}
    return defined(value)


class Printed(Markup):
    """Output, with the source line of each of its lines."""

    # Empty in a slice or other copy.
    sources: Sequence[int] = ()

    def __str__(self) -> str:
        # Jinja calls str() on all output, which would drop the sources.
        return self

    def at(self, sources: Sequence[int]) -> Self:
        self.sources = sources
        return self


def typed(source: str, line: int) -> Printed:
    """The template's own text."""
    step(None, breaks := source.count("\n"))
    return Printed(made(source)).at(range(line, line + breaks + 1))


def printed(value: object, line: int) -> Printed:
    """The result of a `{{ … }}`. A macro of several lines keeps its own line numbers."""
    output = made(escaped(value))
    breaks = output.count("\n")
    step(None, breaks + 0.5)
    own = value.sources if breaks and isinstance(value, Printed) else ()
    return Printed(output).at(own or [line] * (breaks + 1))


def gathered(pieces: Iterable[object]) -> Printed:
    """A line of output belongs to the first piece that puts something on it."""
    texts: list[str] = []
    sources, blank = [1], True
    for piece in pieces:
        whole = piece if isinstance(piece, Printed) and piece.sources else printed(piece, sources[-1])
        texts.append(part := text(whole))
        if blank:
            sources[-1] = whole.sources[0]
        sources += whole.sources[1:]
        _, line_break, tail = part.rpartition("\n")
        blank = (blank or bool(line_break)) and not tail.strip()
    return Printed("".join(texts)).at(sources)
