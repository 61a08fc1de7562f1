"""A pack sorted into the piles that players would make of it."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from cardgen.export.pack import DrawnCard, DrawnDeck


class Pile(NamedTuple):
    """`name` is the game's title, with `words` after it if the game has several piles. `label` is those as ids."""

    name: str
    label: str
    words: str
    kinds: Sequence[DrawnCard]

    @property
    def total(self) -> int:
        return sum(kind.card.count for kind in self.kinds)


def face_down(kind: DrawnCard) -> bool:
    return not kind.card.two_sided


def sort_piles(pack: DrawnDeck) -> list[Pile]:
    """Cards that share a back go together. Two-sided cards, and those with a back of their own, go by its template."""
    sharing = Counter(kind.back for kind in pack.kinds if face_down(kind))
    groups: dict[object, list[DrawnCard]] = {}
    for kind in pack.kinds:
        template = kind.card.back.name if kind.card.back else ""
        if face_down(kind) and sharing[kind.back] > 1:
            groups.setdefault(kind.back, []).append(kind)
        else:
            groups.setdefault((template, face_down(kind)), []).append(kind)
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
    return Pile(f"{pack.title}: {words}" if words else pack.title, " ".join(filter(None, ids)), words, kinds)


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
