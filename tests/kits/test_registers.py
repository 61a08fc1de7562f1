"""Only a column that is known to be the name, its reading, the number or the class leaves a register."""

import csv
import io
import random
import re

import pytest
from kit import run, words
from listing import answer_in, fault_of, fields, listed, saved, workbook

from cardgen import api
from cardgen.editor.studio import Studio
from cardgen.jobs.classroom.names import pupil_names
from cardgen.kits.choices import KitChoices

NAME_HEADINGS = ["Name", "Student Name", "氏　名", "氏名（漢字）", "なまえ", "Kid", "本人", ""]
PRIVATE_HEADINGS = [
    *("Phone", "Parent name", "Name (parent)", "Mother", "Medical", "Allergy", "Emergency contact", "Notes", "Year"),
    *("保護者氏名", "氏名（保護者）", "保護者ふりがな", "アレルギー", "電話番号", "住所", "配慮事項", "Zzz", "", ""),
]
# Each has a mark that nothing else has.
PRIVATE_CELLS = ["Qzx Smith{}", "555-0977{}", "qzx-asthma{}", "ゑぜんそく{}", "鬱 花子{}", "qzx{}@example.org"]
PRIVATE = re.compile("(?i)qzx|0977|ゑ|鬱")


def random_register(chance):
    names = [f"Pupil {letter}" for letter in "BCDEFG"[: chance.randint(1, 6)]]
    columns = [[chance.choice(NAME_HEADINGS), *names]]
    if chance.random() < 0.5:
        columns.append([chance.choice(["No.", "番号", ""]), *map(str, range(1, len(names) + 1))])
    for _ in range(chance.randint(1, 4)):
        cell = chance.choice(PRIVATE_CELLS)
        cells = [cell.format("ab"[row % 2]) if row == 0 or chance.random() < 0.7 else "" for row in range(len(names))]
        columns.append([chance.choice(PRIVATE_HEADINGS), *cells])
    chance.shuffle(columns)
    rows = [list(row) for row in zip(*columns, strict=True)][chance.random() < 0.3 :]
    rows = [["Class 3 register"]] * chance.randint(0, 1) + rows + [["Total", str(len(names))]] * chance.randint(0, 1)
    if chance.random() < 0.1:
        return names, saved(workbook(Sheet=rows)), "a.xlsx"
    csv.writer(text := io.StringIO(), delimiter=chance.choice(",;\t")).writerows(rows)
    return names, chance.choice([text.getvalue(), text.getvalue().encode()]), "a.csv"


def test_no_private_text_gets_out_under_any_headings_or_none(tmp_path):
    chance, studio, outcomes = random.Random(21), Studio({}), []
    for turn in range(400):
        names, source, file = random_register(chance)
        try:
            output = pupil_names(source, file)
            assert output == names, source
            read = listed(source, "names", name=file)
            output += [*read.notes, *(read.project.read(name).decode() for name in ("cards.yaml", "game.yaml"))]
            if turn % 40 == 0:
                (path := tmp_path / file).write_bytes(source if isinstance(source, bytes) else source.encode())
                jobs = api.build(path, None, kit="names"), api.class_set("times-table-1", None, names=path)
                printed = [words(pdf.data) for job in jobs for pdf in job.files]
                assert all(sum(name in text for text in printed) > 1 for name in names)
                output += printed
            outcomes.append("printed")
        except api.CardgenError as error:
            output = [str(error)]
            outcomes.append("asked")
        for kit in "register", "names":
            asked = {"kit": kit, "text": source} if isinstance(source, str) else {"kit": kit, "table": file}
            answer = studio.answer(
                "list-table",
                asked | {"language": chance.choice(["ja", "en"])},
                {} if isinstance(source, str) else {file: source},
            ).answer
            assert answer["private"]
            output += [answer["kept"], *answer["names"]]
            assert not answer["ready"] or pupil_names(answer["kept"]) == names
        assert not PRIVATE.search("\n".join(output)), source
    assert min(outcomes.count("printed"), outcomes.count("asked")) > 100


