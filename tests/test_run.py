"""run.py says why an install failed."""

import runpy
from pathlib import Path

why_not_installed = runpy.run_path(str(Path(__file__).parents[1] / "run.py"))["why_not_installed"]
MISSING = "ERROR: No matching distribution found for uharfbuzz>=0.57\n"


def test_a_library_with_no_wheel_is_named_and_the_connection_is_not_blamed():
    said = why_not_installed(MISSING)
    assert said.startswith("error: uharfbuzz has no build for Python 3.") and "internet" not in said


def test_the_connection_is_blamed_only_when_pip_could_not_connect():
    assert "internet" in why_not_installed("WARNING: Retrying (Retry(total=0)) after connection broken\n" + MISSING)
    assert "internet" not in why_not_installed("ERROR: No space left on device")
