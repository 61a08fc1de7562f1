"""Many games of one rule, and the check that a deck must pass."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from cardgen.games.figures import Figure, Findings, mean, share
from cardgen.games.reading import need
from cardgen.games.tontu.deck import read_deck
from cardgen.games.tontu.table import MODES, REQUESTS_EACH, Table, score
from cardgen.model.game import Game, Rule

BREAKDOWNS_BELOW = 0.005
UNMADE_AT_MOST = 0.10


def measure(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    deck, mode = read_deck(game, rule.packs), MODES[rule.id]
    need(rule, f"presents for {players} players", len(deck.presents), REQUESTS_EACH * players + mode.santa)
    seen: dict[str, list[int]] = defaultdict(list)
    made: dict[str, list[bool]] = {present.kind: [] for present in deck.presents}
    for chance in games:
        table = Table(deck, mode, players, chance)
        for _ in table.steps():
            pass
        scores = sorted(score(presents, table.santa) for presents in table.made)
        for name, value in (
            ("rounds", table.rounds),
            ("ran_out", table.ran_out),
            ("stalled", table.stalled),
            ("broke_down", table.ran_out or table.stalled),
            ("winning_score", scores[-1]),
            ("lowest_score", scores[0]),
            ("score_spread", scores[-1] - scores[0]),
            ("shared_win", scores[-1] == scores[-2]),
            ("ties", table.ties),
            ("tie_broken", table.tie_broken),
        ):
            seen[name].append(value)
        unmade = {present.kind for present in table.unmade}
        for kind in {present.kind for present in table.requested}:
            made[kind].append(kind not in unmade)

    figures = {
        name: estimate(name, label, seen[name])
        for estimate, name, label in (
            (mean, "rounds", "Rounds"),
            (share, "ran_out", "The materials run out"),
            (share, "stalled", "Play stalls"),
            (share, "broke_down", "Runs out or stalls"),
            (mean, "winning_score", "Highest score"),
            (mean, "lowest_score", "Lowest score"),
            (mean, "score_spread", "Spread, highest to lowest"),
            (share, "shared_win", "The win is shared"),
            (mean, "ties", "Tied bids in a game"),
            (share, "tie_broken", "Janken has to break a tie"),
        )
        if mode.ritual == "bids" or name not in ("ties", "tie_broken")
    }
    presents = tuple(share(kind, f"{kind} is made", outcomes) for kind, outcomes in made.items() if outcomes)
    return Findings(tuple(figures.values()), presents, failures(figures["broke_down"], presents))


def failures(broke_down: Figure, presents: Iterable[Figure]) -> tuple[str, ...]:
    found = []
    if broke_down.value >= BREAKDOWNS_BELOW:
        found.append(
            f"the materials run out or play stalls in {broke_down.value:.2%} of games, "
            f"which must be under {BREAKDOWNS_BELOW:.1%}"
        )
    if rare := [present for present in presents if present.value < 1 - UNMADE_AT_MOST]:
        names = ", ".join(f"{present.id} ({1 - present.value:.1%})" for present in rare)
        found.append(f"unmade in over {UNMADE_AT_MOST:.0%} of the games that request it: {names}")
    return tuple(found)
