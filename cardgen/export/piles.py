"""A pack sorted into the piles that players would make of it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.export.pack import Kind, Pack


class Pile(NamedTuple):
    """`name` is the game's title, with `label` after it if there are several piles."""

    name: str
    label: str
    kinds: Sequence[Kind]

    @property
    def total(self) -> int:
        return sum(kind.card.count for kind in self.kinds)


def face_down(kind: Kind) -> bool:
    return not kind.card.two_sided


def sort_piles(pack: Pack) -> list[Pile]:
    """Cards that share a back go together. Two-sided cards, and those with a back of their own, go by its template."""
    sharing = Counter(kind.back for kind in pack.kinds if face_down(kind))
    groups: dict[object, list[Kind]] = {}
    for kind in pack.kinds:
        template = kind.card.back.name if kind.card.back else ""
        shared = face_down(kind) and sharing[kind.back] > 1
        groups.setdefault(kind.back if shared else (template, face_down(kind)), []).append(kind)
    labels = [_label(kinds, pack) for kinds in groups.values()]
    repeats = Counter(labels)
    labels = [f"{label} {number}" if repeats[label] > 1 else label for number, label in enumerate(labels, 1)]
    return [
        Pile(f"{pack.title}: {label}" if len(groups) > 1 else pack.title, label, kinds)
        for label, kinds in zip(labels, groups.values(), strict=True)
    ]


def _label(kinds: Sequence[Kind], pack: Pack) -> str:
    """The tag that best tells these cards from the rest, or else their first tags."""
    if len(kinds) == 1:
        return kinds[0].name
    if common := [tag for tag in kinds[0].card.tags if all(tag in kind.card.tags for kind in kinds)]:
        return min(common, key=lambda tag: sum(tag in kind.card.tags for kind in pack.kinds))
    tags = list(dict.fromkeys(kind.card.tags[0] if kind.card.tags else "" for kind in kinds))
    return ", ".join(tags) if all(tags) and len(tags) <= 3 else "cards"
