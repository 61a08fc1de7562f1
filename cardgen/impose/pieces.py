"""What imposition takes, and what it gives."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardgen.model.frame import Frame, Page


class Piece(NamedTuple):
    """One card, token, tile or board to cut out."""

    front: Frame
    back: Frame | None = None


class Half(NamedTuple):
    """One side of a piece, printed as a piece of its own. It is glued to the other side that has the same `letter`.

    A `hidden` face must look like others in play, so its letter goes in the sheet's caption and not on the face.
    """

    face: Frame
    side: Literal["front", "back"]
    letter: str
    hidden: bool = False


class PieceRun(NamedTuple):
    """Pieces that start on a sheet of their own. `name` goes in the caption, and may be a message."""

    pieces: Sequence[Piece | Half]
    name: str = ""


class PrintSheet(NamedTuple):
    front: Page
    back: Page | None


def as_printed(piece: Piece | Half) -> Piece:
    """What goes on the sheet's own front and back."""
    return Piece(piece.face) if isinstance(piece, Half) else piece