def test_a_class_set_and_name_cards_hold_only_the_names(tmp_path):
    table = tmp_path / "a.csv"
    table.write_text("Kid,Parent phone,Ailment\nAnn,555-0977,qzx\nBen,555-0977,\n")
    for command in ["class", "negaimashite", "--names", table], ["build", table, "--kit", "names"]:
        asked = run(*command, "--out", tmp_path / "out")
        assert asked.exit_code == 1 and "--columns name=A --header" in asked.stderr and not PRIVATE.search(asked.output)
        assert run(*command, "--out", tmp_path / "out", "--columns", "name=A", "--header").exit_code == 0
    for pdf in "negaimashite/class/groups.pdf", "a/cards.pdf":
        printed = words(tmp_path / "out" / pdf)
        assert "Ann" in printed and "Ben" in printed and not re.search("Kid|qzx|0977", printed)


@pytest.mark.parametrize(
    "text",
    [
        "青木 花\n井上 空",
        "3年2組\n青木 花\n井上 空\n計２人",
        "令和8年度 児童名簿\t\t担任 鈴木\n番号\t氏　名\t電話\n1\t青木 花\t000\n2\t井上 空\t111\n3\n男子 1名\t女子 1名",
        "1\t青木 花\n2\t井上 空\n合計\t2",
        "姓,名,性別\n青木,花,女\n井上,空,男",
        "番号\t氏名\t番号\t氏名\n1\t青木 花\t2\t井上 空",
        "No.\t男子\tNo.\t女子\n1\t青木 花\t2\t井上 空",
        "Name\nBoys\n青木 花\nGirls\n井上 空",
    ],
)
def test_a_title_a_heading_or_a_tally_is_never_a_pupil(text):
    assert pupil_names(text) == [entry["name"] for entry in fields(text, "names")] == ["青木 花", "井上 空"]


@pytest.mark.parametrize(
    "text",
    [
        "青木 花\tぜんそく",
        "Name\tReading\nAnn\tbelow",
        "氏名\t氏名\n青木 花\t青木 一郎",
        "児童\t保護者\nよび名\t氏名\nはな\t青木 一郎",
        "氏名\t保護者氏名\tふりがな\n青木 花\t青木 一郎\tあおき いちろう",
        "Name\tNo\nAnn\t5550101999",
        "Ann\tStudent\tx\nBen\tStudent\ty",
    ],
)
def test_where_that_is_not_sure_it_asks(text):
    assert fault_of(text, "names").code == "columns"


@pytest.mark.parametrize(
    "text",
    [
        "井上 空\n青木 花 090-1234-5678",
        "井上 空\n青木 花（卵アレルギー）",
        "井上 空\n青木　花　ぜんそく",
        "井上 空\n林 一 アレルギー",
        "井上 空\n山田 花子（ぜんそく）",
        "井上 空\n山田花子（ぜんそく）",
        "Ben\nAnn Lee (Asthma)",
        "井上 空\n青木 花 ※要配慮",
        "Ben\nAnn Lee (asthma)",
        "Ben\nAnn Lee peanut allergy",
        "Ann\nBen, asthma\nCal",
        "Ann\nBen <ben@example.org>",
        "Ann\nBen - nut allergy\nCal",
        "Phone\n555-0101",
        "Name,Phone,Allergy\nBen;0772;asthma\nAnn,0771,nuts\nCal,0773,",
    ],
)
def test_a_cell_with_more_than_a_name_stops_and_is_not_quoted(text):
    fault = fault_of(text, "names")
    assert (fault.code, fault.line) == ("table", 2) and text.splitlines()[1] not in str(fault)


@pytest.mark.parametrize(
    "name",
    [
        "山 田 太 郎",
        "青木 エミリー 花",
        "グエン ティ ホア",
        "Robert (Bob) Lee",
        "Jan van der Berg",
        "小鳥遊《たかなし》 空",
    ],
)
def test_a_name_may_have_three_parts(name):
    assert pupil_names(f"Ben\n{name}") == ["Ben", name]


def test_kana_in_brackets_are_readings_where_every_name_has_them():
    assert fields("林 一（はやし はじめ）\nエマ\n森(もり) 空(そら)", "names")[0] == {
        "name": "｜林《はやし》 ｜一《はじめ》"
    }


