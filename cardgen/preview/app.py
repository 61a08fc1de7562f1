"""The routes. Only `/` is promised: the rest are for the page's own scripts."""

import io
from collections import deque

from flask import Flask, Response, abort, request, send_file
from werkzeug.exceptions import SecurityError

from cardgen.model import assets
from cardgen.model.diagnostics import CardgenError
from cardgen.model.game import Game
from cardgen.model.script import own_language
from cardgen.model.units import PAPERS
from cardgen.preview.describe import Json, cards_json, files_json, game_json
from cardgen.preview.form import Form, WrongEntries
from cardgen.preview.plates import Plate
from cardgen.preview.printing import FAULTY, archive, estimate
from cardgen.preview.studio import Overtaken, Studio
from cardgen.text.fonts import BUNDLED

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_FONTS = {"text": BUNDLED["gothic"].regular, "heading": BUNDLED["rounded"].regular}
# Windows takes these from its registry, where they are often wrong.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_A_YEAR = 365 * 24 * 3600


def create_app(studio: Studio) -> Flask:
    app = Flask(__name__)
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    _guard(app)
    _proofing(app, studio)
    _printing(app, studio)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/fonts/<any(text, heading):name>")
    def font(name: str) -> Response:
        return send_file(assets.FONTS / _FONTS[name], "font/ttf")

    @app.url_value_preprocessor
    def opened_only(_endpoint: str | None, values: dict[str, int] | None) -> None:
        if values and values.get("number", 0) >= len(studio.folders):
            abort(404)

    return app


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
    app.register_error_handler(Overtaken, lambda _: ({}, 409))
    app.register_error_handler(WrongEntries, lambda error: ({"wrong": error.fields}, 422))
    app.register_error_handler(CardgenError, lambda error: ({"message": str(error)}, 422))


def _proofing(app: Flask, studio: Studio) -> None:
    @app.get("/api/saves")
    def saves() -> Json:
        return {"mark": studio.wait(request.args.get("seen", ""), 20)}

    @app.get("/api/games")
    def games() -> Json:
        language = request.args.get("language", "en")
        with studio.working():
            found = [game_json(studio.read(n).game, folder, language) for n, folder in enumerate(studio.folders)]
        papers = list(dict.fromkeys([*PAPERS, studio.printer.paper]))
        return {"games": found, "papers": papers, "saved": vars(studio.printer) | {"ink": studio.ink}}

    @app.get("/api/<int:number>/cards")
    def cards(number: int) -> Json:
        with studio.working(number):
            return cards_json(studio.proof(number, Form(request.args).edition()))

    @app.get("/api/<int:number>/files")
    def files(number: int) -> Json:
        with studio.working(number):
            return files_json(studio.proof(number, Form(request.args).edition()))

    @app.get("/plates/<name>/<int:pixels>.png")
    def picture(name: str, pixels: int) -> Response:
        png = studio.plates.png(name, pixels) or abort(404)
        return Response(png, mimetype="image/png", headers={"Cache-Control": f"private, max-age={_A_YEAR}, immutable"})


def _printing(app: Flask, studio: Studio) -> None:
    # Keeps the plates of the last few first sheets alive until the browser has asked for them.
    first_sheets: deque[list[Plate]] = deque(maxlen=4)

    def readable(number: int) -> Game:
        _, game, failure = studio.read(number)
        if failure or not game:
            raise WrongEntries(FAULTY)
        return game

    @app.get("/api/<int:number>/estimate")
    def figures(number: int) -> Json:
        with studio.working(number):
            order = Form(request.args).order(readable(number), studio.printer)
            found, sides = estimate(studio.proof(number, order.edition, order.printer.paper), order)
            first_sheets.append(plates := [studio.plates.of(side) for side in sides])
        return found | {"first": [{"plate": plate.name, "size": plate.frame.size} for plate in plates]}

    @app.get("/api/<int:number>/download")
    def download(number: int) -> Response:
        with studio.working():
            game = readable(number)
            name, data, warnings = archive(game, Form(request.args).order(game, studio.printer))
        response = send_file(io.BytesIO(data), "application/zip", as_attachment=True, download_name=name)
        response.headers["Cardgen-Warnings"] = str(warnings)
        return response

    @app.get("/api/test-sheet")
    def test_sheet() -> Response:
        from cardgen.build.calibration import calibration_batch

        language = own_language(request.args.get("language", ""))
        with studio.working():
            (sheet,) = calibration_batch(Form(request.args).printer(studio.printer), language).products
        return send_file(io.BytesIO(sheet.data), "application/pdf", as_attachment=True, download_name=sheet.name)
