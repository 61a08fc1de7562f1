"""Seeded games with the cards that a game's files would print."""

from collections.abc import Callable, Iterable
from itertools import repeat
from random import Random
from typing import NamedTuple

from cardgen.games.negaimashite.rules import golf, magic_circle, race, twenty_one
from cardgen.games.simulation import Findings, place_of
from cardgen.games.tontu.table import MATERIAL_SPACES, survey
from cardgen.model.game import Game, Rule
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.messages import joined, msg, msgc
from cardgen.runtime.progress import tracked


class Simulator(NamedTuple):
    """Plays one rule. `measure` takes the game, the rule, the player count and a source of chance for each game."""

    measure: Callable[[Game, Rule, int, Iterable[Random]], Findings]
    players: range
    cannot_show: str


_TWO = range(2, 3)
# With fewer, the two materials leave no place for a request.
_TABLE = range(MATERIAL_SPACES + 1, limits.PLAYERS.most + 1)
# What `simulator:` in game.yaml can name, and the rules that each plays.
SIMULATORS = {
    "negaimashite": {
        "negaimashite": Simulator(race, _TWO, msg("who finds an expression first: only the deals are simulated")),
        "twenty-one": Simulator(twenty_one, _TWO, msg("players who guess each other's hands from the cards given")),
        "magic-circle": Simulator(magic_circle, _TWO, msg("partners who plan together, or who overlook a win")),
        "golf": Simulator(golf, range(2, 5), msg("a caddie who reads the golfer, or a team that gives up")),
    },
    "tontu": {
        "rookie": Simulator(survey, _TABLE, msg("players who plan for a destination or block each other")),
        "master-jikkuri": Simulator(survey, _TABLE, msg("bluffing, or players who outguess each other")),
        "master-tekipaki": Simulator(
            survey, _TABLE, msg("reflexes or hasty mistakes: the first finger is drawn by lot, and can always pay")
        ),
    },
}


class Trial(NamedTuple):
    """One rule at one player count."""

    game: Game
    rule: Rule
    players: int
    simulator: Simulator

    def play(self, games: int, seed: int) -> Findings:
        """Each trial has a seed of its own, so its games are the same whatever else is played."""
        chance = Random(f"{seed} {self.rule.id} {self.players}")
        doing = msg("{rule}, {players} players", rule=self.rule.id, players=self.players)
        return self.simulator.measure(self.game, self.rule, self.players, tracked(repeat(chance, games), doing, games))

    def figures(self, games: int, seed: int) -> dict[str, object]:
        figures, presents, failures = self.play(games, seed)
        result = {"rule": self.rule.id, "players": self.players, "cannot_show": self.simulator.cannot_show}
        result["figures"] = [figure._asdict() for figure in figures]
        if failures is not None:
            result["presents"] = [figure._asdict() for figure in presents]
            result["check"] = {"passed": not failures, "failures": list(failures)}
        return result


def plan(game: Game) -> tuple[list[Trial], list[str]]:
    """The trials that can be played, and a line for each part of the rules that cannot."""
    known = _simulators(game)
    trials: list[Trial] = []
    left_out: list[str] = []
    for rule in game.rules:
        if (simulator := known.get(rule.id)) is None:
            left_out.append(msg("rule '{rule}' has no simulator", rule=rule.id))
            continue
        trials += [Trial(game, rule, players, simulator) for players in rule.players if players in simulator.players]
        if others := [str(players) for players in rule.players if players not in simulator.players]:
            message = msg("rule '{rule}' has no simulator for a player count of {counts}")
            left_out.append(message.given(rule=rule.id, counts=", ".join(others)))
    if not trials:
        message = msg("the {name} simulator can play none of this game's rules at their player counts")
        hint = msg("it plays: {rules}", rules=", ".join(known))
        raise Fault("no-simulator", message.given(name=game.simulator), hint, place_of(game, "rules"))
    return trials, left_out


def _simulators(game: Game) -> dict[str, Simulator]:
    if game.simulator in SIMULATORS:
        return SIMULATORS[game.simulator]
    names = joined(SIMULATORS, msgc("between two games", " and "))
    hint: str = msg("only {names} can be played, and copies of them that keep `simulator:` in game.yaml", names=names)
    message = msg("{game} has no simulator, so it cannot be playtested", game=game.id)
    if game.simulator:
        message = msg("there is no simulator '{name}'", name=game.simulator)
        hint = did_you_mean(game.simulator, SIMULATORS, hint)
    raise Fault("no-simulator", message, hint, place_of(game, "simulator"))
