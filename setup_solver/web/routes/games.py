"""Saved games. The page's writes carry the revision that they were made from."""

from __future__ import annotations

import time

from flask import Blueprint, abort, current_app, request

from setup_solver import api
from setup_solver.api import InputError
from setup_solver.api.workbench.storage import FORMATS, MOST_BYTES
from setup_solver.web.fields import Fields
from setup_solver.web.routes.asking import Json
from setup_solver.web.routes.sheet_files import MAP_FORMAT
from setup_solver.web.saved.content import content_of, game_from
from setup_solver.web.saved.game_file import Step
from setup_solver.web.saved.games import SavedGames
from setup_solver.web.saved.lone_work import keep_work, migrate, unsaved_game, work_of

_LONGEST_NAME = 80
routes = Blueprint("games", __name__)


def _games() -> SavedGames:
    games: SavedGames = current_app.config["GAMES"]
    return games


def _latest() -> Json:
    with _games().lock:
        migrate(current_app.config["STATE_FOLDER"], _games())
        return next(iter(_games().listing()), None) or unsaved_game()


def _told(answer: Json) -> Json:
    """The answer, with whatever has been found wrong with the files since the last one."""
    notices, _games().notices = _games().notices, []
    return answer | {"notices": list(dict.fromkeys(notices))}


def _name_in(fields: Fields) -> str:
    if name := fields.words("name"):
        return name[:_LONGEST_NAME]
    raise InputError("A game needs a name.")


@routes.post("/start")
def start() -> Json:
    saved = _latest()
    return _told(
        {
            "scenarios": [each["name"] for each in api.scenarios()],
            "formats": [*FORMATS, MAP_FORMAT],
            # A file grows by a third on its way, and travels with the sheet.
            "largest_file": MOST_BYTES * 2 // 3,
            "saved": saved,
            "work": work_of(saved),
        }
    )


@routes.post("/keep")
def keep_lone_work() -> Json:
    """Keep a sheet in the game that was last opened. Without a `revision`, the last write wins."""
    if keep_work(_games(), _latest(), Fields(request.get_json()), "Changed by another program"):
        abort(409, "The game has changed since that revision. Your sheet is in its history.")
    return {}


@routes.post("/games")
def list_games() -> Json:
    games = [
        {key: each[key] for key in ("id", "name", "changed")} | {"scenario": each["content"]["scenario"]}
        for each in _games().listing()
    ]
    return _told({"games": games})


@routes.post("/games/new")
def new_game() -> Json:
    """A new game in a `scenario`, or a copy of the `content` that the request brings."""
    fields = Fields(request.get_json())
    saved = unsaved_game(_name_in(fields))
    game = game_from(Fields(fields.optional("content", dict) or saved["content"]))
    content = content_of(game.with_scenario(fields.optional("scenario", str) or game.chosen))
    _games().create(saved["id"], saved["name"], Step(content, "New game"))
    return {"saved": _games().find(saved["id"])}


@routes.post("/games/<game_id>")
def read_game(game_id: str) -> Json:
    return _told({"saved": _games().find(game_id)})


@routes.post("/games/<game_id>/keep")
def keep(game_id: str) -> Json:
    """A step from an outdated revision is kept `aside` in the history, and the game stays as it is."""
    fields = Fields(request.get_json())
    content = content_of(game_from(Fields(fields.required("content", dict))))
    step = Step(content, fields.words("label"), bool(fields.optional("joins", bool)))
    with _games().lock:
        aside = _games().keep(game_id, _name_in(fields), step, fields.required("revision", int))
        return _told({"saved": _games().find(game_id), "aside": aside})


@routes.post("/games/<game_id>/history")
def history(game_id: str) -> Json:
    with _games().changing(game_id) as file:
        return {"versions": file.history()}


@routes.post("/games/<game_id>/go")
def go_to_version(game_id: str) -> Json:
    """Undo, redo or restore. From an outdated revision it does nothing, and says so."""
    fields = Fields(request.get_json())
    with _games().lock:
        with _games().changing(game_id) as file:
            is_current = file.summary()["revision"] == fields.required("revision", int)
            if is_current and not file.go_to(fields.required("version", int)):
                raise InputError("That version is no longer in the history.")
        return {"saved": _games().find(game_id), "outdated": not is_current}


@routes.post("/games/<game_id>/rename")
def rename(game_id: str) -> Json:
    with _games().changing(game_id) as file:
        file.describe(name=_name_in(Fields(request.get_json())))
    return {}


@routes.post("/games/<game_id>/look")
def look(game_id: str) -> Json:
    """Remember which game, nation and sheet are in sight. It touches no setup, so it needs no revision."""
    fields = Fields(request.get_json())
    with _games().changing(game_id) as file:
        file.describe(nation=fields.words("nation"), side=fields.words("side"), opened=time.time())
    return {}


@routes.post("/games/<game_id>/delete")
def delete(game_id: str) -> Json:
    Fields(request.get_json())
    return {"file": str(_games().delete(game_id))}
