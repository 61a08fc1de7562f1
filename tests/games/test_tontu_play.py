from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement, permutations, product
from random import Random

import pytest

from cardgen.games.playtest import plan
from cardgen.games.simulation import share
from cardgen.games.tontu.deck import Present, bid, payment, price, read_deck, singles
from cardgen.games.tontu.table import MODES, Outlooks, Play, failures, score
from cardgen.load.game import load_game

GAME = load_game("tontu")
DECK = read_deck(GAME)
PRESENTS = {present.kind: present for present in DECK.presents}
BLOCKS = PRESENTS["blocks"]  # wood and paint
OUTLOOKS = {rule: Outlooks(DECK, mode.ritual == "bids") for rule, mode in MODES.items()}
SEATINGS = [(rule, players) for rule in MODES for players in range(3, 7)]


def bench(cards):
    return [cards.split().count(name) for name in DECK.materials]


def with_counts(**counts):
    return replace(GAME, cards=tuple(card._replace(count=counts.get(card.id, card.count)) for card in GAME.cards))


def play(game, rule, players, games):
    (trial,) = (trial for trial in plan(game)[0] if (trial.rule.id, trial.players) == (rule, players))
    findings = trial.play(games, seed=1)
    return {figure.id: figure for figure in findings.figures}, findings


def contest(*benches, rule="master-jikkuri", idle_rounds=0):
    """How many presents each makes, and how many cards each is left with."""
    table = Play(DECK, MODES[rule], len(benches), Random(1), OUTLOOKS[rule])
    table.idle_rounds = idle_rounds
    for player, cards in zip(table.players, benches, strict=True):
        for name in cards.split():
            player.gain(DECK.materials.index(name))
    table.settle(BLOCKS, [(player, payment(player.bench, BLOCKS.recipe)) for player in table.players])
    return [(len(player.made), sum(player.bench)) for player in table.players]


@pytest.mark.parametrize(("rule", "players"), SEATINGS)
def test_the_bundled_deck_passes_the_check(rule, players):
    figures, findings = play(GAME, rule, players, 2000)
    assert figures["broke_down"].samples == 2000
    assert figures["ran_out"].value + figures["stalled"].value < 0.005
    assert len(findings.presents) == 21
    assert min(present.value for present in findings.presents) >= 0.9
    assert findings.failures == ()


def test_a_starved_deck_fails_the_same_check():
    starved = with_counts(wood=6, cloth=6, tin=6, paint=8, string=8, wheel=8, sugar=2, chocolate=2)
    figures, findings = play(starved, "master-jikkuri", 6, 200)
    assert figures["rounds"].value >= 1  # it can be set up, so counting cards would pass it
    assert figures["ran_out"].value > 0.005
    assert "run out" in findings.failures[0]


def test_a_present_that_cannot_be_paid_for_stalls_play_and_is_named():
    # Eight of a kind that the deck lacks take 24 cards.
    cards = tuple(
        card._replace(fields={**card.fields, "recipe": ["tin"] * 8}) if card.id.startswith("robot") else card
        for card in with_counts(tin=0).cards
    )
    figures, findings = play(replace(GAME, cards=cards), "rookie", 3, 200)
    assert figures["stalled"].value > 0.1
    assert "robot (" in findings.failures[1]


def test_the_check_holds_at_its_limits():
    def outcomes(hits):
        return share("drum", "", [True] * hits + [False] * (2000 - hits))

    assert failures(outcomes(9), [outcomes(1800)]) == ()
    assert len(failures(outcomes(10), [outcomes(1799)])) == 2


