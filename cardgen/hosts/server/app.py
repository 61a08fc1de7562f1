"""The routes. Only `/` is promised: the rest are for the page's own scripts."""

import json
import secrets
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request, send_file
from werkzeug.exceptions import SecurityError

from cardgen.editor.hosting import EDITS, PAGE_FONTS
from cardgen.hosts.server.host import ServerHost

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:;"
    " font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Windows takes these from its registry, where they are often wrong.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
# A line of JSON, and then any bytes. No other site can send this type without leave, which is never given.
ENVELOPE = "application/x-cardgen"
SECRET = "X-Cardgen-Secret"
_MOST_BYTES = 600_000_000
WEB = Path(__file__).parents[2] / "web"


def create_app(host: ServerHost) -> Flask:
    app = Flask(__name__, static_folder=WEB, static_url_path="/static")
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    app.config["MAX_CONTENT_LENGTH"] = _MOST_BYTES
    _guard(app)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/fonts/<any(text, heading):name>")
    def font(name: str) -> Response:
        return send_file(PAGE_FONTS[name], "font/ttf")

    @app.get("/changes")
    def changes() -> dict[str, str]:
        return {"mark": host.wait(request.args.get("seen", ""), 20)}

    @app.post("/api/<name>")
    def answer(name: str) -> Response:
        if name in EDITS and not _knows(host.secret):
            abort(403)
        job, arguments, files = _unpacked()
        reply = host.answer(job, name, arguments, files)
        head = json.dumps({"answer": reply.answer, "has_file": reply.file is not None})
        return Response(b"".join([head.encode(), b"\n", reply.file or b""]), mimetype=ENVELOPE)

    @app.get("/jobs/<job>")
    def progress(job: str) -> dict[str, object]:
        return host.progress(job)

    @app.delete("/jobs/<job>")
    def cancel(job: str) -> dict[str, object]:
        host.cancel(job)
        return {}

    return app


def _knows(secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(request.headers.get(SECRET, "").encode(), secret.encode())


def _unpacked() -> tuple[str, dict[str, Any], dict[str, bytes]]:
    if request.mimetype != ENVELOPE:
        abort(415)
    line, _, data = request.get_data().partition(b"\n")
    files = {}
    start = 0
    try:
        head = json.loads(line)
        for name, size in head["files"]:
            files[str(name)] = data[start : start + size]
            start += size
        return str(head["job"]), dict(head["arguments"]), files
    except (ValueError, KeyError, TypeError):
        abort(400)


def _guard(app: Flask) -> None:
    @app.before_request
    def own_page_only() -> None:
        if request.path != "/" and request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
            abort(403)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if request.endpoint == "static" and response.status_code == 200:
            response.mimetype = _TYPES.get(request.path.rpartition(".")[2], response.mimetype or "")
        return response

    app.register_error_handler(SecurityError, lambda _: ("Open the address that cardgen printed.", 403))
