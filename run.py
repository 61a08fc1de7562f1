"""Runs cardgen from a checkout, with no set-up: `python3 run.py build`, `python3 run.py test`, `python3 run.py site`.

The first run makes a virtual environment in .venv and installs what is needed.
"""

import hashlib
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    # A moved checkout, or a changed list of libraries, installs again.
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / ("installed" + extras.strip("[]"))
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This takes a minute, the first time only.", file=sys.stderr, flush=True)
    has_pip = PYTHON.exists() and not subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        sys.exit("error: cannot make a virtual environment\n  hint: on Debian or Ubuntu, install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary", ":all:"]
    done = subprocess.run(
        [*pip, "--editable", "." + extras], cwd=ROOT, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        sys.exit(done.stdout + done.stderr + why_not_installed(done.stdout + done.stderr))
    # Python does this as it imports, unless PYTHONDONTWRITEBYTECODE is set, when every start would do it again.
    subprocess.call([str(PYTHON), "-m", "compileall", "-qq", "cardgen"], cwd=ROOT, stdout=sys.stderr)
    stamp.write_text(wanted)


def why_not_installed(said: str) -> str:
    """From pip's own words."""
    missing = re.search(r"No matching distribution found for ([\w.-]+)", said)
    library = missing[1] if missing else "the libraries"
    if "Retrying" in said or "Could not fetch URL" in said:
        return f"error: cannot download {library}\n  hint: check the internet connection, then try again"
    if missing:
        here = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
        return (
            f"error: {library} has no build for {here}\n  hint: delete .venv, and use a 64-bit Python from 3.11 to 3.15"
        )
    return "error: cannot install the libraries\n  hint: pip gives the cause above"


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what an older Python is told)
        sys.exit("error: cardgen needs Python 3.11 or later\n  hint: get it from python.org")
    testing = arguments[:1] == ["test"]
    set_up("[test]" if testing else "")
    if testing:
        process = subprocess.Popen([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    elif arguments[:1] == ["site"]:
        process = subprocess.Popen([PYTHON, "-m", "scripts.website", *arguments[1:]])
    else:
        process = subprocess.Popen([PYTHON, "-m", "cardgen", *(arguments or ["build"])])
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            pass  # The program gets Ctrl-C too, and says its own last words.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
