"""The `export` job: a game's decks as files for a print service or an online table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardgen.export.decks import DrawnCard, DrawnDeck, Parcel, shuffled_together
from cardgen.export.png import export_png
from cardgen.export.press import Press, colour_note
from cardgen.export.request import ExportRequest
from cardgen.export.separation import Separation, read_profile
from cardgen.export.services import SERVICES, export_service
from cardgen.export.tts import export_tts
from cardgen.export.udonarium import export_udonarium
from cardgen.impose.pieces import Piece
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import DrawnGame, named_cards
from cardgen.jobs.preflight import preflight
from cardgen.layout.materials import Materials
from cardgen.load.ids import name_of
from cardgen.model.files import Batch, File
from cardgen.model.frame import Frame, Group, Text, leaves
from cardgen.model.game import Card, Component
from cardgen.model.outline import is_shaped, outline
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED
from cardgen.model.values import in_language
from cardgen.runtime import limits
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
    if request.to in SERVICES and not only and any(not document.teacher for document in game.documents):
        notes.append(msg("The rulebooks and other documents are left out: print them yourself, or export to press."))
    separation = _separation(drawn, request) if request.to == "press" and not request.rgb else None
    # The title is read first, so that a fault in it stops the job.
    title, materials = _one_line(drawn.title), drawn.materials
    common = DrawnDeck(game.id, title, materials.language, game.card_size, fonts=materials.fonts, labels=_labels(drawn))
    documents = None
    if request.to == "press" and not only:
        documents = set_documents(drawn, Printer(paper=request.paper, margin=0))
    preflight(drawn, None, documents)
    if not components and not boxes:
        raise WrongCall("only", msg("there is no card to export"), msg("choose a deck or a card that has copies"))
    several = len(game.decks) - len(game.boxes) > 1
    backs = _backs(drawn)
    packs = []
    for own in components:
        kinds = [_kind(drawn, card, counts, backs) for card in game.cards_of(own) if card.id in counts]
        packs.append(common._replace(size=own.size, kinds=kinds, shape=own.shape, deck=own.id if several else ""))
    folder = f"{game.id}/{request.to}"
    if request.to == "tts":
        parcel = export_tts(shuffled_together(packs, _hidden_piles(drawn)), request.base_url, out and out / folder)
    elif request.to == "udonarium":
        parcel = export_udonarium(packs)
    else:
        parcel = _for_print([*packs, *(_flat(drawn, box, common) for box in boxes)], request, separation)
    told, warnings = [*notes, *game.notes, *parcel.notes], list(drawn.report.diagnostics)
    if request.to == "press":
        told.append(colour_note(separation))

    def files() -> Iterator[File]:
        yield from parcel.files
        teachers = {document.id for document in game.documents if document.teacher}
        for name, document in (documents or {}).items():
            if name not in teachers:
                press = Press(common._replace(size=document.pages[0].frame.size, deck=name), separation)
                yield press.document(f"documents/{name}.pdf", document.pages)
        # The colours are known only once every file is made.
        if separation:
            warnings.extend(found for found in separation.advice() if not found.is_allowed(game.allow))

    return Batch(folder, files(), told, warnings, sources=drawn.sources, figures={"left_out": notes})


def _for_print(packs: Sequence[DrawnDeck], request: ExportRequest, separation: Separation | None) -> Parcel:
    """Where a game has several decks, each has a folder of its own."""
    if request.to == "png":
        parcels = [export_png(pack, request.dpi, request.bleed or 0, request.corners or 0) for pack in packs]
    elif request.to == "press":
        parcels = [Press(pack, separation).parcel() for pack in packs]
    else:
        parcels = [export_service(pack, SERVICES[request.to]) for pack in packs]

    def files() -> Iterator[File]:
        for pack, parcel in zip(packs, parcels, strict=True):
            for file in parcel.files:
                yield replace(file, name=f"{pack.deck}/{file.name}") if pack.deck else file

    notes = [pack.about(note) for pack, parcel in zip(packs, parcels, strict=True) for note in parcel.notes]
    return Parcel(files(), notes)


def _separation(drawn: DrawnGame, request: ExportRequest) -> Separation:
    profile = request.profile
    if profile is not None and not isinstance(profile, bytes):
        try:
            with Path(profile).open("rb") as file:
                profile = file.read(limits.ASSET_FILE.most + 1)
        except (OSError, ValueError):
            message = msg("there is no file '{name}'", name=str(request.profile))
            raise WrongCall("profile", message, msg("give the path of the shop's .icc or .icm file")) from None
    return Separation(read_profile(profile), drawn.materials.pictures.spool)


def _labels(drawn: DrawnGame) -> dict[str, str]:
    labels = {}
    typed = drawn.game.values.get("labels")
    for name, words in typed.items() if isinstance(typed, Mapping) else ():
        with suppress(Fault):
            if isinstance(in_language(words, drawn.materials.language), str):
                labels[name] = _one_line(drawn.plain(words))
    return labels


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


def _flat(drawn: DrawnGame, box: Component, common: DrawnDeck) -> DrawnDeck:
    from cardgen.jobs.boxes import flat_box

    flat = flat_box(drawn, box)
    return common._replace(size=flat.art.size, shape=box.shape, deck=box.id, flat=flat)


def _kind(drawn: DrawnGame, card: Card, counts: Mapping[str, int], backs: Mapping[str, Frame | None]) -> DrawnCard:
    piece = drawn.pieces[card.id]
    name = _name(card, piece, drawn.materials)
    if counts[card.id] != card.count:
        card = card._replace(count=counts[card.id])
    shape, back = drawn.game.deck_of(card).shape, backs[card.id]
    return DrawnCard(card, name, _to_its_bleed(piece.front, shape), back and _to_its_bleed(back, shape))


def _to_its_bleed(face: Frame, shape: str) -> Frame:
    """A photograph on a shaped piece ends raggedly past the bleed, which a square picture of it would show."""
    if not is_shaped(shape):
        return face
    return Frame(face.size, [Group(face.items, clip=outline(shape, face.size, BLEED))], face.background)


def _hidden_piles(drawn: DrawnGame) -> list[dict[str, None]]:
    """The ids of the cards in each pile that a rule hides."""
    piles: dict[tuple[str, str], dict[str, None]] = {}
    for rule in drawn.game.rules:
        for use in rule.uses:
            if use.pile:
                piles.setdefault((rule.id, use.pile), {}).update(dict.fromkeys(use.cards))
    return list(piles.values())


def _backs(drawn: DrawnGame) -> dict[str, Frame | None]:
    """The backs of a hidden pile have passed as looking alike, so one stands for all, however each was drawn."""
    backs = {name: piece.back for name, piece in drawn.pieces.items()}
    for pile in _hidden_piles(drawn):
        alike = [backs[name] for name in pile if name in backs]
        distinct = set(alike)
        backs |= {name: alike[0] for name in backs if backs[name] in distinct}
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
