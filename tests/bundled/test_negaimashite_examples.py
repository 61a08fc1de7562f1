"""The rulebook's worked examples, played again here from the rules alone."""

import ast
import operator
from collections import Counter
from fractions import Fraction

import yaml

from cardgen.runtime.assets import GAMES

FOLDER = GAMES / "negaimashite"
VALUES = yaml.safe_load((FOLDER / "values.yaml").read_text(encoding="utf-8"))
CARDS = {card["id"]: card for card in yaml.safe_load((FOLDER / "cards.yaml").read_text(encoding="utf-8"))}
EXAMPLES = VALUES["examples"]
SIGNS = {"plus": operator.add, "minus": operator.sub, "times": operator.mul, "divide": operator.floordiv}
NODES = {ast.Add: ("+", operator.add), ast.Sub: ("−", operator.sub), ast.Mult: ("×", operator.mul)}
NODES[ast.Div] = "÷", Fraction


def held(cards, packs=1):
    """Whether `packs` packs hold these ids and numbers."""
    wanted = Counter(card if isinstance(card, str) else f"n{card}" for card in cards)
    return all(count <= CARDS[card].get("count", 1) * packs for card, count in wanted.items())


def worked(node, steps):
    if isinstance(node, ast.Constant):
        return node.value
    left, right = worked(node.left, steps), worked(node.right, steps)
    sign, function = NODES[type(node.op)]
    steps.append([left, sign, right, function(left, right)])
    return steps[-1][-1]


def test_the_expression_makes_its_answer_with_one_players_cards():
    example = EXAMPLES["race"]
    cards = [CARDS[name] for name in example["cards"]]
    text = "".join(str(card.get("value", card.get("sign"))) for card in cards).translate(str.maketrans("−×÷", "-*/"))
    steps = []
    assert worked(ast.parse(text, mode="eval").body, steps) == example["answer"]
    assert steps == example["steps"]
    assert all(result >= 0 and result == int(result) for *_, result in steps)
    assert 1 <= example["answer"] <= 10
    assert sum("value" in card for card in cards) == 4
    assert held([card["id"] for card in cards if "bracket" not in card["tags"]], packs=0.5)
    assert text.count("(") == 1


def test_the_card_given_away_makes_21():
    example = EXAMPLES["twenty_one"]
    hand = [*example["hand"], example["drawn"]]
    assert len(hand) == len(example["other_hand"]) + 1 == 4
    assert sum(hand) != 21
    assert example["given"] in hand
    assert sum(example["other_hand"]) + example["given"] == 21
    assert held(hand + example["other_hand"])


def test_the_circle_reaches_a_multiple_of_ten_only_at_its_end():
    total, turns = EXAMPLES["circle"]["first"], EXAMPLES["circle"]["turns"]
    assert held([total, *(turn[key] for turn in turns for key in ("sign", "number"))])
    for turn in turns:
        total = SIGNS[turn["sign"]](total, turn["number"])
        assert total == turn["result"] >= 0
        assert (total > 0 and total % 10 == 0) == (turn is turns[-1])


def test_the_golf_hole_has_a_forced_ob_and_ends_on_its_length():
    hole = EXAMPLES["golf"]
    honour, other, strokes = hole["honour"], hole["other"], hole["strokes"]
    assert honour["shown"] > other["shown"]
    length = 10 * other["kept"] + honour["kept"]
    total = other["shown"]
    for stroke in strokes:
        play = SIGNS[stroke["sign"]]
        if "hand" in stroke:
            assert len(stroke["hand"]) == 4
            assert all(play(total, number) < 0 for number in stroke["hand"])
        else:
            total = play(total, stroke["number"])
        assert total == stroke["result"]
        assert (total == length) == (stroke is strokes[-1])
    assert "hand" in strokes[0]


def test_the_par_table_and_cap_are_the_published_ones():
    pars = [row["par"] for row in VALUES["pars"] for _ in range(row["shortest"], row["longest"] + 1)]
    assert pars == [3] * 21 + [4] * 30 + [5] * 49
    assert VALUES["cap"] == 3
