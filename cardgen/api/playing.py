"""Jobs that play a game and make no file. Each returns what its command prints with `--json`."""

from collections.abc import Iterable
from typing import Any

from cardgen.api.common import Source, load
from cardgen.games.playtest import Trial, plan
from cardgen.games.puzzles import puzzle_game, solved
from cardgen.runtime.diagnostics import WrongCall, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.runtime.requests import OptionSpec, Request, checked, option, request, takes, wrong_value


@checked
def solve(
    digits: Iterable[int], answer: int, *, check: str | None = None, game: Source | None = None
) -> dict[str, Any]:
    """Find the ways to make `answer` from four number cards, simplest first, and judge the expression `check`."""
    hand = tuple(digits)
    if len(hand) != 4 or not all(digit in range(10) for digit in hand):
        raise wrong_value("digits", list(hand), msg("give four numbers from 0 to 9"))
    OptionSpec("answer", int, least=1, most=10).hold(answer)
    return solved(puzzle_game() if game is None else load(game), hand, answer, check)


@request
class PlaytestRequest(Request):
    # The deck check is set for this many games.
    games: int = option(default=2000, least=1, most=1_000_000, help=msg("Games for each rule and player count."))
    seed: int = option(default=1, help=msg("The same seed plays the same games."))
    rule: str | None = option(default=None, metavar="ID", help=msg("Play only this rule."))
    players: int | None = option(default=None, help=msg("Play only this player count."))


@takes(PlaytestRequest)
def playtest(game: Source, **options: Any) -> dict[str, Any]:
    """Simulate `games` games for each rule and player count."""
    asked = PlaytestRequest(**options)
    read = load(game)
    trials, left_out = plan(read)
    results = [trial.figures(asked.games, asked.seed) for trial in _chosen(trials, asked.rule, asked.players)]
    return {"game": read.id, "games": asked.games, "seed": asked.seed, "results": results, "left_out": left_out}


def _chosen(trials: list[Trial], rule: str | None, players: int | None) -> list[Trial]:
    if rule is not None:
        ids = [trial.rule.id for trial in trials]
        if rule not in ids:
            raise WrongCall("rule", msg("no rule '{rule}' can be simulated", rule=rule), did_you_mean(rule, ids))
        trials = [trial for trial in trials if trial.rule.id == rule]
    counts = sorted({trial.players for trial in trials})
    if players is not None and players not in counts:
        raise wrong_value("players", players, msg("choose from: {names}", names=", ".join(map(str, counts))))
    return [trial for trial in trials if players in (None, trial.players)]
