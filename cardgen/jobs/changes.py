"""How each printed card looks, which every build records so that a later one can tell what has changed."""

import hashlib
import marshal
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cardgen.jobs.drawn_game import DrawnGame, draw_cards, draw_game
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.model.frame import Frame, Group, Item, Shape, Text, leaves
from cardgen.model.gradient import Gradient, plain


class Held(NamedTuple):
    """So many copies of a card, and a digest of how its two sides look."""

    look: str
    count: int  # type: ignore[assignment]

    def __str__(self) -> str:
        return f"{self.look} {self.count}"


# The cards that a person has printed, by id.
Holdings = dict[str, Held]
# Their key in a build's record. Raise its number when the same drawing gets another digest, which a test watches for.
PRINTED = "printed-2"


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


def read_holdings(record: object) -> Holdings:
    """As a build saved it. An entry that is damaged is left out, so its card prints again."""
    holdings = {}
    for name, mark in record.items() if isinstance(record, dict) else ():
        look, _, count = str(mark).partition(" ")
        if count.isdecimal() and len(count) < 9:
            holdings[name] = Held(look, int(count))
    return holdings


def restamped(drawn: DrawnGame, version: str = "0") -> Holdings:
    """The cards as they would look with another stamp, since a new stamp is no change.

    One whose version decides more than that stays as it is.
    """
    own = holdings_of(drawn)
    if not drawn.is_stamped or version == drawn.game.version:
        return own
    only = list(drawn.pieces) if drawn.is_partial else []
    materials = Materials(replace(drawn.game, version=version), drawn.materials.edition)
    # No picture or font depends on the stamp, so none is opened twice.
    materials.pictures, materials.fonts = drawn.materials.pictures, drawn.materials.fonts
    other = draw_cards(materials, draw_face, only)
    looks = holdings_of(other)
    for name, piece in drawn.pieces.items():
        sides = zip(piece, other.pieces[name], strict=True)
        if all(_differ_only_in(one, two, drawn.game.version, version) for one, two in sides if one and two):
            own[name] = looks[name]
    return own


def _differ_only_in(one: Frame, other: Frame, words: str, others: str) -> bool:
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


def spared_files(drawn: DrawnGame, printed: Mapping[str, int], now: Holdings, before: Holdings) -> list[str]:
    """The earlier sheets of a deck that is not printed this time stay, if its cards look as they did."""
    game, cards = drawn.game, drawn.materials.cards
    renewed = {cards[name].deck for name in printed}
    others = {card.deck for card in game.cards if card.id in before} - renewed
    if left_out := [name for name in drawn.counts if cards[name].deck in others and name not in drawn.pieces]:
        now = now | restamped(draw_game(game, drawn.materials.edition, left_out, draw_face))
    renewed |= {cards[name].deck for name, held in now.items() if name not in before or before[name].look != held.look}
    kept = [deck for deck in game.decks if deck.shape != "box" and not (printed and deck.id in renewed)]
    return [f"{name}.pdf" for deck in kept for name in deck.files]
