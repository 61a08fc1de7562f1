"""The `export` job: a game's decks as files for a print service or an online table."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from cardgen.export.decks import DrawnCard, DrawnDeck, Parcel, shuffled_together
from cardgen.export.png import export_png, flat_as_png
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

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset

_TAKE_BOXES = ("png", "press")
# Line breaks, and what XML cannot hold.
_NOT_TEXT = re.compile("[\x00-\x20\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
# What breaking a name into lines may add or take away.
_BREAKS = re.compile(r"[\s\u00ad\u2010-]")


def export_batch(drawn: DrawnGame, request: ExportRequest, out: Path | None) -> Batch:
    """`out` is None for files that stay in memory."""
    game, only = drawn.game, request.only
    counts = named_cards(drawn.game, only) if only else drawn.counts
    for_press = request.to == "press"
    separation = _separation(drawn, request) if for_press and not request.rgb else None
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
    # The title is read first, so that a fault in it stops the job.
    common = DrawnDeck(
        game.id, _one_line(drawn.title), drawn.materials.language, game.card_size, (), fonts=drawn.materials.fonts
    )
    common = common._replace(labels=_labels(drawn))
    documents = set_documents(drawn, Printer(paper=request.paper, margin=0)) if for_press and not only else None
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
        parcels = [(pack, _for_print(pack, request, separation)) for pack in packs]
        parcel = _in_folders([*parcels, *(_flat(drawn, box, common, request, separation) for box in boxes)])
    files, told = parcel.files, [*notes, *game.notes, *parcel.notes]
    warnings = list(drawn.report.diagnostics)
    if for_press:
        teachers = {document.id for document in game.documents if document.teacher}
        rulebooks = {name: pages for name, pages in (documents or {}).items() if name not in teachers}
        files = chain(files, _document_files(rulebooks, common, separation))
        told.append(colour_note(separation))
    if separation:
        files = _with_advice(files, separation, game.allow, warnings)
    return Batch(folder, files, told, warnings, sources=drawn.sources, figures={"left_out": notes})


def _in_folders(parcels: Sequence[tuple[DrawnDeck, Parcel]]) -> Parcel:
    """Where a game has several decks, each has a folder of its own."""

    def files() -> Iterator[File]:
        for pack, parcel in parcels:
            for file in parcel.files:
                yield replace(file, name=f"{pack.deck}/{file.name}") if pack.deck else file

    return Parcel(files(), [pack.about(note) for pack, parcel in parcels for note in parcel.notes])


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


def _document_files(
    documents: "Mapping[str, Typeset]", common: DrawnDeck, separation: Separation | None
) -> Iterator[File]:
    for name, document in documents.items():
        press = Press(common._replace(size=document.pages[0].frame.size, deck=name), separation)
        yield press.document(f"documents/{name}.pdf", document.pages)


def _with_advice(
    files: Iterable[File], separation: Separation, allowed: Sequence[str], warnings: list[Diagnostic]
) -> Iterator[File]:
    """The colours are known only once every file is made."""
    yield from files
    warnings += [found for found in separation.advice() if not found.is_allowed(allowed)]


def _labels(drawn: DrawnGame) -> dict[str, str]:
    labels = {}
    typed = drawn.game.values.get("labels")
    for name, words in typed.items() if isinstance(typed, Mapping) else ():
        with suppress(Fault):
            if isinstance(words := in_language(words, drawn.materials.language), str):
                labels[name] = _one_line(unmarked(words, drawn.materials.dialect))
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


def _for_print(pack: DrawnDeck, request: ExportRequest, separation: Separation | None) -> Parcel:
    if request.to == "png":
        return export_png(pack, request.dpi, request.bleed or 0, request.corners or 0)
    if request.to == "press":
        return Press(pack, separation).cards()
    return export_service(pack, SERVICES[request.to])


def _flat(
    drawn: DrawnGame, box: Component, common: DrawnDeck, request: ExportRequest, separation: Separation | None
) -> tuple[DrawnDeck, Parcel]:
    from cardgen.jobs.boxes import flat_box

    flat = flat_box(drawn, box)
    pack = common._replace(size=flat.art.size, shape=box.shape, deck=box.id)
    if request.to == "press":
        return pack, Press(pack, separation).box(flat)
    return pack, flat_as_png(pack, flat, request.dpi, request.bleed or 0)


def _kind(drawn: DrawnGame, card: Card, counts: Mapping[str, int], backs: Mapping[str, Frame | None]) -> DrawnCard:
    piece = drawn.pieces[card.id]
    name = _name(card, piece, drawn.materials)
    if counts[card.id] != card.count:
        card = replace(card, count=counts[card.id])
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
        names = [name for name in pile if name in backs]
        if not names:
            continue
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
