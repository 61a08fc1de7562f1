"""A list becomes cards: how its rows and columns are read, and what prints."""

import re
import shlex
from dataclasses import replace

import openpyxl
import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image

from cardgen import api
from cardgen.cli import main
from cardgen.editor.studio import Studio
from cardgen.jobs.drawn_game import draw_game
from cardgen.kits.choices import KitChoices
from cardgen.kits.kit import kits
from cardgen.kits.listed import from_grid, from_sample
from cardgen.kits.readings import markup_of, read_as
from cardgen.model.frame import Shape, Text, layers
from cardgen.model.game import Meanings
from cardgen.model.geometry import bounds
from cardgen.model.project import Memory
from cardgen.runtime.messages import worded
from cardgen.tables.grid import read_grid


def listed(text, kit="flash", files=None, **choices):
    return from_grid(read_grid(text, "list"), "list", Memory(files or {}), KitChoices(kit=kit, **choices))


def pages_of(data):
    with pypdfium2.PdfDocument(data) as pdf:
        return [page.get_textpage().get_text_bounded() for page in pdf]


@pytest.mark.parametrize(
    ("kit", "text", "header", "fields"),
    [
        ("flash", "式\t答え\n1×1\t1", True, "question answer"),
        ("flash", "1×1\t1\n1×2\t2", False, "question answer"),
        ("flash", "かけざん\tせき\n1×1\t1\n1×2\t2", True, "question answer"),
        ("flash", "id\tcount\n1\t5\n2\t6", True, "question answer"),
        ("flash", "apple\tりんご\npear\tなし\nfig\tいちじく", False, "question answer"),
        ("flash", "くだもの\tいみ\napple\tりんご\npear\tなし", True, "question answer"),
        ("flash", "九九カード\t\n式\t答え\n1×1\t1", True, "question answer"),
        ("flash", "id,front,back\n1,apple,りんご", True, "- question answer"),
        ("flash", "1\tup\tdown\n2\tin\tout", False, "- question answer"),
        ("flash", "①\tup\tdown\n②\tin\tout", False, "- question answer"),
        ("flash", "問11\tup\tdown\n問12\tin\tout", False, "- question answer"),
        ("flash", "710\t平城京\t奈良\n794\t平安京\t京都", False, "question answer -"),
        ("flash", "九九カード\n2年1組\t\t担任\nNo.\t式\t答え\n1\t7×1\t7", True, "- question answer"),
        ("flash", "はんたいことば\n上\t下\n右\t左", True, "question answer"),
        ("flash", "1\t×\t1\t＝\t1\n2\t×\t1\t＝\t2", False, "question question question - answer"),
        ("flash", "たす\t+\tplus\nひく\t−\tminus", False, "question answer -"),
        ("kanji", "男\tおとこ\n女\tおんな", False, "kanji reading"),
        ("karuta", "上の句\t下の句\t作者\nあきのたの\tわがころもでは\t天智天皇", True, "verse verse -"),
        ("names", "青木 陽菜\t女\t2017/4/5\n井上 湊\t男\t2017/8/1", False, "name - -"),
        ("names", "3年2組\n1\t青木 陽菜\n2\t井上 湊", True, "number name"),
        ("names", "青木 陽菜\n井上 湊\tいのうえ みなと\n林 一\tはやし はじめ", False, "name reading"),
        ("names", "1\t林\tはやし\n2\t森\tもり\n3\t原\tはら\n4\t関\tせき\n転入\t李\tLi", False, "number name reading"),
        ("flash", "問題\t答え\t枚数\n1+1\t2\t3", True, "question answer count"),
        ("flash", "A\ta\nB\tb", False, "question answer"),
        ("flash", "Q\tA\nup\tdown", True, "question answer"),
        ("kanji", "音\tおと\n山\tやま", False, "kanji reading"),
        ("picture", "cat.svg\tcat\tねこ", False, "picture word meaning"),
        ("kanji", "山\tやま\t山道", False, "kanji reading example"),
        ("kanji", "山\tサン\tやま\t山道", False, "kanji onyomi kunyomi example"),
        ("kanji", "漢字\t例文\n山\t山道", True, "kanji example"),
        ("karuta", "い\t犬も歩けば\tいぬもあるけば", False, "kana verse reading"),
        ("karuta", "いぬも\tあるけば", False, "verse verse"),
        ("names", "やまだ\tはなこ\nさとう\tたろう", False, "name name"),
        ("names", "やまだ はなこ\t山田 花子", False, "reading name"),
        ("names", "3\t山田\t花子\tヤマダ\tハナコ\t3年1組", False, "number name name reading reading group"),
        ("names", "番号\t氏名\t性別\t係\n1\t山田 花子\t女\t図書", True, "number name - -"),
    ],
)
def test_columns_are_read_as_a_teacher_means_them(kit, text, header, fields):
    plan = listed(text, kit).plan
    assert (plan.has_header, " ".join(field or "-" for field in plan.fields)) == (header, fields)


