"""Times one job inside a new process, from the call to its answer."""

import time
from typing import Any


def time_in_python(game: Any, function: str, options: dict[str, Any]) -> float:
    from cardgen import api

    job = getattr(api, function)
    arguments = {name: value for name, value in options.items() if name != "ink"}
    if "ink" in options:
        arguments["edition"] = api.Edition(ink=options["ink"])
    if function not in ("playtest", "list_art"):
        arguments["out"] = None
    started = time.perf_counter()
    job(game, **arguments)
    return time.perf_counter() - started


def time_in_page(game: Any, request: str, entries: dict[str, Any]) -> float:
    """From the click to the zip, less the browser's own saving."""
    from cardgen import api
    from cardgen.editor.studio import Studio

    studio = Studio({"game": api.project(game)})
    started = time.perf_counter()
    reply = studio.answer(request, {"game": "game", **entries})
    if reply.file is None:
        raise ValueError(reply.answer)
    return time.perf_counter() - started
