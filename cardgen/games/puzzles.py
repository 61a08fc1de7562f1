"""Rule 1 puzzles for worksheets, and the deals that have no solution."""

import random
from collections.abc import Iterator, Sequence
from math import comb, prod
from typing import Any, NamedTuple

from cardgen.games.negaimashite.pack import ANSWERS, OPERATORS, Pack, as_printed, in_ascii, players_cards
from cardgen.games.negaimashite.referee import judge
from cardgen.games.negaimashite.solver import Expression, Hand, Solver, dead_ends, hands
from cardgen.load.game import load_game, read_game
from cardgen.model.game import Game
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg, msgc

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


def unsolvable_share(own: Pack, may_leave: bool) -> float:
    """The chance of a deal with no solution, counted exactly, with every answer equally likely."""
    ways = hands(own)
    dead = sum(ways[hand] * len(answers) for hand, answers in dead_ends(own, may_leave).items())
    return dead / (sum(ways.values()) * len(ANSWERS))


def pick_puzzles(
    game: Game, *, difficulty: str, operations: str, sheets: int, per_sheet: int, seed: int
) -> list[list[Puzzle]]:
    """Sheets of puzzles, each from easier to harder. No two sheets hold the same set.

    A sheet has equal shares of the puzzles that + and − can solve, those that need ÷, and the others, which need ×
    or ÷. The difficulties are thirds of each kind, ranked by the simplest solution and then by how few solutions
    there are. Sheets share no puzzle until a third has too few left for a sheet.
    """
    ranked = _ranked(with_signs(game, operations))
    third = list(LEVELS).index(difficulty)
    pools = []
    for kind in "+*/":
        ranks = [rank for rank, (_, needed) in enumerate(ranked) if needed == kind]
        pools.append(ranks[len(ranks) * third // 3 : len(ranks) * (third + 1) // 3])
    # One from each pool in turn, for as long as it lasts.
    turns = [index for turn in range(per_sheet) for index, pool in enumerate(pools) if turn < len(pool)][:per_sheet]
    shares = [(pool, turns.count(index)) for index, pool in enumerate(pools) if index in turns]
    if len(turns) < per_sheet or prod(comb(len(pool), share) for pool, share in shares) < sheets:
        raise _too_few(sum(map(len, pools)), difficulty, operations, sheets, per_sheet)
    chance = random.Random(seed)
    deals = [_dealt(pool, share, chance) for pool, share in shares]
    picked: dict[tuple[int, ...], None] = {}
    while len(picked) < sheets:
        picked[tuple(sorted(rank for deal in deals for rank in next(deal)))] = None
    return [[ranked[rank][0] for rank in sheet] for sheet in picked]


def _dealt(pool: Sequence[int], share: int, chance: random.Random) -> Iterator[list[int]]:
    """So many at a time, without end. The pool is shuffled again when it runs short."""
    while True:
        order = chance.sample(pool, len(pool))
        for start in range(0, len(order) - share + 1, share):
            yield order[start : start + share]


def _too_few(found: int, difficulty: str, operations: str, sheets: int, per_sheet: int) -> WrongCall:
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


def with_signs(game: Game, operations: str) -> Pack:
    """A player's cards, less the operators that are not among `operations`."""
    allowed = set(in_ascii(operations)) - {","}
    if not allowed or not allowed <= set(OPERATORS):
        message = msg("'{signs}' is not a list of operations", signs=operations)
        raise WrongCall("operations", message, msg("use some of + - * /, such as '+-'"))
    own = players_cards(game)
    return own._replace(operators="".join(sign for sign in own.operators if sign in allowed))


def _ranked(own: Pack) -> list[tuple[Puzzle, str]]:
    """Easiest first, each with the sign that it is practice in."""
    solver = Solver(own)
    ranked = sorted(
        (found[0].brackets, found[0].effort, -len(found), Puzzle(hand, answer, found[0].text), _needed(found))
        for hand in hands(own)
        for answer, found in solver.by_answer(hand, ANSWERS).items()
    )
    return [row[-2:] for row in ranked]


def _needed(solutions: Sequence[Expression]) -> str:
    undivided = [found.text for found in solutions if "/" not in found.text]
    if not undivided:
        return "/"
    return "*" if all("*" in text for text in undivided) else "+"
