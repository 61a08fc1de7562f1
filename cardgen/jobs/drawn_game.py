"""A game's cards, drawn and checked. Every job that prints a game starts here."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, product

from cardgen.check.counts import Need, check_backs, check_references, check_rules, check_total
from cardgen.check.faces import checked_face
from cardgen.check.fields import check_fields
from cardgen.check.pack_mark import clear_point
from cardgen.check.scene import Scenes
from cardgen.impose.pieces import Piece
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.layout.stamps import name_stamp, stamped
from cardgen.model.edition import Edition
from cardgen.model.frame import SIDES, Drawing, Frame, Group, Item, Picture, Side, Text, layers
from cardgen.model.game import Card, Game, Named, Rule
from cardgen.model.geometry import IDENTITY
from cardgen.model.project import checksum
from cardgen.model.units import BLEED
from cardgen.model.values import in_language
from cardgen.runtime import limits
from cardgen.runtime.codes import DOUBTS
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Place, Report, WrongCall, did_you_mean
from cardgen.runtime.ledger import Read, located, recording
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import tracked
from cardgen.runtime.workers import each
from cardgen.text.markup import unmarked

DrawFace = Callable[[Materials, Card, Side], Drawing | None]
# The cards that a worker draws at a time. Larger batches cost less to send, and smaller ones share out more evenly.
_BATCH, _LARGEST_BATCH = 16, 64


class _Pieces(dict[str, Piece]):
    """A card that the job leaves out is still drawn for whatever asks for it by its id, as a box does."""

    def __init__(self, materials: Materials) -> None:
        self._materials = materials

    def __missing__(self, name: str) -> Piece:
        drawings = [draw_face(self._materials, self._materials.cards[name], side) for side in SIDES]
        return Piece(*(drawing.frame for drawing in drawings if drawing))


@dataclass(eq=False, repr=False)
class DrawnGame:
    """`pieces` has each card that the job draws, by id, and `drawings` each of their sides as it was drawn.

    One job gathers its faults in `report`, and in `reads` the files that faces read, and all that the rest read.
    Nothing has stopped on the faults yet. `only` is what the job named, and `faulty_boxes` those that it can spare.
    """

    materials: Materials
    pieces: dict[str, Piece]
    drawings: Mapping[tuple[str, Side], Drawing]
    needs: tuple[Need, ...]
    report: Report
    reads: set[Read]
    only: Sequence[str] = ()
    faulty_boxes: set[str] = field(default_factory=set)

    @property
    def game(self) -> Game:
        return self.materials.game

    @cached_property
    def counts(self) -> dict[str, int]:
        return {card.id: card.count for card in self.game.cards if card.count}

    @property
    def is_partial(self) -> bool:
        return len(self.pieces) < len(self.counts)

    @property
    def faulty(self) -> set[str]:
        """The ids of cards that could not be drawn whole."""
        return {name for (name, _), drawing in self.drawings.items() if drawing.failed}

    @property
    def is_stamped(self) -> bool:
        """Whether any card prints `game.version`."""
        stamp = Read("game", "game", "version")
        return any(stamp in drawing.reads for drawing in self.drawings.values())

    @property
    def title(self) -> str:
        with self.recording():
            title = self.materials.translator.value(self.game.title, self.game.places["title"])
            return unmarked(str(title), self.materials.dialect)

    def plain(self, wording: object) -> str:
        """Some words of the game's, in the edition's language and without markup."""
        return unmarked(str(in_language(wording, self.materials.language)), self.materials.dialect)

    def aside(self) -> "DrawnGame":
        """The same, with a report of its own."""
        return replace(self, report=Report(self.game.allow))

    @contextmanager
    def recording(self, place: Place = NOWHERE) -> Iterator[None]:
        """What the block warns of and reads belongs to this job."""
        with recording() as ledger:
            try:
                with located(place):
                    yield
            finally:
                self.report.add(ledger.found)
                self.reads.update(ledger.reads)

    def check_unused(self) -> None:
        """Call it once everything is drawn, so that it knows each picture and field that is asked for."""
        if not self.report.failed:
            check_fields(self.materials, self.drawings, self.reads, self.report)
        with recording() as ledger:
            self.materials.pictures.check_themes(read.name for read in self.reads if read.kind == "picture")
        # The cards that were left out may be the ones that use it.
        unsure = ["unused-picture"] if self.is_partial else []
        self.report.add(found for found in ledger.found if not found.is_allowed(unsure))
        self.reads.update(ledger.reads)

    def mark_doubted(self) -> None:
        """In a draft, each card that would have stopped a real print says so on its front."""
        doubts = [found for found in self.report.diagnostics if found.code in DOUBTS]
        named = {found.card for found in doubts}
        lines = {_line(found.place) for found in doubts}
        for name, piece in self.pieces.items():
            if name in named or lines & _lines([self.materials.cards[name]]):
                self.pieces[name] = _labelled(piece, "DRAFT", self.game.deck_of(self.materials.cards[name]).shape)

    def sources(self) -> dict[str, str]:
        """A checksum of the game's data, and of each file read so far."""
        game = self.game
        data = (
            game.title,
            [(deck.id, deck.size, deck.shape) for deck in game.decks],
            game.themes,
            game.values,
            [_checksum((card.front.name, card.back and card.back.name, card.fields)) for card in game.cards],
            [_without_places(rule) for rule in game.rules],
            {name: entry.stated for name, entry in game.art.items()},
            {name: [row.fields for row in rows.values()] for name, rows in game.tables.items()},
            game.icons,
        )
        sources = {"(data)": _checksum(data)}
        for name in sorted(read.name for read in self.reads if read.kind == "file"):
            if found := game.project.checksum(name):
                sources[name] = found
        return sources


