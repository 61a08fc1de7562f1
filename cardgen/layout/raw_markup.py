"""Signs that were typed as markup, ours or another tool's, and that will print as they are."""

import re

from cardgen.layout.context import DrawContext
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import msg
from cardgen.runtime.script import KANA, KANJI
from cardgen.text.markup import ALWAYS

# Most texts have none of these, and need no closer look.
_SIGNS = re.compile(r"[*\[<{\\&~_|%《＊［]|:[\w-]+:")
_BOLD_OR_ICON = r"\*\*[^\s*](?:[^*\n]{0,200}[^\s*])?\*\*(?!\d)|\[\[[^\s\[\],][^\[\],\n]{0,60}\]\]"
_STYLE = r"<(\w+)>[^<\n]{0,200}</\1>"
_ITALIC = r"(?<![\w*])\*[^\s*\d](?:[^*\n]{0,200}[^\s*])?\*(?![\w*])"
_READING = f"[{KANJI}]《[{KANA}]+》"
# As novel sites, wikis and Markdown dialects write furigana.
_OTHER_READING = rf"\{{[^{{}}|\n]{{0,20}}[{KANJI}][{KANA}]{{0,8}}\|[{KANA}|]+\}}|[{KANJI}]<<[{KANA}]+>>"
_HALF_WIDTH_BAR = r"\|(?=[^\s|｜《]{1,12}《)[^\s|｜《]+"
_FULL_WIDTH = r"＊＊[^\s＊][^＊\n]{0,200}＊＊|［［[^\s［］][^［］\n]{0,60}］］"
_OTHER_ICON = r"(?<![\\\[])(\[icon:|\{\{?|[:\[<])([\w-]{1,40})(\}\}?|[:\]>])"
_JINJA = r"\{\{\s*[^\W\d][\w.]*\s*(?:\|[^{}]{1,60})?\}\}|\{\{\s*(?:card|game|theme)\.[^{}]{1,60}\}\}|\{%[^{}]{1,60}%\}"
_OTHER_FIELD = r"\$?\{[^\W\d]\w{1,40}\}|%[^\W\d]\w{1,40}%"
_CARDS_ASKED = 50
# What other card tools, web pages and chat programs take for markup.
_FOREIGN = (
    r"<[bB][rR] ?/?>|(?<![A-Z]:)\\n(?!\w*\\[^n])|_x000D_",
    r"&(?:amp|nbsp|lt|gt|quot|[mn]dash|times|#\d{2,6});",
    r"<[a-z]+(?: [a-z-]+)?=[^<>\n]{1,200}>",
    r"\[([a-z]+)(?:=[^\[\]\n]{1,60})?\][^\[\n]{0,200}\[/\1\]",
    r"\[[^\[\]\n]{1,100}\]\((?:https?://|[\w/-]+\.(?:png|svg|jpe?g))[^()\s]{0,200}\)",
    r"~~[^\W_][^~\n]{0,60}(?<!\s)~~",
)
# In a text with no markup these may be code or blanks to fill in.
_UNDERSCORES = r"(?<!\w)(__?)[^\W\d_]{2}[^_\n]{0,60}(?<!\s)\1(?!\w)"
_NOT_CLOSED = r"<frac>|<([us])>[^<\n]{1,200}<\1>"
_SIGNS_PRINT = msg("'{text}' prints with its signs")


def check_signs(source: str, printed: str, markup: bool | str, spot: DrawContext) -> None:
    """`printed` is what is left of `source` once its markup, if that is on, has been read."""
    if not _SIGNS.search(printed):
        return
    source = re.sub(ALWAYS, "", source)
    rich = spot.materials.dialect is not None
    if not markup:
        _check_switched_off(source, rich)
    elif markup != "basic" and not rich and (found := _raw(_STYLE, source, printed)):
        _warn(found, msg("styles need `format: 2`; a backslash before the sign silences this"))
    elif markup is True and (found := _raw(_NOT_CLOSED, source, printed)):
        _warn(found, msg("end it with {tag}", tag=f"</{found[1:].partition('>')[0]}>"))
    elif markup is True and (found := _raw(_UNDERSCORES, source, printed)):
        _warn(found, msg("for stress, write stars in their place; a backslash before the sign silences this"))
    if found := _raw(_FULL_WIDTH, source, printed):
        _warn(found, msg("type the signs in half width, as in **bold** and [[icon]]"))
    if found := _other_reading(source, printed):
        _warn(found, msg("write furigana as 手札《てふだ》 or ｜1人《ひとり》"))
    if not _check_icons(source, printed, spot) and spot.card:
        _check_fields(source, printed, spot)
        _check_foreign(source, printed)


def _raw(pattern: str, source: str, printed: str) -> str:
    """The first match that reaches the paper, unless a backslash says that it is meant to."""
    for found in re.finditer(rf"(?<!\\)(?:{pattern})", source):
        if found[0] in printed:
            return found[0]
    return ""


def _warn(text: str, hint: str) -> None:
    warn("markup-off", _SIGNS_PRINT.given(text=text[:30]), hint)


def _check_switched_off(source: str, rich: bool) -> None:
    pattern = f"{_BOLD_OR_ICON}|{_STYLE}"
    if rich:
        pattern += f"|{_ITALIC}"
    if found := re.search(pattern, source):
        _warn(found[0], msg("add `markup: true`; to print the signs with it on, put a backslash before them"))
    if "《" in source and (found := re.search(_READING, source)):
        message = msg("'{text}' prints with its brackets", text=found[0])
        warn("markup-off", message, msg("add `markup: true` to make it furigana"))


def _other_reading(source: str, printed: str) -> str:
    if source.isascii() or not ("|" in printed or "<<" in printed):
        return ""
    return _raw(_OTHER_READING, source, printed) or _raw(_HALF_WIDTH_BAR, source, printed)


def _check_icons(source: str, printed: str, spot: DrawContext) -> bool:
    """Such brackets are ordinary punctuation, unless the game has an icon of that name."""
    for found in re.finditer(_OTHER_ICON, source):
        opening, name, closing = found.groups()
        if opening[0] + closing[-1] not in ("[]", "{}", "::", "<>") or found[0] not in printed:
            continue
        if opening == "[icon:" or spot.materials.pictures.find(f"icons/{name}"):
            hint = msg("for the icon, write [[{name}]] in a text that has `markup: true`", name=name)
            entry = f'"{opening}NAME{closing}": NAME'
            if spot.materials.game.icons:
                hint = msg("to print such marks as icons, add this under `icons` in game.yaml: {entry}", entry=entry)
            elif spot.materials.dialect:
                hint = msg("to print such marks as icons, add this to game.yaml: {entry}", entry=f"icons: {{{entry}}}")
            _warn(found[0], hint)
            return True
    return False


def _check_fields(source: str, printed: str, spot: DrawContext) -> None:
    message = msg("'{text}' prints as it is typed")
    if found := re.search(_JINJA, source):
        hint = msg("Jinja runs in templates, and not in a card's fields: type the value itself")
        warn("markup-off", message.given(text=found[0]), hint)
    elif raw := _raw(_OTHER_FIELD, source, printed):
        name = raw.strip("${}%")
        if any(name in card.fields for card in spot.materials.game.cards[:_CARDS_ASKED]):
            hint = msg('to print the field, write "{{ {field} }}"', field=f"card.{name}")
            warn("markup-off", message.given(text=raw), hint)


def _check_foreign(source: str, printed: str) -> None:
    for pattern in _FOREIGN:
        if raw := _raw(pattern, source, printed):
            _warn(raw, msg("type the character or the new line itself"))
            return
