"""What the print form comes to, before any card sheet is written."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardgen.editor.boxes import box_files
from cardgen.editor.drawn_edition import DrawnEdition
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.gallery import pages_json
from cardgen.editor.order import PrintOrder, laid_to_controls, read_order
from cardgen.editor.page_request import Json, PageRequest
from cardgen.jobs.cards import PrintRun, lay_out
from cardgen.jobs.classroom.layout import lay_out_class
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.preflight import preflight
from cardgen.jobs.steps import cutting_steps, plain_steps, printing_steps
from cardgen.runtime.messages import msg, msgc

if TYPE_CHECKING:
    from cardgen.editor.studio import Studio

_KINDS = {"cards": msgc("view", "Cards"), "handouts": msg("Handouts"), "boxes": msg("Boxes")}
_SHAPES = {"circle": msgc("shape", "Tokens"), "hexagon": msgc("shape", "Tiles"), "board": msgc("shape", "Boards")}
_STEPS_FILE = {"name": "how-to-print.pdf", "words": msg("Steps: read this first"), "pages": 0}
_SHEETS = msgc("unit", "sheets")


def estimate(studio: "Studio", asked: PageRequest) -> Json:
    game = studio.read(asked.text("game")).sound()
    with laid_to_controls(asked, game):
        order = read_order(asked, game, studio.printer)
        proof = studio.proof(asked, order.edition)
        drawn = proof.drawn()
        if order.for_class:
            found = _for_class(studio, proof, drawn, order)
        elif order.worksheets:
            found = _for_worksheets(studio, proof, drawn, order)
        else:
            found = _for_packs(studio, proof, drawn, order)
        drawn.report.stop_on_errors()
    return {"rules": [], "costs": [], "faults": diagnostics_json(drawn.report.diagnostics)} | found


def pack_steps(run: PrintRun) -> list[str]:
    shapes = {section.shape for section in run.sections}
    return [*printing_steps(run.printer), *cutting_steps(run.printer, glued=run.loose_sides > 0, shapes=shapes)]


def _for_class(studio: "Studio", proof: DrawnEdition, drawn: DrawnGame, order: PrintOrder) -> Json:
    assert order.for_class
    laid = lay_out_class(drawn, order.printer, order.for_class, proof.documents(drawn, order.printer))
    figures: dict[str, Any] = dict(laid.figures)
    shown = [
        _figure("groups", msg("Groups"), len(figures["groups"]), msgc("unit", "groups")),
        _figure("packs", msg("Packs"), figures["packs"], msgc("unit", "packs")),
        _figure("card-sheets", msg("{paper} sheets of cards", paper=figures["paper"]), figures["sheets"], _SHEETS),
        _figure("all-sheets", msg("Sheets in all"), figures["total_sheets"], _SHEETS),
    ]
    if order.for_class.duplicator:
        shown.append(_figure("masters", msg("Masters for the cards"), figures["masters"], _SHEETS))
        shown.append(_figure("runs", msg("Copies of each"), figures["copies"], _SHEETS))
    files = [{"name": "plan.pdf", "words": msg("Plan: read this first"), "pages": 0}]
    if order.for_class.names:
        files.append({"name": "groups.pdf", "words": msg("The groups by name"), "pages": 0})
    for file in figures["files"]:
        words: str = _KINDS[file["kind"]]
        if file["shape"]:
            words = _holding(file["shape"], backs=not file["sheets"])
        if file["copies"] > 1:
            words = msg("{file}: run {copies} of each", file=words, copies=file["copies"])
        files.append({"name": file["name"], "words": words, "pages": file["pages"]})
    return {
        "figures": shown,
        "pupils": figures["students"],
        "rules": figures["rules"],
        "costs": figures["choices"],
        "notes": laid.notes,
        "files": files,
        "steps": [*laid.printing_steps, *laid.cutting_steps],
        "first": _first_sheet(studio, proof, laid.cards),
        "faults": diagnostics_json(laid.drawn.report.diagnostics),
    }


def _for_packs(studio: "Studio", proof: DrawnEdition, drawn: DrawnGame, order: PrintOrder) -> Json:
    documents = preflight(drawn, order.printer, proof.documents(drawn, order.printer))
    run = lay_out(drawn, drawn.counts, order.printer, packs=order.copies, save_paper=order.save_paper)
    files = [_STEPS_FILE]
    for section in run.sections:
        for index, (name, pages) in enumerate(section.files().items()):
            files.append(_file(name, _holding(section.shape, backs=index > 0), pages))
    files += [
        _file(name, _KINDS["boxes"], pages) for name, pages in box_files(drawn, order.printer, order.copies).items()
    ]
    files += [_file(name, msg("Document"), document.pages) for name, document in documents.items()]
    shown = [
        _figure("packs", msg("Packs"), order.copies, msgc("unit", "packs")),
        _figure("card-sheets", msg("{paper} sheets of cards", paper=run.printer.paper_name), len(run.sheets), _SHEETS),
    ]
    return {"figures": shown, "files": files, "steps": pack_steps(run), "first": _first_sheet(studio, proof, run)}


def _for_worksheets(studio: "Studio", proof: DrawnEdition, drawn: DrawnGame, order: PrintOrder) -> Json:
    from cardgen.jobs.worksheet import PER_SHEET, worksheet_batch

    assert order.worksheets
    made = list(worksheet_batch(drawn, order.printer, order.worksheets).products)
    sheets = order.worksheets.sheets
    plate = studio.plates.of_pdf(made[0].data, order.printer.size)
    proof.plates["first",] = [plate]
    shown = [
        _figure("puzzle-sheets", msg("Different sheets"), sheets, _SHEETS),
        _figure("puzzles", msg("Puzzles"), sheets * PER_SHEET, msgc("unit", "puzzles")),
    ]
    kinds = [msg("Puzzles"), msg("Answers"), msg("The referee’s table")]
    files = [{"name": file.name, "words": words, "pages": file.pages} for file, words in zip(made, kinds, strict=True)]
    first = [{"plate": plate.name, "size": plate.size}]
    return {"figures": shown, "files": [_STEPS_FILE, *files], "steps": plain_steps(order.printer), "first": first}


def _holding(shape: str, *, backs: bool) -> str:
    pieces = _SHAPES.get(shape, _KINDS["cards"])
    return msg("{title} (backs)", title=pieces) if backs else pieces


def _figure(name: str, words: str, amount: int, unit: str) -> Json:
    return {"id": name, "words": words, "amount": amount, "unit": unit}


def _file(name: str, words: str, pages: Sequence[object]) -> Json:
    return {"name": f"{name}.pdf", "words": words, "pages": len(pages)}


def _first_sheet(studio: "Studio", proof: DrawnEdition, run: PrintRun) -> list[Json]:
    return pages_json(studio, proof, ("first",), [page.frame for page in run.sheets[0] if page])
