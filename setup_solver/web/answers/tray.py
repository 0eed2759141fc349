"""A nation's tray."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from setup_solver.api import Nation, Unit
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.tray import required_count, spare_counters
from setup_solver.views.map.counters import Stack, counter_face, unit_key

# As many as one base holds (AWAW 18.12).
_AIR_HANDFUL = 5


def _factors_abroad(nation: Nation, unit: Unit, theater: str) -> str:
    label = nation.label(unit, theater)
    return f"{theater} {label.split()[0]}" if label != nation.label(unit) else ""


def tray_of(game: Game, nation: str, unplaced: Mapping[Unit, int], theaters: set[str]) -> dict[str, Any]:
    """`theaters` are the boards on which the nation keeps garrisons."""
    own = game.scenario.nations[nation]
    abroad = min(theaters - {own.theater}, default=own.theater)
    counters = [
        {
            "unit": unit_key(unit),
            "label": unit.name or own.label(unit),
            "abroad": _factors_abroad(own, unit, abroad),
            "face": counter_face(Stack(own, ((unit, 1),), own.theater)),
            "count": unplaced.get(unit),
            "single": bool(unit.name),
            "usual": min(unplaced.get(unit, 1), _AIR_HANDFUL if unit.branch == "air" else 1),
        }
        for unit in dict.fromkeys((*unplaced, *spare_counters(game, nation)))
    ]
    left = required_count(unplaced)
    note = f"{left} to place." if left else "Nothing is left to place."
    if not game.scenario.forces[nation].complete:
        note = "These forces are not known. Take what your card lists, or enter it under Scenario."
    aside = f"The {abroad} board prints other movement factors on the same units. They are in italics."
    return {"note": note, "aside": aside * any(each["abroad"] for each in counters), "counters": counters}
