"""Which font prints a word, at what weight, and how it is embedded."""

import io

import pytest
from fontTools.ttLib import TTFont
from kit import pictures, reader, run, texts
from type_proofs import area, block_font, built, codes, coloured, drawn, game_of, runs, system_font

from cardgen.model.units import PT
from cardgen.runtime import assets
from cardgen.text.font import open_bundled, open_font
from cardgen.text.fonts import is_easy
from cardgen.text.shaping import Manner, shape

OWN = "fonts: {own: own.ttf}"


def embedded(pdf):
    fonts = (font.get_object()["/DescendantFonts"][0] for font in reader(pdf).pages[0]["/Resources"]["/Font"].values())
    return {font["/BaseFont"]: TTFont(io.BytesIO(font["/FontDescriptor"]["/FontFile2"].get_data())) for font in fonts}


@pytest.mark.parametrize(
    ("keys", "font"), [({}, "Regular"), ({"bold": True}, "Bold"), ({"font": "textbook"}, "Regular")]
)
def test_a_fallback_takes_the_whole_word_at_the_nearest_weight(tmp_path, keys, font):
    word = "Nguyễn"
    found = {text.string.strip(): text.font.name for text, _ in runs(game_of(tmp_path, {"text": f"Mr {word}", **keys}))}
    assert found[word] == f"FiraSans-{font}"
    assert "Fira" not in found["Mr"]


@pytest.mark.parametrize("font", ["gothic", "textbook", "rounded", "sans"])
@pytest.mark.parametrize("letter", ["ʌ\u0301", "x\u0304", "3\u0307"])
def test_a_mark_is_over_its_letter(tmp_path, font, letter):
    (text, _), (bare, _) = runs(game_of(tmp_path, {"text": f"{letter}\n{letter[0]}", "font": font, "size": 40}))
    inks = list(text.ink_boxes())
    assert text.width == pytest.approx(bare.width, rel=0.4)
    assert all(inks[0].x < ink.centre[0] < inks[0].right for ink in inks)
    assert text.y - min(ink.y for ink in inks) > bare.y - next(bare.ink_boxes()).y + 0.5


def test_a_variant_kanji_prints_as_typed(tmp_path):
    plain, _ = built(game_of(tmp_path, {"text": "葛", "size": 60, "color": "red"}))
    variant, said = built(game_of(tmp_path, {"text": "葛\U000e0100", "size": 60, "color": "red"}))
    assert "warning" not in said
    assert "葛\U000e0100" in texts(variant)[0]
    assert coloured(plain, 0).tobytes() != coloured(variant, 0).tobytes()


def test_a_variable_font_prints_regular_bold_and_a_stated_weight(tmp_path):
    files = {"own.ttf": system_font("Inter.var.ttf").read_bytes()}
    text = {"text": "Hill", "font": "own", "size": 40}
    weights = [{"weight": 100, "color": "red"}, {"color": "lime", "box": [5, 25, 53, 20]}, {"bold": True, "color": "blue", "box": [5, 50, 53, 20]}]  # fmt: skip
    pdf, said = built(game_of(tmp_path, *(text | keys for keys in weights), game=OWN, files=files))
    thin, regular, bold = (area(coloured(pdf, channel)) for channel in range(3))
    assert "substitute" not in codes(tmp_path), said
    assert thin * 2 < regular < bold / 1.4


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"text": "A", "font": "own", "bold": True}, "substitute"),
        ({"text": "A **A**", "font": "rounded", "markup": True}, "substitute"),
        ({"text": "A", "font": "textbook", "bold": True}, "substitute"),
        ({"text": "A", "weight": 100}, "substitute"),
        ({"text": "A *A*", "font": "own", "markup": True}, None),
        ({"text": "手札", "italic": True}, None),
        ({"text": "A", "features": ["smcp"]}, "substitute"),
        ({"text": "A", "hyphenate": True, "language": "tlh"}, "hyphenation"),
        ({"text": "A", "font": "rounded", "bold": True}, None),
        ({"text": "A **A** *A* ***A***", "markup": True}, None),
        ({"text": "A", "font": "sans", "features": ["small-caps", "-liga"], "italic": True, "weight": 700}, None),
    ],
)
def test_what_a_font_cannot_give_is_reported(tmp_path, keys, code):
    assert codes(game_of(tmp_path, keys, game=OWN, files={"own.ttf": block_font()})) == ([code] if code else [])


