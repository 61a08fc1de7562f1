"""A list becomes cards: how its rows and columns are read, and what prints."""

import re
import shlex
from dataclasses import replace

import openpyxl
import pytest
from kit import run, texts
from listing import listed
from PIL import Image

from cardgen import api
from cardgen.jobs.drawn_game import draw_game
from cardgen.kits.choices import KitChoices
from cardgen.kits.kit import kits
from cardgen.kits.listed import from_sample
from cardgen.model.frame import Shape, Text, layers
from cardgen.model.game import Meanings
from cardgen.model.geometry import bounds


def test_many_readings_break_between_one_and_the_next_and_stay_large():
    readings = ["い(きる)", "う(まれる)", "は(える)", "なま"]
    drawn = draw_game(listed("生\t" + "・".join(readings), "kanji").game(), api.Edition())
    (piece,) = drawn.pieces.values()
    lines = [item for item, _, _ in layers(piece.back.items) if isinstance(item, Text) and item.string not in "生よみ"]
    assert [word for line in lines for word in line.string.split("・") if word] == readings
    assert len(lines) > 1 and min(line.size for line in lines) > 12


def test_a_header_can_be_kept_and_the_columns_swapped():
    text = "Question\tAnswer\nup\tdown"
    assert listed(text).notes[0] == "Left out: row 1 (the header)."
    assert len(listed(text, header=False).game().cards) == 2
    assert listed(text, swap=True).game().cards[0].fields["question"] == "down"


@pytest.mark.parametrize(
    ("text", "reading", "marked"),
    [
        ("犬も歩けば", "いぬもあるけば", "｜犬《いぬ》も｜歩《ある》けば"),
        ("物の怪だ", "もののけだ", "｜物の怪《もののけ》だ"),
        ("山田 さくら", "ﾔﾏﾀﾞ ｻｸﾗ", "｜山田《ヤマダ》 さくら"),
        ("山田 花子", "やまだはなこ", "｜山田 花子《やまだはなこ》"),
        ("山田 花子（やまだ はなこ）", "", "｜山田《やまだ》 ｜花子《はなこ》"),
        ("山田 花子(はなこ)", "", "山田 ｜花子《はなこ》"),
        ("赤い太陽(たいよう)", "", "赤い｜太陽《たいよう》"),
        ("赤い太陽(あかいたいよう)", "", "｜赤い太陽《あかいたいよう》"),
        ("食べる(たべる)", "", "｜食《た》べる"),
        ("犬も歩けば棒(ぼう)", "", "犬も歩けば｜棒《ぼう》"),
        ("食(た)べる《x》 f(x)", "", "｜食《た》べる\\《x\\》 f(x)"),
    ],
)
def test_readings_go_over_their_own_kanji(text, reading, marked):
    assert listed(f"Verse\tReading\n{text}\t{reading}", "karuta").entries[0].fields["verse"] == marked


def test_a_workbook_prints_as_typed_and_its_game_prints_the_same(tmp_path):
    typed = ["3*4", "0", "007", "1/2", "**a**", "{{7*7}}", "[[b]]", "no", "a\\b"]
    book = openpyxl.Workbook()
    for row in [("Sum", "Answer"), *((text, f"A{text}") for text in typed)]:
        book.active.append(row)
    book.save(table := tmp_path / "九九 2.xlsx")
    result = api.build(table, tmp_path / "out", strict=True)
    data = (tmp_path / "out/九九 2/cards.pdf").read_bytes()
    fronts, backs = texts(data)
    assert set(typed) <= set(fronts.split()) and {f"A{text}" for text in typed} <= set(backs.split())
    assert "Sum" not in fronts and "column A (Sum) is the question" in result.notes[-1]
    api.new(tmp_path / "game", kit="flash", cards=table)
    assert api.load(tmp_path / "game").meanings == Meanings()
    assert api.build(tmp_path / "game", None).files[0].data == data


@pytest.mark.parametrize("kit", kits().values(), ids=list(kits()))
def test_a_sample_has_no_warning_at_any_size_or_ink(kit):
    for index, cut in enumerate(kit.cuts):
        game = from_sample(KitChoices(kit=kit.id, card_size=cut.id), "ja" if index % 2 else "en").game()
        game = replace(game, cards=game.cards[1::4])
        for ink in "color", "mono":
            assert api.validate(game, edition=api.Edition(ink=ink)).diagnostics == ()


