"""`cardgen class` and `worksheet`."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from cardgen import api
from cardgen.cli.console import job, print_json, print_table, say
from cardgen.cli.faults import ACTUAL_SIZE, print_diagnostics, print_result
from cardgen.cli.options import EDITION, PRINTER, arguments, chosen_game, flags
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
@flags(api.class_set, "out", "json", *PRINTER, *EDITION)
def class_set(game: str | None, as_json: bool, **options: Any) -> None:
    result = api.class_set(chosen_game(game), **arguments(options))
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
        # A pack each, or one for the class, makes no groups.
        if rule["id"] or 1 < len(rule["groups"]) < figures["students"]:
            say(joined(filter(None, [rule["id"], joined(map(_groups, rule["sizes"]))]), ": "))
    packs = msgn("{n} pack", "{n} packs", figures["packs"])
    sheets = msgn("{n} sheet", "{n} sheets", figures["total_sheets"])
    say(msg("{packs}, and {sheets} in all:", packs=packs, sheets=sheets))


def _groups(size: Mapping[str, Any]) -> str:
    groups = msgn("{n} group of {pupils}", "{n} groups of {pupils}", size["groups"], pupils=size["pupils"])
    if size["how"] in _SHORT:
        return _SHORT[size["how"]].given(groups=groups)
    return groups


@job(
    "worksheet",
    msg("Write puzzle sheets, their answer key and the referee's table into OUT/<id>/worksheet/."),
    msg("GAME is the arithmetic game, or an edited copy of it. Inside such a copy's folder, that is the default."),
)
@click.argument("game", required=False)
@flags(api.worksheet, "out", "paper", "margin", "printer", *EDITION)
def worksheet(game: str | None, **options: Any) -> None:
    print_result(api.worksheet(game, **arguments(options)))
