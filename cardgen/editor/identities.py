"""Tells which card or element is which from one save to the next, so that an edit goes to the one that was meant."""

import secrets
import zlib
from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from cardgen.model.game import Card
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.splices.parts import Part, Route, YamlText
from cardgen.splices.source_file import FileChanges, SourceFile

_K = TypeVar("_K", bound=Hashable)
# What something says. Two things of different sorts are never the same one.
Facts = tuple[object, frozenset[object]]
# Pairs of things that have both changed.
_MOST_COMPARED = 10_000


class _Items(NamedTuple):
    """The mappings in a file's lists, such as elements or rules, each with its token."""

    source: YamlText
    tokens: dict[Route, str]


class Identities:
    """Of one game. A mapping is named by its file and then its keys, or by a token if it is in a list.

    `files` keeps each file as it was last parsed.
    """

    def __init__(self) -> None:
        self.files: dict[str, SourceFile] = {}
        self._items: dict[str, _Items] = {}
        self._cards: dict[str, Card] = {}
        self._renamed: dict[str, str] = {}
        self._card_tokens: dict[str, str] = defaultdict(_token)

    def name(self, file: SourceFile, route: Route) -> str:
        token = self._tokens(file).get(tuple(route))
        return "|".join([file.name, f"#{token}"] if token else [file.name, *map(str, route)])

    def find(self, changes: FileChanges, name: str, mark: str = "") -> tuple[SourceFile, Route]:
        label, *steps = name.split("|")
        file = changes.file(label)
        if not steps or not steps[0].startswith("#"):
            return file, steps
        for route, token in self._tokens(file).items():
            if steps[0] == f"#{token}" or (mark and mark == mark_of(file, route)):
                return file, route
        raise gone()

    def stay(self, file: SourceFile) -> None:
        """After an edit that moved nothing, however much it changed."""
        if known := self._items.get(file.name):
            routes = _facts(file.yaml.root)
            self._items[file.name] = _Items(file.yaml, {route: known.tokens.get(route) or _token() for route in routes})

    def card(self, name: str) -> str:
        """The id that a card has now."""
        seen = set()
        while name in self._renamed and name not in seen:
            seen.add(name)
            name = self._renamed[name]
        return name

    def token(self, card: Card) -> str:
        """It stays with the card when its id changes."""
        return self._card_tokens[card.id]

    def rename(self, renamed: Mapping[str, str]) -> None:
        renamed = {old: new for old, new in renamed.items() if old not in self._cards}
        self._renamed |= renamed
        self._card_tokens |= {
            new: self._card_tokens.pop(old) for old, new in renamed.items() if old in self._card_tokens
        }

    def follow_cards(self, cards: Sequence[Card]) -> None:
        """A card that has gone has been renamed, if one much like it has come."""
        before, self._cards = self._cards, {card.id: card for card in cards}
        come = {name: card for name, card in self._cards.items() if name not in before}
        for name in come:
            self._renamed.pop(name, None)
        if left := {name: _card_facts(card) for name, card in before.items() if name not in self._cards}:
            self.rename(_paired(left, {name: _card_facts(card) for name, card in come.items()}))

    def _tokens(self, file: SourceFile) -> dict[Route, str]:
        known = self._items.get(file.name)
        if known is None or known.source != file.yaml:
            facts = _facts(file.yaml.root)
            pairs = _paired(_facts(known.source.root), facts) if known else {}
            kept = {new: known.tokens[old] for old, new in pairs.items() if known}
            known = self._items[file.name] = _Items(file.yaml, {route: kept.get(route) or _token() for route in facts})
        return known.tokens


def mark_of(file: SourceFile, route: Route) -> str:
    """Finds a mapping for as long as its file stays as it is. Unlike a token, it outlasts the program."""
    return "/".join(map(str, [zlib.crc32(file.data), *route]))


def gone() -> Fault:
    return Fault("edit", msg("what this was for is no longer there"), msg("undo its removal, or make it again"))


def _token() -> str:
    return secrets.token_hex(4)


def _facts(root: Part) -> dict[Route, Facts]:
    found: dict[Route, Facts] = {}
    for route, part in root.walk():
        if part.kind == "mapping" and route and isinstance(route[-1], int) and "cards" not in route:
            said: set[object] = set()
            for key, inner in part.inner.items():
                held = inner.inner.values() if key in ("elements", "uses") else [inner]
                said |= {(key, repr(each.shape())) for each in held}
            found[route] = (route[-2:-1], part.text("type")), frozenset(said)
    return found


def _card_facts(card: Card) -> Facts:
    return card.deck, frozenset((field, repr(card.fields.get(field))) for field in card.places if field != "id")


def _paired(olds: Mapping[_K, Facts], news: Mapping[_K, Facts]) -> dict[_K, _K]:
    """Those that are the same go together, in order. Then those that have most in common, if that is half or more."""
    waiting: dict[Facts, deque[_K]] = defaultdict(deque)
    for new, facts in news.items():
        waiting[facts].append(new)
    pairs = {old: waiting[facts].popleft() for old, facts in olds.items() if waiting[facts]}
    left = [old for old in olds if old not in pairs]
    free = dict.fromkeys(new for queue in waiting.values() for new in queue)
    if len(left) * len(free) > _MOST_COMPARED:
        return pairs
    shares = {(old, new): _share(olds[old], news[new]) for old in left for new in free}
    for old, new in sorted(shares, key=lambda pair: -shares[pair]):
        if shares[old, new] >= 0.5 and old not in pairs and new in free:
            pairs[old] = new
            del free[new]
    return pairs


def _share(one: Facts, other: Facts) -> float:
    return len(one[1] & other[1]) / max(len(one[1]), len(other[1]), 1) if one[0] == other[0] else 0
