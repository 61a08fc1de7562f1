"""Markdown's inline syntax, turned into the markup that cards use."""

import html
import re

from cardgen.model.script import has_japanese
from cardgen.text.markup import escape

_INLINE = re.compile(
    r"(?P<kept>\\[!-/:-@\[-`{-~《》｜]|\[\[[^\[\]\n]*\]\])"
    r"|`(?P<code>[^`]+)`"
    r"|(?P<break>(?:<br ?/?>|\\\n|  \n)[ \n]*)"
    r"|(?P<comment><!--.{0,2000}?-->)"
    r"|(?P<picture>!?)\[(?P<link>[^\[\]]*)\]\((?P<address>[^()\s]*)\)"
    r"|<(?P<bare>https?://[^\s<>]+)>"
    r"|(?P<bold>\*{2,3})"
    r"|(?<![\w*])(?P<sign>\*|__?)(?P<stress>[^\s*_](?:[^*_]{0,300}[^\s*_\\])?)(?P=sign)(?![\w*])"
    r"|(?P<entity>&#?\w{2,10};)"
    r"|(?P<soft>\n *)",
    re.DOTALL,
)
_SIGNS = re.compile(r"\\[!-/:-@\[-`{-~《》｜]|\*\*|\[\[[^\[\]\n]*\]\]|(\n)|([!-/:-@\[-`{-~])")


def to_markup(source: str) -> str:
    """The fonts have no italics, so stress is bold. Paper has no links, so an address prints after its text."""

    def convert(found: re.Match[str]) -> str:
        if found["kept"]:
            # In [[{{ card.id }}]], the id has been escaped like any other value.
            return re.sub(r"\\([!-/:-@^-`{-~])", r"\1", found[0]) if found[0][0] == "[" else found[0]
        if literal := found["code"] or found["bare"] or (found["entity"] and html.unescape(found[0])):
            return escape(literal)
        if found["picture"]:
            return f"[[{found['address']}]]"
        if found["link"] is not None:
            return to_markup(found["link"]) + (f" ({escape(found['address'])})" if "://" in found["address"] else "")
        if found["stress"]:
            return f"**{to_markup(found['stress'])}**"
        if found["soft"]:
            around = source[found.start() - 1 : found.start()] + source[found.end() : found.end() + 1]
            return "" if has_japanese(around) or re.search("[\u3000-\u303f\uff01-\uff60]", around) else " "
        return "\n" if found["break"] else "**" if found["bold"] else ""

    return _INLINE.sub(convert, source).strip()


def from_data(text: str) -> str:
    """A value put into Markdown by Jinja. Its furigana, bold and icons work, and no other sign means anything."""
    return _SIGNS.sub(lambda found: "<br>" if found[1] else f"\\{found[2]}" if found[2] else found[0], text)
