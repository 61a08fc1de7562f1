"""What the print form comes to. It is the job itself, on the cards already drawn, with no PDF written."""

from cardgen.editor.drawn_edition import DrawnEdition
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.gallery import pages_json
from cardgen.editor.order import PrintOrder, laid_to_controls, order_edition, read_order
from cardgen.editor.page_request import Json, PageRequest
from cardgen.editor.workspace import Requests, Workspace
from cardgen.jobs.classroom.class_set import class_batch, lay_out_class
from cardgen.jobs.classroom.request import ClassRequest
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.pack import BuildRequest, pack_batch
from cardgen.jobs.worksheet import WorksheetRequest, worksheet_batch
from cardgen.model.files import Batch
from cardgen.runtime.messages import msg, msgc

_SHEETS = msgc("unit", "sheets")
# The figures that a job may give: each one's id in the page, its words and its unit.
_FIGURES = {
    "groups": ("groups", msg("Groups"), msgc("unit", "groups")),
    "packs": ("packs", msg("Packs"), msgc("unit", "packs")),
    "sheets": ("card-sheets", msg("{paper} sheets of cards"), _SHEETS),
    "total_sheets": ("all-sheets", msg("Sheets in all"), _SHEETS),
    "masters": ("masters", msg("Masters for the cards"), _SHEETS),
    "puzzle_sheets": ("puzzle-sheets", msg("Different sheets"), _SHEETS),
    "puzzles": ("puzzles", msg("Puzzles"), msgc("unit", "puzzles")),
}


def estimate(workspace: Workspace, asked: PageRequest) -> Json:
    game = workspace.read(asked.text("game")).sound()
    with laid_to_controls(asked, game):
        order = read_order(asked, game, workspace.printer)
        kept = workspace.edition(asked, order_edition(order))
        drawn = kept.drawn()
        batch = order_batch(drawn, order, kept)
        drawn.report.stop_on_errors()
    return batch_json(batch, drawn.title) | {"first": pages_json(workspace, kept, ("first",), batch.first_sheet)}


def order_batch(drawn: DrawnGame, order: PrintOrder, kept: DrawnEdition | None = None, *, steps: bool = True) -> Batch:
    """`kept` has the game's documents, already set. `steps` adds a page of them, where the job has no plan."""
    if order.job == "worksheets":
        return worksheet_batch(drawn, order.printer, WorksheetRequest(steps=steps, **order.options))
    documents = kept.documents(drawn, order.printer) if kept else None
    if order.job == "class":
        return class_batch(lay_out_class(drawn, order.printer, ClassRequest(**order.options), documents), order.fonts)
    return pack_batch(drawn, order.printer, BuildRequest(steps=steps, **order.options), documents=documents)


def batch_json(batch: Batch, title: str) -> Json:
    """Every file's title starts with the game's `title`, which the page has on show already."""
    figures = batch.figures
    shown = []
    # Where each pupil has a pack, there are no groups to tell of.
    has_groups = max(figures.get("groups", [0])) > 1 or any(rule["id"] for rule in figures.get("rules", []))
    hidden = {"masters": not figures.get("duplicator"), "groups": not has_groups}
    for name, (page_id, words, unit) in _FIGURES.items():
        if name in figures and not hidden.get(name):
            amount = len(figures[name]) if name == "groups" else figures[name]
            words = words.given(paper=figures.get("paper"))
            shown.append({"id": page_id, "words": words, "amount": amount, "unit": unit})
    files = [
        {"name": file.name, "words": file.title.removeprefix(f"{title}: "), "how": file.how, "pages": file.pages}
        for file in batch.products
    ]
    return {
        "figures": shown,
        "rules": figures["rules"] if has_groups else [],
        "costs": figures.get("choices", []),
        "notes": batch.cautions,
        "files": files,
        "steps": batch.steps,
        "faults": diagnostics_json(batch.warnings),
    }


REQUESTS: Requests = {"estimate": estimate}
