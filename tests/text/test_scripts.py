"""Breaks, order and copying, across and down the card."""

from itertools import pairwise

import pytest
from kit import characters, reader, texts
from type_proofs import built, codes, game_of, lines, runs, system_font

from cardgen.model.lettering import Style
from cardgen.model.units import PT
from cardgen.text.fitting import label
from cardgen.text.fonts import Fonts
from cardgen.text.markup import as_is
from cardgen.text.paragraph import Paragraph

EM = 20 * PT


def broken(text, measure, **style):
    paragraph = Paragraph(as_is(text), Fonts(), Style(**style))
    return [text[line.start : line.end] + "-" * line.hyphen for line in paragraph.lines(measure, anywhere=True)]


def in_script(folder, script, **keys):
    files = {"own.ttf": system_font(f"NotoSans{script}-Regular.ttf").read_bytes()}
    return game_of(folder, {"size": 14, **keys}, game="fonts: {own: own.ttf}", files=files)


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("Arabic", "السلام عليكم"),
        ("Hebrew", "שלום עולם"),
        ("Thai", "ผู้เล่นจั่วการ์ดน้ำ"),
        ("Devanagari", "हिन्दी क्षत्रिय किताब"),
    ],
)
def test_other_scripts_copy_out_as_typed(tmp_path, script, text):
    assert text in texts(built(in_script(tmp_path, script, text=text))[0])[0]


@pytest.mark.parametrize("font", ["gothic", "sans"])
def test_ligatures_marks_and_twins_copy_out_as_typed(tmp_path, font):
    samples = ["office fjord", "Việt", "kʌ́lər", "x̄ か\u309a", "葛 葛\U000e0101"]
    copied = texts(built(game_of(tmp_path, {"text": "\n".join(samples), "font": font}))[0])[0]
    assert [sample for sample in samples if sample not in copied] == []


def test_right_to_left_text_starts_at_the_right_and_keeps_its_numbers_and_brackets(tmp_path):
    found = runs(in_script(tmp_path, "Hebrew", text="אב 12 גד abc (def)"))
    assert [text.string.strip() for text, _ in sorted(found, key=lambda run: run[1].x) if text.string.strip()] == [
        *["abc (def)", "גד", "12", "אב"]
    ]
    assert max(box.right for _, box in found) == pytest.approx(58)


def test_justified_right_to_left_lines_fill_the_measure_evenly(tmp_path):
    found = runs(in_script(tmp_path, "Hebrew", text="שלום עולם טוב " * 4, align="justify"))
    first = sorted((ink for text, box in found if box.y < 6 for ink in text.ink_boxes()), key=lambda ink: ink.x)
    gaps = [gap for gap in (b.x - a.right for a, b in pairwise(first)) if gap > 1.4]
    assert (first[0].x, first[-1].right) == pytest.approx((5, 58), abs=0.6)
    assert len(gaps) > 2 and max(gaps) - min(gaps) < 0.7


def test_arabic_joins_across_a_change_of_colour(tmp_path):
    def glyphs(text):
        game = in_script(tmp_path, "Arabic", text=text, markup=True)
        (game / "game.yaml").write_text((game / "game.yaml").read_text() + "\nstyles: {hot: {color: red}}")
        return [glyph for run, _ in runs(game) for glyph in run.glyphs]

    assert glyphs("ع<hot>لي</hot>كم") == glyphs("عليكم")


def test_thai_breaks_between_words(tmp_path):
    words = ["วันนี้", "อากาศ", "ดี", "มาก"] * 3
    found = lines(in_script(tmp_path, "Thai", text="".join(words), box=[5, 5, 25, 70]))
    assert len(found) > 3 and "".join(found) == "".join(words)
    assert all(line.startswith((*words, "นี้")) for line in found)


def test_a_soft_hyphen_prints_only_where_it_breaks(tmp_path):
    text = "Sieg\xadpunkt\xadmarken\xadablage\xadstapel\xadkarte ziehen"
    found = lines(game_of(tmp_path, {"text": text, "size": 14}, version=1))
    assert found == ["Siegpunktmarken-", "ablagestapelkarte", "ziehen"]


def test_a_zero_width_space_breaks_and_a_word_joiner_does_not():
    assert broken("aaaa\u200bbbbb", 4) == ["aaaa\u200b", "bbbb"]
    assert broken("ああ\u2060いい", 2.5) == ["あ", "あ\u2060い", "い"]


@pytest.mark.parametrize(
    "number", ["+3", "-3", "−3", "＋３", "－３", "＋3", "×2", "±1", "▲5", "3＋", "50 %", "€5", "￥５"]
)
def test_a_sign_stays_with_its_number(number):
    for measure in range(1, 9):
        assert [line for line in broken(f"こうげき{number}です", measure) if number in line]


