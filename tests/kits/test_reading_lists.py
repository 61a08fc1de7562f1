"""A list prints right, or asks, or stops. The answer that a question suggests then prints right."""

import io
import re
import shlex
import zipfile

import pytest
from kit import run, words
from listing import answer_in, fault_of, fields, listed, saved, workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as SheetImage
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from PIL import Image

from cardgen import api

PLAIN = "問題\t答え\n犬\tいぬ\n猫\tねこ\n鳥\tとり"
ROWS = [line.split("\t") for line in PLAIN.splitlines()]


def sides(source, **choices):
    return [(entry.get("question", ""), entry.get("answer", "")) for entry in fields(source, **choices)]


@pytest.mark.parametrize(
    "source",
    [
        "問題\t答え\t\t問題\t答え\n犬\tいぬ\t\t鳥\tとり\n猫\tねこ",
        "どうぶつ\n問題\t答え\t問題\t答え\t問題\t答え\n犬\tいぬ\t猫\tねこ\t鳥\tとり",
        "作成,4月\n\n問題,答え\n犬,いぬ\n猫,ねこ\n問題,答え\n鳥,とり",
        "答え;備考;問題\nいぬ;x;犬\nねこ;;猫\nとり;;鳥",
        "No.,どうぶつ,よびかた\n1,犬,いぬ\n2,猫,ねこ\n3,鳥,とり",
        "犬、いぬ\n猫、ねこ\n鳥、 とり",
        "| 問題 | 答え |\n|:---|---|\n| 犬 | いぬ |\n| 猫 | ねこ |\n| 鳥 | とり |",
        "犬⇔いぬ\n猫⇔ねこ\n鳥⇔とり",
        "犬::いぬ\n猫::ねこ\n鳥::とり",
        "犬 - いぬ\n\n猫 - ねこ\n\n鳥 - とり",
        "犬,いぬ;猫,ねこ;鳥,とり",
        "犬\tいぬ;猫\tねこ;鳥\tとり;",
        "犬=>いぬ###猫=>ねこ###鳥=>とり",
        '"犬"\t"いぬ"\n"猫"\t"ねこ"\n"鳥"\t"とり"'.encode(),
        PLAIN.encode("cp932"),
        PLAIN.encode("utf-16"),
        saved(workbook(Sheet1=[["3年 どうぶつカード"], [], ["4月"]], Sheet2=ROWS)),
        saved(workbook(使い方=[["1", "はる"], ["2", "する"]], 問題=ROWS)),
    ],
    ids=lambda source: None if isinstance(source, str) else "file",
)
def test_it_gives_the_plain_lists_cards(source):
    assert fields(source) == fields(PLAIN)
    assert not listed(source).diagnostics


@pytest.mark.parametrize(
    ("kit", "text", "cards", "given"),
    [
        ("flash", "First US president\tWashington\nEnd of WWII\t1945\nMoon landing\t1969", 3, "question answer"),
        ("flash", "name\t名前\nword\t単語", 2, "question answer"),
        ("flash", "up\tdown\nfront\tback\nin\tout", 3, "question answer"),
        ("flash", "word\nletter\nline", 3, "question"),
        ("flash", "1:10\t0.1", 1, "question answer"),
        ("flash", "all\t5\nsome\t2\nfew\t3", 3, "question answer"),
        ("flash", "A\ta\nB\tb", 2, "question answer"),
        ("flash", "Q\tA\nup\tdown", 1, "question answer"),
        ("flash", "English\t日本語\nup\tうえ", 1, "question answer"),
        ("flash", "くじ\t枚数\nあたり\t3\nはずれ\t9", 2, "question count"),
        ("flash", "cat.svg\tねこ\tcat", 1, "picture question answer"),
        ("flash", "時計\t答え\n3:05\t3時5分", 1, "clock answer"),
        ("picture", "cat.svg\tcat\tねこ", 1, "picture word meaning"),
        ("picture", "expression,reading,meaning,tags,guid\n山,やま,hill,a b,x1", 1, "word reading meaning - -"),
        ("kanji", "音\tおと\n山\tやま", 2, "kanji reading"),
        ("kanji", "山\tやま\t山道", 1, "kanji reading example"),
        ("kanji", "山\tサン\tやま", 1, "kanji onyomi kunyomi"),
        ("kanji", "漢字\t意味\t画数\t部首\n山\thill\t3\t山", 1, "kanji meaning strokes radical"),
        ("karuta", "い\t犬も歩けば\tいぬもあるけば", 1, "kana verse reading"),
        ("karuta", "番号\t上の句\t下の句\t作者\n1\tあきのたの\tわがころもでは\t天智天皇", 1, "- verse ending -"),
    ],
)
def test_a_plain_list_raises_no_question_and_loses_no_card(kit, text, cards, given):
    plan = listed(text, kit).plan
    assert (len(plan.cards), " ".join(field or "-" for field in plan.fields)) == (cards, given)


