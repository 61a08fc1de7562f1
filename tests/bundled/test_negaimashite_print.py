"""ねがいましては!! as printed: its PDFs, read back."""

import re
from collections import Counter
from functools import cache
from itertools import groupby

import kit
import pytest
from PIL import ImageChops, ImageOps

from cardgen import api
from cardgen.games.negaimashite.pack import players_cards
from cardgen.games.puzzles import unsolvable_share

FILES = "cards", "rulebook", "golf-scorecard", "score-slips", "lessons"
RULES = {"Negaimashite wa": 40, "Twenty-one": 24, "The magic circle of tens": 36, "Go for pro golf": 68}
DIGITS = [0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 9, 9]
# Paper, language, theme, ink and school year. Between them they have each choice, and each language in each ink.
FOREST = "a4", "ja", "forest", "color", None
SEA = "a4", "ja", "sea", "color", None
YEAR_THREE = "a3", "ja", "forest", "mono", 3
MONO = "a4", "en", "forest", "mono", None
EDITIONS = [
    FOREST,
    SEA,
    MONO,
    ("letter", "ja", "sea", "mono", None),
    ("b5", "en", "sea", "color", None),
    ("b4", "en", "forest", "color", None),
    YEAR_THREE,
]
each_edition = pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: "-".join(map(str, edition)))
# Pixels to the mm, chosen so that every cut falls between pixels.
SCALE = 4
# A hair under, as the renderer rounds a page's size up.
DPI = 25.4 * SCALE - 0.001


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def build(edition):
        paper, lang, theme, ink, grade = edition
        out = tmp_path_factory.mktemp("negaimashite")
        choices = api.Edition(lang=lang, theme=theme, ink=ink, grade=grade)
        result = api.build("negaimashite", out, edition=choices, printer=api.Printer(paper=paper))
        return {name: out / "negaimashite" / f"{name}.pdf" for name in FILES} | {"warnings": result.warnings}

    return build


