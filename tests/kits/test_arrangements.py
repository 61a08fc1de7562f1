"""Lists as teachers really lay them out give the same cards as a plain one, or a message that names the cause."""

import io

import openpyxl
import pytest
from kit import texts

from cardgen import api
from cardgen.kits.choices import KitChoices
from cardgen.kits.listed import from_grid
from cardgen.model.project import Memory
from cardgen.tables.grid import read_grid

PLAIN = "問題\t答え\n犬\tいぬ\n猫\tねこ\n鳥\tとり"
ROWS = [line.split("\t") for line in PLAIN.splitlines()]


def listed(source, kit="flash", **choices):
    return from_grid(read_grid(source, "list"), "list", Memory({}), KitChoices(kit=kit, **choices))


def fields(source, kit="flash", **choices):
    return [entry.fields for entry in listed(source, kit, **choices).entries]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "source",
    [
        "問題\t答え\t\t問題\t答え\n犬\tいぬ\t\t鳥\tとり\n猫\tねこ",
        "どうぶつ\n問題\t答え\t問題\t答え\t問題\t答え\n犬\tいぬ\t猫\tねこ\t鳥\tとり",
        "犬、いぬ\n猫、ねこ\n鳥、 とり",
        "どうぶつ\n犬，いぬ\n猫，ねこ\n鳥，とり",
        "| 問題 | 答え |\n|:---|---|\n| 犬 | いぬ |\n| 猫 | ねこ |\n| 鳥 | とり |",
        workbook(Sheet1=[["3年 どうぶつカード"], [], ["4月"]], Sheet2=ROWS),
        workbook(使い方=[["1", "はる"], ["2", "する"]], 問題=ROWS),
        workbook(Short=ROWS, Long=ROWS * 9),
    ],
    ids=["halves", "thirds", "comma", "wide-comma", "markdown", "cover", "named-cover", "first"],
)
def test_it_gives_the_plain_lists_cards(source):
    assert fields(source) == fields(PLAIN)
    assert not listed(source).diagnostics


def test_a_class_list_in_two_halves_prints_each_pupil_on_a_card_of_their_own():
    roll = listed("番号\t氏名\t番号\t氏名\n1\t青木\t3\t上田\n2\t井上\t4\t江口", "names")
    assert [(entry.fields["number"], entry.fields["name"]) for entry in roll.entries] == [
        ("1", "青木"),
        ("2", "井上"),
        ("3", "上田"),
        ("4", "江口"),
    ]
    built = api.build(roll.game(), None, strict=True)
    assert "江口" in texts(built.files[0].data)[0]
    assert any("2 times across" in note for note in built.notes)


@pytest.mark.parametrize("text", ["氏名\t氏名\n青木\t上田\n井上\t", "No.\t男子\tNo.\t女子\n1\t青木\t3\t上田\n2\t井上"])
def test_two_pupils_on_one_row_are_not_joined(text):
    assert [entry["name"] for entry in fields(text, "names")] == ["青木", "井上", "上田"]


@pytest.mark.parametrize("text", ["1\t1\n2\t4", "a\ta\nb\tb", "ねこ\tねこ\nいぬ\tいぬ", "1\t2\t1\t2\n3\t4\t3\t4"])
def test_a_card_that_repeats_its_cells_is_no_header(text):
    assert len(fields(text)) == 2


def test_two_columns_are_a_question_and_its_answer_even_under_one_heading():
    assert fields("English\tEnglish\nup\tdown") == [{"question": "up", "answer": "down"}]
    assert [entry["word"] for entry in fields("cat\tねこ\nname\tname", "picture")] == ["cat", "name"]


@pytest.mark.parametrize(
    ("kit", "text", "field"),
    [
        ("karuta", "いぬも、あるく\nねこも、ねむる", "verse"),
        ("flash", "はい、どうぞ。\nでは、また。", "question"),
        ("flash", "1，200\n3，400", "question"),
    ],
)
def test_a_comma_in_a_verse_a_sentence_or_a_number_prints(kit, text, field):
    assert [entry[field] for entry in fields(text, kit)][:2] == text.splitlines()


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        *[(text, True) for text in ("7×8＝56", "7 x 8 = 56", "青森県：青森", "apple - りんご", "apple　りんご")],
        *[(text, False) for text in ("7×8=", "7×8=?", "7 - 3", "10:30", "山田　花子", "good morning", "7×8 =")],
    ],
)
def test_an_answer_in_the_questions_cell_is_reported_once(text, warns):
    found = listed(f"{text}\n{text}\n{text}").diagnostics
    assert [(one.code, one.line) for one in found] == [("cell", 1)] * warns


def test_a_list_that_runs_across_is_refused_unless_it_has_no_header():
    text = "問題\t7×1\t7×2\t7×3\n答え\t7\t14\t21"
    with pytest.raises(api.CardgenError, match="run across"):
        listed(text)
    assert len(fields(text, header=False)) == 2


def test_a_games_table_may_be_markdown():
    settings = "format: 2\nid: g\ntitle: G\ncard_size: poker\nfront: plain-front\ncards: c.txt"
    table = "| Name | Qty |\n| --- | --: |\n| Ace | 2 |\n| King | 1 |\n"
    game = api.load(api.project({"game.yaml": settings, "c.txt": table}))
    assert [(card.id, card.count, card.place.line) for card in game.cards] == [("ace", 2, 3), ("king", 1, 4)]
