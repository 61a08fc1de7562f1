"""The `export` job: a pack as files for a print service or an online table."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardgen.build.deck import Deck
from cardgen.build.products import Batch
from cardgen.export.pack import Kind, Pack, Parcel
from cardgen.export.png import export_png
from cardgen.export.press import export_press
from cardgen.export.request import DPI, Request
from cardgen.export.services import SERVICES, export_service
from cardgen.export.tts import export_tts
from cardgen.export.udonarium import export_udonarium
from cardgen.model.diagnostics import Fault
from cardgen.model.frame import Frame
from cardgen.model.game import Card
from cardgen.model.values import in_language
from cardgen.text.markup import unmarked

# Line breaks, and what XML cannot hold.
_NOT_TEXT = re.compile("[\x00-\x20\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


def export_batch(deck: Deck, request: Request, out: Path) -> Batch:
    game = deck.game
    if request.to in SERVICES:
        with deck.report.catching(game.places["card_size"]):
            SERVICES[request.to].stock_for(game.card_size)
    title = _one_line(deck.title)
    deck.report.stop_on_errors()
    folder = f"{game.id}/{request.to}"
    pack = Pack(game.id, title, deck.materials.language, game.card_size, list(_kinds(deck)))
    files, notes = _parcel(pack, request, out / folder)
    return Batch(folder, files, notes, deck.report.diagnostics, sources=deck.sources)


def _parcel(pack: Pack, request: Request, folder: Path) -> Parcel:
    match request.to:
        case "png":
            return export_png(pack, request.dpi or DPI, request.bleed or 0, request.corners or 0)
        case "press":
            return export_press(pack)
        case "tts":
            return export_tts(pack, request.base_url, folder)
        case "udonarium":
            return export_udonarium(pack)
        case service:
            return export_service(pack, SERVICES[service])


def _kinds(deck: Deck) -> Iterator[Kind]:
    backs = _backs(deck)
    for name, piece in deck.pieces.items():
        card = deck.materials.cards[name]
        yield Kind(card, _name(card, deck.materials.language), piece.front, backs[name])


def _backs(deck: Deck) -> dict[str, Frame | None]:
    """The backs of a hidden pile have passed as looking alike, so one stands for all, however each was drawn."""
    backs = {name: piece.back for name, piece in deck.pieces.items()}
    for rule in deck.game.rules:
        for pile in dict.fromkeys(use.pile for use in rule.uses if use.pile):
            names = (name for use in rule.uses if use.pile == pile for name in use.cards if name in backs)
            alike = dict.fromkeys(backs[name] for name in names)
            backs = {name: next(iter(alike)) if back in alike else back for name, back in backs.items()}
    return backs


def _name(card: Card, language: str) -> str:
    """Its `name` field as plain text, or else its id. A name that never prints need not be translated."""
    with suppress(Fault):
        name = in_language(card.fields.get("name"), language)
        if isinstance(name, str | int | float) and (text := _one_line(unmarked(str(name)))):
            return text
    return _one_line(card.id)


def _one_line(text: str) -> str:
    return _NOT_TEXT.sub(" ", text).strip()
