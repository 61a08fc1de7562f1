"""Changes one value, key or item of a YAML text. Of the ways to type it, the first that reads back right is taken."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.messages import msg
from cardgen.splices.parts import Part, Route, YamlText, parsed, unspliceable
from cardgen.tables.decode import tidied

Value: TypeAlias = "str | Sequence[Value] | Mapping[str, Value]"
_ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"}
_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]')
# What needs quotes anywhere, and then between brackets, where not every YAML reader takes a question mark or a colon.
_NOT_PLAIN = r"""^$|^[\s&!*#|>'"%@`,\[\]{}]|^[-?:](\s|$)|^---|^\.\.\.|^<<$|\s$|:(\s|$)|\s#|[\x00-\x1f\x7f-\x9f]"""
_NEEDS_QUOTES = {
    False: re.compile(rf"{_NOT_PLAIN}|\{{[{{%]|[\u2028\u2029\ufeff\ufffe\uffff]"),
    True: re.compile(rf"{_NOT_PLAIN}|[\u2028\u2029\ufeff\ufffe\uffff?:,\[\]{{}}]"),
}


class _Splice:
    """A change at the end of a route. `shape` is what its `holder` says, and is altered to what that should say."""

    def __init__(self, source: YamlText, route: Route) -> None:
        self._loose = source.loose
        self.holder = source.root.at(route[:-1])
        self._wanted = self.shape = source.root.shape()
        for step in route[:-1]:
            self.shape = self.shape[step]

    def first_right(self, *texts: str) -> YamlText:
        for text in texts:
            with suppress(CardgenError):
                source = YamlText(text)
                if source.root.shape() == self._wanted and source.loose <= self._loose:
                    return source
        raise unspliceable()


def with_value(text: str, route: Route, value: Value, *, after: str = "", first: bool = False) -> YamlText:
    """A key that the mapping lacks, or only inherits, is added to it: `first`, `after` that key, or else last."""
    source = parsed(text)
    splice, step = _Splice(source, route), route[-1]
    holder, old = splice.holder, source.root.find(route)
    if isinstance(value, str):
        value = tidied(value)
    elif old and old.kind == "list" and old.inner and value and not isinstance(value, Mapping):
        for position, item in enumerate(value):
            source = with_value(source, [*route, position], item)
        for position in reversed(range(len(value), len(old.inner))):
            source = without(source, [*route, position])
        return source
    if old and old.shape() == value:
        return source
    if holder.kind == "list" and step == len(holder.inner):
        splice.shape.append(value)
        return splice.first_right(_appended(text, holder, inline(value, holder.flow)))
    if not old and (holder.kind != "mapping" or not isinstance(step, str)):
        raise unspliceable()
    splice.shape[step] = value
    if old:
        return splice.first_right(*_replaced(text, holder, step, value))
    key = inline(str(step))
    if first:
        start = next(iter(holder.keys.values())).start
        joint = ", " if holder.flow else "\n" + _indent(text, start)
        return splice.first_right(f"{text[:start]}{key}: {inline(value, holder.flow)}{joint}{text[start:]}")
    return splice.first_right(*(_appended(text, holder, f"{key}: {way}", after) for way in _ways(value, holder.flow)))


def with_block(source: YamlText, route: Route, block: str, *, after: str = "") -> YamlText:
    """Adds a key whose value is these lines, as they are typed, or fills one that is empty."""
    splice, value = _Splice(source, route), YamlText(block + "\n").root.shape()
    holder, old, key = splice.holder, source.root.find(route), str(route[-1])
    if holder.flow or holder.kind != "mapping" or (old and old.shape()):
        return with_value(source, route, value, after=after)
    splice.shape[key] = value
    if not old:
        return splice.first_right(_appended(source, holder, f"{inline(key)}:\n{textwrap.indent(block, '  ')}", after))
    block, end = textwrap.indent(block, _indent(source, holder.keys[key].start) + "  "), _line_end(source, old.end)
    return splice.first_right(f"{source[: old.start].rstrip()}{source[old.end : end]}\n{block}{source[end:]}")


def with_key_renamed(source: YamlText, route: Route, name: str) -> YamlText:
    splice = _Splice(source, route)
    key = splice.holder.keys[str(route[-1])]
    splice.shape[name] = splice.shape.pop(route[-1])
    return splice.first_right(source[: key.start] + inline(name) + source[key.end :])


def without(text: str, route: Route, *, comments: bool = False) -> YamlText:
    """Takes out a key or an item, and with `comments` those on the lines just above it."""
    source = parsed(text)
    splice, part = _Splice(source, route), source.root.at(route)
    holder, anchors = splice.holder, {inner.anchor for _, inner in part.walk() if inner.anchor}
    later = (each for _, each in source.root.walk() if each.start >= part.end)
    if anchors and any(each.kind == "alias" and each.value in anchors for each in later):
        raise unspliceable(msg("other entries are built on this one, through its &anchor"))
    if len(holder.inner) == 1 and not holder.flow and len(route) > 1:
        return with_value(source, route[:-1], [] if holder.kind == "list" else {})
    del splice.shape[route[-1]]
    return splice.first_right(*_removed(source, holder, route[-1], comments))


def lines_of(text: YamlText, route: Route) -> str:
    """An item with its dash and the comments above it, or a key with its value, typed from the left edge."""
    holder, part = text.root.at(route[:-1]), text.root.at(route)
    start = _entry_start(text, holder, route[-1])
    if holder.flow:
        return "- " * (holder.kind == "list") + text[start : part.end]
    first = _line_start(text, start)
    above = text[_above_comments(text, first) : first] if not text[first:start].strip() else ""
    lines = above + " " * (start - first) + text[start : _line_end(text, part.end)]
    return re.sub(rf"(?m)^ {{0,{start - first}}}", "", lines)


def with_items(text: YamlText, route: Route, items: Sequence[str]) -> YamlText:
    """Puts items, typed as `lines_of` gives them, at this position of a list. A list that is lacking is added."""
    holder, position = text.root.find(route[:-1]), int(route[-1])
    if holder is None or (not holder.inner and len(route) > 1):
        return with_block(text, route[:-1], "\n".join(items))
    if holder.kind != "list":
        raise unspliceable()
    splice, alone = _Splice(text, route), YamlText("\n".join([*items, ""]))
    news, olds = list(alone.root.inner.values()), list(holder.inner.values())
    splice.shape[position:position] = alone.root.shape()
    if holder.flow:
        joint = _flow_joint(text, olds[0].start) if olds else ", "
        entries = joint.join(alone[item.start : item.end] if item.flow else inline(item.shape()) for item in news)
        if position == len(olds):
            return splice.first_right(_appended(text, holder, entries))
        return splice.first_right(text[: olds[position].start] + entries + joint + text[olds[position].start :])
    joint = "\n\n" if _is_spaced(text, holder) else "\n"
    block = textwrap.indent(joint.join(items), _indent(text, _dash(text, olds[0])))
    if position:
        end = _line_end(text, olds[position - 1].end)
        return splice.first_right(text[:end] + joint + block + text[end:])
    start = _above_comments(text, _line_start(text, _dash(text, olds[0])))
    return splice.first_right(text[:start] + block + joint + text[start:])


def with_last_item(text: YamlText, route: Route, entries: Mapping[str, Value]) -> YamlText:
    """At the end of the list there."""
    return with_items(text, [*route, len(text.root.positions(*route))], [as_item(entries)])


def with_copy(text: str, route: Route) -> YamlText:
    """An item is typed again after itself, without its anchors or the comments above it."""
    source = parsed(text)
    copy = re.sub(r"\A( *#.*\n)*", "", lines_of(source, route))
    for _, part in source.root.at(route).walk():
        if part.anchor:
            copy = re.sub(rf"&{re.escape(part.anchor)}(?=\s) *", "", copy, count=1)
    return with_items(source, [*route[:-1], int(route[-1]) + 1], [re.sub(r"\A- *\n  (?=\S)", "- ", copy)])


def inline(value: Value, flow: bool = True) -> str:
    """On one line. With `flow`, it is fit to stand between brackets."""
    if isinstance(value, str):
        return _quoted(value) if _NEEDS_QUOTES[flow].search(value) else value
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{inline(key)}: {inline(inner)}" for key, inner in value.items()) + "}"
    return "[" + ", ".join(map(inline, value)) + "]"


