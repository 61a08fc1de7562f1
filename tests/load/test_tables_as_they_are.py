import datetime
import json
import re

import pytest
from kit import FRONT, GAME, run, texts, write_game
from loading import game, grid_of, project, said, workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from cardgen import api
from cardgen.runtime.diagnostics import Fault

CSV = "cards: c.csv\n"
ARMY = "Name,Qty,Text\nArcher,3,Shoot once\nMonk,2,Heal once\n"
BOOK = workbook(
    Heroes=[["Name", "Qty", "Power"], ["Archer", 3, 1], ["Storm", 1, 2]],
    Events=[["Name", "Text"], ["Storm", "Lose a turn"]],
    Empty=[],
    Old=[["id"], ["x"]],
    hidden=["Old"],
)


def ids_by_text(rows):
    return {card.fields["text"]: card.id for card in game(CSV, {"c.csv": "name,qty,text\n" + rows}).cards}


def built(folder, table, text, format=2, name="c.xlsx"):
    head = GAME.replace("format: 1", f"format: {format}")
    write_game(folder, f"cards: {name}\n", FRONT.replace("{{ card.name }}", text), files={name: table}, head=head)
    return run("build", folder, "--out", folder / "out")


@pytest.mark.parametrize("word", ["Qty", "QUANTITY", "Copies", "# of copies", "枚数", "count"])
def test_count_words(word):
    loaded = game(CSV, {"c.csv": ARMY.replace("Qty", word)})
    assert [(card.id, card.count) for card in loaded.cards] == [("archer", 3), ("monk", 2)]


def test_qty_is_no_count_in_format_1_or_when_it_is_mapped_to_another_field():
    assert [card.count for card in game(CSV, {"c.csv": ARMY}, format=1).cards] == [1, 1]
    cards = game("cards: {file: c.csv, columns: {stock: Qty}}", {"c.csv": ARMY}).cards
    assert [(card.count, card.fields["stock"]) for card in cards] == [(1, 3), (1, 2)]


def test_ids_stay_when_rows_move_and_counts_change_and_names_may_repeat():
    ids = ids_by_text("Fire Ball,1,a\nOrc,1,b\nOrc,1,c\n,1,d\nりんご,1,e\n")
    assert ids == ids_by_text("Orc,5,c\nりんご,1,e\n,2,d\nOrc,1,b\nFire Ball,1,a\n")
    assert (ids["a"], ids["e"], len(set(ids.values()))) == ("fire-ball", "りんご", 5)
    twins = game(CSV, {"c.csv": "q,a\n3×4,12\n3+4,7\n3×4,12\n"}).cards
    assert len({card.id for card in twins}) == 3


def plain(folder, table, allow=""):
    head = f"allow: [{allow}]\nformat: 2\nid: g\ntitle: G\ncard_size: poker\nfront: plain-front\n"
    write_game(folder, "decks: [{id: cards, cards: c.csv}, {id: box, shape: box}]\n", files={"c.csv": table}, head=head)
    return run("build", folder, "--out", folder / "out")


@pytest.mark.parametrize("header", ["Card Name", "TITLE", "名前"])
def test_a_name_column_under_another_header_prints_in_place_of_the_made_id(tmp_path, header):
    result = plain(tmp_path, f"{header},Text\nFire Ball!,Burn\nOrc,Hit\nOrc,Run\n")
    assert result.stderr == ""
    printed = "".join(texts(tmp_path / "out/g/cards.pdf"))
    assert "Fire Ball!" in printed and printed.count("Orc") == 2 and "orc-" not in printed


def test_a_made_id_that_prints_for_want_of_a_name_is_reported(tmp_path):
    result = plain(tmp_path, "Monster,Text\nFire Ball!,Burn\n")
    assert "c.csv:2: error" in result.stderr
    assert "nothing reads 'monster', and the template looks for 'name'" in result.stderr


