"""The pupils' names, read from a class register. Nothing else in it is kept."""

from typing import TYPE_CHECKING

from cardgen.kits.choices import KitChoices
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.messages import Message, joined

if TYPE_CHECKING:
    from cardgen.kits.plan import Plan


def pupil_names(source: str | bytes, file: str = "", choices: KitChoices | None = None) -> list[str]:
    """From pasted text or a table file, as the `names` kit reads it. It asks where the names' column is not sure."""
    return read_register(source, file, choices)[0]


def read_register(source: str | bytes, file: str, choices: KitChoices | None) -> tuple[list[str], list[Message]]:
    """The names, and notes on the rows that were left out."""
    # A file with no names was hardly meant, and its reader says so.
    if not source.strip() and not file:
        return [], []
    from cardgen.kits.kit import kit_named
    from cardgen.kits.listed import grid_for, open_list
    from cardgen.kits.plan import Plan

    kit, choices = kit_named("names"), choices or KitChoices()
    plan = Plan(kit, grid_for(kit, open_list(source, file, choices), choices), choices, names_only=True)
    plan.stop_if_unsure()
    return names_in(plan), [joined([file, note], ": ") for note in plan.left_out_notes()]


def names_in(plan: "Plan") -> list[str]:
    pupils = [[cell for field, cell in cells if field == "name"] for cells in plan.cards]
    if troubles := [cell.trouble for cells in pupils for cell in cells if cell.trouble]:
        raise CardgenError(troubles)
    return [" ".join(cell.text.replace("\n", " ").strip() for cell in cells).strip() for cells in pupils]
