"""Makes a player's force-pool choices to suit the units on a sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from setup_solver.game.forces import Forces
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.conversion import SHIP_KINDS, basis_for, default_conversion, forces_of
from setup_solver.transition.pool.judge import nearest_legal, unit_faults
from setup_solver.transition.pool.navy import CA, alliance_share, most_light_ships
from setup_solver.transition.pool.shared_ships import ShownForces
from setup_solver.transition.pool.target import sheet_target
from setup_solver.transition.switches import stands


def fit_forces(scenario: Scenario, nation: str, placed: Mapping[Unit, int], partial: bool = False) -> Forces:
    """The forces whose At Start units are nearest to those placed, among all that the player could choose.

    With `partial` they need only contain them. Claimed and listed forces leave nothing to choose.
    """
    forces, end_state = scenario.forces[nation], scenario.end_state
    if end_state is None or nation not in end_state.powers:
        return forces
    if nation in scenario.claims:
        return _with_light_ships(Basis(end_state, nation), forces, placed) if scenario.at_setup else forces
    if not end_state.powers[nation].lists_units:
        return forces
    shares_ships = any(alliance_share(Basis(end_state, nation)))
    if not shares_ships and _is_all_placed(forces, placed):
        return forces
    default = default_conversion(basis_for(end_state, nation, scenario.claims))
    settled = all(each.fixed or len(each.options) == 1 for each in default.choices)
    if settled or any(stands(fault, scenario.disabled) for fault in unit_faults(default)):
        return forces
    fitted = forces_of(nearest_legal(default, sheet_target(placed, scenario.at_setup, partial)) or default)
    if scenario.at_setup and not partial and shares_ships:
        return ShownForces.of(fitted)
    return forces if fitted == forces else fitted


def _is_all_placed(forces: Forces, placed: Mapping[Unit, int]) -> bool:
    units = {*forces.at_start, *placed}
    return all(
        forces.at_start.get(unit, 0) == placed.get(unit, 0) or unit.branch in ("base", "warfare")
        for unit in units
    )


def _with_light_ships(basis: Basis, claim: Forces, placed: Mapping[Unit, int]) -> Forces:
    """A claim that leaves out its light ships still has no more than GS 4.83 and 6.47 give."""
    shown = Counter({unit: count for unit, count in placed.items() if unit.matches("light ship")})
    most = most_light_ships(basis)
    if not claim.complete or claim.knows_all(CA) or shown <= most:
        return claim
    kinds = (kind for each in claim.unlisted for kind in (SHIP_KINDS if each == "naval" else [each]))
    unlisted = tuple(dict.fromkeys(kind for kind in kinds if kind != "light ship"))
    return replace(claim, at_start=dict(Counter(claim.at_start) | shown & most), unlisted=unlisted)
