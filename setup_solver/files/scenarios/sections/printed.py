"""The `[printed]` table: figures on the mapboard and the counter sheets, which the rule texts lack."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from setup_solver.files.scenarios.layers import Layer, Problems, merged
from setup_solver.files.units.lists import read_units
from setup_solver.game.data import load_table
from setup_solver.game.errors import InputError
from setup_solver.game.nations import shipped_nations
from setup_solver.game.units import EUROPE


class Printed:
    def __init__(self, layers: Sequence[Layer], problems: Problems) -> None:
        table = merged((layer for layer in layers if layer.is_sound("printed")), "printed")
        self._brps: Mapping[str, int] = table.get("brps", {})
        self._infantry: str = table.get("italian_infantry", "")
        if fault := _infantry_fault(self._infantry):
            last = next(layer for layer in reversed(layers) if layer.get("printed", "italian_infantry"))
            problems.at(last, ("printed", "italian_infantry"), *fault)
            self._infantry = ""

    def end_state_keys(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """What these figures add to an end state. They bring in no power that it leaves out."""
        areas = load_table("printed")
        keys: dict[str, Any] = {power.lower(): {} for power in areas["colonies"]}
        for power, colonies in areas["colonies"].items():
            if all(name in self._brps for name in colonies):
                keys[power.lower()]["colony_brps"] = sum(self._brps[name] for name in colonies)
        if self._infantry.strip():
            keys["italy"]["infantry_counters"] = self._infantry
        keys = {power: table for power, table in keys.items() if isinstance(given.get(power), dict)}
        conquests = {name: self._brps[name] for name in areas["conquests"]["Italy"] if name in self._brps}
        return keys | ({"conquest_brps": conquests} if conquests else {})


def _infantry_fault(text: str) -> tuple[str, str | None] | None:
    try:
        units = read_units(text, shipped_nations()["Italy"], EUROPE)
    except InputError as error:
        return error.problems[0].message, error.problems[0].suggestion
    return None if all(unit.matches("infantry") for unit, _ in units) else ("may list only infantry.", None)
