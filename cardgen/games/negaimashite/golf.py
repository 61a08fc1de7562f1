"""Rule 4, over a three-hole course. The caddie never sees the golfer's hand; the golfer plans one stroke ahead."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import NamedTuple

from cardgen.games.figures import Findings, mean, share
from cardgen.games.negaimashite.pack import Pack, read_pack
from cardgen.games.negaimashite.solver import apply
from cardgen.games.reading import need
from cardgen.model.game import Game, Rule
from cardgen.runtime.messages import msg

HOLES = 3
CAP = 3


class Hole(NamedTuple):
    length: int
    condition: int

    @property
    def par(self) -> int:
        if self.length <= 20:
            return 3
        return 4 if self.length <= 50 else 5


@dataclass
class Team:
    hole: Hole
    total: int
    numbers: list[int]
    operators: list[str]
    strokes: int = 0
    out_of_bounds: int = 0
    holed: bool = False

    @property
    def capped(self) -> bool:
        return not self.holed or self.strokes - self.hole.par > CAP

    @property
    def score(self) -> int:
        return CAP if self.capped else self.strokes - self.hole.par

    def stroke(self, pile: list[int]) -> None:
        sign = self._club(self.total)
        self.operators.remove(sign)
        self.numbers.append(pile.pop())
        self.strokes += 1
        shots = [(value, card) for card in self.numbers if (value := apply(self.total, sign, card)) is not None]
        if shots:
            self.total, card = min(shots, key=self._miss)
            self.holed = self.total == self.hole.length
        else:
            self.out_of_bounds += 1
            if pile:
                self.numbers.append(pile.pop())
            card = max(self.numbers)
        self.numbers.remove(card)

    def _club(self, total: int) -> str:
        """× while far off and doubling would come nearer, else + when short and − when over."""
        gap = self.hole.length - total
        far = gap > 9 and total > 1 and total < 2 * gap
        if far:
            preferred = "*+-"
        elif gap >= 0:
            preferred = "+-*"
        else:
            preferred = "-+*"
        return next(sign for sign in preferred if sign in self.operators)

    def _miss(self, shot: tuple[int, int]) -> tuple[int, int]:
        """How near the next stroke could come with the cards left, then how near this one does."""
        total, card = shot
        gap = abs(self.hole.length - total)
        if not gap or not self.operators:
            return -1, gap
        sign, rest = self._club(total), self.numbers.copy()
        rest.remove(card)
        after = (apply(total, sign, other) for other in rest)
        return min((abs(self.hole.length - value) for value in after if value is not None), default=gap), gap


def play_hole(hole: Hole, pile: list[int], clubs: str, honour: int) -> list[Team]:
    teams = [Team(hole, hole.condition, [pile.pop() for _ in range(3)], list(clubs)) for _ in range(2)]
    for team in cycle((teams[honour], teams[1 - honour])):
        if all(each.holed for each in teams) or not pile:
            break
        if not team.holed:
            if not team.operators:
                break
            team.stroke(pile)
    return teams


def play_course(pack: Pack, chance: Random) -> Iterator[list[Team]]:
    """Caddies choose at random which card to show, and which is the tens digit."""
    clubs = pack.half().operators.replace("/", "")
    honour = 0
    for number in range(HOLES):
        pile = chance.sample(pack.numbers, len(pack.numbers))
        if number == 0:
            while pile[-1] == pile[-2]:
                chance.shuffle(pile)
            shown, kept = (pile.pop(), pile.pop()), (pile.pop(), pile.pop())
            honour = shown.index(max(shown))
            hole = Hole(10 * kept[1 - honour] + kept[honour], min(shown))
        else:
            hole = Hole(pile.pop() + 10 * pile.pop(), pile.pop())
        teams = play_hole(hole, pile, clubs, honour)
        first, second = ((not team.holed, team.strokes if team.holed else 0) for team in teams)
        if first != second:
            honour = int(second < first)
        yield teams


def measure(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    pack = read_pack(game, rule)
    need(rule, msg("number cards"), len(pack.numbers), 11)
    need(rule, msg("different numbers, to settle the honour"), len(set(pack.numbers)), 2)
    # One team's card only: both play the same holes, so their scores are not independent.
    holes = [teams[0] for chance in games for teams in play_course(pack, chance)]
    figures = [mean("score", msg("Strokes over par, on any hole"), [team.score for team in holes])]
    for par in 3, 4, 5:
        if scores := [team.score for team in holes if team.hole.par == par]:
            figures.append(mean(f"score_par_{par}", msg("Strokes over par, on a par {par}", par=par), scores))
    figures += [
        share("capped", msg("The +{cap} cap applies", cap=CAP), [team.capped for team in holes]),
        share("unfinished", msg("Not holed out"), [not team.holed for team in holes]),
        share("out_of_bounds", msg("A hole has a forced OB"), [team.out_of_bounds > 0 for team in holes]),
    ]
    return Findings(tuple(figures))
