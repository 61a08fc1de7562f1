"""`cardgen playtest`."""

from collections.abc import Mapping
from typing import Any

import click

from cardgen import api
from cardgen.api.frontend import PLAYTEST_GAMES, bundled_games, game_here
from cardgen.cli.commands import job, option
from cardgen.cli.console import print_json, print_table, say
from cardgen.cli.language import said
from cardgen.runtime.messages import msg, msgc


@job(
    "playtest",
    msg("Simulate games, to see whether a deck plays."),
    msg("GAME is a bundled game or an edited copy of one. Inside a game's folder it may be left out."),
)
@click.argument("source", metavar="[GAME]", required=False)
@option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    default=PLAYTEST_GAMES,
    metavar="N",
    help=msg("Games for each rule and player count. [default: {n}]", n=PLAYTEST_GAMES),
)
@option("--seed", type=int, default=1, metavar="N", help=msg("The same seed plays the same games. [default: 1]"))
@option("--rule", metavar="ID", help=msg("Play only this rule."))
@option("--players", type=int, metavar="N", help=msg("Play only this player count."))
@option("--json", "as_json", is_flag=True, help=msg("Print the figures as JSON."))
def command(source: str | None, as_json: bool, **options: Any) -> None:
    chosen = source or game_here()
    if not chosen:
        message = msg("Name a game ({names} or a folder), or run this inside one.", names=", ".join(bundled_games()))
        raise click.UsageError(said(message))
    found = api.playtest(chosen, **options)
    if as_json:
        print_json(found)
        return
    say(msg("{game}: {games:,} simulated games for each rule and player count, seed {seed}.").given(**found))
    for result in found["results"]:
        _print_trial(result)
    click.echo()
    say(msg("Simple programs play these games. They cannot show fun, fairness between people, or playing time."))
    for rule, what in {result["rule"]: result["cannot_show"] for result in found["results"]}.items():
        say(msg("{rule}: cannot show {what}.", rule=rule, what=what), indent=2)
    for line in found["left_out"]:
        say(msg("Left out: {what}.", what=line))
    _print_verdict([result["check"]["passed"] for result in found["results"] if "check" in result], found["games"])


def _print_trial(result: Mapping[str, Any]) -> None:
    click.echo()
    say(msg("{rule}, {players} players", rule=result["rule"], players=result["players"]))
    rows: list[tuple[str, ...]] = [
        (msgc("heading", "Figure"), msgc("heading", "Value"), msg("95% interval"), msgc("heading", "Samples"))
    ]
    for figure in result["figures"] + result.get("presents", []):
        form = ".2%" if figure["unit"] == "share" else "z.2f"
        interval = ""
        if figure["interval"]:
            low, high = figure["interval"]
            interval = msg("{low} to {high}", low=format(low, form), high=format(high, form))
        rows.append((figure["label"], format(figure["value"], form), interval, f"{figure['samples']:,}"))
    print_table(rows)
    for failure in result.get("check", {}).get("failures", ()):
        say(msg("Fails the deck check: {failure}.", failure=failure))


def _print_verdict(verdicts: list[bool], games: int) -> None:
    if not verdicts:
        return
    verdict = msg("Deck check: {passed} passed, {failed} failed.", passed=sum(verdicts), failed=verdicts.count(False))
    if games < PLAYTEST_GAMES:
        verdict = msg(
            "{verdict} That is only a guide: the check is set for {n:,} games.", verdict=verdict, n=PLAYTEST_GAMES
        )
    click.echo()
    say(verdict)
