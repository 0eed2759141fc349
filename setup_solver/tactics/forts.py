"""The fortified hexsides that a scenario starts with (GS 6.54, 7.51)."""

from __future__ import annotations

from collections.abc import Iterable

from setup_solver.game.data import load_table
from setup_solver.game.scenario import Scenario

Forts = dict[tuple[str, str], str]


def fortified_sides(scenario: Scenario) -> Forts:
    """`fortification` or `fortress`, by the hex protected and the hex faced."""
    table, state, terrain = load_table("defenses"), scenario.end_state, scenario.terrain
    line, maginot, wall = table["maginot_line"], scenario.combat.maginot_line, scenario.combat.west_wall
    if maginot is None:
        maginot = state.steps("maginot_line", "France") if state else len(line)
    if wall is None:
        wall = state.steps("west_wall", "Germany", "Italy") if state else 0
    extension = table["maginot_extension"][: max(maginot - len(line), 0)]
    forts = _built([*line, *extension, *table["west_wall"][:wall]], "fortification")
    forts |= _built(line[:maginot], "fortress")
    if scenario.control.get("Sudetenland") != "Germany":
        for name in table["czech_forts"]:
            faced = (each for each in terrain.neighbors(name) if terrain.hexes[each].country == "Germany")
            forts |= {(name, each): "fortification" for each in faced}
    return {side: kind for side, kind in (forts | dict(terrain.forts)).items() if kind != "none"}


def _built(sides: Iterable[str], kind: str) -> Forts:
    return {(protected, faced): kind for protected, _, faced in (side.partition("/") for side in sides)}
