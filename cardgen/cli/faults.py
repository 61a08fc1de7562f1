"""Faults and progress, as a person reads them."""

import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from cardgen.model.diagnostics import CardgenError, Diagnostic, WrongCall
from cardgen.model.progress import listener

_MOST_AT_ONE_LINE = 40


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    """Warnings come first, so that errors stay on the screen. One fault on many cards is told once."""
    same: dict[tuple[object, ...], list[Diagnostic]] = {}
    for found in sorted(diagnostics, key=lambda found: found.severity == "error"):
        same.setdefault((found.place, found.message, found.severity), []).append(found)
    told: Counter[tuple[str, str]] = Counter()
    for first, *rest in same.values():
        key = str(first.place), first.code
        told[key] += 1
        if told[key] <= _MOST_AT_ONE_LINE:
            cards = ", ".join(found.card for found in rest[:12])
            if len(rest) > 12:
                cards += f" and {len(rest) - 12} more"
            click.echo(_printable(f"{first}\n  also on: {cards}" if cards else str(first)), err=True)
    for (place, _), number in told.items():
        if number > _MOST_AT_ONE_LINE:
            click.echo(f"{place}: {number - _MOST_AT_ONE_LINE} more like this; `validate --json` lists them", err=True)


def _printable(text: str) -> str:
    """A stranger's game must not steer the terminal."""
    return "".join(char if char == "\n" or not (char < " " or "\x7f" <= char <= "\x9f") else "?" for char in text)


class _Progress:
    """Silent for a quick job. A terminal gets one changing line, and a log a line now and then."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._due = time.monotonic() + (0.5 if self._live else 3)
        self._width = 0

    def __call__(self, doing: str, done: int, total: int) -> None:
        if total and done == total:
            if self._width:
                click.echo("\r" + " " * self._width + "\r", err=True, nl=False)
            self._width = 0
        elif (now := time.monotonic()) >= self._due and not 0 < total < 20:
            line = f"{doing}: {done} of {total}" if total else f"{doing}…"
            live = self._live and bool(total)
            self._due = now + (0.1 if live else 2)
            self._width = len(line) if live else 0
            click.echo(f"\r{line}" if live else line, err=True, nl=not live)


@contextmanager
def plain_faults() -> Iterator[None]:
    """Exit with 1 for a fault in files or surroundings, and with 2 for a wrong call."""
    token = listener.set(_Progress())
    try:
        yield
    except CardgenError as error:
        print_diagnostics(error.diagnostics)
        raise click.exceptions.Exit(2 if isinstance(error, WrongCall) else 1) from None
    except UnicodeEncodeError as error:
        hint = "set the environment variable PYTHONUTF8=1, then try again"
        print_diagnostics([Diagnostic("locale", f"this system's encoding cannot hold '{error.object[-60:]}'", hint)])
        raise click.exceptions.Exit(1) from None
    except BrokenPipeError:
        raise
    except (OSError, MemoryError) as error:
        click.echo(f"error: {str(error) or 'the computer ran out of memory'}", err=True)
        raise click.exceptions.Exit(1) from None
    finally:
        listener.reset(token)
