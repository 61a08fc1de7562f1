"""Prints the tables of docs/performance.md. Each figure is the median of whole processes. Needs Linux.

Typst is compared where it is installed (`pip install typst`), and an earlier release where git has it.
"""

import argparse
import compileall
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

SCRIPTS = Path(__file__).resolve().parent
ROOT = SCRIPTS.parent
FONT = ROOT / "fonts/BIZUDPGothic-Regular.ttf"
CARDGEN = [sys.executable, "-m", "cardgen"]
ONE_CORE = ["taskset", "-c", min(os.sched_getaffinity(0))]
TYPST = (
    "import sys, typst;"
    " typst.compile(sys.argv[1], output=sys.argv[2], font_paths=[sys.argv[3]], ignore_system_fonts=True)"
)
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


class Command(NamedTuple):
    """`python -m cardgen` runs the package in `tree`."""

    words: list[object]
    tree: Path = ROOT


class Cost(NamedTuple):
    """`mebibytes` is the peak of the largest process."""

    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"

    def against(self, other: "Cost") -> str:
        return f"{self.seconds / other.seconds:.2f} | {self.mebibytes / other.mebibytes:.2f}"


def once(command: Command) -> Cost:
    words, quiet = list(map(str, command.words)), subprocess.DEVNULL
    started = time.perf_counter()
    process = subprocess.Popen(words, cwd=command.tree, stdout=quiet, stderr=quiet)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"this failed: {' '.join(words)}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def measure(runs: int, *commands: Command) -> list[Cost]:
    """The commands take turns, so that a busy moment slows them alike."""
    rounds = [[once(command) for command in commands] for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def cardgen(*words: object, out: Path) -> Command:
    return Command([*CARDGEN, *words, "--out", out])


def on_one_core(command: Command) -> Command:
    return command._replace(words=[*ONE_CORE, *command.words])


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def write_workload(folder: Path, counts: list[int], photographs: Path | None = None) -> Path:
    """Cards share ten pictures, or each has one of the `photographs`."""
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
    with (folder / "cards.csv").open("w", encoding="utf-8") as file:
        file.write("id,count,name,value,text,art,colour\n")
        for n, count in enumerate(counts):
            art = f"art{n % 10}.png"
            if photographs:
                art = f"{n}.jpg"
                (folder / art).hardlink_to(photographs / art)
            text = "".join(chance.sample(CLAUSES.split(), 6))
            file.write(f"c{n},{count},その{n},{n},{text},{art},#{n % 5 * 2}06080\n")
    return folder


def write_photographs(folder: Path, numbers: range) -> None:
    """Of 12 megapixels, with detail at print size, and no two alike."""
    noise = Image.frombytes("RGB", (400, 300), random.Random(1).randbytes(360_000))
    image = noise.resize((4000, 3000), Image.Resampling.BICUBIC)
    for number in numbers:
        ImageDraw.Draw(image).rectangle((0, 0, 400, 400), (number, 255 - number, 0))
        image.save(folder / f"{number}.jpg", quality=80)


def checked_out(revision: str, tree: Path) -> bool:
    archive = subprocess.run(["git", "archive", revision], cwd=ROOT, capture_output=True)
    if archive.returncode:
        return False
    tree.mkdir()
    subprocess.run(["tar", "x"], cwd=tree, input=archive.stdout, check=True)
    compileall.compile_dir(tree / "cardgen", quiet=2)
    return True


def compare(work: str, runs: int, ours: Command, peer_name: str, peer: Command | None) -> None:
    if peer is None:
        row(work, *measure(runs, ours, on_one_core(ours)), f"{peer_name}: not found", "", "")
        return
    cost, alone, other = measure(runs, ours, on_one_core(ours), peer)
    row(work, cost, alone, f"{peer_name}: {other}", cost.against(other))


def speed(scratch: Path, runs: int, revision: str) -> None:
    heading("Work", "cardgen", "On one core", "Compared with", "Time ratio", "Memory ratio")
    for cards in 500, 5_000:
        folder = write_workload(scratch / f"deck{cards}", [1] * cards)
        typst = None
        if find_spec("typst"):
            source = shutil.copy(SCRIPTS / "baseline.typ", folder)
            typst = Command([sys.executable, "-c", TYPST, source, scratch / "typst.pdf", FONT.parent])
        ours = cardgen("build", folder, "--sides", "fronts", out=scratch / f"out{cards}")
        compare(f"{cards:,} distinct cards", runs, ours, "Typst", typst)
    release = None
    if checked_out(revision, scratch / "release"):
        release = cardgen("build", out=scratch / "then")._replace(tree=scratch / "release")
    both = cardgen("build", "negaimashite", "tontu", out=scratch / "now")
    compare("`build`, both games", runs, both, f"release {revision}", release)


def memory(scratch: Path) -> None:
    heading("Work", "A tenth as many", "All", "Growth for each")
    (photographs := scratch / "photographs").mkdir()
    # In other processes, since a child starts with its parent's peak as its own.
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(write_photographs, [photographs] * 2, [range(100), range(100, 200)]))
    builds = []
    for count in 20, 200:
        folder = write_workload(scratch / f"album{count}", [1] * count, photographs)
        builds.append(cardgen("build", folder, "--sides", "fronts", out=folder / "out"))
    growth("200 photographs of 12 MP", 200, builds)
    decks = [write_workload(scratch / f"export{cards}", [1] * cards) for cards in (500, 5_000)]
    exports = [cardgen("export", deck, "--to", "png", "--dpi", 100, out=deck / "out") for deck in decks]
    growth("5,000 exported PNGs", 5_000, exports)


