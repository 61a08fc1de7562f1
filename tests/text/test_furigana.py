"""Furigana and fonts, measured in real PDFs."""

import pytest
from kit import characters, pictures, reader, run, texts, write_game

CIRCLE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4.5" cy="4.5" r="4" fill="red"/></svg>'


def build(folder, text, *options, keys="size: 16", files=None, more=""):
    front = f'elements:\n  - {{type: text, box: [5, 5, 53, 70], text: "{{{{ card.name }}}}", markup: true, {keys}}}\n'
    game = write_game(folder, f"cards:\n  - {{id: a, name: '{text}'}}\n{more}", front, files=files)
    result = run("build", game, "--out", folder, *options)
    assert result.exit_code == 0, result.output
    return folder / "demo/cards.pdf"


def of_size(pdf, size):
    return [found for found in characters(pdf) if found[5] == size]


def test_a_reading_is_half_size_and_centred_above_its_word(tmp_path):
    pdf = build(tmp_path, "この手札《てふだ》です")
    base = [found for found in of_size(pdf, 16) if found[0] in "手札"]
    reading = of_size(pdf, 8)
    assert "".join(found[0] for found in reading) == "てふだ"
    assert max(found[4] for found in reading) < min(found[2] for found in base)
    assert reading[0][1] + reading[-1][3] == pytest.approx(base[0][1] + base[-1][3], abs=1)


def test_a_long_reading_overhangs_no_kanji_and_touches_no_other(tmp_path):
    pdf = build(tmp_path, "大｜志《こころざし》｜承《うけたまわ》大")
    first, _, _, last = of_size(pdf, 16)
    reading = of_size(pdf, 8)
    assert first[3] <= reading[0][1] and reading[-1][3] <= last[1]
    assert reading[5][1] - reading[4][3] > 1


def test_lines_are_evenly_spaced_with_or_without_furigana(tmp_path):
    pdf = build(tmp_path, "口\n\n口《くち》\n\n口\n\n口")
    tops = [found[2] for found in of_size(pdf, 16)]
    assert tops[1] - tops[0] == pytest.approx(tops[3] - tops[2], abs=0.02)


@pytest.mark.parametrize(
    ("grade", "kept"),
    [
        (None, "やまかずてふだまいつる"),
        (1, "やまかずてふだまいつる"),
        (2, "かずてふだまいつる"),
        (3, "てふだまいつる"),
        (5, "まいつる"),
        (7, "つる"),
    ],
)
def test_grade_keeps_readings_of_kanji_not_yet_taught(tmp_path, grade, kept):
    pdf = build(
        tmp_path,
        "山《やま》と数《かず》と手札《てふだ》と枚《まい》と鶴《つる》",
        *(["--grade", grade] if grade else []),
    )
    assert "".join(found[0] for found in of_size(pdf, 8)) == kept


def test_small_type_puts_the_reading_in_brackets(tmp_path):
    assert "手札（てふだ）です" in texts(build(tmp_path, "手札《てふだ》です", keys="size: 6"))[0]


def test_rare_kanji_print_and_extract(tmp_path):
    pdf = build(tmp_path, "𠮷田と髙橋")
    assert "𠮷田と髙橋" in texts(pdf)[0]
    assert "𠮷田と髙橋" in reader(pdf).pages[0].extract_text().replace(" ", "")
    assert pictures(pdf)[0].tobytes() != pictures(build(tmp_path / "other", "吉田と髙橋"))[0].tobytes()


def test_fonts_are_embedded_subsets(tmp_path):
    fonts = reader(build(tmp_path, "**太**字𠮷")).pages[0]["/Resources"]["/Font"].values()
    files = [font.get_object()["/DescendantFonts"][0]["/FontDescriptor"]["/FontFile2"].get_data() for font in fonts]
    assert len(files) == 3
    assert all(1_000 < len(file) < 60_000 for file in files)


def test_icons_and_small_cards_sit_in_the_line(tmp_path):
    more = "  - {id: b, name: B, count: 0}\n"
    pdf = build(tmp_path, "あ[[dot]]い[[card:b]]う", files={"icons/dot.svg": CIRCLE}, more=more)
    a, i, u = (found for found in characters(pdf) if found[0] in "あいう")
    middle = (a[3] + i[1]) / 2, (a[2] + a[4]) / 2
    assert pictures(pdf, 254)[0].getpixel((round(middle[0] * 10), round(middle[1] * 10))) == (255, 0, 0)
    assert any(i[3] < found[1] < u[1] for found in characters(pdf) if found[0] == "B")


def test_text_shrinks_only_as_far_as_it_must(tmp_path):
    text = "あいうえおかきくけこ" * 12
    pdf = build(tmp_path, text, keys="size: 40, min_size: 5")
    printed = [found for found in characters(pdf) if found[0] in text]
    assert len(printed) == 120 and 9 < printed[0][5] < 20
    assert max(found[4] for found in printed) - min(found[2] for found in printed) == pytest.approx(66, abs=4)
