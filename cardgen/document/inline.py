"""Markdown's inline syntax, turned into the markup that cards use."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from cardgen.model import limits
from cardgen.model.script import has_japanese
from cardgen.text.markup import escape

_SIGNS = re.compile(r"\\[!-/:-@\[-`{-~《》｜]|\*\*|\[\[[^\[\]\n]*\]\]|(\n)|([!-/:-@\[-`{-~])")
# CommonMark would not let ** close after 」, and would read 2*3*4 as stress.
_OURS = re.compile(r"\*\*|\[\[[^\[\]\n]{1,300}\]\]|(?<=\d)\*(?=\d)")
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def _our_markup(state: StateInline, silent: bool) -> bool:
    if not (found := _OURS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("ours", "", 0).content = found[0]
    state.pos = found.end()
    return True


MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 4 * limits.NESTING.most}).enable(["table", "strikethrough"])
MARKDOWN.disable("text_join").inline.ruler.before("strikethrough", "ours", _our_markup)


def to_markup(tokens: Sequence[Token]) -> str:
    """The fonts have no italics, so stress is bold. Paper has no links, so an address prints after its text."""
    return "".join(_pieces(tokens)).strip()


def _pieces(tokens: Sequence[Token]) -> Iterator[str]:
    strong, stress, link = False, 0, 0
    for index, token in enumerate(tokens):
        bold = strong or stress > 0
        match token.type, token.content:
            case "ours", "**":
                strong = not strong
            case (("em_open" | "em_close" | "strong_open" | "strong_close"), _):
                stress += token.nesting
            case "ours", icon if icon.startswith("[["):
                # In [[{{ card.id }}]], the id has been escaped like any other value.
                yield re.sub(r"\\([!-/:-@^-`{-~])", r"\1", icon)
            case "text", text:
                yield re.sub(r"[\\*\[]", r"\\\g<0>", text)
            case "text_special", ("\\《" | "\\》" | "\\｜"):
                yield token.content
            case "html_inline", tag:
                yield "\n" if BREAK.fullmatch(tag) else escape(COMMENT.sub("", tag))
            case "hardbreak", _:
                yield "\n"
            case "softbreak", _:
                yield _joint(tokens[max(index - 4, 0) : index], tokens[index + 1 : index + 5])
            case "image", _:
                yield f"[[{MARKDOWN.normalizeLinkText(str(token.attrs['src']))}]]"
            case "link_open", _:
                link = index
            case "link_close", _:
                address = MARKDOWN.normalizeLinkText(str(tokens[link].attrs["href"])).removeprefix("mailto:")
                if address and address[0] != "#" and address != "".join(t.content for t in tokens[link:index]):
                    yield f" ({escape(address)})"
            case _:
                yield escape(token.content or token.markup)
        if bold != (strong or stress > 0):
            yield "**"


def _joint(before: Sequence[Token], after: Sequence[Token]) -> str:
    """Japanese lines join with no space."""
    left, right = ("".join(token.content for token in side).replace("**", "") for side in (before, after))
    ends = left[-1:] + right[:1]
    japanese = has_japanese(ends) or re.search("[\u3000-\u303f\uff01-\uff60]", ends)
    after_break = before and BREAK.fullmatch(before[-1].content)
    return "" if japanese or after_break else " "


def unsupported(tokens: Sequence[Token]) -> str:
    """The first syntax that will print as it was typed."""
    for token in tokens:
        if token.type == "s_open" or (token.type == "html_inline" and token.content.startswith("</")):
            return token.content or token.markup
    return ""


def from_data(text: str) -> str:
    """A value put into Markdown by Jinja. Its furigana, bold and icons work, and no other sign means anything."""
    return _SIGNS.sub(lambda found: "<br>" if found[1] else f"\\{found[2]}" if found[2] else found[0], text)
