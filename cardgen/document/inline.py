"""Markdown's inline syntax, turned into the markup that cards use."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from cardgen.runtime import limits
from cardgen.runtime.script import has_japanese
from cardgen.text.markup import ALWAYS, COLOUR_TAG, TAG, Dialect, always, escape, styled

_SIGNS = ALWAYS + r"|\\[!-/:-@\[-`{-~《》｜]|\*\*|\[\[[^\[\]\n]*\]\]|(?P<break>\n)|(?P<other>[!-/:-@\[-`{-~])"
# CommonMark would not let ** close after 」, and would read 2*3*4 as stress.
_OURS = re.compile(r"\*\*|\[\[[^\[\]\n]{1,300}\]\]|(?<=[\dA-Z)])\*(?=[\dA-Z(])|(?<=\b[a-z])\*(?=\d|[a-z]\b)")
# A line such as `[Attack]: 3` is text, though Markdown would take it for a link's address.
_DEFINITION = re.compile(r"\[[^\]]*\]:\s*(?:#|<|mailto:|\S*(?:[A-Za-z.:]/|\.[A-Za-z]{2,}\b)|/)")
# Full markup takes the stars and styles too, so that they mean the same as on a card.
_RICH = rf"\*|(?!<br>){TAG}|{COLOUR_TAG}"
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_TAGS = {"em_open": "<i>", "em_close": "</i>", "strong_open": "<b>", "strong_close": "</b>"}
_TAGS |= {"s_open": "<s>", "s_close": "</s>"}
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def _our_markup(state: StateInline, silent: bool) -> bool:
    found = _OURS.match(state.src, state.pos, state.posMax)
    if not found and state.env.get("rich"):
        found = re.compile(_RICH, re.IGNORECASE).match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("ours", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _link_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    return bool(_DEFINITION.match(state.src, start, start + 2000)) and reference(state, line, end, silent)


MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 4 * limits.NESTING.most}).enable(["table", "strikethrough"])
MARKDOWN.disable("text_join").inline.ruler.before("strikethrough", "ours", _our_markup)
MARKDOWN.block.ruler.at("reference", _link_definition)


def to_markup(tokens: Sequence[Token], rich: bool) -> str:
    """Stress is italic if the markup is `rich`, and else bold. Paper has no links, so an address follows its text."""
    return unshielded("".join(_pieces(tokens, rich))).strip()


def _pieces(tokens: Sequence[Token], rich: bool) -> Iterator[str]:
    strong, stress, link = False, 0, 0
    for index, token in enumerate(tokens):
        bold = strong or stress > 0
        match token.type, token.content:
            case "ours", sign if rich and not sign.startswith("[["):
                yield sign
            case kind, _ if rich and kind in _TAGS:
                yield _TAGS[kind]
            case "ours", "**":
                strong = not strong
            case (("em_open" | "em_close" | "strong_open" | "strong_close"), _):
                stress += token.nesting
            case "ours", icon if icon.startswith("[["):
                # In [[{{ card.id }}]], the id has been escaped like any other value.
                yield re.sub(r"\\([!-/:-@^-`{-~])", r"\1", icon)
            case "text", text:
                yield re.sub(r"\[\^(\w{1,30})\]:?|[\\*\[]", _in_text, text)
            case "text_special", "<":
                yield "\\<"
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
                if title := tokens[link].attrs.get("title"):
                    yield f" ({escape(str(title))})"
            case _:
                yield escape(token.content or token.markup)
        if bold != (strong or stress > 0):
            yield "**"


def _in_text(found: re.Match[str]) -> str:
    """A footnote's mark is raised, and its note prints where it was typed."""
    return shielded(styled(found[1], raised=True, always=True)) if found[1] else f"\\{found[0]}"


def _joint(before: Sequence[Token], after: Sequence[Token]) -> str:
    """Japanese lines join with no space."""
    left, right = ("".join(token.content for token in side).replace("**", "") for side in (before, after))
    ends = left[-1:] + right[:1]
    japanese = has_japanese(ends) or re.search("[\u3000-\u303f\uff01-\uff60]", ends)
    after_break = before and BREAK.fullmatch(before[-1].content)
    return "" if japanese or after_break else " "


def shielded(text: str) -> str:
    """With the signs that always count written in hexadecimal, so that Markdown leaves them alone."""
    return re.sub(ALWAYS, lambda found: f"\ufdd2{found[0][1:-1].encode().hex()}\ufdd3", text)


def unshielded(markup: str) -> str:
    return re.sub("\ufdd2([0-9a-f]*)\ufdd3", lambda found: always(bytes.fromhex(found[1]).decode()), markup)


def from_data(dialect: Dialect | None, text: str) -> str:
    """A value put into Markdown by Jinja. Its markup works as on a card, and no other sign means anything."""
    if not dialect:
        return re.sub(_SIGNS, _from_sign, text)
    # A star that starts the value is escaped where Markdown would make a list of it.
    return re.sub(rf"(?!^\* )(?:{_RICH})|{_SIGNS}", _from_sign, dialect.with_icons(text))


def _from_sign(found: re.Match[str]) -> str:
    if found["break"]:
        return "<br>"
    return f"\\{found[0]}" if found["other"] else found[0]
