"""A list or a register as the page's table shows it: every cell, what is sure, and what must still be said."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import replace

from cardgen.editor.faults import diagnostics_json
from cardgen.editor.page_request import Json, PageRequest
from cardgen.jobs.classroom.names import names_in
from cardgen.kits.choices import KitChoices
from cardgen.kits.kit import Kit, kit_named
from cardgen.kits.listed import grid_for, open_list
from cardgen.kits.plan import Picks, Plan
from cardgen.kits.supplies import Supplies
from cardgen.model.lettering import FontFamily
from cardgen.model.project import Memory
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Report
from cardgen.runtime.messages import msg, worded
from cardgen.tables.book import Book
from cardgen.tables.decode import CODE_PAGES
from cardgen.tables.grid import NO_SEPARATOR
from cardgen.tables.sheet import SEPARATORS
from cardgen.text.fonts import Chooser, Fonts

# In place of a kit's id, for the names box of the print form.
REGISTER = "register"
_ENCODINGS = [["utf_8", "UTF-8"], *([codec, page.label] for codec, page in CODE_PAGES.items())]
_SEPARATORS = {**SEPARATORS, " ": msg("spaces"), NO_SEPARATOR: msg("nothing: each line is one cell")}
_MENU_HINTS = {"sheet": msg("choose the sheet"), "encoding": msg("choose the encoding that shows its words rightly")}


def read_choices(asked: PageRequest, kit: Kit) -> KitChoices:
    students = asked.whole("students", 1, limits.STUDENTS.most) if kit.sheets and asked.text("students") else None
    asked.stop_if_wrong()
    return KitChoices(
        kit=kit.id,
        card_size=asked.text("size") or None,
        sheet=asked.text("sheet") or None,
        encoding=asked.text("encoding") or None,
        separator=asked.text("separator") or None,
        hole=kit.hole and asked.ticked("hole"),
        students=students,
        language=asked.language,
        own_font=True,
    )


class PageList:
    """From a dropped table, else pasted text, else the names of the dropped pictures."""

    def __init__(self, asked: PageRequest, files: Mapping[str, bytes]) -> None:
        self._asked = asked
        self._is_register = asked.text("kit") == REGISTER
        self.kit = kit_named("names" if self._is_register else asked.text("kit") or None)
        self._choices = read_choices(PageRequest({**asked.arguments, "students": ""}, {}), self.kit)
        self._name = asked.text("table")
        self.beside = Memory({name: data for name, data in files.items() if name != self._name})
        self._source: bytes | str | None = files.get(self._name)
        self._book: Book | None = None
        if self._source is None:
            self._name, self._source = worded(msg("Your list"), asked.language), asked.text("text")
        if not self._source.strip() and not self.kit.private and (pictures := Supplies(self.beside).pictures):
            lines = [f"{posixpath.splitext(name)[0]}\t{name}" for name in pictures]
            self._source = "\n".join([f"{self.kit.columns[0].field}\tpicture", *lines])

    def plan(self, otherwise: str = "") -> Plan:
        """`otherwise` is the text that stands in for an empty list."""
        if not self._source or not self._source.strip():
            choices = KitChoices(kit=self.kit.id)
            return Plan(self.kit, grid_for(self.kit, Book(otherwise, self._name), choices), choices)
        self._book = open_list(self._source, self._name, self._choices)
        edits = {cell: str(text) for cell, text in self._mapping("edits").items()}
        rows = {int(row): bool(on) for row, on in self._mapping("rows").items() if row.isdecimal() and len(row) < 9}
        picks = Picks({letter: str(field) for letter, field in self._mapping("columns").items()}, rows)
        grid = grid_for(self.kit, self._book, self._choices, edits)
        return Plan(self.kit, grid, self._choices, picks, names_only=self._is_register)

    def as_json(self) -> Json:
        answer: Json = {"columns": [], "rows": [], "kept": "", "names": [], "private": self.kit.private}
        report, plan = Report(), None
        with report.catching():
            if self._source and self._source.strip():
                plan = self.plan()
                plan.ask_about_missing_pictures(Supplies(self.beside))
                answer |= _cells_json(plan)
                report.add(plan.faults)
        if plan and not plan.faults:
            report.add(cell.trouble for cells in plan.cards for _, cell in cells if cell.trouble)
            answer["kept"] = (
                _kept(plan, "name" if self._is_register else "", self._asked.language) if answer["private"] else ""
            )
            answer["names"] = names_in(plan) if self.kit.private and not report.failed else []
            report.add(self._missing_glyphs(plan))
        fields = self.kit.fields[:1] if self._is_register else self.kit.fields
        faults = [replace(found, hint=_MENU_HINTS.get(found.code, found.hint)) for found in report.diagnostics]
        answer |= {"fields": [[field.field, field.name] for field in fields], "faults": diagnostics_json(faults)}
        if self._is_register:
            for column in answer["columns"]:
                column |= {key: "" for key in ("field", "suggested") if column[key] not in (None, "name")}
        return answer | self._menus(plan) | {"ready": not report.failed}

    def _mapping(self, name: str) -> Json:
        given = self._asked.arguments.get(name)
        return given if isinstance(given, dict) else {}

    def _menus(self, plan: Plan | None) -> Json:
        book, choices = self._book, self._choices
        is_text = bool(self._source) and not (book and book.is_workbook)
        separator = choices.separator or (plan.grid.sheet.separator if plan else "")
        separators = _SEPARATORS | ({} if separator in ("", *_SEPARATORS) else {separator: separator})
        return {
            "sheets": book.visible if book and book.is_workbook else [],
            "sheet": plan.grid.title if plan else choices.sheet or "",
            "encodings": _ENCODINGS if is_text and isinstance(self._source, bytes) else [],
            "encoding": choices.encoding or (book.encoding if book and book.encoding in dict(_ENCODINGS) else ""),
            "separators": [list(entry) for entry in separators.items()] if is_text else [],
            "separator": separator,
        }

    def _missing_glyphs(self, plan: Plan) -> Iterator[Diagnostic]:
        supplies = Supplies(self.beside)
        own = {file: FontFamily(file) for file in supplies.fonts()}
        chooser = Chooser(Fonts(own, supplies.files.__getitem__), str(self.kit.values["font"]), 400, False, False)
        for cells in plan.cards:
            for field, cell in cells:
                if cell.text.isascii() or not self.kit.field(field).has_words:
                    continue
                try:
                    chooser.split(" ".join(cell.text[: limits.LIST_CELL.most].split()))
                except CardgenError as error:
                    hint = msg("use another character, or add a font that has it")
                    yield replace(error.diagnostics[0], hint=hint, place=cell.place)


def _cells_json(plan: Plan) -> Json:
    columns = [
        {"letter": column.letter, "heading": column.heading, "field": field, "suggested": suggested}
        for column, field, suggested in zip(plan.columns, plan.fields, plan.suggested, strict=True)
    ]
    rows = []
    for row in plan.grid.rows:
        line = row[0].place.line
        cells = [cell.text or (posixpath.basename(cell.picture.name) if cell.picture else "") for cell in row]
        rows.append(
            {"row": line, "cells": cells, "ticked": line not in plan.left_out, "why": plan.left_out.get(line, "")}
        )
    return {"columns": columns, "rows": rows, "private": plan.kit.private or _is_register(plan)}


def _is_register(plan: Plan) -> bool:
    """One may be given to any kit, as for lots."""
    has_names = any(column.meaning in kit_named("names").columns[0].headings for column in plan.columns)
    return has_names and any(
        column.cells and not field for column, field in zip(plan.columns, plan.fields, strict=True)
    )


def _kept(plan: Plan, only: str, language: str) -> str:
    """Just what prints, as a list that needs no choices: its headings are the fields' own names."""
    fields = [field.field for field in plan.kit.fields if field.field in plan.fields and only in ("", field.field)]
    lines = ["\t".join(worded(plan.kit.field(field).name, language).capitalize() for field in fields) + "\t"]
    for cells in plan.cards:
        texts = [" ".join(cell.text.strip() for name, cell in cells if name == field).strip() for field in fields]
        lines.append("\t".join(text.replace("\t", " ").replace("\n", " ") for text in texts))
    return "\n".join(lines)