@pytest.mark.parametrize(
    ("version", "keys", "word"),
    [
        (2, {"align": "justify"}, "inter-"),
        (2, {"align": "justify", "hyphenate": False}, "the"),
        (2, {}, "the"),
        (1, {"align": "justify"}, "the"),
        (1, {"hyphenate": True}, "inter-"),
    ],
)
def test_hyphenation_is_the_default_only_for_justified_text_in_format_2(tmp_path, version, keys, word):
    game = game_of(tmp_path, {"text": "Win all of the international", "box": [5, 5, 39, 70], **keys}, version=version)
    assert lines(game)[0].split()[-1] == word


def test_hyphenation_goes_by_language():
    assert broken("Kartenstapel", 5.5, hyphenate=True, language="de") == ["Karten-", "stapel"]
    assert broken("knowledge", 4.5, hyphenate=True, language="en") == ["knowl-", "edge"]


def test_half_blank_punctuation_closes_up(tmp_path):
    def set_at(text):
        game = game_of(tmp_path, {"text": text, "font": "textbook", "size": 20})
        return [found[1] for found in characters(built(game)[0]) if found[0] == "口"]

    first, second = set_at("口口")
    assert set_at("「口")[0] - first == pytest.approx(EM / 2, abs=0.05)
    assert set_at("口。」口")[1] - second == pytest.approx(1.5 * EM, abs=0.05)
    assert set_at("口」「口")[1] - second == pytest.approx(1.5 * EM, abs=0.05)
    assert set_at("口、口")[1] - second == pytest.approx(EM, abs=0.05)
    assert broken("口口。口", 2.5, font="textbook") == ["口口。", "口"]


def test_an_apostrophe_opens_no_gap_in_the_japanese_font():
    assert label("it’s", 10).size == label("it's", 10).size
    assert label("it’s x̄", 10).size == label("it's x̄", 10).size


def test_justified_japanese_reaches_the_margin(tmp_path):
    text = "「ふつう」の文章ですよ。" * 4
    found = runs(game_of(tmp_path, {"text": text, "align": "justify", "font": "textbook", "wrap": "anywhere"}))
    assert max(box.right for _, box in found if box.y < 6) == pytest.approx(58, abs=0.01)


def test_letter_spacing_goes_between_letters_and_not_after_the_last(tmp_path):
    text = {"text": "口口口", "size": 20, "align": "right", "font": "textbook", "letter_spacing": 0.5}
    (spaced, _), (solid, _) = runs(game_of(tmp_path, text, text | {"letter_spacing": 0}))
    first, second, last = spaced.ink_boxes()
    assert second.x - first.x == pytest.approx(1.5 * EM)
    assert last.x == pytest.approx(list(solid.ink_boxes())[-1].x)


@pytest.mark.parametrize("font", ["gothic", "sans"])
@pytest.mark.parametrize(("align", "valign"), [("left", "top"), ("center", "middle"), ("right", "bottom")])
@pytest.mark.parametrize("text", ["AVATAR office 12", "手札から一枚を選び、「ちょうど十」にします。Top up. " * 3])
def test_the_quick_ways_set_text_as_the_general_way_does(tmp_path, font, align, valign, text):
    def inks(markup):
        keys = {"text": markup, "markup": True, "font": font, "align": align, "valign": valign}
        found = runs(game_of(tmp_path, keys, game="styles: {same: {size: 100%}}"))
        return [side for run, _ in found for ink in run.ink_boxes() for side in ink]

    assert inks(text) == pytest.approx(inks(f"<same>{text}</same>"))


def test_a_narrow_space_that_no_font_has_is_made_from_a_plain_one():
    widths = [Paragraph(as_is(text), Fonts(), Style()).length for text in ("12", "1\u202f2", "1 2")]
    assert widths == sorted(set(widths))


