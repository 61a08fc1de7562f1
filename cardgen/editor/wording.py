"""Puts an answer into the page's language, with the page's controls in place of the jobs' options."""

from typing import Any

from cardgen.model.game import Game
from cardgen.model.values import Translated
from cardgen.runtime.messages import Message, msg, msgc, worded
from cardgen.runtime.options import Option, as_flag, respelled
from cardgen.text.glossary import in_print

# By option. Each is the wording of a label in the page.
LABELS = {
    "paper": msg("Paper"),
    "margin": msg("Margin (mm)"),
    "sides": msg("One- or two-sided"),
    "split": msg("Two-sided, feeding the backs by hand"),
    "gaps": msg("Leave gaps between the cards"),
    "back_offset": msg("Move backs right (mm)"),
    "ink": msg("Ink"),
    "theme": msg("Theme"),
    "lang": msg("Language"),
    "grade": msg("School year (furigana)"),
    "students": msg("Number of pupils"),
    "names": msg("Pupils’ names"),
    "copies": msg("Number of packs"),
    "rule": msg("What to print"),
    "subset": msg("Cards to play with"),
    "group_size": msg("Group size"),
    "duplicator": msg("Duplicator: one master of each sheet"),
    "scale": msg("Card size"),
    "save_paper": msg("Save paper: let packs share sheets"),
    "rule_cards": msg("Only the cards that the rule uses"),
    "boxes": msg("A fold-up box for each pack"),
    "header": msg("First row is a header"),
    "swap": msg("Swap the columns"),
    "difficulty": msg("Difficulty"),
    "operations": msg("Signs"),
    "sheets": msg("Different sheets"),
    "seed": msg("Puzzle set"),
    "to": msg("Export to"),
    "dpi": msg("Resolution (dpi)"),
    "bleed": msg("Bleed (mm)"),
    "corners": msg("Round corners (mm)"),
    "base_url": msg("Web address of the pictures’ folder"),
}
_CHOICES = {
    ("sides", "long-edge"): msg("Two-sided, flip on the long edge"),
    ("sides", "short-edge"): msg("Two-sided, flip on the short edge"),
    ("sides", "fronts"): msg("One-sided, fronts only"),
    ("sides", "fold"): msg("One-sided, fold and glue"),
    ("ink", "color"): msgc("ink", "Colour"),
    ("ink", "mono"): msgc("ink", "One ink"),
}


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
    label = LABELS.get(option.name)
    if label is None:
        return as_flag(option)
    if option.value is None or option.value is True:
        return msg("“{control}”", control=label)
    if option.value is False:
        return msg("“{control}” turned off", control=label)
    value = str(option.value)
    if choice := _CHOICES.get((option.name, value)):
        return msg("“{control}”", control=choice)
    if option.name == "paper":
        value = value.capitalize()
    return msg("“{control}: {value}”", control=label, value=value)
