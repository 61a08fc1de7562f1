"""`cardgen build` with no arguments, measured from its PDFs."""

from collections import Counter
from itertools import pairwise

import pytest
from kit import MM, pictures, reader, run
from PIL import ImageChops, ImageStat
from pypdf.generic import ContentStream

from cardgen import api

# Card size, sheets, columns and rows.
GAMES = {"negaimashite": ((63, 88), 5, 3, 3), "tontu": ((63, 63), 11, 3, 4)}


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    out = tmp_path_factory.mktemp("output")
    result = run("build", "--out", out)
    assert result.exit_code == 0 and "warning" not in result.stderr
    for name in "cards", "rulebook", "golf-scorecard", "rulebook-rookie", "rulebook-master":
        assert f"{name}.pdf" in result.stdout
    assert "10 pages  5 A4 sheets, two-sided" in result.stdout and "22 pages  11 A4 sheets" in result.stdout
    return out


def runs_of_ink(levels):
    """The middles of the dark stretches in a row of pixels, at 10 a millimetre."""
    dark = [index for index, level in enumerate(levels) if level < 200]
    return [(index + 0.5) / 10 for before, index in pairwise([-9, *dark]) if index - before > 2]


@pytest.mark.parametrize("game", GAMES)
def test_the_cut_marks_give_cards_of_true_size_in_the_middle_of_the_sheet(output, game):
    (width, height), sheets, columns, rows = GAMES[game]
    pdf = output / game / "cards.pdf"
    assert len(reader(pdf).pages) == 2 * sheets
    assert [float(side) / MM for side in reader(pdf).pages[0].mediabox[2:]] == pytest.approx([210, 297], abs=0.01)
    left, top = (210 - columns * width) / 2, (297 - rows * height) / 2
    for page in (page.convert("L") for page in pictures(pdf, 254, [0, 1])):
        across = runs_of_ink(page.getpixel((x, round(top * 10) - 42)) for x in range(page.width))
        down = runs_of_ink(page.getpixel((round(left * 10) - 42, y)) for y in range(page.height))
        assert across == pytest.approx([left + n * width for n in range(columns + 1)], abs=0.2)
        assert down == pytest.approx([top + n * height for n in range(rows + 1)], abs=0.2)


def origins(pdf, number):
    """Where each card's top left corner is put on a page, in mm."""
    found, depth = [], 0
    for operands, operator in ContentStream(pdf.pages[number].get_contents(), pdf).operations:
        depth += {b"q": 1, b"Q": -1}.get(operator, 0)
        if operator == b"cm" and depth == 2:
            found.append((round(operands[4] / MM, 2), round(-operands[5] / MM, 2)))
    return found


@pytest.mark.parametrize("game", GAMES)
def test_each_card_is_there_its_count_of_times_with_its_own_back_behind_it(output, game, tmp_path):
    (width, height), *_ = GAMES[game]

    def cut(pdf):
        document, pages = reader(pdf), pictures(pdf, 50.8)
        for number in range(0, len(pages), 2):
            places = origins(document, number)
            assert sorted(origins(document, number + 1)) == sorted((210 - width - x, y) for x, y in places)
            for x, y in places:
                sides = (pages[number], x), (pages[number + 1], 210 - width - x)
                yield [
                    page.crop([2 * n for n in (at + 3, y + 3, at + width - 3, y + height - 3)]).reduce(3)
                    for page, at in sides
                ]

    def distance(one, other):
        return sum(sum(ImageStat.Stat(ImageChops.difference(a, b)).sum) for a, b in zip(one, other, strict=True))

    # One of each kind, which puts nearly every card in another slot and beside other neighbours.
    cards = api.load(game).cards
    proofs = list(cut(api.build(game, tmp_path, only=[f"{card.id}:1" for card in cards]).files[0].path))
    assert len(proofs) == len(cards)
    printed = list(cut(output / game / "cards.pdf"))
    nearest = [min(range(len(cards)), key=lambda kind: distance(card, proofs[kind])) for card in printed]
    assert Counter(cards[kind].id for kind in nearest) == {card.id: card.count for card in cards}
    assert len(printed) == {"negaimashite": 40, "tontu": 121}[game]
