"""`cardgen playtest`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from cardgen.games.figures import Findings
    from cardgen.games.playtest import Trial

# The deck check is set for this many games.
_GAMES = 2000


@click.command("playtest")
@click.argument("source", metavar="[GAME]", required=False)
@click.option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    default=_GAMES,
    metavar="N",
    show_default=True,
    help="Games for each rule and player count.",
)
@click.option("--seed", type=int, default=1, metavar="N", show_default=True, help="The same seed plays the same games.")
@click.option("--rule", metavar="ID", help="Play only this rule.")
@click.option("--players", type=int, metavar="N", help="Play only this player count.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(source: str | None, games: int, seed: int, rule: str | None, players: int | None, as_json: bool) -> None:
    """Simulate games, to see whether a deck plays.

    GAME is a bundled game or an edited copy of one. Inside a game's folder it may be left out.
    """
    from cardgen.cli.console import print_json
    from cardgen.games.playtest import plan
    from cardgen.load.game import load_game
    from cardgen.model.assets import bundled_games, game_here

    if not (chosen := source or game_here()):
        raise click.UsageError(f"Name a game ({', '.join(bundled_games())} or a folder), or run this inside one.")
    game = load_game(chosen)
    trials, left_out = plan(game)
    trials = _chosen(trials, rule, players)
    if as_json:
        results = [_as_json(trial, trial.play(games, seed)) for trial in trials]
        print_json({"game": game.id, "games": games, "seed": seed, "results": results, "left_out": left_out})
        return
    click.echo(f"{game.id}: {games:,} simulated games for each rule and player count, seed {seed}.")
    verdicts = []
    for trial in trials:
        findings = trial.play(games, seed)
        _show(trial, findings)
        if findings.failures is not None:
            verdicts.append(not findings.failures)
    click.echo("\nSimple programs play these games. They cannot show fun, fairness between people, or playing time.")
    for rule_id, what in {trial.rule.id: trial.simulator.cannot_show for trial in trials}.items():
        click.echo(f"  {rule_id}: cannot show {what}.")
    for line in left_out:
        click.echo(f"Left out: {line}.")
    if verdicts:
        rough = f" That is only a guide: the check is set for {_GAMES:,} games." if games < _GAMES else ""
        click.echo(f"\nDeck check: {sum(verdicts)} passed, {verdicts.count(False)} failed.{rough}")


def _chosen(trials: list[Trial], rule: str | None, players: int | None) -> list[Trial]:
    from cardgen.model.diagnostics import did_you_mean

    if rule is not None:
        ids = [trial.rule.id for trial in trials]
        if rule not in ids:
            raise click.BadParameter(
                f"no rule '{rule}' can be simulated; {did_you_mean(rule, ids)}", param_hint="--rule"
            )
        trials = [trial for trial in trials if trial.rule.id == rule]
    counts = sorted({trial.players for trial in trials})
    if players is not None and players not in counts:
        raise click.BadParameter(f"choose from: {', '.join(map(str, counts))}", param_hint="--players")
    return [trial for trial in trials if players in (None, trial.players)]


def _show(trial: Trial, findings: Findings) -> None:
    from cardgen.cli.console import print_table

    click.echo(f"\n{trial.rule.id}, {trial.players} players")
    rows = [
        (
            figure.label,
            figure.shown(figure.value),
            " to ".join(map(figure.shown, figure.interval or ())),
            f"{figure.samples:,}",
        )
        for figure in findings.figures + findings.presents
    ]
    print_table(("Figure", "Value", "95% interval", "Samples"), rows)
    for failure in findings.failures or ():
        click.echo(f"Fails the deck check: {failure}.")


def _as_json(trial: Trial, findings: Findings) -> dict[str, object]:
    from dataclasses import asdict

    result: dict[str, object] = {
        "rule": trial.rule.id,
        "players": trial.players,
        "cannot_show": trial.simulator.cannot_show,
        "figures": [asdict(figure) for figure in findings.figures],
    }
    if findings.failures is not None:
        result["presents"] = [asdict(figure) for figure in findings.presents]
        result["check"] = {"passed": not findings.failures, "failures": findings.failures}
    return result
