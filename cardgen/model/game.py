"""A game as loaded, in no particular language or theme."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cardgen.model.diagnostics import NOWHERE, Diagnostic, Place, WrongCall, did_you_mean
from cardgen.model.project import Project
from cardgen.model.units import Size

# The PDFs of card sheets, whose names no document may take.
CARD_FILES = ("cards", "cards-fronts", "cards-backs")


class Named(NamedTuple):
    """A name, and where it was typed."""

    name: str
    place: Place = NOWHERE


@dataclass(frozen=True)
class Card:
    """One kind of card. `fields` is what a template sees as `card`, and `places` says where each key was typed."""

    id: str
    count: int = 1
    tags: tuple[str, ...] = ()
    front: Named = field(default=Named("front"))
    back: Named | None = None
    two_sided: bool = False
    fields: Mapping[str, object] = field(default_factory=dict)
    place: Place = NOWHERE
    places: Mapping[str, Place] = field(default_factory=dict)


@dataclass(frozen=True)
class Use:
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


class Subset(NamedTuple):
    """A cut-down pack that has a name. `only` holds the ids or tags of the cards that it keeps."""

    id: str
    name: object
    only: tuple[str, ...]


@dataclass(frozen=True)
class Rule:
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


@dataclass(frozen=True)
class Reference:
    """A card field whose value lists other cards, all of which must carry `tag`."""

    field: str
    tag: str
    place: Place = NOWHERE


@dataclass(frozen=True)
class Document:
    id: str
    source: object
    title: object = ""
    margin: float = 14
    size: float = 10
    columns: int | None = None
    landscape: bool = False
    footer: bool = True
    min_paper: Size | None = None
    place: Place = NOWHERE


@dataclass(frozen=True)
class FontFamily:
    regular: str
    bold: str = ""
    index: int = 0
    bold_index: int | None = None
    place: Place = NOWHERE


@dataclass(frozen=True)
class Game:
    id: str
    title: object
    project: Project = field(compare=False, repr=False)
    card_size: Size
    cards: tuple[Card, ...]
    rules: tuple[Rule, ...] = ()
    total: int | None = None
    languages: tuple[str, ...] = ("ja",)
    themes: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    values: Mapping[str, object] = field(default_factory=dict)
    documents: tuple[Document, ...] = ()
    references: tuple[Reference, ...] = ()
    fonts: Mapping[str, FontFamily] = field(default_factory=dict)
    require_furigana: bool = False
    pack_mark: tuple[float, float] | None = None
    simulator: str = ""
    format: int = 1
    places: Mapping[str, Place] = field(default_factory=dict)
    # What loading found, kept so that it is reported together with what drawing finds.
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def folder(self) -> Path | None:
        """None for a game that is in a zip or in memory."""
        return self.project.folder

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
        raise WrongCall("unknown-rule", f"{self.id} has no rule '{rule_id}'", hint)
