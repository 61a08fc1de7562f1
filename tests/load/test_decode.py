import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.load.decode import decode
from cardgen.model.diagnostics import Fault

TEXT = "id,name\n1,がっこう\u3000①髙\n2,一上\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932"])
def test_every_saved_form_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "f") == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "cp932"])
@pytest.mark.parametrize(
    "text", ["id\n猫\n", "a,HP回復", "x,①", "x,髙", "# 遊び方\n\n" + "山札から一枚引きます。" * 40 + "\n", ""]
)
def test_sparse_and_dense_japanese(text, encoding):
    assert decode(text.encode(encoding), "f") == text


def test_kana_are_composed_and_variant_kanji_are_kept():
    typed = unicodedata.normalize("NFD", "がé") + "\ufa19\U0002f804" + unicodedata.normalize("NFD", "パ")
    assert decode(typed.encode(), "f") == "がé\ufa19\U0002f804パ"


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        *[
            (word, "cp1252", "1252")
            for word in ("café au lait", "Pokémon", "it’s", "£5", "Über", "ação", "a—b", "Größe")
        ],
        ("“Hello” and “bye”", "cp1252", "1252"),
        ("Pokémon", "mac-roman", "not UTF-8"),
        ("привет", "cp1251", "not UTF-8"),
        ("苹果", "gbk", "not UTF-8"),
        ("사과", "euc-kr", "not UTF-8"),
        ("りんご", "euc-jp", "EUC-JP"),
        ("山札", "euc-jp", "EUC-JP"),
        ("りんご", "iso2022-jp", "ISO-2022-JP"),
        ("a\0b", "ascii", "NUL"),
    ],
)
def test_other_encodings_are_refused_at_their_line(text, encoding, cause):
    with pytest.raises(Fault, match=cause) as caught:
        decode(f"id,name\r\nx,{text}\r\n".encode(encoding), "f.csv")
    assert str(caught.value).startswith("f.csv:2:")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("りんご\nなし\n".encode() + "みかん".encode("cp932"), "f:3: .*is UTF-8, but"),
        ("りんご\nな".encode()[:-1], "f:2: .*is UTF-8, but"),
        ("りんご\nな".encode("cp932")[:-1], "f:2: .*Shift_JIS, but"),
        ("a\nb".encode("utf-16")[:-1], "f:2: .*UTF-16"),
        (b"PK\x03\x04abc", "f:1: .*xlsx"),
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
