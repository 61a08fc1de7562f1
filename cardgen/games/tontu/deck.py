"""The printed cards, as play sees them. A material is its index in `Deck.materials`."""

from collections import Counter
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from cardgen.games.reading import bad_field, field, place_of, tagged
from cardgen.model.game import Card, Game
from cardgen.model.values import in_language, names_in
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Report, did_you_mean
from cardgen.runtime.messages import msg

LONGEST_RECIPE = 8
Needs: TypeAlias = tuple[tuple[int, int, bool], ...]
_ROLES = ("base", "sub", "stand-in")


class Recipe:
    """`needs` holds (material, copies, whether it is a sub material). `counted` is what counts in a bid.

    `number` is its place in `Deck.recipes`.
    """

    def __init__(self, number: int, needs: Needs, stand_ins: Sequence[int]) -> None:
        kinds = [kind for kind, _, _ in needs]
        self.number = number
        self.needs = needs
        self.stand_ins = tuple(stand_ins) if any(sub for _, _, sub in needs) else ()
        self.counted = tuple(dict.fromkeys((*kinds, *self.stand_ins)))
        # A workbench's count of each of `counted`. The repeat makes itemgetter give a tuple for a single one too.
        self.counts_in: Callable[[Sequence[int]], tuple[int, ...]] = itemgetter(*self.counted, kinds[0])


class Present(NamedTuple):
    kind: str
    destination: str
    recipe: Recipe


class Deck(NamedTuple):
    materials: tuple[str, ...]
    pile: tuple[int, ...]
    presents: tuple[Present, ...]
    recipes: tuple[Recipe, ...]


def read_deck(game: Game, packs: int = 1) -> Deck:
    limits.CARDS.check(packs * game.pack_size, place_of(game, "cards"))
    materials = tagged(game, "material")
    report = Report()
    for card in materials:
        if sum(role in card.tags for role in _ROLES) != 1:
            message = msg("a material needs exactly one of the tags {tags}", tags=", ".join(_ROLES))
            place = card.places.get("tags", card.place)
            report.error("simulator-tag", message, msg("such as `tags: [material, sub]`"), place, card.id)
    presents: list[Present] = []
    recipes: dict[Needs, Recipe] = {}
    stand_ins = [kind for kind, material in enumerate(materials) if "stand-in" in material.tags]
    for card in tagged(game, "present"):
        with report.catching(card=card.id):
            kind, destination = _word(game, card, "kind", "drum"), _word(game, card, "destination", "town")
            needs = _needs(card, materials)
            recipe = recipes.setdefault(needs, Recipe(len(recipes), needs, stand_ins))
            presents += [Present(kind, destination, recipe)] * card.count * packs
    report.stop_on_errors()
    pile = tuple(index for index, card in enumerate(materials) for _ in range(card.count * packs))
    return Deck(tuple(card.id for card in materials), pile, tuple(presents), tuple(recipes.values()))


def _word(game: Game, card: Card, name: str, example: str) -> str:
    return str(in_language(field(card, name, example), game.languages[0]))


def _needs(card: Card, materials: tuple[Card, ...]) -> Needs:
    names = names_in(field(card, "recipe", "[wood, paint]"))
    if not 1 <= len(names) <= LONGEST_RECIPE:
        message = msg("the recipe lists {count} materials", count=len(names))
        raise bad_field(card, "recipe", message, msg("list from 1 to {most}", most=LONGEST_RECIPE))
    ids = [material.id for material in materials]
    for name in names:
        if name not in ids:
            raise bad_field(card, "recipe", msg("'{name}' is not a material", name=name), did_you_mean(name, ids))
    copies = Counter(map(ids.index, names))
    return tuple((kind, count, "sub" in materials[kind].tags) for kind, count in copies.items())
