"""`cardgen validate`."""

from __future__ import annotations

from functools import partial
from itertools import groupby
from typing import Any

import click

from cardgen import api
from cardgen.api.frontend import each, workers_allowed
from cardgen.cli.commands import job
from cardgen.cli.console import print_json, print_table, say
from cardgen.cli.faults import print_diagnostics, with_flags
from cardgen.cli.options import EDITION, OR_A_LIST, PRINTER, choices, chosen_games, flags_of, shared
from cardgen.runtime.messages import msg, msgc, msgn


@job(
    "validate",
    msg("Make every check that build makes, and write nothing. Shows each rule's cards needed against cards held."),
    OR_A_LIST,
)
@click.argument("games", nargs=-1, metavar="[GAME]...")
@flags_of(api.validate)
@shared("json", *EDITION, *PRINTER)
def command(games: tuple[str, ...], as_json: bool, **options: Any) -> None:
    edition, printer = choices(options)
    names = list(chosen_games(games))
    with workers_allowed():
        checked = each(partial(api.validate, edition=edition, printer=printer, **options), names)
        results = dict(zip(names, checked, strict=True))
    ok = all(result.ok for result in results.values())
    if as_json:
        print_json({"ok": ok, "games": [{"game": name, **_as_json(result)} for name, result in results.items()]})
    else:
        for name, result in results.items():
            _print(name, result)
    if not ok:
        raise click.exceptions.Exit(1)


def _as_json(result: api.Validation) -> dict[str, object]:
    return {
        "ok": result.ok,
        "needs": [need.as_json() for need in result.needs],
        "diagnostics": [with_flags(found).as_json() for found in result.diagnostics],
        "notes": result.notes,
    }


def _print(name: str, result: api.Validation) -> None:
    for rule, needs in groupby(result.needs, lambda need: need.rule):
        say(msg("{game}, rule {rule}", game=name, rule=rule))
        _print_needs(list(needs))
    for note in result.notes:
        say(note)
    print_diagnostics(result.diagnostics)
    failed = sum(found.severity == "error" for found in result.diagnostics)
    errors = msgn("{n} error", "{n} errors", failed)
    warnings = msgn("{n} warning", "{n} warnings", len(result.diagnostics) - failed)
    say(msg("{game}: {errors}, {warnings}", game=name, errors=errors, warnings=warnings))
    click.echo()


def _print_needs(needs: list[api.Need]) -> None:
    players = list(needs[0].needed)
    if len(players) > 6:
        # With many player counts, the two ends tell the story.
        players = [players[0], players[-1]]
    headings = [msg("needed by {players}", players=number) for number in players]
    rows: list[list[object]] = [[msgc("heading", "cards"), *headings, msgc("heading", "held"), ""]]
    for need in needs:
        verdict = msgc("enough cards", "ok") if need.ok else msg("SHORT")
        rows.append([need.cards, *(need.needed[number] for number in players), need.held, verdict])
    print_table(rows)
