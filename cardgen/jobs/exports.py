"""The `export` job: a game's decks as files for a print service or an online table."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from cardgen.export.flat import flat_as_png, flat_for_press
from cardgen.export.pack import DrawnCard, DrawnDeck, Parcel, side_by_side
from cardgen.export.png import export_png
from cardgen.export.press import export_press
from cardgen.export.request import ExportRequest
from cardgen.export.services import SERVICES, export_service
from cardgen.export.tts import export_tts
from cardgen.export.udonarium import export_udonarium
from cardgen.impose.pieces import Piece
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.preflight import preflight
from cardgen.jobs.selection import named_cards
from cardgen.layout.materials import Materials
from cardgen.load.ids import name_of
from cardgen.model.files import Batch
from cardgen.model.frame import Frame, Text, leaves
from cardgen.model.game import Card, Component
from cardgen.model.values import in_language
from cardgen.runtime.diagnostics import Diagnostic, Fault, WrongCall
from cardgen.runtime.messages import msg
from cardgen.text.markup import unmarked

_TAKE_BOXES = ("png", "press")
# Line breaks, and what XML cannot hold.
_NOT_TEXT = re.compile("[\x00-\x20\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
# What breaking a name into lines may add or take away.
_BREAKS = re.compile(r"[\s\u00ad\u2010-]")


def export_batch(drawn: DrawnGame, request: ExportRequest, out: Path | None) -> Batch:
    """`out` is None for files that stay in memory."""
    game, only = drawn.game, request.only
    counts = named_cards(drawn.game, only) if only else drawn.counts
    wanted = {drawn.materials.cards[name].deck for name in counts}
    components, notes = _takeable(drawn, [own for own in game.decks if own.id in wanted], request.to)
    boxes = [box for box in game.boxes if not only or box.id in only]
    if request.to not in _TAKE_BOXES:
        if boxes and not counts:
            raise WrongCall("only", msg("{target} takes no box", target=request.to), msg("export it to png or press"))
        for box in boxes:
            notes.append(msg("{deck} is left out: only png and press take a box.", deck=box.id))
        boxes = []
    # The title is read first, so that a fault in it stops the job.
    common = DrawnDeck(
        game.id, _one_line(drawn.title), drawn.materials.language, game.card_size, (), fonts=drawn.materials.fonts
    )
    preflight(drawn, None)
    if not components and not boxes:
        raise WrongCall("only", msg("there is no card to export"), msg("choose a deck or a card that has copies"))
    several = len(game.decks) - len(game.boxes) > 1
    backs = _backs(drawn)
    packs = []
    for own in components:
        kinds = [_kind(drawn, card, counts, backs) for card in game.cards_of(own) if card.id in counts]
        packs.append(common._replace(size=own.size, kinds=kinds, shape=own.shape, deck=own.id if several else ""))
    folder = f"{game.id}/{request.to}"
    parcel = _parcel(packs, request, out / folder if out else None)
    if boxes:
        flats = side_by_side([_flat(drawn, box, common, request) for box in boxes])
        parcel = Parcel(chain(parcel.files, flats.files), [*parcel.notes, *flats.notes])
    return Batch(
        folder, parcel.files, [*game.notes, *notes, *parcel.notes], drawn.report.diagnostics, sources=drawn.sources
    )


def _takeable(drawn: DrawnGame, components: Sequence[Component], target: str) -> tuple[list[Component], list[str]]:
    """The decks that the target can take, and a note on each of the rest. It is an error if it can take none."""
    if target not in SERVICES:
        return list(components), []
    taken = []
    refused: list[tuple[Component, Diagnostic]] = []
    for own in components:
        try:
            SERVICES[target].stock_for(own.size, own.shape)
            taken.append(own)
        except Fault as fault:
            refused.append((own, fault.diagnostics[0]))
    notes: list[str] = []
    for own, why in refused:
        if taken:
            note = msg("{deck} is left out: {why}. To order it, {hint}.")
            notes.append(note.given(deck=own.id, why=why.message, hint=why.hint))
        else:
            drawn.report.add([why], own.places.get("card_size", own.place))
    return taken, notes


def _parcel(packs: Sequence[DrawnDeck], request: ExportRequest, folder: Path | None) -> Parcel:
    if request.to == "tts":
        return export_tts(packs, request.base_url, folder)
    if request.to == "udonarium":
        return export_udonarium(packs)
    return side_by_side([(pack, _for_print(pack, request)) for pack in packs])


def _for_print(pack: DrawnDeck, request: ExportRequest) -> Parcel:
    if request.to == "png":
        return export_png(pack, request.dpi, request.bleed or 0, request.corners or 0)
    if request.to == "press":
        return export_press(pack)
    return export_service(pack, SERVICES[request.to])


def _flat(drawn: DrawnGame, box: Component, common: DrawnDeck, request: ExportRequest) -> tuple[DrawnDeck, Parcel]:
    from cardgen.jobs.box_flat import flat_box

    flat = flat_box(drawn, box)
    pack = common._replace(size=flat.art.size, shape=box.shape, deck=box.id)
    if request.to == "press":
        return pack, flat_for_press(pack, flat)
    return pack, flat_as_png(pack, flat, request.dpi, request.bleed or 0)


def _kind(drawn: DrawnGame, card: Card, counts: Mapping[str, int], backs: Mapping[str, Frame | None]) -> DrawnCard:
    piece = drawn.pieces[card.id]
    name = _name(card, piece, drawn.materials)
    if counts[card.id] != card.count:
        card = replace(card, count=counts[card.id])
    return DrawnCard(card, name, piece.front, backs[card.id])


def _backs(drawn: DrawnGame) -> dict[str, Frame | None]:
    """The backs of a hidden pile have passed as looking alike, so one stands for all, however each was drawn."""
    backs = {name: piece.back for name, piece in drawn.pieces.items()}
    piles: dict[tuple[str, str], list[str]] = {}
    for rule in drawn.game.rules:
        for use in rule.uses:
            if use.pile:
                piles.setdefault((rule.id, use.pile), []).extend(name for name in use.cards if name in backs)
    for names in filter(None, piles.values()):
        alike = {backs[name] for name in names}
        standard = backs[names[0]]
        for name, back in backs.items():
            if back in alike:
                backs[name] = standard
    return backs


def _name(card: Card, piece: Piece, materials: Materials) -> str:
    """Its name as it prints, or else its id. A name that never prints need not be translated."""
    name = None
    with suppress(Fault):
        name = in_language(name_of(card), materials.language)
    if not isinstance(name, str | int | float):
        return _one_line(card.id)
    typed = str(name)
    plain = unmarked(typed, materials.dialect)
    # Only the template knows whether a field is markup, so its signs are kept if the card shows them.
    if plain != typed and _shows(piece, typed):
        plain = typed
    return _one_line(plain) or _one_line(card.id)


def _shows(piece: Piece, words: str) -> bool:
    faces = [face for face in (piece.front, piece.back) if face]
    shown = "".join(item.string for item, _ in leaves(faces) if isinstance(item, Text))
    return _BREAKS.sub("", words).casefold() in _BREAKS.sub("", shown).casefold()


def _one_line(text: str) -> str:
    return _NOT_TEXT.sub(" ", text).strip()
