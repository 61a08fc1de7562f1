"""The `class` job, as files: the teacher's plan, the list of groups, and each stack."""

from dataclasses import replace

from cardgen.jobs.cards import file_title, sheet_products
from cardgen.jobs.classroom.stacks import ClassSet, PaperStack
from cardgen.jobs.ink import check_ink
from cardgen.jobs.products import pdf_product
from cardgen.jobs.steps import teachers_page
from cardgen.model.files import Batch, File
from cardgen.runtime.messages import msg, msgn, worded
from cardgen.runtime.options import Option
from cardgen.runtime.script import own_language


def class_batch(laid: ClassSet) -> Batch:
    drawn, printer = laid.drawn, laid.cards.printer
    if drawn.materials.edition.mono:
        check_ink(drawn, printer)
    products = [_plan(laid)]
    if laid.request.names:
        products.append(_groups(laid))
    card_files = (file for run in laid.runs for file in sheet_products(drawn, run))
    for stack in laid.stacks:
        if stack.kind == "cards":
            file = next(card_files)
        else:
            how = msgn("{n} {paper} sheet, one-sided", "{n} {paper} sheets, one-sided", stack.sheets)
            how = how.given(paper=printer.paper_name)
            title = file_title(drawn, stack.name)
            file = pdf_product(stack.name, stack.pages, title, how, "fronts", language=drawn.materials.language)
        if laid.request.duplicator:
            file = replace(file, how=_run(stack, printer.paper_name))
        products.append(file)
    notes = [*drawn.game.notes, *(note for run in laid.runs for note in run.notes), *laid.notes]
    if saving := laid.saving:
        offer = msgn(
            "Each pack's last sheet is partly empty. With {option}, the cards take {n} sheet, not {sheets}.",
            "Each pack's last sheet is partly empty. With {option}, the cards take {n} sheets, not {sheets}.",
            saving.sheets,
            option=Option("save_paper", True),
            sheets=laid.choices[0].sheets,
        )
        notes.append(offer)
    return Batch(
        f"{drawn.game.id}/class",
        products,
        notes,
        drawn.report.diagnostics,
        sources=drawn.sources,
        figures=laid.figures,
        steps=[*laid.printing_steps, *laid.cutting_steps],
        cautions=laid.notes,
        first_sheet=laid.cards.first_sheet,
    )


def _run(stack: PaperStack, paper: str) -> str:
    how = msg("masters: run {copies} of each on {paper}", copies=stack.copies, paper=paper)
    if stack.last_copies:
        return msg("{how}, but {copies} of the last sheet", how=how, copies=stack.last_copies)
    return how


def _groups(laid: ClassSet) -> File:
    variables: dict[str, object] = {"plan": laid.figures}
    how = msg("who plays with whom")
    return teachers_page(laid.drawn, laid.cards.printer, "groups", variables, name="groups", how=how, zoom=1.3)


def _plan(laid: ClassSet) -> File:
    language = own_language(laid.drawn.materials.language)
    variables: dict[str, object] = {
        "plan": laid.figures,
        "duplicator": laid.request.duplicator,
        "printing": [worded(step, language) for step in laid.printing_steps],
        "cutting": [worded(step, language) for step in laid.cutting_steps],
        "notes": [worded(note, language) for note in laid.notes],
        "saving": laid.saving.sheets if laid.saving else 0,
    }
    return teachers_page(laid.drawn, laid.cards.printer, "plan", variables, name="plan", how=msg("read this first"))
