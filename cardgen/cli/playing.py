"""`cardgen solve` and `playtest`."""

from collections.abc import Mapping
from typing import Any

import click

from cardgen import api
from cardgen.cli.console import job, option, print_json, print_table, say
from cardgen.cli.options import chosen_game, flags, given
from cardgen.runtime.messages import msg, msgc, msgn
from cardgen.runtime.requests import options_of


@job(
    "solve",
    msg("Find the ways to make an answer from four number cards."),
    msg("Keeps to rule 1 of the arithmetic game and one player's symbol cards. The simplest expression comes first."),
)
@click.argument("digits", nargs=4, type=click.IntRange(0, 9), metavar="D D D D")
@option("--answer", required=True, type=click.IntRange(1, 10), metavar="N", help=msg("The answer to make."))
@option("--check", metavar="EXPR", help=msg('Judge this expression instead, such as "19-9*1".'))
@option("--game", metavar="GAME", help=msg("Take the symbol cards from an edited copy of the game."))
@flags("json")
def solve(digits: tuple[int, ...], answer: int, as_json: bool, **options: Any) -> None:
    result = api.solve(digits, answer, **options)
    if as_json:
        print_json(result)
        return
    hand = " ".join(map(str, digits))
    if "check" in result and result["check"]["correct"]:
        say(msg("Correct: it makes {answer}.", answer=answer))
    elif "check" in result:
        say(msg("Not correct: {why}.", why=result["check"]["message"]))
    elif result["printed"]:
        found = msgn("{n} solution", "{n} solutions, simplest first", len(result["printed"]))
        say(msg("{hand} makes {answer}: {solutions}.", hand=hand, answer=answer, solutions=found))
        for expression in result["printed"]:
            say(f"{expression} = {answer}", indent=2)
    else:
        say(msg("There is no solution: {hand} cannot make {answer}.", hand=hand, answer=answer))
    if not result["can_be_dealt"]:
        say(msg("Note: one player's number cards cannot deal {hand}.", hand=hand))


@job(
    "playtest",
    msg("Simulate games, to see whether a deck plays."),
    msg("GAME is a bundled game or an edited copy of one. Inside a game's folder it may be left out."),
)
@click.argument("source", metavar="[GAME]", required=False)
@flags(api.playtest, "json")
def playtest(source: str | None, as_json: bool, **options: Any) -> None:
    found = api.playtest(chosen_game(source), **given(options))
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
    if games < (enough := options_of(api.playtest)["games"].default):
        verdict = msg("{verdict} That is only a guide: the check is set for {n:,} games.", verdict=verdict, n=enough)
    click.echo()
    say(verdict)
