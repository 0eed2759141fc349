"""Judges each power's end state, and the pool that it claims."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.game.forces import Forces
from setup_solver.game.power_state import MOST_STEPS, RESEARCH_PROJECTS
from setup_solver.game.rule import Rule
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import Finding, Report
from setup_solver.transition.pool.basis import UNIT_KINDS, Basis, part_of
from setup_solver.transition.pool.choices.shared_ships import shared_ships_report
from setup_solver.transition.pool.claims.gaps import gaps, pool_not_checked
from setup_solver.transition.pool.claims.limits import ClaimLimits
from setup_solver.transition.pool.claims.ship_limits import ship_faults
from setup_solver.transition.pool.claims.target import Target, claim_target
from setup_solver.transition.pool.claims.timing import arrival_faults, date_faults, last_mobilization_report
from setup_solver.transition.pool.conversion import basis_for, default_conversion, forces_of
from setup_solver.transition.pool.ledger import STATE_NAMES, PlainLedger
from setup_solver.transition.pool.totals import total_findings
from setup_solver.transition.switches import stands, switched_off


@dataclass(frozen=True, slots=True)
class Judgment:
    basis: Basis
    report: Report
    # The conversion that gives the claim or comes nearest to it; the default one without a claim.
    conversion: PlainLedger | None = None
    gives_claim: bool = False


def nearest_legal(default: PlainLedger, target: Target | None) -> PlainLedger | None:
    if not default.faults and (target is None or target.distance(default) == 0):
        return default
    from setup_solver.transition.pool.choices.search import nearest_conversion  # Loads the solver.

    return nearest_conversion(default, target)


def _state_faults(basis: Basis) -> Iterator[Finding]:
    """What cannot have happened, whatever the units."""
    yield from date_faults(basis)
    state, rules = basis.state, basis.rules
    if state.mobilizations is not None:
        least, most = rules["factories"][0], basis.most_mobilizations
        cites = [basis.cite("total"), *rules.get("factory_cites", ())]
        what = "mobilizations, one for each of its factories"
        yield from basis.bound("mobilizations", cites, what, state.mobilizations, least, most)
    if state.shipyards is not None and (yards := rules.get("shipyards")):
        cites = [basis.cite("shipyards"), basis.cite("total")]
        yield from basis.bound(
            "shipyards", cites, "shipyards", state.shipyards, yards["initial"], yards["most"]
        )
    if state.purge_infantry and basis.excess_purges < 0:
        what = f"infantry from excess purge events at a purge level of {basis.end_state.purges}"
        yield from basis.bound("purge-infantry", ["GS 4.73E"], what, state.purge_infantry, most=0)


def _unit_faults(default: PlainLedger, forces: Forces) -> list[Finding]:
    """Why the listed units cannot have happened. Where something went unpaid, the total means nothing."""
    basis = default.basis
    unpaid = any(fault.rule == basis.rule_id("shortfall") for fault in default.faults)
    subject = f"The units that {basis.power} lists in its end state come to"
    total = list(total_findings(basis, forces, "end-state", subject))
    return default.impossible + ([] if unpaid else total)


def _mismatch(nearest: PlainLedger, target: Target, tried: str = "choices") -> Finding:
    basis = nearest.basis
    misses = [each for each in target.comparisons(nearest) if target.error(nearest, each)]
    parts = dict.fromkeys(part_of(miss.unit) for miss in misses)
    cites = [cite for part in parts for cite in (basis.cite(part), *nearest.applied[part])]
    if any(len({miss.states for miss in misses if miss.unit == each.unit}) > 1 for each in misses):
        cites += ["GS 4.21", "GS 4.22"]
    differences = "; ".join(
        f"{miss.given} {STATE_NAMES[miss.states[0]]} {basis.nation.label(miss.unit)}, not {miss.wanted}"
        for miss in misses
    )
    fixed = " that the scenario leaves open" if basis.state.choices else ""
    message = (
        f"No {tried}{fixed} give {basis.power}'s claimed pool. The nearest legal pool has {differences}."
    )
    return basis.finding("claim", cites, message, have=target.distance(nearest), max=0)


def _unsettled(found: PlainLedger, default: PlainLedger) -> Finding:
    changed = ", ".join(
        f"{each.key} = {each.value}" for each in found.choices if each.value != default.picks[each.name]
    )
    message = f"{found.basis.power}'s pool is legal only if further choices are fixed, such as {changed}."
    return found.basis.finding("choice", [], message)


def _judge_units(default: PlainLedger, usual: Forces, disabled: Sequence[Rule]) -> Judgment:
    basis, faults = default.basis, tuple(_unit_faults(default, usual))
    if any(stands(fault, disabled) for fault in faults):
        return Judgment(
            basis, Report(violations=(*faults, *default.faults)), None if basis.claim else default
        )
    judged = _judge_choices(default)
    return replace(judged, report=Report(violations=faults) + judged.report)


def _judge_choices(default: PlainLedger) -> Judgment:
    basis, claim = default.basis, default.basis.claim
    target = claim_target(basis, claim) if claim else None
    found = nearest_legal(default, target)
    if found is None:
        return Judgment(basis, Report(violations=tuple(default.faults)), None if claim else default)
    if target is None:
        undecided = (_unsettled(found, default),) if default.faults else ()
        return Judgment(basis, Report(undecided=undecided, rules_met=not undecided), found)
    if target.distance(found):
        return Judgment(basis, Report(violations=(_mismatch(found, target),), rules_met=1), found)
    return Judgment(basis, Report(rules_met=2), found, gives_claim=True)


def _judge_mix(basis: Basis, claim: Forces) -> Judgment:
    """A claim, where the end state does not list all the units behind it."""
    from setup_solver.transition.pool.claims.mix import nearest_mix  # Loads the solver.

    target, tried = claim_target(basis, claim), "Gathering Storm units and choices"
    found = nearest_mix(basis, claim, target)
    if found is None:
        message = f"No {tried} give a pool with the armor and the total of {basis.power}'s claim."
        cites = [basis.cite(part) for part in ("total", *UNIT_KINDS)]
        return Judgment(basis, Report(violations=(basis.finding("claim", cites, message),)))
    if target.distance(found):
        return Judgment(basis, Report(violations=(_mismatch(found, target, tried),)), found)
    return Judgment(basis, Report(rules_met=1), found, gives_claim=True)


def _claim_report(basis: Basis, claim: Forces) -> Report:
    total = tuple(total_findings(basis, claim, "total", f"{basis.power}'s force pool is worth"))
    limits = (
        *ClaimLimits(basis, claim).findings(),
        *ship_faults(basis, claim),
        *arrival_faults(basis, claim),
    )
    met = (basis.state.mobilizations is not None and not total) + (not limits)
    return Report(violations=total + limits, rules_met=met)


def _beyond_any_game(basis: Basis, claim: Forces) -> tuple[Finding, ...]:
    """For a power of which the end state says nothing: the maximums broken under the kindest research."""
    full = dict.fromkeys(RESEARCH_PROJECTS, MOST_STEPS)
    purged = basis.rules["infantry"]["purge_most"] if basis.power == "Russia" else None
    faults: list[tuple[Finding, ...]] = []
    for steps in range(MOST_STEPS, -1, -1):
        researched = basis.with_units(research=full | {"armor": steps}, purge_infantry=purged)
        found = _claim_report(researched, replace(claim, complete=False)).violations
        faults.append(tuple(each for each in found if each.max is not None and (each.have or 0) > each.max))
        if not faults[-1]:
            break
    return min(faults, key=len)


def judge_power(scenario: Scenario, end_state: EndState, power: str) -> Judgment:
    basis = basis_for(end_state, power, scenario.claims)
    state, claim = basis.state, basis.claim
    report = Report(violations=tuple(_state_faults(basis)))
    if claim and power not in end_state.powers:
        report += Report(violations=_beyond_any_game(basis, claim))
    if power not in end_state.powers or not (claim or state.lists_units):
        return Judgment(basis, report + Report(not_checked=(pool_not_checked(basis),)))
    report += _claim_report(basis, claim) if claim else Report()
    judged, judged_mix, forces = Judgment(basis, Report()), False, claim
    if state.lists_units:
        default = default_conversion(basis)
        usual = forces_of(default)
        judged = _judge_units(default, usual, scenario.disabled)
        forces = claim or (usual if judged.conversion is default else None)
    elif claim and claim.complete and state.mobilizations is not None and not report.violations:
        judged, judged_mix = _judge_mix(basis, claim), True
    forces = forces or (forces_of(judged.conversion) if judged.conversion else None)
    report += last_mobilization_report(basis, forces) if forces else Report()
    forces = forces or Forces()
    unchecked = Report(not_checked=tuple(gaps(basis, forces, judged_mix)))
    return replace(judged, report=report + judged.report + unchecked)


def whole_report(scenario: Scenario, end_state: EndState, judgments: Iterable[Judgment]) -> Report:
    report = sum((each.report for each in judgments), Report()) + shared_ships_report(scenario, end_state)
    return switched_off(report, scenario.disabled)


def pool_report(scenario: Scenario) -> Report:
    """What is wrong with the force pools of a scenario's end state, and what cannot be checked."""
    end_state = scenario.end_state
    if end_state is None:
        return Report()
    powers = [each for each in EUROPEAN_POWERS if each in end_state.powers or each in scenario.claims]
    return whole_report(scenario, end_state, (judge_power(scenario, end_state, power) for power in powers))
