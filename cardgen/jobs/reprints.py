"""A build compared with an earlier one: the last in the same folder, or a recorded version."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cardgen.jobs.changes import (
    Changes,
    Digests,
    Holdings,
    compare,
    differ_only_in,
    holdings_of,
    read_holdings,
    taking_out,
)
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import DrawnGame, draw_cards, draw_game
from cardgen.jobs.versions import is_stamped, open_version
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.load.ids import name_of
from cardgen.model.game import Component
from cardgen.model.printer import Printer
from cardgen.model.values import in_language
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import joined, msg
from cardgen.template.scope import theme_chain
from cardgen.text.markup import unmarked

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset

_ANY_VERSION = "0"


class LastBuild(NamedTuple):
    """What the last build into `folder` recorded, and when it was made. Both are empty if there was none."""

    folder: str = ""
    when: str = ""
    record: Mapping[str, object] = {}

    @property
    def holdings(self) -> Holdings:
        return read_holdings(self.record.get("printed"))


class Comparison(NamedTuple):
    changes: Changes
    notes: list[str]


def unstamped_holdings(drawn: DrawnGame) -> Holdings:
    """The cards as they look without their version stamp, which does not count as a change."""
    return _restamped(drawn, _ANY_VERSION)


def holdings_left_out(drawn: DrawnGame, decks: Collection[str]) -> Holdings:
    """As `unstamped_holdings`, for those decks' cards that the job did not draw. They are not checked."""
    names = [card.id for card in drawn.game.cards if card.count and card.deck in decks and card.id not in drawn.pieces]
    return unstamped_holdings(draw_game(drawn.game, drawn.materials.edition, names, draw_face)) if names else {}


def _restamped(drawn: DrawnGame, version: str) -> Holdings:
    """The cards as they would look with another stamp. One whose version decides more than that stays as it is."""
    own = holdings_of(drawn)
    if not is_stamped(drawn) or version == drawn.game.version:
        return own
    only = list(drawn.pieces) if drawn.is_partial else []
    materials = Materials(replace(drawn.game, version=version), drawn.materials.edition)
    # No picture or font depends on the stamp, so none is opened twice.
    materials.pictures, materials.fonts = drawn.materials.pictures, drawn.materials.fonts
    other = draw_cards(materials, draw_face, only)
    looks = holdings_of(other)
    for name, piece in drawn.pieces.items():
        sides = zip(piece, other.pieces[name], strict=True)
        if all(differ_only_in(one, two, drawn.game.version, version) for one, two in sides if one and two):
            own[name] = looks[name]
    return own


def edition_name(drawn: DrawnGame) -> str:
    """The language and the theme, as they are once the defaults are filled in."""
    edition = replace(drawn.materials.edition, ink="color")
    return f"{drawn.materials.language}, {theme_chain(drawn.game, edition)[-1]}"


def since_last_build(holdings: Holdings, last: LastBuild) -> Comparison:
    old = last.holdings
    changes = compare(old, holdings)
    if not old:
        note = msg(
            "There is no earlier build in {folder} to compare with, so every card is printed.", folder=last.folder
        )
        return Comparison(changes, [note])
    note = msg("Compared with the last build into {folder}, made {when}.", folder=last.folder, when=last.when)
    return Comparison(changes, [note, *taking_out(changes, old, holdings, {})])


def since_version(drawn: DrawnGame, name: str, printer: Printer, documents: "Mapping[str, Typeset]") -> Comparison:
    """The version is drawn again beside today's game, with today's stamp, so only the game's own changes show."""
    then = open_version(drawn.game, name)
    try:
        earlier = draw_game(then, drawn.materials.edition, draw=draw_face)
    except CardgenError as error:
        cause = next(found for found in error.diagnostics if found.severity == "error")
        message = msg("version '{name}' cannot be drawn in this edition: {cause}", name=name, cause=cause.message)
        raise Fault("version", message, msg("choose an edition that it has, or print the whole game")) from None
    left_out = drawn.counts.keys() - drawn.pieces.keys()
    old = {card: held for card, held in _restamped(earlier, drawn.game.version).items() if card not in left_out}
    new = holdings_of(drawn)
    changes = compare(old, new)
    names = {card: _name(earlier, card) for card in changes.taken_out}
    notes = [msg("Compared with version {name}.", name=name), *taking_out(changes, old, new, names)]
    if changes.printed and is_stamped(drawn) and drawn.game.version == then.version:
        message = msg("the new cards carry the same stamp as the old ones, '{stamp}'", stamp=then.version)
        hint = msg("record a new version first, with `cardgen version`")
        drawn.report.warn("same-version", message, hint, drawn.game.places.get("version", drawn.game.places["id"]))
    if then.version != drawn.game.version and (then.documents or then.boxes):
        earlier = draw_game(replace(then, version=drawn.game.version), drawn.materials.edition, draw=draw_face)
    renewed = _changed_documents(set_documents(earlier, printer), documents)
    renewed += _changed_boxes(earlier, drawn, printer)
    if renewed:
        notes.append(msg("These have changed too: {files}.", files=joined(renewed)))
    return Comparison(changes, notes)


def _changed_documents(old: "Mapping[str, Typeset]", new: "Mapping[str, Typeset]") -> list[str]:
    looks = Digests()

    def pages(document: "Typeset") -> list[str]:
        return [looks.of(page.frame) for page in document.pages]

    return [f"{name}.pdf" for name in new if name not in old or pages(old[name]) != pages(new[name])]


def _changed_boxes(earlier: DrawnGame, drawn: DrawnGame, printer: Printer) -> list[str]:
    """A box changes with its art, and with the size and number of what it holds."""
    if not drawn.game.boxes:
        return []
    from cardgen.jobs.boxes import draw_box

    looks = Digests()

    def panels(either: DrawnGame, box: Component) -> list[str]:
        return [looks.of(panel) for panel in draw_box(either, box, printer).values()]

    old = {box.id: panels(earlier, box) for box in earlier.game.boxes}
    sound = [box for box in drawn.game.boxes if box.id not in drawn.faulty_boxes]
    return [f"{box.id}.pdf" for box in sound if panels(drawn, box) != old.get(box.id)]


def _name(drawn: DrawnGame, card: str) -> str:
    """What a person would know an old card by."""
    with suppress(CardgenError):
        name = in_language(name_of(drawn.materials.cards[card]), drawn.materials.language)
        if isinstance(name, str) and name.strip():
            return " ".join(unmarked(name, drawn.materials.dialect).split())[:60]
    return card
