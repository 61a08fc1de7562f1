"""`cardgen solve`."""

from typing import Any

import click

from cardgen import api
from cardgen.cli.commands import job, option
from cardgen.cli.console import print_json, say
from cardgen.runtime.messages import msg, msgn


@job(
    "solve",
    msg("Find the ways to make an answer from four number cards."),
    msg("Keeps to rule 1 of the arithmetic game and one player's symbol cards. The simplest expression comes first."),
)
@click.argument("digits", nargs=4, type=click.IntRange(0, 9), metavar="D D D D")
@option("--answer", required=True, type=click.IntRange(1, 10), metavar="N", help=msg("The answer to make."))
@option("--check", metavar="EXPR", help=msg('Judge this expression instead, such as "19-9*1".'))
@option("--game", metavar="GAME", help=msg("Take the symbol cards from an edited copy of the game."))
@option("--json", "as_json", is_flag=True, help=msg("Print the result as JSON."))
def command(digits: tuple[int, ...], answer: int, as_json: bool, **options: Any) -> None:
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
