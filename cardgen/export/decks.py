"""What every exporter takes and gives, and a deck sorted into the piles that players would make of it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from cardgen.impose.marks import HAIRLINE
from cardgen.model.colours import DIE_LINE
from cardgen.model.files import File
from cardgen.model.frame import Frame, Shape
from cardgen.model.game import Card
from cardgen.model.geometry import Path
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


class Flat(NamedTuple):
    """A tuck box opened flat. `art` is as large as the cut, and runs on past it. `measures` is the box made up."""

    art: Frame
    cut: Path
    folds: Path
    measures: str

    @property
    def die(self) -> Frame:
        cut = Shape(self.cut, None, DIE_LINE, HAIRLINE)
        return Frame(self.art.size, [cut, cut._replace(path=self.folds, dash=(1.6, 1.2))])

    @property
    def note(self) -> str:
        message = msg("The box is {size} mm, in one piece. On its die line, solid lines are cuts and dashes are folds.")
        return message.given(size=self.measures)


class DrawnDeck(NamedTuple):
    """One deck, drawn. `id` and `title` are the game's. `deck` is the deck's own id if the game has several."""

    id: str
    title: str
    language: str
    size: Size
    kinds: Sequence[DrawnCard] = ()
    shape: str = "card"
    deck: str = ""
    # For captions, which hold the game's own words.
    fonts: Fonts | None = None
    # What players call a tag or a deck, where the game says.
    labels: Mapping[str, str] = MappingProxyType({})
    # A box has this, and no cards.
    flat: Flat | None = None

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

    def blank_backs(self) -> list[str]:
        """The note for a target that gives every card a back."""
        bare = [kind.card.id for kind in self.kinds if kind.back is None]
        if not bare:
            return []
        if len(bare) < len(self.kinds):
            return [msg("These cards have no back, so they are plain white behind: {cards}.", cards=abridged(bare, 8))]
        return [msg("The deck has no backs, so it is plain white behind.")]


class Parcel(NamedTuple):
    """`files` can be read only once."""

    files: Iterable[File]
    notes: Sequence[str] = ()


class Pile(NamedTuple):
    """`name` is the game's title, with `words` after it if the game has several piles. `label` is those as ids."""

    name: str
    label: str
    words: str
    kinds: Sequence[DrawnCard]
    total: int


def sort_piles(pack: DrawnDeck) -> list[Pile]:
    """Cards that share a back go together. Two-sided cards, and those with a back of their own, go by its template."""
    sharing = Counter(kind.back for kind in pack.kinds if not kind.card.two_sided)
    groups: dict[object, list[DrawnCard]] = {}
    for kind in pack.kinds:
        template = kind.card.back.name if kind.card.back else ""
        if not kind.card.two_sided and sharing[kind.back] > 1:
            groups.setdefault(kind.back, []).append(kind)
        else:
            groups.setdefault((template, kind.card.two_sided), []).append(kind)
    if len(groups) == 1:
        return [_pile(pack, [pack.deck], pack.kinds)]
    labels = [_label(kinds, pack) for kinds in groups.values()]
    repeats = Counter(labels)
    piles = []
    for number, (label, kinds) in enumerate(zip(labels, groups.values(), strict=True), 1):
        piles.append(_pile(pack, [pack.deck, label, str(number) if repeats[label] > 1 else ""], kinds))
    return piles


def _pile(pack: DrawnDeck, ids: Sequence[str], kinds: Sequence[DrawnCard]) -> Pile:
    words = " ".join(pack.labels.get(name, name) for name in ids if name)
    title = f"{pack.title}: {words}" if words else pack.title
    return Pile(title, " ".join(filter(None, ids)), words, kinds, sum(kind.card.count for kind in kinds))


def shuffled_together(packs: Sequence[DrawnDeck], piles: Iterable[Collection[str]]) -> list[DrawnDeck]:
    """Decks of one size that have cards in one of these piles become one deck."""
    decks = list(packs)
    for pile in piles:
        sharing = [pack for pack in decks if any(kind.card.id in pile for kind in pack.kinds)]
        sharing = [pack for pack in sharing if (pack.size, pack.shape) == (sharing[0].size, sharing[0].shape)]
        if len(sharing) > 1:
            first, name = sharing[0], "+".join(pack.deck for pack in sharing)
            words = " + ".join(pack.labels.get(pack.deck, pack.deck) for pack in sharing)
            kinds = [kind for pack in sharing for kind in pack.kinds]
            joined = first._replace(kinds=kinds, deck=name, labels={**first.labels, name: words})
            decks = [joined if pack is first else pack for pack in decks if pack is first or pack not in sharing]
    return decks


def _label(kinds: Sequence[DrawnCard], pack: DrawnDeck) -> str:
    """The tag that best tells these cards from the rest, or else their first tags."""
    if len(kinds) == 1:
        return kinds[0].name
    common = [tag for tag in kinds[0].card.tags if _carriers(tag, kinds) == len(kinds)]
    if common:
        return min(common, key=lambda tag: _carriers(tag, pack.kinds))
    tags = list(dict.fromkeys(kind.card.tags[0] if kind.card.tags else "" for kind in kinds))
    return ", ".join(tags) if all(tags) and len(tags) <= 3 else "cards"


def _carriers(tag: str, kinds: Sequence[DrawnCard]) -> int:
    return sum(tag in kind.card.tags for kind in kinds)
