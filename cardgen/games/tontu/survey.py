"""Many games of one rule, and the check that a deck must pass."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from cardgen.games.simulation import Estimate, Findings, mean, need, share
from cardgen.games.tontu.deck import read_deck
from cardgen.games.tontu.table import MODES, REQUESTS_EACH, Outlooks, Play, score
from cardgen.model.game import Game, Rule
from cardgen.runtime.messages import msg

BREAKDOWNS_BELOW = 0.005
UNMADE_AT_MOST = 0.10


class _Outcome(NamedTuple):
    """Of one game. `scores` ascend."""

    scores: list[int]
    rounds: int
    ran_out: bool
    stalled: bool
    ties: int
    tie_broken: bool


def survey(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    deck, mode = read_deck(game, rule.packs), MODES[rule.id]
    fewest = REQUESTS_EACH * players + mode.santa
    need(rule, msg("presents for {players} players", players=players), len(deck.presents), fewest)
    outlooks = Outlooks(deck, mode.ritual == "bids")
    played = []
    # For each kind of present, whether it was made in each game that requested it.
    made: dict[str, list[bool]] = {present.kind: [] for present in deck.presents}
    for chance in games:
        table = Play(deck, mode, players, chance, outlooks)
        for _ in table.turns():
            pass
        scores = sorted(score(player.made, table.santa) for player in table.players)
        played.append(_Outcome(scores, table.rounds, table.ran_out, table.stalled, table.ties, table.tie_broken))
        unmade = {present.kind for present in table.unmade}
        for kind in {present.kind for present in table.requested}:
            made[kind].append(kind not in unmade)
    broke_down = share("broke_down", msg("Runs out or stalls"), [one.ran_out or one.stalled for one in played])
    figures = [
        mean("rounds", msg("Rounds"), [one.rounds for one in played]),
        share("ran_out", msg("The materials run out"), [one.ran_out for one in played]),
        share("stalled", msg("Play stalls"), [one.stalled for one in played]),
        broke_down,
        mean("winning_score", msg("Highest score"), [one.scores[-1] for one in played]),
        mean("lowest_score", msg("Lowest score"), [one.scores[0] for one in played]),
        mean("score_spread", msg("Spread, highest to lowest"), [one.scores[-1] - one.scores[0] for one in played]),
        share("shared_win", msg("The win is shared"), [one.scores[-1] == one.scores[-2] for one in played]),
    ]
    if mode.ritual == "bids":
        figures.append(mean("ties", msg("Tied bids in a game"), [one.ties for one in played]))
        figures.append(share("tie_broken", msg("Janken has to break a tie"), [one.tie_broken for one in played]))
    presents = [share(kind, msg("{kind} is made", kind=kind), times) for kind, times in made.items() if times]
    return Findings(figures, presents, failures(broke_down, presents))


def failures(broke_down: Estimate, presents: Iterable[Estimate]) -> tuple[str, ...]:
    found: list[str] = []
    if broke_down.value >= BREAKDOWNS_BELOW:
        message = msg("the materials run out or play stalls in {share:.2%} of games, which must be under {most:.1%}")
        found.append(message.given(share=broke_down.value, most=BREAKDOWNS_BELOW))
    if rare := [f"{one.id} ({1 - one.value:.1%})" for one in presents if one.value < 1 - UNMADE_AT_MOST]:
        message = msg("unmade in over {most:.0%} of the games that request it: {names}")
        found.append(message.given(most=UNMADE_AT_MOST, names=", ".join(rare)))
    return tuple(found)
