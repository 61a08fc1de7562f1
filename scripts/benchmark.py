"""Prints the tables of docs/performance.md. Each figure is the median of whole processes. Needs Linux or macOS."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from cardgen.model import assets

CARDGEN = Path(sys.executable).with_name("cardgen")
# The count of each distinct card, and the number of packs.
WORKLOADS = {
    "500 distinct cards": ([1] * 500, 1),
    "40 cards × 18, two-sided": ([4] * 4 + [2] * 12, 18),
    "5,000 distinct cards": ([1] * 5_000, 1),
    "50,000 distinct cards": ([1] * 50_000, 1),
}
CLAUSES = (
    "森で木の実を集めて、 川を渡ったら、 「ただいま」と言います。 風が吹くと、 "
    "点数が二倍になります！ 地図（うら）を見て、 橋をかけましょう。"
)
FILES = {
    "game.yaml": "format: 1\nid: bench\ntitle: Bench\ncard_size: poker\nfront: front\nback: back\ncards: cards.csv\n",
    "templates/front.yaml": """elements:
  - {type: rect, box: [2, 2, 59, 84], radius: 3, stroke: "{{ card.colour }}", stroke_width: 1}
  - {type: text, box: [4, 4, 55, 5], text: "{{ card.name }}", size: 12, align: center}
  - {type: text, box: [4, 10, 55, 13], text: "{{ card.value }}", size: 36, align: center}
  - {type: image, box: [12.5, 25, 38, 38], src: "{{ card.art }}"}
  - {type: text, box: [4, 66, 55, 18], text: "{{ card.text }}", size: 8}
""",
    "templates/back.yaml": """background: "#284860"
elements:
  - {type: text, box: [4, 38, 55, 12], text: せなか, size: 30, color: white, align: center}
""",
}


class Cost(NamedTuple):
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def measure(runs: int, *commands: list[object]) -> list[Cost]:
    """The commands take turns, so that a busy moment slows them alike."""

    def once(command: list[object]) -> Cost:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            sys.exit(f"this failed: {command}")
        return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1))

    rounds = [[once(command) for command in commands] for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def write_workload(folder: Path, counts: list[int]) -> None:
    chance = random.Random(1)
    (folder / "templates").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    for number in range(10):
        image = Image.new("RGB", (600, 600), "ivory")
        for _ in range(25):
            corners = [(chance.randrange(600), chance.randrange(600)) for _ in range(3)]
            ImageDraw.Draw(image).polygon(corners, f"#{chance.getrandbits(24):06x}")
        image.filter(ImageFilter.SMOOTH).save(folder / f"art{number}.png")
    rows = (
        f"c{n},{count},その{n},{n},{''.join(chance.sample(CLAUSES.split(), 6))},art{n % 10}.png,#{n % 5 * 2}06080\n"
        for n, count in enumerate(counts)
    )
    with (folder / "cards.csv").open("w", encoding="utf-8") as file:
        file.write("id,count,name,value,text,art,colour\n")
        file.writelines(rows)


def megabytes(*paths: Path) -> str:
    return f"{max(path.stat().st_size for path in paths) / 1e6:.2f} MB"


def against_reportlab(scratch: Path, runs: int) -> None:
    print("| Workload | Bare ReportLab | cardgen | Time ratio |\n|---|---|---|---|")
    for index, (name, (counts, packs)) in enumerate(WORKLOADS.items()):
        write_workload(folder := scratch / str(index), counts)
        font = assets.FONTS / "BIZUDPGothic-Regular.ttf"
        options = ["--copies", packs, "--save-paper"] if packs > 1 else ["--sides", "fronts"]
        bare, ours = measure(
            1 if len(counts) > 10_000 else runs,
            [sys.executable, Path(__file__).with_name("baseline.py"), folder, font, packs],
            [CARDGEN, "build", folder, "--out", folder / "out", *options],
        )
        sizes = megabytes(folder / "baseline.pdf"), megabytes(folder / "out/bench/cards.pdf")
        print(f"| {name} | {bare}, {sizes[0]} | {ours}, {sizes[1]} | {ours.seconds / bare.seconds:.2f} |", flush=True)


def bundled(scratch: Path, runs: int) -> None:
    print("\n| Command | Cost | Compared with | Time ratio |\n|---|---|---|---|")
    bare, ours = measure(3 * runs, [sys.executable, "-c", "import click"], [CARDGEN, "--help"])
    ratio = ours.seconds / bare.seconds
    print(f"| `--help` | {ours.seconds:.3f} s | `import click`: {bare.seconds:.3f} s | {ratio:.2f} |")
    print(f"| `build` | {measure(runs, [CARDGEN, 'build', '--out', scratch])[0]} | | |", flush=True)
    for game in assets.bundled_games():
        pack, ours = measure(
            runs,
            [CARDGEN, "build", game, "--out", scratch],
            [CARDGEN, "class", game, "--students", 40, "--out", scratch],
        )
        cost = f"{ours}, largest file {megabytes(*(scratch / game / 'class').glob('*.pdf'))}"
        ratio = ours.seconds / pack.seconds
        print(
            f"| `class {game} --students 40` | {cost} | `build {game}`: {pack.seconds:.2f} s | {ratio:.2f} |",
            flush=True,
        )
    export: list[object] = [CARDGEN, "export", "tontu", "--to", "png", "--out", scratch]
    if sys.platform == "linux":
        one, ours = measure(runs, ["taskset", "-c", min(os.sched_getaffinity(0)), *export], export)
        print(
            f"| `export tontu --to png` | {ours} | one core: {one.seconds:.2f} s | {ours.seconds / one.seconds:.2f} |"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        against_reportlab(Path(temporary), arguments.runs)
        bundled(Path(temporary), arguments.runs)