@pytest.mark.parametrize(
    ("kit", "text", "first"),
    [
        (
            "flash",
            "頁,番号,ことわざ,意味\n4,1,鬼に金棒,強い\n4,2,七転び,立つ",
            {"question": "鬼に金棒", "answer": "強い"},
        ),
        ("flash", "expression,reading,meaning\n山,やま,hill", {"question": "｜山《やま》", "answer": "hill"}),
        ("flash", "Question,Answer,My hint\nup,down,below", {"question": "up", "answer": "down"}),
        ("flash", "Q,A,Qty,Hint\nup,down,2,x", {"question": "up", "answer": "down", "count": "2"}),
        ("flash", "1\tup\tdown\n2\tin\tout", {"question": "up", "answer": "down"}),
        ("flash", "Town,People,Area\nYork,200,27\nBath,90,29", {"question": "York", "answer": "200"}),
        ("flash", "1\t×\t1\t＝\t1\n2\t×\t1\t＝\t2", {"question": "1 × 1", "answer": "1"}),
        ("flash", "ことば\t作者\n羅生門\t芥川", {"question": "羅生門"}),
        ("flash", "りんご　apple\nなし　pear", {"question": "りんご", "answer": "apple"}),
        ("flash", "up-down\nin-out", {"question": "up", "answer": "down"}),
        ("flash", "apple　りんご\npear　なし", {"question": "apple", "answer": "りんご"}),
        ("flash", "Name,Qty,Image\nguard,2,guard.svg", {"question": "guard", "count": "2"}),
        ("karuta", "わんとなく,いぬ", {"verse": "わんとなく いぬ", "ending": "いぬ"}),
        ("kanji", "山,さん・やま,hill,3", {"kanji": "山", "reading": "さん・やま", "meaning": "hill", "strokes": "3"}),
        ("karuta", "verse_1,verse_4,colour\nあきの,わが,red", {"verse": "あきの わが", "ending": "わが"}),
        (
            "flash",
            "Question,Answer\nсобака,dog\nкошка,cat\nкнига,book".encode("cp1251"),
            {"question": "собака", "answer": "dog"},
        ),
        ("flash", saved(workbook(New=ROWS, Old=ROWS[:2])), {"question": "犬", "answer": "いぬ"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_asks_and_its_suggestion_prints_right(kit, text, first):
    assert fields(text, kit, **answer_in(fault_of(text, kit)))[0] == first


def test_the_command_line_shows_the_first_rows_and_an_answer_to_paste(tmp_path):
    (table := tmp_path / "list.csv").write_text("Page,My word,Sort,Meaning\n4,begin,verb,start\n5,large,adj,big\n")
    asked = run("build", table, "--out", tmp_path / "out")
    assert asked.exit_code == 1 and "B: My word | begin | large" in asked.stderr
    assert not (tmp_path / "out").exists()
    answer = shlex.split(re.search("--columns .*", asked.stderr)[0])
    assert run("build", table, "--out", tmp_path / "out", *answer).exit_code == 0
    assert sorted(re.findall("begin|large|start|big|verb|Page", words(tmp_path / "out/list/cards.pdf"))) == [
        *("begin", "big", "large", "start")
    ]


def test_columns_are_joined_in_the_order_typed_and_copies_are_kept():
    text = "a,b,c,Qty\n1,2,3,4"
    assert fields(text, columns="question=C+A,answer=b") == [{"question": "3 1", "answer": "2", "count": "4"}]
    assert fields(text, columns="question=A+B,answer=B,count=") == [{"question": "1 2", "answer": "2"}]
    assert fields(text, columns="question=A,count=") == [{"question": "1"}]


@pytest.mark.parametrize("top", [",Town", "Meaning,", "My towns\n,Town", "Key,Town"])
def test_a_header_that_is_stated_costs_no_card_though_it_lacks_a_heading(top):
    assert sides(f"{top}\na,York\nb,Bath", header=True, columns="question=A,answer=B") == [("a", "York"), ("b", "Bath")]


def test_the_answer_for_a_title_over_numbered_rows_costs_no_card():
    text = "Opposites\n1,up,down\n2,in,out\n3,on,off"
    assert sides(text, **answer_in(fault_of(text))) == [("up", "down"), ("in", "out"), ("on", "off")]


def test_a_name_that_is_one_columns_header_and_anothers_letter_is_asked_about():
    text = "Q,A,Qty,Hint\nup,down,2,x"
    assert sides(text, columns="question=Q,answer=A") == [("up", "down")]
    with pytest.raises(api.WrongCall, match="'A' is both"):
        listed(text, columns="question=A,answer=B,count=Qty")


@pytest.mark.parametrize(
    ("columns", "says"), [("qestion=A", "'question'"), ("question=問い合わせ", "no column"), ("A", "question=A")]
)
def test_a_wrong_answer_is_a_wrong_call(columns, says):
    with pytest.raises(api.WrongCall, match=says):
        listed(PLAIN, columns=columns)


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("Question,Answer,Qty\na,x,2\nb,y,3\nTotal,,5", 4, "total"),
        ("Question,Answer,Qty\na,x,2\nb,y,3\nTotal,,4", 4, "total"),
        ("Question,Answer\nup,down\nlarge,big,huge\nin,out", 3, "more cells"),
        ('Question,Answer\na,"Stop\nb,Go\nc,no"\nd,x', 2, "stray quote"),
        ("Question,Answer", 1, "no cards"),
        ("Question,Answer\na,#REF!", 2, "#REF!"),
        ("up\tdown<br>below\nin\tout", 1, "HTML"),
        ("問題\t答え\n\t56\n\t63", 1, "fronts"),
    ],
)
def test_what_would_surely_print_wrong_stops(text, line, says):
    fault = fault_of(text.encode(), name="list.csv" if "," in text else "list.txt")
    assert fault.line == line and says in fault.message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("up,down\nlarge,big, huge", [("up", "down"), ("large", "big, huge")]),
        ('"Break a leg"\tluck\n6" nail\ta nail', [('"Break a leg"', "luck"), ('6" nail', "a nail")]),
        ('"Hi" means\tx\nb\ty', [('"Hi" means', "x"), ("b", "y")]),
        ('"a, b"\t"say ""hi"""\nc\td', [("a, b", 'say "hi"'), ("c", "d")]),
        ('a,"one\ntwo, three"\nb,c', [("a", "one\ntwo, three"), ("b", "c")]),
        ("a,b\nc,<i>d</i>&e\nf,g", [("a", "b"), ("c", "\\<i>d\\</i>&e"), ("f", "g")]),
        ("7×8=56\n7×9 ＝ 63", [("7×8", "56"), ("7×9", "63")]),
        ("差\tdifference\n合計\ttotal\n積\tproduct", [("差", "difference"), ("合計", "total"), ("積", "product")]),
        *[
            (f"{line}\n{line}", [(line.replace(" - ", " − "), "")] * 2)
            for line in ("7×8=", "7 - 3", "1，200", "はい、どうぞ。", "good day", "x+1=3", "http://a.b/c")
        ],
    ],
)
def test_signs_in_a_text_file_are_kept_or_divide_as_they_are_meant(text, expected):
    assert sides(text.encode(), name="list.txt") == expected


