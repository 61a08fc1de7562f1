"""`cardgen art`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.cli.commands import job, option
from cardgen.cli.console import print_json, print_table, say
from cardgen.cli.faults import print_diagnostics
from cardgen.cli.options import EDITION, choices, chosen_game, shared
from cardgen.cli.summary import print_result
from cardgen.runtime.messages import msg, msgc, msgn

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
    "art",
    msg("List every picture that a game prints, with the pixels that it needs, and the files that nothing uses."),
    msg("GAME is a bundled id, a folder or a zip. It defaults to the game whose folder this is."),
)
@click.argument("game", required=False)
@option("--brief", is_flag=True, help=msg("Write a PDF and blank guides for an illustrator."))
@option("--compare", metavar="THEME", help=msg("Write a sheet of the cards beside those of this theme."))
@option("--since", metavar="VERSION", help=msg("Write a sheet of the cards beside those of this version."))
@shared("json", "out", *EDITION)
def command(
    game: str | None, brief: bool, compare: str | None, since: str | None, as_json: bool, out: Path, **options: Any
) -> None:
    edition, _ = choices(options)
    game = chosen_game(game)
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
        _print(api.list_art(game, edition=edition))


def _print(art: api.ArtList) -> None:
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
