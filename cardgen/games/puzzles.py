"""Rule 1 puzzles for worksheets, and the deals that have no solution, as values for the pages that print them."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, comb, prod
from typing import Any, NamedTuple

from cardgen.games import has_puzzles
from cardgen.games.negaimashite import pack
from cardgen.games.negaimashite.pack import ANSWERS, OPERATORS, Pack, as_printed, players_cards
from cardgen.games.negaimashite.solver import Expression, Hand, dead_ends, hands, judge, solver_of
from cardgen.load.game import load_game, read_game
from cardgen.model.game import Game
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg, msgc

LEVELS = {"easy": msgc("puzzles", "easy"), "normal": msgc("puzzles", "normal"), "hard": msgc("puzzles", "hard")}
# The same on every paper, so that a seed gives the same sheets and one key serves them all.
PER_SHEET = 6
# More would be too small for a child to read.
_HANDS_PER_PAGE = 152
# A sum with 0× or 1× in it may need that sign, but is no practice in it.
_IDLE_STEP = re.compile(r"(?<!\d)([01]\*|0/)|[*/][01](?!\d)")


class Puzzle(NamedTuple):
    """`digits` ascend, so their order gives nothing away. `solution` is the simplest, in ASCII."""

    digits: Hand
    answer: int
    solution: str

    @property
    def printed(self) -> str:
        return as_printed(self.solution)


def puzzle_game() -> Game:
    """The game whose folder this is, if it has these puzzles, and else the bundled one."""
    if (here := assets.game_here()) and has_puzzles(read_game(here)):
        return load_game(here)
    return load_game(assets.GAMES / "negaimashite")


def number_cards(game: Game) -> dict[int, str]:
    """The id of the card that a worksheet shows for each digit."""
    players_cards(game)  # It reports every card that cannot be played.
    cards = pack.listed(game.tagged("number"), pack.race_rule(game))
    return {pack.digit_of(card): card.id for card in cards if card.count}


def solved(game: Game, hand: Hand, answer: int, check: str | None) -> dict[str, Any]:
    """The ways to make the answer, simplest first, and the verdict on the expression `check`."""
    own = players_cards(game)
    solutions = [found.text for found in solver_of(own).solutions(hand, answer)]
    result: dict[str, Any] = {
        "digits": list(hand),
        "answer": answer,
        "can_be_dealt": tuple(sorted(hand)) in hands(own),
        "solutions": solutions,
        "printed": [as_printed(text) for text in solutions],
    }
    if check is not None:
        breach = judge(own, hand, answer, check)
        rule, why = (breach.rule, breach.message) if breach else (None, None)
        result["check"] = {"expression": check, "correct": not breach, "rule": rule, "message": why}
    return result


def unsolvable_share(own: Pack, leaving: bool) -> float:
    """The chance of a deal with no solution, counted exactly, with every answer equally likely."""
    ways = hands(own)
    dead = sum(ways[hand] * len(answers) for hand, answers in dead_ends(own, leaving).items())
    return dead / (sum(ways.values()) * len(ANSWERS))


def pick_puzzles(game: Game, difficulty: str, operations: str, sheets: int, seed: int) -> list[list[Puzzle]]:
    """Sheets of puzzles, each from easier to harder. No two sheets hold the same set.

    A sheet has equal shares of the puzzles that + and − can solve, those that need ÷, and the others, which need ×
    or ÷. The difficulties are thirds of each kind, ranked by the simplest solution and then by how few solutions
    there are. Sheets share no puzzle until a third has too few left for a sheet.
    """
    ranked = _ranked(_with_signs(game, operations))
    third = list(LEVELS).index(difficulty)
    pools = []
    for kind in "+*/":
        ranks = [rank for rank, (_, needed) in enumerate(ranked) if needed == kind]
        pools.append(ranks[len(ranks) * third // 3 : len(ranks) * (third + 1) // 3])
    # One from each pool in turn, for as long as it lasts.
    turns = [index for turn in range(PER_SHEET) for index, pool in enumerate(pools) if turn < len(pool)][:PER_SHEET]
    shares = [(pool, turns.count(index)) for index, pool in enumerate(pools) if index in turns]
    if len(turns) < PER_SHEET or prod(comb(len(pool), share) for pool, share in shares) < sheets:
        message = msg("a player's cards make {found} {level} puzzles with '{signs}', too few for the sheets asked for")
        message = message.given(found=sum(map(len, pools)), level=LEVELS[difficulty], signs=operations)
        raise WrongCall(
            "too-few-puzzles", message, msg("allow more operations, such as + and −, or ask for fewer sheets")
        )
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


def _with_signs(game: Game, operations: str) -> Pack:
    """A player's cards, less the operators that are not among `operations`."""
    allowed = set(pack.in_ascii(operations)) - set(",，、・")
    if not allowed or not allowed <= set(OPERATORS):
        message = msg("'{signs}' is not a list of operations", signs=operations)
        raise WrongCall("operations", message, msg("use some of + - * /, such as '+-'"))
    own = players_cards(game)
    return own._replace(operators="".join(sign for sign in own.operators if sign in allowed))


