"""Line breaking, against lists of JLREQ's rules that are written here apart from the engine's."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import run, texts, write_game
from type_proofs import drawn, game_of, runs

from cardgen.model.frame import Shape, leaves
from cardgen.model.lettering import Style
from cardgen.runtime.diagnostics import CardgenError
from cardgen.text.breaks import phrase_starts
from cardgen.text.fonts import Fonts
from cardgen.text.markup import as_is, escape, parse
from cardgen.text.paragraph import Paragraph

NO_START = "）」』】〕〉、。，．？！：；・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ)"
NO_END = "（「『【〔〈("
WORDS = [
    *["手札《てふだ》から", "｜1枚《いちまい》", "ちょっと", "シャッフル", "「ファー」", "（左どなり）", "『21』", "、", "。", "！？"],
    *["……", "――", "人々", "1234", "3.14", "cardgen", " ", "と", "・", "：", "ゲーム", "【重要】", "(ok)", "山札《やまふだ》"],
    *["3回", "1～9", "★"],
]  # fmt: skip


def violations(text, lines):
    for line, following in pairwise(lines):
        before, after = text[line.end - 1], text[following.start]
        joined = line.end == following.start
        if (
            after in NO_START
            or before in NO_END
            or (
                joined
                and (before + after in ("……", "――", "3回", "～9") or re.fullmatch("[0-9a-z.]{2}", before + after))
            )
        ):
            yield before, after


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=30), st.floats(0.5, 45), st.booleans())
def test_no_kinsoku_violation_at_any_line_length(words, measure, anywhere):
    marked = parse("あ" + "".join(words))
    text = marked.text
    lines = Paragraph(marked, Fonts(), Style(wrap="phrase")).lines(measure, anywhere)
    assert not list(violations(text, lines))
    assert "".join(text[line.start : line.end] for line in lines).replace(" ", "") == text.replace(" ", "")
    assert not [ruby for ruby in marked.rubies for line in lines if ruby.start < line.start < ruby.end]


def test_the_kinsoku_check_catches_plain_wrapping():
    text = "これは、テストです。"
    lines = Paragraph(as_is("あ" * len(text)), Fonts(), Style()).lines(3)
    assert list(violations(text, lines))


def printed_lines(tmp_path, text, keys):
    front = f'elements:\n  - {{type: text, text: "{{{{ card.name }}}}", {keys}}}\n'
    result = run("build", write_game(tmp_path, f"cards:\n  - {{id: a, name: '{text}'}}\n", front), "--out", tmp_path)
    assert result.exit_code == 0, result.output
    return texts(tmp_path / "demo/cards.pdf")[0].split("\n")[:-2]


def test_short_text_breaks_between_phrases(tmp_path):
    lines = printed_lines(tmp_path, "今日はみんなで計算ゲームをしましょう", "box: [5, 5, 36, 60], size: 12")
    assert lines == ["今日はみんなで", "計算ゲームを", "しましょう"]


@pytest.mark.parametrize(
    "verse", ["花より|だんご", "はなより|だんご", "とらぬたぬきの|皮算用", "子は|かすがい", "猫に|かつお節", "のど元過ぎれば|熱さを|忘れる", "鬼に|かなぼう", "論より|しょうこ", "泣きっ面に|はち", "えびで|たいを|つる"]
)  # fmt: skip
def test_a_verse_breaks_between_words(verse):
    text = verse.replace("|", "")
    assert "|".join(text[a:b] for a, b in pairwise([0, *sorted(phrase_starts(text, verse=True))])) == verse


@pytest.mark.parametrize(("text", "count", "sizes"), [("cat", 1, (40, 40)), ("a black cat", 1, (21, 30)), ("a black cat on a red mat", 2, (20, 20))])  # fmt: skip
def test_text_shrinks_to_its_wrap_size_before_it_wraps(tmp_path, text, count, sizes):
    found = runs(game_of(tmp_path, {"text": text, "size": 40, "wrap_size": 20, "min_size": 5}))
    assert len(found) == count and sizes[0] <= found[0][0].size <= sizes[1]


@pytest.mark.parametrize(("text", "count"), [("Hxp Hxp Hxp", 8), ("ねこ cat", 0), ("3 + 4", 0)])
def test_handwriting_lines_meet_the_letters(tmp_path, text, count):
    keys = {"text": text, "font": "textbook", "size": 36, "guides": "blue", "base_guide": "red"}
    items = [item for item, _ in leaves(drawn(game_of(tmp_path, keys)).frame.items)]
    heights = sorted(item.path[0][0][1] for item in items if isinstance(item, Shape))
    assert len(heights) == count
    if count:
        capital, small, tail = list(items[-1].ink_boxes())[-3:]
        assert heights[4:] == pytest.approx([capital.y, small.y, items[-1].y, tail.bottom])


@pytest.mark.parametrize(
    ("text", "upright"), [("式 3+4=7", "347"), ("12 - 9 = 3", "1293"), ("x+1=□", "x1"), ("3+1000=1003", ""), ("2024-1-2", "")]
)  # fmt: skip
def test_the_numbers_of_a_sum_in_a_column_face_one_way(tmp_path, text, upright):
    frame = drawn(game_of(tmp_path, {"text": text, "direction": "vertical"})).frame
    level = [item.string for item, matrix in leaves(frame.items) if not matrix.b and item.string.isascii()]
    assert "".join(level) == upright


def test_latin_text_breaks_at_spaces_and_hyphens(tmp_path):
    lines = printed_lines(tmp_path, "Shuffle the twenty-four number cards", "box: [5, 5, 24, 60]")
    assert len(lines) > 2
    assert re.findall(r"\w+", " ".join(lines)) == ["Shuffle", "the", "twenty", "four", "number", "cards"]


@settings(max_examples=1500)
@given(st.text(alphabet="*[]《》｜\\漢字かなa1 \n", max_size=14))
def test_markup_fuzz_ends_in_text_or_a_fault(source):
    assert parse(escape(source)).text == source
    try:
        marked = parse(source)
    except CardgenError as error:
        assert error.diagnostics[0].hint
    else:
        assert all(0 <= ruby.start < ruby.end <= len(marked.text) for ruby in marked.rubies)


@pytest.mark.parametrize("source", ["**open", "[[coin", "手札《てふだ", "｜手札", "かな《かな》", "手札《》"])
def test_broken_markup_is_a_fault(source):
    with pytest.raises(CardgenError):
        parse(source)
