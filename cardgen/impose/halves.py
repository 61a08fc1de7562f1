"""Says which pieces glue together, when backs are printed as pieces of their own."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, product

from cardgen.impose.pieces import Half, Piece
from cardgen.model.frame import WHITE, Frame, Group, Shape
from cardgen.model.geometry import centre_on, rectangle
from cardgen.model.units import SAFE, Box
from cardgen.runtime.diagnostics import abridged
from cardgen.runtime.messages import msg, msgc
from cardgen.text.label import label

# Letters, since a number on a card may be its value or its pack. I and O would be read as digits.
_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_TAG_HEIGHT = 2.2


def letter_backs(backs: Iterable[Frame]) -> dict[Frame, str]:
    """A letter for each distinct back. Equal backs share one, so a letter tells no more than the back itself."""
    return dict(zip(dict.fromkeys(backs), _letters(), strict=False))


def _letters() -> Iterator[str]:
    for length in count(1):
        for letters in product(_ALPHABET, repeat=length):
            yield "".join(letters)


def letter_tag(piece: Piece | Half, cut: Box) -> list[Group]:
    """At the foot, between the safe area and the cut, where a face has no text."""
    if not isinstance(piece, Half) or piece.hidden:
        return []
    tag = _tag(piece.letter)
    return [Group((tag,), centre_on(tag.size, cut.centre[0], cut.bottom - SAFE + _TAG_HEIGHT / 2))]


@lru_cache(maxsize=1024)
def _tag(letter: str) -> Frame:
    text = label(letter, 5.5, bold=True)
    box = Box(0, 0, text.size.width + 1.4, _TAG_HEIGHT)
    return Frame(box.size, [Shape(rectangle(box, 0.7), WHITE), Group(text.items, centre_on(text.size, *box.centre))])


def front_words(pieces: Sequence[Piece | Half]) -> list[str]:
    """What the front of a sheet holds, for its caption."""
    halves = [piece for piece in pieces if isinstance(piece, Half)]
    backs = sum(half.side == "back" for half in halves)
    words: list[str] = []
    if not backs:
        words.append(msgc("caption", "fronts"))
    elif backs == len(pieces):
        words.append(msgc("caption", "backs"))
    else:
        words.append(msgc("caption", "fronts and backs"))
    if halves:
        words.append(msg("glue back to back the pieces with the same letter at the foot"))
    unmarked = list(dict.fromkeys(half.letter for half in halves if half.hidden))
    if unmarked:
        words.append(msg("backs with no letter, in order: {letters}", letters=abridged(unmarked, 12)))
    return words
