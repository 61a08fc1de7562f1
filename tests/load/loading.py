"""Games held in memory, and workbooks for them."""

import io

import openpyxl

from cardgen.load.game import read_game
from cardgen.model.project import Memory
from cardgen.runtime.diagnostics import CardgenError
from cardgen.tables.book import Book
from cardgen.tables.grid import read_grid


def grid_of(source, name, language="en"):
    return read_grid(Book(source, name, [language]))


def project(body, files=None, format=2, size="card_size: poker\n"):
    """With the default `size`, `body` starts on line 6 of game.yaml."""
    head = f"format: {format}\nid: g\ntitle: G\nfront: plain-front\n{size}"
    files = {"game.yaml": head + body, **(files or {})}
    return Memory({name: data if isinstance(data, bytes) else data.encode() for name, data in files.items()})


def game(*arguments, **options):
    loaded = read_game(project(*arguments, **options))
    assert loaded.diagnostics == ()
    return loaded


def said(*arguments, **options):
    """Every fault and warning, as the command line prints it."""
    try:
        return [str(found) for found in read_game(project(*arguments, **options)).diagnostics]
    except CardgenError as error:
        return [str(found) for found in error.diagnostics]


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
