import unicodedata

import chardet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.runtime import assets
from cardgen.runtime.diagnostics import Fault
from cardgen.tables.decode import _ENCODINGS, decode, decoded, encoding_of

TEXT = "id,name\n1,がっこう\u3000①髙\n2,一上\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932"]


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
@pytest.mark.parametrize("text", ["a,HP回復", "# 遊び方\n\n" + "山札から一枚引きます。" * 40 + "\n", ""])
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
    assert decode(text.encode("cp932"), "f.csv") == text


@pytest.mark.parametrize(
    "word",
    ["café au lait", "Pokémon", "it’s", "£5", "Über", "ação", "a—b", "“Hello” and “bye”", "“I am”", "él", "3 × 4"],
)
def test_windows_1252(word):
    assert decode(f"id,name\r\nx,{word}\r\n".encode("cp1252"), "f.csv") == f"id,name\nx,{word}\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(word, "cp932") for word in ("猫", "①", "髙", "りんご")],
        ("Größe", "cp1252"),
        ("привет", "cp1251"),
        ("苹果", "gbk"),
        ("사과", "euc-kr"),
        ("りんご", "euc-jp"),
        ("猫", "utf-16-le"),
    ],
)
def test_a_guess_is_always_named_with_the_words_that_it_gave(text, encoding):
    read, [note] = decoded(f"id,name\r\nx,{text}\r\n".encode(encoding), "f.csv")
    assert note.startswith("f.csv was read as ") and "a guess" in note
    assert f"'{read.split(',')[-1].split()[0]}'" in note


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_certain_encoding_needs_no_note(encoding):
    assert decoded(TEXT.encode(encoding), "f").notes == ()


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
def test_the_short_call_agrees_with_chardets_public_one(encoding):
    data = (TEXT + "3,café\n").encode(encoding, "ignore")
    public = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="cp932", compat_names=False)
    assert encoding_of(data) == public["encoding"]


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
        ("りんご\nなし\n".encode() + "みかん".encode("cp932"), "mixes encodings"),
        ("りんご\nな".encode()[:-1], "f:2: .*damaged.* UTF-8"),
        ("りんご\nな".encode("utf-8-sig")[:-1], "f:2: .*damaged.* UTF-8"),
        ("りんご\nな".encode("cp932")[:-1], "f:2: .*damaged.* Shift_JIS"),
        ("a\nb".encode("utf-16")[:-1], "f:2: .*UTF-16"),
        ("りんご\nなし\0みかん".encode("utf-8-sig"), "f:2: .*NUL"),
        ("id\nりんご".encode("iso2022-jp"), "f:1: .*encoding"),
        (b"PK\x03\x04abc", "f:1: .*not plain text"),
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
