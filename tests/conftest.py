import os

import pytest
from hypothesis import HealthCheck, settings

# Commands follow the locale, and tests read English. This comes before all others, and reaches child processes too.
os.environ["LANGUAGE"] = "en"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path_factory, monkeypatch):
    """No test sees the checkout's saved printer settings, or writes into its output folder."""
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))