def test_a_game_names_its_italic_files(tmp_path):
    files = {f"{name}.ttf": (assets.FONTS / f"FiraSans-{name}.ttf").read_bytes() for name in ("Regular", "Bold", "Italic", "BoldItalic")}  # fmt: skip
    fonts = "fonts: {own: {regular: Regular.ttf, bold: Bold.ttf, italic: Italic.ttf, bold_italic: BoldItalic.ttf}}"
    game = game_of(tmp_path, {"text": "a**b**,*c*,***d***", "font": "own", "markup": True}, game=fonts, files=files)
    found = [text.font.file for text, _ in runs(game) if text.string != ","]
    assert found == list(files)


def test_a_feature_changes_the_glyphs(tmp_path):
    texts_ = [{"text": "1234", "font": "sans", "features": features} for features in ([], ["oldstyle-figures"])]
    (lining, _), (oldstyle, _) = runs(game_of(tmp_path, *texts_))
    assert max(ink.bottom for ink in oldstyle.ink_boxes()) > max(ink.bottom for ink in lining.ink_boxes()) + 0.2


def test_bitmap_emoji_print_in_colour_and_can_be_copied(tmp_path):
    files = {"own.ttf": system_font("NotoColorEmoji.ttf").read_bytes()}
    pdf, _ = built(game_of(tmp_path, {"text": "Go 🍎 👩‍🍳 ❤️", "size": 24}, game=OWN, files=files))
    assert area(coloured(pdf, 0)) > 1500
    assert "Go 🍎 👩‍🍳 ❤️" in texts(pdf)[0]
    mono = pictures(built(tmp_path, "--ink", "mono")[0])[0]
    assert mono.convert("L").convert("RGB").tobytes() == mono.tobytes()


def test_a_layered_colour_font_prints_in_its_colours_at_its_size(tmp_path):
    files = {"own.ttf": block_font(colour=True)}
    pdf, _ = built(game_of(tmp_path, {"text": "A", "size": 72, "font": "own"}, game=OWN, files=files))
    assert coloured(pdf, 1, 100).size == pytest.approx((80, 70), abs=2)


def test_an_emoji_that_no_font_has_is_an_error(tmp_path):
    assert codes(game_of(tmp_path, {"text": "Go 🍎"})) == ["missing-glyph"]


@pytest.mark.parametrize("licence", [0x0002, 0x0102, 0x0200, 0x0208])
def test_a_font_that_may_not_be_embedded_is_refused(tmp_path, licence):
    game = game_of(tmp_path, {"text": "A", "font": "own"}, game=OWN, files={"own.ttf": block_font(licence=licence)})
    result = run("validate", game)
    assert result.exit_code == 1 and "its licence forbids embedding" in result.output


@pytest.mark.parametrize("licence", [0x0102, 0x0200])
def test_format_1_prints_such_a_font_as_pictures(tmp_path, licence):
    text = {"text": "A", "font": "own", "size": 72, "color": "red"}
    pdf, said = built(game_of(tmp_path, text, game=OWN, files={"own.ttf": block_font(licence=licence)}, version=1))
    assert "print as pictures" in said
    assert not [name for name in embedded(pdf) if "Block" in name]
    assert coloured(pdf, 0, 100).size == pytest.approx((80, 70), abs=2)


@pytest.mark.parametrize(("licence", "glyphs"), [(0, 2), (0x0004, 2), (0x0006, 2), (0x0100, 4), (0x0108, 4)])
def test_a_font_is_cut_down_only_where_its_licence_allows(tmp_path, licence, glyphs):
    game = game_of(tmp_path, {"text": "A", "font": "own"}, game=OWN, files={"own.ttf": block_font(licence=licence)})
    [(name, font)] = [pair for pair in embedded(built(game)[0]).items() if "Block" in pair[0]]
    assert (font["maxp"].numGlyphs, font["OS/2"].fsType, "+" in name) == (glyphs, licence, glyphs == 2)


def test_a_symbol_font_prints_the_letters_that_stand_for_its_symbols(tmp_path):
    font = TTFont(io.BytesIO(block_font()))
    table = font["cmap"].tables[-1]
    table.platEncID, table.cmap = 0, {0xF000 + code: name for code, name in table.cmap.items()}
    font["cmap"].tables = [table]
    font.save(data := io.BytesIO())
    text = {"text": "A B", "font": "own", "size": 36, "color": "red"}
    pdf, _ = built(game_of(tmp_path, text, game=OWN, files={"own.ttf": data.getvalue()}))
    assert coloured(pdf, 0, 100).size == pytest.approx((140, 35), abs=2)
    used, fresh = (open_font(data.getvalue(), "own.ttf", 0) for _ in range(2))
    assert used.subset([used.glyphs["A"], 2]) == fresh.subset([1, 2])


