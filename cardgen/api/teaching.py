"""What a teacher prints for a lesson."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, cast

from cardgen.api.finishing import Out, finish
from cardgen.api.opening import Source, load, opened
from cardgen.api.printing import Names, listed
from cardgen.jobs.classroom.class_set import class_batch
from cardgen.jobs.classroom.layout import lay_out_class
from cardgen.jobs.classroom.names import pupil_names
from cardgen.jobs.classroom.request import ClassRequest
from cardgen.jobs.drawn_game import draw_game
from cardgen.load.source import read_named
from cardgen.model.edition import Edition
from cardgen.model.printer import Printer
from cardgen.model.results import Result
from cardgen.runtime.arguments import check_range, checked


@checked
def class_set(
    game: Source,
    out: Out = "output",
    *,
    students: int | None = None,
    names: Iterable[str] | str | PathLike[str] = (),
    rule: str | None = None,
    group_size: int | None = None,
    rule_cards: bool = False,
    boxes: bool = False,
    save_paper: bool = False,
    only: Names = (),
    subset: str | None = None,
    duplicator: bool = False,
    scale: int = 100,
    edition: Edition | None = None,
    printer: Printer | None = None,
    strict: bool = False,
) -> Result:
    """Make numbered packs, each group's handouts and a one-page plan, in `out/<id>/class/`.

    `names` are the pupils', or the path of a list of them.
    """
    if isinstance(names, str | PathLike):
        names = pupil_names(read_named(Path(names)), Path(names).name)
    request = ClassRequest(
        students=students,
        names=tuple(names),
        rule=rule,
        group_size=group_size,
        rule_cards=rule_cards,
        boxes=boxes,
        save_paper=save_paper,
        only=listed(only),
        subset=subset,
        duplicator=duplicator,
        scale=scale,
    )
    drawn = draw_game(opened(game), request.edition(edition or Edition()))
    laid = lay_out_class(drawn, printer or Printer(), request)
    return replace(finish(class_batch(laid), out, strict=strict), figures=laid.figures)


@checked
def worksheet(
    game: Source | None = None,
    out: Out = "output",
    *,
    difficulty: str = "normal",
    operations: str = "+-*/",
    sheets: int = 1,
    seed: int = 1,
    edition: Edition | None = None,
    printer: Printer | None = None,
    strict: bool = False,
) -> Result:
    """Make puzzle sheets, their answer key and the referee's table, in `out/<id>/worksheet/`."""
    from cardgen.games.puzzles import puzzle_game
    from cardgen.jobs.worksheet import WorksheetRequest, worksheet_batch

    check_range("sheets", sheets, 1)
    check_range("seed", seed, 0, 999_999_999)
    request = WorksheetRequest(difficulty=cast(Any, difficulty), operations=operations, sheets=sheets, seed=seed)
    drawn = draw_game(puzzle_game() if game is None else load(game), edition or Edition())
    return finish(worksheet_batch(drawn, printer or Printer(), request), out, strict=strict)
