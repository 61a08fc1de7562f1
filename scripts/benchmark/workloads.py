"""The games and lists that are timed. Each is made from a fixed seed."""

import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

_CLAUSES = (
    "森で木の実を集めて、 川を渡ったら、 「ただいま」と言います。 風が吹くと、 "
    "点数が二倍になります！ 地図（うら）を見て、 橋をかけましょう。"
)
_GAME = "format: 2\nid: bench\ntitle: Bench\ncard_size: poker\nfront: front\ncards: cards.csv\n"
_PLAIN = """elements:
  - {type: rect, box: [2, 2, 59, 84], radius: 3, stroke: "{{ card.colour }}", stroke_width: 1}
  - {type: text, box: [4, 4, 55, 5], text: "{{ card.name }}", size: 12, align: center}
  - {type: text, box: [4, 10, 55, 13], text: "{{ card.value }}", size: 36, align: center}
  - {type: image, box: [12.5, 25, 38, 38], src: "{{ card.art }}"}
  - {type: text, box: [4, 66, 55, 18], text: "{{ card.text }}", size: 8}
"""
_ILLUSTRATED = """elements:
  - {type: image, box: [0, 0, 63, 88], src: "art/{{ card.id }}", fit: cover, bleed: 3}
  - {type: image, box: [0, 0, 63, 88], src: "borders/{{ card.clan }}", fit: cover, bleed: 3}
  - {type: text, box: [6, 6, 51, 7], text: "{{ card.name }}", font: sans, bold: true, size: 13, color: white,
     outline: black}
  - {type: image, repeat: card.water, box: [6, 16, 5, 5], step: [0, 5.5], src: icons/drop}
  - {type: text, box: [7, 59, 49, 17], text: "{{ card.rules }}", markup: true, font: sans, size: 8, min_size: 6}
  - {type: text, box: [7, 78, 49, 4], text: "{{ card.clan | upper }} · {{ card.water * 2 + 1 }} points", font: sans,
     size: 7}
"""
_DROP = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">'
    '<path d="M10 1L16 12A6.5 6.5 0 1 1 4 12Z" fill="#8fd3ff" stroke="#123" stroke-width="1.5"/></svg>'
)
_CLANS = {"reed": "#e6eed2", "clay": "#f2dfcc", "mist": "#dde6f0"}
_RULES = ("**Wade:** cross {} fields.", "Spend {} [[drop]] to plant.", "At dusk, score {} more.", "Swap {} seeds.")
_SYLLABLES = ("ka", "ri", "mo", "su", "ne", "ta", "wo", "lu")


def plain_game(folder: Path, cards: int, photographs: Path | None = None) -> Path:
    """Three texts and a picture. Cards share ten PNGs, or each has one of the `photographs`."""
    chance = random.Random(1)
    rows = ["id,name,value,text,art,colour"]
    for number in range(cards):
        text = "".join(chance.sample(_CLAUSES.split(), 6))
        art = f"{number}.jpg" if photographs else f"art{number % 10}.png"
        rows.append(f"c{number},その{number},{number},{text},{art},#{number % 5 * 2}06080")
    _write(folder, {"game.yaml": _GAME, "templates/front.yaml": _PLAIN, "cards.csv": "\n".join(rows)})
    for number in range(cards if photographs else 10):
        if photographs:
            (folder / f"{number}.jpg").hardlink_to(photographs / f"{number}.jpg")
        else:
            _painting((600, 600), chance).save(folder / f"art{number}.png")
    return folder


def illustrated_game(folder: Path, cards: int) -> Path:
    """Each card has a full-bleed JPEG under a PNG border, an outlined name, pips, a sum, and rules with icons."""
    chance = random.Random(2)
    rows = ["id,name,clan,water,rules"]
    for number in range(cards):
        rules = " ".join(rule.format(chance.randint(2, 9)) for rule in chance.sample(_RULES, 3))
        clan = chance.choice(list(_CLANS))
        rows.append(f'c{number},{_word(chance).title()} {number},{clan},{chance.randint(1, 5)},"{rules}"')
    texts = {"game.yaml": _GAME, "templates/front.yaml": _ILLUSTRATED, "icons/drop.svg": _DROP}
    _write(folder, texts | {"cards.csv": "\n".join(rows)})
    for name in "art", "borders":
        (folder / name).mkdir()
    for clan, colour in _CLANS.items():
        border = Image.new("RGBA", (815, 1110), colour)
        ImageDraw.Draw(border).rounded_rectangle((70, 70, 745, 700), 40, (0, 0, 0, 0))
        border.save(folder / f"borders/{clan}.png")
    for number in range(cards):
        _painting((815, 1110), chance).save(folder / f"art/c{number}.jpg", quality=85)
    return folder


def word_list(path: Path, rows: int) -> Path:
    chance = random.Random(3)
    lines = [f"{_word(chance)}{number},{_word(chance)} {_word(chance)}" for number in range(rows)]
    _write(path.parent, {path.name: "\n".join(["question,answer", *lines])})
    return path


def write_photographs(folder: Path, numbers: range) -> None:
    """Of 12 megapixels, with detail at print size, and no two alike."""
    noise = Image.frombytes("RGB", (400, 300), random.Random(1).randbytes(360_000))
    image = noise.resize((4000, 3000), Image.Resampling.BICUBIC)
    for number in numbers:
        ImageDraw.Draw(image).rectangle((0, 0, 400, 400), (number, 255 - number, 0))
        image.save(folder / f"{number}.jpg", quality=80)


def _word(chance: random.Random) -> str:
    return "".join(chance.choices(_SYLLABLES, k=3))


def _painting(size: tuple[int, int], chance: random.Random) -> Image.Image:
    image = Image.new("RGB", size, "ivory")
    for _ in range(25):
        corners = [(chance.randrange(size[0]), chance.randrange(size[1])) for _ in range(3)]
        ImageDraw.Draw(image).polygon(corners, f"#{chance.getrandbits(24):06x}")
    return image.filter(ImageFilter.SMOOTH)


def _write(folder: Path, texts: dict[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