def down(folder, text, **keys):
    keys = {"text": text, "direction": "vertical", "markup": True, "size": 20, "font": "textbook", **keys}
    return game_of(folder, keys, files={"icons/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4.5" cy="4.5" r="4"/></svg>'})  # fmt: skip


def test_columns_run_from_the_right_and_copy_in_order(tmp_path):
    pdf, _ = built(down(tmp_path, "いろはにほへと\nちりぬるを\nわかよたれそ"))
    at = {found[0]: found for found in characters(pdf) if found[5] == 20}
    assert at["い"][1] > at["ち"][3] and at["ち"][1] > at["わ"][3]
    assert at["い"][4] < at["ろ"][2] < at["は"][2]
    assert "いろはにほへとちりぬるをわかよたれそ" in "".join(texts(pdf)[0].split())


def test_a_reading_stands_to_the_right_of_its_word(tmp_path):
    (_, box), (reading, beside) = runs(down(tmp_path, "手札《てふだ》"))
    assert (reading.size, reading.vertical) == (10, True)
    assert box.right <= beside.x < beside.right <= 58.001
    assert beside.centre[1] == pytest.approx(box.centre[1])


@pytest.mark.parametrize("font", ["gothic", "textbook", "rounded"])
def test_dashes_and_brackets_turn_and_stops_and_small_kana_move_right(tmp_path, font):
    [(text, box)] = runs(down(tmp_path, "口ー（っ、口", font=font))
    _, dash, bracket, small, comma, _ = text.ink_boxes()
    assert dash.height > 3 * dash.width and bracket.width > 2 * bracket.height
    assert comma.x > box.centre[0] and small.centre[0] > box.centre[0] + 0.03 * EM


def test_short_numbers_stand_upright_and_latin_lies_on_its_side(tmp_path):
    found = {text.string: box for text, box in runs(down(tmp_path, "第12回100点Level 10と2026年", size=12))}
    em = 12 * PT
    for short in "12", "100":
        assert found[short].height == pytest.approx(em) and found[short].width <= 1.11 * em
        assert found[short].centre[0] == pytest.approx(found["第"].centre[0])
    assert found["回"].y - found["第"].bottom == pytest.approx(em)
    for turned in "Level 10", "2026":
        assert found[turned].height > 2 * em
        assert (found[turned].x, found[turned].width) == pytest.approx((found["第"].x, em))


def test_a_column_obeys_kinsoku_and_makes_room_for_an_icon(tmp_path):
    found = runs(down(tmp_path, "あいう。えお", box=[5, 5, 50, 3.2 * EM], wrap="anywhere"))
    assert [text.string for text, _ in found][:2] == ["あい", "う。え"]
    (_, above), (_, below) = runs(down(tmp_path, "あ[[dot]]い"))
    assert below.y - above.bottom == pytest.approx(1.35 * EM)


def test_columns_shrink_to_fit_or_are_a_fault(tmp_path):
    assert codes(down(tmp_path, "あいうえお" * 20)) == ["overflow"]
    found = runs(down(tmp_path, "あいうえお" * 20, min_size=6))
    assert 10 < found[0][0].size < 20
    assert all(box.x > 4.99 and box.right < 58.01 and box.bottom < 83.01 for _, box in found)


def test_centred_columns_keep_their_heads_level(tmp_path):
    (_, long), (_, short) = runs(down(tmp_path, "あいうえ\nかき", align="center", valign="middle"))
    assert (long.centre[1], short.y, (long.right + short.x) / 2) == pytest.approx((44, long.y, 31.5))


def test_a_caption_leaves_out_what_no_font_has(tmp_path):
    caption = texts(built(game_of(tmp_path, {"text": "A"}, title="Fire 🔥 Nguyễn"))[0])[0]
    assert "〓" not in caption and "Fire Nguyễn" in caption


def test_a_caption_uses_the_games_fonts(tmp_path):
    files = {"own.ttf": system_font("NotoSansThai-Regular.ttf").read_bytes()}
    game = game_of(tmp_path, {"text": "A"}, game="fonts: {own: own.ttf}", files=files, title="เกม")
    assert "เกม" in texts(built(game)[0])[0]


def test_each_pdf_states_its_language_and_has_a_title_of_its_own(tmp_path):
    documents = "languages: [de]\ndocuments: [{id: one, source: a.md}, {id: two, source: a.md}]"
    built(game_of(tmp_path, {"text": "A"}, game=documents, files={"a.md": "Text"}))
    files = [reader(path) for path in (tmp_path / "out/demo").glob("*.pdf")]
    assert [file.trailer["/Root"]["/Lang"] for file in files] == ["de"] * 3
    assert len({file.metadata.title for file in files}) == 3


def test_a_right_to_left_document_fills_its_columns_tables_and_contents_from_the_right(tmp_path):
    source = "{{ contents() }}\n\n## אא\n\n| בב | גג |\n|---|---|\n| 7 | 8 |\n\n" + "שלום עולם\n\n" * 20 + "תת"
    files = {"he.ttf": system_font("NotoSansHebrew-Regular.ttf").read_bytes(), "book.md": source}
    more = "fonts: {he: he.ttf}\ndocuments: [{id: book, source: book.md, columns: 2, footer: false}]"
    built(game_of(tmp_path, {"text": "a"}, game=more, files=files))
    left = {found[0]: found[1] for found in characters(tmp_path / "out/demo/book.pdf")}
    assert left["ת"] < 105 < left["1"] < left["ג"] < left["ב"]
    assert left["7"] == pytest.approx(left["ב"], abs=3)
