"""Pictures that are set aside on disk print as those that are not."""

import io
import random
import tempfile

import pytest
from PIL import Image

from cardgen import api
from cardgen.jobs.drawn_game import draw_game
from cardgen.model.frame import leaves
from cardgen.runtime import spool, workers
from cardgen.runtime.spool import Spool, Spooled


@pytest.fixture
def no_allowance(monkeypatch):
    monkeypatch.setattr(spool, "_ALLOWANCE", 0)


def test_a_few_bytes_stay_in_memory():
    assert Spool().kept(b"few") == b"few"


def test_each_comes_back_as_it_went(no_allowance):
    kept = list(map(Spool().kept, [b"one", b"three"]))
    assert all(isinstance(data, Spooled) for data in kept)
    assert [(bytes(data), len(data)) for data in reversed(kept)] == [(b"three", 5), (b"one", 3)]


def test_with_nowhere_to_write_they_stay_in_memory(no_allowance, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert Spool().kept(b"one") == b"one"


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_the_file_is_the_same_with_a_spool_and_workers(no_allowance, monkeypatch, tmp_path):
    files = {
        "game.yaml": b"format: 2\nid: art\ntitle: Art\ncard_size: mini\nfront: front\ncards: cards.csv\n",
        "cards.csv": "\n".join(["id", *(f"c{n}" for n in range(140))]).encode(),
        "templates/front.yaml": b'elements:\n  - {type: image, box: [9, 9, 1, 1], src: "{{ card.id }}.png"}\n',
    }
    for number in range(140):
        picture = io.BytesIO()
        Image.frombytes("RGBA", (9, 9), random.Random(number).randbytes(324)).save(picture, "PNG")
        files[f"c{number}.png"] = picture.getvalue()
    (tmp_path / "templates").mkdir()
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    in_memory = api.build(api.project(files), None).files[0].data

    if hasattr(workers.os, "fork"):
        monkeypatch.setattr(workers, "cores", lambda: 2)
    assert api.build(tmp_path, tmp_path / "out").files[0].data == in_memory
    drawn = draw_game(api.load(tmp_path), api.Edition())
    rasters = [item.raster for piece in drawn.pieces.values() for item, _ in leaves([piece.front])]
    assert len(rasters) == 140 and all(isinstance(raster.data, Spooled) for raster in rasters)
