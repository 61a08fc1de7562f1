"""The printed cards as play sees them, and how a request is paid and bid for.

A material is its index in `Deck.materials`, and a workbench is a count of each.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from cardgen.games.simulation import bad_field, field, place_of, tagged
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


class Payment(NamedTuple):
    """`singles` count in a bid. Each of `triples` is three identical cards, which count as none."""

    singles: list[int]
    triples: tuple[int, ...]


def payment(bench: Sequence[int], recipe: Recipe) -> Payment | None:
    """The cheapest way to pay, which also leaves the highest bid, or None if there is no way."""
    paid, missing = singles(bench, recipe)
    if not missing:
        return Payment(paid, ())
    if max(bench) < 3:
        return None
    triples = [kind for kind, held in enumerate(bench) if held >= 3 for _ in range(held // 3)]
    triples.sort(key=recipe.counted.__contains__)
    # Not simply the spare triples: x, x, x and sugar pay for A + x.
    for size in range(missing, min(len(triples), missing + len(paid)) + 1):
        for chosen in combinations(triples, size):
            rest = list(bench)
            for kind in chosen:
                rest[kind] -= 3
            others, short = singles(rest, recipe)
            if short <= size:
                return Payment(others, chosen)
    return None


def singles(bench: Sequence[int], recipe: Recipe) -> tuple[list[int], int]:
    """The cards that pay one for one, and how many materials are still missing."""
    cards: list[int] = []
    missing = subs = 0
    for kind, copies, sub in recipe.needs:
        if (held := bench[kind]) < copies:
            missing += copies - held
            subs += sub * (copies - held)
            copies = held
        cards += [kind] * copies
    for kind in recipe.stand_ins:
        if subs and bench[kind]:
            used = min(subs, bench[kind] - cards.count(kind))
            cards += [kind] * used
            subs -= used
            missing -= used
    return cards, missing


def bid(bench: Sequence[int], recipe: Recipe, paid: Payment) -> int:
    offer = 0
    for kind in recipe.counted:
        offer += bench[kind] - 3 * paid.triples.count(kind)
    return offer


def price(bench: Sequence[int], recipe: Recipe, paid: Payment, runner_up: int = -1) -> list[int]:
    """The cards to discard: the recipe, then spare copies until those that count beat the runner-up's bid."""
    cards = [*paid.singles, *paid.triples * 3]
    for _ in range(runner_up + 1 - len(paid.singles)):
        best, highest = 0, (False, 0)
        for kind in recipe.counted:
            # The kind with most to spare, but a stand-in only when nothing else is left.
            spare = bench[kind] - cards.count(kind)
            if spare and (rank := (kind not in recipe.stand_ins, spare)) > highest:
                best, highest = kind, rank
        cards.append(best)
    return cards