def test_a_separator_can_be_stated():
    assert "separator='none'" in fault_of("Yes, I do.\nNo, I don't.").hint
    assert sides("a/b\nc/d", separator="/") == [("a", "b"), ("c", "d")]
    assert sides("1+1=2\nYes, I do.", separator="none") == [("1+1=2", ""), ("Yes, I do.", "")]


def test_a_price_in_shift_jis_has_a_yen_sign():
    assert sides("りんご,\\120\n絵,a\\1b".encode("cp932"), name="a.csv") == [("りんご", "¥120"), ("絵", "a\\\\1b")]


def test_anki_notes_print_as_anki_shows_them():
    text = (
        "#separator:Semicolon\n#html:true\n#guid column:1\n#tags column:4\n"
        'g1;"<div>a&nbsp;</div><div>b</div>[sound:a.mp3]";"<b>c</b> &amp; <span style=""color: rgb(200, 0, 0)"">d</span>";t\n'
        "g2;私[わたし]は お茶[おちゃ];x<sup>2</sup>;\n"
        "g3;{{c1::Rome::city}} is in {{c2::Italy}};extra;\n"
        'g4;cat;"<img src=""cat.svg"">";\n'
    )
    assert sides(text) == [
        ("a \nb", "<b>c</b> & <color=#c80000>d</color>"),
        ("｜私《わたし》はお｜茶《ちゃ》", "x²"),
        ("\\[city] is in Italy", "<b>Rome</b> is in Italy\nextra"),
        ("Rome is in \\[…]", "Rome is in <b>Italy</b>\nextra"),
        ("cat", ""),
    ]
    assert fields(text)[-1]["back_picture"] == "pictures/cat.svg"