def test_a_subset_is_the_same_whichever_characters_the_process_has_met():
    used, fresh = open_bundled("FiraSans-Regular.ttf"), open_bundled("FiraSans-Regular.ttf")
    glyphs = [used.glyphs[char] for char in "(Aé 1Ω"]
    assert used.subset(glyphs) == fresh.subset(glyphs)


@pytest.mark.parametrize("file", ["BIZUDPGothic-Regular.ttf", "BIZUDPGothic-Bold.ttf"])
def test_characters_that_skip_harfbuzz_are_set_as_it_would_set_them(file):
    quick, slow = open_bundled(file), open_bundled(file)
    tables = TTFont(io.BytesIO((assets.FONTS / file).read_bytes()))
    chars = {name: chr(code) for code, name in tables.getBestCmap().items()}
    samples = ["".join(char for char in chars.values() if is_easy(quick, char) and char in quick.inert), "1⁄2"]
    substitutions = tables["GSUB"].table
    for lookup in substitutions.LookupList.Lookup:
        for table in (getattr(table, "ExtSubTable", table) for table in lookup.SubTable):
            for first, ligatures in getattr(table, "ligatures", {}).items():
                samples += ["".join(chars.get(name, "") for name in (first, *one.Component)) for one in ligatures]
    assert len(samples[0]) > 10_000 and "fi" in samples and not slow.inert
    for text in samples:
        assert shape(quick, text, Manner("ja")) == shape(slow, text, Manner("ja")), text[:9]


@pytest.mark.parametrize(
    "data", [b"", b"not a font", b"wOF2" + bytes(99), b"\0\1\0\0" + bytes(99), b"ttcf" + b"\xff" * 99]
)
def test_a_file_that_is_no_font_is_an_error(tmp_path, data):
    assert codes(game_of(tmp_path, {"text": "A", "font": "own"}, game=OWN, files={"own.ttf": data})) == ["font"]


def test_a_broken_font_that_is_not_needed_stops_nothing(tmp_path):
    assert not codes(game_of(tmp_path, {"text": "𠮷 Nguyễn"}, game=OWN, files={"own.ttf": b"no"}))


@pytest.mark.parametrize("version", [1, 2])
def test_format_1_text_that_only_just_fitted_still_does(tmp_path, version):
    text = {"text": "AAAA", "font": "own", "size": 30, "box": [5, 5, 4 * 30 * PT + 0.01, 12]}
    game = game_of(tmp_path, text, game=OWN, files={"own.ttf": block_font(kerning=80)}, version=version)
    assert codes(game) == ([] if version == 1 else ["overflow"])
    if version == 1:
        assert [text.size for text, _ in runs(game)] == [28.25]


def test_format_1_text_that_a_heavier_instance_widens_shrinks_and_says_so(tmp_path):
    files = {"own.ttf": system_font("Inter.var.ttf").read_bytes()}
    text = {"text": "Illimitable", "font": "own", "size": 20}
    [(regular, _)] = runs(game_of(tmp_path, text | {"features": ["-kern"]}, game=OWN, files=files))
    game = game_of(tmp_path, text | {"bold": True, "box": [5, 5, regular.width + 0.01, 9]}, game=OWN, version=1)
    [(bold, _)] = runs(game)
    assert codes(game) == ["shrunk"]
    assert bold.font.weight == 700 and 17 < bold.size < 20


def test_ink_boxes_are_where_the_ink_prints(tmp_path):
    for direction in "auto", "vertical":
        text = {"text": "あっ、ー国", "size": 24, "color": "red", "direction": direction, "letter_spacing": 0.2}
        game = game_of(tmp_path, text)
        inks = [ink for text, _ in runs(game) for ink in text.ink_boxes()]
        width = max(ink.right for ink in inks) - min(ink.x for ink in inks)
        height = max(ink.bottom for ink in inks) - min(ink.y for ink in inks)
        assert coloured(built(game)[0], 0, 254).size == pytest.approx((width * 10, height * 10), abs=3)


def test_an_outline_and_a_shadow_surround_text_that_is_there_once(tmp_path):
    text = {"text": "A", "font": "own", "size": 72, "color": "red", "box": [10, 10, 40, 40]}
    effects = {"outline": "blue", "outline_width": 1, "shadow": "lime", "shadow_offset": [2, 3]}
    game = game_of(tmp_path, text | effects, game=OWN, files={"own.ttf": block_font()})
    pdf, _ = built(game)
    letter, shadow, outline = (coloured(pdf, channel, 254) for channel in range(3))
    assert outline.size == pytest.approx((letter.width + 20, letter.height + 20), abs=2)
    assert area(shadow) == pytest.approx(30 * outline.width + 20 * outline.height - 600, rel=0.06)
    assert texts(pdf)[0].count("A") == 1
    mono = pictures(built(game, "--ink", "mono")[0])[0]
    assert mono.convert("L").convert("RGB").tobytes() == mono.tobytes()


