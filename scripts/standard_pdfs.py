"""Writes both games' standard PDFs into pdf/<language>/<game>/, where the README links them."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from cardgen import api
from cardgen.runtime.assets import bundled_games

FOLDER = Path(__file__).resolve().parents[1] / "pdf"
LANGUAGES = ("ja", "en")


def standard_pdfs(language: str, game: str) -> Iterator[tuple[Path, bytes]]:
    for file in api.build(game, None, edition=api.Edition(lang=language), strict=True).files:
        yield FOLDER / language / game / file.name, file.data


if __name__ == "__main__":
    files = [file for language in LANGUAGES for game in bundled_games() for file in standard_pdfs(language, game)]
    shutil.rmtree(FOLDER, ignore_errors=True)
    for path, data in files:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
