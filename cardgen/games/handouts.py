"""What a game's printed sheets say that only its solver can work out, as values for their templates."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from cardgen.games.negaimashite import pack
from cardgen.games.negaimashite.solver import dead_ends
from cardgen.games.puzzles import has_puzzles, pick_puzzles, unsolvable_share, with_signs
from cardgen.model.game import Game
from cardgen.runtime.messages import msg


def referee_table(game: Game, operations: str | None, per_page: int) -> dict[str, object]:
    """For a worksheet's `operations`, which use all four numbers, or else for rule 1 as the game plays it.

    `table` is in pages of equal length. With no rows, it is one empty page.
    """
    own = pack.players_cards(game) if operations is None else with_signs(game, operations)
    may_leave = operations is None and pack.may_leave(game, own)
    rows = [{"digits": list(hand), "answers": answers} for hand, answers in dead_ends(own, may_leave).items()]
    length = math.ceil(len(rows) / math.ceil(len(rows) / per_page)) if rows else 1
    table = [rows[start : start + length] for start in range(0, len(rows), length)] or [[]]
    symbols = pack.as_printed("".join(sorted(own.operators, key=pack.OPERATORS.index)) + own.brackets)
    signs = " ".join(dict.fromkeys(sign for sign in symbols if sign not in "()"))
    return {"table": table, "may_leave": may_leave, "symbols": list(symbols), "signs": signs}


def puzzle_sheets(
    game: Game, *, difficulty: str, operations: str, sheets: int, per_sheet: int, seed: int
) -> dict[str, object]:
    picked = pick_puzzles(
        game, difficulty=difficulty, operations=operations, sheets=sheets, per_sheet=per_sheet, seed=seed
    )
    numbers = pack.number_cards(game)
    pages = []
    for sheet in picked:
        page = []
        for puzzle in sheet:
            cards = [numbers[digit] for digit in puzzle.digits]
            page.append(
                {"digits": list(puzzle.digits), "cards": cards, "answer": puzzle.answer, "solution": puzzle.printed}
            )
        pages.append(page)
    return {"difficulty": difficulty, "seed": seed, "sheets": pages}


def recounted(game: Game, rule_ids: Sequence[str]) -> tuple[Game, list[str]]:
    """A cut-down game with the odds in its values counted again, and what its teacher should know of them."""
    if not has_puzzles(game) or pack.RACE not in rule_ids:
        return game, []
    held = pack.read_pack(game, pack.race_rule(game))
    own = held.half()
    if len(own.numbers) < pack.HAND:
        return game, []
    may_leave = pack.may_leave(game, own)
    share = unsolvable_share(own, may_leave)
    if not share:
        return game, []
    times, deals = _in_small_numbers(share)
    faces = "".join(map(str, held.numbers)) + pack.as_printed(held.operators) + held.brackets
    values = {**game.values, "unsolvable": {"times": times, "deals": deals, "pack": faces}}
    note = msg("With these cards, {share:.1%} of rule 1's deals have no solution.", share=share)
    if may_leave:
        note = msg(
            "With these cards, pupils may leave numbers unused in rule 1. "
            "Even so, {share:.1%} of deals have no solution.",
            share=share,
        )
    return replace(game, values=values), [note]


def _in_small_numbers(share: float) -> tuple[int, int]:
    """Such as 1 in 23, or 2 in 5, for a child who has not met percentages."""
    if share < 0.2:
        return 1, round(1 / share)
    near = Fraction(share).limit_denominator(10 if share < 0.9 else 100)
    return near.numerator, near.denominator