def test_the_hint_for_an_unread_column_spells_it_as_a_template_must(tmp_path):
    assert '"{{ card.flavour_line }}"' in plain(tmp_path, "ID,Flavour Line\na,Hi\n").stderr


@pytest.mark.parametrize(
    ("table", "names"),
    [
        ("Monster,Text\nBig Orc,Hit\nBig Orc,Run\n", ["Big Orc", "Big Orc"]),
        ("ID,Card Name,Text\nc1,Big Orc,Hit\nc2,Elf,Run\n", ["Big Orc", "Elf"]),
        ("ID,Text\nc1,Hit\n", ["c1"]),
        ("Text\nDraw two cards and then put one of them back on top\n", ["draw-two-cards-and-then-put-one-of-them"]),
    ],
)
def test_exports_and_boxes_call_a_card_by_its_name_under_any_header(tmp_path, table, names):
    assert plain(tmp_path, table, "unused-field").exit_code == 0
    assert run("export", tmp_path, "--to", "png", "--dpi", 72, "--out", tmp_path / "out").exit_code == 0
    manifest = tmp_path / "out/g/png/manifest.json"
    assert [card["name"] for card in json.loads(manifest.read_text("utf-8"))["cards"]] == names
    box = "".join(texts(tmp_path / "out/g/box.pdf")).lower()
    assert f"{names[0][-10:]} × 1".lower() in box


@pytest.mark.parametrize(
    ("first", "listed"),
    [("[wood, stone]", "Wood"), ("{hp: 3}", "3"), ("{ja: one}", "One"), ("yes please", "yes please"), ("7", "7")],
)
def test_a_box_lists_a_card_by_its_first_field_only_where_that_is_plain_words(tmp_path, first, listed):
    head = "format: 2\nid: g\ntitle: G\nlanguages: [en, ja]\ncard_size: poker\nfront: plain-front\n"
    write_game(
        tmp_path,
        f"decks: [{{id: cards, cards: [{{cost: {first}}}]}}, {{id: box, shape: box}}]\nallow: [unused-field]\n",
        head=head,
    )
    assert run("build", tmp_path, "--out", tmp_path / "out").exit_code == 0
    assert f"{listed} × 1" in "".join(texts(tmp_path / "out/g/box.pdf"))


def test_any_column_can_be_any_field():
    table = "Deck list,v2,draft,\nCode,Card Title,Front,In box\nA1,Archer,Aim,4\n"
    body = "cards: {file: c.csv, header_row: 2, columns: {id: code, name: Card title, count: In box, question: Front}}"
    loaded = game(body, {"c.csv": table})
    [card] = loaded.cards
    assert (card.id, card.count, card.fields["name"], card.fields["question"]) == ("A1", 4, "Archer", "Aim")
    assert card.places["name"][:3] == ("c.csv", 3, "B")
    assert "column 'in box' is `count`" in loaded.notes[0]


def test_headers_are_easy_to_reach(tmp_path):
    table = "Name,Attack Power,Cost ($),Qty\nOrc,5,2,1\n"
    text = "{{ card.attack_power }} {{ card['Attack Power'] }} {{ card.Name }} {{ card.cost }} {{ card.Qty }}"
    result = built(tmp_path, table, text, name="c.csv")
    assert result.exit_code == 0, result.output
    assert "5 5 Orc 2 1" in texts(tmp_path / "out/demo/cards.pdf")[0]


def test_the_notes_say_how_each_file_was_read():
    files = {
        "c.csv": ARMY.replace("Monk", "Moiné").encode("cp1252"),
        "templates/t.yaml": "# おもてのひな形です".encode("cp932"),
    }
    guess, columns, template = game(CSV, files).notes
    assert guess.startswith("c.csv was read as Windows-1252")
    assert columns == "c.csv: row 1 is the header; column 'qty' is `count`; ids come from column 'name'"
    assert template.startswith("templates/t.yaml was read as Shift_JIS")
    assert game(CSV, {"c.csv": "id,name\na,りんご\n"}).notes == ()


