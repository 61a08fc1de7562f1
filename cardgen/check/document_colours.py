"""Whether documents can be read in a theme's colours and the game's styles."""

from collections.abc import Sequence

from cardgen.check.ground import legible
from cardgen.document.look import look_of
from cardgen.layout.materials import Materials
from cardgen.model.frame import WHITE, Page, Text, layers
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import msg


def check_document_colours(materials: Materials, pages: Sequence[Page]) -> None:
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
    # A style that suits a dark card is lost on a page.
    styles = materials.game.styles
    pale = {style.colour: name for name, style in styles.items() if style.colour and not legible(style.colour, WHITE)}
    for page in pages if pale else ():
        for item, _, _ in layers(page.frame.items):
            # A list's numbers are white on their discs.
            if isinstance(item, Text) and item.colour in pale and not (item.colour == WHITE and item.string.isdigit()):
                message = msg("a document has '{text}' in the style '{style}', which cannot be read on white paper")
                message = message.given(text=item.string[:20], style=pale.pop(item.colour))
                hint = msg("make its `color` darker, or use another style in documents")
                warn("unseen", message, hint, materials.game.places["styles"])
