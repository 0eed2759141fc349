"""The workbench as a Flask application: its page, its routes and its refusals."""

from __future__ import annotations

from pathlib import Path, PurePosixPath
from threading import Lock
from typing import Any

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from setup_solver.api import InputError, OutOfTime
from setup_solver.api.workbench.storage import MOST_BYTES
from setup_solver.web import guard
from setup_solver.web.routes import forms, games, reports, sheet_files, table
from setup_solver.web.saved.box import Box
from setup_solver.web.saved.games import SavedGames

Refusal = tuple[dict[str, Any], int]
SOLVE_SECONDS, SEARCH_SECONDS, BALANCE_SECONDS = 20, 45, 90
_PLAIN_WORDS = {
    400: "The request cannot be read. Reload the page.",
    413: "That is more than the workbench takes at once: the limit is 5 MB.",
    500: "The workbench failed at that, and your sheet is unchanged. Its terminal has the details.",
}
# Python asks the Windows registry, which other programs fill with types that a browser then refuses.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Workbench(Flask):
    def send_static_file(self, filename: str) -> Response:
        response = super().send_static_file(filename)
        response.mimetype = _TYPES[PurePosixPath(filename).suffix]
        return response


def create_app(state_folder: str | Path) -> Flask:
    """The workbench, which keeps its saved games in the folder."""
    app, folder = _Workbench(__name__), Path(state_folder)
    app.config.update(
        MAX_CONTENT_LENGTH=MOST_BYTES,
        STATE_FOLDER=folder,
        GAMES=SavedGames(folder),
        BOX=Box(folder),
        BUSY={"setup": Lock(), "balance report": Lock()},
        SOLVE_SECONDS=SOLVE_SECONDS,
        SEARCH_SECONDS=SEARCH_SECONDS,
        BALANCE_SECONDS=BALANCE_SECONDS,
    )
    # The forms list their fields in the schema's order.
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.add_safety_headers)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    for module in (games, table, sheet_files, forms, reports):
        app.register_blueprint(module.routes, url_prefix="/api")
    app.register_error_handler(InputError, _bad_input)
    app.register_error_handler(OutOfTime, _out_of_time)
    app.register_error_handler(HTTPException, _refused)
    return app


def _refusal(status: int, *reasons: object) -> Refusal:
    return {"problems": [{"text": str(each)} for each in reasons]}, status


def _bad_input(error: InputError) -> Refusal:
    return _refusal(400, *error.problems)


def _out_of_time(error: OutOfTime) -> Refusal:
    return _refusal(503, f"{error} The command line can take longer over it.")


def _refused(error: HTTPException) -> Refusal:
    status = error.code or 500
    return _refusal(status, _PLAIN_WORDS.get(status, error.description))
