"""A splice changes its own span, and no other byte."""

import codecs
import unicodedata

import pytest
import yaml

from cardgen.runtime.diagnostics import CardgenError
from cardgen.splices.merging import Clash, merged
from cardgen.splices.source_file import SourceFile
from cardgen.splices.table_splices import TableText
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
        ("a: one\n  two\nb: y\n", ["a"], "x\ny", "a: |-\n  x\n  y\nb: y\n"),
        ('a: "x "\n', ["a"], "x y", "a: x y\n"),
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
        ("- &n {a: 1}\n- <<: *n\n  b: 2\n", "- &n {a: 1}\n- {a: 1}\n- <<: *n\n  b: 2\n"),
        ("[{a: 1}]", "[{a: 1}, {a: 1}]"),
    ],
)
def test_copying(before, after):
    assert with_copy(before, [0]) == after


def test_an_item_that_is_built_on_an_anchor_is_copied():
    assert with_copy("- &n {a: 1}\n- {<<: *n, b: 2}\n", [1]) == "- &n {a: 1}\n- {<<: *n, b: 2}\n- {<<: *n, b: 2}\n"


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
    assert TableText(before, "t.csv").with_cells({cell: value}).text == after


def test_rows():
    table = TableText('id,n\na,"x\ny"\nb,z', "t.csv")
    assert table.with_copy(1).text == 'id,n\na,"x\ny"\na,"x\ny"\nb,z'
    assert table.without_row(1).text == "id,n\nb,z"
    assert table.without_row(2).text == 'id,n\na,"x\ny"'
    assert table.without_column(0, 0).text == 'n\n"x\ny"\nz'
    assert TableText("id, n, m\na, x, y\n", "t.csv").without_column(0, 0).text == "n, m\nx, y\n"
    assert [table.line_of(*cell) for cell in [(0, 1), (1, 1), (1, 2), (2, 0)]] == [1, 2, 3, 4]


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


TWO = "- id: a\n  cost: 1\n- id: b\n  cost: 1\n"


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "both"),
    [
        ("a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\n", "A\nB\nc\n"),
        ("1,ant,2\n", "1,bee,2\n", "1,ant,30\n", "1,bee,30\n"),
        ("a\n", "a\nb\n", "a\nb\n", "a\nb\n"),
        # A card comes back after the one above has changed, or has gained a field.
        ("- id: a\n  cost: 1\n", TWO, "- id: a\n  cost: 2\n", TWO.replace("1", "2", 1)),
        ("- id: a\n  cost: 1\n", TWO, "- id: a\n  cost: 1\n  x: y\n", TWO.replace("- id: b", "  x: y\n- id: b")),
        # Lines that are alike do not shift an entry's edge.
        (
            "- t: x\n  b: 2\n",
            "- t: x\n  b: 1\n- t: x\n  b: 2\n",
            "- t: y\n  b: 2\n",
            "- t: x\n  b: 1\n- t: y\n  b: 2\n",
        ),
    ],
)
def test_two_changes_are_merged(base, mine, theirs, both):
    assert merged(base, mine, theirs, "a.yaml") == both


@pytest.mark.parametrize(
    ("base", "mine", "theirs"),
    [
        ("size: 2\n", "size: 3\n", "size: 2.5\n"),
        (TWO, TWO.replace("b\n  cost: 1", "b\n  cost: 5"), "- id: a\n  cost: 1\n"),
        (TWO, TWO + "  x: y\n", "- id: a\n  cost: 1\n"),
        ("", "red", "blue"),
    ],
)
def test_two_changes_to_one_place_are_shown_and_one_is_chosen(base, mine, theirs):
    with pytest.raises(Clash) as clash:
        merged(base, mine, theirs, "a.yaml")
    assert clash.value.mine in mine
    assert clash.value.theirs in theirs
    assert clash.value.mine != clash.value.theirs
    assert [merged(base, mine, theirs, "a.yaml", prefer) for prefer in ("mine", "theirs")] == [mine, theirs]
