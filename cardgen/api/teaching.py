"""What a teacher prints for a lesson."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from cardgen.api.common import Out, Source, finish, is_list, load, opened
from cardgen.games.puzzles import number_cards, puzzle_game
from cardgen.jobs.classroom.class_set import ClassSet
from cardgen.jobs.classroom.names import read_register
from cardgen.jobs.classroom.plan import ClassRequest
from cardgen.jobs.drawn_game import draw_game
from cardgen.jobs.worksheet import WorksheetRequest, worksheet_batch
from cardgen.kits.choices import KitChoices
from cardgen.load.folder import Folder, read_named
from cardgen.model.edition import Edition
from cardgen.model.files import Result
from cardgen.model.printer import Printer
from cardgen.runtime.messages import Message
from cardgen.runtime.requests import takes


@takes(ClassRequest, KitChoices)
def class_set(
    game: Source, out: Out = "output", *, edition: Edition | None = None, printer: Printer | None = None, **options: Any
) -> Result:
    """Make numbered packs, each group's handouts and a one-page plan, in `out/<id>/class/`.

    `names` are the pupils', or the path of a list of them.
    """
    students = options.pop("students", None)
    choices = KitChoices.taken_from(options)
    notes: list[Message] = []
    beside_names = None
    if isinstance(names := options.get("names"), str | PathLike):
        own, choices = choices.shared_with_register(Path(str(game)).name) if is_list(game) else (choices, KitChoices())
        options["names"], notes = read_register(read_named(Path(names)), Path(names).name, own)
        beside_names = Folder(Path(names).absolute().parent)
    request = ClassRequest(students=students, **options)
    if is_list(game):
        from cardgen.kits.kit import kit_named

        if kit_named(choices.kit).sheets:
            # Each pack has a sheet for everyone who shares it.
            in_group = max(request.group_size or 0, 0) or request.pupils
            choices = replace(choices, students=min(in_group, request.pupils))
    read = opened(game, choices)
    drawn = draw_game(replace(read, notes=(*read.notes, *notes)), request.edition(edition or Edition()))
    return finish(ClassSet(drawn, printer or Printer(), request).batch(beside_names), out, strict=request.strict)


@takes(WorksheetRequest)
def worksheet(
    game: Source | None = None,
    out: Out = "output",
    *,
    edition: Edition | None = None,
    printer: Printer | None = None,
    **options: Any,
) -> Result:
    """Make puzzle sheets, their answer key and the referee's table, in `out/<id>/worksheet/`."""
    request = WorksheetRequest(**options)
    read = puzzle_game() if game is None else load(game)
    # The sheets show only the number cards.
    drawn = draw_game(read, edition or Edition(), list(number_cards(read).values()))
    return finish(worksheet_batch(drawn, printer or Printer(), request), out, strict=request.strict)
