"""Units that a power of unknown forces can hardly have gained by the end of a turn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EUROPEAN_POWERS
from setup_solver.game.rule import Rule
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.turns import SEASONS
from setup_solver.game.units import Unit
from setup_solver.referee.gaps import unknown_forces
from setup_solver.referee.off_board import Judge
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.known_units import garrison_units
from setup_solver.transition.switches import switched_off

_GROWN_SLOWLY = ("CA", "DD", "submarine", "specialized", "airborne", "air transport", "strategic bomber")


def growth_report(scenario: Scenario, setup: Setup, judge: Judge) -> Report:
    if scenario.at_setup:
        return Report()
    report = Report(not_checked=tuple(_beyond_any_start(scenario, setup, judge)))
    if scenario.compares_forces:
        report += Report(undecided=tuple(_on_the_slips(scenario, setup))) + _beyond_end_state(scenario, setup)
    return report


def _beyond_any_start(scenario: Scenario, setup: Setup, judge: Judge) -> Iterator[Finding]:
    """Unknown forces may grow in any turn, but early in the war a checker should know that they have."""
    unknown = set(unknown_forces(scenario, setup.nations)) & set(EUROPEAN_POWERS)
    if int(scenario.facts["turn"] or 1) > len(SEASONS) or not unknown:
        return
    ceilings = tuple(rule for rule in scenario.rules if _limits_a_start(rule))
    start = replace(scenario, facts={**scenario.facts, "moment": "setup"}, rules=ceilings)
    for each in judge(start, setup).violations:
        if each.nation in unknown:
            message = (
                f"{each.message} That limit is for setup; whether the rest was built since is not checked."
            )
            yield replace(each, message=message)


def _limits_a_start(rule: Rule) -> bool:
    """The ceilings on one power's total, its ships and its units from research."""
    if rule.each == "counter":
        # It brings in what an end state says of named ships.
        return True
    chosen = rule.selection
    of_one_power = len(chosen.nations) == 1 or rule.each == "nation"
    of_one_kind = len(chosen.units) == 1 and chosen.units[0] in _GROWN_SLOWLY
    return rule.yields_to_forces and of_one_power and (of_one_kind or chosen.measure == "brps")


def _on_the_slips(scenario: Scenario, setup: Setup) -> Iterator[Finding]:
    """Where the end state names every ship afloat, the rule on forces has this doubt already."""
    for power, state in scenario.end_state.powers.items() if scenario.end_state else ():
        building = {hull.ship.name for hull in state.under_construction if hull.ship.name}
        for each in setup.placements:
            if (
                each.nation == power
                and each.unit.name in building
                and not scenario.forces[power].knows_all(each.unit)
            ):
                message = (
                    f"The {each.unit.name} was under construction when war broke out, and we lack the rules "
                    "that say when it is launched. Once it is, move it to the end state's `launched`."
                )
                lines = (each.line,) if each.line else ()
                yield Finding(
                    "ship-unfinished",
                    "forces",
                    ("GS 4.822",),
                    message,
                    power,
                    lines=lines,
                    places=(each.place,),
                )


def _beyond_end_state(scenario: Scenario, setup: Setup) -> Report:
    """For a power whose end state does not list all its units: more than it can have by the turn."""
    state, turn, report = scenario.end_state, int(scenario.facts["turn"] or 1), Report()
    delays = load_table("pools")["delay"]
    for power in unknown_forces(scenario, setup.nations):
        if state is None or power not in state.powers or turn > delays["armor"]:
            continue
        # These load the solver.
        from setup_solver.transition.pool.basis import Basis, is_converted
        from setup_solver.transition.pool.claims.starting_force import can_have_by

        basis, listed = Basis(state, power).with_units(choices={}), garrison_units(scenario, power)
        units = Counter[Unit]()
        for unit, count in setup.units_of(power).items():
            if is_converted(unit) and not unit.is_oversized:
                units[unit.face_up] += count
        if all(n <= listed[unit] for unit, n in units.items()) or can_have_by(basis, units, turn):
            continue
        # What is mobilized in the war's first turn comes no sooner than this.
        early = turn <= delays["infantry"]
        since = "can only have been produced" if early else "may have been mobilized or produced"
        message = (
            f"{power} has more ground or air units than its end state gives by now. The rest {since} since."
        )
        lines = tuple(sorted({each.line for each in setup.placements if each.line and each.nation == power}))
        found = (basis.finding("claim", ["GS 4.13", basis.cite("total")], message, lines=lines),)
        report += Report(undecided=found) if early else Report(not_checked=found)
    return switched_off(report, scenario.disabled)
