"""Many games of one rule, and the check that a deck must pass."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from cardgen.games.figures import Estimate, Findings, mean, share
from cardgen.games.reading import need
from cardgen.games.tontu.deck import read_deck
from cardgen.games.tontu.strategy import Outlooks
from cardgen.games.tontu.table import MODES, REQUESTS_EACH, Play, score
from cardgen.model.game import Game, Rule
from cardgen.runtime.messages import msg

BREAKDOWNS_BELOW = 0.005
UNMADE_AT_MOST = 0.10
_FIGURES = (
    (mean, "rounds", msg("Rounds")),
    (share, "ran_out", msg("The materials run out")),
    (share, "stalled", msg("Play stalls")),
    (share, "broke_down", msg("Runs out or stalls")),
    (mean, "winning_score", msg("Highest score")),
    (mean, "lowest_score", msg("Lowest score")),
    (mean, "score_spread", msg("Spread, highest to lowest")),
    (share, "shared_win", msg("The win is shared")),
    (mean, "ties", msg("Tied bids in a game")),
    (share, "tie_broken", msg("Janken has to break a tie")),
)


def measure(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    deck, mode = read_deck(game, rule.packs), MODES[rule.id]
    need(
        rule,
        msg("presents for {players} players", players=players),
        len(deck.presents),
        REQUESTS_EACH * players + mode.santa,
    )
    outlooks = Outlooks(deck, mode.ritual == "bids")
    outcomes = []
    requested = Counter({present.kind: 0 for present in deck.presents})
    unmade: Counter[str] = Counter()
    for chance in games:
        table = Play(deck, mode, players, chance, outlooks)
        for _ in table.turns():
            pass
        outcomes.append(_outcome(table))
        requested.update({present.kind for present in table.requested})
        for kind in {present.kind for present in table.unmade}:
            unmade[kind] += 1

    figures = {name: estimate(name, label, [one[name] for one in outcomes]) for estimate, name, label in _FIGURES}
    if mode.ritual != "bids":
        del figures["ties"], figures["tie_broken"]
    presents = tuple(
        share(kind, msg("{kind} is made", kind=kind), [True] * (times - unmade[kind]) + [False] * unmade[kind])
        for kind, times in requested.items()
        if times
    )
    return Findings(tuple(figures.values()), presents, failures(figures["broke_down"], presents))


def _outcome(table: Play) -> dict[str, int]:
    """One finished game's part in each figure."""
    scores = sorted(score(player.made, table.santa) for player in table.players)
    return {
        "rounds": table.rounds,
        "ran_out": table.ran_out,
        "stalled": table.stalled,
        "broke_down": table.ran_out or table.stalled,
        "winning_score": scores[-1],
        "lowest_score": scores[0],
        "score_spread": scores[-1] - scores[0],
        "shared_win": scores[-1] == scores[-2],
        "ties": table.ties,
        "tie_broken": table.tie_broken,
    }


def failures(broke_down: Estimate, presents: Iterable[Estimate]) -> tuple[str, ...]:
    found: list[str] = []
    if broke_down.value >= BREAKDOWNS_BELOW:
        found.append(
            msg(
                "the materials run out or play stalls in {share:.2%} of games, which must be under {most:.1%}",
                share=broke_down.value,
                most=BREAKDOWNS_BELOW,
            )
        )
    if rare := [present for present in presents if present.value < 1 - UNMADE_AT_MOST]:
        names = ", ".join(f"{present.id} ({1 - present.value:.1%})" for present in rare)
        found.append(
            msg("unmade in over {most:.0%} of the games that request it: {names}", most=UNMADE_AT_MOST, names=names)
        )
    return tuple(found)
