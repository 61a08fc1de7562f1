"""What a job wrote, and how to print it."""

from __future__ import annotations

from cardgen import api
from cardgen.cli.console import print_table, say
from cardgen.cli.faults import print_diagnostics
from cardgen.runtime.messages import msg, msgn

ACTUAL_SIZE = msg('Print at actual size (100%), not "fit to page".')
_MOST_FILES = 12


def print_result(result: api.Result) -> None:
    print_diagnostics(result.warnings)
    explained = [file for file in result.files if file.how]
    # Every PDF has to be printed its own way, so none is left out.
    listed = [file for index, file in enumerate(explained) if file.pages or index < _MOST_FILES]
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
