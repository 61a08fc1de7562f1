"""The solver and the referee, against a brute force that shares no code with them.

The brute force lays out every row of cards, and leaves the order of working to Python's own parser.
"""

import ast
import math
import random
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, permutations, product

import pytest

from cardgen.games.negaimashite.pack import Pack, players_cards
from cardgen.games.negaimashite.solver import Solver, dead_ends, hands, judge
from cardgen.games.puzzles import unsolvable_share
from cardgen.load.game import load_game

NUMBERS = (0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9)
DRAWS = Counter(combinations(NUMBERS, 4))
OWN = Pack(NUMBERS, "++--*/", "()")
# A forbidden step gives NaN, which spoils whatever is made from it.
STEPS = {
    "Sub": lambda a, b: a - b if a >= b else math.nan,
    "Div": lambda a, b: a // b if b and a % b == 0 else math.nan,
    "join": lambda a, b: 10 * a + b if a else math.nan,
}


def as_code(node):
    if isinstance(node, ast.Name):
        return node.id if len(node.id) == 1 else f"join({node.id[0]}, {node.id[1]})"
    left, right, step = as_code(node.left), as_code(node.right), type(node.op).__name__
    return f"{step}({left}, {right})" if step in STEPS else f"({left} {'+' if step == 'Add' else '*'} {right})"


def layouts(symbols):
    for numbers in map(str.split, ("a b c d", "ab c d", "a bc d", "a b cd", "ab cd")):
        for signs in sorted(set(permutations(symbols, len(numbers) - 1))):
            for span in [None, *combinations(range(len(numbers)), 2)]:
                row = numbers.copy()
                if span:
                    row[span[0]], row[span[1]] = f"({row[span[0]]}", f"{row[span[1]]})"
                yield "".join(number + sign for number, sign in zip(row, (*signs, ""), strict=True))


@cache
def brute_force(symbols="++--*/"):
    """Every correct expression, by hand and answer."""
    rows = list(layouts(symbols))
    code = ", ".join(as_code(ast.parse(row, mode="eval").body) for row in rows)
    work_out = eval(f"lambda a, b, c, d: ({code},)", dict(STEPS))
    found = defaultdict(set)
    for hand in DRAWS:
        for order in set(permutations(hand)):
            cards = str.maketrans("abcd", "".join(map(str, order)))
            for row, value in zip(rows, work_out(*order), strict=True):
                if 1 <= value <= 10:
                    found[hand, value].add(row.translate(cards))
    return dict(found)


def reordered(node):
    """The same for expressions that differ only in the order of their terms or factors."""
    if isinstance(node, ast.Constant):
        return str(node.value)
    family = (ast.Add, ast.Sub) if isinstance(node.op, ast.Add | ast.Sub) else (ast.Mult, ast.Div)

    def links(node):
        if not isinstance(getattr(node, "op", None), family):
            return [f"{family[0].__name__}({reordered(node)})"]
        if isinstance(node.op, family[0]):
            return links(node.left) + links(node.right)
        return [*links(node.left), f"{family[1].__name__}({reordered(node.right)})"]

    return "".join(sorted(links(node)))


def test_a_player_holds_half_of_the_printed_pack():
    assert players_cards(load_game("negaimashite")) == OWN
    assert hands(OWN) == DRAWS
    assert len(DRAWS) == 283


@pytest.mark.parametrize("symbols", ["++--*/", "+-"])
def test_all_hands_and_answers_agree_with_brute_force(symbols):
    solver, expected = Solver(OWN._replace(operators=symbols)), brute_force(symbols)
    for hand in DRAWS:
        found = solver.by_answer(hand, range(1, 11))
        assert set(found) == {n for n in range(1, 11) if (hand, n) in expected}, hand
        assert sorted([*found, *solver.out_of_reach(hand, False)]) == list(range(1, 11))
        for answer, solutions in found.items():
            assert {solution.text for solution in solutions} <= expected[hand, answer]