@lru_cache(maxsize=4)
def _ranked(own: Pack) -> list[tuple[Puzzle, str]]:
    """Easiest first, each with the sign that it is practice in."""
    solver = solver_of(own)
    ranked = sorted(
        (found[0].brackets, found[0].effort, -len(found), Puzzle(hand, answer, found[0].text), _needed(found))
        for hand in hands(own)
        for answer, found in solver.by_answer(hand, ANSWERS).items()
    )
    # Without −, hardly any answer is small enough but by such a step.
    if "-" in own.operators:
        ranked = [row for row in ranked if row[-1] == "+" or not _IDLE_STEP.search(row[-2].solution)]
    return [row[-2:] for row in ranked]


def _needed(solutions: Sequence[Expression]) -> str:
    undivided = [found.text for found in solutions if "/" not in found.text]
    if not undivided:
        return "/"
    return "*" if all("*" in text for text in undivided) else "+"


def referee_table(game: Game, operations: str | None) -> dict[str, object]:
    """For a worksheet's `operations`, which use all four numbers, or else for rule 1 as the game plays it.

    `table` is in pages of equal length. With no rows, it is one empty page.
    """
    own = players_cards(game) if operations is None else _with_signs(game, operations)
    leaving = operations is None and pack.may_leave(game, own)
    rows = [{"digits": list(hand), "answers": answers} for hand, answers in dead_ends(own, leaving).items()]
    length = ceil(len(rows) / ceil(len(rows) / _HANDS_PER_PAGE)) if rows else 1
    table = [rows[start : start + length] for start in range(0, len(rows), length)] or [[]]
    symbols = as_printed("".join(sorted(own.operators, key=OPERATORS.index)) + own.brackets)
    signs = " ".join(dict.fromkeys(sign for sign in symbols if sign not in "()"))
    return {"table": table, "may_leave": leaving, "symbols": list(symbols), "signs": signs}


def recounted(game: Game, rule_ids: Sequence[str]) -> tuple[Game, list[str]]:
    """A cut-down game with the odds in its values counted again, and what its teacher should know of them."""
    if not has_puzzles(game) or pack.RACE not in rule_ids:
        return game, []
    held = pack.read_pack(game, pack.race_rule(game))
    own = held.half()
    leaving = pack.may_leave(game, own)
    share = unsolvable_share(own, leaving) if len(own.numbers) >= pack.HAND else 0
    if not share:
        return game, []
    # Such as 1 in 23, or 2 in 5, for a child who has not met percentages.
    odds = (
        Fraction(1, round(1 / share)) if share < 0.2 else Fraction(share).limit_denominator(10 if share < 0.9 else 100)
    )
    faces = "".join(map(str, held.numbers)) + as_printed(held.operators) + held.brackets
    values = {**game.values, "unsolvable": {"times": odds.numerator, "deals": odds.denominator, "pack": faces}}
    note = msg("With these cards, {share:.1%} of rule 1's deals have no solution.")
    if leaving:
        note = msg(
            "With these cards, pupils may leave numbers unused in rule 1. "
            "Even so, {share:.1%} of deals have no solution."
        )
    return replace(game, values=values), [note.given(share=share)]
