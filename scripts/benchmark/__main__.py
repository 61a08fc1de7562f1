"""Each figure is a median of whole processes. Needs Linux, and Typst (`pip install typst`) for its table."""

import argparse
import compileall
import multiprocessing
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from scripts.benchmark import workloads
from scripts.benchmark.in_process import time_in_page, time_in_python

_T = TypeVar("_T")

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CARDGEN = [sys.executable, "-m", "cardgen"]
TYPST = (
    "import sys, typst;"
    " typst.compile(sys.argv[1], output=sys.argv[2], font_paths=[sys.argv[3]], ignore_system_fonts=True)"
)


class Cost(NamedTuple):
    """`mebibytes` is the peak of the largest process."""

    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


class Job(NamedTuple):
    """One piece of work as each interface asks for it. `request` is the page's, if the page has one."""

    words: str
    game: object
    command: str
    function: str
    options: dict[str, Any]
    request: tuple[str, dict[str, Any]] | None = None


def once(words: Sequence[object]) -> Cost:
    command, quiet = list(map(str, words)), subprocess.DEVNULL
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=ROOT, stdout=quiet, stderr=quiet)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"this failed: {' '.join(command)}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def measure(runs: int, *commands: Sequence[object]) -> list[Cost]:
    """The commands take turns, so that a busy moment slows them alike."""
    rounds = [[once(command) for command in commands] for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def apart(work: Callable[..., _T], *arguments: Any) -> _T:
    """In a new process, since a child starts with its parent's peak memory as its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def typst(scratch: Path, runs: int) -> None:
    heading("Cards", "cardgen", "Typst", "Time ratio", "Memory ratio")
    makers: dict[str, Callable[[Path, int], Path]] = {
        "illustrated": workloads.illustrated_game,
        "plain": workloads.plain_game,
    }
    for kind, cards in ("illustrated", 300), ("plain", 500), ("plain", 5_000):
        folder = apart(makers[kind], scratch / f"typst-{kind}{cards}", cards)
        source = shutil.copy(HERE / f"{kind}.typ", folder)
        ours, theirs = measure(
            runs,
            [*CARDGEN, "build", folder, "--out", scratch / "out"],
            [sys.executable, "-c", TYPST, source, scratch / "typst.pdf", ROOT / "fonts"],
        )
        ratios = (f"{one / other:.2f}" for one, other in zip(ours, theirs, strict=True))
        row(f"{cards:,} {kind}", ours, theirs, *ratios)


def jobs(scratch: Path, runs: int) -> None:
    heading("Work", "Command line", "Python", "Local page")
    for job in _jobs(scratch):
        flags = [word for name, value in job.options.items() for word in (f"--{name.replace('_', '-')}", value)]
        out = [] if job.command in ("playtest", "art") else ["--out", scratch / "out"]
        (cost,) = measure(runs, [*CARDGEN, job.command, job.game, *flags, *out])
        python = statistics.median(apart(time_in_python, job.game, job.function, job.options) for _ in range(runs))
        page = ""
        if job.request:
            times = [apart(time_in_page, job.game, *job.request) for _ in range(runs)]
            page = f"{statistics.median(times):.2f} s"
        row(job.words, cost, f"{python:.2f} s", page)


def _jobs(scratch: Path) -> list[Job]:
    def build(words: str, game: object, **options: Any) -> Job:
        return Job(words, game, "build", "build", options, ("download", {"job": "packs", **options}))

    def export(words: str, game: object, to: str, **options: Any) -> Job:
        options["to"] = to
        return Job(words, game, "export", "export", options, ("export", options))

    def class_set(game: str, students: int) -> Job:
        options = {"students": students}
        return Job(f"Class set of {game} for {students}", game, "class", "class_set", options, ("download", options))

    found = [build(f"Build {game}", game) for game in ("negaimashite", "tontu")]
    found.append(build("Build Saffron Sails", ROOT / "docs/examples/voyage"))
    for cards in 10, 300:
        game = apart(workloads.illustrated_game, scratch / f"illustrated{cards}", cards)
        found += [
            build(f"{cards} illustrated cards", game),
            build("… in one ink", game, ink="mono"),
            export("… as PNGs", game, "png"),
            export("… for a press", game, "press"),
            export("… for Tabletop Simulator", game, "tts", base_url="file:///cards/"),
            Job("… `art`", game, "art", "list_art", {}),
        ]
    for rows in 20, 2_000:
        words = workloads.word_list(scratch / f"words{rows}.csv", rows)
        found.append(Job(f"Flash cards from {rows:,} rows", words, "build", "build", {}))
    found += [class_set("negaimashite", 30), class_set("tontu", 400)]
    for sheets in 1, 40:
        asked = "download", {"job": "worksheets", "sheets": sheets}
        found.append(Job(f"Worksheets: {sheets}", "negaimashite", "worksheet", "worksheet", {"sheets": sheets}, asked))
    return [*found, Job("`playtest tontu`", "tontu", "playtest", "playtest", {})]


def memory(scratch: Path, _runs: int) -> None:
    heading("Work", "A tenth as many", "All", "Growth for each")
    (photographs := scratch / "photographs").mkdir()
    apart(workloads.write_photographs, photographs, range(200))
    albums = [apart(workloads.plain_game, scratch / f"album{count}", count, photographs) for count in (20, 200)]
    _growth("200 photographs of 12 MP", 200, [[*CARDGEN, "build", game, "--out", game / "out"] for game in albums])
    decks = [apart(workloads.plain_game, scratch / f"export{cards}", cards) for cards in (500, 5_000)]
    exports = [[*CARDGEN, "export", deck, "--to", "png", "--dpi", 100, "--out", deck / "out"] for deck in decks]
    _growth("5,000 exported PNGs", 5_000, exports)


def _growth(work: str, count: int, commands: Sequence[Sequence[object]]) -> None:
    few, many = measure(1, *commands)
    row(work, few, many, f"{(many.mebibytes - few.mebibytes) * 1024 / (0.9 * count):.0f} KiB")


if __name__ == "__main__":
    tables = {table.__name__: table for table in (typst, jobs, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(tables), help="any of: " + ", ".join(tables))
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(tables):
        parser.error(f"there is no table {unknown.pop()}")
    compileall.compile_dir(ROOT / "cardgen", quiet=2)
    with tempfile.TemporaryDirectory() as temporary:
        for name in arguments.tables:
            tables[name](Path(temporary), arguments.runs)
