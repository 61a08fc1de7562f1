"""What an illustrator sends prints, or else is named."""

import io
import random
import sys

import pypdf
import pytest
from art_kit import BLUE, SHOWN, count, face, game, plain, psd, saved
from kit import write_files
from PIL import Image, ImageCms
from reportlab.pdfgen.canvas import Canvas

from cardgen import api
from cardgen.picture.stored import read_tiff
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import CardgenError

IMAGE = "type: image, src: art/a, box: [5, 5, 40, 40]"
OLD = {"art/a.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'}
NEW = api.Edition(theme="new")
PROFILE = (assets.PROFILES / "FOGRA39L_coated.icc").read_bytes()


def bands(*levels):
    return [Image.new("L", (8, 8), level) for level in levels]


def pdf(*colours, words=""):
    file = io.BytesIO()
    canvas = Canvas(file, (100, 100))
    for colour in colours:
        canvas.setFillColorRGB(*(level / 255 for level in colour))
        canvas.rect(20, 20, 60, 60, stroke=0, fill=1)
        canvas.drawString(0, 0, words)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def middle(source, **options):
    return face(source, **options).convert("RGB").getpixel((100, 100))


def stop(source, **options):
    with pytest.raises(CardgenError) as caught:
        api.build(source, None, **options)
    return " ".join(str(found) for found in caught.value.diagnostics if found.severity == "error")


LAB = ImageCms.profileToProfile(
    Image.new("RGB", (8, 8), SHOWN), ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB"), outputMode="LAB"
)
FORMATS = {
    "lzw.tif": (saved(Image.new("RGB", (8, 8), SHOWN), "TIFF", compression="tiff_lzw"), SHOWN),
    "deep.tiff": (saved(Image.new("I;16", (8, 8), 0x4000), "TIFF"), (64, 64, 64)),
    "lab.tif": (saved(LAB, "TIFF"), SHOWN),
    "cyan.tif": (saved(Image.new("CMYK", (8, 8), (255, 0, 0, 0)), "TIFF", icc_profile=PROFILE), (0, 159, 227)),
    "flat.psd": (psd(bands(*SHOWN)), SHOWN),
    "selections.psd": (psd(bands(*SHOWN, 0, 0)), SHOWN),
    "half-clear.psd": (psd(bands(128, 128, 255, 128, 9), clear=True), (128, 128, 255)),
    "grey.psd": (psd(bands(70), mode=1), (70, 70, 70)),
    "inks.psd": (psd(bands(255, 255, 0, 255), mode=4), (255, 255, 0)),
    "page.pdf": (pdf(SHOWN), SHOWN),
    "page.ai": (pdf(SHOWN), SHOWN),
}


@pytest.mark.parametrize("name", FORMATS)
def test_it_replaces_the_old_art(name):
    data, colour = FORMATS[name]
    source = game([IMAGE], OLD | {f"themes/new/art/a.{name.rpartition('.')[2]}": data})
    assert middle(source, edition=NEW) == pytest.approx(colour, abs=12)


def test_a_page_is_clear_where_nothing_is_drawn_and_ends_at_its_bleed(tmp_path):
    ground = "type: rect, box: [5, 5, 40, 40], fill: '#1e3cc8'"
    printed = face(game([ground, IMAGE], {"art/a.pdf": pdf(SHOWN)}))
    assert count(printed, BLUE) > count(printed, SHOWN) > 5000
    marked = pypdf.PdfWriter(io.BytesIO(pdf(BLUE, SHOWN)))
    marked.pages[1].bleedbox = pypdf.generic.RectangleObject([20, 20, 80, 80])
    marked.write(file := io.BytesIO())
    source = game([ground, IMAGE.replace("art/a", "art/a#2")], {"art/a.pdf": file.getvalue()}, "allow: [covered]")
    on_disk = write_files(tmp_path, {name: source.read(name) for name in source.walk()})
    assert count(face(on_disk), BLUE) < 700


def test_a_turned_tiff_comes_out_upright():
    image = Image.new("RGB", (40, 20), SHOWN)
    image.paste(BLUE, (0, 0, 20, 20))
    printed = face(game([IMAGE], {"art/a.tif": saved(image, "TIFF", tiffinfo={0x0112: 6})})).convert("RGB")
    assert [printed.getpixel((100, y)) for y in (40, 160)] == [BLUE, SHOWN]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("themes/new/art/a.png", saved(Image.new("RGBA", (700, 700))), "wholly clear"),
        ("themes/new/art/A.png", plain(SHOWN), "rename it to 'themes/new/art/a.png'"),
        ("themes/new/Art/a.png", plain(SHOWN), "rename it to 'themes/new/art/a.png'"),
        ("themes/New/art/a.png", plain(SHOWN), "rename it to 'themes/new/art/a.png'"),
        ("Art/a.png", plain(SHOWN), "rename it to 'art/a.png'"),
        ("art/A.png", plain(SHOWN), "rename it to 'art/a.png'"),
        ("themes/new/art/a.clip", b"CSFCHUNK", "not in a format"),
        ("themes/new/art/a.ai", b"%!PS-Adobe-3.0", "not in a picture format"),
        ("themes/new/art/a.ai", pdf(SHOWN, words="saved without PDF Content"), "PDF Compatible"),
        ("themes/new/art/a.pdf", pdf(SHOWN, BLUE), "#1 to #2"),
        ("themes/new/art/a.pdf", pdf(SHOWN, words="Fox").replace(b"/Helvetica ", b"/Brushwork "), "not embedded"),
        ("themes/new/art/a.pdf", pdf(SHOWN)[:300], "damaged"),
        ("themes/new/art/a.psd", psd(bands(255, 255, 255), merged=False), "Maximize Compatibility"),
        ("themes/new/art/a.psd", psd(bands(*SHOWN), depth=16), "8-bit"),
        ("themes/new/art/a.psd", psd(bands(*SHOWN))[:-40], "damaged"),
        ("themes/new/art/a.tif", plain(SHOWN, kind="TIFF")[:5000], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_that_cannot_print_stops_the_build(name, data, words):
    message = stop(game([IMAGE], OLD | {name: data}, "themes: {old: {}, new: {}}"), edition=NEW)
    assert name in message and words in message


def test_a_bitmap_replaces_an_svg_and_other_twins_are_named():
    new = OLD | {"art/a.png": plain(SHOWN)}
    assert middle(game([IMAGE], new), strict=True) == SHOWN
    assert "could be the picture" in stop(game([IMAGE], new | {"art/a.jpg": plain(BLUE, kind="JPEG")}))
    (found,) = api.build(game([IMAGE], new | {"art/a.psd": psd(bands(*BLUE))}), None).warnings
    assert found.message == "art/a.png prints, and not art/a.psd"


@pytest.mark.parametrize(
    ("pixels", "more", "words"),
    [
        ((815, 1110), "", ""),
        ((1200, 1200), "", ""),
        ((3600, 1200), "", "cannot be the card"),
        ((3600, 1200), "art: {art/a: {focus: [90%, 50%]}}", ""),
        ((744, 1039), "", "without bleed"),
    ],
)
def test_a_picture_that_claims_bleed_must_be_able_to_have_it(pixels, more, words):
    element = "type: image, src: art/a, box: [0, 0, 63, 88], fit: cover, bleed: 3"
    source = game([element], {"art/a.jpg": plain(SHOWN, pixels, "JPEG")}, more)
    assert words in stop(source) if words else not api.build(source, None).warnings


def test_heic_with_no_library_says_to_save_as_jpeg(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    assert "as JPEG" in stop(game([IMAGE], {"art/a.heic": b"\0\0\0\x18ftypheic" + bytes(40)}))


@pytest.mark.parametrize("reference", ['mask="url(#gone)"', 'clip-path="false"', 'style="filter:url(#gone)"'])
def test_a_reference_to_nothing_is_passed_over_as_in_a_browser(reference):
    shapes = f'<g {reference}><rect width="9" height="9" fill="url(#gone) #1ea03c"/></g><use href="#gone"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{shapes}</svg>'
    assert middle(game([IMAGE], {"art/a.svg": svg}), strict=True) == SHOWN


def test_a_drawing_of_one_rectangle_shows_in_one_ink():
    assert count(face(game([IMAGE], OLD), edition=api.Edition(ink="mono")).crop((0, 0, 250, 200)), (0, 0, 0), 200) > 300


def test_a_cards_own_picture_that_is_lost_stops_with_a_remedy():
    own = "type: image, src: 'art/{{ card.id }}', box: [%s, 40, 40]"
    misnamed = game([own % "5, 5"], {"art/Stone Idol.png": plain(SHOWN)}, cards="[{id: stone-idol}]")
    assert "rename 'art/Stone Idol.png' to 'art/stone-idol.png'" in stop(misnamed)
    assert "wholly outside" in stop(game([own % "120, 200"], OLD))


def test_a_name_outside_the_game_is_told_at_its_line():
    assert "front.yaml:2" in stop(game([IMAGE.replace("art/a", "../a")], {}))


@pytest.mark.parametrize("packing", [None, "tiff_lzw", "tiff_adobe_deflate", "packbits"])
@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "CMYK"])
def test_the_sites_reader_finds_the_levels_that_pillow_does(mode, packing):
    image = Image.frombytes(mode, (150, 200), random.Random(1).randbytes(30_000 * len(mode)))
    predictor = {317: 2} if packing and packing != "packbits" else {}
    data = saved(image, "TIFF", compression=packing, tiffinfo=predictor, icc_profile=b"a profile")
    stored = read_tiff(data)
    assert (stored.bands(), stored.profile) == ([band.tobytes() for band in image.split()], b"a profile")
    assert read_tiff(saved(image, "TIFF", tiffinfo={274: 6})) is None
