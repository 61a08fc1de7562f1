"""The requests that make cards from a list. The page holds the list, so none of the studio's games is touched."""

import posixpath
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cardgen.editor.downloads import printed, zipped
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.order import PrintOrder, laid_to_controls, read_printer
from cardgen.editor.page_request import Json, PageRequest, Reply
from cardgen.editor.thumbnails import Thumbnail
from cardgen.jobs.cards import lay_out
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.jobs.preflight import preflight
from cardgen.jobs.steps import pack_steps
from cardgen.kits.choices import KitChoices
from cardgen.kits.kit import Kit, kit_named, kits
from cardgen.kits.listed import Listed, from_grid, from_sample
from cardgen.kits.supplies import Supplies
from cardgen.model.edition import Edition
from cardgen.model.printer import Printer
from cardgen.model.project import Memory
from cardgen.model.units import BLEED, PAPERS, SAFE
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Place, abridged
from cardgen.runtime.messages import msg, msgn, worded
from cardgen.runtime.script import own_language
from cardgen.tables.grid import CellGrid, TableCell, read_grid

if TYPE_CHECKING:
    from cardgen.editor.studio import Studio

_AT_A_GLANCE = 8
_ON_A_COVER = 3


@dataclass
class _Bench:
    """What outlasts a request: the dropped files, which the page names by a `token`, and the pictures on show."""

    token: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    plates: dict[str, list[Thumbnail]] = field(default_factory=dict)
    covers: dict[str, list[Json]] = field(default_factory=dict)


_benches: "WeakKeyDictionary[Studio, _Bench]" = WeakKeyDictionary()


def covers(studio: "Studio", asked: PageRequest) -> list[Json]:
    """Each kit with a few of its sample's cards."""
    bench, language = _bench(studio), own_language(asked.language)
    if language not in bench.covers:
        bench.covers[language] = [_cover(studio, kit, language) for kit in kits().values()]
    return bench.covers[language]


def show(studio: "Studio", asked: PageRequest) -> Json:
    """With `glance`, only the first few cards are drawn, and nothing is laid out."""
    if not _has_files(studio, asked):
        return {"resend": True}
    listed = _listed(studio, asked)
    game = listed.game()
    printer = _printer(studio, asked)
    partial = asked.ticked("glance") and len(game.cards) > _AT_A_GLANCE
    shown = replace(game, cards=game.cards[:_AT_A_GLANCE]) if partial else game
    drawn = draw_game(shown, _edition(studio, asked))
    answer = {
        "cards": _cards_json(studio, drawn, "glance" if partial else "whole"),
        "partial": partial,
        "total": game.pack_size,
        "notes": _notes(listed, kit_named(asked.text("kit") or None)),
        "header": listed.plan.has_header,
        "workbook": listed.grid.sheets,
        "sheet": listed.grid.sheet,
        "can_swap": listed.plan.can_swap,
        "has_backs": any(card.back for card in game.cards),
        "papers": [[paper, paper.capitalize()] for paper in dict.fromkeys([*PAPERS, studio.printer.paper])],
        "paper": printer.paper,
        "sides": "hand" if printer.split else printer.sides,
        "offset": printer.back_offset,
        "ink": drawn.materials.edition.ink,
        "sheets": "",
        "steps": [],
    }
    if not partial and not drawn.report.failed:
        with laid_to_controls(asked, game):
            preflight(drawn, printer)
            run = lay_out(drawn, drawn.counts, printer, captioned=False)
        answer["sheets"] = msgn(
            "{n} sheet of {paper}", "{n} sheets of {paper}", len(run.sheets), paper=run.printer.paper_name
        )
        answer["steps"] = pack_steps(run)
    return answer | {"faults": diagnostics_json(drawn.report.diagnostics)}


def download(studio: "Studio", asked: PageRequest) -> Json | Reply:
    """The PDF alone, unless there are two or `with_steps` asks for a zip."""
    if not _has_files(studio, asked):
        return {"resend": True}
    game = _listed(studio, asked).game()
    printer = _printer(studio, asked)
    with laid_to_controls(asked, game):
        result = printed(game, PrintOrder("packs", _edition(studio, asked), printer, {}))
    _, cards, *others = result.files
    if not others and not asked.ticked("with_steps"):
        answer = {"name": f"{game.id}.pdf", "type": "application/pdf", "faults": diagnostics_json(result.warnings)}
        return Reply(answer, cards.data)
    return zipped(result, asked.language)


