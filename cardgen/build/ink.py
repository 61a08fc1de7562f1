"""Whether a one-ink edition is light enough for a duplicator."""

from cardgen.build.deck import Deck
from cardgen.impose.grid import plan_grid
from cardgen.model.printer import Printer
from cardgen.model.progress import tracked

MOST_INK = 0.15


def check_ink(deck: Deck, printer: Printer) -> None:
    """Each face is measured once, as a full sheet of it."""
    from cardgen.export.render import render_faces

    # Reversed, so that a shared face is named after its first card.
    faces = {face: name for name, piece in reversed(list(deck.pieces.items())) for face in piece if face}
    grid = plan_grid(deck.game.card_size, printer)
    share = grid.capacity * grid.cell.width * grid.cell.height / (grid.paper.width * grid.paper.height)
    for name, image in zip(tracked(faces.values(), "Measuring ink", len(faces)), render_faces(faces, 72), strict=True):
        ink = image.darkness() * share * (2 if grid.folded else 1)
        if ink > MOST_INK:
            message = f"a page of this card would be {ink:.0%} ink, and a one-ink printer may smear over {MOST_INK:.0%}"
            hint = "lighten it with `mono` theme values or pictures in themes/mono/"
            deck.report.warn("ink", message, hint, deck.shop.cards[name].place, name)
