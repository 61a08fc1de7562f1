"""What a game's printed sheets say that only its solver can work out, as values for their templates."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from cardgen.games.negaimashite.pack import HAND, as_printed, number_cards, read_pack
from cardgen.games.puzzles import Difficulty, has_puzzles, pick_puzzles, symbol_cards, unsolvable, unsolvable_share
from cardgen.model.game import Game
from cardgen.runtime.messages import msg


def referee_table(game: Game, per_page: int) -> list[list[dict[str, list[int]]]]:
    """In pages of equal length. A table with no rows is one empty page."""
    rows = [{"digits": list(row.digits), "answers": list(row.answers)} for row in unsolvable(game)]
    if not rows:
        return [[]]
    length = math.ceil(len(rows) / math.ceil(len(rows) / per_page))
    return [rows[start : start + length] for start in range(0, len(rows), length)]


def puzzle_sheets(
    game: Game, *, difficulty: Difficulty, operations: str, sheets: int, per_sheet: int, seed: int
) -> dict[str, object]:
    picked = pick_puzzles(
        game, difficulty=difficulty, operations=operations, sheets=sheets, per_sheet=per_sheet, seed=seed
    )
    numbers, symbols = number_cards(game), symbol_cards(game, operations)
    pages = []
    for sheet in picked:
        page = []
        for puzzle in sheet:
            cards = [numbers[digit] for digit in puzzle.digits]
            page.append(
                {"digits": list(puzzle.digits), "cards": cards, "answer": puzzle.answer, "solution": puzzle.printed}
            )
        pages.append(page)
    signs = " ".join(dict.fromkeys(sign for sign in symbols if sign not in "()"))
    return {"difficulty": difficulty, "seed": seed, "symbols": list(symbols), "signs": signs, "sheets": pages}


def recounted(game: Game, rule_ids: Sequence[str]) -> tuple[Game, list[str]]:
    """A cut-down game with the odds in its values counted again, and what its teacher should know of them."""
    if not has_puzzles(game) or "negaimashite" not in rule_ids:
        return game, []
    pack = read_pack(game)
    if len(pack.half().numbers) < HAND:
        return game, []
    share = unsolvable_share(game).dealt
    if not share:
        return game, []
    times, deals = _in_small_numbers(share)
    faces = "".join(map(str, pack.numbers)) + as_printed(pack.operators) + pack.brackets
    values = {**game.values, "unsolvable": {"times": times, "deals": deals, "pack": faces}}
    note = msg(
        "With these cards, {share:.1%} of rule 1's deals have no solution. "
        "To make it easier, let pupils leave a number unused.",
        share=share,
    )
    return replace(game, values=values), [note]


def _in_small_numbers(share: float) -> tuple[int, int]:
    """Such as 1 in 23, or 2 in 5, for a child who has not met percentages."""
    if share < 0.2:
        return 1, round(1 / share)
    near = Fraction(share).limit_denominator(10 if share < 0.9 else 100)
    return near.numerator, near.denominator
