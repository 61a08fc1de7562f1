"""The preview's page in its two other forms: beside its files, and with them inside it."""

import base64
import hashlib
import html
import json
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from cardgen.hosts.browser import TOO_OLD
from cardgen.hosts.server import PAGE_FONTS, WEB
from cardgen.runtime.messages import worded

from .ready import LANGUAGES, web_font
from .supplies import HERE, digest, run

_LINKED = re.compile(r' *<(link|script) .*?"static/([^"]+)".*\n')
# A worker that is started from a blob is held to the page's policy too.
_POLICY = (
    "default-src 'none'; script-src {scripts} 'wasm-unsafe-eval'; style-src {style}; img-src blob: data:;"
    " font-src data:; worker-src {workers}; connect-src {own}; base-uri 'none'; form-action 'none'"
)


class Page(NamedTuple):
    markup: str
    style: str
    guard: str
    script: str


def bundled(modules: Path, entry: Path) -> str:
    return run("node", [HERE / "bundle.mjs", modules, entry], "mend the file that is named above").decode()


def read_page(modules: Path, texts: Mapping[str, str]) -> Page:
    markup = (WEB / "index.html").read_text(encoding="utf-8")
    sheets = [name for _, name in _LINKED.findall(markup) if name.endswith(".css") and name != "fonts.css"]
    script = bundled(modules, WEB / "site/start.js")
    with tempfile.TemporaryDirectory() as scratch:
        for name, path in PAGE_FONTS.items():
            Path(scratch, f"{name}.woff").write_bytes(web_font(path, texts[name]))
        imports = [f"@import {json.dumps((WEB / name).as_posix())};" for name in [*sheets, "site/site.css"]]
        faces = re.sub(r"\.\./fonts/(\w+)", r"./\1.woff", (WEB / "fonts.css").read_text(encoding="utf-8"))
        entry = Path(scratch, "page.css")
        entry.write_text("".join([*imports, faces]), encoding="utf-8")
        style = bundled(modules, entry)
    guard = (WEB / "site/guard.js").read_text(encoding="utf-8")
    return Page(_LINKED.sub("", markup), style, guard, script)


def static_site(page: Page, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """By path. A file's path changes with its contents, so an update never mixes two versions."""
    # Hosts add their own encodings to names that end in .gz.
    paths = {name: f"files/{digest(data)}-{name}.bin" for name, data in files.items()}
    contents = {name: {"path": paths[name], "size": len(data)} for name, data in files.items()}
    index = _document(page, contents, "'self'", "", "").encode()
    keeper = (WEB / "site/service.js").read_text(encoding="utf-8")
    keeper += f"\nserve({json.dumps(digest(index))}, {json.dumps(list(paths.values()))});\n"
    return {paths[name]: data for name, data in files.items()} | {"service.js": keeper.encode(), "index.html": index}


def single_file(page: Page, first: Mapping[str, bytes], later: Mapping[str, bytes]) -> bytes:
    """The first screen shows while the browser is still reading what comes `later`."""
    contents = {name: {"size": len(data)} for name, data in {**first, **later}.items()}
    return _document(page, contents, "'none'", _embedded(first), _embedded(later)).encode()


def _document(page: Page, contents: object, own: str, before: str, after: str) -> str:
    scripts = f"{_source(page.guard)} {_source(page.script)}"
    workers = "blob:"
    if own == "'self'":
        workers += " 'self'"
    policy = _POLICY.format(scripts=scripts, style=_source(page.style), workers=workers, own=own)
    icon = quote((WEB / "icon.svg").read_text(encoding="utf-8"))
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="referrer" content="no-referrer">\n'
        f'<link rel="icon" href="data:image/svg+xml,{icon}">\n<style>{page.style}</style>\n</head>'
    )
    too_old = "".join(f'<p lang="{code}">{html.escape(worded(TOO_OLD, code))}</p>' for code in LANGUAGES)
    tail = (
        f'<div id="too-old" role="alert" hidden>{too_old}</div>\n<script>{page.guard}</script>\n{before}'
        f'<script type="application/json" id="site-contents">{json.dumps(contents)}</script>\n'
        f"<script>{page.script}</script>\n{after}</body>"
    )
    return page.markup.replace("</body>", tail).replace("</head>", head, 1)


def _embedded(files: Mapping[str, bytes]) -> str:
    pattern = '<script type="application/octet-stream" id="file:{}">{}</script>\n'
    return "".join(pattern.format(name, base64.b64encode(data).decode()) for name, data in files.items())


def _source(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
