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
from benchmarks.tables import duration, met, table, times
from benchmarks.timing import timed
from setup_solver import api
from setup_solver.views.map.counters import unit_key
from setup_solver.web import create_app

_NATION, _MOVES = "Germany", 11
_MOST_IMPORTS = 0.1


def _view(client: FlaskClient, request: dict[str, Any]) -> str:
    """The sheet that the answer holds."""
    response = client.post("/api/view", json={"nation": _NATION, **request})
    assert response.status_code == 200, response.text
    return str(response.get_json()["sheet"])


def _move_seconds(client: FlaskClient) -> Iterator[float]:
    """Each move gives a sheet that the server has not seen, as in play."""
    setup = api.generate(HISTORICAL, seed=SEED).first()
    sheet = _view(client, {"sheet": setup.to_text()})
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
        seconds, moved = timed(partial(dict, sheet=sheet, moves=[move]), partial(_view, client))
        assert moved != sheet, "the move changed nothing"
        sheet = moved
        yield seconds


def report() -> str:
    with TemporaryDirectory() as folder:
        seconds = median(_move_seconds(create_app(folder).test_client()))
    yardstick = import_seconds()
    ratio = seconds / yardstick
    method = (
        f"The median of {_MOVES} moves in a full `{HISTORICAL}` setup that is already open, without the "
        f"network. Importing `cp_model` takes {duration(yardstick)}."
    )
    row = ["one move", duration(seconds), times(ratio), f"{_MOST_IMPORTS}×", met(ratio < _MOST_IMPORTS)]
    return table("Workbench", method, ("request", "time", "against the import", "under", "met"), [row])
