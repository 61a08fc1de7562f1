"""The requests that make cards from a list, or read a register. The page holds the list, so no game is touched."""

import posixpath
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from cardgen.editor.faults import diagnostics_json
from cardgen.editor.orders import PrintOrder, batch_json, laid_to_controls, read_order
from cardgen.editor.page_request import Json, PageRequest, Reply
from cardgen.editor.thumbnails import Thumbnail
from cardgen.editor.workspace import Requests, Workspace
from cardgen.jobs.classroom.names import names_in
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.kits.choices import KitChoices
from cardgen.kits.kit import Kit, kit_named, kits
from cardgen.kits.listed import Listed, from_plan, from_sample, grid_for, open_list
from cardgen.kits.plan import Picks, Plan
from cardgen.kits.ready import READY, ready_list
from cardgen.kits.supplies import Supplies
from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.model.lettering import FontFamily
from cardgen.model.project import Memory
from cardgen.model.units import BLEED, SAFE
from cardgen.runtime import limits
from cardgen.runtime.devices import not_a_device
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Report, abridged
from cardgen.runtime.messages import msg, worded
from cardgen.runtime.script import own_language
from cardgen.tables.book import Book
from cardgen.tables.decode import CODE_PAGES
from cardgen.tables.grid import NO_SEPARATOR
from cardgen.tables.sheet import SEPARATORS
from cardgen.text.fonts import Chooser, Fonts

# In place of a kit's id, for the names box of the print form.
_REGISTER = "register"
_ENCODINGS = [["utf_8", "UTF-8"], *([codec, page.label] for codec, page in CODE_PAGES.items())]
_SEPARATORS = {**SEPARATORS, " ": msg("spaces"), NO_SEPARATOR: msg("nothing: each line is one cell")}
_MENU_HINTS = {"sheet": msg("choose the sheet"), "encoding": msg("choose the encoding that shows its words rightly")}
_AT_A_GLANCE = 8
_ON_A_COVER = 3


class _Held:
    """What outlasts a request: the dropped files, which the page names by a token, and the pictures on show."""

    def __init__(self) -> None:
        # The list's, and the names box's.
        self.files: dict[bool, tuple[str, dict[str, bytes]]] = {}
        self.thumbnails: dict[str, list[Thumbnail]] = {}
        self.covers: dict[str, list[Json]] = {}


class _PageList:
    """From a dropped table, else pasted text, else the names of the dropped pictures."""

    def __init__(self, asked: PageRequest, files: Mapping[str, bytes]) -> None:
        self.asked = asked
        self._is_register = asked.text("kit") == _REGISTER
        self.kit = kit_named("names" if self._is_register else asked.text("kit") or None)
        given: Json = {name: asked.text(name) or None for name in ("sheet", "encoding", "separator")}
        self._choices = KitChoices(kit=self.kit.id, language=asked.language, own_font=True, **given)
        self._name = asked.text("table")
        self._beside = Memory({name: data for name, data in files.items() if name != self._name})
        self._supplies = Supplies(self._beside)
        self._source: bytes | str = files.get(self._name, asked.text("text"))
        self._book: Book | None = None
        if self._name not in files:
            self._name = worded(msg("Your list"), asked.language)
        if not self._source.strip() and not self.kit.private and self._supplies.pictures:
            lines = [f"{posixpath.splitext(name)[0]}\t{name}" for name in self._supplies.pictures]
            self._source = "\n".join([f"{self.kit.columns[0].field}\tpicture", *lines])

    def listed(self, game_id: str | None = None) -> Listed:
        """The kit's sample stands in for an empty list."""
        asked, kit = self.asked, self.kit
        students = asked.whole("students", 1, limits.STUDENTS.most) if kit.sheets and asked.text("students") else None
        asked.stop_if_wrong()
        hole = kit.hole and asked.ticked("hole")
        choices = replace(self._choices, card_size=asked.text("size") or None, hole=hole, students=students)
        if self._source.strip():
            plan = self._plan()
        else:
            plain = KitChoices(kit=kit.id)
            plan = Plan(kit, grid_for(kit, Book(kit.sample(asked.language), self._name), plain), plain)
        name = asked.text("name").strip() or posixpath.splitext(asked.text("table"))[0]
        return from_plan(plan, name or worded(kit.name, asked.language), self._beside, choices, game_id)

    def as_json(self) -> Json:
        """Every cell, what is sure, and what must still be said."""
        answer: Json = {"columns": [], "rows": [], "kept": "", "names": [], "private": self.kit.private}
        report, plan = Report(), None
        with report.catching():
            if self._source.strip():
                plan = self._plan()
                plan.ask_about_missing_pictures(self._supplies)
                answer |= _cells_json(plan)
                report.add(plan.faults)
        fields = self.kit.fields[:1] if self._is_register else self.kit.fields
        if plan and not plan.faults:
            report.add(cell.trouble for cells in plan.cards for _, cell in cells if cell.trouble)
            if answer["private"]:
                answer["kept"] = _kept(plan, [field.field for field in fields], self.asked.language)
            if self.kit.private and not report.failed:
                answer["names"] = names_in(plan)
            report.add(self._missing_glyphs(plan))
        faults = [replace(found, hint=_MENU_HINTS.get(found.code, found.hint)) for found in report.diagnostics]
        answer |= {"fields": [[field.field, field.name] for field in fields], "faults": diagnostics_json(faults)}
        if self._is_register:
            for column in answer["columns"]:
                column |= {key: "" for key in ("field", "suggested") if column[key] not in (None, "name")}
        return answer | self._menus(plan) | {"ready": not report.failed}

    def _plan(self) -> Plan:
        self._book = open_list(self._source, self._name, self._choices)
        edits = {cell: str(text) for cell, text in self._mapping("edits").items()}
        rows = {int(row): bool(on) for row, on in self._mapping("rows").items() if row.isdecimal() and len(row) < 9}
        picks = Picks({letter: str(field) for letter, field in self._mapping("columns").items()}, rows)
        grid = grid_for(self.kit, self._book, self._choices, edits)
        return Plan(self.kit, grid, self._choices, picks, names_only=self._is_register)

    def _mapping(self, name: str) -> Json:
        given = self.asked.arguments.get(name)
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
        supplies = self._supplies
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