def draw_game(game: Game, edition: Edition, only: Sequence[str] = (), draw: DrawFace | None = None) -> DrawnGame:
    """Raises only where drawing cannot go on at all. `only` names the cards to draw and check."""
    try:
        materials = Materials(game, edition)
    except CardgenError as error:
        if not game.diagnostics:
            raise
        raise CardgenError([*game.diagnostics, *error.diagnostics]) from None
    return draw_cards(materials, draw, only)


def draw_cards(materials: Materials, draw: DrawFace | None = None, only: Sequence[str] = ()) -> DrawnGame:
    """A caller that has kept drawings from before passes its own `draw`."""
    game = materials.game
    draw = draw or partial(checked_face, known=Scenes())
    cards = [card for card in game.cards if card.count]
    of_rows = Report()
    check_references(game, of_rows)
    found = [*game.diagnostics, *of_rows.diagnostics]
    if only:
        named = named_cards(game, only)
        elsewhere = _lines(card for card in cards if card.id not in named)
        cards = [card for card in cards if card.id in named]
        elsewhere -= _lines(cards)
        found = [one for one in found if _line(one.place) not in elsewhere]
    report = Report(game.allow, game.retold, final=not materials.edition.draft)
    report.add(found)
    check_total(game, report)
    needs = check_rules(game, report)
    pieces = _Pieces(materials)
    drawings: dict[tuple[str, Side], Drawing] = {}
    drawn = DrawnGame(materials, pieces, drawings, needs, report, set(), only)
    try:
        with closing(_drawn(materials, cards, draw)) as faces:
            for card, sides in zip(tracked(cards, msg("Drawing cards"), len(cards)), faces, strict=True):
                frames = []
                for side, drawing in zip(SIDES, sides, strict=True):
                    if drawing:
                        drawings[card.id, side] = drawing
                        frames.append(drawing.frame)
                        report.add(drawing.diagnostics)
                        drawn.reads.update(read for read in drawing.reads if read.kind not in ("card", "game"))
                pieces[card.id] = Piece(*frames)
    except CardgenError as error:
        raise CardgenError([*report.diagnostics, *error.diagnostics]) from None
    if materials.edition.mono and not report.failed:
        _keep_distinct(materials, pieces, report)
    check_backs(game, {name: piece.back for name, piece in pieces.items()}, drawn.faulty, _look_alike, report)
    return drawn


def named_cards(game: Game, names: Iterable[str]) -> dict[str, int]:
    """Each name is a card's id, a tag or a deck's id, for all its copies, or `NAME:N` for N of each."""
    held, known = {card.id: card.count for card in game.cards if card.count}, _names(game)
    wanted: dict[str, int] = {}
    for word in names:
        name, colon, copies = word.rpartition(":")
        if word in known or not colon:
            name, copies = word, ""
        if name not in known:
            message = msg("{game} has no card or tag '{name}'", game=game.id, name=name)
            raise WrongCall("only", message, did_you_mean(name, known))
        if name != word and not (copies.isdecimal() and len(copies) < 9 and int(copies)):
            message = msg("'{text}' is not a number of copies", text=copies)
            raise WrongCall("only", message, msg("write {name}:1 for one copy", name=name))
        for card in known[name]:
            so_far = wanted.get(card, 0)
            wanted[card] = so_far + int(copies) if copies else max(held[card], so_far)
    limits.CARDS.check(sum(wanted.values()))
    return {name: wanted[name] for name in held if name in wanted}