@pytest.mark.parametrize(("opacity", "size", "found"), [(0.2, 60, []), (1, 60, ["off-card"]), (0.2, 12, ["off-card"])])
def test_a_watermark_may_run_off_the_card(tmp_path, opacity, size, found):
    assert codes(game_of(tmp_path, {"text": "7", "box": [61, 5, 30, 30], "size": size, "opacity": opacity})) == found


def test_a_draft_prints_through_an_overflow_and_marks_it(tmp_path):
    game = game_of(tmp_path, {"text": "Far too many words", "box": [5, 5, 20, 4]})
    assert [(found.code, found.severity) for found in drawn(game, draft=True).diagnostics] == [("overflow", "warning")]
    pdf, _ = built(game, "--draft")
    assert "words" in texts(pdf)[0]
    assert coloured(pdf, 0, 254).size == pytest.approx((204, 44), abs=3)


@pytest.mark.parametrize("version", [1, 2])
def test_a_bold_word_shows_in_a_font_that_has_no_bold(tmp_path, version):
    def ink(words):
        text = {"text": words, "font": "textbook", "markup": True, "size": 30, "color": "red"}
        pdf, said = built(game_of(tmp_path, text, version=version))
        assert "warning" not in said and "全部" in texts(pdf)[0]
        return coloured(pdf, 0)

    plain, bold = ink("全部"), ink("**全部**")
    assert 1.2 < area(bold) / area(plain) < 1.8 and bold.width == pytest.approx(plain.width, abs=4)


def test_an_italic_word_leans_in_a_font_that_has_no_italic(tmp_path):
    def width(words):
        text = {"text": words, "font": "own", "markup": True, "size": 72, "color": "red"}
        return coloured(built(game_of(tmp_path, text, game=OWN, files={"own.ttf": block_font()}))[0], 0, 254).width

    assert width("*A*") - width("A") == pytest.approx(0.2 * 0.7 * 254, abs=3)


def test_a_fallback_font_uses_its_bold_file_if_it_has_one(tmp_path):
    files = {name: system_font(f"NotoSansHebrew-{name}.ttf").read_bytes() for name in ("Regular", "Bold")}
    text = {"text": "אב **גד**", "markup": True}
    for family, name in ("{regular: Regular}", "Regular-Thickened"), ("{regular: Regular, bold: Bold}", "Bold"):
        game = game_of(tmp_path, text, game=f"fonts: {{he: {family}}}", files=files)
        assert f"NotoSansHebrew-{name}" in {text.font.name for text, _ in runs(game)} and not codes(game)


def test_a_bold_file_is_bold_whatever_it_says_of_itself(tmp_path):
    files = {"r.ttf": block_font(), "b.ttf": block_font(kerning=10)}
    elements = {"text": "A**A**", "markup": True}, {"text": "A", "bold": True}, {"text": "A", "weight": 700}
    game = "fonts: {own: {regular: r.ttf, bold: b.ttf}}"
    game = game_of(tmp_path, *({"font": "own", **keys} for keys in elements), game=game, files=files)
    assert [text.font.file for text, _ in runs(game)] == ["r.ttf", "b.ttf", "b.ttf", "b.ttf"]
    assert {text.font.name for text, _ in runs(game)} == {"Block"} and not codes(game)


@pytest.mark.parametrize(
    ("text", "font", "fonts"),
    [
        ("Возьмите 2 карты — и всё.", "gothic", ["FiraSans-Regular"]),
        ("я", "textbook", ["FiraSans-Regular"]),
        ("Ο κόσμος", "gothic", ["FiraSans-Regular"]),
        ("犬はсобака", "gothic", ["BIZUDPGothic-Regular", "FiraSans-Regular"]),
        ("円周率はπ", "gothic", ["BIZUDPGothic-Regular"]),
        ("собака", "rounded", ["RoundedMplus1c-ExtraBold"]),
    ],
)
def test_russian_and_greek_take_a_font_that_is_made_for_them(tmp_path, text, font, fonts):
    assert [text.font.name for text, _ in runs(game_of(tmp_path, {"text": text, "font": font}))] == fonts
