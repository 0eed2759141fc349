"""The workbench's routes. Each takes the whole work as JSON, so the server remembers nothing but the desk."""

from __future__ import annotations

import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from flask import Blueprint, Flask, Response, abort, current_app, request
from werkzeug.exceptions import HTTPException

from setup_solver import api
from setup_solver.files.decoding import MOST_BYTES
from setup_solver.files.scenarios import shipped_scenarios
from setup_solver.files.sheets.writing import FORMATS, render_setup
from setup_solver.game.errors import InputError
from setup_solver.solver.clock import deadline_in, until
from setup_solver.web import guard
from setup_solver.web.board import board_of
from setup_solver.web.desk import Desk
from setup_solver.web.edits import edited, nation_named, place_named
from setup_solver.web.fields import Fields, malformed
from setup_solver.web.garrisons import ground_of
from setup_solver.web.proposals import proposal_for
from setup_solver.web.tray import places_open_to
from setup_solver.web.view import view_of
from setup_solver.web.work import Work

Json = dict[str, Any]
SOLVE_SECONDS, BALANCE_SECONDS = 20, 90
_MAP_FORMAT = "svg"
_PLAIN_WORDS = {
    400: "The request cannot be read. Reload the page.",
    413: "That is more than the workbench takes at once: the limit is 5 MB.",
    500: "The workbench failed at that, and your sheet is unchanged. Its terminal has the details.",
}

routes = Blueprint("api", __name__, url_prefix="/api")


def create_app(state_folder: str | Path) -> Flask:
    """The workbench, which keeps its work in the folder."""
    # The Windows registry may call scripts plain text, and a browser would then refuse to run them.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=MOST_BYTES,
        DESK=Desk(Path(state_folder)),
        BUSY={"setup": Lock(), "balance report": Lock()},
        SOLVE_SECONDS=SOLVE_SECONDS,
        BALANCE_SECONDS=BALANCE_SECONDS,
    )
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.add_safety_headers)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.register_blueprint(routes)
    return app


def _refusal(status: int, *reasons: object) -> tuple[Json, int]:
    return {"problems": [{"text": str(each)} for each in reasons]}, status


@routes.app_errorhandler(InputError)
def _bad_input(error: InputError) -> tuple[Json, int]:
    return _refusal(400, *error.problems)


@routes.app_errorhandler(api.OutOfTime)
def _out_of_time(error: api.OutOfTime) -> tuple[Json, int]:
    return _refusal(503, f"{error} The command line can take longer over it.")


@routes.app_errorhandler(HTTPException)
def _refused(error: HTTPException) -> tuple[Json, int]:
    status = error.code or 500
    return _refusal(status, _PLAIN_WORDS.get(status, error.description))


def _asked() -> tuple[Work, Fields]:
    fields = Fields(request.get_json())
    return Work.from_fields(fields), fields


@contextmanager
def _only_one(job: str) -> Iterator[None]:
    """Long jobs never take up all the threads, so moves are still answered."""
    lock = current_app.config["BUSY"][job]
    if not lock.acquire(blocking=False):
        abort(409, f"Another {job} is still being worked out. Try again in a moment.")
    try:
        yield
    finally:
        lock.release()


@routes.post("/start")
def start() -> Json:
    return {
        "scenarios": [each["name"] for each in shipped_scenarios()],
        "formats": [*FORMATS, _MAP_FORMAT],
        # A file grows by a third on its way, and travels with the sheet.
        "largest_file": MOST_BYTES * 2 // 3,
        "work": current_app.config["DESK"].recall(),
    }


@routes.post("/keep")
def keep() -> Json:
    current_app.config["DESK"].keep(_asked()[1])
    return {}


@routes.post("/view")
def view() -> Json:
    """Apply any change, and say all that the page shows of the result."""
    work, fields = _asked()
    return view_of(edited(work, fields), fields.optional("nation", str) or "")


@routes.post("/board")
def board() -> Json:
    return board_of(_asked()[0])


@routes.post("/places")
def places() -> Json:
    return {"places": places_open_to(*_asked())}


@routes.post("/garrison")
def garrison() -> Json:
    work, fields = _asked()
    return ground_of(work, nation_named(fields, work.scenario), fields.required("rule", str))


@routes.post("/find")
def find() -> Json:
    work, fields = _asked()
    name, whole = place_named(fields.required("place", str), work.scenario), work.scenario.board
    place = whole.place_or_area(name)
    return {"place": name, "spots": [spot.name for spot in whole.spots_in(place.mask)]}


@routes.post("/solve/<any(generate, complete, fix):task>")
def solve(task: str) -> Json:
    with _only_one("setup"):
        return proposal_for(task, *_asked(), current_app.config["SOLVE_SECONDS"])


@routes.post("/balance")
def balance() -> Json:
    scenario = _asked()[0].scenario
    with _only_one("balance report"), until(deadline_in(current_app.config["BALANCE_SECONDS"])):
        return {"page": api.balance(scenario).to_html()}


@routes.post("/open")
def open_sheet() -> Json:
    work, fields = _asked()
    if (file := fields.file("file")) is None:
        raise malformed("file")
    return {"sheet": work.opening(file).sheet}


@routes.post("/save")
def save_sheet() -> Response:
    work, fields = _asked()
    suffix = fields.required("format", str)
    if suffix == "text":
        content, suffix = work.sheet.encode(errors="replace"), "txt"
    elif suffix == _MAP_FORMAT:
        content = api.draw_map(work.setup, work.scenario).svg.encode()
    else:
        content = render_setup(work.setup, work.scenario, suffix)
    headers = {"Content-Disposition": f"attachment; filename=setup.{suffix}"}
    return Response(content, mimetype="application/octet-stream", headers=headers)
