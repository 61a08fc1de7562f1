import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.runtime import assets
from cardgen.runtime.diagnostics import Fault
from cardgen.tables.decode import decode, decoded, tidied

TEXT = "id,name\n1,がっこう\u3000①髙\n2,一上\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp932"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_saved_form_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "f") == TEXT


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_bundled_games_read_the_same_in_every_encoding(encoding):
    files = [*assets.GAMES.glob("*/*.yaml"), *assets.GAMES.glob("*/*.md")]
    assert files
    for file in files:
        data = file.read_text("utf-8").encode(encoding, "replace")
        assert decode(data, file.name) == data.decode(encoding), file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932"])
@pytest.mark.parametrize("text", ["a,HPの回復", "# 遊び方\n\n" + "山札から一枚引きます。" * 40 + "\n", ""])
def test_sparse_and_dense_japanese(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    "words",
    [
        ["木", "金", "花"],
        [f"{price}円" for price in range(10, 500, 10)],
        [f"{day}月{day}日" for day in range(1, 13)],
        *[[word] for word in ("猫", "①", "髙", "ア", "Ａ", "表", "手札", "HP回復", "Xは")],
    ],
)
def test_shift_jis_with_few_different_characters(words):
    text = "id,name\n" + "".join(f"card{number},{word}\n" for number, word in enumerate(words))
    assert decoded(text.encode("cp932"), "f.csv", ["ja"]).text == text
    assert words == ["髙"] or decode(text.encode("cp932"), "f.csv") == text


@pytest.mark.parametrize(
    "word",
    [
        "café au lait",
        "Pokémon",
        "it’s",
        "£5",
        "Über",
        "ação",
        "a—b",
        "“Hello” and “bye”",
        "“I am”",
        "él",
        "3 × 4",
        "1–X",
        "«à» Größe",
        "€€€ or ×× or þú eða",
    ],
)
def test_windows_1252(word):
    assert decode(f"id,name\r\nx,{word}\r\n".encode("cp1252"), "f.csv") == f"id,name\nx,{word}\n"


@pytest.mark.parametrize(
    ("text", "encoding", "language", "name"),
    [
        ("猫", "cp932", "ja", "Shift_JIS"),
        ("Größe", "cp1252", "ja", "Windows-1252"),
        ("привет", "cp1251", "ru", "Windows-1251"),
        ("苹果", "gbk", "zh-CN", "GB18030"),
        ("사과", "euc-kr", "ko", "EUC-KR"),
    ],
)
def test_the_language_says_which_code_page_and_a_note_names_it(text, encoding, language, name):
    read = decoded(f"id,name\r\nx,{text}\r\n".encode(encoding), "f.csv", [language])
    assert (read.text, read.notes) == (f"id,name\nx,{text}\n", (f"f.csv was read as {name}.",))


@pytest.mark.parametrize(
    ("text", "stated"),
    [("привет", "windows-1251"), ("髙①", "Shift_JIS"), ("りんご", "euc-jp"), ("é", "latin-1"), ("ż", "iso-8859-2")],
)
def test_a_stated_encoding_is_used_unless_the_file_is_unicode(text, stated):
    assert decoded(text.encode(stated.replace("Shift_JIS", "cp932")), "f", stated=stated).text == text
    assert decoded(text.encode(), "f", stated=stated).text == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark(encoding):
    assert decode("id,name\n1,りんご\n".encode(encoding), "f") == "id,name\n1,りんご\n"


def test_a_name_that_is_no_encoding_is_refused():
    with pytest.raises(Fault, match="no encoding 'klingon'"):
        decoded(b"a", "f", stated="klingon")


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text(st.characters(min_codepoint=1, exclude_categories=["Cs"], exclude_characters="\ufeff"), max_size=40))
def test_utf_8_is_never_taken_for_a_code_page(text):
    assert decode(text.encode(), "f") == tidied(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_certain_encoding_needs_no_note(encoding):
    assert decoded(TEXT.encode(encoding), "f").notes == ()


@pytest.mark.parametrize("row", ["あおき,ひな\n", "いのうえ みなと\n", "apple,りんご\n", "サトウ,レン\n"])
def test_a_list_in_kana_alone_is_shift_jis(row):
    assert decode((row * 30).encode("cp932"), "f") == row * 30


def test_japanese_far_into_a_file_is_seen():
    text = "a,b\n" * 100_000 + "c,りんご\n"
    assert decode(text.encode(), "f") == text


def test_kana_are_composed_and_variant_kanji_are_kept():
    typed = unicodedata.normalize("NFD", "がé") + "\ufa19\U0002f804" + unicodedata.normalize("NFD", "パ")
    assert decode(typed.encode(), "f") == "がé\ufa19\U0002f804パ"


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("りんご\nなし\n".encode() + "みかん".encode("cp932"), "not UTF-8"),
        ("りんご\nな".encode()[:-1], "not UTF-8"),
        ("собака,кошка,книга".encode("cp1251"), "not UTF-8"),
        ("りんご\nなし\0みかん".encode("utf-8-sig"), "f:2: .*NUL"),
    ],
)
def test_damage_is_named(data, expected):
    with pytest.raises(Fault, match=expected):
        decode(data, "f")


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"a\0\n\0"]), st.binary(max_size=30))
def test_any_bytes_give_clean_text_or_a_located_fault(start, rest):
    try:
        assert not {"\r", "\0"} & set(decode(start + rest, "f"))
    except Fault as fault:
        assert fault.diagnostics[0].line


@pytest.mark.parametrize("text", ["BMI,id\n1,a\n", "MZ-80\nid\na\n", "ID3,id\n1,あ\n", "GIF89a,id\n"])
def test_text_that_starts_like_a_binary_file_is_text(text):
    assert decode(text.encode(), "f") == text


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("사과 개 물", "cp949"),
        ("苹果 狗", "gb18030"),
        ("ילד", "cp1255"),
        ("ماء كلب ولد", "cp1256"),
        ("мир да", "cp1251"),
    ],
)
def test_a_few_words_of_another_script_are_asked_about_and_their_encoding_is_offered(words, encoding):
    data = "".join(f"{word},water\r\n" for word in words.split()).encode(encoding)
    with pytest.raises(Fault, match=f"<{encoding}>"):
        decoded(data, "f.csv", ["en"], spelt="<{}>".format)
