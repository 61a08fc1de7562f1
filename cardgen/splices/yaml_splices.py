"""Changes one value, key or item of a YAML text. Of the ways to type it, the first that reads back right is taken."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import msg
from cardgen.splices.parts import Part, Route, parsed
from cardgen.splices.source_file import unspliceable
from cardgen.tables.decode import tidied

Value: TypeAlias = "str | Sequence[Value] | Mapping[str, Value]"
_ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"}
_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]')
# Safe without quotes, in brackets too.
_PLAIN = re.compile(r"-?[\w.][\w./《》・、。！？（）「」+-]*(?: [\w./+-]+)*")
# Outside brackets, and between them, where not every YAML reader takes a question mark or a colon.
_NOT_PLAIN = {False: re.compile(r"[\n\t]|^[&!*]|^$"), True: re.compile(r"[\n\t?:]|^[&!*]|^$")}


def with_value(text: str, route: Route, value: Value, *, after: str = "") -> str:
    """A key that the mapping lacks, or only inherits, is added to it: `after` that key, or else last."""
    root = parsed(text)
    holder, step = root.at(route[:-1]), route[-1]
    old = holder.inner.get(step)
    if isinstance(value, str):
        value = tidied(value)
    elif old and old.kind == "list" and old.inner and value and not isinstance(value, Mapping):
        return _with_items(text, route, len(old.inner), value)
    if old and old.shape() == value:
        return text
    if old:
        candidates = _replaced(text, holder, old, value)
    elif holder.kind == "mapping" and isinstance(step, str):
        candidates = _appended(text, holder, f"{_inline(step)}: {_inline(value)}", after)
    elif holder.kind == "list" and step == len(holder.inner):
        candidates = _appended(text, holder, _inline(value))
    else:
        raise unspliceable()
    wanted, inner = _shapes(root, route)
    if holder.kind == "list" and not old:
        inner.append(value)
    else:
        inner[step] = value
    return _checked(candidates, wanted)


def without(text: str, route: Route) -> str:
    """Takes out a key or an item. The comments on other lines stay."""
    root = parsed(text)
    holder, part = root.at(route[:-1]), root.at(route)
    anchors = {inner.anchor for inner in part.walk() if inner.anchor}
    if anchors and any(
        each.kind == "alias" and each.value in anchors and each.start >= part.end for each in root.walk()
    ):
        message = msg("other entries are built on this one, through its &anchor")
        raise Fault("edit", message, msg("change it in the file's text"))
    wanted, inner = _shapes(root, route)
    del inner[route[-1]]
    return _checked(_removed(text, holder, route[-1]), wanted)


def with_copy(text: str, route: Route) -> str:
    """An item is typed again after itself, without its anchors."""
    root = parsed(text)
    holder, part = root.at(route[:-1]), root.at(route)
    if holder.kind != "list":
        raise unspliceable()
    if holder.flow:
        start, end = part.start, part.end
        lead = text[_line_start(text, start) : start]
        joint = ", " if lead.strip() else f",\n{lead}"
    else:
        start, end = _line_start(text, _dash(text, part)), _line_end(text, part.end)
        joint = "\n\n" if _is_spaced(text, holder) else "\n"
    copy = text[start:end]
    for inner in reversed([inner for inner in part.walk() if inner.anchor]):
        offset = inner.start - start
        copy = copy[:offset] + re.sub(r"^&\S+ *", "", copy[offset:], count=1)
    if part.anchor:
        copy = re.sub(r"^( *)- *\n\1  (?=\S)", r"\1- ", copy, count=1)
    wanted, items = _shapes(root, route)
    items.insert(route[-1], part.shape())
    return _checked([text[:end] + joint + copy + text[end:]], wanted)


def _with_items(text: str, route: Route, had: int, items: Sequence[Value]) -> str:
    for position, item in enumerate(items):
        text = with_value(text, [*route, position], item)
    for position in range(had - 1, len(items) - 1, -1):
        text = without(text, [*route, position])
    return text


def _shapes(root: Part, route: Route) -> tuple[object, Any]:
    """The whole text's, and within it that of the list or mapping where the route ends."""
    whole = root.shape()
    inner: Any = whole
    for step in route[:-1]:
        inner = inner[step]
    return whole, inner


