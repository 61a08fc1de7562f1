"""What was typed to print, but that Markdown takes as its own. Lines are counted from 0."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markdown_it.token import Token

from cardgen.document.inline import COMMENT
from cardgen.runtime.messages import msg

# Front matter that has none of these is more likely a few lines of the text between two rules.
_ABOUT_THE_FILE = re.compile(
    r"^(title|subtitle|authors?|date|created|updated|version|lang|language|description|tags|aliases|keywords|layout):",
    re.MULTILINE | re.IGNORECASE,
)
_YAML_LINE = re.compile(r"[\w-]+:( .*)?|[ \t].*|- .*|#.*|")
_LANGUAGE_NAME = re.compile(r"[\w+#.-]*", re.ASCII)


class Loss(NamedTuple):
    line: int
    message: str
    hint: str


def in_front_matter(front: str) -> Iterator[Loss]:
    lines = front.splitlines()[1:-1]
    if _ABOUT_THE_FILE.search(front) and all(map(_YAML_LINE.fullmatch, lines)):
        return
    message = msg("Markdown reads '{text}' as front matter, so nothing prints up to the next ---", text=lines[0][:30])
    yield Loss(1, message, msg("put an empty line after the first ---, and one before the second"))


def in_markdown(tokens: Sequence[Token], env: Mapping[str, Any], lines: Sequence[str]) -> Iterator[Loss]:
    """`env` is what the parser kept aside."""
    yield from _definitions(tokens, env, lines)
    for token in tokens:
        if not token.map:
            continue
        if token.type == "fence":
            yield from _fence(token, token.map, lines)
        elif token.type == "html_block":
            yield from _comments(token.content, token.map[0])
        elif token.type == "inline":
            yield from _inline(token, token.map[0])


def _definitions(tokens: Sequence[Token], env: Mapping[str, Any], lines: Sequence[str]) -> Iterator[Loss]:
    """`[Type]: fire/ice` names the address of a link. `[//]: # (…)` is the usual way to make a comment of that."""
    used = set()
    for token in tokens:
        for child in token.children or ():
            used.add(child.attrs.get("href") or child.attrs.get("src"))
    for found in [*env.get("references", {}).values(), *env.get("duplicate_refs", ())]:
        address, line = found["href"], found["map"][0]
        if address in ("#", "") or address in used or "://" in address:
            continue
        message = msg(
            "Markdown reads '{text}' as a link's address, so it does not print", text=lines[line].strip()[:30]
        )
        yield Loss(line, message, msg("put a backslash before its [, or remove the line"))


def _fence(token: Token, span: Sequence[int], lines: Sequence[str]) -> Iterator[Loss]:
    first, end = span
    hint = msg("put a backslash before the first sign; for a line across the column, write ---")
    if not _LANGUAGE_NAME.fullmatch(token.info.strip()):
        message = msg("'{text}' does not print, since {sign} starts a block of code")
        yield Loss(first, message.given(text=token.info.strip()[:30], sign=token.markup[:3]), hint)
    elif end - first < 2 or token.markup not in lines[end - 1]:
        yield Loss(first, msg("{sign} starts a block of code that never ends", sign=token.markup[:3]), hint)


def _inline(token: Token, line: int) -> Iterator[Loss]:
    for child in token.children or ():
        if child.type in ("softbreak", "hardbreak"):
            line += 1
        elif child.type == "html_inline":
            yield from _comments(child.content, line)
            line += child.content.count("\n")


def _comments(html: str, line: int) -> Iterator[Loss]:
    for found in COMMENT.finditer(html):
        if "<!--" in found[0][4:]:
            message = msg("this comment has no end, so nothing prints up to the end of the next one")
            yield Loss(line + html.count("\n", 0, found.start()), message, msg("end it with -->"))