def test_names_keep_their_exact_kanji():
    names = ["髙橋", "山﨑", "𠮷田", "葛\U000e0100城", "\ufa19田"]
    result = api.build(listed("\n".join(names), "names").game(), None, strict=True)
    printed = "".join(texts(result.files[0].data)[0].split())
    assert [name for name in names if name not in printed] == []


@pytest.mark.parametrize("word", ["egg", "WWW MMM", "What time do you get up?"])
def test_english_stands_on_the_third_of_four_lines(word):
    drawn = draw_game(listed(word, "picture").game(), api.Edition())
    (piece,) = drawn.pieces.values()
    items = [item for item, _, _ in layers(piece.front.items)]
    lines = [bounds(item.path).y for item in items if isinstance(item, Shape) and not bounds(item.path).height]
    lettering = [item for item in items if isinstance(item, Text)]
    assert " ".join(text.string for text in lettering) == word and len(lines) == 4 * len(lettering)
    assert [text.y for text in lettering] == pytest.approx(lines[3::4], abs=0.01)


def test_a_deck_has_one_typeface_and_one_of_sums_has_that_of_figures():
    def fonts(text):
        pieces = draw_game(listed(text).game(), api.Edition()).pieces.values()
        items = [item for piece in pieces for face in piece if face for item, _, _ in layers(face.items)]
        return {item.font for item in items if isinstance(item, Text)}

    sums, mixed = fonts("3×4\t12\n（１３－５）　＝\t8\n7÷2\t3あまり1"), fonts("3×4\t12\nHalf of 8\t4")
    assert len(sums) == len(mixed) == 1 and sums != mixed


def test_pictures_beside_the_file_are_found_by_name(tmp_path):
    (tmp_path / "画像").mkdir()
    Image.new("RGB", (600, 600), "red").save(tmp_path / "画像/Apple.PNG")
    (table := tmp_path / "words.csv").write_text("apple\npear\n")
    game = api.load(table, kit="picture")
    assert [card.fields.get("picture") for card in game.cards] == ["pictures/画像/Apple.PNG", None]
    assert "(row 2)" in game.notes[-1]
    table.write_text("apple,apple.png\npear,pear.png\n")
    (fault,) = api.validate(table, kit="picture").diagnostics
    assert (fault.code, fault.file, fault.line, fault.place.column) == ("missing-picture", "words.csv", 2, "B")


def test_faults_point_at_the_lists_own_cells():
    check = api.validate(listed(f"a\tb\nc\t\nd\t{'x' * 900}").game())
    empty, overflow = check.diagnostics
    assert (empty.severity, empty.line, empty.place.column) == ("warning", 2, "B")
    assert (overflow.code, overflow.file, overflow.line) == ("overflow", "list", 3)
    assert overflow.hint == "shorten it, or choose a larger card"
    assert [found.code for found in listed("犬も歩けば", "karuta").diagnostics] == ["furigana"]


@pytest.mark.parametrize("text", ["a\n" * 2001, "a\t" * 101, "a" * 1001], ids=["rows", "columns", "cell"])
def test_a_list_past_a_limit_is_refused(text):
    with pytest.raises(api.CardgenError, match="over the limit"):
        listed(text)


@pytest.mark.parametrize("choices", [{"kit": "flsh"}, {"card_size": "huge"}, {"swap": True}])
def test_a_wrong_choice_is_a_wrong_call(tmp_path, choices):
    (table := tmp_path / "a.csv").write_text("one\ntwo\n")
    for game in table, "tontu":
        with pytest.raises(api.WrongCall):
            api.build(game, None, **choices)


def test_the_hint_for_flash_card_columns_is_a_command_that_works(tmp_path, monkeypatch):
    (folder := tmp_path / "my game").mkdir()
    (folder / "game.yaml").write_text(
        "{format: 1, id: g, title: T, card_size: poker, front: plain-front, cards: c.csv}"
    )
    (folder / "c.csv").write_text("id,front,back\n1,apple,pomme\n2,pear,poire\n")
    (fault,) = api.validate(folder).diagnostics
    command = shlex.split(re.search("`cardgen (.*)`", fault.hint)[1])
    monkeypatch.chdir(tmp_path)
    assert run(*command).exit_code == 0
    fronts, backs = texts((tmp_path / "output/c/cards.pdf").read_bytes())
    assert "pear" in fronts and "poire" in backs
