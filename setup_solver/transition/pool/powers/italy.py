"""GS 4.4."""

from __future__ import annotations

from collections.abc import Mapping

from setup_solver.game.units import Unit
from setup_solver.transition.pool.air import add_grants, air_unit_squadrons, form_axis_air
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.ground import LATEST_FIRST, add_ladder_armor, split_infantry, take
from setup_solver.transition.pool.ledger import AT_START, STATES, Amount, Ledger


def convert(basis: Basis, ledger: Ledger) -> None:
    add_ladder_armor(ledger, basis.armor)
    _add_infantry(basis, ledger)
    squadrons = air_unit_squadrons(ledger)
    add_grants(ledger, squadrons)
    form_axis_air(ledger, squadrons)


def _add_infantry(basis: Basis, ledger: Ledger) -> None:
    factors = [basis.rules["infantry_factors"] * count for count in basis.infantry]
    if cost := basis.rules["shipyard_infantry_cost"] * basis.new_shipyards:
        missing = take(ledger, factors, cost, LATEST_FIRST)
        ledger.forbid(missing, ["GS 4.45B"], "infantry factors to pay for its new shipyard")
        ledger.applied["infantry"] += ["GS 4.45B", "GS 4.15B"]
    stock: Mapping[Unit, Amount] | None = basis.state.infantry_counters
    for_ethiopia = basis.rules["ethiopia_infantry"] * ("Ethiopia" in basis.end_state.under_attack)
    for state in STATES:
        small = for_ethiopia if state == AT_START else 0
        formed = split_infantry(ledger, state, factors[state], stock, [basis.cite("infantry")], small)
        for unit, count in formed.items():
            ledger.add(state, unit, count)
        if stock is not None:
            stock = {unit: ledger.greater(0, stock.get(unit, 0) - count) for unit, count in formed.items()}
