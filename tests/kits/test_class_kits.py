"""Cards for arithmetic, pairs, bingo and karuta, read back from what is drawn."""

import math
import re

import pytest
from kit import characters, run, texts, words
from listing import fault_of, fields, listed

from cardgen import api
from cardgen.jobs.drawn_game import draw_game
from cardgen.kits.ready import READY, ready_list
from cardgen.model.frame import Shape, layers
from cardgen.model.geometry import bounds


def pdf_of(source, kit="flash", **choices):
    return api.build(listed(source, kit, **choices).game(), None, strict=True).files[0].data


def test_a_mixed_fraction_is_stacked_beside_its_whole_number():
    boxes = {char[0]: char for char in reversed(characters(pdf_of("5 7/8"))) if char[0] in "578" and char[2] < 100}
    whole, top, bottom = (boxes[digit] for digit in "578")
    assert top[4] < bottom[2] and abs(top[1] - bottom[1]) < 1 and whole[3] < top[1]


@pytest.mark.parametrize(
    ("text", "stacked"),
    [("1/2\t0.5", True), ("one half\t1/2", True), ("1/2+1/4 は?\tx", True), ("Independence Day\t7/4", False)],
)
def test_what_may_be_a_date_is_not_stacked(text, stacked):
    assert ("<frac>" in str(fields(text))) == stacked


@pytest.mark.parametrize(("time", "hour", "minute"), [("3:00", 90, 0), ("7時半", 225, 180), ("21:50", 295, 300)])
def test_a_clock_face_shows_its_time(time, hour, minute):
    (piece,) = draw_game(listed(f"Clock\tAnswer\n{time}\tx").game(), api.Edition()).pieces.values()
    angles = []
    for item, matrix, _ in layers(piece.front.items):
        box = bounds(item.path) if isinstance(item, Shape) else None
        if box and not box.width and box.height > 5:
            angles.append(round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360)
    assert angles == [hour, minute]


def test_a_time_that_is_none_stops():
    assert fault_of("Clock\tAnswer\n3:75\tx").place.column == "A"


@pytest.mark.parametrize("name", READY)
def test_a_ready_list_is_right_and_has_no_sum_twice(name):
    rows = [line.split("\t") for line in ready_list(name, "en").splitlines()[1:]]
    assert len(dict(rows)) == len(rows) == len(fields(ready_list(name, "ja"))) >= 9
    for question, answer in rows:
        one, sign, other = re.split(r"(\D)", question)
        one, other = int(one), int(other)
        results = {"+": (one + other, 0), "−": (one - other, 0), "×": (one * other, 0), "÷": divmod(one, other)}
        assert results[sign] == tuple(map(int, [*answer.split(" R "), 0][:2]))
        assert (" R " in answer) == ("remainders" in name)
        if sign in "+−":
            assert (max(one, int(answer)) > 10) == ("ing" in name)


def test_the_times_tables_have_their_readings_in_japanese():
    said = ["".join(re.findall("《(.*?)》", line)) for line in ready_list("times-tables", "ja").splitlines()]
    assert {
        "いんいちがいち",
        "ににんがし",
        "さざんがく",
        "さぶろくじゅうはち",
        "はっぱろくじゅうし",
        "くくはちじゅういち",
    } <= set(said)


def test_a_ready_list_builds_by_its_name(tmp_path):
    assert run("build", "times-table-7", "--hole", "--strict", "--out", tmp_path).exit_code == 0
    fronts, backs = texts(tmp_path / "times-table-7/cards.pdf")
    assert "7×8" in fronts and "56" in backs


def test_the_ring_hole_is_in_one_place_through_the_card():
    (piece,) = draw_game(listed("a\tb", hole=True).game(), api.Edition()).pieces.values()
    centres = []
    for face in piece.front, piece.back:
        shapes = [(bounds(item.path), matrix) for item, matrix, _ in layers(face.items) if isinstance(item, Shape)]
        centres += [box.x + matrix.e + 3 for box, matrix in shapes if round(box.width, 2) == round(box.height, 2) == 6]
    assert centres == pytest.approx([7.5, 91 - 7.5])


def test_pairs_make_two_cards_of_a_row_and_lots_their_copies_all_with_one_back():
    pairs, lots = listed("up\tdown\nin\tout", "pairs").game(), listed("Word\tQty\nwin\t2\nlose\t5", "pairs").game()
    assert (pairs.pack_size, lots.pack_size) == (4, 7)
    fronts, backs = texts(api.build(pairs, None, strict=True).files[0].data)
    assert {"up", "down", "in", "out"} <= set(fronts.split()) and "down" not in backs


def test_each_pupil_gets_a_different_bingo_sheet_and_the_caller_every_card():
    text = ready_list("times-tables", "en")
    game = listed(text, "bingo", students=40).game()
    sheets = [tuple(word for word, _ in card.fields["squares"]) for card in game.cards_of(game.decks[0])]
    assert len(set(sheets)) == 40 and all(len(set(sheet)) == 25 for sheet in sheets)
    few = listed(text, "bingo", students=2).game()
    assert [card.fields["squares"] for card in few.cards[:2]] == [card.fields["squares"] for card in game.cards[:2]]
    printed, called = api.build(few, None, strict=True).files
    assert "×" not in words(printed.data) and words(called.data).count("×") >= 81
    assert "has 2" in fault_of("a\nb\nb", "bingo").message


def test_eight_answers_get_a_free_centre_and_numbers_no_reading():
    eight = listed("\n".join("abcdefgh"), "bingo", students=1).game().cards[0].fields["squares"]
    assert eight[4][0] == "★" and sorted(word for word, _ in eight) == [*"abcdefgh★"]
    printed, called = api.build(listed(ready_list("times-tables", "ja"), "bingo", students=1).game(), None).files
    assert "じゅう" not in words(printed.data) and "読み上げカード" in words(called.data)


@pytest.mark.parametrize(("typed", "printed"), [("7-3", "7−3"), ("7 - 3", "7 − 3"), ("2024-1-2", "2024-1-2")])
def test_a_sums_hyphen_is_a_minus(typed, printed):
    assert fields(f"{typed}\t4\n1+1\t2")[0]["question"] == printed


def test_a_class_set_of_bingo_has_a_sheet_for_each_name(tmp_path):
    (names := tmp_path / "names.csv").write_text("Ann,x\nBen,y\nCal,z\n")
    result = api.class_set("times-table-3", None, kit="bingo", names=names, columns="name=A")
    printed = " ".join(words(file.data) for file in result.files)
    assert "No. 3" in printed and "No. 4" not in printed


def test_a_poems_second_half_is_read_out_and_is_the_card_to_grab():
    printed = "".join(texts(pdf_of("上の句\t下の句\n秋の田の\t露にぬれつつ", "karuta"))[0].split())
    assert (printed.count("秋の田の"), printed.count("露にぬれつつ")) == (1, 2)


def test_grab_cards_that_look_alike_get_advice():
    found = listed("いぬも あるく\nねこも ねる\nいしの うえ", "karuta").diagnostics
    assert [(one.code, one.line) for one in found] == [("look-alike", 3)] and "row 1" in found[0].message


@pytest.mark.parametrize(
    ("kit", "text"), [("karuta", "石の上にも三年\tいしのうえもさんねん"), ("picture", "Word\tReading\n食べる\tのむ")]
)
def test_a_reading_that_does_not_fit_stops(kit, text):
    with pytest.raises(api.CardgenError, match=r"column B: the reading .* does not fit"):
        api.build(listed(text, kit).game(), None)