def as_item(entries: Mapping[str, Value]) -> str:
    """A list's item with a line for each key, for `with_items`."""
    lines = []
    for key, value in entries.items():
        if isinstance(value, list) and value and isinstance(value[0], Mapping):
            lines.append(f"{inline(key)}:\n" + textwrap.indent("\n".join(map(as_item, value)), "  "))
        else:
            lines.append(f"{inline(key)}: {inline(value, flow=False)}")
    return "- " + textwrap.indent("\n".join(lines), "  ")[2:]


def _ways(value: Value, flow: bool) -> Iterator[str]:
    """The most readable first. Lines after the first are indented from their key."""
    if isinstance(value, str) and "\n" in value.strip() and not flow:
        yield "|-\n" + textwrap.indent(value, "  ")
    yield inline(value, flow)
    if isinstance(value, str):
        yield _quoted(value)


def _replaced(text: str, holder: Part, step: str | int, value: Value) -> Iterator[str]:
    old = holder.inner[step]
    before, after = text[: old.body], text[old.end :]
    if old.body == old.end and not before.endswith(" "):
        before += " "
    if old.kind in ("list", "mapping") and not old.flow:
        before = re.sub(r":\s+(#.*\s+)*\Z", ": ", before)
    if isinstance(value, str) and old.style in ("|", ">"):
        header, _, lines = text[old.body : old.end].partition("\n")
        words = value.rstrip("\n")
        if old.style == ">":
            words = re.sub(r"\n+", r"\g<0>\n", words)
        if indent := re.search(r"(?m)^ *(?=\S)", lines):
            yield before + header + "\n" + re.sub(r"(?m)^(?=.)", indent[0], words) + after
    elif isinstance(value, str) and old.style and "\n" not in value:
        # Quotes that were a choice stay. Those that were a need go with it.
        if old.style == "'":
            yield before + "'" + value.replace("'", "''") + "'" + after
        elif not _NEEDS_QUOTES[holder.flow].search(old.value):
            yield before + _quoted(value) + after
    indent_by = _indent(text, _entry_start(text, holder, step))
    for way in _ways(value, holder.flow):
        yield before + re.sub(r"\n(?=.)", "\n" + indent_by, way) + after


