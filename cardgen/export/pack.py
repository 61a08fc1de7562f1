"""What every exporter takes, and what it gives."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.model.diagnostics import abridged
from cardgen.model.files import File
from cardgen.model.frame import Frame
from cardgen.model.game import Card
from cardgen.model.units import Size


class Kind(NamedTuple):
    """One kind of card, drawn. `name` is plain text for players."""

    card: Card
    name: str
    front: Frame
    back: Frame | None


class Pack(NamedTuple):
    id: str
    title: str
    language: str
    size: Size
    kinds: Sequence[Kind]

    @property
    def total(self) -> int:
        return sum(kind.card.count for kind in self.kinds)

    @property
    def blank(self) -> Frame:
        """The reverse of a card that has no back."""
        return Frame(self.size)

    def copies(self) -> Iterator[Kind]:
        return (kind for kind in self.kinds for _ in range(kind.card.count))


class Parcel(NamedTuple):
    files: Sequence[File]
    notes: Sequence[str] = ()


def blank_backs(pack: Pack) -> list[str]:
    """The note for a target that gives every card a back."""
    bare = [kind.card.id for kind in pack.kinds if kind.back is None]
    if len(bare) == len(pack.kinds):
        return ["The game has no backs, so its cards are plain white behind."]
    return [f"These cards have no back, so they are plain white behind: {abridged(bare, 8)}."] if bare else []
