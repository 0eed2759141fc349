"""The workbench's answer to one move in a full setup."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from flask.testing import FlaskClient

from benchmarks.cases import HISTORICAL, SEED
from benchmarks.processes import import_seconds
from benchmarks.tables import duration, table, times
from benchmarks.timing import timed
from setup_solver import api
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.placing import showing
from setup_solver.views.map.counters import unit_key
from setup_solver.web import create_app
from setup_solver.web.saved.content import content_of

_NATION, _MOVES = "Germany", 11
# What each request asks for besides the move.
_REQUESTS: dict[str, dict[str, Any]] = {
    "one move": {},
    "one move, with threats shown": {"threats": True, "picked": "M35"},
}


def _view(client: FlaskClient, request: dict[str, Any]) -> Any:
    """The game that the answer holds."""
    response = client.post("/api/view", json={"nation": _NATION, **request})
    assert response.status_code == 200, response.text
    return response.get_json()["game"]


def _move_seconds(client: FlaskClient, extras: dict[str, Any], seed: int) -> Iterator[float]:
    """Each move gives a sheet that the server has not seen, as in play."""
    setup = api.generate(HISTORICAL, seed=seed).first()
    game = _view(client, {"game": content_of(showing(Game(HISTORICAL), setup.counts())), **extras})
    board = setup.scenario.board
    taken = {each.place for each in setup.placements}
    free = [spot.name for spot in board.spots_in(board.areas([_NATION]).certain) if spot.name not in taken]
    ground = [each for each in setup.placements if each.nation == _NATION and each.unit.branch == "ground"]
    for counter, goal in zip(ground[:_MOVES], free[:_MOVES], strict=True):
        move = {
            "nation": _NATION,
            "unit": unit_key(counter.unit),
            "count": 1,
            "from": counter.place,
            "to": goal,
        }
        seconds, moved = timed(partial(dict, game=game, moves=[move], **extras), partial(_view, client))
        assert moved != game, "the move changed nothing"
        game = moved
        yield seconds


def report() -> str:
    yardstick, rows = import_seconds(), []
    with TemporaryDirectory() as folder:
        client = create_app(folder).test_client()
        # Each has a seed of its own, so that none finds the sheets of another remembered.
        for seed, (name, extras) in enumerate(_REQUESTS.items(), SEED):
            seconds = median(_move_seconds(client, extras, seed))
            rows.append([name, duration(seconds), times(seconds / yardstick)])
    method = (
        f"The median of {_MOVES} German moves in a full `{HISTORICAL}` setup that is already open, without "
        f"the network. The attack on Warsaw is drawn. Importing `cp_model` takes {duration(yardstick)}."
    )
    return table("Workbench", method, ("request", "time", "against the import"), rows)
