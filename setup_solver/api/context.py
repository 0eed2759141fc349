"""What the public functions share: a scenario fitted to a sheet, and the nations that a job covers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.nations import find_nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.shapes import shown
from setup_solver.game.units import Unit
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.findings import Report
from setup_solver.rules.ruleset import Ruleset

# A player checks the same scenario and nations after every move, so the last few are kept.
_REMEMBERED = 8


def fitted(scenario: Scenario, setup: Setup, partial: bool = False) -> Scenario:
    """The scenario with the player's force-pool choices made as nearly as possible to suit the sheet."""
    if scenario.end_state is None:
        return scenario
    totals: dict[str, Counter[Unit]] = {name: Counter() for name in setup.nations}
    for each in setup.placements:
        totals[each.nation][each.unit] += each.counters
    powers = scenario.end_state.powers
    return _fitted(
        scenario, tuple((name, frozenset(totals[name].items())) for name in totals if name in powers), partial
    )


@lru_cache(maxsize=_REMEMBERED)
def _fitted(
    scenario: Scenario, totals: tuple[tuple[str, frozenset[tuple[Unit, int]]], ...], partial: bool
) -> Scenario:
    from setup_solver.transition.pool import fit_forces

    forces = {name: fit_forces(scenario, name, dict(sorted(units)), partial) for name, units in totals}
    if all(each is scenario.forces[name] for name, each in forces.items()):
        return scenario
    return replace(scenario, forces={**scenario.forces, **forces})


def workable(scenario: Scenario, setup: Setup, partial: bool = False) -> Scenario:
    """As `fitted`, but a power's partner also gives way over the light ships that they share."""
    suited = fitted(scenario, setup, partial)
    if suited is scenario:
        return suited
    from setup_solver.transition.pool.shared_ships import settled_ships

    settled = settled_ships(scenario, suited.forces)
    return replace(suited, forces={**suited.forces, **settled}) if settled else suited


@lru_cache(maxsize=_REMEMBERED)
def end_state_findings(scenario: Scenario) -> Report:
    """What `pool` and `opening` find wrong or cannot check."""
    if scenario.end_state is None:
        return Report()
    from setup_solver.transition.opening import end_state_report
    from setup_solver.transition.pool import pool_report

    return pool_report(scenario) + end_state_report(scenario)


def ruleset_for(scenario: Scenario, setup: Setup, others: Iterable[str] = ()) -> Ruleset:
    """The rules for the sheet's nations and any others."""
    stated = frozenset({each.place for each in setup.placements} - scenario.board.places.keys())
    wanted = {*setup.nations, *others}
    return _compiled(scenario, tuple(name for name in scenario.nations if name in wanted), stated)


_compiled = lru_cache(maxsize=_REMEMBERED)(compile_rules)


def nation_names(scenario: Scenario, names: Iterable[str] | str) -> list[str]:
    """The standard names of the nations that a user asked for."""
    found = {name: find_nation(name) for name in ([names] if isinstance(names, str) else names)}
    if unknown := [name for name, nation in found.items() if nation is None]:
        problems = (
            Problem(f"Unknown nation {shown(name)}.", suggestion=nearest(name, scenario.nations))
            for name in unknown
        )
        raise InputError(*problems)
    return [nation.name for nation in found.values() if nation]
