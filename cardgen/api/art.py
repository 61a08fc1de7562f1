"""A game's pictures: their list, a brief for an illustrator, and one edition beside another."""

from cardgen.api.finishing import Out, finish
from cardgen.api.opening import Source, opened
from cardgen.jobs.art import ArtList
from cardgen.jobs.art import list_art as listed
from cardgen.model.edition import Edition
from cardgen.model.results import Result
from cardgen.runtime.arguments import checked
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg


@checked
def list_art(game: Source, *, edition: Edition | None = None) -> ArtList:
    """Every picture that the game prints, with its status, size and places, and the files that nothing uses."""
    return listed(opened(game), edition or Edition())


@checked
def art_brief(game: Source, out: Out = "output", *, edition: Edition | None = None) -> Result:
    """Make art-brief.pdf and a blank guide for each picture, in `out/<id>/art/`."""
    from cardgen.jobs.art_brief import brief_batch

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
