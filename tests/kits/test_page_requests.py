"""What the page's table control and its sets are given."""

import pytest
from kit import words
from listing import saved, workbook

from cardgen import api
from cardgen.editor.studio import Studio

WIDE = "Page\tWord\tSort\tMeaning\n4\tbegin\tverb\tstart\n5\tlarge\tadj\tbig"
CHOSEN = {"text": WIDE, "columns": {"B": "question", "C": "", "D": "answer"}}


@pytest.fixture
def ask():
    return Studio({}).answer


def test_the_table_has_what_is_sure_and_asks_the_rest(ask):
    table = ask("list-table", {"text": WIDE}).answer
    assert [(column["field"], column["suggested"]) for column in table["columns"]] == [
        *[("", ""), (None, "question"), (None, ""), (None, "answer")]
    ]
    assert [row["ticked"] for row in table["rows"]] == [False, True, True]
    assert (table["ready"], table["faults"][0]["code"]) == (False, "columns")
    assert ask("list-table", CHOSEN).answer["ready"] and ask("list-table", {}).answer["ready"]


def test_choices_ticks_and_edits_reach_the_pdf(ask):
    asked = CHOSEN | {"rows": {"2": False}, "edits": {"D3": "huge", "B4": "new", "D4": "fresh"}}
    assert ask("list", asked).answer["total"] == 2
    printed = set(words(ask("list-download", asked).file).split())
    assert {"large", "huge", "new", "fresh"} <= printed and not {"begin", "big", "adj"} & printed


def test_a_sheet_that_is_refused_can_be_changed(ask):
    files = {"a.xlsx": saved(workbook(Bad=[["a", "#REF!"]], Good=[["a", "b"]]))}
    answers = [ask("list-table", {"table": "a.xlsx", "sheet": sheet}, files).answer for sheet in ("", "Bad", "Good")]
    assert all(answer["sheets"] == ["Bad", "Good"] for answer in answers)
    found = [[(fault["code"], fault["line"], fault["column"]) for fault in answer["faults"]] for answer in answers]
    assert found == [[("sheet", 0, "")], [("table", 1, "B")], []]


def test_an_encoding_can_be_chosen(ask):
    files = {"a.csv": "собака,dog\nкошка,cat\nкнига,book".encode("cp1251")}
    asked = ask("list-table", {"table": "a.csv"}, files).answer
    assert asked["faults"][0]["code"] == "encoding" and "cp1251" in dict(asked["encodings"])
    assert ask("list-table", {"table": "a.csv", "encoding": "cp1251"}, files).answer["rows"][0]["cells"][0] == "собака"


def test_a_name_that_no_font_has_is_marked_at_its_cell(ask):
    table = ask("list-table", {"kit": "register", "text": "髙橋\n\U00013000"}).answer
    assert [(fault["code"], fault["line"], fault["column"]) for fault in table["faults"]] == [("missing-glyph", 2, "A")]


def test_a_register_in_another_kit_keeps_only_what_prints(ask):
    asked = {"kit": "pairs", "text": "Phone\tName\tNotes\n555\tLee, Jo\tx", "columns": {"B": "word"}}
    table = ask("list-table", asked).answer
    assert (table["private"], table["kept"]) == (True, "Word\t\nLee, Jo")
    assert ask("list", {"kit": "pairs", "text": table["kept"]}).answer["total"] == 1


def test_a_set_is_saved_as_a_zip_that_builds_and_opens_with_its_own_words_and_pictures(ask, tmp_path):
    picture = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
    asked, files = {"kit": "picture", "text": "dot\tpoint", "name": "My set"}, {"dot.svg": picture}
    reply = ask("list-set", asked, files)
    (zip_file := tmp_path / reply.answer["name"]).write_bytes(reply.file)
    assert {"dot", "point"} <= set(words(api.build(zip_file, None, strict=True).files[0].data).split())
    assert api.project(zip_file).read("pictures/dot.svg") == picture
    key = ask("list-edit", asked, files).answer["edited"]
    assert [card["id"] for card in ask("cards", {"game": key}).answer["cards"]] == ["dot"]


def test_too_many_files_are_refused_and_those_that_are_lacking_asked_for(ask):
    assert ask("list", {"token": "1"}).answer == {"resend": True}
    answer = ask("list", {"token": "1"}, {f"{n}.png": b"" for n in range(2001)}).answer
    assert answer["refused"]["faults"][0]["code"] == "limit"
