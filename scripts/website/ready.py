"""What the page shows and gives before any engine runs: its words, the shelf, the ready-made PDFs and its own type."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fontTools import subset
from PIL import Image

from cardgen.editor.studio import Studio
from cardgen.hosts.server import WEB, snapshot
from cardgen.runtime import assets

from .engine import gzipped
from .supplies import Failure

LANGUAGES = ["en", "ja"]
_COVER_PIXELS = 420


def ready_files() -> tuple[dict[str, bytes], dict[str, bytes], dict[str, str]]:
    """The first screen's files, the ready-made zips, and the text that each of the page's fonts must hold."""
    games = assets.bundled_games()
    studio = Studio({key: snapshot(assets.GAMES / key) for key in games})
    scripts = "".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
    first, zips, own, engines = {}, {}, scripts, ""
    for language in LANGUAGES:
        answers = {name: studio.answer(name, {"language": language}).answer for name in ("words", "forms", "shelf")}
        names: dict[str, str] = {}
        for card in _cards(answers["shelf"]):
            thumbnail = card["front"]
            if thumbnail not in names:
                names[thumbnail] = f"{language}-{len(names)}.webp"
                first[names[thumbnail]] = _webp(
                    studio.answer("picture", {"thumbnail": thumbnail, "pixels": _COVER_PIXELS}).file
                )
            card.update(front=names[thumbnail], back=None)
        # The engine words its own messages, so the page needs only those of its scripts.
        words = answers["words"]["words"]
        engines += "".join(words.values())
        answers["words"]["words"] = {key: text for key, text in words.items() if _as_typed(key) in scripts}
        written = json.dumps(answers, ensure_ascii=False)
        first[f"{language}.gz"] = gzipped(written.encode())
        own += written + json.dumps(studio.answer("games", {"language": language}).answer, ensure_ascii=False)
        for key in games:
            order = {"game": key, "job": "packs", "copies": 1, "lang": language, "language": language}
            answer, file = studio.answer("download", order)
            if file is None:
                raise Failure(f"{key} does not build: {answer}", f"run `cardgen build {key}`")
            zips[f"{key}-{language}.zip"] = file
    return first, zips, {"heading": own, "text": own + engines}


def _as_typed(key: str) -> str:
    """A message's id as a script has it, without its context."""
    return json.dumps(key.rpartition("\x04")[2], ensure_ascii=False)[1:-1]


def web_font(path: Path, text: str) -> bytes:
    """Other characters are shown in the computer's own fonts."""
    options = subset.Options(flavor="woff", hinting=False, layout_features=["kern"])
    options.drop_tables += ["meta"]
    font = subset.load_font(path, options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text, unicodes=[*range(0x20, 0x7F), *range(0x3041, 0x30FF)])
    subsetter.subset(font)
    subset.save_font(font, file := io.BytesIO(), options)
    return file.getvalue()


def _cards(answer: Any) -> Iterator[dict[str, Any]]:
    if isinstance(answer, dict) and answer.get("front"):
        yield answer
    elif isinstance(answer, dict):
        yield from _cards(list(answer.values()))
    elif isinstance(answer, list):
        for inner in answer:
            yield from _cards(inner)


def _webp(png: bytes | None) -> bytes:
    assert png
    Image.open(io.BytesIO(png)).save(file := io.BytesIO(), "WEBP", quality=75)
    return file.getvalue()
