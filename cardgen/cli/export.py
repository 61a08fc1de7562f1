"""`cardgen export`."""

from pathlib import Path
from typing import Any

import click

from cardgen.cli.options import EDITION, choices, chosen_game, shared
from cardgen.export.request import DPI, TARGETS

_LENGTH: dict[str, Any] = {"type": float, "is_flag": False, "flag_value": 3.0, "metavar": "[MM]"}


@click.command("export")
@click.argument("game", required=False)
@click.option("--to", type=click.Choice(TARGETS, case_sensitive=False), required=True, help="What to write.")
@shared("out")
@click.option("--dpi", type=int, metavar="N", help=f"For png: the resolution. [default: {DPI}]")
@click.option("--bleed", **_LENGTH, help="For png: add bleed, 3 mm unless given.")
@click.option("--corners", **_LENGTH, help="For png: round the corners, by 3 mm unless given.")
@click.option("--base-url", metavar="URL", help="For tts: the web folder that you will upload the pictures to.")
@shared(*EDITION)
def command(
    game: str | None,
    to: str,
    out: Path,
    dpi: int | None,
    bleed: float | None,
    corners: float | None,
    base_url: str | None,
    **options: Any,
) -> None:
    """Write files for a print service or an online table into OUT/<id>/<target>/.

    GAME is a bundled id or a folder. It defaults to the game whose folder this is.

    \b
    png        each distinct face, a manifest and a contact sheet
    mpc        pictures for MakePlayingCards
    tgc        pictures for The Game Crafter
    press      a PDF for a print shop: one face a page, with trim marks
    tts        a saved object for Tabletop Simulator
    udonarium  a zip to drop on a Udonarium table
    """
    from cardgen import api
    from cardgen.cli.summary import print_result

    edition, _ = choices(options)
    print_result(
        api.export(
            chosen_game(game), to, out, edition=edition, dpi=dpi, bleed=bleed, corners=corners, base_url=base_url
        )
    )
