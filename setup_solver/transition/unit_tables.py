"""Units as the JSON of pools, the calendar and the opening position lists them."""

from __future__ import annotations

from setup_solver.game.forces import UnitCounts
from setup_solver.game.nations import Nation
from setup_solver.game.units import listing_order


def unit_table(nation: Nation, units: UnitCounts) -> dict[str, int]:
    return {
        f"{nation.label(unit)} {unit.name}".rstrip(): unit.written_count(units[unit])
        for unit in sorted(units, key=listing_order)
        if units[unit] > 0
    }
