"""Press files in CMYK: their plates, as Ghostscript separates them, and what PDF/X-4 asks of a file."""

import io
import os
import random
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from kit import pictures, reader, words
from PIL import Image, ImageChops, ImageMath

from cardgen import api
from cardgen.export.render import render_faces
from cardgen.export.separation import Separation
from cardgen.model.frame import Frame
from cardgen.model.units import Size
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import WrongCall

PROFILE = (assets.PROFILES / "FOGRA39L_coated.icc").read_bytes()
# The most ink that the profile gives for any colour, in %.
MOST_INK = 318
PER_MM = 8
FRONT = """background: "#f0d890"
elements:
  - {type: text, box: [4, 4, 26, 8], text: "■■■", size: 10, color: black}
  - {type: text, box: [33, 4, 26, 14], text: "■", size: 30, color: "#808080"}
  - {type: line, points: [[4, 20], [59, 20]], stroke: black, stroke_width: 2}
  - {type: rect, box: [4, 24, 12, 12], fill: "cmyk(10, 60, 0, 30)"}
  - {type: image, box: [18, 24, 12, 12], src: inks}
  - {type: image, box: [32, 24, 12, 12], src: inks, tint: "#102040"}
  - {type: image, box: [46, 24, 12, 12], src: grey}
  - {type: image, box: [4, 40, 26, 26], src: photo}
  - {type: rect, box: [33, 40, 26, 12], fill: "linear-gradient(#000010, #ff000080, #00ff00)"}
  - {type: rect, box: [20, 55, 30, 20], fill: "#100408", opacity: 0.6}
  - {type: image, box: [33, 60, 20, 20], src: glass}
"""


