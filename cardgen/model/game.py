"""A game as loaded, in no particular language or theme."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from cardgen.model.art import ArtEntry
from cardgen.model.lettering import FontFamily, Keyword, TextStyle
from cardgen.model.project import Project
from cardgen.model.units import Size
from cardgen.runtime.diagnostics import NOWHERE, Diagnostic, Place, WrongCall, did_you_mean
from cardgen.runtime.messages import Message, msg

Shape = Literal["card", "circle", "hexagon", "board", "box"]
# The deck of a game that lists no `decks`.
ONLY_DECK = "cards"
CARD_FILES = (ONLY_DECK, f"{ONLY_DECK}-fronts", f"{ONLY_DECK}-backs")
CHANGES_FILE = "changes"

# What a bundled template's file name starts with.
BUNDLED = "(bundled) "
_OF_ROOM = ("overflow", "shrunk", "off-card", "safe-zone", "covered")
# A bundled template cannot be edited, so these take the place of hints that ask for that.
_FOR_BUNDLED = {
    **dict.fromkeys(_OF_ROOM, msg("shorten the text, or use a larger `card_size` or a template of your own")),
    "markup-off": msg("take the signs out, or use a template of your own with `markup: true`"),
}


class Named(NamedTuple):
    """A name, and where it was typed."""

    name: str
    place: Place = NOWHERE


class Card(NamedTuple):
    """One kind of card. `fields` is what a template sees as `card`, and `places` says where each key was typed."""

    id: str
    count: int = 1  # type: ignore[assignment]
    tags: tuple[str, ...] = ()
    front: Named = Named("front")
    back: Named | None = None
    two_sided: bool = False
    fields: Mapping[str, object] = {}
    place: Place = NOWHERE
    places: Mapping[str, Place] = {}
    deck: str = ONLY_DECK
    # The field that a table's header leads to, by its `loosely` spelt name.
    aliases: Mapping[str, str] = {}

    def blamed(self, found: Diagnostic, field: str = "") -> Diagnostic:
        """A fault in a template, with this card and the place where its `field` was typed."""
        if found.file.startswith(BUNDLED) and found.code in _FOR_BUNDLED:
            found = replace(found, hint=_FOR_BUNDLED[found.code])
        return replace(found, card=self.id, card_place=self.places.get(field, self.place), field=field)


def loosely(name: str) -> str:
    """The one spelling of `Attack Power`, `attack-power` and `attack_power`, which a template can put after a dot."""
    folded = unicodedata.normalize("NFKC", name).lower()
    return "_".join(re.findall(r"[^\W_]+", folded)) or folded


class Component(NamedTuple):
    """Pieces of one size and shape, which print as one PDF. `front` and `back` are for cards with none of their own.

    A box has no cards. It `holds` other decks, and its `size` is the smallest face that covers each of theirs.
    """

    id: str
    size: Size
    shape: Shape = "card"
    total: int | None = None
    front: Named | None = None
    back: Named | None = None
    holds: tuple[str, ...] = ()
    place: Place = NOWHERE
    places: Mapping[str, Place] = {}

    @property
    def files(self) -> tuple[str, ...]:
        """The names that its PDFs may take, and no document can."""
        return self.id, f"{self.id}-fronts", f"{self.id}-backs"


class Use(NamedTuple):
    """One line of a rule's card list. `amount` is a whole number or an expression in `players`.

    `pile` names the face-down pile that the cards go into, if any. Lines with the same pile share it.
    """

    cards: tuple[str, ...]
    amount: str
    each: bool
    pile: str
    tag: str = ""
    place: Place = NOWHERE
    optional: bool = False
    deck: str = ""


class Subset(NamedTuple):
    """A cut-down pack that has a name. `only` holds the ids or tags of the cards that it keeps."""

    id: str
    name: object
    only: tuple[str, ...]


class Rule(NamedTuple):
    id: str
    players: range
    packs: int = 1
    uses: tuple[Use, ...] = ()
    name: object = ""
    handouts: tuple[Named, ...] = ()
    # The fewest who can play by `short_ruling`, where that is below `players`.
    short_players: int | None = None
    short_ruling: object = ""
    # The most who can play by `large_ruling`, where that is above `players`.
    large_players: int | None = None
    large_ruling: object = ""
    equipment: object = ""
    subsets: tuple[Subset, ...] = ()
    place: Place = NOWHERE

    def player_span(self, joint: str) -> str:
        """Such as `2`, or `3-6` with a hyphen for `joint`."""
        fewest, most = self.players[0], self.players[-1]
        return str(most) if fewest == most else f"{fewest}{joint}{most}"


class Reference(NamedTuple):
    """A card field whose value lists other cards, all of which must carry `tag`."""

    field: str
    tag: str
    place: Place = NOWHERE


class Document(NamedTuple):
    id: str
    source: object
    title: object = ""
    margin: float = 14
    size: float = 10
    columns: int | None = None
    landscape: bool = False
    footer: bool = True
    min_paper: Size | None = None
    teacher: bool = False
    place: Place = NOWHERE


class Meanings(NamedTuple):
    """How a game's files are read. `load` sets these from the format's number, and the defaults are the latest's."""

    # Italics, tags, bullets, styles and the glossary, beside bold, icons and furigana.
    full_markup: bool = True
    hyphenate_justified: bool = True
    # A text that only kerning or a fallback font makes too long may shrink a little below its `min_size`.
    shrink_when_kerned: bool = False
    # A column such as Qty is the count.
    count_headings: bool = True
    # A YAML list may use `generate`, and leave ids out.
    generated_cards: bool = True
    # In a table with an `id` column, a header is only put in lower case.
    exact_headers: bool = False
    # Fonts are limited in number, and one whose licence allows no outlines is refused.
    strict_fonts: bool = True
    # No id may be a Windows device's name, and no document may be called `changes`.
    reserved_names: bool = True


