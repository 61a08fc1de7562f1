"""A splice changes its own span, and no other byte."""

import codecs
import unicodedata

import pytest
import yaml

from cardgen.runtime.diagnostics import CardgenError
from cardgen.splices.source_file import SourceFile
from cardgen.splices.table_splices import Ruled
from cardgen.splices.yaml_splices import with_copy, with_value, without


@pytest.mark.parametrize(
    ("before", "route", "value", "after"),
    [
        ("a: x  # why\nb: y\n", ["a"], "z", "a: z  # why\nb: y\n"),
        ("a: 'x'\n", ["a"], "it's", "a: 'it''s'\n"),
        ('a: "x"\n', ["a"], 'a "b"\\', 'a: "a \\"b\\"\\\\"\n'),
        ("a: x\n", ["a"], "#fff", 'a: "#fff"\n'),
        ("a: x\n", ["a"], "one: two", 'a: "one: two"\n'),
        ("a: x\n", ["a"], "{{ y }}", 'a: "{{ y }}"\n'),
        ("a: x\n", ["a"], "one, two", "a: one, two\n"),
        ("{a: x, b: y}", ["a"], "one, two", '{a: "one, two", b: y}'),
        ("a: x\n", ["a"], "", 'a: ""\n'),
        ("a:\nb: y\n", ["a"], "x", "a: x\nb: y\n"),
        ("a: one\n  two\nb: y\n", ["a"], "x\ny", 'a: "x\\ny"\nb: y\n'),
        ("a: | # kept\n    x\n\nb: y\n", ["a"], "p\n\nq\n", "a: | # kept\n    p\n\n    q\n\nb: y\n"),
        ("a: >-\n  x\n  y\nb: y\n", ["a"], "p\nq", "a: >-\n  p\n\n  q\nb: y\n"),
        ("a: &n x\nb: *n\n", ["a"], "z", "a: &n z\nb: *n\n"),
        ("a: &n x\nb: *n\n", ["b"], "z", "a: &n x\nb: z\n"),
        ("- &n {a: x}\n- {<<: *n}\n", [1, "a"], "z", "- &n {a: x}\n- {<<: *n, a: z}\n"),
        ("n: {ja: 😀木, en: Wood}\n", ["n", "en"], "Oak", "n: {ja: 😀木, en: Oak}\n"),
        ("n:\n  ja: 木 # tree\nb: y", ["n", "en"], "Oak", "n:\n  ja: 木 # tree\n  en: Oak\nb: y"),
        ("- a: |\n    x\n\n- b: y", [0, "c"], "2", "- a: |\n    x\n  c: 2\n\n- b: y"),
        ("a: {}\n", ["a", "b"], "x", "a: {b: x}\n"),
        ("t: [a,  b]\n", ["t"], ["a", "c", "d"], "t: [a,  c, d]\n"),
        ("t:\n- a # first\n- b\nu: v\n", ["t"], ["z"], "t:\n- z # first\nu: v\n"),
        ("t:\n  - a\nu: v\n", ["t"], [], "t: []\nu: v\n"),
    ],
)
def test_a_value_keeps_its_style_where_it_can(before, route, value, after):
    assert with_value(before, route, value) == after
    found = yaml.load(after, yaml.BaseLoader)
    for step in route:
        found = found[step]
    assert found == value


@pytest.mark.parametrize(
    ("before", "route", "after"),
    [
        ("# top\n- a: 1\n  b: 2\n\n# next\n- a: 3\n", [0], "# top\n\n# next\n- a: 3\n"),
        ("- a: 1\n\n- a: 2\n\n- a: 3\n", [1], "- a: 1\n\n- a: 3\n"),
        ("- a: 1\n\n- a: 2\n", [1], "- a: 1\n"),
        ("- a: 1\n  b: 2\n", [0, "a"], "- b: 2\n"),
        ("[{a: 1}, {a: 2}]", [1], "[{a: 1}]"),
        ("c: [\n  {a: 1},\n  {a: 2},\n]\n", ["c", 0], "c: [\n  {a: 2},\n]\n"),
        ("{a: 1, b: 2, c: 3}", ["b"], "{a: 1, c: 3}"),
    ],
)
def test_removing(before, route, after):
    assert without(before, route) == after


def test_an_anchor_in_use_is_not_removed():
    with pytest.raises(CardgenError, match="built on this one"):
        without("- &n {a: x}\n- {<<: *n}\n", [0])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- a: 1 # x\n  b: 2\n\n- a: 3", "- a: 1 # x\n  b: 2\n\n- a: 1 # x\n  b: 2\n\n- a: 3"),
        ("- &n\n  a: &m 1\n- *n\n", "- &n\n  a: &m 1\n- a: 1\n- *n\n"),
        ("[{a: 1}]", "[{a: 1}, {a: 1}]"),
    ],
)
def test_copying(before, after):
    assert with_copy(before, [0]) == after


@pytest.mark.parametrize(
    ("before", "cell", "value", "after"),
    [
        ('id,n\na,"x"\nb,y\n', (1, 1), "z", 'id,n\na,"z"\nb,y\n'),
        ('id,n\na,"x\ny"\nb,y\n', (2, 1), 'p,"q"', 'id,n\na,"x\ny"\nb,"p,""q"""\n'),
        ("id\tn\tm\na\n", (1, 2), "p,q", "id\tn\tm\na\t\tp,q\n"),
        ("sep=;\nid;n\na;x;;\n;;\n", (1, 1), "z", "sep=;\nid;n\na;z;;\n;;\n"),
        ('id, n, m\na, "x, y", w\n', (1, 2), "z", 'id, n, m\na, "x, y", z\n'),
    ],
)
def test_a_cell(before, cell, value, after):
    assert Ruled(before, "t.csv").with_cell(*cell, value) == after


def test_rows():
    table = Ruled('id,n\na,"x\ny"\nb,z', "t.csv")
    assert table.with_copy(1) == 'id,n\na,"x\ny"\na,"x\ny"\nb,z'
    assert table.without(1) == "id,n\nb,z"
    assert table.without(2) == 'id,n\na,"x\ny"'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "cp932"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_encodings_and_line_ends_survive(mark, codec, line_end):
    def saved(text):
        return mark + text.replace("\n", line_end).encode(codec)

    file = SourceFile(saved("# ぼくのカードです\n名前: りんご\n色: あか\n"), "a.yaml")
    text = with_value(with_value(file.text, ["名前"], "みかん"), ["数"], "2")
    assert file.saved(text) == saved("# ぼくのカードです\n名前: みかん\n色: あか\n数: 2\n")


def test_decomposed_characters_and_mixed_line_ends_survive():
    def saved(word):
        return unicodedata.normalize("NFD", f"# がぎ\r\n- {{a: café ぱん, b: {word}, c: ご}}\n- é\r\n").encode()

    file = SourceFile(saved("x"), "a.yaml")
    assert file.saved(with_value(file.text, [0, "b"], "y")) == saved("y")


def test_a_character_with_two_codes_keeps_its_own():
    before = "名前: たかはしさんの".encode("cp932") + b"\xfb\xfc" + "い山\n色: あか\n".encode("cp932")
    file = SourceFile(before, "a.yaml")
    assert file.saved(with_value(file.text, ["色"], "あお")) == before[:-3] + "お\n".encode("cp932")


def test_text_that_the_encoding_cannot_hold_is_refused():
    file = SourceFile("名前: りんごとみかん\n".encode("cp932"), "a.yaml")
    with pytest.raises(CardgenError, match="encoding cannot hold"):
        file.saved(with_value(file.text, ["名前"], "😀"))
