"""Lists held in memory."""

import io
import re

import openpyxl
import pytest

from cardgen import api
from cardgen.kits.choices import KitChoices
from cardgen.kits.listed import from_source
from cardgen.model.project import Memory


def listed(source, kit="flash", files=None, name="list", **choices):
    return from_source(source, name, Memory(files or {}), KitChoices(kit=kit, **choices))


def fields(source, kit="flash", **choices):
    return [entry.fields for entry in listed(source, kit, **choices).entries]


def fault_of(source, kit="flash", **choices):
    with pytest.raises(api.CardgenError) as caught:
        listed(source, kit, **choices)
    return caught.value.diagnostics[0]


def answer_in(fault):
    """The first options that a question's hint offers."""
    found = re.findall(r"\b(columns|sheet|encoding)='([^']*)'", fault.hint)
    return dict(found[:1]) | ({"header": True} if "header=True" in fault.hint else {})


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book
