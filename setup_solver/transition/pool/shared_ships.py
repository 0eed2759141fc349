"""The light ships from an alliance's research go to one partner or the other (GS 4.832)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from setup_solver.game.end_state import EndState
from setup_solver.game.forces import Forces
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit
from setup_solver.rules.findings import Finding, Report
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.conversion import power_forces
from setup_solver.transition.pool.navy import CA, DD, alliance_share, share_held

_LEADERS = ("Germany", "Britain")


class ShownForces(Forces):
    """Forces fitted to a whole setup, which therefore shows the power's share of those ships."""

    __slots__ = ()

    @classmethod
    def of(cls, forces: Forces) -> ShownForces:
        return cls(forces.at_start, forces.allowable, forces.delayed, forces.complete, forces.unlisted)


def shared_ships_report(scenario: Scenario, end_state: EndState) -> Report:
    leaders = (Basis(end_state, power) for power in _LEADERS)
    pairs = ((each, Basis(end_state, each.rules["partner"])) for each in leaders if any(alliance_share(each)))
    return sum((_alliance_report(scenario, pair) for pair in pairs), Report())


def _alliance_report(scenario: Scenario, pair: Sequence[Basis]) -> Report:
    forces = [scenario.forces.get(each.power) or Forces() for each in pair]
    shares, whole = list(map(share_held, pair, forces)), alliance_share(pair[0])
    shown = [isinstance(each, ShownForces) for each in forces]
    settled = [on_sheet or each.power in scenario.claims for on_sheet, each in zip(shown, pair, strict=True)]
    whole_navy = [
        on_sheet or (fixed and each.knows_all(CA) and each.knows_all(DD))
        for on_sheet, fixed, each in zip(shown, settled, forces, strict=True)
    ]
    results, in_all = sum(share.results for share in shares), sum(map(sum, shares))

    def finding(amount: str, advice: str = "") -> tuple[Finding]:
        both = f"{pair[0].power} and {pair[1].power} together"
        message = f"{both} have {amount} light ships than their research gives.{advice}"
        return (pair[0].finding("light-ships", ["GS 4.832", "GS 6.47"], message),)

    if (results > whole.results or in_all > sum(whole)) and all(map(any, shares)):
        if all(settled):
            return Report(violations=finding("more"))
        # A partner that is not on the sheet has them only by default, and can do without.
        if not any(shown):
            key = pair[0].key("choices.light_ship_results")
            return Report(undecided=finding("more", f" Say who has them with {key}."))
    elif all(whole_navy) and in_all < sum(whole):
        return Report(violations=finding("fewer", " One of them must set up each such ship."))
    return Report()


def _light_ships(forces: Forces) -> Counter[Unit]:
    return Counter({unit: count for unit, count in forces.at_start.items() if unit.matches("light ship")})


def settled_ships(scenario: Scenario, fitted: Mapping[str, Forces]) -> dict[str, Forces]:
    """New forces for each partner that must give way, as the other's share is no longer its default one."""
    state, result = scenario.end_state or EndState(), {}
    for leader in _LEADERS:
        pair = (leader, Basis(state, leader).rules["partner"])
        for taker, partner in (pair, pair[::-1]):
            if _light_ships(fitted[taker]) != _light_ships(scenario.forces[taker]):
                left = (
                    None
                    if partner in scenario.claims
                    else power_forces(state, partner, None, {taker: fitted[taker]})
                )
                if left:
                    others = Counter(fitted[partner].at_start) - _light_ships(fitted[partner])
                    result[partner] = replace(fitted[partner], at_start=dict(others + _light_ships(left)))
                break
    return result