@pytest.mark.parametrize(("rule", "players"), SEATINGS)
@pytest.mark.parametrize("deck", [DECK, DECK._replace(pile=DECK.pile[::2])], ids=["bundled", "starved"])
def test_cards_are_conserved_at_every_turn(deck, rule, players):
    for seed in range(3):
        table = Play(deck, MODES[rule], players, Random(seed), OUTLOOKS[rule])
        for _ in table.turns():
            hands = [player.hand for player in table.players]
            made = [present for player in table.players for present in player.made]
            loose = [*table.pile, *table.discards, *table.spaces, *(card for hand in hands for card in hand)]
            benches = [kind for one in table.players for kind, count in enumerate(one.bench) for _ in range(count)]
            assert sorted(loose + benches) == sorted(deck.pile)
            assert Counter(table.unmade + made) == Counter(table.requested)
            assert len({len(hand) for hand in hands}) == 1
            for player, recipe in product(table.players, deck.recipes):
                assert player.triples == sum(count // 3 for count in player.bench)
                remembered = player.outlook.paid[recipe.number].singles, player.outlook.missing[recipe.number]
                assert remembered == singles(player.bench, recipe)
            assert len(table.requests) <= players - 2
        assert len(table.requested) == 5 * players
        assert Counter(table.requested + ((table.santa,) if table.santa else ())) <= Counter(deck.presents)
        assert table.rounds or table.ran_out


def test_a_master_game_ends_a_round_after_the_last_request_is_laid_out():
    cut_short = 0
    for seed in range(100):
        table = Play(DECK, MODES["master-jikkuri"], 4, Random(seed), OUTLOOKS["master-jikkuri"])
        # A turn's refill comes after its pause, so the last turn with a request in the pile lays it out.
        laid_out = [table.rounds for _ in table.turns() if table.request_pile][-1]
        assert table.rounds <= laid_out + 1
        if table.unmade:
            assert table.rounds == laid_out + 1
            cut_short += 1
    assert cut_short


@pytest.mark.parametrize(
    ("cards", "offer", "cost"),
    [
        ("wood paint", 2, 2),
        ("wood sugar", 2, 2),
        ("wood wood paint paint paint chocolate cloth", 6, 2),
        ("wood tin tin tin", 1, 4),
        ("paint paint paint sugar", 1, 4),
        ("sugar sugar sugar paint", 1, 4),
        ("tin tin tin cloth cloth cloth", 0, 6),
    ],
)
def test_bids_and_prices(cards, offer, cost):
    paid = payment(bench(cards), BLOCKS.recipe)
    assert (bid(bench(cards), BLOCKS.recipe, paid), len(price(bench(cards), BLOCKS.recipe, paid))) == (offer, cost)


@pytest.mark.parametrize("kind", ["blocks", "guitar"])
def test_payment_agrees_with_trying_every_way(kind):
    recipe = PRESENTS[kind].recipe
    wood, tin, paint, string, sugar = map(DECK.materials.index, ("wood", "tin", "paint", "string", "sugar"))

    def cheapest(held, needs):
        if not needs:
            return 0
        ways = [[needs[0]], *([card] * 3 for card in held), *([[sugar]] if needs[0] != wood else [])]
        costs = (len(way) + cheapest(held - Counter(way), needs[1:]) for way in ways if Counter(way) <= held)
        return min(costs, default=99)

    for cards in combinations_with_replacement((wood, tin, paint, string, sugar), 7):
        held = [cards.count(each) for each in range(8)]
        paid, best = payment(held, recipe), cheapest(Counter(cards), [need[0] for need in recipe.needs])
        assert (len(price(held, recipe, paid)) if paid else 99) == min(best, 99), cards


def test_sugar_is_no_base_material():
    assert payment(bench("sugar chocolate paint"), BLOCKS.recipe) is None


def test_the_highest_bid_discards_one_more_than_the_runner_up():
    assert contest("wood wood paint paint paint", "wood paint paint") == [(1, 1), (0, 3)]


def test_a_tie_makes_nothing_until_a_round_has_passed_with_no_present():
    equal = ("wood paint paint", "wood wood sugar", "wood paint")
    assert contest(*equal) == [(0, 3), (0, 3), (0, 2)]
    *tied, lowest = contest(*equal, idle_rounds=1)
    assert (sorted(tied), lowest) == ([(0, 3), (1, 0)], (0, 2))


@pytest.mark.parametrize("rule", ["rookie", "master-tekipaki"])
def test_without_bids_the_winner_pays_only_the_recipe(rule):
    assert sorted(contest("wood paint paint", "wood wood paint", rule=rule)) == [(0, 3), (1, 1)]


def test_scores():
    town, forest, harbour = (Present("", place, BLOCKS.recipe) for place in ("town", "forest", "harbour"))
    assert [score([town] * count, None) for count in range(6)] == [0, 1, 3, 6, 10, 15]
    assert score([town, town, forest], santa=harbour) == 4
    assert {score(order, santa=town) for order in permutations([town, town, forest, harbour])} == {3 + 1 + 1 + 2 + 2}


def test_three_players_would_stall_without_the_ruling_on_ties():
    class NoJanken(Play):
        def settle(self, request, claims):
            idle, self.idle_rounds = self.idle_rounds, 0
            made = super().settle(request, claims)
            self.idle_rounds = idle
            return made

    rule = "master-jikkuri"
    tables = [NoJanken(DECK, MODES[rule], 3, Random(seed), OUTLOOKS[rule]) for seed in range(2000)]
    for table in tables:
        list(table.turns())
    assert round(sum(table.stalled for table in tables) / 2000, 2) == 0.16  # as docs/playtest.md says
