"""Judges each power's end state, and the pool that it claims."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.game.forces import Forces
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit
from setup_solver.rules.findings import Finding, Report
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.conversion import basis_for, default_conversion, forces_of, part_of
from setup_solver.transition.pool.gaps import gaps, pool_not_checked
from setup_solver.transition.pool.ledger import STATE_NAMES, PlainLedger
from setup_solver.transition.pool.limits import ClaimLimits
from setup_solver.transition.pool.navy import alliance_share, share_held
from setup_solver.transition.pool.target import Target, claim_target, sheet_target
from setup_solver.transition.pool.totals import total_findings


@dataclass(frozen=True, slots=True)
class Judgment:
    basis: Basis
    report: Report
    # The conversion that gives the claim or comes nearest to it; the default one without a claim.
    conversion: PlainLedger | None = None
    gives_claim: bool = False


def _nearest(default: PlainLedger, target: Target | None) -> PlainLedger | None:
    if not default.faults and (target is None or target.distance(default) == 0):
        return default
    from setup_solver.transition.pool.search import nearest_conversion  # Loads the solver.

    return nearest_conversion(default, target)


def _factory_faults(basis: Basis) -> Iterator[Finding]:
    state, rules, done = basis.state, basis.rules, basis.end_state.aggressions
    if state.mobilizations is not None:
        least, most = rules["factories"]
        gained = rules.get("factories_from", ())
        most += sum(done is None or each in done for each in gained)
        cites = [basis.cite("total"), *rules.get("factory_cites", ())]
        what = "mobilizations, one for each of its factories"
        yield from basis.bound("mobilizations", cites, what, state.mobilizations, least, most)
    if state.shipyards is not None and (yards := rules.get("shipyards")):
        cites = [basis.cite("shipyards"), basis.cite("total")]
        yield from basis.bound(
            "shipyards", cites, "shipyards", state.shipyards, yards["initial"], yards["most"]
        )


def _unit_faults(default: PlainLedger) -> list[Finding]:
    """Why the listed units cannot have happened. Where something went unpaid, the total means nothing."""
    basis = default.basis
    unpaid = any(fault.rule.endswith("shortfall") for fault in default.faults)
    subject = f"The units that {basis.power} lists in its end state come to"
    total = list(total_findings(basis, forces_of(default), "end-state", subject))
    return default.impossible + ([] if unpaid else total)


def _mismatch(nearest: PlainLedger, target: Target) -> Finding:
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
        f"No choices{fixed} give {basis.power}'s claimed pool. The nearest legal pool has {differences}."
    )
    return basis.finding("claim", cites, message, have=target.distance(nearest), max=0)


def _unsettled(found: PlainLedger, default: PlainLedger) -> Finding:
    changed = ", ".join(
        f"{each.key} = {each.value}" for each in found.choices if each.value != default.picks[each.name]
    )
    message = f"{found.basis.power}'s pool is legal only if further choices are fixed, such as {changed}."
    return found.basis.finding("choice", [], message)


def _judge_units(basis: Basis) -> Judgment:
    default, claim = default_conversion(basis), basis.claim
    if faults := _unit_faults(default):
        return Judgment(basis, Report(violations=(*faults, *default.faults)), None if claim else default)
    target = claim_target(basis, claim) if claim else None
    found = _nearest(default, target)
    if found is None:
        return Judgment(basis, Report(violations=tuple(default.faults)), None if claim else default)
    if target is None:
        undecided = (_unsettled(found, default),) if default.faults else ()
        return Judgment(basis, Report(undecided=undecided, rules_met=not undecided), found)
    if target.distance(found):
        return Judgment(basis, Report(violations=(_mismatch(found, target),), rules_met=1), found)
    return Judgment(basis, Report(rules_met=2), found, gives_claim=True)


def judge_power(end_state: EndState, power: str, claims: Mapping[str, Forces]) -> Judgment:
    basis = basis_for(end_state, power, claims)
    state, claim = basis.state, basis.claim
    report = Report(violations=tuple(_factory_faults(basis)))
    if power not in end_state.powers or not (claim or state.lists_units):
        return Judgment(basis, report + Report(not_checked=(pool_not_checked(basis),)))
    if claim:
        total = tuple(total_findings(basis, claim, "total", f"{power}'s force pool is worth"))
        limits = tuple(ClaimLimits(basis, claim).findings())
        met = (state.mobilizations is not None and not total) + (not limits)
        report += Report(violations=total + limits, rules_met=met)
    judged = _judge_units(basis) if state.lists_units else Judgment(basis, Report())
    forces = claim or (forces_of(judged.conversion) if judged.conversion else Forces())
    return replace(judged, report=report + judged.report + Report(not_checked=tuple(gaps(basis, forces))))


def shared_ships_report(scenario: Scenario, end_state: EndState) -> Report:
    """Partners cannot both have the same light ships from research (GS 4.832)."""
    report = Report()
    for power in ("Germany", "Britain"):
        basis = Basis(end_state, power)
        pair = [basis, Basis(end_state, basis.rules["partner"])]
        shares = [share_held(each, scenario.forces.get(each.power) or Forces()) for each in pair]
        whole = alliance_share(basis)
        within = sum(share.results for share in shares) <= whole.results and sum(map(sum, shares)) <= sum(
            whole
        )
        if within or not any(whole) or not all(map(any, shares)):
            continue
        message = f"{power} and {pair[1].power} together have more light ships than their research gives."
        if all(each.power in scenario.claims for each in pair):
            report += Report(violations=(basis.finding("light-ships", ["GS 4.832", "GS 6.47"], message),))
        else:
            message += f" Say who has them with {basis.key('choices.light_ship_results')}."
            report += Report(undecided=(basis.finding("light-ships", ["GS 4.832", "GS 6.47"], message),))
    return report


def pool_report(scenario: Scenario) -> Report:
    """What is wrong with the force pools of a scenario's end state, and what cannot be checked."""
    end_state = scenario.end_state
    if end_state is None:
        return Report()
    powers = [each for each in EUROPEAN_POWERS if each in end_state.powers or each in scenario.claims]
    reports = (judge_power(end_state, power, scenario.claims).report for power in powers)
    return sum(reports, Report()) + shared_ships_report(scenario, end_state)


def fit_forces(scenario: Scenario, nation: str, placed: Mapping[Unit, int], partial: bool = False) -> Forces:
    """The forces whose At Start units are nearest to those placed, among all that the player could choose.

    With `partial` they need only contain them. Claimed and listed forces leave nothing to choose.
    """
    forces, end_state = scenario.forces[nation], scenario.end_state
    if end_state is None or nation in scenario.claims or nation not in end_state.powers:
        return forces
    if not end_state.powers[nation].lists_units:
        return forces
    default = default_conversion(basis_for(end_state, nation, scenario.claims))
    if all(each.fixed or len(each.options) == 1 for each in default.choices) or _unit_faults(default):
        return forces
    found = _nearest(default, sheet_target(placed, scenario.at_setup, partial)) or default
    fitted = forces_of(found)
    return forces if fitted == forces else fitted
