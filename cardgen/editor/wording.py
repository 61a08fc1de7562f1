"""Puts an answer into the page's language, with the page's controls in place of the jobs' options."""

from typing import Any

from cardgen.model.game import Game
from cardgen.model.values import Translated
from cardgen.runtime.messages import Message, msg, worded
from cardgen.runtime.options import Option, as_flag, respelled
from cardgen.text.glossary import in_print


def in_words(value: Any, language: str) -> Any:
    """The same JSON, with every message in it worded."""
    if isinstance(value, Message):
        return worded(respelled(value, _as_control), language)
    if isinstance(value, dict):
        return {key: in_words(item, language) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [in_words(item, language) for item in value]
    return value


def plain(value: object, game: Game, language: str) -> str:
    """A game's own text without markup, in this language where it has that."""
    if isinstance(value, Translated):
        value = value.by_language.get(language) or next(iter(value.by_language.values()), "")
    if not isinstance(value, str | int | float):
        return ""
    return in_print(value, game, language)


def _as_control(option: Option) -> str:
    from cardgen.editor.orders import JOBS, controls

    declared = (controls(job).get(option.name) for job in ("edition", "printer", *JOBS))
    spec = next(filter(None, declared), None)
    if spec is None:
        return as_flag(option)
    if option.value is None or option.value is True:
        return msg("“{control}”", control=spec.label)
    if option.value is False:
        return msg("“{control}” turned off", control=spec.label)
    value = str(option.value)
    return msg("“{control}: {value}”", control=spec.label, value=spec.choices.get(value, value))