def growth(work: str, count: int, commands: list[Command]) -> None:
    few, many = measure(1, *commands)
    row(work, few, many, f"{(many.mebibytes - few.mebibytes) * 1024 / (0.9 * count):.0f} KiB")


def others(scratch: Path, runs: int) -> None:
    heading("Work", "cardgen", "Compared with", "Time ratio")

    def pair(work: str, times: int, ours: Command, peer_name: str, peer: Command) -> None:
        cost, other = measure(times, ours, peer)
        row(work, cost, f"{peer_name}: {other}", f"{cost.seconds / other.seconds:.2f}")

    click = Command([sys.executable, "-c", "import click"])
    pair("`--help`", 3 * runs, Command([*CARDGEN, "--help"]), "`import click`", click)
    out = scratch / "others"
    for work, counts, packs, times in (
        ("40 cards × 18, two-sided", [4] * 4 + [2] * 12, 18, runs),
        ("50,000 distinct cards", [1] * 50_000, 1, 1),
    ):
        folder = write_workload(scratch / f"packs{packs}", counts)
        options = ["--copies", packs, "--save-paper"] if packs > 1 else ["--sides", "fronts"]
        bare = Command([sys.executable, SCRIPTS / "baseline.py", folder, FONT, packs])
        pair(work, times, cardgen("build", folder, *options, out=out), "bare ReportLab", bare)
    for game in "negaimashite", "tontu":
        class_set = cardgen("class", game, "--students", 40, out=out)
        pair(f"`class {game} --students 40`", runs, class_set, f"`build {game}`", cardgen("build", game, out=out))
    export = cardgen("export", "tontu", "--to", "png", out=out)
    pair("`export tontu --to png`", runs, export, "one core", on_one_core(export))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["speed", "memory"], help="speed, memory or others")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--release", default="d8c8e6a", help="the commit to compare with")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - {"speed", "memory", "others"}:
        parser.error(f"there is no table {unknown.pop()}")
    compileall.compile_dir(ROOT / "cardgen", quiet=2)
    with tempfile.TemporaryDirectory() as temporary:
        if "speed" in arguments.tables:
            speed(Path(temporary), arguments.runs, arguments.release)
        if "memory" in arguments.tables:
            memory(Path(temporary))
        if "others" in arguments.tables:
            others(Path(temporary), arguments.runs)