def saved(image, kind):
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def game(front=FRONT, more=""):
    noise = Image.frombytes("RGB", (400, 400), random.Random(1).randbytes(480_000)).point(lambda level: level**2 // 255)
    return api.project(
        {
            "game.yaml": f"format: 2\nid: demo\ntitle: 'A & <B>'\ncard_size: poker\nfront: front\ncards: [{{id: a}}]\n{more}",
            "templates/front.yaml": front,
            "photo.jpg": saved(noise, "JPEG"),
            "inks.tif": saved(Image.new("CMYK", (1500, 1500), (204, 0, 51, 102)), "TIFF"),
            "grey.png": saved(Image.new("L", (200, 200), 128), "PNG"),
            "glass.png": saved(Image.new("RGBA", (300, 300), (0, 0, 40, 150)), "PNG"),
            "rules.md": "# Rules\n\nDeal **five** cards.\n",
        }
    )


def exported(source, name="cards.pdf", **options):
    return next(file.data for file in api.export(source, "press", None, **options).files if file.name == name)


def separated(pdf, folder):
    """Each plate, in % of ink."""
    if not shutil.which("gs") and not os.environ.get("CI"):
        pytest.skip("Ghostscript is not installed")
    (folder / "in.pdf").write_bytes(pdf)
    command = ["gs", "-q", "-sDEVICE=tiffsep", f"-r{PER_MM * 25.4}", "-o", "out.tif", "in.pdf"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    plates = {}
    for file in folder.glob("out(*).tif"):
        with Image.open(file) as plate:
            plates[file.stem[4:-1]] = plate.point(lambda level: round((255 - level) / 2.55))
    return plates


@pytest.fixture(scope="module")
def pdf():
    return exported(game())


@pytest.fixture(scope="module")
def plates(pdf, tmp_path_factory):
    return separated(pdf, tmp_path_factory.mktemp("plates"))


def inks(plates, x, y):
    point = round((20 + x) * PER_MM), round((20 + y) * PER_MM)
    return [plates[name].getpixel(point) for name in ("Cyan", "Magenta", "Yellow", "Black")]


def test_black_and_grey_are_on_the_black_plate_and_small_black_text_overprints(plates):
    ground = inks(plates, 2, 80)
    assert ground[2] > 30
    assert inks(plates, 5.7, 6.3) == [*ground[:3], 100]
    assert inks(plates, 38, 11) == pytest.approx([0, 0, 0, 63], abs=2) == inks(plates, 52, 30)
    assert inks(plates, 30, 20) == [0, 0, 0, 100]


def test_what_came_as_cmyk_keeps_its_numbers(plates):
    assert inks(plates, 10, 30) == pytest.approx([10, 60, 0, 30], abs=1)
    assert inks(plates, 24, 30) == pytest.approx([80, 0, 20, 40], abs=1)


def test_only_the_marks_pass_the_ink_limit(plates):
    assert plates.keys() == {"Cyan", "Magenta", "Yellow", "Black"}
    total = ImageMath.lambda_eval(lambda inks: sum(inks[name] for name in plates), **plates)
    assert 280 < total.crop((18 * PER_MM, 18 * PER_MM, 85 * PER_MM, 110 * PER_MM)).getextrema()[1] <= MOST_INK
    assert total.getextrema()[1] == 400


def test_no_rgb_is_left_and_vectors_stay_vectors(pdf):
    document = reader(pdf)
    operators = set()
    for number in range(1, document.trailer["/Size"]):
        found = document.get_object(number)
        assert "RGB" not in repr(found) and "ICCBased" not in repr(found)
        if hasattr(found, "get_data") and found.get("/Subtype") == "/Form":
            operators |= set(found.get_data().split())
    operators |= set(document.pages[0].get_contents().get_data().split())
    assert not operators & {b"rg", b"RG"} and {b"k", b"K", b"sh", b"SCN"} <= operators
    assert "■■■" in words(pdf)


def test_it_looks_like_the_rgb_file(pdf):
    cmyk, rgb = (pictures(each, 20)[0] for each in (pdf, exported(game(), rgb=True)))
    assert sum(ImageChops.difference(cmyk, rgb).convert("L").histogram()[45:]) < 0.03 * cmyk.width * cmyk.height


def test_each_requirement_of_pdf_x_4(pdf):
    document = reader(pdf)
    assert pdf.startswith(b"%PDF-1.6") and len(document.trailer["/ID"]) == 2 and not document.is_encrypted
    (intent,) = document.root_object["/OutputIntents"]
    assert (intent["/S"], intent["/OutputConditionIdentifier"]) == ("/GTS_PDFX", "FOGRA39")
    assert intent["/DestOutputProfile"].get_data() == PROFILE and intent["/DestOutputProfile"]["/N"] == 4
    info = document.metadata
    assert info["/Trapped"] == "/False" and info.creation_date and info.modification_date
    metadata = document.root_object["/Metadata"]
    xmp = {node.tag.partition("}")[2]: node.text for node in ElementTree.fromstring(metadata.get_data()).iter()}
    assert "/Filter" not in metadata and xmp["li"] == info.title == "A & <B>" and xmp["Trapped"] == "False"
    assert (xmp["GTS_PDFXVersion"], xmp["VersionID"], xmp["RenditionClass"]) == ("PDF/X-4", "1", "default")
    assert xmp["DocumentID"].startswith("uuid:") and xmp["CreateDate"][:4] == str(info.creation_date.year)
    (page,) = document.pages
    assert page.mediabox.width > page["/BleedBox"][2] > page["/TrimBox"][2] and page["/Group"]["/CS"] == "/DeviceCMYK"
    fonts = [font.get_object()["/DescendantFonts"][0].get_object() for font in page["/Resources"]["/Font"].values()]
    assert fonts and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_a_die_line_is_a_spot_colour(tmp_path):
    plates = separated(exported(game("background: red", "shape: circle"), "die-line.pdf"), tmp_path)
    assert plates["Dieline"].crop((200, 200, 600, 800)).getextrema()[1] == 100
    assert plates["Magenta"].crop((200, 200, 600, 800)).getextrema()[1] == 0


def test_a_shops_profile_is_used_and_named(tmp_path):
    own = PROFILE.replace(b"FOGRA39L", b"OURSHOPS")
    (tmp_path / "shop.icc").write_bytes(own)
    pdf = exported(game("background: red"), profile=tmp_path / "shop.icc")
    (intent,) = reader(pdf).root_object["/OutputIntents"]
    assert intent["/DestOutputProfile"].get_data() == own and "OURSHOPS" in intent["/Info"]
    assert pdf == exported(game("background: red"), profile=own)
    for wrong in b"", PROFILE[:3000], PROFILE.replace(b"prtrCMYK", b"mntrRGB "), tmp_path / "none.icc":
        with pytest.raises(WrongCall):
            exported(game(), profile=wrong)


def test_rulebooks_go_too_with_bleed():
    source = game("background: red", "documents: [{id: rules, source: rules.md}]")
    pdf = exported(source, "documents/rules.pdf", paper="b5")
    (page,) = reader(pdf).pages
    assert [round(box.width / 72 * 25.4) for box in (page.trimbox, page.bleedbox)] == [182, 188]
    assert "Deal five cards" in words(pdf) and "/OutputIntents" in reader(pdf).root_object


def test_advice_on_small_text_and_bright_colours():
    def advice(keys):
        front = f"elements:\n  - {{type: text, box: [5, 5, 50, 20], text: Tiny, {keys}}}\n"
        return {found.code: found.message for found in api.export(game(front), "press", None).warnings}

    assert "'Tiny' in #4a2c20" in advice("size: 6, color: '#4a2c20'")["press-text"]
    assert "#0000ff → #" in advice("size: 12, color: blue")["press-colour"]
    assert not advice("size: 6, color: '#222'") and not advice("size: 12, color: 'cmyk(100, 90, 0, 0)'")


def test_small_kana_get_advice_unless_they_are_furigana():
    def codes(keys):
        front = f"elements:\n  - {{type: text, box: [5, 5, 50, 20], color: '#4a2c20', markup: true, {keys}}}\n"
        return {found.code for found in api.export(game(front), "press", None).warnings}

    assert "press-text" in codes("size: 6, text: やま")
    assert "press-text" not in codes("size: 10, text: 山《やま》")


def test_a_proof_shows_what_the_press_gives():
    (proof,) = Separation(proof=True).frames([Frame(Size(5, 5), [], (0, 0, 255))])
    (pixels,) = render_faces([proof], 30)
    assert tuple(pixels.row(2)[6:9]) == pytest.approx((53, 61, 144), abs=4)


def test_a_colour_typed_as_cmyk_prints_at_home_too():
    (page,) = pictures(api.build(game("background: cmyk(100 0 0 0)"), None).files[0].data, 20)
    assert (0, 159, 227) in [colour for _, colour in page.getcolors(9999)]


def test_a_gradient_from_black_to_a_colour_has_no_jump(tmp_path):
    plates = separated(exported(game("background: linear-gradient(black, navy)")), tmp_path)
    assert inks(plates, 30, 0.5) == pytest.approx(inks(plates, 30, 5), abs=10)