@pytest.mark.parametrize("name", ["山 田 太郎", "青木 花 さん", "Kim Min jun"])
def test_a_true_name_that_is_doubted_prints_by_the_hints_answer_or_by_its_tick(name):
    text = f"Ben\n{name}"
    assert pupil_names(text, choices=KitChoices(**answer_in(fault_of(text, "names")))) == ["Ben", name]
    asked = {"kit": "register", "text": text}
    doubted, ticked = (Studio({}).answer("list-table", asked | {"rows": rows}).answer for rows in ({}, {"2": True}))
    assert (doubted["ready"], doubted["rows"][1]["ticked"]) == (False, False)
    assert ticked["ready"] and pupil_names(ticked["kept"]) == ["Ben", name]


def test_a_pupil_beside_a_tally_is_kept():
    assert pupil_names("No.\t男子\tNo.\t女子\n1\t林 一\t2\t森 空\n\t計1名\t3\t原 花") == ["林 一", "森 空", "原 花"]


def test_the_ways_out_of_that_work_and_a_name_may_have_its_own_comma():
    text = "青木 花、たまご、090\n井上 空、なし、080"
    assert "separator" in fault_of(text, "names").hint
    answer = answer_in(fault_of(text, "names", separator="、"))
    assert pupil_names(text, choices=KitChoices(separator="、", **answer)) == ["青木 花", "井上 空"]
    assert pupil_names("Ann - Red\nBen", choices=KitChoices(columns="name=A")) == ["Ann - Red", "Ben"]
    assert pupil_names("Name\tPhone\nLee, Ann\t1\nBen\t2\nAbsent: 2\t") == ["Lee, Ann", "Ben"]


@pytest.mark.parametrize("text", ["Ann,1,asthma\nBen,5\nCal,2", "1,Ann,asthma\n2,Ben\n3,Cal"])
def test_only_some_pupils_may_have_a_remark(text):
    assert pupil_names(text, choices=KitChoices(**answer_in(fault_of(text, "names")))) == ["Ann", "Ben", "Cal"]


@pytest.mark.parametrize("kit", ["flash", "picture", "pairs"])
def test_a_register_in_another_kit_asks_before_a_private_column_prints(kit):
    text = "Student Name,Parent phone,Medical\nAnn,555-0977,qzx\nBen,555-0977,"
    assert [list(card.values()) for card in fields(text, kit, **answer_in(fault_of(text, kit)))] == [["Ann"], ["Ben"]]


def test_a_reading_level_is_not_offered_as_furigana():
    assert answer_in(fault_of("Name\tReading\nAnn\tbelow", "names")) == {"columns": "name=Name"}


def test_a_row_that_is_split_or_a_second_table_stops():
    assert "more cells" in fault_of(b"Address,Name\n1 High St, York,Ann\nLeeds,Ben", "names", name="a.csv").message
    assert fault_of("Name\tPhone\nAnn\t1\nParent\tEmail\nMrs Lee\tx", "names").line == 3


def test_the_answer_joins_columns_and_a_card_gets_all_that_is_known():
    text = "青木\t花\t000\n井上\t空\t111"
    assert answer_in(fault_of(text, "names")) == {"columns": "name=A"}
    assert answer_in(fault_of("林 一\tはやし はじめ\tぜんそく", "names")) == {"columns": "name=A,reading=B"}
    assert pupil_names(text, choices=KitChoices(columns="name=A+B")) == ["青木 花", "井上 空"]
    assert fields("学年\t組\t番号\t氏名\tふりがな\t係\n3\t2\t1\t林\tはやし\t図書", "names") == [
        {"name": "｜林《はやし》", "number": "1", "group": "3年 2組"}
    ]


def test_an_empty_file_of_names_stops_a_class_set(tmp_path):
    (names := tmp_path / "names.txt").write_text("\n")
    result = run("class", "negaimashite", "--students", 5, "--names", names)
    assert result.exit_code == 1 and "names.txt:1: error: the table is empty" in result.stderr
