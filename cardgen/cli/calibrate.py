"""`cardgen calibrate`."""

from pathlib import Path
from typing import Any

import click

from cardgen.cli.options import PRINTER, choices, shared


@click.command("calibrate")
@shared("out", *PRINTER, "ink")
@click.option("--lang", help="ja or en. [default: both]")
def command(out: Path, lang: str | None, **options: Any) -> None:
    """Write a two-sided sheet that shows your printer's scale and back offset, into OUT/calibrate/.

    A back offset that is given or saved is applied, so that a second sheet can confirm it. The sheet is the same in
    either ink.
    """
    from cardgen.build.calibration import calibration_batch
    from cardgen.cli.summary import ACTUAL_SIZE, print_result
    from cardgen.disk.delivery import deliver

    _, printer = choices(options)
    print_result(deliver(calibration_batch(printer, lang or ""), out))
    click.echo(ACTUAL_SIZE)
    file = f' --printer "{options["printer"]}"' if options["printer"] else ""
    click.echo(f"Hold it to the light, and save what you read with: cardgen printer --back-offset X,Y{file}")
