"""Rule 3. A player wins if a card can, and otherwise makes the result as large as possible."""

from collections.abc import Iterable
from itertools import count
from random import Random
from typing import Literal, TypeAlias

from cardgen.games.figures import Findings, mean, share
from cardgen.games.negaimashite.pack import read_pack
from cardgen.games.negaimashite.solver import apply
from cardgen.games.reading import need
from cardgen.model.game import Game, Rule
from cardgen.runtime.messages import msg

Ending: TypeAlias = Literal["won", "stuck", "ran out"]


def play(numbers: list[int], operators: list[str]) -> tuple[Ending, int]:
    """How it ends, and how many numbers were played. Cards come off the ends of the piles."""
    hands = [[numbers.pop() for _ in range(3)] for _ in range(2)]
    result, sign = 0, "+"
    for played in count():
        if not numbers:
            break
        hand = hands[played % 2]
        hand.append(numbers.pop())
        results = [(value, card) for card in hand if (value := _settle(result, sign, card)) is not None]
        if not results:
            return "stuck", played
        if any(value and value % 10 == 0 for value, _ in results):
            return "won", played + 1
        result, card = max(results)
        hand.remove(card)
        if not operators:
            return "ran out", played + 1
        sign = operators.pop()
    return "ran out", played


def _settle(result: int, sign: str, card: int) -> int | None:
    return result // card if sign == "/" and card else apply(result, sign, card)


def measure(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    pack = read_pack(game, rule)
    need(rule, msg("number cards"), len(pack.numbers), 7)
    played = [
        play(chance.sample(pack.numbers, len(pack.numbers)), chance.sample(pack.operators, len(pack.operators)))
        for chance in games
    ]
    return Findings(
        (
            share("success", msg("Both win"), [ending == "won" for ending, _ in played]),
            share("stuck", msg("Lost: no card can be played"), [ending == "stuck" for ending, _ in played]),
            share("ran_out", msg("Lost: a pile runs out"), [ending == "ran out" for ending, _ in played]),
            mean("numbers_played", msg("Numbers played"), [length for _, length in played]),
        )
    )