def _kept(plan: Plan, wanted: list[str], language: str) -> str:
    """Just what prints, as a list that needs no choices: its headings are the fields' own names."""
    fields = [field for field in wanted if field in plan.fields]
    lines = ["\t".join(worded(plan.kit.field(field).name, language).capitalize() for field in fields) + "\t"]
    for cells in plan.cards:
        texts = [" ".join(cell.text.strip() for name, cell in cells if name == field).strip() for field in fields]
        lines.append("\t".join(text.replace("\t", " ").replace("\n", " ") for text in texts))
    return "\n".join(lines)


def _of_a_list(
    answer: Callable[[Workspace, _PageList], Json | Reply],
) -> Callable[[Workspace, PageRequest], Json | Reply]:
    """The page sends a list's files only when it is told that they are not held."""

    def request(workspace: Workspace, asked: PageRequest) -> Json | Reply:
        held, token, slot = workspace.kept(_Held), asked.text("token"), asked.text("kit") == _REGISTER
        if asked.files or not token:
            limits.LIST_FILES.check(len(asked.files))
            limits.LIST_BYTES.check(sum(map(len, asked.files.values())))
            held.files[slot] = token, dict(asked.files)
        known, files = held.files.get(slot, ("", {}))
        return answer(workspace, _PageList(asked, files)) if known == token else {"resend": True}

    return request


@_of_a_list
def table(_workspace: Workspace, given: _PageList) -> Json:
    return given.as_json()


@_of_a_list
def show(workspace: Workspace, given: _PageList) -> Json:
    """With `glance`, only the first few cards are drawn, and nothing is laid out."""
    listed, partial = given.listed(), given.asked.ticked("glance")
    game = listed.game()
    with laid_to_controls(given.asked, game):
        order = _order(workspace, given.asked, game)
        drawn = draw_game(replace(game, cards=game.cards[:_AT_A_GLANCE]) if partial else game, order.edition)
        answer = {
            "cards": _cards_json(workspace, drawn, "glance" if partial else "whole"),
            "partial": partial,
            "total": game.pack_size,
            "notes": _notes(listed),
            "has_backs": any(card.back for card in game.cards),
        }
        if not partial and not drawn.report.failed:
            answer["estimate"] = batch_json(order.batch(drawn, counting=True), drawn.title)
    return answer | {"faults": diagnostics_json(drawn.report.diagnostics)}


@_of_a_list
def download(workspace: Workspace, given: _PageList) -> Reply:
    """The PDF alone, unless there are more or `with_steps` asks for a zip."""
    from cardgen.editor.downloads import printed, zipped

    game = given.listed().game()
    with laid_to_controls(given.asked, game):
        order = _order(workspace, given.asked, game)
        result = printed(game, order)
    if order.job == "packs" and len(result.files) == 2 and not given.asked.ticked("with_steps"):
        answer = {"name": f"{game.id}.pdf", "type": "application/pdf", "faults": diagnostics_json(result.warnings)}
        return Reply(answer, result.files[1].data)
    return zipped(result, given.asked.language)


