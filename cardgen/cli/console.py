"""What the command line prints, Click's help included, in the user's language."""

import gettext
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import click

from cardgen.runtime.messages import DOMAIN, LOCALE_FOLDER, msg, msgn, person_language, worded
from cardgen.runtime.options import as_flag, respelled

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
# A line may end after any of these: a note in square brackets, a Latin word or one Japanese character,
# with the brackets and stops round it.
_UNBROKEN = r"[（「]*(?:\[[^]]{1,30}]|[!-~]+|.)[、。）」ーァィゥェォッャュョっゃゅょ]* *"
# Click looks its own words up by itself. They are named here so that the catalogue has them.
WORDS = (
    msg("Usage:"),
    msg("Options"),
    msg("required"),
    msg("Aborted!"),
    msg("Missing command."),
    msg("Error: {message}"),
    msg("Try '{command} {option}' for help."),
    msg("Invalid value: {message}"),
    msg("Invalid value for {param_hint}: {message}"),
    msg("Missing argument"),
    msg("Missing option"),
    msg("No such option {name!r}."),
    msg("Choose from:\n\t{choices}"),
    msg("{value!r} is not a valid {number_type}."),
    msg("{value} is not in the range {range}."),
    msg("{name} {filename!r} is a file."),
    msg("{name} {filename!r} is a directory."),
    msg("{name} {filename!r} is not readable."),
    msg("Argument {name!r} takes {nargs} values."),
    msg("Option {name!r} does not take a value."),
    msgn("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1),
    msgn("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1),
    msgn("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", 1),
    msgn("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1),
)


def language() -> str:
    """As gettext chooses: the first variable that is set decides, and LANGUAGE may list several in order."""
    setting = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    for name in setting.split(":"):
        code = re.split(r"[_.@-]", name)[0].lower()
        if code in ("en", "ja"):
            return code
    return "en"


def follow_locale() -> None:
    """Click takes its own words from gettext's default domain, which reads only the environment."""
    if not any(map(os.environ.get, _VARIABLES)) and (name := _display_language()):
        os.environ["LANGUAGE"] = name
    gettext.bindtextdomain(DOMAIN, LOCALE_FOLDER)
    gettext.textdomain("messages" if language() == "en" else DOMAIN)
    person_language.set(language())


def _display_language() -> str:
    """Windows sets none of the variables."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def said(text: object) -> str:
    """A message in the user's language, with its options as flags. Anything else is left as it is."""
    if not isinstance(text, str):
        return str(text)
    return worded(respelled(text, as_flag), language())


def say(text: object, *, indent: int = 0, err: bool = False) -> None:
    # A stranger's game must not steer the terminal.
    click.echo(" " * indent + _CONTROLS.sub("?", said(text)), err=err)


def print_json(value: object) -> None:
    """Always in English, and escaped, so that it is the same on every console."""
    import json

    click.echo(json.dumps(_with_flags(value), indent=2))


def _with_flags(value: object) -> object:
    if isinstance(value, str):
        return respelled(value, as_flag)
    if isinstance(value, Mapping):
        return {key: _with_flags(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_flags(item) for item in value]
    return value


def print_table(rows: Iterable[Sequence[object]]) -> None:
    lines = [[said(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (cell + " " * (width - width_of(cell)) for cell, width in zip(line, widths, strict=True))
        say("  ".join(cells).rstrip(), indent=2)


def width_of(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


class _Formatter(click.HelpFormatter):
    """Click breaks lines at spaces and counts characters. Japanese has no spaces, and is twice as wide."""

    def write_text(self, text: str) -> None:
        self._write_wrapped("", text)

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        rows = list(rows)
        column = min(col_max, max(len(term) for term, _ in rows)) + col_spacing
        for term, text in rows:
            if len(term) + col_spacing > column:
                self._write_wrapped("", term)
                term = ""
            self._write_wrapped(term.ljust(column), text)

    def _write_wrapped(self, start: str, text: str) -> None:
        start, line = " " * self.current_indent + start, ""
        for piece in re.findall(_UNBROKEN, text):
            if line and width_of(start + line + piece.rstrip()) > self.width:
                self.write(f"{start}{line}".rstrip() + "\n")
                start, line = " " * len(start), ""
            line += piece
        self.write(f"{start}{line}".rstrip() + "\n")


class _Context(click.Context):
    formatter_class = _Formatter


class WordedOption(click.Option):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.words = kwargs["help"]

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = said(self.words)
        return super().get_help_record(ctx)


class Command(click.Command):
    """Each part of `about` is a paragraph, or a table of terms."""

    context_class = _Context

    def __init__(self, *args: Any, about: Iterable[str | dict[str, str]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._about = about

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        found = super().get_help_option(ctx)
        if found:
            found.help = said(msg("Show this message and exit."))
        return found

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for part in self._about:
            formatter.write_paragraph()
            with formatter.indentation():
                if isinstance(part, dict):
                    formatter.write_dl([(term, said(words)) for term, words in part.items()])
                else:
                    formatter.write_text(said(part))


def job(name: str, *about: str | dict[str, str]) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, cls=Command, about=about)


def option(*names: str, **settings: Any) -> Callable[[Any], Any]:
    return click.option(*names, cls=WordedOption, **settings)
