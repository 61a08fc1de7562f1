"""What a job wrote, its faults and its progress, as a person reads them."""

import re
import sys
import time
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import click

from cardgen import api
from cardgen.cli.console import language, print_table, said, say, width_of
from cardgen.runtime.codes import DOUBTS
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Fault, WrongCall
from cardgen.runtime.messages import Message, joined, msg, msgn
from cardgen.runtime.options import as_flag, respelled
from cardgen.runtime.progress import listener, pulse

ACTUAL_SIZE = msg('Print at actual size (100%), not "fit to page".')
_MOST_NAMED = 12
# Up to this many rows with a fault of one kind are each worth reading.
_FEW = 3
# In seconds.
_PATIENCE = 2


def print_result(result: api.Result) -> None:
    print_diagnostics(result.warnings)
    explained = [file for file in result.files if file.how]
    # Every PDF has to be printed its own way, so none is left out.
    listed = [file for index, file in enumerate(explained) if file.pages or index < _MOST_NAMED]
    rows = []
    for file in listed:
        pages = msgn("{n} page", "{n} pages", file.pages) if file.pages else ""
        rows.append((file.path, pages, file.how))
    rest = len(result.files) - len(listed)
    if rest and listed:
        rows.append((result.folder, "", msgn("{n} more file", "{n} more files", rest)))
    elif rest:
        rows.append((result.folder, "", msgn("{n} file", "{n} files", rest)))
    print_table(rows)
    for note in result.notes:
        say(note, indent=2)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    if isinstance(progress := listener.get(), _Progress):
        progress.end()
    for first, *rest in grouped(diagnostics):
        say(with_flags(first).worded(language()), err=True)
        if rest:
            say(_others(first, rest), indent=2, err=True)


def with_flags(found: Diagnostic) -> Diagnostic:
    return replace(found, message=respelled(found.message, as_flag), hint=respelled(found.hint, as_flag))


def _others(first: Diagnostic, rest: list[Diagnostic]) -> str:
    names = list(dict.fromkeys(_whereabouts(found, first) for found in rest))
    if not all(names):
        return msg("{n} more like this; `validate --json` lists them", n=len(rest))
    listed = joined(names[:_MOST_NAMED])
    if len(names) <= _MOST_NAMED:
        return msg("also on: {cards}", cards=listed)
    more = len(names) - _MOST_NAMED
    return msg("also on: {cards} and {n} more; `validate --json` lists them", cards=listed, n=more)


def _whereabouts(found: Diagnostic, first: Diagnostic) -> str:
    """What tells it from the one that is told in full."""
    place = found.card_place if found.place == first.place else found.place
    where = str(place)
    if place.sheet:
        row = msg("row {row}", row=place.line)
        where = msg("{file}, sheet '{sheet}', {cell}", file=place.file, sheet=place.sheet, cell=row)
    if found.card and place.file:
        return msg("{card} ({place})", card=found.card, place=where)
    return found.card or where


def grouped(diagnostics: Iterable[Diagnostic]) -> Iterator[list[Diagnostic]]:
    """Those that are one fault, which is told once. Warnings come first, so that errors stay on the screen."""
    kinds: dict[Hashable, list[Diagnostic]] = {}
    for found in sorted(diagnostics, key=lambda found: found.severity == "error"):
        kinds.setdefault((found.severity, found.code, _source(found), _wording(found.message)), []).append(found)
    for kind in kinds.values():
        places: dict[Hashable, list[Diagnostic]] = {}
        for found in kind:
            # The words of a game's own check may be all that it has to tell.
            places.setdefault((found.place, found.code.startswith("author") and found.message), []).append(found)
        if len(places) <= _FEW and len({found.message for found in kind}) > 1:
            yield from places.values()
        else:
            yield kind


def _source(found: Diagnostic) -> Hashable:
    """A fault that lies in each card's own row is one fault of that column."""
    if (found.card or found.place.column) and found.card_place.file in ("", found.file):
        return found.file, found.place.column
    if found.card:
        return found.place
    if found.severity == "warning" and not found.line:
        return ""  # Such as the same advice on many pictures.
    return found.file, found.code in DOUBTS or found.message


def _wording(text: str) -> Hashable:
    """A message without its numbers and its samples of text."""
    if not isinstance(text, Message):
        return re.sub(r"'[^']*'|\d+(\.\d+)?", "", text)
    if "joint" in text.arguments:
        return ""
    return text.id, tuple(_wording(part) for part in text.arguments.values() if isinstance(part, Message))


class _Progress:
    """Silent for a quick job. A terminal gets one changing line, and a log a line now and then."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._width = 0
        # When the job last counted a step, and when a line is next due. There are none until a job starts.
        self._heard = self._due = 0.0

    def __call__(self, doing: str, done: int, total: int) -> None:
        self._heard = now = time.monotonic()
        self._due = self._due or now + (_PATIENCE / 4 if self._live else _PATIENCE)
        if total and done == total:
            self._clear()
        elif now >= self._due:
            self._due = now + (0.1 if self._live else _PATIENCE)
            counted = msg("{doing}: {done} of {total}", doing=doing, done=done, total=total)
            self._show(said(counted) if total else f"{said(doing)}…")

    def beat(self) -> None:
        """For work that cannot count its steps, such as setting a long document."""
        if not self._heard or time.monotonic() > self._heard + _PATIENCE / 2:
            self(msg("Working"), 0, 0)

    def end(self) -> None:
        """A command that watches for saves then starts afresh with its next job."""
        self._clear()
        self._heard = self._due = 0.0

    def _clear(self) -> None:
        if self._width:
            self._show("")

    def _show(self, line: str) -> None:
        if self._live:
            # Whatever is printed next starts at the left and takes its place.
            click.echo("\r" + " " * self._width + f"\r{line}\r", err=True, nl=False)
            self._width = width_of(line)
        else:
            click.echo(line, err=True)


@contextmanager
def plain_faults() -> Iterator[None]:
    """Exit with 1 for a fault in files or surroundings, and with 2 for a wrong call."""
    progress = _Progress()
    token = pulse.set(progress.beat)
    try:
        with api.progress(progress):
            yield
        return
    except BrokenPipeError:
        raise
    except CardgenError as error:
        fault = error
    except UnicodeEncodeError as error:
        message = msg("this system's encoding cannot hold '{text}'", text=error.object[-60:])
        fault = Fault("locale", message, msg("set the environment variable PYTHONUTF8=1, then try again"))
    except (OSError, MemoryError) as error:
        fault = Fault("system", str(error) or msg("the computer ran out of memory"))
    finally:
        pulse.reset(token)
        progress.end()
    print_diagnostics(fault.diagnostics)
    raise click.exceptions.Exit(2 if isinstance(fault, WrongCall) else 1)
