"""What imposition takes and gives, and the letters that say which pieces glue together."""

from collections.abc import Iterable, Sequence
from itertools import count, product
from typing import Literal, NamedTuple

from cardgen.model.frame import Frame, Page
from cardgen.runtime.diagnostics import abridged
from cardgen.runtime.messages import msg, msgc

# Letters, since a number on a card may be its value or its pack. I and O would be read as digits.
_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ"


class Piece(NamedTuple):
    """One card, token, tile or board to cut out."""

    front: Frame
    back: Frame | None = None


class Half(NamedTuple):
    """Either side of a piece, printed as the front of a piece of its own. Those with the same `letter` glue together.

    A `hidden` face must look like others in play, so its letter goes in the sheet's caption and not on the face.
    """

    front: Frame
    side: Literal["front", "back"]
    letter: str
    hidden: bool = False
    back: None = None


class PieceRun(NamedTuple):
    """Pieces that start on a sheet of their own. `name` goes in the caption, and may be a message."""

    pieces: Sequence[Piece | Half]
    name: str = ""


class PrintSheet(NamedTuple):
    front: Page
    back: Page | None


def letter_backs(backs: Iterable[Frame]) -> dict[Frame, str]:
    """A letter for each distinct back. Equal backs share one, so a letter tells no more than the back itself."""
    letters = ("".join(word) for length in count(1) for word in product(_ALPHABET, repeat=length))
    return dict(zip(dict.fromkeys(backs), letters, strict=False))


def front_words(pieces: Sequence[Piece | Half], folded: bool) -> list[str]:
    """What the front of a sheet holds, for its caption."""
    if folded:
        return [msg("fold on the dashed line, glue, then cut")]
    halves = [piece for piece in pieces if isinstance(piece, Half)]
    backs = sum(half.side == "back" for half in halves)
    words: list[str] = [msgc("caption", "fronts")]
    if backs:
        words = [msgc("caption", "backs") if backs == len(pieces) else msgc("caption", "fronts and backs")]
    if halves:
        words.append(msg("glue back to back the pieces with the same letter at the foot"))
    if unmarked := list(dict.fromkeys(half.letter for half in halves if half.hidden)):
        words.append(msg("backs with no letter, in order: {letters}", letters=abridged(unmarked, 12)))
    return words
