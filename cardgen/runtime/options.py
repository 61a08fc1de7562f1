"""An option of a job, named in a message. Python, the command line and the page each spell it their own way."""

import re
import shlex
from collections.abc import Callable
from typing import Any, Self

from cardgen.runtime.messages import Message


class Option(str):
    """As a string it is in Python's terms: `paper` alone, or `paper='b4'` with a value."""

    name: str
    value: object

    def __new__(cls, name: str, value: object = None) -> Self:
        option = super().__new__(cls, f"`{name}`" if value is None else f"{name}={value!r}")
        option.name, option.value = name, value
        return option

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.name, self.value


def as_flag(option: Option) -> str:
    """As it is typed on the command line."""
    flag = option.name.replace("_", "-")
    if option.value is None or option.value is True:
        return f"--{flag}"
    if option.value is False:
        return f"--no-{flag}"
    if isinstance(option.value, float):
        return f"--{flag} {option.value:g}"
    value = str(option.value)
    if not re.fullmatch(r"[\w.,=+:/-]+", value):
        # Double quotes paste on Windows too, but other shells read some signs inside them.
        value = shlex.quote(value) if re.search(r'["$`!]', value) else f'"{value}"'
    return f"--{flag} {value}"


def respelled(text: str, spell: Callable[[Option], str]) -> str:
    """The same message, with each option in it as `spell` gives it. It can still be translated."""
    if isinstance(text, Option):
        return spell(text)
    if not isinstance(text, Message):
        return text
    nested = {name: value for name, value in text.arguments.items() if isinstance(value, Option | Message)}
    if not nested:
        return text
    return text.given(**{name: respelled(value, spell) for name, value in nested.items()})
