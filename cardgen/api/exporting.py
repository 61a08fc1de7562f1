"""Files for a print service or an online table."""

from pathlib import Path
from typing import Any

from cardgen.api.finishing import Out, finish
from cardgen.api.opening import Source, opened
from cardgen.export.request import ExportRequest
from cardgen.jobs.drawn_game import draw_game
from cardgen.jobs.exports import export_batch
from cardgen.model.edition import Edition
from cardgen.model.results import Result
from cardgen.runtime.requests import takes


@takes(ExportRequest)
def export(game: Source, to: str, out: Out = "output", *, edition: Edition | None = None, **options: Any) -> Result:
    """Make files for `to` (png, mpc, tgc, press, tts or udonarium), in `out/<id>/<to>/`."""
    request = ExportRequest(to=to, **options)
    drawn = draw_game(opened(game), edition or Edition(), request.only)
    return finish(export_batch(drawn, request, None if out is None else Path(out)), out, strict=request.strict)
