"""`cardgen export` and `art`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.cli.console import job, option, print_json, print_table, say
from cardgen.cli.faults import print_diagnostics, print_result
from cardgen.cli.options import (
    EDITION,
    WHICH_GAME,
    arguments,
    chosen_game,
    flags,
)
from cardgen.export.request import TARGETS
from cardgen.runtime.messages import msg, msgc, msgn
from cardgen.runtime.workers import workers_allowed

_STATUS = {"own": msgc("art", "own"), "inherited": msgc("art", "inherited"), "missing": msgc("art", "MISSING")}
_HEADINGS = (
    msgc("art", "picture"),
    msgc("art", "status"),
    "mm",
    msgc("art", "needs (px)"),
    msgc("art", "has"),
    msgc("art", "where"),
)


@job(
    "export",
    msg("Write files for a print service or an online table into OUT/<id>/<target>/."),
    WHICH_GAME,
    {target: about for target, (_, about) in TARGETS.items()},
)
@click.argument("game", required=False)
@flags(api.export, "out", *EDITION)
def export(game: str | None, **options: Any) -> None:
    with workers_allowed():
        print_result(api.export(chosen_game(game), **arguments(options)))


@job(
    "art",
    msg("List every picture that a game prints, with the pixels that it needs, and the files that nothing uses."),
    WHICH_GAME,
)
@click.argument("game", required=False)
@option("--brief", is_flag=True, help=msg("Write a PDF and blank guides for an illustrator."))
@option("--compare", metavar="THEME", help=msg("Write a sheet of the cards beside those of this theme."))
@option("--since", metavar="VERSION", help=msg("Write a sheet of the cards beside those of this version."))
@flags("json", "out", *EDITION)
def art(
    game: str | None, brief: bool, compare: str | None, since: str | None, as_json: bool, out: Path, **options: Any
) -> None:
    game, edition = chosen_game(game), arguments(options)["edition"]
    results = [api.art_brief(game, out, edition=edition)] if brief else []
    if compare or since:
        results.append(api.compare(game, out, edition=edition, theme=compare, version=since))
    if as_json:
        files = [str(file.path) for result in results for file in result.files]
        print_json(api.list_art(game, edition=edition).as_json() | {"files": files})
    elif results:
        for result in results:
            print_result(result)
    else:
        _print_art(api.list_art(game, edition=edition))


def _print_art(art: api.ArtList) -> None:
    print_diagnostics(art.diagnostics)
    rows: list[tuple[object, ...]] = [_HEADINGS]
    for picture in art.pictures:
        has: str = picture.problem or (msgc("art", "a drawing") if picture.file else "")
        if picture.pixels or picture.dpi:
            has = ("{}×{}, ".format(*picture.pixels) if picture.pixels else "") + f"{picture.dpi} dpi"
        where = list(dict.fromkeys(place.id for place in picture.places))
        more = f" +{len(where) - 2}" if len(where) > 2 else ""
        size, needed = "{:.0f}×{:.0f}".format(*picture.size), "{}×{}".format(*picture.pixels_needed)
        rows.append((picture.name, _STATUS[picture.status], size, needed, has, ", ".join(where[:2]) + more))
    if art.pictures:
        print_table(rows)
    own = sum(picture.status == "own" for picture in art.pictures)
    progress = msgn("{theme} has {own} of {n} picture.", "{theme} has {own} of {n} pictures.", len(art.pictures))
    say(progress.given(theme=art.theme, own=own))
    if art.unused:
        say(msg("Nothing uses these files:"))
        for name in art.unused:
            say(name, indent=2)