def test_the_one_visible_sheet_with_ids_is_read_and_the_others_are_named():
    book = workbook(Notes=[["#REF!"]], Cards=[["ID"], ["a"]], Old=[["id"], ["b"]], hidden=["Old"])
    loaded = game("cards: b.xlsx", {"b.xlsx": book}, format=1)
    assert [card.id for card in loaded.cards] == ["a"]
    assert loaded.notes == ("b.xlsx: sheets read: 'Cards'; skipped: 'Notes', 'Old' (hidden)",)


@pytest.mark.parametrize("header", [["Name", "Text"], ["Question", "Answer"]])
def test_with_no_ids_a_sheet_of_notes_is_not_taken_for_cards(header):
    book = workbook(About=[["Read me"], ["Made for class 3"]], Cards=[header, ["a", "b"]])
    assert [card.id for card in game("cards: b.xlsx", {"b.xlsx": book}).cards] == ["a"]


@pytest.mark.parametrize("choice", ["sheets: all", "sheets: [heroes, Events]", "sheet: [Heroes, Events]"])
def test_several_sheets_make_one_deck(choice):
    cards = game(f"cards: {{file: b.xlsx, {choice}}}", {"b.xlsx": BOOK}).cards
    assert [(card.id, card.count, *map(card.fields.get, ["sheet", "power", "text"])) for card in cards] == [
        ("archer", 3, "Heroes", 1, ""),
        ("heroes-storm", 1, "Heroes", 2, ""),
        ("events-storm", 1, "Events", "", "Lose a turn"),
    ]


@pytest.mark.parametrize(
    ("body", "table", "expected"),
    [
        ("cards: b.xlsx", "", "(?s)more than one sheet .*'Heroes', 'Events'.*sheet: Heroes"),
        ("cards:\n  file: b.xlsx\n  sheet: Heros", "", "(?s)game.yaml:8: .*no sheet 'Heros'.*did you mean 'Heroes'"),
        ("cards: {file: b.xlsx, sheet: Empty}", "", "sheet 'Empty': the table is empty"),
        (
            "cards: {file: b.xlsx, sheet: Heroes, columns: {count: Name, name: Qty}}",
            "",
            "sheet 'Heroes': row 2, column A: count",
        ),
        ("cards: {file: c.csv, sheet: A}", ARMY, "game.yaml:6: .*has no sheets"),
        ("cards: {sheet: A}", ARMY, "needs `file`"),
        ("cards: {file: c.csv, columns: {cost: Txet}}", ARMY, "(?s)no column 'Txet'.*did you mean 'text'"),
        ("cards: {file: c.csv, columns: {Text: rules}}", ARMY, "write `rules: Text`"),
        ("cards: {file: c.csv, columns: {name: Text}}", ARMY, "both give the field 'name'"),
        ("cards: {file: c.csv, header_row: 9}", ARMY, "row 9 is empty"),
        (CSV, "name,qty,copies\na,1,2", "'qty' and 'copies' both give the field 'count'"),
        ("```\ncards: c.csv", ARMY, ":6: .*Markdown fence"),
        (CSV, "name,qty\n", "there are no cards"),
    ],
)
def test_faults(body, table, expected):
    assert re.search(expected, said(body, {"b.xlsx": BOOK, "c.csv": table})[0])


