"""A game's cards, drawn and checked. Every job that prints a game starts here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardgen.check.backs import check_backs
from cardgen.check.counts import Need, check_rules, check_total
from cardgen.check.references import check_references
from cardgen.impose.sheets import Piece
from cardgen.layout.compositor import Compositor
from cardgen.layout.stamps import name_stamp, stamped
from cardgen.model.diagnostics import NOWHERE, CardgenError, Report
from cardgen.model.edition import Edition
from cardgen.model.frame import Frame
from cardgen.model.game import Game, Named, Rule
from cardgen.model.progress import tracked
from cardgen.model.project import checksum
from cardgen.model.units import BLEED
from cardgen.text.markup import unmarked


@dataclass(frozen=True)
class Deck:
    """`pieces` has each card that the pack holds, by id. Faults are in `report`: nothing has stopped on them yet."""

    shop: Compositor
    pieces: Mapping[str, Piece]
    needs: tuple[Need, ...]

    @property
    def game(self) -> Game:
        return self.shop.game

    @property
    def report(self) -> Report:
        return self.shop.report

    @property
    def title(self) -> str:
        return unmarked(str(self.shop.translator.value(self.game.title, self.game.places["title"])))

    @property
    def sources(self) -> dict[str, str]:
        """A checksum of the game's data, and of each file read so far."""
        game = self.game
        data = (
            game.title,
            game.card_size,
            game.themes,
            game.values,
            [(card.front.name, card.back and card.back.name, card.fields) for card in game.cards],
            [_without_places(rule) for rule in game.rules],
        )
        return {
            "(data)": checksum(repr(data).encode(errors="replace")),
        }

    @property
    def counts(self) -> dict[str, int]:
        return {card.id: card.count for card in self.game.cards if card.count}


def draw_deck(game: Game, edition: Edition) -> Deck:
    """Raises only where drawing cannot go on at all."""
    report = Report()
    report.add(game.diagnostics)
    check_total(game, report)
    needs = check_rules(game, report)
    check_references(game, report)
    try:
        shop = Compositor(game, edition, report)
        cards = [card for card in game.cards if card.count]
        pieces = {
            card.id: Piece(shop.face(card, "front") or Frame(game.card_size), shop.face(card, "back"))
            for card in tracked(cards, "Drawing cards", len(cards))
        }
    except CardgenError as error:
        if not report.diagnostics:
            raise
        raise CardgenError([*report.diagnostics, *error.diagnostics]) from None
    if edition.mono and not report.failed:
        _keep_distinct(shop, pieces)
    check_backs(game, {name: piece.back for name, piece in pieces.items()}, shop.faulty, _look_alike, report)
    return Deck(shop, pieces, needs)


def _without_places(rule: Rule) -> Rule:
    """A rule that has only moved to another line has not changed."""
    uses = tuple(replace(use, place=NOWHERE) for use in rule.uses)
    handouts = tuple(Named(handout.name) for handout in rule.handouts)
    return replace(rule, uses=uses, handouts=handouts, place=NOWHERE)


def _look_alike(one: Frame, other: Frame) -> bool:
    from cardgen.export.render import render_faces

    first, second = render_faces([one, other], 200, BLEED)
    return first.tobytes() == second.tobytes()


def _keep_distinct(shop: Compositor, pieces: dict[str, Piece]) -> None:
    """Fronts that differ only in colour get their id printed on them. Backs cannot, so they get a warning alone."""
    coloured = Compositor(shop.game, replace(shop.edition, ink="color"), Report())
    for side in "front", "back":
        alike: dict[Frame | None, list[str]] = {}
        for name, piece in pieces.items():
            alike.setdefault(getattr(piece, side), []).append(name)
        for face, names in alike.items():
            if face is None or len(names) == 1:
                continue
            kinds = {coloured.face_by_id(name, side): name for name in reversed(names)}
            if len(kinds) == 1:
                continue
            listed = ", ".join(f"'{name}'" for name in [*reversed(kinds.values())][:4])
            message = f"the {side}s of {listed} differ only in colour"
            hint = "add a shape or a word that tells them apart, under `if: ink == 'mono'`"
            if side == "front":
                message += ", so in one ink each has its id printed on it"
                for name in names:
                    stamp = name_stamp(kinds[coloured.face_by_id(name, side)], face.size)
                    pieces[name] = pieces[name]._replace(front=stamped(face, stamp))
            shop.report.warn("one-ink", message, hint, shop.cards[names[0]].place)
