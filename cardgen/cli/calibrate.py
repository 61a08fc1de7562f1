"""`cardgen calibrate`."""

from pathlib import Path
from typing import Any

from cardgen import api
from cardgen.cli.commands import job, option
from cardgen.cli.console import say
from cardgen.cli.options import PRINTER, choices, shared
from cardgen.cli.summary import ACTUAL_SIZE, print_result
from cardgen.runtime.messages import msg


@job(
    "calibrate",
    msg("Write a two-sided sheet that shows your printer's scale and back offset, into OUT/calibrate/."),
    msg(
        "A back offset that is given or saved is applied, so that a second sheet can confirm it."
        " The sheet is the same in either ink."
    ),
)
@shared("out", *PRINTER, "ink")
@option("--lang", help=msg("ja or en. [default: both]"))
def command(out: Path, lang: str | None, **options: Any) -> None:
    saving = "cardgen printer --back-offset X,Y"
    if options["printer"]:
        saving += f' --printer "{options["printer"]}"'
    _, printer = choices(options)
    print_result(api.calibrate(out, printer=printer, lang=lang))
    say(ACTUAL_SIZE)
    say(msg("Hold it to the light, and save what you read with: {command}", command=saving))
