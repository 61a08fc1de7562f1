"""Runs the tests with the lowest version of each library that pyproject.toml allows.

    python3 scripts/check_lowest.py FOLDER [pytest's arguments]

FOLDER gets a virtual environment. Use the lowest Python too, since old libraries have no wheels for a new one.
"""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def lowest() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
    for pin in pins:
        if "==" not in pin:
            sys.exit(f"{pin} has no lowest version in pyproject.toml")
    return pins


def main(folder: str, *arguments: str) -> int:
    python = Path(folder).resolve() / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    install = ["-m", "pip", "install", "--quiet", "--editable", ".[test]", *lowest()]
    if failed := subprocess.call([python, *install], cwd=ROOT):
        return failed
    return subprocess.call([python, "-m", "pytest", *arguments], cwd=ROOT)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
