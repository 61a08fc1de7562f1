"""Typing slips in YAML, named by their cause rather than by the parser's symptom."""

import re
from collections.abc import Iterator

import yaml

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Diagnostic, Fault, Place
from cardgen.runtime.messages import msg

_HASH = msg("an unquoted # starts a comment, so the colour is lost"), msg('put it in quotes: "#f00"')
_WIDE_SPACE = msg("a full-width space is used as indentation"), msg("indent with half-width spaces")
_SLIPS = [
    (r"^```", msg("this line is a Markdown fence, not YAML"), msg("delete the lines that start with ```")),
    (r"^[ -]*\t", msg("a tab is used as indentation"), msg("indent with spaces")),
    (r"^[ -]*\u3000", *_WIDE_SPACE),
    (
        r"(^[ -]*|[{,] *)[A-Za-z_]+ *：",
        msg("a key ends in a full-width colon"),
        msg("type a half-width colon and a space"),
    ),
    (r"^[ -]*\w+:\u3000", msg("a full-width space follows the colon"), msg("type a half-width space")),
    (
        r"^[ -]*(\w+:)?\xa0",
        msg("a no-break space stands where YAML needs a plain one"),
        msg("delete it, and type a space"),
    ),
    (
        r"(: |- )(\*\*|\[\[\D|[@`%])",
        msg("a text starts with a sign that means something to YAML"),
        msg("put the text in quotes"),
    ),
    (r": +#[0-9a-fA-F]{3,8}\b", *_HASH),
    (
        r"""(: |^ *- |[\[,] *)[^"']*\{[{%]""",
        msg("an unquoted {{ … }} is read as YAML braces"),
        msg('quote it: "{{ card.name }}"'),
    ),
    (r"^[ -]*[A-Za-z_]+:[^\s/]", msg("there is no space after the colon"), msg("type a space after the colon")),
    (r"""^[ -]*\w+: +[^"'{\[\s][^#]*: """, msg("a text holds a colon and a space"), msg("put the text in quotes")),
]
_OPENINGS = {
    "while parsing a flow mapping": "{",
    "while parsing a flow sequence": "[",
    "while scanning a quoted scalar": msg("quotation mark"),
}


def explain(error: yaml.YAMLError, lines: list[str], name: str) -> Fault:
    marks = [mark for key in ("context_mark", "problem_mark") if (mark := getattr(error, key, None))]
    if not marks:
        line = next((n for n, text in enumerate(lines) if yaml.reader.Reader.NON_PRINTABLE.search(text)), 0)
        return Fault(
            "yaml",
            msg("this line holds a control character"),
            msg("delete it, or retype the line"),
            Place(name, line + 1),
        )
    last = min(marks[-1].line, len(lines) - 1)
    if "nesting depth" in str(getattr(error, "problem", "")):
        return limits.NESTING.fault(Place(name, last + 1))
    # The parser often notices a slip only a line or two later.
    opening = marks[0].line
    suspects = [last, min(opening, last), *range(last - 1, max(last - 4, -1), -1)]
    for number in suspects:
        bare = re.sub(r""""[^"]*"|'[^']*'""", '""', lines[number][:1000])
        for pattern, message, hint in _SLIPS:
            if not bare.lstrip().startswith("#") and re.search(pattern, bare):
                return Fault("yaml", message, hint, Place(name, number + 1))
    sign = _OPENINGS.get(getattr(error, "context", ""))
    # A line that is indented no further starts something new, so the slip is in the one left open.
    if sign and opening < last and _indent(lines[last]) <= _indent(lines[opening]):
        message = msg("the {sign} on this line is never closed", sign=sign)
        return Fault("yaml", message, msg("close it at the end of the value"), Place(name, opening + 1))
    message = msg("this is not valid YAML: {problem}", problem=getattr(error, "problem", ""))
    if opening < last:
        message = msg("{fault} (in what starts on line {line})", fault=message, line=opening + 1)
    return Fault("yaml", message, msg("check the indentation, brackets and quotes"), Place(name, last + 1))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def trailing_slip(scalar: yaml.ScalarEvent, lines: list[str], place: Place) -> Iterator[Diagnostic]:
    """Slips around an unquoted value that are valid YAML, and so would pass silently."""
    start, end = scalar.start_mark, scalar.end_mark
    if start is None or end is None or end.line >= len(lines):
        return
    if scalar.value.startswith("\u3000") and not lines[start.line][: start.column].strip(" -"):
        raise Fault("yaml", *_WIDE_SPACE, place)
    rest = lines[end.line][end.column : end.column + 40]
    if "#" not in rest:
        return
    if not scalar.value and re.match(r"\s*#[0-9a-fA-F]{3,8}\b", rest):
        yield Diagnostic("yaml", *_HASH)
    elif (cut := re.match(r" ?(#[^\s#]+)", rest)) and not _is_setting(scalar.value, cut[1]):
        hint = msg("put the text in quotes, or a space after # if it is a comment")
        message = msg("'{text}' starts a comment, so it will not print", text=cut[1])
        yield Diagnostic("swallowed", message, hint, severity="warning")


def _is_setting(value: str, comment: str) -> bool:
    """After a number, a condition or a word such as `sans`, a # starts a comment, unless a number alone follows it."""
    if re.fullmatch(r"[-+]?[\d.]+|true|false", value) or re.search(r"\bcard\.\w", value):
        return True
    return re.fullmatch(r"[a-z\d_./-]+", value) is not None and not comment[1:].isdecimal()