def _checked(candidates: Iterable[str], wanted: object) -> str:
    for text in candidates:
        with suppress(CardgenError):
            if parsed(text).shape() == wanted:
                return text
    raise unspliceable()


def _replaced(text: str, holder: Part, old: Part, value: Value) -> Iterator[str]:
    before, after = text[: old.body], text[old.end :]
    if old.body == old.end and not before.endswith(" "):
        before += " "
    if old.kind == "list" and not old.flow:
        before = re.sub(r":\s+\Z", ": ", before)
    if not isinstance(value, str):
        yield before + _inline(value) + after
        return
    if old.style in ("|", ">"):
        header, _, lines = text[old.body : old.end].partition("\n")
        indent = re.search(r"(?m)^ *(?=\S)", lines)
        words = value.rstrip("\n")
        if old.style == ">":
            words = re.sub(r"\n+", r"\g<0>\n", words)
        if indent:
            yield before + header + "\n" + re.sub(r"(?m)^(?=.)", indent[0], words) + after
    elif old.style == "'" and "\n" not in value:
        yield before + "'" + value.replace("'", "''") + "'" + after
    elif not old.style and not _NOT_PLAIN[holder.flow].search(value):
        yield before + value + after
    yield before + _quoted(value) + after


def _appended(text: str, holder: Part, entry: str, after: str = "") -> Iterator[str]:
    if not holder.inner:
        yield text[: holder.end - 1] + entry + text[holder.end - 1 :]
        return
    step = after if after in holder.inner else list(holder.inner)[-1]
    last = holder.inner[step]
    if holder.flow:
        yield f"{text[: last.end]}, {entry}{text[last.end :]}"
        return
    start = _entry_start(text, holder, step)
    indent = " " * (start - _line_start(text, start))
    dash = "- " if holder.kind == "list" else ""
    end = _line_end(text, last.end)
    yield f"{text[:end]}\n{indent}{dash}{entry}{text[end:]}"


def _removed(text: str, holder: Part, step: str | int) -> Iterator[str]:
    steps = list(holder.inner)
    position = steps.index(step)
    start, end = _entry_start(text, holder, step), holder.inner[step].end
    first, last = _line_start(text, start), _line_end(text, end)
    if not text[first:start].strip() and re.fullmatch(r" *,? *(#.*)?", text[end:last]):
        before, after = text[:first], text[last + 1 :]
        if before.endswith("\n\n") and after[:1] in ("\n", ""):
            before = before[:-1]
        yield before + after
    if position + 1 < len(steps):
        yield text[:start] + text[_entry_start(text, holder, steps[position + 1]) :]
    elif position:
        yield text[: holder.inner[steps[position - 1]].end] + text[end:]
    else:
        yield text[:start] + text[end:]


def _entry_start(text: str, holder: Part, step: str | int) -> int:
    if isinstance(step, str):
        return holder.keys[step].start
    return holder.inner[step].start if holder.flow else _dash(text, holder.inner[step])


def _dash(text: str, item: Part) -> int:
    """It may be on an earlier line than its item, with comments between."""
    end = item.start
    while end > 0:
        start = _line_start(text, end)
        if found := re.match(r" *(?:- +)*(-)(?: |$)", text[start:end]):
            return start + found.start(1)
        end = start - 1
    raise unspliceable()


def _is_spaced(text: str, items: Part) -> bool:
    """Whether blank lines part a list's items."""
    parts = list(items.inner.values())
    return len(parts) > 1 and "\n\n" in text[parts[0].end : parts[1].start]


def _line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def _line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def _inline(value: Value) -> str:
    if isinstance(value, str):
        return value if _PLAIN.fullmatch(value) else _quoted(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_inline(key)}: {_inline(inner)}" for key, inner in value.items()) + "}"
    return "[" + ", ".join(map(_inline, value)) + "]"


def _quoted(value: str) -> str:
    return '"' + _ESCAPED.sub(lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04x}"), value) + '"'
