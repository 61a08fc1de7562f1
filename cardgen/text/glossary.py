"""A game's markup in one language: its named styles, its keywords written out as markup, and its marks for icons."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from cardgen.model.game import Game
from cardgen.model.lettering import Keyword
from cardgen.model.values import Translated
from cardgen.runtime.script import has_japanese
from cardgen.text.markup import ALWAYS, BUILT_IN, Dialect, Term, always, escape, unmarked


class _Glossary(Mapping[str, Term]):
    """A keyword is translated when it is used, so that only one which prints needs a translation."""

    def __init__(self, keywords: Mapping[str, Keyword], translated: Callable[..., object]) -> None:
        self._keywords, self._translated = keywords, translated

    def __iter__(self) -> Iterator[str]:
        return iter(self._keywords)

    def __len__(self) -> int:
        return len(self._keywords)

    def __getitem__(self, name: str) -> Term:
        keyword = self._keywords[name]
        word = str(self._translated(keyword.text, keyword.place)) or escape(name)
        reminder = str(self._translated(keyword.reminder, keyword.place)).strip()
        if has_japanese(reminder):
            reminder = _styled(f"（{reminder}）", keyword.reminder_style)
        elif reminder:
            reminder = " " + _styled(f"({reminder})", keyword.reminder_style or "i")
        return Term(_styled(word + "{}", keyword.style), reminder)


def dialect_of(game: Game, translated: Callable[..., object]) -> Dialect | None:
    """None for format 1, whose markup has no more than bold, icons and furigana."""
    if not game.meanings.full_markup:
        return None
    return Dialect(game.styles, _Glossary(game.glossary, translated), with_icons=_icons(game) if game.icons else str)


def _icons(game: Game) -> Callable[[str], str]:
    """Replaces a game's own ways to write an icon. NAME in a mark stands for any name."""
    marks = sorted(game.icons, key=lambda mark: ("NAME" in mark, -len(mark)))
    # What is markup already is matched only to be passed over.
    choices = [ALWAYS, r"\\.", r"\[\[[^\[\]]*\]\]", *(f"<{tag}>" for tag in (*BUILT_IN, *game.styles, "br", "frac"))]
    for mark in marks:
        before, name, after = mark.partition("NAME")
        # A mark that nothing closes, as in @coin, ends with its word.
        inside = r"[+-]?\w[\w/+.-]{0,60}" if after else r"\w[\w-]{0,60}"
        # {NAME} is not the middle of {{NAME}}.
        alone = r"(?<!\{)" if mark[0] == "{" else ""
        choices.append(f"{alone}{re.escape(before)}({inside if name else ''}){re.escape(after)}")

    def icon(found: re.Match[str]) -> str:
        if not found.lastindex:
            return found[0]
        name = game.icons[marks[found.lastindex - 1]].replace("NAME", found[found.lastindex])
        return always(f"[[{name}]]")

    return partial(re.compile("|".join(choices)).sub, icon)


def in_print(value: object, game: Game, language: str) -> str:
    """A title or a name without its markup, where there is no edition. Any language will do for a missing one."""

    def translated(wording: object, _place: object = None) -> object:
        if isinstance(wording, Translated):
            return wording.by_language.get(language) or next(iter(wording.by_language.values()), "")
        return wording

    return unmarked(str(translated(value)), dialect_of(game, translated))


def _styled(markup: str, style: str) -> str:
    return f"<{style}>{markup}</{style}>" if style else markup
