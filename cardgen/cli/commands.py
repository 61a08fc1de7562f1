"""Click's commands and options, with their help in the user's language."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import click

from cardgen.cli.console import width_of
from cardgen.cli.language import language, said
from cardgen.runtime.messages import msg

_Function = TypeVar("_Function", bound=Callable[..., Any])
# A line may end after any of these: a note in square brackets, a Latin word or one Japanese character,
# with the brackets and stops round it.
_UNBROKEN = re.compile(r"[（「]*(?:\[[^]]{1,30}]|[!-~]+|.)[、。）」ーァィゥェォッャュョっゃゅょ]* *")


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
        start = " " * self.current_indent + start
        for line in _lines(text, self.width - len(start)):
            self.write(f"{start}{line}".rstrip() + "\n")
            start = " " * len(start)


def _lines(text: str, width: int) -> Iterator[str]:
    line = ""
    for piece in _UNBROKEN.findall(text):
        if line and width_of(line + piece.rstrip()) > width:
            yield line
            line = ""
        line += piece
    yield line


class _Context(click.Context):
    def make_formatter(self) -> click.HelpFormatter:
        kind = click.HelpFormatter if language() == "en" else _Formatter
        return kind(width=self.terminal_width, max_width=self.max_content_width)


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


def option(*names: str, **settings: Any) -> Callable[[_Function], _Function]:
    return click.option(*names, cls=WordedOption, **settings)
