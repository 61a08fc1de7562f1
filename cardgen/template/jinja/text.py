"""Values as text: escaped exactly once, measured before they are built, and with the source line of each line."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from jinja2.sandbox import SandboxedFormatter
from markupsafe import Markup

from cardgen.model import values
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.template.jinja.meter import RUN, Function, Made, defined, made, read, room_for, step
from cardgen.text.markup import ALWAYS


def text(value: object) -> str:
    """Always a plain str, because Markup's own methods would escape for HTML."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, (int, float)):
        return values.printed(value)
    if isinstance(defined(value), list | tuple | range):
        hint = msg("join its items, as in `tags | join(', ')`")
        raise Fault("template", msg("a list cannot be printed as it is"), hint)
    if isinstance(value, Mapping):
        raise Fault("template", msg("keys and values cannot be printed as they are"), msg("name one, as in `card.id`"))
    if value is None:
        hint = msg("give a default, as in `card.get('note', '')`")
        raise Fault("template", msg("there is no value (none) to print"), hint)
    if type(value).__str__ is object.__str__:
        hint = msg("a function or macro needs brackets, as in `name()`")
        raise Fault("template", msg("this is not text or a number"), hint)
    return str(value)


def _escaped(value: object) -> str:
    if isinstance(value, Markup):
        return text(value)
    escape = RUN.get().escape
    return escape(text(values.with_looks(value))) if escape else text(value)


def like(original: object, result: Any) -> Any:
    """What is made from safe text is safe."""
    if isinstance(result, list | tuple):
        return [like(original, part) for part in result]
    if isinstance(original, Markup) and isinstance(result, str):
        return Markup(result)
    return result


def _changed(value: object, change: Callable[[str], Any]) -> Any:
    """A cell keeps its looks through a change that each of its parts can make alone, such as `upper`, or a trim."""
    result = like(value, change(text(value)))
    if not isinstance(value, values.Styled) or not isinstance(result, str):
        return result
    if result in (value, value.strip()):
        return value if result == value else values.Styled(result, value.marked.strip())
    pieces = re.split(f"({ALWAYS})", value.marked)
    whole = change("".join(pieces[::2]))
    for index in range(0, len(pieces), 2):
        pieces[index] = made(change(pieces[index]))
    return values.Styled(result, "".join(pieces)) if "".join(pieces[::2]) == whole else result


def _inserted(value: object, into: object) -> Any:
    if isinstance(value, int | float):
        return value
    return _escaped(value) if isinstance(into, Markup) else text(value)


def join(between: object, parts: Iterable[object]) -> str:
    """Where one part is safe, the others are escaped now, and the whole is safe."""
    pieces = [between, *parts]
    safe = any(isinstance(piece, Markup) for piece in pieces)
    glue, *texts = map(_escaped if safe else text, pieces)
    room_for(sum(map(len, texts)) + len(glue) * (len(texts) - 1))
    words = glue.join(texts)
    if safe:
        return Markup(words)
    if not any(isinstance(part, values.Styled) for part in pieces[1:]):
        return words
    return values.Styled(words, glue.join(text(values.with_looks(part)) for part in pieces[1:]))


def on_text(function: Function, *, pads: bool = False) -> Function:
    """A function of str, for any value. With `pads`, an argument may be a width or a margin for each line."""

    def call(value: object, /, *args: Any, **kwargs: Any) -> Any:
        source = text(value)
        for given in (*args, *kwargs.values()):
            size = given if isinstance(given, int) else len(given or "")
            if pads:
                room_for(size * max(1, len(source.splitlines())))
            elif isinstance(given, str):
                # `strip` tries each of its characters on each of the text's.
                step(len(source) * size / 10_000)
        return _changed(value, lambda words: function(words, *args, **kwargs))

    return call


def replace(value: object, old: object, new: object, count: int = -1) -> Any:
    source, before, after = text(value), text(old), text(_inserted(new, value))
    times = source.count(before)
    if count >= 0:
        times = min(times, count)
    room_for(len(source) + times * (len(after) - len(before)))
    return _changed(value, lambda words: words.replace(before, after, count))


def _for_field(value: object, spec: str, pattern: object) -> Any:
    """Pays for a field of a format, whose numbers may be widths, and gives the value to put in it."""
    room_for(sum(int(digits.lstrip("0")[:9] or 0) for digits in re.findall(r"\d+", spec)))
    if spec.endswith(tuple("dieEfFgG%,")):
        value = values.as_number(value)
    return _inserted(value, pattern)


def percent(pattern: object, given: Any) -> Any:
    """`'%02d' % n`, a field at a time."""
    waiting = list(reversed(given)) if isinstance(given, list | tuple) else [given]

    def field(match: re.Match[str]) -> str:
        name, spec = match.groups()
        if match[0] == "%%":
            return "%"
        if name is None and not waiting:
            raise TypeError(msg("the format has more % fields than there are values"))
        value = waiting.pop() if name is None else given[name]
        return str(made(f"%{spec}" % _for_field(value, spec, pattern)))

    result = re.sub(r"%(?:\(([^()]*)\))?([-+ #.0-9]*.?)", field, text(read(pattern)))
    if waiting and not isinstance(given, Mapping):
        raise TypeError(msg("there are more values than the format has % fields"))
    return like(pattern, result)


class Braces(SandboxedFormatter):
    """`'{:02}'.format(n)`."""

    def __call__(self, pattern: str, /, *args: object, **kwargs: object) -> Any:
        self.pattern = pattern
        return like(pattern, self.vformat(text(pattern), args, kwargs))

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return super().convert_field(_inserted(value, None), conversion) if conversion else value

    def format_field(self, value: Any, format_spec: str) -> str:
        return made(format(_for_field(value, format_spec, self.pattern), format_spec))


class Printed(Markup):
    """Output, with the source line of each of its lines. A slice or other copy has none."""

    sources: Sequence[int] = ()
    # The same words with their looks, where some came from a workbook's cell.
    styled: str | None = None


class Output:
    """Gathers what statements print. A line of it belongs to the first piece that puts something on it."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._marked: list[str] = []
        self._sources = [1]
        self._is_blank = True

    def add_typed(self, words: str, line: int) -> None:
        """The template's own text."""
        self._put(words, None, range(line, line + words.count("\n") + 1))

    def add(self, value: object, line: int) -> None:
        """A macro of several lines keeps its own line numbers."""
        words = _escaped(value)
        sources: Sequence[int] = [line] * (words.count("\n") + 1)
        if isinstance(value, Printed):
            self._put(words, value.styled, value.sources if sources[1:] and value.sources else sources)
        else:
            self._put(words, value, sources)

    def _put(self, words: str, styled: object, sources: Sequence[int]) -> None:
        self._texts.append(made(words))
        self._marked.append(styled.marked if isinstance(styled, values.Styled) else words)
        step(len(sources) - 1)
        if self._is_blank:
            self._sources[-1] = sources[0]
        self._sources += sources[1:]
        _, line_break, tail = words.rpartition("\n")
        self._is_blank = (self._is_blank or bool(line_break)) and not tail.strip()

    def whole(self) -> Printed:
        result = Printed("".join(self._texts))
        result.sources = self._sources
        if self._marked != self._texts:
            result.styled = values.Styled(text(result), "".join(self._marked))
        return result


def native(value: Any) -> Any:
    """A value on its way out of the template."""
    if isinstance(value, (str, int, float)):
        return Markup(value) if isinstance(value, Printed) else value
    if type(value) in (list, tuple, range):
        return [native(item) for item in value]
    if isinstance(value, Made):
        return {key: native(item) for key, item in value.items()}
    return defined(value)
