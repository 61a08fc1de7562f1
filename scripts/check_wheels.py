"""Asks the package index whether every required library has a wheel for each Python and system that cardgen runs on."""

import subprocess
import sys
import tempfile
import tomllib
from itertools import product
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = {
    "Windows x64": ["win_amd64"],
    "macOS Arm": ["macosx_15_0_arm64"],
    "macOS Intel": ["macosx_15_0_x86_64"],
    "Linux x64": [f"manylinux_2_{glibc}_x86_64" for glibc in range(5, 36)] + ["manylinux2014_x86_64"],
}


def main() -> int:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    failed = False
    for python, (system, platforms) in product(PYTHONS, SYSTEMS.items()):
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "pip", "download", "--only-binary", ":all:", "--dest", folder]
            command += ["--python-version", python, *(f"--platform={name}" for name in platforms)]
            done = subprocess.run([*command, *project["dependencies"]], capture_output=True, text=True)
        errors = [line for line in done.stderr.splitlines() if line.startswith("ERROR")]
        print(f"Python {python}, {system}: {errors[-1] if done.returncode else 'ok'}", flush=True)
        failed |= bool(done.returncode)
    return failed


if __name__ == "__main__":
    sys.exit(main())