def test_flash_cards_get_one_message():
    table = {"c.csv": "id,front,back\n1,apple,りんご\n2,pear,なし\n"}
    [fault] = said(CSV, table, format=1)
    assert re.match("(?s)c.csv:1: error: .*`front` and `back` name templates.*kit", fault)
    assert said(CSV, {"c.csv": "id,front\n1,plain-front\n2,own\n"}) == []


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("a,2,x\nb,1,y\nTotal,3,", 4),
        ("a,2,x\nb,1,y\n合計,3,", 4),
        ("a,2,x\nb,1,y\n,3,", 4),
        ("a,2,x\nb,1,y\nGrand Total,3,", 4),
        ("a,2,x\nb,1,y\nz,3,Summe:", 4),
        ("a,2,x\nb,,y\n総数,3,", 4),
        ("TOTAL,3,\na,2,x\nb,1,y", 2),
        ("a,2,x\nb,1,y\nSubtotal,3,\nc,7,z", 4),
        ("a,2,x\nb,1,y\nc,4,z\nWhole lot,7,", 5),
        ("a,3,1\nb,2,4\nc,4,2\nalles,9,7", 5),
        ("a,3,x\nb,2,y\nheroes,5,\nc,4,z\nd,4,z\nevents,8,", 4),
    ],
)
def test_a_row_that_sums_the_others_stops_in_any_format(rows, line):
    for format in 1, 2:
        found = api.validate(project(CSV, {"c.csv": "id,count,text\n" + rows}, format=format)).diagnostics
        assert any(re.match(f"c.csv:{line}: error: .*total", str(one)) for one in found)


@pytest.mark.parametrize(
    "rows", ["a,1,\nb,2,\nc,3,", "a,1,x\nb,1,y\nc,7,z\nd,9,w", "a,1,\nb,2,\ntotal,1,", "a,1,x\nb,1,y\nTotal Recall,2,z"]
)
def test_counts_that_add_up_by_chance_are_cards(rows):
    assert len(game(CSV, {"c.csv": "id,count,text\n" + rows}).cards) == rows.count("\n") + 1


def test_rows_that_only_head_groups_are_doubted_and_one_bare_card_is_not():
    table = "name,cost,text\nHeroes,,\nOrc,1,Hit\nEvents,,\nStorm,2,Wait\n"
    heroes, events = said(CSV, {"c.csv": table})
    assert "c.csv:2" in heroes and "'Events' looks like a heading" in events
    assert said(CSV, {"c.csv": table.replace("Heroes,,", "Elf,1,Run")}) == []


def test_a_cards_places_are_those_of_the_cells_that_it_has():
    full, bare = game(CSV, {"c.csv": "name,count,text.en\nOrc,2,Hit\nElf,,Run\n"}).cards
    assert {field: place[:3] for field, place in full.places.items()} == {
        field: ("c.csv", 2, column) for field, column in zip(["name", "count", "text"], "ABC", strict=True)
    }
    assert "count" not in bare.places and len(bare.places) == 2


def test_a_total_of_another_column():
    [fault] = said(CSV, {"c.csv": "name,price\nTea,$1.50\nBun,$2.00\nTotal,$3.50"})
    assert "c.csv:4: error" in fault


def test_a_cell_is_a_fault_only_when_it_prints(tmp_path):
    struck = CellRichText("Draw ", TextBlock(InlineFont(strike=True), "3"), "2")
    header = ["id", "name", "updated", "sum", "old", "note.en"]
    table = workbook(Cards=[header, ["a", "Apple", datetime.date(2024, 3, 6), "=1+1", struck, "#REF!"], [None, "#N/A"]])
    quiet = built(tmp_path, table, "{{ card.name }}", format=1)
    assert (quiet.exit_code, quiet.stderr) == (0, "")
    for field, status, expected in [
        ("sum", 1, "error: row 2, column D: .*no saved result"),
        ("note", 1, "error: row 2, column F: .*#REF!"),
    ]:
        result = built(tmp_path, table, f"{{{{ card.{field} }}}}", format=1)
        assert result.exit_code == status and re.search(expected, result.stderr), result.output


