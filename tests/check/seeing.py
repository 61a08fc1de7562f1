"""Small games in memory, and the warnings that they get."""

import io
import random

from kit import GAME
from PIL import Image

from cardgen import api
from cardgen.model.project import Memory


def game(elements, cards="[{id: a}]", top="", files=None, more=""):
    """Element number n is on line n + 1 of the template."""
    front = "elements:\n" + "".join(f"  - {{{keys}}}\n" for keys in elements) + top
    own = {"game.yaml": f"{GAME}cards: {cards}\n{more}", "templates/front.yaml": front} | (files or {})
    return Memory({name: data if isinstance(data, bytes) else data.encode() for name, data in own.items()})


def found(project, **edition):
    """Each diagnostic as its code, line and card."""
    diagnostics = api.validate(project, edition=api.Edition(**edition)).diagnostics
    return [(each.code, each.line, each.card) for each in diagnostics]


def png(left, right=None, size=(600, 600)):
    picture = Image.new("RGB", size, left)
    if right:
        picture.paste(right, (size[0] // 2, 0, *size))
    return saved(picture)


def frame_png():
    """Pale, with a clear window in its upper part."""
    picture = Image.new("RGBA", (550, 800), "wheat")
    picture.paste((0, 0, 0, 0), (30, 100, 520, 560))
    return saved(picture)


def busy_png():
    rng = random.Random(1)
    blocks = Image.frombytes("RGB", (20, 20), rng.randbytes(1200))
    return saved(blocks.resize((600, 600), Image.Resampling.NEAREST))


def saved(picture):
    picture.save(file := io.BytesIO(), "png")
    return file.getvalue()
