"""What to print again, and what to take out of the box, when a game has changed."""

import hashlib
import marshal
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from cardgen.jobs.drawn_game import DrawnGame
from cardgen.model.frame import Frame, Group, Item, Shape, Text, leaves
from cardgen.model.gradient import Gradient, plain
from cardgen.runtime.messages import msg


class Held(NamedTuple):
    """So many copies of a card, and a digest of how its two sides look."""

    look: str
    count: int  # type: ignore[assignment]

    def __str__(self) -> str:
        return f"{self.look} {self.count}"


# The cards that a person has printed, by id.
Holdings = dict[str, Held]


class Changes(NamedTuple):
    """Copies by card id: those to print, and those in the old box that no longer belong."""

    printed: dict[str, int]
    taken_out: dict[str, int]


class Digests:
    """Digests of drawings. It keeps each that it has seen alive, so that an object's id stays its own."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[str, object]] = {}

    def of(self, item: Item | None) -> str:
        """Where an item was typed is no part of its look."""
        # Cards share most of their parts.
        known = self._known.get(id(item))
        if known is None:
            # Version 2 writes equal values alike, and is far quicker than `repr`.
            plain = self._plainly(item)
            try:
                digest = hashlib.sha256(marshal.dumps(plain, 2))
            except ValueError:
                # It has a colour that was typed as CMYK.
                digest = hashlib.sha256(ascii(plain).encode())
            known = self._known[id(item)] = digest.hexdigest()[:12], item
        return known[0]

    def _plainly(self, item: Item | None) -> Any:
        if isinstance(item, Frame):
            return tuple(item.size), repr(item.background), self._parts(item.items)
        if isinstance(item, Shape) and not isinstance(item.fill, Gradient):
            return tuple(item)
        return repr(item)

    def _parts(self, items: Iterable[Item]) -> list[object]:
        """Text is mostly a card's own, so it is not worth a digest apiece."""
        parts: list[object] = []
        for item in items:
            if type(item) is Group:
                parts.append((self._parts(item.items), tuple(item.matrix), item.clip, item.opacity))
            elif type(item) is Text:
                parts.append((item[:3], repr(item.font), item[4:]))
            else:
                parts.append(self.of(item))
        return parts


def holdings_of(drawn: DrawnGame) -> Holdings:
    looks, holdings = Digests(), {}
    for name, piece in drawn.pieces.items():
        card = drawn.materials.cards[name]
        shape = drawn.game.deck_of(card).shape
        holdings[name] = Held(f"{shape}:{looks.of(piece.front)}{looks.of(piece.back)}", card.count)
    return holdings


def differ_only_in(one: Frame, other: Frame, words: str, others: str) -> bool:
    """Whether two faces say and show the same but for these words, whose length may move things about."""
    (text, inks), (other_text, other_inks) = _gist(one), _gist(other)
    words, others = _squeezed(words), _squeezed(others)
    if inks != other_inks:
        return False
    if not words:
        text, other_text, words, others = other_text, text, others, words
    either = f"(?:{re.escape(words)}|{re.escape(others)})"
    return re.fullmatch(either.join(map(re.escape, text.split(words))), other_text) is not None


def _gist(face: Frame) -> tuple[str, list[object]]:
    """All its words, and the paint of each thing in turn."""
    strings: list[str] = []
    inks: list[object] = [face.background]
    for item, _ in leaves(face.items):
        if isinstance(item, Text):
            strings.append(item.string)
            if inks[-1] != item.colour:
                inks.append(item.colour)
        elif isinstance(item, Shape):
            inks.append((item.fill and plain(item.fill), item.stroke))
        else:
            inks.append(item.raster)
    return _squeezed("".join(strings)), inks


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def read_holdings(record: object) -> Holdings:
    """As a build saved it. An entry that is damaged is left out, so its card prints again."""
    holdings = {}
    for name, mark in record.items() if isinstance(record, dict) else ():
        look, _, count = str(mark).partition(" ")
        if count.isdecimal() and len(count) < 9:
            holdings[name] = Held(look, int(count))
    return holdings


def compare(old: Mapping[str, Held], new: Mapping[str, Held]) -> Changes:
    """A copy in the old box serves any card that looks the same, so a new id alone prints nothing."""
    lacking = {name: held.count for name, held in new.items()}
    spare = {name: held.count for name, held in old.items()}
    for name, held in new.items():
        if name in old and old[name].look == held.look:
            kept = min(lacking[name], spare[name])
            lacking[name] -= kept
            spare[name] -= kept
    alike = _by_look(lacking, new) & _by_look(spare, old)
    return Changes(_less(lacking, new, alike.copy()), _less(spare, old, alike))


def _by_look(counts: Mapping[str, int], holdings: Mapping[str, Held]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for name, count in counts.items():
        totals[holdings[name].look] += count
    return totals


def _less(counts: Mapping[str, int], holdings: Mapping[str, Held], alike: Counter[str]) -> dict[str, int]:
    left = {}
    for name, count in counts.items():
        served = min(count, alike[holdings[name].look])
        alike[holdings[name].look] -= served
        if count > served:
            left[name] = count - served
    return left


def taking_out(
    changes: Changes, old: Mapping[str, Held], new: Mapping[str, Held], names: Mapping[str, str]
) -> list[str]:
    """A note for each card to take out. `names` has what the old cards are called, where that is known."""
    notes: list[str] = []
    for card, count in changes.taken_out.items():
        if card not in new:
            why = msg("it is no longer in the game")
        elif new[card].look != old[card].look:
            why = msg("it has changed")
        else:
            why = msg("its count went from {old} to {new}", old=old[card].count, new=new[card].count)
        name = f"{card} ({names[card]})" if names.get(card, card) != card else card
        notes.append(msg("Take out {n} × {card}: {why}.", n=count, card=name, why=why))
    return notes
