"""`cardgen playtest`."""

from collections.abc import Mapping
from typing import Any

import click

from cardgen import api
from cardgen.api.frontend import bundled_games, game_here
from cardgen.cli.commands import job
from cardgen.cli.console import print_json, print_table, say
from cardgen.cli.language import said
from cardgen.cli.options import flags_of, shared
from cardgen.runtime.messages import msg, msgc
from cardgen.runtime.requests import options_of


@job(
    "playtest",
    msg("Simulate games, to see whether a deck plays."),
    msg("GAME is a bundled game or an edited copy of one. Inside a game's folder it may be left out."),
)
@click.argument("source", metavar="[GAME]", required=False)
@flags_of(api.playtest)
@shared("json")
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
    if games < options_of(api.playtest)["games"].default:
        verdict = msg(
            "{verdict} That is only a guide: the check is set for {n:,} games.",
            verdict=verdict,
            n=options_of(api.playtest)["games"].default,
        )
    click.echo()
    say(verdict)
