"""`cardgen class`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.cli.commands import job, option
from cardgen.cli.console import print_json, print_table, say
from cardgen.cli.faults import print_diagnostics
from cardgen.cli.options import EDITION, PRINTER, choices, chosen_game, shared
from cardgen.cli.summary import ACTUAL_SIZE, print_result
from cardgen.runtime.messages import joined, msg, msgc, msgn
from cardgen.runtime.options import Option, as_flag

_SHORT = {
    "teacher": msg("{groups} (the teacher joins)"),
    "ruling": msg("{groups} (see the plan for how it plays)"),
}


@job(
    "class", msg("Write numbered packs, each group's rules and score sheet, and a one-page plan into OUT/<id>/class/.")
)
@click.argument("game", required=False)
@option("--students", type=int, metavar="N", help=msg("How many pupils there are."))
@option(
    "--names",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=msg("Or a list of their names, to list the groups by name."),
)
@option("--rule", metavar="ID", help=msg("The rule to play. Without it, there is enough for every rule."))
@option("--group-size", type=int, metavar="N", help=msg("The most pupils in a group. [default: the rule's most]"))
@option("--rule-cards", is_flag=True, help=msg("Leave out the cards that the rule does not use."))
@option("--subset", metavar="ID", help=msg("Print one of the game's cut-down packs, such as year-2."))
@option("--duplicator", is_flag=True, help=msg("Give each sheet once, in one ink, with how many to run."))
@option("--scale", type=int, default=100, metavar="PERCENT", help=msg("Print smaller cards, from 50 to 100 per cent."))
@option("--boxes", is_flag=True, help=msg("Add a fold-up box for each pack."))
@shared("save_paper", "only", "out", "json", *PRINTER, *EDITION, "strict")
def command(game: str | None, out: Path, as_json: bool, **options: Any) -> None:
    edition, printer = choices(options)
    options["names"] = options["names"] or ()
    result = api.class_set(chosen_game(game), out, edition=edition, printer=printer, **options)
    if as_json:
        print_diagnostics(result.warnings)
        print_json({**result.figures, "folder": str(result.folder), "notes": result.notes})
        return
    _print_groups(result.figures)
    print_result(result)
    _print_choices(result.figures["choices"])
    say(ACTUAL_SIZE)


def _print_choices(offered: Sequence[Mapping[str, Any]]) -> None:
    if len(offered) == 1:
        return
    rows: list[Sequence[object]] = [(msg("Paper and cutting"), msgc("cost", "Sheets"), msgc("cost", "Cuts"), "")]
    for choice in offered:
        flags = [as_flag(Option(name, value)) for name, value in choice["change"].items()]
        rows.append((choice["words"], f"{choice['sheets']:,}", f"{choice['cuts']:,}", " ".join(flags)))
    print_table(rows)


def _print_groups(figures: Mapping[str, Any]) -> None:
    for rule in figures["rules"]:
        say(joined([rule["id"], joined(map(_groups, rule["sizes"]))], ": "))
    packs = msgn("{n} pack", "{n} packs", figures["packs"])
    sheets = msgn("{n} sheet", "{n} sheets", figures["total_sheets"])
    say(msg("{packs}, and {sheets} in all:", packs=packs, sheets=sheets))


def _groups(size: Mapping[str, Any]) -> str:
    groups = msgn("{n} group of {pupils}", "{n} groups of {pupils}", size["groups"], pupils=size["pupils"])
    if size["how"] in _SHORT:
        return _SHORT[size["how"]].given(groups=groups)
    return groups