def test_hidden_rows_are_left_out_of_a_list_and_named():
    book = workbook(List=ROWS)
    book["List"].row_dimensions[3].hidden = True
    read = listed(saved(book))
    assert [entry.fields["question"] for entry in read.entries] == ["犬", "鳥"]
    assert "Left out: row 3 (hidden in the workbook)." in read.notes


def test_a_hidden_column_does_not_print_unless_the_cards_need_it_and_the_person_says_so():
    book = workbook(List=[[question, "x", answer] for question, answer in ROWS[1:]])
    book["List"].column_dimensions["B"].hidden = True
    assert fields(saved(book)) == fields(PLAIN) and "column B is not printed" in listed(saved(book)).notes[-1]
    book = workbook(List=ROWS)
    book["List"].column_dimensions["B"].hidden = True
    assert fields(saved(book), **answer_in(fault_of(saved(book)))) == fields(PLAIN)


def test_a_merged_title_is_no_card():
    book = workbook(List=[["どうぶつ"], *ROWS])
    book["List"].merge_cells("A1:B1")
    assert fields(saved(book)) == fields(PLAIN)


def test_parts_of_a_cell_keep_their_looks():
    parts = [TextBlock(InlineFont(strike=True), "2"), "3*", TextBlock(InlineFont(b=True, color="FFC00000"), "犬(いぬ)")]
    assert sides(saved(workbook(List=[[CellRichText(*parts), "x"]]))) == [
        ("<s>2</s>3\\*<color=#c00000><b>｜犬《いぬ》</b></color>", "x")
    ]


def test_a_picture_over_a_cell_belongs_to_the_row_that_holds_its_centre():
    book = workbook(List=[["Word", "Picture"], ["red"], ["blue"]])
    for row, colour in (0, "red"), (1, "blue"):
        Image.new("RGB", (600, 600), colour).save(file := io.BytesIO(), "PNG")
        picture = SheetImage(file)
        corners = AnchorMarker(1, 0, row, 180_000), AnchorMarker(1, 500_000, row + 1, 170_000)
        picture.anchor = TwoCellAnchor("oneCell", *corners)
        book["List"].add_image(picture)
    read = listed(saved(book), "picture")
    shown = {
        entry.fields["word"]: Image.open(io.BytesIO(read.project.read(entry.fields["picture"])))
        for entry in read.entries
    }
    assert {word: image.getpixel((0, 0)) for word, image in shown.items()} == {"red": (255, 0, 0), "blue": (0, 0, 255)}


def with_parts(book, changes):
    with zipfile.ZipFile(io.BytesIO(saved(book))) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        parts = {name: old.read(name) for name in old.namelist()}
        for name, change in changes.items():
            parts[name] = change(parts[name].decode()) if callable(change) else change
        for name, data in parts.items():
            new.writestr(name, data)
    return file.getvalue()


def test_a_picture_placed_in_a_cell_prints():
    def links(*pairs):
        return "".join(f'<Relationship Id="{kind}" Type="x/{kind}" Target="{target}"/>' for kind, target in pairs)

    Image.new("RGB", (600, 600), "red").save(png := io.BytesIO(), "PNG")
    kinds = ("sheetMetadata", "rdRichValue", "rdRichValueStructure", "richValueRel")
    data = with_parts(
        workbook(List=[["Word", "Picture"], ["red", "#VALUE!"]]),
        {
            "xl/worksheets/sheet1.xml": lambda xml: xml.replace('t="e"', 't="e" vm="1"'),
            "xl/_rels/workbook.xml.rels": lambda xml: xml.replace("</Rel", links(*((k, k) for k in kinds)) + "</Rel"),
            "xl/sheetMetadata": '<metadata><futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk></futureMetadata>'
            '<valueMetadata><bk><rc v="0"/></bk></valueMetadata></metadata>',
            "xl/rdRichValue": '<a><rv s="0"><v>5</v><v>0</v></rv></a>',
            "xl/rdRichValueStructure": '<a><s><k n="CalcOrigin"/><k n="_rvRel:LocalImageIdentifier"/></s></a>',
            "xl/richValueRel": '<a><rel id="image"/></a>',
            "xl/_rels/richValueRel.rels": f"<a>{links(('image', 'media/one.png'))}</a>",
            "xl/media/one.png": png.getvalue(),
        },
    )
    read = listed(data, "picture")
    assert read.project.read(read.entries[0].fields["picture"]) == png.getvalue()


