"""Files for other people: a print service, an online table or an illustrator."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardgen.api.common import Out, Source, finish, opened
from cardgen.export.request import ExportRequest
from cardgen.jobs.drawn_game import draw_game
from cardgen.model.edition import Edition
from cardgen.model.files import Result
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.requests import checked, takes

if TYPE_CHECKING:
    from cardgen.jobs.art import ArtList


@takes(ExportRequest)
def export(game: Source, to: str, out: Out = "output", *, edition: Edition | None = None, **options: Any) -> Result:
    """Make files for `to` (png, mpc, tgc, press, tts or udonarium), in `out/<id>/<to>/`."""
    from cardgen.jobs.exports import export_batch

    request = ExportRequest(to=to, **options)
    drawn = draw_game(opened(game), edition or Edition(), request.only)
    return finish(export_batch(drawn, request, None if out is None else Path(out)), out, strict=request.strict)


@checked
def list_art(game: Source, *, edition: Edition | None = None) -> "ArtList":
    """Every picture that the game prints, with its status, size and places, and the files that nothing uses."""
    from cardgen.jobs.art import list_art

    return list_art(opened(game), edition or Edition())


@checked
def art_brief(game: Source, out: Out = "output", *, edition: Edition | None = None) -> Result:
    """Make art-brief.pdf and a blank guide for each picture, in `out/<id>/art/`."""
    from cardgen.jobs.art_sheets import brief_batch

    return finish(brief_batch(opened(game), edition or Edition()), out)


@checked
def compare(
    game: Source,
    out: Out = "output",
    *,
    edition: Edition | None = None,
    theme: str | None = None,
    version: str | None = None,
) -> Result:
    """Make `out/<id>/compare/compare.pdf`: each face that is different in another `theme`, or was in a `version`."""
    from cardgen.jobs.art_sheets import comparison_batch

    if not theme and not version:
        raise WrongCall("option", msg("there is nothing to compare with"), msg("name a theme or a version"))
    return finish(comparison_batch(opened(game), edition or Edition(), theme, version), out)
