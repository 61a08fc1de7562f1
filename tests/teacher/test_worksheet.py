"""Worksheets, read back from their PDFs and judged by the referee."""

import re
import shutil
from pathlib import Path

import pytest
from kit import characters, ink, pictures, run, texts

from cardgen import api
from cardgen.games.negaimashite.pack import as_printed, players_cards
from cardgen.games.negaimashite.solver import Solver, hands, judge
from cardgen.games.puzzles import puzzle_game
from cardgen.runtime import assets


def worksheet(*options):
    result = run("worksheet", *options)
    assert result.exit_code == 0, result.output
    assert "warning" not in result.output
    return [f"output/negaimashite/worksheet/{name}.pdf" for name in ("puzzles", "answers", "referee")]


def read_puzzles(pdf, page):
    """Each row's digits, from the cards' upper corners, and the answer after its equals sign."""
    chars = characters(pdf, page)
    signs = [char for char in chars if char[0] == "="]
    reach = (signs[1][2] - signs[0][2]) / 2
    rows = []
    for _, left, top, *_ in signs:
        digits = sorted((c for c in chars if c[0].isdigit() and abs(c[2] - top) < reach), key=lambda c: c[1])
        corners = [int(c[0]) for c in digits if c[1] < left and c[4] < top - reach / 4]
        rows.append((tuple(corners), int("".join(c[0] for c in digits if c[1] > left))))
    return rows


def read_key(pdf):
    parts = re.split(r"(?:Sheet|シート) (\d+)", "\n".join(texts(pdf)))[1:]
    rows = (re.findall(r"^\d (\d \d \d \d) (\S+) = (\d+)", part, re.M) for part in parts[1::2])
    return {
        int(number): [(tuple(map(int, hand.split())), int(answer), solution) for hand, solution, answer in found]
        for number, found in zip(parts[::2], rows, strict=True)
    }


def read_table(pdf):
    rows = re.findall(r"(\d \d \d \d) ((?:\d+,\s*)*\d+)", "\n".join(texts(pdf)))
    return {(tuple(map(int, hand.split())), int(answer)) for hand, answers in rows for answer in answers.split(",")}


def dead_ends(game=None, signs="+−×÷"):
    own = players_cards(api.load(game) if game else puzzle_game())
    own = own._replace(operators="".join(sign for sign in own.operators if as_printed(sign) in signs))
    solver, answers = Solver(own), range(1, 11)
    solved = {hand: solver.by_answer(hand, answers) for hand in hands(own)}
    return {(hand, answer) for hand in solved for answer in answers if not solved[hand].get(answer)}


@pytest.mark.parametrize(
    ("options", "signs"),
    [
        (["--difficulty", "hard"], "+−×÷"),
        (["--difficulty", "easy", "--operations", "+-", "--paper", "b5", "--ink", "mono", "--lang", "en"], "+−"),
        (["--operations", "＋×", "--paper", "200x145mm", "--theme", "sea", "--grade", "3"], "+×"),
        (["--grade", "2"], "+−"),
    ],
)
def test_the_key_solves_the_puzzles_as_printed(options, signs):
    puzzles, answers, referee = worksheet("--sheets", 9, "--seed", 42, *options)
    key, own, seen = read_key(answers), players_cards(puzzle_game()), set()
    assert len(texts(puzzles)) == len(key) == 9
    for page, text in enumerate(texts(puzzles)):
        rows = read_puzzles(puzzles, page)
        solutions = key[int(re.search(r"(?:Sheet|シート) (\d+)", text)[1])]
        assert rows == [row[:2] for row in solutions]
        for digits, answer, solution in solutions:
            assert judge(own, digits, answer, solution) is None
            assert set(solution) <= set(f"0123456789(){signs}")
        assert re.search("(seed|シード) 42", text)
        assert set(text) & set("+−×÷") == set(signs)
        seen |= set(rows)
    assert len(seen) == 9 * 6
    assert re.search("(seed|シード) 42", texts(answers)[0])
    assert read_table(referee) == dead_ends(signs=signs)
    assert set(texts(referee)[0]) & set("+−×÷") == set(signs)
    if "mono" in options:
        (picture,) = pictures(puzzles, pages=[0])
        assert ink(picture) < 0.15
        assert picture.getchannel("R").tobytes() == picture.getchannel("B").tobytes()


def test_the_seed_alone_picks_the_puzzles():
    first = read_key(worksheet()[1])
    Path("cardgen-printer.yaml").write_text("paper: b4\n")
    puzzles, answers, _ = worksheet("--lang", "en", "--sheets", 2)
    assert read_key(answers)[1] == first[1]
    assert pictures(puzzles, 25.4)[0].size == pytest.approx((257, 364), abs=1)
    assert read_key(worksheet("--seed", 2)[1]) != first


def test_an_edited_copy_gets_its_own_table_on_one_sheet():
    copy = shutil.copytree(assets.GAMES / "negaimashite", Path("copy"))
    # Three zeros each make many more hands that cannot be solved.
    for name, old, new in ("cards.yaml", "n0, count: 2", "n0, count: 6"), ("game.yaml", "total: 40", "total: 44"):
        (copy / name).write_text((copy / name).read_text("utf-8").replace(old, new), "utf-8")
    *_, referee = worksheet("copy", "--paper", "b5")
    assert len(texts(referee)) == 1 and read_table(referee) == dead_ends("copy") > dead_ends()


@pytest.mark.parametrize(
    ("options", "status", "says"),
    [
        (["tontu"], 1, "has no arithmetic puzzles"),
        (["--operations", "^"], 2, "use some of + - * /"),
        (["--sheets", 501], 1, "limit of 500"),
        (["--paper", "100x148mm"], 2, "--paper 145x200mm"),
    ],
)
def test_impossible_requests_write_nothing(options, status, says):
    result = run("worksheet", *options)
    assert (result.exit_code, says in result.output) == (status, True), result.output
    assert not Path("output").exists()