def _appended(text: str, holder: Part, entry: str, after: str = "") -> str:
    if not holder.inner:
        return text[: holder.end - 1] + entry + text[holder.end - 1 :]
    step = after if after in holder.inner else list(holder.inner)[-1]
    last = holder.inner[step]
    if holder.flow:
        joint = _flow_joint(text, last.start) if holder.kind == "list" else ", "
        return text[: last.end] + joint + entry + text[last.end :]
    lines = "- " * (holder.kind == "list") + entry
    end = _line_end(text, last.end)
    return f"{text[:end]}\n{textwrap.indent(lines, _indent(text, _entry_start(text, holder, step)))}{text[end:]}"


def _removed(text: str, holder: Part, step: str | int, comments: bool) -> Iterator[str]:
    steps = list(holder.inner)
    position = steps.index(step)
    start, end = _entry_start(text, holder, step), holder.inner[step].end
    first, last = _line_start(text, start), _line_end(text, end)
    if not text[first:start].strip() and re.fullmatch(r" *,? *(#.*)?", text[end:last]):
        before, after = text[: _above_comments(text, first) if comments else first], text[last + 1 :]
        if before.endswith("\n\n") and after[:1] in ("\n", ""):
            before = before[:-1]
        elif not position and after.startswith("\n") and (comments or not before):
            after = after[1:]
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


def _above_comments(text: str, start: int) -> int:
    """Where the comments start that lie just above this line."""
    while start and text[_line_start(text, start - 1) : start].lstrip().startswith("#"):
        start = _line_start(text, start - 1)
    return start


def _flow_joint(text: str, start: int) -> str:
    """Between brackets, an item that has a line of its own gets a neighbour that does."""
    lead = text[_line_start(text, start) : start]
    return ", " if lead.strip() else f",\n{lead}"


def _is_spaced(text: str, items: Part) -> bool:
    """Whether blank lines part a list's items. Those of a whole file's do, if it has one item of several lines."""
    parts = list(items.inner.values())
    if len(parts) == 1:
        return not _indent(text, items.start) and "\n" in text[items.start : items.end]
    return "\n\n" in text[parts[0].end : parts[1].start]


def _indent(text: str, offset: int) -> str:
    return " " * (offset - _line_start(text, offset))


def _line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def _line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def _quoted(value: str) -> str:
    return '"' + _ESCAPED.sub(lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04x}"), value) + '"'
