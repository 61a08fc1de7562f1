"""Faults and progress, as a person reads them."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import click

from cardgen import api
from cardgen.cli.console import say, width_of
from cardgen.cli.grouping import grouped
from cardgen.cli.language import language, said
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.options import as_flag, respelled

_MOST_NAMED = 12


def print_diagnostics(diagnostics: Iterable[api.Diagnostic]) -> None:
    for first, *rest in grouped(diagnostics):
        say(with_flags(first).worded(language()), err=True)
        if rest:
            say(_others(first, rest), indent=2, err=True)


def with_flags(found: api.Diagnostic) -> api.Diagnostic:
    return replace(found, message=respelled(found.message, as_flag), hint=respelled(found.hint, as_flag))


def _others(first: api.Diagnostic, rest: list[api.Diagnostic]) -> str:
    names = list(dict.fromkeys(_whereabouts(found, first) for found in rest))
    if not all(names):
        return msg("{n} more like this; `validate --json` lists them", n=len(rest))
    listed = joined(names[:_MOST_NAMED])
    if len(names) <= _MOST_NAMED:
        return msg("also on: {cards}", cards=listed)
    more = len(names) - _MOST_NAMED
    return msg("also on: {cards} and {n} more; `validate --json` lists them", cards=listed, n=more)


def _whereabouts(found: api.Diagnostic, first: api.Diagnostic) -> str:
    """What tells it from the one that is told in full."""
    place = found.card_place if found.place == first.place else found.place
    where = str(place)
    if place.sheet:
        row = msg("row {row}", row=place.line)
        where = msg("{file}, sheet '{sheet}', {cell}", file=place.file, sheet=place.sheet, cell=row)
    if found.card and place.file:
        return msg("{card} ({place})", card=found.card, place=where)
    return found.card or where


class _Progress:
    """Silent for a quick job. A terminal gets one changing line, and a log a line now and then."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._due = time.monotonic() + (0.5 if self._live else 3)
        self._width = 0

    def __call__(self, doing: str, done: int, total: int) -> None:
        if total and done == total:
            self._clear()
            return
        now = time.monotonic()
        if now < self._due or (total and not done) or 0 < total < 20:
            return
        line = f"{said(doing)}…"
        if total:
            line = said(msg("{doing}: {done} of {total}", doing=doing, done=done, total=total))
        if self._live and total:
            self._due, self._width = now + 0.1, width_of(line)
            click.echo(f"\r{line}", err=True, nl=False)
        else:
            self._due, self._width = now + 2, 0
            click.echo(line, err=True)

    def _clear(self) -> None:
        if self._width:
            click.echo("\r" + " " * self._width + "\r", err=True, nl=False)
        self._width = 0


@contextmanager
def plain_faults() -> Iterator[None]:
    """Exit with 1 for a fault in files or surroundings, and with 2 for a wrong call."""
    try:
        with api.progress(_Progress()):
            yield
    except api.CardgenError as error:
        print_diagnostics(error.diagnostics)
        raise click.exceptions.Exit(2 if isinstance(error, api.WrongCall) else 1) from None
    except UnicodeEncodeError as error:
        message = msg("this system's encoding cannot hold '{text}'", text=error.object[-60:])
        hint = msg("set the environment variable PYTHONUTF8=1, then try again")
        print_diagnostics([api.Diagnostic("locale", message, hint)])
        raise click.exceptions.Exit(1) from None
    except BrokenPipeError:
        raise
    except (OSError, MemoryError) as error:
        print_diagnostics([api.Diagnostic("system", str(error) or msg("the computer ran out of memory"))])
        raise click.exceptions.Exit(1) from None
