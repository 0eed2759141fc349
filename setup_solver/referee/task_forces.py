"""Judges a sheet whose task forces hide their ships, by trying in them the ships that could be there."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import NamedTuple

from setup_solver.game.errors import InputError
from setup_solver.game.rule import Selection
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Placement, Setup, TaskForce
from setup_solver.game.units import Unit, listing_order
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.wording import joined, with_article

Judge = Callable[[Setup], Report]
MOST_HIDING_PLACES = 100
_NAS, _DESTROYER = Unit("NAS"), Unit("DD")
_LIGHT_SHIPS = (Unit("CA", 2), _DESTROYER)
# Enough to meet any minimum, where the scenario does not say what a navy has.
_ANY_NAVY = {_DESTROYER: 50, Unit("CA", 2): 25, Unit("BB", 3): 16, Unit("CV", 3): 16, Unit("submarine"): 50}


class _Trial(NamedTuple):
    """A setup with a ship tried in a task force, all that is found on it, and what that ship causes."""

    setup: Setup
    report: Report
    caused: Report


def hidden_forces(setup: Setup) -> list[TaskForce]:
    """One hidden task force for each nation and place."""
    found = {(force.nation, force.place): force for force in reversed(setup.task_forces) if force.hidden}
    if len(found) > MOST_HIDING_PLACES:
        raise InputError(f"Hidden task forces can lie in at most {MOST_HIDING_PLACES} places.")
    return list(reversed(found.values()))


def report_with_hidden_ships(scenario: Scenario, setup: Setup, judge: Judge) -> Report:
    """What `judge` finds, less whatever the hidden ships could mend, and what their places break."""
    visible, by_nation = judge(setup), defaultdict(list)
    for force in hidden_forces(setup):
        by_nation[force.nation].append(force)

    def left_after(unseen: Mapping[str, Counter[Unit]]) -> Report:
        left = visible
        for one_each in zip_longest(*by_nation.values()):
            filled = _with_ships(setup, {force: unseen[force.nation] for force in one_each if force})
            left = _unmended(left, judge(filled))
        return left

    known = {nation: _unseen(scenario, setup, nation, built_since=False) for nation in by_nation}
    possible = {nation: _unseen(scenario, setup, nation) for nation in by_nation}
    report = left_after(possible)
    if known != possible:
        doubt = "Only hidden ships beyond the known forces could mend this."
        needs_more = (each for each in _faults_in(left_after(known)) if each not in _faults_in(report))
        report += Report(
            undecided=tuple(replace(each, message=f"{each.message} {doubt}") for each in needs_more)
        )
    mended = [each for each in visible.violations if each not in report.violations]
    report += Report(
        not_checked=tuple(map(_met_in_hiding, (each for each in mended if each.kind != "forces")))
    )
    for forces in by_nation.values():
        report += _needed_ship_faults(scenario, setup, forces[0], mended, visible, judge)
        if len(forces) == 1:
            report += _whole_fleet_faults(scenario, setup, forces[0], visible, judge)
    return report + hiding_place_report(scenario, setup, judge, _faults_in(report))


def hiding_place_report(
    scenario: Scenario, setup: Setup, judge: Judge, reported: Sequence[Finding] = ()
) -> Report:
    """Whether each hidden task force may lie where it does, and that its ships were not seen."""
    hidden = hidden_forces(setup)
    if not hidden:
        return Report()
    named = (f"{force.name} in {_title(scenario, force)}" for force in setup.task_forces if force.hidden)
    message = f"The hidden ships of {joined(named, most=8)}."
    lines = tuple(force.line for force in hidden if force.line)
    places = tuple(force.place for force in hidden)
    report = Report(not_checked=(Finding("hidden-ships", "forces", (), message, lines=lines, places=places),))
    visible = judge(setup)
    # The task forces so far, each with a ship that may lie there.
    manned = _Trial(setup, visible, Report())
    beside = (force for force in setup.task_forces if force.hidden and force not in hidden)
    for force in (*hidden, *islice(beside, MOST_HIDING_PLACES)):
        if any(force.line in each.lines and force.place in each.places for each in reported):
            continue
        trial = _with_one_ship(scenario, manned.setup, force, manned.report, judge)
        if not _faults_in(trial.caused):
            manned = trial
            continue
        alone = trial if manned.setup is setup else _with_one_ship(scenario, setup, force, visible, judge)
        report += alone.caused if _faults_in(alone.caused) else Report(undecided=(_crowded(scenario, force),))
    return report


def _title(scenario: Scenario, force: TaskForce) -> str:
    place = scenario.board.places.get(force.place)
    return with_article(place.title if place else force.place)


def _unseen(scenario: Scenario, setup: Setup, nation: str, built_since: bool = True) -> Counter[Unit]:
    """Every ship that the nation may have in hiding, and the naval air that those carriers can hold.

    With `built_since`, also those that a major power may have added to its known forces.
    """
    forces = scenario.forces[nation]
    pool = Counter(forces.at_start)
    if not scenario.at_setup:
        pool = forces.arrived_by(int(scenario.facts["turn"] or 1)) + Counter(forces.producible)
    grows = built_since and not scenario.at_setup and scenario.nations[nation].status == "major"
    possible = _ANY_NAVY | dict.fromkeys(scenario.nations[nation].ships, 1)
    pool |= Counter({unit: count for unit, count in possible.items() if grows or not forces.knows_all(unit)})
    left = pool - setup.units_of(nation) - setup.unbuilt_of(nation)
    ships = Counter({unit: count for unit, count in left.items() if unit.branch == "naval"})
    decks = sum(unit.factor * count for unit, count in ships.items() if unit.matches("carrier"))
    # Squadrons that the forces do not require would only take the decks from those on show.
    required = (Counter(forces.at_start) - setup.units_of(nation))[_NAS]
    return ships + Counter({_NAS: min(decks, required)})


def _with_ships(setup: Setup, ships: Mapping[TaskForce, Mapping[Unit, int]]) -> Setup:
    added = (
        Placement(force.nation, unit, force.place, count, force.line)
        for force, units in ships.items()
        for unit, count in units.items()
    )
    return replace(setup, placements=(*setup.placements, *added))


def _faults_in(report: Report) -> tuple[Finding, ...]:
    return report.violations + report.undecided


def _is_short(finding: Finding) -> bool:
    return finding.min is not None and (finding.have or 0) < finding.min


def _unmended(report: Report, filled: Report) -> Report:
    """The findings that remain, as they are or with other numbers, once the task forces are full."""
    after = {*_faults_in(filled), *filled.due}
    changed = after - {*_faults_in(report), *report.due}

    def remains(finding: Finding) -> bool:
        if finding in after:
            return True
        same_rule = [each for each in changed if each.rule == finding.rule]
        if _is_short(finding):
            short = [each for each in same_rule if _is_short(each) and each.nation == finding.nation]
            # One rule compares every kind of unit with the forces.
            return any(each.min == finding.min or each.kind != "forces" for each in short)
        return any(set(each.places) & set(finding.places) for each in same_rule)

    kept = {key: tuple(filter(remains, getattr(report, key))) for key in ("violations", "undecided", "due")}
    return replace(report, violations=kept["violations"], undecided=kept["undecided"], due=kept["due"])


def _caused(force: TaskForce, before: Report, after: Report, preface: str) -> Report:
    """The limits that ships tried in a task force exceed in its place, and that held without them."""
    known = {(each.rule, place) for each in before.violations for place in each.places}

    def new(findings: Sequence[Finding]) -> tuple[Finding, ...]:
        return tuple(
            replace(each, message=f"{preface} {each.message}")
            for each in findings
            if force.place in each.places
            and each.kind != "forces"
            and not _is_short(each)
            and each not in before.undecided
            and (each.rule, force.place) not in known
        )

    return Report(violations=new(after.violations), undecided=new(after.undecided))


def _met_in_hiding(finding: Finding) -> Finding:
    return replace(finding, message=f"{finding.message} Hidden ships are taken to make that good.")


def _needed_ship_faults(
    scenario: Scenario,
    setup: Setup,
    force: TaskForce,
    mended: Sequence[Finding],
    visible: Report,
    judge: Judge,
) -> Report:
    """The ceilings that a navy exceeds once it has the light ships that its minimums need in hiding."""
    rules, needed = {rule.id: rule for rule in scenario.rules}, Counter[Unit]()
    for each in mended:
        chosen = rules[each.rule].selection if each.rule in rules else Selection()
        for ship in _LIGHT_SHIPS:
            if each.nation == force.nation and _is_short(each) and chosen.units == (ship.type,):
                lacking = (each.min or 0) - (each.have or 0)
                counters = -(-lacking // ship.factor) if chosen.measure == "factors" else lacking
                needed[ship] = max(needed[ship], counters)
    if not needed:
        return Report()
    preface = f"The hidden task forces must hold {scenario.nations[force.nation].listing(needed)}."
    known = {each.rule for each in visible.violations}
    return Report(
        violations=tuple(
            replace(each, message=f"{preface} {each.message}")
            for each in judge(_with_ships(setup, {force: needed})).violations
            if each.kind == "forces" and not _is_short(each) and each.rule not in known
        )
    )


def _whole_fleet_faults(
    scenario: Scenario, setup: Setup, force: TaskForce, visible: Report, judge: Judge
) -> Report:
    """At setup, a nation's only hiding place holds every At Start ship that the sheet does not show."""
    missing = Counter(scenario.forces[force.nation].at_start) - setup.units_of(force.nation)
    ships = {
        unit: count for unit, count in missing.items() if unit.branch == "naval" and not unit.info.optional
    }
    if not scenario.at_setup or not ships:
        return Report()
    preface = f"The ships that the sheet does not show can only be in {_title(scenario, force)}."
    return _caused(force, visible, judge(_with_ships(setup, {force: ships})), preface)


