"""Reports on a game's scenario."""

from __future__ import annotations

from flask import Blueprint

from setup_solver import api
from setup_solver.web.answers.figures import table
from setup_solver.web.routes.asking import Json, asked, long_job, seconds_for

routes = Blueprint("reports", __name__)


@routes.post("/balance")
def balance() -> Json:
    """The report opens with the scorecard."""
    scenario = asked()[0].scenario
    with long_job("balance report", seconds_for("BALANCE")):
        return {"page": api.balance(scenario).to_html()}


@routes.post("/calendar")
def calendar() -> Json:
    found, rows, turns = api.calendar(asked()[0].scenario), [], set()
    for each in found.rows():
        turn = f"{each['turn']}. {each['name']}" if each["turn"] else "No set turn"
        rows.append(("" if turn in turns else turn, each["event"]))
        turns.add(turn)
    title = f"The war starts in {found.first_turn}. Units gained are allowable builds."
    return {"tables": [table(title, rows, ["Turn", "What happens"])], "notes": found.notes}
