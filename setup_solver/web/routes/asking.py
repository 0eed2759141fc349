"""What the routes share: the game that a request brings, and the server's own state."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Response, abort, current_app, request

from setup_solver.api.workbench.game import Game, LoneSheet
from setup_solver.api.workbench.solving import within
from setup_solver.web.fields import Fields, malformed
from setup_solver.web.saved.box import Box
from setup_solver.web.saved.content import content_of, game_from, lone_sheet_from

Json = dict[str, Any]


def the_box() -> Box:
    box: Box = current_app.config["BOX"]
    return box


def asked() -> tuple[Game, Fields]:
    """A request brings a whole `game`, or else a `sheet` that names its own."""
    fields = Fields(request.get_json())
    if (content := fields.optional("game", dict)) is None:
        return lone_sheet_from(fields, the_box().read()), fields
    return game_from(Fields(content), the_box().read()), fields


def returned(game: Game) -> Json:
    """The game in the form in which it came."""
    return {"sheet": game.text} if isinstance(game, LoneSheet) else {"game": content_of(game)}


def side_in(game: Game, fields: Fields) -> str:
    side = fields.optional("side", str) or next(iter(game.sheets))
    if side not in game.sheets:
        raise malformed("side")
    return side


def download(content: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(content, mimetype="application/octet-stream", headers=headers)


def seconds_for(job: str) -> float:
    return float(current_app.config[f"{job}_SECONDS"])


@contextmanager
def long_job(job: str, seconds: float) -> Iterator[None]:
    """One of a kind at a time, so that moves are still answered."""
    lock = current_app.config["BUSY"][job]
    if not lock.acquire(blocking=False):
        abort(409, f"Another {job} is still being worked out. Try again in a moment.")
    try:
        with within(seconds):
            yield
    finally:
        lock.release()
