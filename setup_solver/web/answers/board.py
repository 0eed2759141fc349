"""What the page needs once for each scenario: the empty map, the facts and the names of places."""

from __future__ import annotations

from typing import Any

from setup_solver.api.workbench.facts import facts_of
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.ground import homes_of
from setup_solver.api.workbench.names import factors_by_key, ship_types
from setup_solver.views.map import draw_map


def board_of(game: Game) -> dict[str, Any]:
    scenario = game.scenario
    return {
        "key": game.scenario_key,
        "source": scenario.source,
        "about": scenario.description,
        "map": draw_map(scenario, crop=False),
        "facts": list(facts_of(scenario)),
        "ships": ship_types(),
        "factors": factors_by_key(),
        "homes": homes_of(scenario),
        "places": sorted(name for name in scenario.board.spellings if not name[-1].isdigit()),
    }
