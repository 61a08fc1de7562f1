"""Fonts and large libraries are fetched when first used.

Python cannot wait for the browser, so it raises `Needed`. The worker gets what is missing and asks again.
"""

import json
import sys
from pathlib import Path

from cardgen.runtime import assets


class Needed(BaseException):
    """No handler of faults may catch this, so it is not an Exception."""


class PartsNeeded(Needed):
    def __init__(self, *names: str) -> None:
        self.names = names


class Parts:
    """An import finder of last resort. scripts/website/engine.py lists which archive holds each module and file."""

    def __init__(self) -> None:
        self._homes: dict[str, str] = json.loads((assets.FONTS.parent / "parts.json").read_bytes())

    def install(self) -> None:
        sys.meta_path.append(self)
        sys.addaudithook(self._watch)
        # HarfBuzz opens fonts by itself, unseen by the hook.
        assets.fetch_font = self._fetch

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._homes:
            raise PartsNeeded(self._homes[name])

    def _watch(self, event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and arguments[1] == "r":
            self._fetch(Path(str(arguments[0])))

    def _fetch(self, path: Path) -> None:
        if path.name in self._homes and not path.stat().st_size:
            raise PartsNeeded(self._homes[path.name])