@_of_a_list
def save_set(_workspace: Workspace, given: _PageList) -> Reply:
    """The set as a game in a zip, which `cardgen build` builds and the editor opens."""
    from cardgen.editor.downloads import zip_reply

    return zip_reply(*_as_game(given))


@_of_a_list
def edit_set(workspace: Workspace, given: _PageList) -> Json:
    return workspace.start(*_as_game(given), given.asked.language)


def _as_game(given: _PageList) -> tuple[str, dict[str, bytes]]:
    """Its id, and the files that have the set's own words and pictures."""
    from cardgen.jobs.author.scaffold import id_from

    name = not_a_device(id_from(given.asked.text("name").strip() or given.kit.id))
    project = given.listed(name).project
    return name, {file: project.read(file) for file in project.walk()}


def _order(workspace: Workspace, asked: PageRequest, game: Game) -> PrintOrder:
    """A list has no theme or rule, and its captions are in the person's language."""
    entries = {"theme": "", "rule": "", "grade": "", "lang": own_language(asked.language)}
    entries["ink"] = asked.text("ink") or workspace.ink
    job = "class" if asked.text("job") == "class" else "packs"
    return read_order(PageRequest({**asked.arguments, **entries}, {}), game, workspace.printer, job)


def _notes(listed: Listed) -> list[str]:
    """How the list was read is on show in its table."""
    notes: list[str] = [note for note in listed.notes if note not in listed.plan.notes()]
    if listed.unused_pictures:
        note = msg("Not on any card: {names}. Type each file’s name in a column of its own.")
        if not listed.plan.kit.picture_field():
            note = msg("These cards have no place for a picture, so {names} will not print.")
        notes.append(note.given(names=abridged(listed.unused_pictures, 8)))
    return notes


def covers(workspace: Workspace, asked: PageRequest) -> list[Json]:
    """Each kit with a few of its sample's cards."""
    held, language = workspace.kept(_Held), own_language(asked.language)
    if language not in held.covers:
        held.covers[language] = [_cover(workspace, kit, language) for kit in kits().values()]
    return held.covers[language]


def _cover(workspace: Workspace, kit: Kit, language: str) -> Json:
    game = from_sample(KitChoices(kit=kit.id, students=_ON_A_COVER if kit.sheets else None), language).game()
    cards = game.cards_of(game.decks[0])
    chosen = [cards[index * len(cards) // (_ON_A_COVER + 1)] for index in reversed(range(_ON_A_COVER))]
    shown = tuple(card._replace(back=None) for card in {card.id: card for card in chosen}.values())
    drawn = draw_game(replace(game, cards=shown), Edition(lang=language))
    ready = [{"id": name, "name": own.name, "text": ready_list(name, language)} for name, own in READY.items()]
    return {
        "id": kit.id,
        "name": kit.name,
        "about": kit.about,
        "sample": kit.sample(language),
        "sizes": [[cut.id, msg("{name} ({size})", name=cut.name, size=cut.size)] for cut in kit.cuts],
        "ready": ready if kit.sums else [],
        "hole": kit.hole,
        "sheets": kit.sheets,
        "cards": _cards_json(workspace, drawn, f"{kit.id} {language}"),
    }


def _cards_json(workspace: Workspace, drawn: DrawnGame, slot: str) -> list[Json]:
    """Their pictures last until others take the same `slot`."""
    shapes = {
        deck.id: {"id": deck.id, "shape": "card", "size": deck.size, "bleed": BLEED, "safe": SAFE}
        for deck in drawn.game.decks
    }
    held: list[Thumbnail] = []
    cards = []
    for card in drawn.game.cards:
        if card.id not in drawn.pieces:
            continue
        faces = [workspace.thumbnails.of(face, BLEED) for face in drawn.pieces[card.id] if face]
        held += faces
        back = faces[1].name if len(faces) > 1 else None
        cards.append(
            {"id": card.id, "row": card.place.line, "deck": shapes[card.deck], "front": faces[0].name, "back": back}
        )
    workspace.kept(_Held).thumbnails[slot] = held
    return cards


REQUESTS: Requests = {"list-table": table, "list": show, "list-download": download, "list-set": save_set}
EDITS: Requests = {"list-edit": edit_set}
