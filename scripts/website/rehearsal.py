"""Runs inside Pyodide, for memory.mjs. Each function gives the names of the imported modules, as JSON."""

import gc
import json
import sys
from importlib import import_module
from types import SimpleNamespace


def rehearse() -> str:
    """Asks what the page asks until a list's cards are on show."""
    from cardgen.hosts.worker import WorkerHost
    from cardgen.kits.kit import kits

    # Only a browser can do picture work, and no picture is looked at here.
    unfiltered = SimpleNamespace(lessRowAbove=lambda levels, _: SimpleNamespace(to_bytes=lambda: levels))
    studio = WorkerHost(unfiltered).studio
    for kit in kits().values():
        for language in ("en", "ja"):
            asked = {"kit": kit.id, "text": kit.sample(language), "language": language}
            studio.answer("list-table", asked)
            cards = studio.answer("list", asked).answer["cards"]
            studio.answer("picture", {"thumbnail": cards[0]["front"], "pixels": 64})
    return json.dumps(list(sys.modules))


def prepare(names: list[str]) -> str:
    for name in names:
        if name not in sys.modules:
            import_module(name)
    # They last as long as the page, so no later collection need look at them.
    gc.collect()
    gc.freeze()
    return json.dumps(list(sys.modules))
