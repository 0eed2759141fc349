"""The light ships from an alliance's research go to one partner or the other (GS 4.832)."""

from __future__ import annotations

from collections.abc import Sequence

from setup_solver.game.end_state import EndState
from setup_solver.game.forces import Forces
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import Finding, Report
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.navy import alliance_share, share_held


class ShownForces(Forces):
    """Forces fitted to a whole setup, which therefore shows the power's share of those ships."""

    __slots__ = ()

    @classmethod
    def of(cls, forces: Forces) -> ShownForces:
        return cls(forces.at_start, forces.allowable, forces.delayed, forces.complete, forces.unlisted)


def shared_ships_report(scenario: Scenario, end_state: EndState) -> Report:
    leaders = (Basis(end_state, power) for power in ("Germany", "Britain"))
    pairs = ((each, Basis(end_state, each.rules["partner"])) for each in leaders if any(alliance_share(each)))
    return sum((_alliance_report(scenario, pair) for pair in pairs), Report())


def _alliance_report(scenario: Scenario, pair: Sequence[Basis]) -> Report:
    forces = [scenario.forces.get(each.power) or Forces() for each in pair]
    shares, whole = list(map(share_held, pair, forces)), alliance_share(pair[0])
    shown = [isinstance(each, ShownForces) for each in forces]
    settled = [on_sheet or each.power in scenario.claims for on_sheet, each in zip(shown, pair, strict=True)]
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
    elif all(shown) and in_all < sum(whole):
        return Report(violations=finding("fewer", " One of them must set up each such ship."))
    return Report()