def test_furigana_print_where_the_cell_shows_them_and_hidden_zeros_do_not():
    word = '<is><t>学校へ</t><rPh sb="0" eb="2"><t>ガッコウ</t></rPh><phoneticPr type="Hiragana"/></is>'
    rows = f'<row><c ph="1" t="inlineStr">{word}</c><c s=""><v>0</v></c></row><row><c t="inlineStr">{word}</c><c><v>1</v></c></row>'
    sheet = f'<worksheet><sheetView showZeros="0"/><sheetData>{rows}</sheetData></worksheet>'
    data = with_parts(workbook(List=[]), {"xl/worksheets/sheet1.xml": sheet})
    assert sides(data) == [("｜学校《がっこう》へ", ""), ("学校へ", "1")]


def test_a_workbook_that_was_never_calculated_stops():
    def with_results(*results):
        values = iter(results)
        change = {
            "xl/worksheets/sheet1.xml": lambda xml: re.sub("<v ?/>|<v></v>", lambda _: f"<v>{next(values)}</v>", xml)
        }
        return with_parts(workbook(List=[["a", "=1-1"], ["b", "=1+1"]]), change)

    assert "no saved result" in fault_of(with_results(0, 0)).message
    assert sides(with_results(0, 2)) == [("a", "0"), ("b", "2")]


def test_empty_shaded_rows_count_toward_no_limit():
    cells = "".join(f'<c r="{letter}9" s="0" t="n" {"x=" + repr("-" * 900)}/>' for letter in "ABCDE")
    padding = f'<row r="9">{cells}</row>' * 5_000
    change = {"xl/worksheets/sheet1.xml": lambda xml: xml.replace("</sheetData>", padding + "</sheetData>")}
    assert len(padding) > 20_000_000
    assert fields(with_parts(workbook(List=ROWS), change), name="a.xlsx") == fields(PLAIN)


@pytest.mark.parametrize("error", ["#WERT!", "#¡VALOR!", "#NOM?", "Err:502"])
def test_an_error_value_stops_in_any_spreadsheets_language(error):
    assert error in fault_of(f"dog\t{error}\ncat\t猫").message
    assert fields("dog\t#WIN!\ncat\t猫")[0]["answer"].endswith("#WIN!")


def test_a_line_with_no_answer_does_not_hide_the_others_separator():
    text = "big = large\nsmall = tiny\nfast\nslow = idle"
    assert fields(text, **answer_in(fault_of(text)))[0] == {"question": "big", "answer": "large"}
    assert len(fields("ice-cream\nx-ray\nT-shirt\ndog")) == 4


@pytest.mark.parametrize("rest", ["\nin,out", "", "\n,\n"])
def test_a_row_with_another_separator_stops_until_the_hint_is_followed(rest):
    text = 'up,"high\nabove"\n{}' + rest
    fault = fault_of(text.format("big;small").encode(), name="a.csv")
    assert "not divided by commas" in fault.message
    for row, question in ("big,small", "big"), ("big; or not?,", "big; or not?"):
        assert fields(text.format(row).encode(), name="a.csv")[1]["question"] == question


def test_a_split_answer_stops_at_once_and_not_after_a_question():
    fault = fault_of(b"big,large\nsmall,tiny,little\nfast,quick", name="a.csv")
    assert fault.line == 2 and "more cells" in fault.message


@pytest.mark.parametrize("formula", [r"\(x^2\)", r"\[\frac12\]", "[latex]x[/latex]", "[$]x[/$]"])
def test_ankis_formulas_do_not_print_as_code(formula):
    assert "MathJax" in fault_of(f"#separator:tab\n#html:true\nsquare\t{formula}").message


def test_how_many_is_a_count():
    assert fields("Item\tHow many\nPencil\t3") == [{"question": "Pencil", "count": "3"}]
