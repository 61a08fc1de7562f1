"""Whether a theme's documents can be read."""

from cardgen.check.contrast import legible
from cardgen.document.look import look_of
from cardgen.layout.materials import Materials
from cardgen.model.frame import WHITE
from cardgen.model.ledger import warn
from cardgen.model.messages import msg


def check_document_colours(materials: Materials) -> None:
    """Text lies on the paper or on the tint, and so do headings, which take the accent."""
    look = look_of(materials, 10)
    place = materials.game.places.get("themes", materials.game.places["title"])
    for key, ink in ("color", look.color), ("accent", look.accent):
        if not legible(ink, WHITE):
            message = msg("the theme's `document` has a `{key}` that cannot be read on white paper", key=key)
            warn("unseen", message, msg("make `{key}` darker", key=key), place)
        elif not legible(ink, look.tint):
            message = msg("the theme's `document` has a `{key}` that cannot be read on its `tint`", key=key)
            warn("unseen", message, msg("make `tint` paler: it lies under panels and the headers of tables"), place)