def _with_one_ship(
    scenario: Scenario, setup: Setup, force: TaskForce, before: Report, judge: Judge
) -> _Trial:
    """The ship that does least harm in the task force, of those that could be there."""
    # A ship beyond the known forces would be undecided in the open, and is no better for being hidden.
    ships = [
        unit for unit in _unseen(scenario, setup, force.nation, built_since=False) if unit.branch == "naval"
    ]
    preface = f"{force.name} is judged as if it held a single ship."
    trials = []
    for ship in _one_of_each_kind(ships or [_DESTROYER]):
        report = judge(tried := _with_ships(setup, {force: {ship: 1}}))
        trials.append(_Trial(tried, report, _caused(force, before, report, preface)))
        if not _faults_in(trials[-1].caused):
            break
    best = min(trials, key=lambda each: (len(each.caused.violations), len(each.caused.undecided)))
    return best if ships else best._replace(caused=best.caused + Report(undecided=(_empty(force),)))


def _one_of_each_kind(ships: Sequence[Unit]) -> Iterator[Unit]:
    """The smallest first, since it is the likeliest to fit."""
    kinds = {(unit.factor, unit.type): unit for unit in sorted(ships, key=listing_order)}
    return (kinds[key] for key in sorted(kinds))


def _empty(force: TaskForce) -> Finding:
    nation = with_article(force.nation)
    message = f"The sheet accounts for every known ship of {nation}, so none is left for {force.name}."
    return _shipless(force, message)


def _crowded(scenario: Scenario, force: TaskForce) -> Finding:
    message = (
        f"Once each other task force of {with_article(force.nation)} has a ship, we find none left that "
        f"may lie in {_title(scenario, force)} for {force.name}."
    )
    return _shipless(force, message)


def _shipless(force: TaskForce, message: str) -> Finding:
    lines = (force.line,) if force.line else ()
    return Finding(
        "empty-task-force", "forces", (), message, force.nation, lines=lines, places=(force.place,)
    )
