"""What a job wrote, and how to print it."""

import click

from cardgen.build.products import Result, counted
from cardgen.cli.console import print_table
from cardgen.cli.faults import print_diagnostics

ACTUAL_SIZE = 'Print at actual size (100%), not "fit to page".'
_MOST_FILES = 12


def print_result(result: Result) -> None:
    print_diagnostics(result.warnings)
    listed = [file for file in result.files if file.how][:_MOST_FILES]
    rows = [(file.path, counted(file.pages, "page") if file.pages else "", file.how) for file in listed]
    if rest := len(result.files) - len(listed):
        rows.append((result.folder, "", counted(rest, "more file" if listed else "file")))
    if rows:
        print_table(rows[0], rows[1:])
    for note in result.notes:
        click.echo(f"  {note}")