@dataclass(frozen=True)
class Game:
    id: str
    title: object
    project: Project = field(compare=False, repr=False)
    decks: tuple[Component, ...]
    # The cards of every deck, in the decks' order. No two have the same id.
    cards: tuple[Card, ...]
    rules: tuple[Rule, ...] = ()
    total: int | None = None
    languages: tuple[str, ...] = ("ja",)
    themes: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    values: Mapping[str, object] = field(default_factory=dict)
    documents: tuple[Document, ...] = ()
    references: tuple[Reference, ...] = ()
    art: Mapping[str, ArtEntry] = field(default_factory=dict)
    fonts: Mapping[str, FontFamily] = field(default_factory=dict)
    styles: Mapping[str, TextStyle] = field(default_factory=dict)
    glossary: Mapping[str, Keyword] = field(default_factory=dict)
    # The game's own marks for icons, each with its icon's name.
    icons: Mapping[str, str] = field(default_factory=dict)
    require_furigana: bool = False
    allow: tuple[str, ...] = ()
    pack_mark: tuple[float, float] | None = None
    simulator: str = ""
    # A stamp for the cards, which never counts as a change to them.
    version: str = ""
    meanings: Meanings = field(default=Meanings())
    places: Mapping[str, Place] = field(default_factory=dict)
    # What loading found, kept so that it is reported together with what drawing finds.
    diagnostics: tuple[Diagnostic, ...] = ()
    # How its files were read: encodings that were guessed, sheets that were skipped, what each column became.
    notes: tuple[Message, ...] = ()
    # Each row of each further table, by its key.
    tables: Mapping[str, Mapping[str, Card]] = field(default_factory=dict)
    # The codec that each table of text was read in.
    encodings: Mapping[str, str] = field(default_factory=dict)
    # For a game that was made from a list: puts a fault in the list's terms.
    retold: Callable[[Diagnostic], Diagnostic] | None = None

    @property
    def folder(self) -> Path | None:
        """None for a game that is in a zip or in memory."""
        return self.project.folder

    @property
    def card_size(self) -> Size:
        """The first deck's."""
        return next(deck.size for deck in self.decks if deck.shape != "box")

    @property
    def boxes(self) -> list[Component]:
        return [deck for deck in self.decks if deck.shape == "box"]

    def deck(self, deck_id: str) -> Component:
        for deck in self.decks:
            if deck.id == deck_id:
                return deck
        hint = did_you_mean(deck_id, (deck.id for deck in self.decks))
        raise WrongCall("unknown-deck", msg("there is no deck '{name}'", name=deck_id), hint)

    def deck_of(self, card: Card) -> Component:
        return self.deck(card.deck)

    def cards_of(self, deck: Component) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.deck == deck.id)

    @property
    def pack_size(self) -> int:
        """As counted, where `total` is as declared."""
        return sum(card.count for card in self.cards)

    def tagged(self, tag: str) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if tag in card.tags)

    def rule(self, rule_id: str) -> Rule:
        for rule in self.rules:
            if rule.id == rule_id:
                return rule
        hint = did_you_mean(rule_id, (rule.id for rule in self.rules))
        raise WrongCall("unknown-rule", msg("{game} has no rule '{rule}'", game=self.id, rule=rule_id), hint)
