"""A message is an id with arguments. The id is its English wording, and a gettext catalogue holds the Japanese."""

import gettext
import re
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, Self

DOMAIN = "cardgen"
LOCALE_FOLDER = Path(__file__).resolve().parent.parent / "locale"
# Only a name that is given is filled in, so a hint can show Jinja's braces with no escaping.
_SLOT = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_OWN_WORDS = "own words"
# The language that the person reads, which says which code page their spreadsheet writes.
person_language: ContextVar[str] = ContextVar("person_language", default="en")


class Message(str):
    """As a string it is English, which `--json` and the Python interface promise. `worded` gives other languages."""

    id: str
    plural: str
    context: str
    arguments: Mapping[str, object]

    def __new__(cls, message_id: str, arguments: Mapping[str, object], plural: str = "", context: str = "") -> Self:
        english = plural if plural and arguments["n"] != 1 else message_id
        message = super().__new__(cls, _filled(english, arguments))
        message.id, message.plural, message.context, message.arguments = message_id, plural, context, arguments
        return message

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.id, self.arguments, self.plural, self.context

    def given(self, **arguments: object) -> "Message":
        """The same message with more arguments, for one that was named before they were known."""
        return Message(self.id, {**self.arguments, **arguments}, self.plural, self.context)


def msg(message_id: str, /, **arguments: object) -> Message:
    """Slots are `{name}` or `{name:spec}`. An argument that is a message is translated too."""
    return Message(message_id, arguments)


def msgn(singular: str, plural: str, n: int, /, **arguments: object) -> Message:
    """A message whose English depends on a number, which is its slot `{n}`."""
    return Message(singular, {"n": n, **arguments}, plural)


def msgc(context: str, message_id: str, /, **arguments: object) -> Message:
    """For wording that is translated one way here, and another way elsewhere."""
    return Message(message_id, arguments, context=context)


def bilingual(words: Mapping[str, str]) -> Message:
    """For bundled data that brings its own wording, as `en` and `ja`."""
    return Message("{en}", words, context=_OWN_WORDS)


def joined(parts: Iterable[object], joint: str = ", ") -> Message:
    """A list whose parts can still be translated, as can a `joint` that is a message."""
    arguments = {f"p{index}": part for index, part in enumerate(parts)}
    pattern = "{joint}".join(f"{{{name}}}" for name in arguments)
    return Message(pattern, {**arguments, "joint": joint})


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """A language that has no catalogue gets English."""
    return gettext.translation(DOMAIN, LOCALE_FOLDER, [language], fallback=True)


def worded(text: str, language: str) -> str:
    """A message in a language. Any other text is the user's own, and stays as it is."""
    if not isinstance(text, Message) or language == "en" or not text.id:
        return str(text)
    if text.context == _OWN_WORDS:
        return str(text.arguments.get(language, text))
    words = catalogue(language)
    count = text.arguments.get("n")
    if text.plural and isinstance(count, int):
        pattern = words.ngettext(text.id, text.plural, count)
    elif text.context:
        pattern = words.pgettext(text.context, text.id)
    else:
        pattern = words.gettext(text.id)
    arguments = dict(text.arguments)
    for name, value in arguments.items():
        if isinstance(value, Message):
            arguments[name] = worded(value, language)
    return _filled(pattern, arguments)


def _filled(pattern: str, arguments: Mapping[str, object]) -> str:
    def fill(slot: re.Match[str]) -> str:
        if slot[1] not in arguments:
            return slot[0]
        return format(arguments[slot[1]], slot[2] or "")

    return _SLOT.sub(fill, pattern) if arguments else pattern
