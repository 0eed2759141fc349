"""Setting up: changes to a game, and what the page shows of it. Nothing here is kept."""

from __future__ import annotations

from collections.abc import Sequence

from flask import Blueprint

from setup_solver.api import TaskForce, Unit
from setup_solver.api.workbench.facts import with_facts
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.garrisons import ground_of
from setup_solver.api.workbench.names import place_named
from setup_solver.api.workbench.placing import Shift, moved
from setup_solver.api.workbench.sheets.requests import granted, struck_out
from setup_solver.api.workbench.solving import deploy, opponents_of
from setup_solver.api.workbench.task_forces import with_task_force
from setup_solver.api.workbench.tray import places_open_to
from setup_solver.web.answers.board import board_of
from setup_solver.web.answers.proposals import Proposal, propose_fix, propose_setup
from setup_solver.web.answers.threats import threats_of
from setup_solver.web.answers.view import view_of
from setup_solver.web.fields import Fields, malformed, unit_named
from setup_solver.web.routes.asking import Json, asked, long_job, returned, seconds_for, side_in

routes = Blueprint("table", __name__)


@routes.post("/view")
def view() -> Json:
    """Apply any change, and say all that the page shows of the result."""
    game, fields = asked()
    side = side_in(game, fields)
    game = _with_sheet_changes(_with_scenario_changes(game, fields, side), fields, side)
    shown = view_of(game, fields.optional("nation", str) or "")
    if fields.optional("threats", bool) and "layers" in shown:
        shown["threats"] = threats_of(game, fields.optional("picked", str))
    return shown | returned(game)


@routes.post("/threats")
def threats() -> Json:
    game, fields = asked()
    return threats_of(game, fields.optional("picked", str))


def _with_scenario_changes(game: Game, fields: Fields, side: str) -> Game:
    changed = game
    if fields.optional("game", dict) and (upload := fields.file("upload")):
        changed = changed.with_file(*upload)
    if scenario := fields.optional("scenario", str):
        changed = changed.with_scenario(scenario)
    if facts := fields.optional("facts", dict):
        changed = with_facts(changed, {name: Fields(facts).optional(name, str) for name in facts})
    if fields.optional("grant", bool):
        changed = granted(changed, side)
    if changed is not game:
        # Refuses a faulty scenario before it takes the place of a sound one.
        _ = changed.scenario
    return changed


def _with_sheet_changes(game: Game, fields: Fields, side: str) -> Game:
    if fields.optional("strike", bool):
        game = struck_out(game, side)
    if fields.optional("clear", bool):
        game = game.cleared(side)
    if moves := fields.optional("moves", list):
        game = moved(game, [_shift(game, Fields(each)) for each in moves])
    if force := fields.optional("task_force", dict):
        game = with_task_force(game, _task_force(game, Fields(force)))
    return game


def _counters(game: Game, nation: str, fields: Fields) -> tuple[Unit, int]:
    unit = unit_named(fields.required("unit", str), game.scenario, nation)
    if (number := fields.required("count", int)) < 1:
        raise malformed("count")
    return unit, number


def _shift(game: Game, move: Fields) -> Shift:
    nation = move.nation(game.scenario)
    return Shift(nation, *_counters(game, nation, move), move.optional("from", str), move.optional("to", str))


def _task_force(game: Game, force: Fields) -> TaskForce:
    nation = force.nation(game.scenario)
    ships = tuple(_counters(game, nation, Fields(each)) for each in force.required("ships", list))
    return TaskForce(nation, force.words("name"), force.required("place", str), ships)


@routes.post("/board")
def board() -> Json:
    return board_of(asked()[0])


@routes.post("/board/plain")
def plain_board() -> Json:
    """Something to show while a game's own scenario cannot be read."""
    return board_of(Game())


@routes.post("/places")
def places() -> Json:
    game, fields = asked()
    nation = fields.nation(game.scenario)
    units = [unit_named(each, game.scenario, nation) for each in fields.required("units", list)]
    return {"places": places_open_to(game, nation, units, fields.optional("from", str))}


@routes.post("/garrison")
def garrison() -> Json:
    game, fields = asked()
    ground, lines = ground_of(game, fields.nation(game.scenario), fields.required("rule", str))
    return {"places": ground, "lines": lines, "sheets": game.lines_by_side(lines)}


@routes.post("/find")
def find() -> Json:
    game, fields = asked()
    name, whole = place_named(fields.required("place", str), game.scenario), game.scenario.board
    return {"place": name, "spots": [spot.name for spot in whole.spots_in(whole.place_or_area(name).mask)]}


def _proposed(proposal: Proposal) -> Json:
    return proposal.words | (returned(proposal.game) if proposal.game else {})


@routes.post("/solve/fix")
def fix() -> Json:
    game, fields = asked()
    with long_job("setup", seconds_for("SOLVE")):
        return _proposed(propose_fix(game, side_in(game, fields)))


@routes.post("/solve/<any(generate, complete, best, reply):task>")
def set_up(task: str) -> Json:
    game, fields = asked()
    side = side_in(game, fields)
    nations = _nations_in_scope(game, fields, side)
    nations = opponents_of(game, nations) if task == "reply" else nations
    # A search that runs out of time still has its best setup to finish.
    search = seconds_for("SEARCH") if task in ("best", "reply") else None
    with long_job("setup", seconds_for("SOLVE") + (search or 0)):
        deployment = deploy(game, nations, afresh=task != "complete", search_seconds=search)
    return _proposed(propose_setup(game, side, deployment))


def _nations_in_scope(game: Game, fields: Fields, side: str) -> Sequence[str]:
    """None at all stands for every nation, as it does in `generate`."""
    scope = fields.required("scope", str)
    if scope == "all":
        return ()
    if scope == "side":
        nations = game.nations_of(side)
    elif scope in ("sheet", "nation"):
        nations = list(game.setup_of(side).nations) if scope == "sheet" else []
    else:
        raise malformed("scope")
    return nations or [fields.nation(game.scenario)]