def test_each_set_of_reorderings_is_listed_exactly_once():
    solver = Solver(OWN)
    for hand, answer in random.Random(1).sample(sorted(brute_force()), 200):
        listed = [reordered(ast.parse(found.text, mode="eval").body) for found in solver.solutions(hand, answer)]
        expected = {reordered(ast.parse(text, mode="eval").body) for text in brute_force()[hand, answer]}
        assert sorted(listed) == sorted(expected), (hand, answer)


def test_the_table_and_the_share_agree_with_brute_force():
    dead = [deal for deal in product(sorted(DRAWS), range(1, 11)) if deal not in brute_force()]
    table, share = dead_ends(OWN, False), unsolvable_share(OWN, False)
    assert [(hand, answer) for hand, answers in table.items() for answer in answers] == dead
    assert share == sum(DRAWS[hand] for hand, _ in dead) / 4950
    # The figures in docs/playtest.md.
    assert (len(dead), len(table), f"{share:.1%}") == (137, 85, "4.3%")


def test_the_simplest_comes_first():
    texts = [found.text for found in Solver(OWN).solutions((1, 2, 3, 4), 4)]
    assert texts[0] == "1+2+4-3"
    bracketed = ["(" in text for text in texts]
    assert bracketed == sorted(bracketed)
    assert bracketed[-1]


def test_the_referee_agrees_with_brute_force():
    chance, rows, verdicts = random.Random(2), list(layouts("+++---**//")), Counter()
    for _ in range(6000):
        cards = chance.sample(NUMBERS, 4)
        text = chance.choice(rows).translate(str.maketrans("abcd", "".join(map(str, cards))))
        made = [n for n in range(1, 11) if text in brute_force().get((tuple(sorted(cards)), n), ())]
        answer = made[0] if made else chance.randint(1, 10)
        breach = judge(OWN, cards, answer, text)
        assert (breach is None) == bool(made), text
        verdicts[breach and breach.rule] += 1
    assert set(verdicts) == {None, "answer", "negative", "remainder", "divide-by-zero", "leading-zero", "symbol-cards"}


@pytest.mark.parametrize("text", ["19-9*1", "１９ − ９ × １ ＝ １０", "（19ー9）÷1", "19-9x1=10"])
def test_the_referee_reads_what_people_type(text):
    assert judge(OWN, (1, 1, 9, 9), 10, text) is None


@pytest.mark.parametrize(
    ("hand", "text", "rule", "words"),
    [
        ("1199", "1+9", "all-numbers", "leaves out 1, 9"),
        ("1199", "1+9+2-2", "number-cards", "2, 2"),
        ("1199", "119-9", "two-digits", "119"),
        ("0119", "01+9*1", "leading-zero", "01"),
        ("1234", "1+2+3+4", "symbol-cards", "3 of '+'"),
        ("1234", "(1+4)*(3-2)", "symbol-cards", "2 of '('"),
        ("1199", "1-9+19", "negative", "1 − 9"),
        ("1199", "(1+1/9)*9", "remainder", "1 ÷ 9"),
        ("0119", "1+9+1/0", "divide-by-zero", "1 ÷ 0"),
        ("1199", "1+1+9-9", "answer", "makes 2"),
        ("1199", "19-9*1=9", "answer", "9 is written"),
        ("1199", "1(19-9)", "form", "an operator must come"),
        ("1199", "-9+19*1", "form", "a number must come"),
        ("1199", "(19-9*1", "form", "never closed"),
        ("1199", "19-9)*1", "form", "never opened"),
        ("1199", "19-9^1", "form", "no card shows"),
        ("1199", "19-9*1=ten", "form", "follow ="),
        ("1199", "", "form", "missing"),
        ("1199", "1+" * 100, "form", "longer"),
    ],
)
def test_the_referee_names_the_broken_rule(hand, text, rule, words):
    breach = judge(OWN, tuple(map(int, hand)), 10, text)
    assert breach.rule == rule
    assert words in breach.message


def test_the_referee_gives_a_verdict_on_any_row_of_cards():
    chance = random.Random(3)
    for _ in range(5000):
        text = "".join(chance.choices("1199+-*/()=0²٣", k=chance.randrange(9)))
        if judge(OWN, (1, 1, 9, 9), 10, text) is None:
            assert eval(text.partition("=")[0]) == 10