@pytest.fixture(scope="module")
def cut(built):
    """The 40 fronts and 40 backs of an A4 edition."""

    @cache
    def cards(edition):
        pages = kit.pictures(built(edition)["cards"], DPI)

        def card(index, back):
            sheet, slot = divmod(index, 9)
            x, y = 10.5 + 63 * (2 - slot % 3 if back else slot % 3), 16.5 + 88 * (slot // 3)
            return pages[2 * sheet + back].crop([round(SCALE * mm) for mm in (x, y, x + 63, y + 88)])

        return [[card(index, back) for index in range(40)] for back in (0, 1)]

    return cards


def difference(one, other):
    """The mean difference, from 0 to 1."""
    return 1 - kit.ink(ImageChops.difference(one, other))


def edge_colours(card, width):
    """The outermost millimetre is left out, as marks may reach it."""
    near, far, (right, bottom) = SCALE, round(width * SCALE), card.size
    strips = [
        (near, near, right - near, far),
        (near, bottom - far, right - near, bottom - near),
        (near, near, far, bottom - near),
        (right - far, near, right - near, bottom - near),
    ]
    return {colour for strip in strips for _, colour in card.crop(strip).getcolors(1 << 16)}


def chapters(pdf):
    reader = kit.reader(pdf)
    return {
        mark.title: reader.get_destination_page_number(mark) for mark in reader.outline if not isinstance(mark, list)
    }


@each_edition
def test_it_builds_with_no_warning_and_no_scrap_of_a_page(built, edition):
    files = built(edition)
    assert not files["warnings"]
    assert [len(kit.reader(files[name]).pages) for name in FILES[1:]] == [7 if edition[0] == "b5" else 6, 4, 3, 4]
    for page in kit.pictures(files["rulebook"], 25.4):
        above_footer = ImageOps.invert(page.crop((0, 0, page.width, page.height - 18)))
        assert above_footer.getbbox()[3] > page.height / 2


@pytest.mark.parametrize("edition", [edition for edition in EDITIONS if edition[3] == "mono"], ids=lambda e: e[0])
def test_one_ink_is_black_on_white_and_light(built, edition):
    for name in FILES:
        for page in kit.pictures(built(edition)[name], 72):
            red, green, blue = page.split()
            assert red == green == blue
            assert 0.01 < kit.ink(page) < 0.15


@pytest.mark.parametrize("edition", [FOREST, SEA], ids=["forest", "sea"])
def test_fronts_share_one_plain_edge_and_so_do_backs(cut, edition):
    fronts, backs = cut(edition)
    assert len({colour for card in fronts for colour in edge_colours(card, 4.25)}) == 1
    assert len({colour for card in backs for colour in edge_colours(card, 5)}) == 1


def test_the_themes_differ_on_every_front_and_on_no_back(cut):
    (forest, forest_backs), (sea, sea_backs) = cut(FOREST), cut(SEA)
    assert all(difference(one, other) > 0.05 for one, other in zip(forest, sea, strict=True))
    assert sea_backs == forest_backs


@pytest.mark.parametrize("edition", [FOREST, MONO], ids=["colour", "mono"])
def test_hidden_backs_are_alike_either_way_up(cut, edition):
    backs = cut(edition)[1]
    for pile in backs[:24], backs[24:36]:
        assert all(difference(pile[0], card) < 0.02 for card in pile)
        assert difference(pile[0], pile[0].rotate(180)) < 0.03
    assert difference(backs[0], backs[24]) > 0.06


def test_the_beads_show_each_number(cut):
    def counted(card, y):
        return card.getpixel((round(11.4 * SCALE), round(y * SCALE))) == (0, 0, 0)

    # Outwards from the beam: the five-bead's place, and the four ones' places.
    for card, digit in zip(cut(MONO)[0], DIGITS, strict=False):
        assert counted(card, 57.2) == (digit >= 5)
        assert [counted(card, y) for y in (62.6, 66.6, 70.6, 74.6)] == [bead < digit % 5 for bead in range(4)]


def test_each_bracket_back_sums_up_a_rule_even_when_only_fronts_print(tmp_path):
    printer = api.Printer(sides="fronts")
    api.build("negaimashite", tmp_path, edition=api.Edition(lang="en"), printer=printer, only=["bracket"])
    text = " ".join(" ".join(kit.texts(tmp_path / "negaimashite" / "cards.pdf")).split())
    assert all(name in text for name in RULES)
    assert "Hold 4 cards that make 21" in text
    assert "Length to 20: par 3. To 50: par 4. To 99: par 5. Worst score: +3." in text


def test_english_calls_them_symbols_throughout(built):
    text = " ".join(page for name in FILES for page in kit.texts(built(MONO)[name])).lower()
    assert "symbols" in text
    assert not re.search(r"\bsigns?\b", text)


def test_a_class_gets_the_referees_table_and_no_command_to_run(tmp_path):
    result = kit.run(
        "class", "negaimashite", "--rule", "negaimashite", "--students", 2, "--lang", "en", "--out", tmp_path
    )
    assert result.exit_code == 0, result.output
    rules, *others = (" ".join(page.split()) for page in kit.texts(tmp_path / "negaimashite/class/handouts.pdf"))
    assert "checks the table" in rules and "cardgen" not in rules
    assert any("referee" in page.lower() for page in others)


def test_each_rule_starts_its_own_page_with_its_card_list_and_example(built):
    rulebook = built(MONO)["rulebook"]
    assert chapters(rulebook) == {"Negaimashite wa!!": 0} | {name: page for page, name in enumerate(RULES, 1)}
    pages = kit.texts(rulebook)
    for page, (name, total) in zip(pages[1:], RULES.items(), strict=False):
        assert page.split(maxsplit=1)[1].startswith(name)
        assert f"You need {total} cards" in page
        assert sum(map(int, re.findall(r"(?<!\d)×(\d)\b", page.partition("Set up")[0]))) == total
    assert "19 − 4 = 15" in pages[1]
    assert "7+4+1+9" in pages[2]
    assert "13×3=39" in pages[3]
    assert "15 + 9 = 24" in pages[5]
    assert "length 24, par 4" in pages[5] and "Score −1" in pages[5]
    assert "Team B" in pages[5] and "Stroke 4" in pages[5] and "plays on alone" in pages[5]


@pytest.mark.parametrize(("edition", "designer"), [(FOREST, "らてぃす"), (MONO, "Ratisu")], ids=["ja", "en"])
def test_every_page_that_can_be_handed_out_credits_the_designer(built, edition, designer):
    assert all(designer in page for name in FILES[1:] for page in kit.texts(built(edition)[name]))


def test_each_rule_has_a_lesson_of_45_minutes_with_true_sums_for_the_board(built):
    for name, page in zip(RULES, kit.texts(built(MONO)["lessons"]), strict=True):
        assert all(part in page for part in (f"Lesson: {name}", "Aim:", "must already know:", "For the board"))
        times = [tuple(map(int, span)) for span in re.findall(r"(?m)^(\d+)–(\d+)", page)]
        assert [start for start, _ in times] + [45] == [0] + [end for _, end in times]
        sums = re.findall(r"(\d+(?: [+−×÷] \d+)+) = (\d+)", page)
        assert len(sums) > 1
        assert all(eval(left.translate(str.maketrans("−×÷", "-*/"))) == int(right) for left, right in sums)


def test_the_japanese_bookmarks_have_no_readings(built):
    names = ["ねがいましては!!", "ねがいましては", "トゥエンティーワン", "10の倍数の魔法陣", "目指せプロゴルファー"]
    assert chapters(built(FOREST)["rulebook"]) == {name: page for page, name in enumerate(names)}


def test_the_title_page_gives_players_time_age_and_credits(built):
    japanese, english = ("".join(kit.texts(built(edition)["rulebook"])[0].split()) for edition in (FOREST, MONO))
    assert all(word in japanese for word in ("2〜4人", "10〜30分", "3年生", "らてぃす", "あまおち", "AHC", "非公式"))
    assert all(word in english for word in ("2–4players", "10–30minutes", "Age8", "AHC", "unofficial"))


def test_the_share_of_deals_with_no_solution_is_the_solvers(built):
    share = unsolvable_share(players_cards(api.load("negaimashite")), False)
    for edition, odds in (FOREST, "{}回に1回"), (MONO, "1in{}deals"):
        page = "".join(kit.texts(built(edition)["rulebook"])[1].split())
        assert "%" not in page
        assert odds.format(round(1 / share)) in page


@pytest.mark.parametrize("edition", [FOREST, EDITIONS[4]], ids=["a4", "b5"])
def test_body_text_is_ten_point(built, edition):
    for page in range(1, 6):
        sizes = Counter(round(size, 1) for *_, size in kit.characters(built(edition)["rulebook"], page))
        assert sizes.most_common(1)[0][0] >= 10


@pytest.mark.parametrize("name", FILES)
def test_english_has_no_japanese(built, name):
    pdf = built(MONO)[name]
    text = "".join([*kit.texts(pdf), *chapters(pdf), kit.reader(pdf).metadata.title])
    assert len(text) > 300
    assert not re.findall("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]", text)


def test_year_three_keeps_only_the_readings_that_it_needs(built):
    every, some = (kit.texts(built(edition)["rulebook"])[2] for edition in (FOREST, YEAR_THREE))
    assert "すうじ" in every
    assert every.count("すうじ") > some.count("すうじ")
    assert "やまふだ" in some


def test_scorecards_have_every_course_and_boxes_for_a_childs_pencil(built):
    pdf = built(MONO)["golf-scorecard"]
    for text, courses in zip(kit.texts(pdf)[:3], ([3, 5], [9], [18]), strict=True):
        assert list(map(int, re.findall(r"(\d+) holes", text))) == courses
        assert text.count("A / B") == sum(courses)
        for words in "Stroke play", "Honour", "Length 21–50: par 4", "+3 at worst", "○ won", "Step left for −":
            assert text.count(words) == len(courses)
    page = kit.pictures(pdf, DPI, [2])[0].convert("L")
    down = [page.getpixel((70 * SCALE, y)) > 200 for y in range(page.height)]
    boxes = [len(list(run)) / SCALE for white, run in groupby(down) if white]
    assert sum(9.5 < height < 15 for height in boxes) >= 18
