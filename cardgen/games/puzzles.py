"""Rule 1 puzzles for worksheets, and the deals that have no solution."""

import random
from math import comb
from typing import Any, Literal, NamedTuple, TypeAlias

from cardgen.games.negaimashite.pack import ANSWERS, OPERATORS, Pack, as_printed, in_ascii, players_cards
from cardgen.games.negaimashite.referee import judge
from cardgen.games.negaimashite.solver import Hand, Solver, dead_ends, hands
from cardgen.load.game import load_game, read_game
from cardgen.model.game import Game
from cardgen.runtime import assets, limits
from cardgen.runtime.diagnostics import WrongCall, did_you_mean
from cardgen.runtime.messages import msg, msgc

Difficulty: TypeAlias = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "normal", "hard")
LEVELS = {"easy": msgc("puzzles", "easy"), "normal": msgc("puzzles", "normal"), "hard": msgc("puzzles", "hard")}


class Puzzle(NamedTuple):
    """`digits` ascend, so their order gives nothing away. `solution` is the simplest, in ASCII."""

    digits: Hand
    answer: int
    solution: str

    @property
    def printed(self) -> str:
        """The solution with the signs that the cards show."""
        return as_printed(self.solution)


class Unsolvable(NamedTuple):
    digits: Hand
    answers: tuple[int, ...]


class UnsolvableShare(NamedTuple):
    """`pairs` of all `of` distinct hands and answers have no solution; `dealt` is the chance of being dealt one."""

    pairs: int
    of: int
    dealt: float


def has_puzzles(game: Game) -> bool:
    return game.simulator == "negaimashite"


def puzzle_game() -> Game:
    """The game whose folder this is, if it has these puzzles, and else the bundled one."""
    if (here := assets.game_here()) and has_puzzles(read_game(here)):
        return load_game(here)
    return load_game(assets.GAMES / "negaimashite")


def solved(game: Game, hand: Hand, answer: int, check: str | None) -> dict[str, Any]:
    """The ways to make the answer, simplest first, and the verdict on the expression `check`."""
    own = players_cards(game)
    solutions = [found.text for found in Solver(own).solutions(hand, answer)]
    result: dict[str, Any] = {
        "digits": list(hand),
        "answer": answer,
        "can_be_dealt": tuple(sorted(hand)) in hands(own),
        "solutions": solutions,
        "printed": [as_printed(text) for text in solutions],
    }
    if check is not None:
        breach = judge(own, hand, answer, check)
        rule, why = breach or (None, None)
        result["check"] = {"expression": check, "correct": not breach, "rule": rule, "message": why}
    return result


def unsolvable(game: Game) -> list[Unsolvable]:
    """The referee's table: each hand that cannot make every answer, in order, with the answers that it cannot make."""
    return [Unsolvable(*row) for row in dead_ends(players_cards(game))]


def unsolvable_share(game: Game) -> UnsolvableShare:
    """Counted exactly, with every answer equally likely."""
    ways, table = hands(players_cards(game)), unsolvable(game)
    dealt = sum(ways[row.digits] * len(row.answers) for row in table) / (sum(ways.values()) * len(ANSWERS))
    return UnsolvableShare(sum(len(row.answers) for row in table), len(ways) * len(ANSWERS), dealt)


def pick_puzzles(
    game: Game, *, difficulty: Difficulty, operations: str, sheets: int, per_sheet: int, seed: int
) -> list[list[Puzzle]]:
    """Sheets of puzzles, each from easier to harder. No two sheets hold the same set.

    The difficulties are thirds of all that `operations` can solve, ranked by the simplest solution and then by how
    few solutions there are. Sheets share no puzzle until that third has too few left for a sheet.
    """
    if difficulty not in DIFFICULTIES:
        raise WrongCall(
            "difficulty", msg("'{name}' is not a difficulty", name=difficulty), did_you_mean(difficulty, DIFFICULTIES)
        )
    if sheets < 1 or per_sheet < 1:
        raise WrongCall(
            "puzzles", msg("a worksheet needs at least one sheet and one puzzle"), msg("ask for 1 or more of each")
        )
    limits.PAGES.check(sheets)
    ranked = _ranked(game, operations)
    third = DIFFICULTIES.index(difficulty)
    pool = range(len(ranked) * third // 3, len(ranked) * (third + 1) // 3)
    if comb(len(pool), per_sheet) < sheets:
        raise _too_few(len(pool), difficulty, operations, sheets, per_sheet)
    chance = random.Random(seed)
    picked: dict[tuple[int, ...], None] = {}
    while len(picked) < sheets:
        order = chance.sample(pool, len(pool))
        for start in range(0, len(order) - per_sheet + 1, per_sheet):
            picked[tuple(sorted(order[start : start + per_sheet]))] = None
    return [[ranked[rank] for rank in sheet] for sheet in list(picked)[:sheets]]


def _too_few(found: int, difficulty: Difficulty, operations: str, sheets: int, per_sheet: int) -> WrongCall:
    message = msg("a player's cards make {found} {level} puzzles with '{signs}', too few for {each} a sheet")
    if found >= per_sheet:
        message = msg(
            "a player's cards make {found} {level} puzzles with '{signs}', "
            "too few for {each} a sheet on {sheets} different sheets"
        )
    message = message.given(found=found, level=LEVELS[difficulty], signs=operations, each=per_sheet, sheets=sheets)
    if found:
        return WrongCall("too-few-puzzles", message, msg("allow more operations, or ask for fewer puzzles or sheets"))
    return WrongCall("too-few-puzzles", message, msg("allow more operations, such as + and −"))


def symbol_cards(game: Game, operations: str) -> str:
    """The printed sign of each symbol card that a solution may use, copies included."""
    own = _allowed(game, operations)
    return as_printed("".join(sorted(own.operators, key=OPERATORS.index)) + own.brackets)


def _allowed(game: Game, operations: str) -> Pack:
    allowed = set(in_ascii(operations)) - {","}
    if not allowed or not allowed <= set(OPERATORS):
        message = msg("'{signs}' is not a list of operations", signs=operations)
        raise WrongCall("operations", message, msg("use some of + - * /, such as '+-'"))
    own = players_cards(game)
    return own._replace(operators="".join(sign for sign in own.operators if sign in allowed))


def _ranked(game: Game, operations: str) -> list[Puzzle]:
    own = _allowed(game, operations)
    solver = Solver(own)
    ranked = sorted(
        (found[0].brackets, found[0].effort, -len(found), Puzzle(hand, answer, found[0].text))
        for hand in hands(own)
        for answer, found in solver.by_answer(hand, ANSWERS).items()
    )
    return [row[-1] for row in ranked]
