"""What the commands print."""

import json
import unicodedata
from collections.abc import Iterable, Sequence

import click


def print_json(value: object) -> None:
    # Escaped, so that it is the same on every console.
    click.echo(json.dumps(value, indent=2))


def print_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    lines = [[str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True))
        click.echo(("  " + "  ".join(cells)).rstrip())


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
