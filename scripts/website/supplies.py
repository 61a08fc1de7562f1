"""Fetches what pins.toml names through npm and pip, once, into a cache that git ignores."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CACHE = ROOT / ".site_cache"
PINS = tomllib.loads((HERE / "pins.toml").read_text(encoding="utf-8"))
_ONLINE = "check the internet connection, then try again"


class Failure(Exception):
    def __init__(self, message: str, hint: str) -> None:
        super().__init__(f"error: {message}\n  hint: {hint}")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def run(program: str, arguments: Sequence[str | Path], hint: str) -> bytes:
    found = shutil.which(program)
    if not found:
        raise Failure(f"building the site needs {program}", "install Node.js 20 or later, with npm")
    done = subprocess.run([found, *arguments], capture_output=True)
    if done.returncode:
        raise Failure(f"{Path(program).name} failed:\n{done.stderr.decode(errors='replace').strip()}", hint)
    return done.stdout


def cached(kind: str, recipe: bytes, make: Callable[[Path], object]) -> Path:
    """The folder that `make` filled for this recipe. It gets its name only when it is whole."""
    folder = CACHE / f"{kind}-{digest(recipe)}"
    if folder.exists():
        return folder
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        draft = Path(scratch, kind)
        draft.mkdir()
        make(draft)
        # Another build may have made it meanwhile.
        if not folder.exists():
            for earlier in CACHE.glob(f"{kind}-{'?' * 16}"):
                shutil.rmtree(earlier)
            draft.rename(folder)
    return folder


def node_modules() -> Path:
    wanted = [f"{name}@{version}" for name, version in PINS["npm"].items()]
    flags = ["--no-save", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]

    def install(folder: Path) -> None:
        run("npm", ["install", "--prefix", folder, *flags, *wanted], _ONLINE)

    return cached("npm", repr([wanted, sys.platform]).encode(), install) / "node_modules"


def wheels() -> dict[str, Path]:
    """By the name that pins.toml gives."""
    _check_pins()
    groups = {PINS["platform"]: PINS["wheels"], "manylinux_2_28_x86_64": PINS["linux_wheels"]}

    def download(folder: Path) -> None:
        for platform, pins in groups.items():
            wanted = [f"{name}=={version}" for name, version in pins.items()]
            flags = ["--no-deps", "--only-binary=:all:", "--platform", platform, "--python-version", PINS["python"]]
            run(sys.executable, ["-m", "pip", "download", "--dest", folder, *flags, *wanted], _ONLINE)

    folder = cached("wheels", repr(groups).encode(), download)
    return {_plain(wheel.name.partition("-")[0]): wheel for wheel in sorted(folder.glob("*.whl"))}


def _check_pins() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for dependency in project["dependencies"]:
        name = _plain(re.split(r"[^\w.-]", dependency)[0])
        if name not in [*PINS["wheels"], *PINS["linux_wheels"], *PINS["left_out"]]:
            raise Failure(f"the site has no version of {name}", "pin it in scripts/website/pins.toml, or leave it out")


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")