def test_an_error_in_a_count_is_a_fault_at_once_and_a_side_note_is_not():
    table = workbook(Cards=[["id", "count"], ["a", "#DIV/0!"], ["b", 1, None, "to do"], ["c", 1, None, "later"]])
    warning, fault = said("cards: b.xlsx", {"b.xlsx": table})
    assert "warning: row 3, column D: 'to do'" in warning and "error: row 2, column B: the cell holds" in fault


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        ("3×4\t12\r\n\r\n5×6\t\r\n", [["3×4", "12"], ["5×6", ""]]),
        ('\t"Hi," he said\t"two\n""lines"""\n\t"a"\tb', [['"Hi," he said', 'two\n"lines"'], ['"a"', "b"]]),
        ("apple,りんご\npear,なし", [["apple", "りんご"], ["pear", "なし"]]),
        ('cat\nYes, I do.\n"Hi," he said\ndog', [["cat"], ["Yes, I do."], ['"Hi," he said'], ["dog"]]),
    ],
)
def test_pasted_text_is_a_plain_grid(pasted, expected):
    assert [[cell.text for cell in row] for row in grid_of(pasted, "pasted").rows] == expected


def test_a_grid_knows_where_each_cell_is():
    grid = grid_of(workbook(Empty=[], List=[[], [None, "3×4", None, 12]]), "九九.xlsx")
    [[question, answer]] = grid.rows
    assert (question.text, answer.text, answer.place.line, answer.place.column) == ("3×4", "12", 2, "D")
    assert "skipped: 'Empty'" in grid.notes[0]
    with pytest.raises(Fault, match="empty"):
        grid_of(" \n", "pasted")


def test_excels_unicode_text():
    table = 'Name\tQty\r\n"髙, ①"\t2\r\n'.encode("utf-16")
    [card] = game("cards: c.txt", {"c.txt": table}).cards
    assert (card.fields["name"], card.count) == ("髙, ①", 2)


def test_a_reference_reads_its_cell(tmp_path):
    table = workbook(Cards=[["id", "name", "recipe"], ["a", "Apple", "#REF!"]])
    result = run(
        "validate", write_game(tmp_path, "cards: c.xlsx\nreferences: [{field: recipe}]\n", files={"c.xlsx": table})
    )
    assert result.stderr.count("error:") == 1 and "row 2, column C: the cell holds the error #REF!" in result.stderr


def test_a_shared_fault_names_each_cards_sheet(tmp_path):
    book = workbook(Heroes=[["id", "name"], ["a", "**A**"]], Events=[["id", "name"], ["b", "**A**"]])
    folder = write_game(tmp_path, "cards: {file: c.xlsx, sheets: all}\n", files={"c.xlsx": book})
    assert "also on: b (c.xlsx, sheet 'Events', row 2)" in run("validate", folder).output


def test_several_sheets_that_could_be_the_deck_are_a_question():
    book = {"b.xlsx": workbook(Cards=[["Name", "Text"], ["a", "b"]], Draft=[["ID", "Name"], ["x", "y"]])}
    assert "'Cards', 'Draft'" in said("cards: b.xlsx", book)[0]
    assert [card.id for card in game("cards: b.xlsx", book, format=1).cards] == ["x"]


def test_an_id_column_that_is_blank_or_repeats_is_only_a_field():
    cards = game(CSV, {"c.csv": "Name,Side,ID\nFoot,Red,4\nFoot,Blue,4\nFlag,Blue,\n"}).cards
    assert [card.fields["id"] for card in cards] == [4, 4, ""]
    assert len({card.id for card in cards}) == 3


@pytest.mark.parametrize(
    ("prices", "text", "printed"),
    [
        ("1.200", "{{ card.p }}", "1.200"),
        ("1.200", "{{ card.p * 2 }}", None),
        ("1,200", "{{ card.p / 2 }}", None),
        ("1,200\nb;0.25", "{{ card.p // 2 }}", "600"),
        ("1.200\nb;0.25", "{{ card.p * 2 }}", "2.4"),
    ],
)
def test_a_dot_that_may_mark_thousands_is_a_question_only_in_a_sum(tmp_path, prices, text, printed):
    result = built(tmp_path, f"name;p\na;{prices}\n", text, name="c.csv")
    if printed:
        assert printed in texts(tmp_path / "out/demo/cards.pdf")[0]
    else:
        assert result.exit_code == 1 and "row 2, column B" in result.stderr and "1200 or 1.2" in result.stderr
