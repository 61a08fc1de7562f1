"""`cardgen export`."""

from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.api.frontend import DPI, TARGETS
from cardgen.cli.commands import job, option
from cardgen.cli.options import EDITION, choices, chosen_game, shared
from cardgen.cli.summary import print_result
from cardgen.runtime.messages import msg

_LENGTH: dict[str, Any] = {"type": float, "is_flag": False, "flag_value": 3.0, "metavar": "[MM]"}


@job(
    "export",
    msg("Write files for a print service or an online table into OUT/<id>/<target>/."),
    msg("GAME is a bundled id, a folder or a zip. It defaults to the game whose folder this is."),
    {
        "png": msg("each distinct face, a manifest and a contact sheet"),
        "mpc": msg("pictures for MakePlayingCards"),
        "tgc": msg("pictures for The Game Crafter"),
        "press": msg("a PDF for a print shop: one face a page, with trim marks"),
        "tts": msg("a saved object for Tabletop Simulator"),
        "udonarium": msg("a zip to drop on a Udonarium table"),
    },
)
@click.argument("game", required=False)
@option("--to", type=click.Choice(TARGETS, case_sensitive=False), required=True, help=msg("What to write."))
@shared("out")
@option("--dpi", type=int, metavar="N", help=msg("For png: the resolution. [default: {dpi}]", dpi=DPI))
@option("--bleed", **_LENGTH, help=msg("For png: add bleed, 3 mm unless given."))
@option("--corners", **_LENGTH, help=msg("For png: round the corners, by 3 mm unless given."))
@option("--base-url", metavar="URL", help=msg("For tts: the web folder that you will upload the pictures to."))
@shared("only", *EDITION, "strict")
def command(game: str | None, to: str, out: Path, **options: Any) -> None:
    edition, _ = choices(options)
    print_result(api.export(chosen_game(game), to, out, edition=edition, **options))