def _names(game: Game) -> dict[str, list[str]]:
    """The cards that each name stands for. An id beats a tag, and a tag beats a deck."""
    cards = [card for card in game.cards if card.count]
    tags: dict[str, list[str]] = {}
    decks: dict[str, list[str]] = {box.id: [] for box in game.boxes}
    for card in cards:
        if len(game.decks) > 1:
            decks.setdefault(card.deck, []).append(card.id)
        for tag in dict.fromkeys(card.tags):
            tags.setdefault(tag, []).append(card.id)
    return decks | tags | {card.id: [card.id] for card in cards}


def _drawn(materials: Materials, cards: list[Card], draw: DrawFace) -> Generator[list[Drawing | None], None, None]:
    """Each card's sides. The first cards open the templates, fonts and pictures, which any workers then share."""

    def sides(number: int) -> list[Drawing | None]:
        return [draw(materials, cards[number], side) for side in SIDES]

    alone = 2 * _BATCH if len(cards) > 8 * _BATCH else len(cards)
    first: list[Drawing] = []
    for number in range(alone):
        yield (drawings := sides(number))
        first += filter(None, drawings)
    shared = chain(first, [IDENTITY, materials.pictures.spool], _parts(drawing.frame for drawing in first))
    batch = min(max(len(cards) // 64, _BATCH), _LARGEST_BATCH)
    yield from each(sides, range(alone, len(cards)), batch, shared)


def _parts(items: Iterable[Item]) -> Iterator[object]:
    """What later cards may have in common with these. The PDF writer tells a font by its identity."""
    for item in items:
        yield item
        if isinstance(item, Frame | Group):
            yield from _parts(item.items)
        if isinstance(item, Text):
            yield item.font
        elif isinstance(item, Picture):
            yield item.raster


def _checksum(value: object) -> str:
    return checksum(repr(value).encode(errors="replace"))


def _without_places(rule: Rule) -> Rule:
    """A rule that has only moved to another line has not changed."""
    uses = tuple(use._replace(place=NOWHERE) for use in rule.uses)
    handouts = tuple(Named(handout.name) for handout in rule.handouts)
    return rule._replace(uses=uses, handouts=handouts, place=NOWHERE)


def _look_alike(one: Frame, other: Frame) -> bool:
    from cardgen.export.render import render_faces

    first, second = render_faces([one, other], 200, BLEED)
    return first == second


def _keep_distinct(materials: Materials, pieces: dict[str, Piece], report: Report) -> None:
    """Fronts that differ only in colour get their id printed on them. Any other loss in one ink is a warning alone."""
    from cardgen.check.one_ink import Pair, check_one_ink

    game = materials.game
    coloured = Materials(game, replace(materials.edition, ink="color"))
    for deck, side in product(game.decks, SIDES):
        cards = [card for card in game.cards_of(deck) if card.count]
        if not any(card.id in pieces for card in cards):
            continue
        drawings = [(card, drawing) for card in cards if (drawing := draw_face(coloured, card, side))]
        # A card that is printed alone must still differ from those in the pack that have the same words.
        words = {_words(drawing.frame) for card, drawing in drawings if card.id in pieces}
        pairs = []
        for card, drawing in drawings:
            if not drawing.failed and (card.id in pieces or _words(drawing.frame) in words):
                fields = tuple(read.field for read in drawing.reads if read[:2] == ("card", card.id))
                pairs.append(Pair(card, drawing.frame, getattr(pieces[card.id], side), fields))
        names = check_one_ink(pairs, side, report)
        for card_id in names.keys() & pieces.keys() if side == "front" else ():
            pieces[card_id] = _labelled(pieces[card_id], names[card_id], deck.shape)


def _labelled(piece: Piece, words: str, shape: str) -> Piece:
    """With a small stamp on its front, where that hides least."""
    face = piece.front
    stamp = name_stamp(words, face.size)
    return piece._replace(front=stamped(face, stamp, clear_point([face], face.size, shape, stamp.size)))


def _words(face: Frame) -> tuple[str, ...]:
    return tuple(item.string for item, _, _ in layers(face.items) if isinstance(item, Text))


def _line(place: Place) -> tuple[str, str, int]:
    return place.file, place.sheet, place.line


def _lines(cards: Iterable[Card]) -> set[tuple[str, str, int]]:
    """Where they were typed."""
    return {_line(place) for card in cards for place in (card.place, *card.places.values())}