def test_answers_with_no_questions_are_refused():
    with pytest.raises(api.CardgenError, match="add a column for the question"):
        listed("問題\t答え\n\t56\n\t63")


def test_columns_that_belong_together_are_joined():
    (card,) = listed("学年\t組\t番号\t氏名\n3\t2\t1\t林 一", "names").game().cards
    assert (card.fields["group"], card.fields["number"]) == ("3年 2組", "1")
    (card,) = listed("7\t×\t8\t=\t56", swap=True).game().cards
    assert (card.fields["question"], card.fields["answer"]) == ("56", "7 × 8")


@pytest.mark.parametrize("header", [[], [("氏名", "ふりがな")]])
def test_a_merged_title_is_no_card(tmp_path, header):
    book = openpyxl.Workbook()
    for row in [("わかば学級",), *header, ("林", "はやし"), ("森", "もり")]:
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.save(table := tmp_path / "名簿.xlsx")
    assert [card.fields["name"] for card in api.load(table, kit="names").cards] == ["｜林《はやし》", "｜森《もり》"]


def test_many_readings_break_between_one_and_the_next():
    result = api.build(listed("生\tい(きる)・う(まれる)・は(える)・なま", "kanji").game(), None)
    assert {"い(きる)・う(まれる)・", "は(える)・なま"} <= set(pages_of(result.files[0].data)[1].split())


def test_a_row_that_is_taken_for_a_header_is_quoted_and_can_be_kept():
    text = "question\t質問\nanswer\t答え"
    assert "Row 1 (question | 質問) is taken for a header" in listed(text).notes[0]
    assert "A列（answer）は問題" in worded(listed(text).notes[1], "ja")
    assert len(listed(text, header=False).game().cards) == 2
    assert listed(text, swap=True).game().cards[0].fields["question"] == "答え"


@pytest.mark.parametrize(
    ("text", "reading", "marked"),
    [
        ("犬も歩けば", "いぬもあるけば", "｜犬《いぬ》も｜歩《ある》けば"),
        ("物の怪だ", "もののけだ", "｜物の怪《もののけ》だ"),
        ("山田 さくら", "ﾔﾏﾀﾞ ｻｸﾗ", "｜山田《ヤマダ》 さくら"),
        ("山田 花子", "やまだはなこ", "｜山田 花子《やまだはなこ》"),
        ("山田 花子（やまだ はなこ）", "", "｜山田《やまだ》 ｜花子《はなこ》"),
        ("山田 花子(はなこ)", "", "山田 ｜花子《はなこ》"),
        ("犬も歩けば棒(ぼう)", "", "犬も歩けば｜棒《ぼう》"),
        ("食(た)べる《x》 f(x)", "", "｜食《た》べる\\《x\\》 f(x)"),
    ],
)
def test_readings_go_over_their_own_kanji(text, reading, marked):
    assert markup_of(read_as(text, reading)) == marked


