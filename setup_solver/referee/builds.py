"""What has been built by the end of a turn: units that had to be, and units that hardly can have been."""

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
from setup_solver.rules.wording import with_article
from setup_solver.transition.calendar.american_builds import compulsory_builds
from setup_solver.transition.calendar.facts import pacific_start_turn
from setup_solver.transition.switches import switched_off

_UNITED_STATES = "United States"
_GROWN_SLOWLY = ("CA", "DD", "submarine", "specialized", "airborne", "air transport", "strategic bomber")


def build_report(scenario: Scenario, setup: Setup, found: Report, whole: bool, judge: Judge) -> Report:
    """`found` is the report so far, and `whole` says that the sheet is meant to show every unit."""
    if scenario.at_setup:
        return Report()
    report = Report(not_checked=(*_overdue(scenario, found), *_beyond_any_start(scenario, setup, judge)))
    if any(rule.each == "counter" for rule in scenario.rules):
        report += _american_builds(scenario, setup, whole)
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


def _overdue(scenario: Scenario, found: Report) -> Iterator[Finding]:
    """A garrison's missing units must be built as soon as possible, and no sheet shows when that was."""
    rules = {rule.id for rule in scenario.rules if rule.origin and rule.lacking == "due"}
    for name in dict.fromkeys(each.nation for each in found.due if each.rule in rules and each.nation):
        message = (
            f"Whether {with_article(name)} truly lacks the units that are due, and could not have built "
            "them by now. Ask how any At Start unit was lost."
        )
        yield Finding("overdue-builds", "garrison", (), message, name)


def _american_builds(scenario: Scenario, setup: Setup, whole: bool) -> Report:
    if _UNITED_STATES not in setup.nations:
        return Report()
    forces, nation = scenario.forces[_UNITED_STATES], scenario.nations[_UNITED_STATES]
    builds = compulsory_builds(forces, scenario.facts)
    missing = builds & (builds + Counter(forces.at_start) - setup.units_of(_UNITED_STATES))
    demand = "The United States must build its allowable units in Fall 1939"
    unbuilt = missing & setup.unbuilt_of(_UNITED_STATES)
    if unbuilt and scenario.facts["turn"] == pacific_start_turn(scenario.facts):
        listed = (each for each in setup.unbuilt if each.nation == _UNITED_STATES and each.unit in unbuilt)
        message = f"{demand}, and lists {nation.listing(unbuilt)} as unbuilt."
        lines = tuple(sorted({each.line for each in listed if each.line}))
        fault = Finding("us-builds", "forces", ("GS 10.24",), message, _UNITED_STATES, lines=lines)
        return Report(violations=(fault,))
    if not (unbuilt or (missing and whole)):
        return Report()
    message = f"{demand}. Whether it did: the board lacks {nation.listing(missing)}."
    return Report(not_checked=(Finding("us-builds", "forces", ("GS 10.24",), message, _UNITED_STATES),))
