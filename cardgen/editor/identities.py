"""Tells which card or element is which from one save to the next, so that an edit goes to the one that was meant."""

import secrets
import zlib
from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from cardgen.model.game import Card
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.splices.parts import Route, YamlText
from cardgen.splices.source_file import SourceFile

_K = TypeVar("_K", bound=Hashable)
# What something says. Two things of different sorts are never the same one.
Facts = tuple[object, frozenset[object]]
# Pairs of things that have both changed.
_MOST_COMPARED = 10_000


class Identities:
    """Of one game. A mapping is named by its file and then its keys, or by a token if it is in a list.

    `files` keeps each file as it was last parsed.
    """

    def __init__(self) -> None:
        self.files: dict[str, SourceFile] = {}
        # By file: its last text, and a token for each mapping in its lists, such as an element or a rule.
        self._items: dict[str, tuple[YamlText, dict[Route, str]]] = {}
        self._cards: dict[str, Card] = {}
        self._renamed: dict[str, str] = {}
        # Each stays with its card when the id changes.
        self.card_tokens: dict[str, str] = defaultdict(_token)

    def name(self, file: SourceFile, route: Route) -> str:
        token = self._tokens(file).get(tuple(route))
        return "|".join([file.name, f"#{token}"] if token else [file.name, *map(str, route)])

    def mark(self, file: SourceFile, route: Route) -> str:
        """Finds a mapping for as long as its file stays as it is. Unlike a token, it outlasts the program."""
        return "/".join(map(str, [zlib.crc32(file.data), *route]))

    def route(self, file: SourceFile, steps: Sequence[str], mark: str) -> Route:
        """`steps` are the rest of a `name`, after its file."""
        if not steps or not steps[0].startswith("#"):
            return steps
        for route, token in self._tokens(file).items():
            if steps[0] == f"#{token}" or (mark and mark == self.mark(file, route)):
                return route
        raise gone()

    def stay(self, file: SourceFile) -> None:
        """After an edit that moved nothing, however much it changed."""
        if file.name in self._items:
            _, tokens = self._items[file.name]
            self._items[file.name] = file.yaml, {route: tokens.get(route) or _token() for route in _facts(file.yaml)}

    def card(self, name: str) -> str:
        """The id that a card has now."""
        return self._renamed.get(name, name)

    def follow_cards(self, cards: Sequence[Card], *, in_place: bool = False) -> None:
        """A card that has gone has been renamed, if one much like it has come, or if all have stayed `in_place`."""
        before, now = self._cards, {card.id: card for card in cards}
        if in_place:
            pairs = {old: new for old, new in zip(before, now, strict=False) if old != new}
        else:
            left = {name: _card_facts(card) for name, card in before.items() if name not in now}
            pairs = _paired(
                left, {name: _card_facts(card) for name, card in now.items() if left and name not in before}
            )
        self.card_tokens |= {new: self.card_tokens.pop(old) for old, new in pairs.items() if old in self.card_tokens}
        renamed = {old: pairs.get(new, new) for old, new in self._renamed.items()} | pairs
        self._cards, self._renamed = now, {old: new for old, new in renamed.items() if old not in now}

    def _tokens(self, file: SourceFile) -> dict[Route, str]:
        source, tokens = self._items.get(file.name, (None, {}))
        if source != file.yaml:
            facts = _facts(file.yaml)
            kept = {new: tokens[old] for old, new in _paired(_facts(source), facts).items()} if source else {}
            tokens = {route: kept.get(route) or _token() for route in facts}
            self._items[file.name] = file.yaml, tokens
        return tokens


def gone() -> Fault:
    return Fault("edit", msg("what this was for is no longer there"), msg("undo its removal, or make it again"))


def _token() -> str:
    return secrets.token_hex(4)


def _facts(source: YamlText) -> dict[Route, Facts]:
    found: dict[Route, Facts] = {}
    for route, part in source.root.walk():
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
