"""What the commands print."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

import click

from cardgen.cli.language import said
from cardgen.runtime.options import as_flag, respelled

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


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
