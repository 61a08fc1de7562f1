"""Workshop Tonttu as it prints, measured from its PDFs."""

import math
import re
from functools import cache
from pathlib import Path

import pytest
import yaml
from kit import characters, ink, pictures, reader, texts, words
from PIL import ImageChops, ImageColor

from cardgen import api

FOLDER = Path(__file__).parents[2] / "card_data" / "tontu"
THEME = yaml.safe_load((FOLDER / "themes.yaml").read_text("utf-8"))["default"]
PAGES = {"cards": 22, "rulebook-rookie": 2, "rulebook-master": 4, "score-slips": 1, "player-aid": 1, "lessons": 3}
RULEBOOKS = ["rulebook-rookie", "rulebook-master"]
PER_MM = 4
DIRECTION = 78  # It follows the materials.


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def build(lang, ink):
        out = tmp_path_factory.mktemp("tontu")
        assert not api.build("tontu", out, edition=api.Edition(lang=lang, ink=ink)).warnings
        return {path.stem: path for path in (out / "tontu").glob("*.pdf")}

    return lambda lang="ja", ink="color": build(lang, ink)


@pytest.fixture(scope="module")
def cut(built):
    """Each card's front and back, cut from the A4 sheets."""
    pages = pictures(built()["cards"], 25.4 * PER_MM)

    def card(page, column, row):
        x, y = 10.5 + 63 * column, 22.5 + 63 * row
        return pages[page].crop([round(mm * PER_MM) for mm in (x, y, x + 63, y + 63)])

    places = [(number // 12 * 2, number % 3, number % 12 // 3) for number in range(121)]
    return [(card(page, column, row), card(page + 1, 2 - column, row)) for page, column, row in places]


def bookmarks(entries):
    return [title for entry in entries for title in (bookmarks(entry) if isinstance(entry, list) else [entry.title])]


def near(pixel, colour):
    return math.dist(pixel, ImageColor.getrgb(colour)) < 6


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_page_counts(built, lang):
    assert {name: len(reader(pdf).pages) for name, pdf in built(lang).items()} == PAGES


@pytest.mark.parametrize(
    ("paper", "edition"),
    [
        ("letter", {"lang": "en", "ink": "mono"}),
        ("b4", {"ink": "mono", "grade": 3}),
        ("b5", {}),
        ("a3", {"grade": 3}),
    ],
)
def test_other_papers_give_no_warning(paper, edition):
    assert api.validate("tontu", edition=api.Edition(**edition), printer=api.Printer(paper=paper)).diagnostics == ()


@pytest.mark.parametrize(
    ("lang", "name", "wanted"),
    [
        ("ja", "rulebook-rookie", ["ルーキールール", "じゅんび", "ゲームの終わり", "点数"]),
        ("ja", "rulebook-master", ["マスタールール", "じっくりモード", "トントゥの儀式", "点数", "てきぱきモード"]),
        ("en", "rulebook-rookie", ["Rookie rules", "Setting up", "Playing a round", "Scoring"]),
        ("en", "rulebook-master", ["Master rules", "Jikkuri mode", "The tonttu ritual", "Scoring", "Tekipaki mode"]),
    ],
)
def test_bookmarks_come_in_order(built, lang, name, wanted):
    assert [title for title in bookmarks(reader(built(lang)[name]).outline) if title in wanted] == wanted


@pytest.mark.parametrize("lang", ["ja", "en"])
@pytest.mark.parametrize("name", RULEBOOKS)
def test_body_text_is_at_least_10_pt(built, lang, name):
    # Figures and furigana have no full stops. The bidding's caption, at 9 pt, has five.
    found = [char for page in range(PAGES[name]) for char in characters(built(lang)[name], page)]
    sizes = [size for char, *_, size in found if char in "。."]
    assert len(sizes) > 40
    assert sum(size < 10 for size in sizes) <= (5 if name == "rulebook-master" else 0)


def test_english_has_no_japanese(built):
    for pdf in built("en").values():
        printed = words(pdf) + "".join(bookmarks(reader(pdf).outline))
        assert len(printed) > 100
        assert not re.findall("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]", printed)


@pytest.mark.parametrize("name", RULEBOOKS)
def test_a_rulebook_says_whose_it_is(built, name):
    for word in "Sayaka", "Takahiro", "unofficial", "official rulebooks", "reconstruction":
        assert word in words(built("en")[name])
    for word in "Sayaka", "Takahiro", "ゴハンズ", "須峰":
        assert word in words(built()[name])


def test_the_rulebooks_print_the_counts_and_the_examples(built):
    rookie, master = (words(built("en")[name]) for name in RULEBOOKS)
    for book in rookie, master:
        assert "Request pile 15 20 25 30 Requests laid out 1 2 3 4" in book and "Materials dealt" not in book
    assert "Presents used 16 21 26 31" in master
    assert "Red bids 6 and Blue bids 4. Green uses three tin cards as wood, and so bids only 2." in master
    assert "Red discards 5 cards, one more than Blue bid, and makes the train." in master
    assert "6 + 3 + 1 + 2 = 12" in rookie
    assert "6 + 3 + 1 + 2 + 2 = 14" in master


def test_both_languages_mark_the_same_number_of_rulings_and_no_published_one(built):
    for book in "rookie", "master":
        japanese, english = ((FOLDER / f"documents/{book}.{lang}.md").read_text("utf-8") for lang in ("ja", "en"))
        assert japanese.count("[[ours]]") == english.count("\\*") > 10
    assert "cannot pay the recipe is left out." in words(built("en")["rulebook-master"])
    assert not any("★" in words(built()[name]) for name in RULEBOOKS)


def test_both_rulebooks_have_the_labelled_cards(built):
    for name in RULEBOOKS:
        assert all(label in words(built("en")[name]) for label in ("Index", "Copies", "Recipe", "Turn when made"))


def test_the_rookie_set_up_tells_its_two_piles_apart(built):
    page = "".join(texts(built()["rulebook-rookie"])[0].split())
    assert "表の枚数" not in page and "ひょう" not in page
    page = words(built("en")["rulebook-rookie"])
    assert "Material pile" in page and page.count("Request pile") == 2


@pytest.mark.parametrize("paper", ["b5", "a4", "letter", "b4", "a3"])
@pytest.mark.parametrize(
    ("lang", "pairs"),
    [
        ("ja", [("じっくりモードじゅんび", "4人で遊ぶ"), ("トントゥの儀式", "アカは6枚")]),
        ("en", [("Settingup", "Readyfor4"), ("Thetontturitual", "Redbids6")]),
    ],
)
def test_figures_share_a_page_with_their_steps(tmp_path, paper, lang, pairs):
    edition = api.Edition(lang=lang)
    folder = api.build("tontu", tmp_path, edition=edition, printer=api.Printer(paper=paper), only=["direction"]).folder
    assert len(reader(folder / "rulebook-rookie.pdf").pages) <= (3 if paper == "b5" else 2)
    master = folder / "rulebook-master.pdf"
    # Furigana, which is under 7 pt, would come between the words.
    numbers = range(len(reader(master).pages))
    pages = ["".join(char for char, *_, size in characters(master, page) if size > 7.1) for page in numbers]
    for heading, caption in pairs:
        assert [heading in page for page in pages if caption in page] == [True]


def test_the_aid_lists_every_present(built):
    cards = yaml.safe_load((FOLDER / "cards.yaml").read_text("utf-8"))
    names = {card["name"]["en"] for card in cards if "recipe" in card}
    aid = words(built("en")["player-aid"])
    assert len(names) == 21
    assert [name for name in names if name not in aid] == []


def test_faces_share_one_plain_edge_and_backs_another(cut):
    size, edge = 63 * PER_MM, 4 * PER_MM
    for pair in cut:
        for card, colour in zip(pair, (THEME["face"], THEME["back"]), strict=True):
            # The outermost pixels may hold the tip of a cut mark.
            rim = card.crop((1, 1, size - 1, size - 1))
            rim.paste(colour, (edge - 1, edge - 1, size - edge - 1, size - edge - 1))
            assert all(near(pixel, colour) for _, pixel in rim.getcolors(size * size))


def test_every_present_differs_on_both_sides(cut):
    for side in 0, 1:
        small = [pair[side].reduce(6) for pair in cut[DIRECTION + 1 :]]
        assert len(small) == 42
        for index, one in enumerate(small):
            assert all(ImageChops.difference(one, other).convert("L").getextrema()[1] > 60 for other in small[:index])


@pytest.mark.parametrize(("side", "rest", "one"), [(0, "left", "right"), (1, "right", "left")])
def test_the_direction_card_points_to_the_right_neighbours(cut, side, rest, one):
    """An arrow's head sticks out of its ring. It must be on the same hand from either side of the table."""

    def head(card, colour, radius):
        around = [math.radians(step / 4) for step in range(4 * 180)]
        points = [(31.5 + radius * math.cos(angle), 31.5 + radius * math.sin(angle)) for angle in around]
        found = [x for x, y in points if near(card.getpixel((int(x * PER_MM), int(y * PER_MM))), colour)]
        return {"left" if x < 31.5 else "right" for x in found}

    for seat in 0, 180:
        card = cut[DIRECTION][side].rotate(seat)
        assert head(card, THEME["red"], 24.8) == {rest}
        assert head(card, THEME["gold"], 15.1) == {one}


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_one_ink_is_black_on_white_and_light(built, lang):
    for name, pdf in built(lang, "mono").items():
        pages = pictures(pdf)
        assert len(pages) == PAGES[name]
        for page in pages:
            assert ImageChops.difference(page.getchannel("R"), page.getchannel("B")).getbbox() is None
            assert 0 < ink(page) <= 0.15


def test_every_rule_hands_out_its_own_rulebook():
    rules = yaml.safe_load((FOLDER / "rules.yaml").read_text("utf-8"))
    assert len(rules) == 3
    for rule in rules:
        assert rule["handouts"] == [f"rulebook-{rule['id'].split('-')[0]}", "score-slips", "player-aid"]
