"""`cardgen validate`."""

from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from cardgen.cli.console import print_json, print_table
from cardgen.cli.faults import print_diagnostics
from cardgen.cli.options import EDITION, PRINTER, choices, chosen_games, shared

if TYPE_CHECKING:
    from cardgen.api import Validation


@click.command("validate")
@click.argument("games", nargs=-1, metavar="[GAME]...")
@shared("json", *EDITION, *PRINTER)
def command(games: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Make every check that build makes, and write nothing. Shows each rule's cards needed against cards held."""
    from cardgen import api

    edition, printer = choices(options)
    results = {name: api.validate(name, edition=edition, printer=printer) for name in chosen_games(games)}
    ok = all(result.ok for result in results.values())
    if as_json:
        print_json({"ok": ok, "games": [{"game": name, **_as_json(result)} for name, result in results.items()]})
    else:
        for name, result in results.items():
            _print(name, result)
    if not ok:
        raise click.exceptions.Exit(1)


def _as_json(result: "Validation") -> dict[str, object]:
    return {
        "ok": result.ok,
        "needs": [need.as_json() for need in result.needs],
        "diagnostics": [found.as_json() for found in result.diagnostics],
    }


def _print(name: str, result: "Validation") -> None:
    from cardgen.build.products import counted

    for rule, group in groupby(result.needs, lambda need: need.rule):
        needs = list(group)
        players = list(needs[0].needed)
        # With many player counts, the two ends tell the story.
        shown = players if len(players) <= 6 else [players[0], players[-1]]
        click.echo(f"{name}, rule {rule}")
        print_table(
            ["cards", *(f"needed by {number}" for number in shown), "held", ""],
            [[need.cards, *(need.needed[n] for n in shown), need.held, "ok" if need.ok else "SHORT"] for need in needs],
        )
    print_diagnostics(result.diagnostics)
    errors = sum(found.severity == "error" for found in result.diagnostics)
    click.echo(f"{name}: {counted(errors, 'error')}, {counted(len(result.diagnostics) - errors, 'warning')}\n")
