import gc
import random
import subprocess
import tracemalloc
import zipfile

import pytest
from kit import pictures, write_files
from picture_proofs import BLUE, CARD, RED, data_uri, near, quarters, saved, svg
from PIL import Image

from cardgen import api
from cardgen.layout.pictures import Pictures
from cardgen.load import folder
from cardgen.model.project import Memory
from cardgen.picture.native import resvg
from cardgen.picture.read import bitmaps_in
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
        ("a", {"a.jpg": RED_JPEG, "a.gif": saved(quarters(), "GIF")}),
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
    with pytest.raises(CardgenError, match=r"'a\.psd' is not in a format"):
        api.build(api.project(game("a.psd", {"a.psd": b"8BPS"})), None)


def test_an_svg_is_drawn_where_no_process_can_start(tmp_path, monkeypatch):
    monkeypatch.setattr(resvg.sys, "executable", str(tmp_path / "none"))
    assert near(RED) in colours(write_files(tmp_path, game("alone.svg#red", {"alone.svg": SHEET})))


def test_a_zip_on_disk_is_held_to_the_time_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(resvg, "DRAWING_TIME", resvg.DRAWING_TIME._replace(most=0))
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        for name, data in game("slow.svg", {"slow.svg": SHEET}).items():
            archive.writestr(name, data)
    with pytest.raises(CardgenError, match="seconds to draw"):
        api.build(tmp_path / "game.zip", None)


def test_a_remembered_picture_reads_from_the_project_in_use():
    for colour in RED, RED, BLUE:
        data = saved(Image.new("RGB", (8, 8), colour), "BMP")
        assert Pictures(Memory({"a.bmp": data}), []).open("a.bmp").pixels(8).at(0, 0) == colour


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


def test_embedded_bitmaps_can_be_listed_beforehand():
    inner = svg(f'<image href="{data_uri(RED_JPEG)}"/>').encode()
    assert bitmaps_in(svg(f'<image href="{data_uri(inner, "svg+xml")}"/>').encode()) == [RED_JPEG]
    assert bitmaps_in(RED_JPEG) == [RED_JPEG] and bitmaps_in(b"title: Demo") == []