def _bench(studio: "Studio") -> _Bench:
    return _benches.setdefault(studio, _Bench())


def _has_files(studio: "Studio", asked: PageRequest) -> bool:
    bench, token = _bench(studio), asked.text("token")
    if asked.files or not token:
        limits.LIST_FILES.check(len(asked.files))
        limits.LIST_BYTES.check(sum(map(len, asked.files.values())))
        bench.token, bench.files = token, dict(asked.files)
    return bench.token == token


def _printer(studio: "Studio", asked: PageRequest) -> Printer:
    """What the page has not said is as in the printer's file."""
    saved = studio.printer
    right, down = saved.back_offset
    entries = {"right": right, "down": down, "gaps": saved.gaps, **asked.arguments}
    return read_printer(PageRequest(entries, {}), saved)


def _edition(studio: "Studio", asked: PageRequest) -> Edition:
    ink = asked.edition().ink if asked.text("ink") else studio.ink
    return Edition(lang=own_language(asked.language), ink=ink)


def _listed(studio: "Studio", asked: PageRequest) -> Listed:
    """From a dropped table, else pasted text, else the pictures' names, else the kit's sample."""
    kit = kit_named(asked.text("kit") or None)
    header = asked.arguments.get("header")
    recipe = KitChoices(
        kit=kit.id,
        card_size=asked.text("size") or None,
        swap=asked.ticked("swap"),
        header=header if isinstance(header, bool) else None,
        own_font=True,
    )
    files = dict(_bench(studio).files)
    table, name = asked.text("table"), worded(kit.name, asked.language)
    data = files.pop(table, None)
    beside = Memory(files)
    if data is not None:
        grid, name = read_grid(data, table, asked.text("sheet") or None, "ja"), posixpath.splitext(table)[0]
    elif asked.text("text").strip():
        grid = read_grid(asked.text("text"), worded(msg("Your list"), asked.language))
    elif pictures := Supplies(beside).pictures:
        grid, recipe = _named_after(pictures), replace(recipe, header=bool(header))
    else:
        grid = read_grid(kit.sample(asked.language), worded(msg("Your list"), asked.language))
    return from_grid(grid, name, beside, recipe)


def _named_after(pictures: list[str]) -> CellGrid:
    rows = []
    for line, name in enumerate(pictures, 1):
        rows.append(
            [TableCell(posixpath.splitext(name)[0], Place(name, line, "A")), TableCell(name, Place(name, line, "B"))]
        )
    return CellGrid(rows, (msg("There is no list, so each picture’s name is its word."),))


def _notes(listed: Listed, kit: Kit) -> list[str]:
    notes: list[str] = list(listed.notes)
    if listed.unused_pictures:
        note = msg("Not on any card: {names}. Type each file’s name in a column of its own.")
        if not any(column.picture for column in kit.columns):
            note = msg("These cards have no place for a picture, so {names} will not print.")
        notes.append(note.given(names=abridged(listed.unused_pictures, 8)))
    return notes


def _cover(studio: "Studio", kit: Kit, language: str) -> Json:
    game = from_sample(KitChoices(kit=kit.id), language).game()
    count = len(game.cards)
    chosen = tuple(game.cards[index * count // (_ON_A_COVER + 1)] for index in reversed(range(_ON_A_COVER)))
    drawn = draw_game(replace(game, cards=tuple(replace(card, back=None) for card in chosen)), Edition(lang=language))
    return {
        "id": kit.id,
        "name": kit.name,
        "about": kit.about,
        "sample": kit.sample(language),
        "sizes": [[cut.id, msg("{name} ({size})", name=cut.name, size=cut.size)] for cut in kit.cuts],
        "cards": _cards_json(studio, drawn, f"{kit.id} {language}"),
    }


def _cards_json(studio: "Studio", drawn: DrawnGame, slot: str) -> list[Json]:
    """Their pictures last until others take the same `slot`."""
    shape = {"id": "cards", "shape": "card", "size": drawn.game.card_size, "bleed": BLEED, "safe": SAFE}
    held: list[Thumbnail] = []
    cards = []
    for card in drawn.game.cards:
        if card.id not in drawn.pieces:
            continue
        plates = [studio.plates.of(face, BLEED) for face in drawn.pieces[card.id] if face]
        held += plates
        back = plates[1].name if len(plates) > 1 else None
        cards.append({"id": card.id, "row": card.place.line, "deck": shape, "front": plates[0].name, "back": back})
    _bench(studio).plates[slot] = held
    return cards
