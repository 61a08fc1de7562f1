"""What to do at the printer and with the knife, for any download."""

from dataclasses import replace

from cardgen.jobs.cards import EDGES, PrintRun, pdf_product
from cardgen.jobs.documents import set_bundled
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.model.files import Batch, File
from cardgen.model.game import Document
from cardgen.model.printer import Printer
from cardgen.model.units import PAPERS
from cardgen.runtime.messages import joined, msg, worded
from cardgen.runtime.script import own_language


def printing_steps(printer: Printer, *, duplicator: bool = False) -> list[str]:
    """For card sheets. `printer` is as used, so it is one-sided where the cards have no backs."""
    size = msg('Print on {paper} at actual size (100%). Do not choose "fit to page".', paper=printer.paper_name)
    steps: list[str] = [size, msg("Try one sheet first, and check the ruler in its margin.")]
    edge = EDGES.get(printer.sides)
    if duplicator:
        steps.append(msg("Print each page once, one-sided, as a master. Run the copies on the duplicator."))
        if edge:
            turn = msg("Run a sheet's front and let it dry. Turn the stack over on its {edge}, then run the back.")
            steps.append(turn.given(edge=edge))
    elif edge and printer.split:
        steps.append(msg("Print the fronts. Turn the sheets over on their {edge}, and feed them again.", edge=edge))
        steps.append(msg("Sheet 1 must go in first again. If your printer reverses the stack, put it back in order."))
    elif edge:
        steps.append(msg("Print the cards two-sided on thick paper, flipping on the {edge}.", edge=edge))
    else:
        steps.append(msg("Print the cards one-sided on thick paper."))
    if edge and not duplicator:
        steps.append(msg("If the backs are off, measure by how much with the test sheet."))
    return steps


def cutting_steps(run: PrintRun) -> list[str]:
    printer, shapes = run.printer, {section.shape for section in run.sections}
    steps: list[str] = []
    if printer.sides == "fold":
        steps.append(msg("Fold on the dashed line with the print outside. Glue, and let it dry."))
    cut = msg("With the fronts up, cut along a ruler from mark to mark.")
    if printer.gaps:
        cut = msg("With the fronts up, cut along a ruler on both sides of each card.")
    if "card" in shapes:
        steps.append(msg("{cut} Stop short of the paper's edge, so that the marks stay.", cut=cut))
    if "circle" in shapes or "hexagon" in shapes:
        steps.append(msg("Cut round and six-sided pieces along their outlines."))
    if "board" in shapes:
        steps.append(msg("A board that takes several sheets comes with a map. Join the sheets as it shows."))
    if run.loose_sides:
        steps.append(msg("Some cards come in two pieces. Glue those with the same letter back to back."))
    return steps


def plain_steps(printer: Printer) -> list[str]:
    """For worksheets and anything else that is not cut out."""
    return [msg("Print on plain {paper} paper, one-sided, at actual size (100%).", paper=printer.paper_name)]


def with_steps(batch: Batch, drawn: DrawnGame, printer: Printer) -> Batch:
    """One more page, to go first: each file with its `how`, then the steps."""
    language, files = own_language(drawn.materials.language), list(batch.products)
    listed = []
    for file in files:
        how = joined(filter(None, [file.title.removeprefix(drawn.title).lstrip(": "), file.how]), ": ")
        listed.append({"name": file.name, "how": worded(how, language)})
    variables: dict[str, object] = {"files": listed, "steps": [worded(step, language) for step in batch.steps]}
    page = teachers_page(drawn, printer, "steps", variables, name="how-to-print", how=msg("read this first"))
    return replace(batch, products=[page, *files])


def teachers_page(
    drawn: DrawnGame,
    printer: Printer,
    template: str,
    variables: dict[str, object],
    *,
    name: str,
    how: str,
    zoom: float = 1,
) -> File:
    """A document from templates/class. It is for an adult, so it needs no furigana."""
    language = own_language(drawn.materials.language)
    source = f"class/{template}.{language}.md"
    size = 10.5 if min(printer.size) >= 210 else 9
    document = Document(
        name, source, margin=12, size=size * zoom, columns=1, footer=False, min_paper=PAPERS["b5"], teacher=True
    )
    found = set_bundled(drawn, printer, document, variables)
    drawn.report.stop_on_errors()
    return pdf_product(name, found.pages, found.title, how, language=language)
