"""What every exporter takes, and what it gives."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from types import MappingProxyType
from typing import NamedTuple

from cardgen.model.files import File
from cardgen.model.frame import Frame
from cardgen.model.game import Card
from cardgen.model.units import Size
from cardgen.runtime.diagnostics import abridged
from cardgen.runtime.messages import msg
from cardgen.text.fonts import Fonts


class DrawnCard(NamedTuple):
    """One kind of card, drawn. `name` is plain text for players."""

    card: Card
    name: str
    front: Frame
    back: Frame | None


class DrawnDeck(NamedTuple):
    """One deck, drawn. `id` and `title` are the game's. `deck` is the deck's own id if the game has several."""

    id: str
    title: str
    language: str
    size: Size
    kinds: Sequence[DrawnCard]
    shape: str = "card"
    deck: str = ""
    # For captions, which hold the game's own words.
    fonts: Fonts | None = None
    # What players call a tag or a deck, where the game says.
    labels: Mapping[str, str] = MappingProxyType({})

    @property
    def total(self) -> int:
        return sum(kind.card.count for kind in self.kinds)

    @property
    def blank(self) -> Frame:
        """The reverse of a card that has no back."""
        return Frame(self.size)

    @property
    def full_title(self) -> str:
        return f"{self.title}: {self.deck}" if self.deck else self.title

    def copies(self) -> Iterator[DrawnCard]:
        for kind in self.kinds:
            yield from [kind] * kind.card.count

    def about(self, note: str) -> str:
        """A note, with the deck that it concerns if there are several."""
        return msg("{deck}: {note}", deck=self.deck, note=note) if self.deck else note


class Parcel(NamedTuple):
    """`files` can be read only once."""

    files: Iterable[File]
    notes: Sequence[str] = ()


def side_by_side(parcels: Sequence[tuple[DrawnDeck, Parcel]]) -> Parcel:
    """Where a game has several decks, each has a folder of its own."""
    files = chain.from_iterable(_in_folder(pack.deck, parcel.files) for pack, parcel in parcels)
    notes = []
    for pack, parcel in parcels:
        notes += [pack.about(note) for note in parcel.notes]
    return Parcel(files, notes)


def _in_folder(folder: str, files: Iterable[File]) -> Iterator[File]:
    for file in files:
        yield replace(file, name=f"{folder}/{file.name}") if folder else file


def blank_backs(pack: DrawnDeck) -> list[str]:
    """The note for a target that gives every card a back."""
    bare = [kind.card.id for kind in pack.kinds if kind.back is None]
    if not bare:
        return []
    if len(bare) < len(pack.kinds):
        return [msg("These cards have no back, so they are plain white behind: {cards}.", cards=abridged(bare, 8))]
    if pack.deck:
        return [msg("The deck has no backs, so it is plain white behind.")]
    return [msg("The game has no backs, so its cards are plain white behind.")]
