"""The rulebooks' worked examples, worked out again from the rules with none of the product's code."""

from collections import Counter
from itertools import product
from pathlib import Path

import pytest
import yaml

FOLDER = Path(__file__).parents[2] / "card_data" / "tontu"
CARDS = {card["id"]: card for card in yaml.safe_load((FOLDER / "cards.yaml").read_text("utf-8"))}
EXAMPLES = yaml.safe_load((FOLDER / "values.yaml").read_text("utf-8"))["examples"]
SWEETS = ["sugar", "chocolate"]


def payments(cards, request):
    """Every way to pay: for each material of the recipe, the cards given for it."""

    def ways(need):
        singles = [need, *SWEETS] if "sub" in CARDS[need]["tags"] else [need]
        return [[kind] for kind in singles] + [[kind] * 3 for kind in set(cards)]

    options = product(*map(ways, CARDS[request]["recipe"]))
    return [paid for paid in options if spent(paid) <= Counter(cards)]


def spent(paid):
    return Counter(kind for given in paid for kind in given)


def counted(bench, request):
    """The cards of the highest bid that this workbench can make."""
    kinds = CARDS[request]["recipe"] + SWEETS
    listed = Counter(kind for kind in bench if kind in kinds)
    offers = [listed - spent(given for given in paid if len(given) == 3) for paid in payments(bench, request)]
    return max(offers, key=Counter.total)


def test_each_bid_is_what_its_workbench_allows():
    example = EXAMPLES["bidding"]
    for player in example["players"].values():
        cards = counted(player["uses"] + player["spare"], example["request"])
        assert cards == Counter(player["uses"])


def test_the_highest_bidder_discards_the_recipe_and_one_more_than_the_next_bid():
    example = EXAMPLES["bidding"]
    winner, second, third = (player["uses"] for player in example["players"].values())
    assert len(winner) > len(second) > len(third)
    assert payments(winner[: len(second) + 1], example["request"])


def test_the_third_bidder_pays_for_the_base_with_three_alike_as_the_text_says():
    example = EXAMPLES["bidding"]
    third = list(example["players"].values())[2]
    assert [paid[0] for paid in payments(third["uses"] + third["spare"], example["request"])] == [third["spare"]]


def test_only_those_who_can_pay_play_janken():
    example = EXAMPLES["janken"]
    for player in example["players"].values():
        ways = [spent(paid) for paid in payments(player["uses"] + player["spare"], example["request"])]
        assert Counter(player["uses"]) in ways if player["uses"] else not ways
    able = [name for name, player in example["players"].items() if player["uses"]]
    assert example["winner"] in able
    assert len(able) > 1


def leaves(value):
    if isinstance(value, dict | list):
        return [leaf for inner in (value.values() if isinstance(value, dict) else value) for leaf in leaves(inner)]
    return [value]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_needs_no_more_cards_than_the_pack_holds(name):
    shown = Counter(leaf for leaf in leaves(EXAMPLES[name]) if leaf in CARDS)
    assert shown
    assert all(copies <= CARDS[card].get("count", 1) for card, copies in shown.items())