def test_a_workbook_prints_as_typed_and_its_game_prints_the_same(tmp_path):
    typed = ["3*4", "0", "007", "1/2", "**a**", "{{7*7}}", "[[b]]", "no", "a\\b"]
    book = openpyxl.Workbook()
    for row in [("Sum", "Answer"), *((text, f"A{text}") for text in typed)]:
        book.active.append(row)
    book.save(table := tmp_path / "九九 2.xlsx")
    result = api.build(table, tmp_path / "out", strict=True)
    data = (tmp_path / "out/九九 2/cards.pdf").read_bytes()
    fronts, backs = pages_of(data)
    assert set(typed) <= set(fronts.split()) and {f"A{text}" for text in typed} <= set(backs.split())
    assert "Sum" not in fronts and "column A (3*4) is the question" in result.notes[-1]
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
    printed = "".join(pages_of(result.files[0].data)[0].split())
    assert [name for name in names if name not in printed] == []


@pytest.mark.parametrize("word", ["egg", "WWW MMM", "What time do you get up?"])
def test_english_stands_on_the_third_of_four_lines(word):
    drawn = draw_game(listed(word, "picture").game(), api.Edition())
    (piece,) = drawn.pieces.values()
    items = [item for item, _, _ in layers(piece.front.items)]
    lines = [bounds(item.path).y for item in items if isinstance(item, Shape) and not bounds(item.path).height]
    texts = [item for item in items if isinstance(item, Text)]
    assert " ".join(text.string for text in texts) == word and len(lines) == 4 * len(texts)
    assert [text.y for text in texts] == pytest.approx(lines[2::4], abs=0.01)


def test_a_sum_has_one_face_however_its_signs_were_typed():
    def fonts(words):
        (piece,) = draw_game(listed(words, header=False).game(), api.Edition()).pieces.values()
        return {item.font for item, _, _ in layers(piece.front.items) if isinstance(item, Text)}

    assert fonts("3×4") == fonts("3＋4") == fonts("（１３－５）　＝") == fonts("7ー2") != fonts("3あまり1")


@pytest.mark.parametrize(
    ("kit", "text", "lines"),
    [
        ("names", "番号\t氏名\n1\t山田 花子\n2\t林 一\n男子 1名\t女子 1名", [4]),
        ("names", "番号\t氏名\n1\t山田 花子\n2\t林 一\n合計\t2", [4]),
        ("names", "山田 花子\n林 一\n計２人", [3]),
        ("names", "山田 計子\n林 名人\n1班\n12", []),
        ("picture", "Word\tQty\napple\t2\npear\t3\nTotal\t5", [4]),
        ("picture", "Word\tQty\napple\t2\npear\t3\ntotal\t2", []),
        ("flash", "差\tdifference\n合計\ttotal", []),
    ],
)
def test_a_row_that_sums_up_the_list_is_a_warning(kit, text, lines):
    assert [found.line for found in listed(text, kit).diagnostics if found.code == "total-row"] == lines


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


def test_the_page_starts_from_the_saved_printer_and_says_how_to_finish_a_tent():
    studio = Studio({}, api.Printer(back_offset=(1, -0.5)))
    asked = {"kit": "names", "size": "tent", "text": "Ann", "token": "1"}
    answer = studio.answer("list", asked, {"Ann.png": b""}).answer
    assert list(answer["offset"]) == [1, -0.5]
    assert "fold it" in answer["notes"][-2] and "no place for a picture" in answer["notes"][-1]


def test_the_page_refuses_too_many_files_and_asks_for_those_it_lacks():
    studio = Studio({})
    assert studio.answer("list", {"token": "1"}).answer == {"resend": True}
    answer = studio.answer("list", {"token": "1"}, {f"{n}.png": b"" for n in range(2001)}).answer
    assert answer["refused"]["faults"][0]["code"] == "limit"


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
    assert CliRunner().invoke(main, command).exit_code == 0
    fronts, backs = pages_of((tmp_path / "output/c/cards.pdf").read_bytes())
    assert "pear" in fronts and "poire" in backs
