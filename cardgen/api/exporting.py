"""Files for a print service or an online table."""

from pathlib import Path

from cardgen.api.finishing import Out, finish
from cardgen.api.opening import Source, opened
from cardgen.api.printing import Names, listed
from cardgen.export.request import Request
from cardgen.jobs.drawn_game import draw_game
from cardgen.jobs.exports import export_batch
from cardgen.model.edition import Edition
from cardgen.model.results import Result
from cardgen.runtime.arguments import checked


@checked
def export(
    game: Source,
    to: str,
    out: Out = "output",
    *,
    edition: Edition | None = None,
    dpi: int | None = None,
    bleed: float | None = None,
    corners: float | None = None,
    base_url: str | None = None,
    only: Names = (),
    strict: bool = False,
) -> Result:
    """Make files for `to` (png, mpc, tgc, press, tts or udonarium), in `out/<id>/<to>/`.

    `dpi`, `bleed` and `corners` (both in mm) are for png alone, and `base_url` is for tts. `only` is as for `build`.
    """
    request = Request(to, dpi, bleed, corners, base_url)
    drawn = draw_game(opened(game), edition or Edition())
    return finish(export_batch(drawn, request, None if out is None else Path(out), listed(only)), out, strict=strict)
