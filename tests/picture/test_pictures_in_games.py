import gc
import random
import subprocess
import sys
import tracemalloc
import zipfile

import pytest
from kit import pictures, write_files
from picture_proofs import BLUE, CARD, RED, near, saved, svg
from PIL import Image

from cardgen import api
from cardgen.layout.pictures import Pictures
from cardgen.load import folder
from cardgen.model.project import Memory
from cardgen.picture import apart
from cardgen.runtime.diagnostics import CardgenError

RED_JPEG = saved(Image.new("RGB", (900, 900), RED), "JPEG")
FADE = '<linearGradient id="g"><stop stop-color="#dc1e1e"/><stop offset="1" stop-color="#dc1e1e"/></linearGradient>'
SHEET = svg(f'{FADE}<rect width="100" height="100"/><rect id="red" width="9" height="9" fill="url(#g)"/>').encode()


def game(src, files):
    head = "format: 1\nid: demo\ntitle: Demo\ncard_size: poker\nfront: front\ncards: [{id: a}]\n"
    front = f'elements:\n  - {{type: image, src: "{src}", box: [6, 6, 51, 76], fit: cover}}\n'
    return {"game.yaml": head.encode(), "templates/front.yaml": front.encode(), **files}


def colours(source):
    result = api.build(source, None)
    assert not result.warnings
    (page,) = pictures(next(file.data for file in result.files if file.name == "cards.pdf"), 20, [0])
    return [colour for count, colour in page.getcolors(100_000) if count > 1000]


@pytest.mark.parametrize(
    ("src", "files"),
    [
        ("a.jfif", {"a.jfif": RED_JPEG}),
        ("a", {"a.jfif": RED_JPEG}),
        ("a.download", {"a.download": RED_JPEG}),
        ("a", {"a": RED_JPEG}),
        ("a", {"a.jpg": RED_JPEG, "a.svg": SHEET}),
        ("no#1.jpg", {"no#1.jpg": RED_JPEG}),
        ("no#1", {"no#1.jpg": RED_JPEG, "no.svg": SHEET}),
        ("art/sheet.svg#red", {"art/sheet.svg": SHEET}),
        ("art/sheet#red", {"art/sheet.svg": SHEET}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_pictures_go_by_content_and_need_no_second_process(src, files, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    assert near(RED) in colours(api.project(game(src, files)))


def test_a_file_that_is_no_picture_is_named():
    with pytest.raises(CardgenError, match=r"'a\.xcf' is not in a format"):
        api.build(api.project(game("a", {"a.xcf": b"gimp xcf"})), None)


def test_an_svg_is_drawn_where_no_process_can_start(tmp_path, monkeypatch):
    monkeypatch.setattr(apart.sys, "executable", str(tmp_path / "none"))
    assert near(RED) in colours(write_files(tmp_path, game("alone.svg#red", {"alone.svg": SHEET})))


def test_a_zip_on_disk_is_held_to_the_time_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(apart, "DRAWING_TIME", apart.DRAWING_TIME._replace(most=0))
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        for name, data in game("slow.svg", {"slow.svg": SHEET}).items():
            archive.writestr(name, data)
    with pytest.raises(CardgenError, match="seconds to draw"):
        api.build(tmp_path / "game.zip", None)


def test_a_reused_picture_is_read_again_only_if_it_has_changed():
    frames, earlier = [], Pictures(Memory({}), [])
    for colour in RED, RED, BLUE:
        pictures = Pictures(Memory({"a.bmp": saved(Image.new("RGB", (8, 8), colour), "BMP")}), [])
        pictures.reuse(earlier)
        frames.append(pictures.open("a.bmp").frame(CARD, False))
        earlier = pictures
    assert frames[0] is frames[1] != frames[2]


def test_photographs_are_not_kept_once_they_are_scaled(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "_BYTES_HELD", 0)
    photograph = saved(Image.frombytes("L", (2400, 1800), random.Random(1).randbytes(2400 * 1800)), "JPEG")
    names = [f"{number}.jpg" for number in range(5)]
    album = Pictures(folder.Folder(write_files(tmp_path, dict.fromkeys(names, photograph))), [])
    album.open(names[0]).frame(CARD, False)
    tracemalloc.start()
    frames = [album.open(name).frame(CARD, False) for name in names[1:]]
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(frames) == 4 and held < len(photograph)


def test_a_deck_of_plain_pngs_loads_nothing_for_other_work(tmp_path):
    write_files(tmp_path, game("a", {"a.png": saved(Image.new("RGB", (600, 900), RED), "PNG")}))
    script = "import sys; from cardgen import api; api.build(sys.argv[1], None).files[0].data; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
    rare = ("picture.svg", "picture.native", "picture.mono", "picture.tint", "export.pdf.standard", "export.render")
    assert "cardgen.picture.formats" in loaded and not {f"cardgen.{name}" for name in rare} & set(loaded)
