"""Writes the page and its engine as a static site, DIR/index.html, and as one file, DIR/cardgen.html."""

import argparse
import re
import sys
from pathlib import Path

from cardgen.hosts.server import WEB

from .engine import engine_files, engine_sources, gzipped, xz_packed
from .licences import licences
from .pages import bundled, read_page, single_file, static_site
from .ready import ready_files
from .supplies import Failure, node_modules, wheels

MOST_BYTES = 40_000_000
_OURS = re.compile(r"[0-9a-f]{16}-.*\.bin")


def build(out: Path) -> None:
    _check_free(out)
    _say("Fetching the pinned libraries")
    modules, libraries = node_modules(), wheels()
    sources = engine_sources(modules, libraries)
    notices = licences(modules, libraries, [path for files in sources.values() for path in files]).encode()
    _say("Packing the engine")
    unpacker, worker = (bundled(modules, WEB / f"site/{name}.js").encode() for name in ("unpacker", "worker"))
    later = {"unpacker.gz": gzipped(unpacker), "worker.xz": xz_packed("worker", worker)}
    later |= engine_files(modules, sources)
    _say("Drawing the first screen and the ready-made PDFs")
    first, zips, texts = ready_files()
    later = zips | later | {"licences.gz": gzipped(notices)}
    page = read_page(modules, texts)
    single = single_file(page, first, later)
    if len(single) > MOST_BYTES:
        message = f"cardgen.html would have {len(single):,} bytes, and the limit is {MOST_BYTES:,}"
        raise Failure(message, "leave out a font or a library")
    files = {"cardgen.html": single, "licences.txt": notices} | static_site(page, first | later)
    (out / "files").mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (out / name).write_bytes(data)
    for path in (out / "files").iterdir():
        if _OURS.fullmatch(path.name) and f"files/{path.name}" not in files:
            path.unlink()
    print(f"{out / 'index.html'}  the site: copy the whole folder to any web host")
    print(f"{out / 'cardgen.html'}  one file of {len(single) / 1e6:.1f} MB: open it in a browser")


def _check_free(out: Path) -> None:
    index = out / "index.html"
    if index.exists() and b'id="site-contents"' not in index.read_bytes():
        raise Failure(f"{index} is another site's page", "give --out a folder of its own")


def _say(doing: str) -> None:
    print(f"{doing}…", file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("run.py site", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("output/site"), metavar="DIR", help="default: output/site")
    try:
        build(parser.parse_args().out)
    except Failure as failure:
        sys.exit(str(failure))
    except OSError as error:
        sys.exit(f"error: {error}\n  hint: give --out a folder that can be written to")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
