"""The light ships from an alliance's research go to one partner or the other (GS 4.832)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from setup_solver.game.end_state import EndState
from setup_solver.game.forces import Forces, Kind, Quota
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit
from setup_solver.rules.findings import Finding, Report
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.navy import (
    CA,
    DD,
    alliance_share,
    basic_light_ships,
    light_ship_options,
    share_held,
)

_LEADERS = ("Germany", "Britain")
_LIGHT_SHIPS = (CA, DD)


class LightShipChoices:
    """Implements `PoolChoices`: every way in which a power and any partner can divide their light ships.

    A claim that leaves out a kind of light ship still has no more of it than these give.
    """

    cites = ("GS 4.83", "GS 4.832", "GS 6.47")

    def __init__(self, powers: Sequence[Basis], forces: Mapping[str, Forces]) -> None:
        self._forces = {each.power: forces[each.power] for each in powers if each.power in forces}
        self._claimed = {each.power for each in powers if each.claim}
        ways = list(_divisions(powers))
        self._ways = [way for way in ways if self._suits_claims(way)] or ways

    def _suits_claims(self, way: Mapping[Kind, int]) -> bool:
        return all(
            way[name, unit] == forces.at_start.get(unit, 0) + forces.allowable.get(unit, 0)
            for name, forces in self._forces.items()
            for unit in _LIGHT_SHIPS
            if name in self._claimed and forces.knows_all(unit)
        )

    def allows(self, shown: Mapping[Kind, int]) -> bool:
        """Whether some division gives at least these light ships. Where none exists, `pool` objects."""
        fits = (all(shown.get(kind, 0) <= count for kind, count in way.items()) for way in self._ways)
        return not self._ways or any(fits)

    def bounds(self, turn: int | None) -> Mapping[Kind, tuple[int, int]]:
        found = {}
        for (name, forces), unit in product(self._forces.items() if self._ways else (), _LIGHT_SHIPS):
            numbers = {way[name, unit] for way in self._ways}
            if name in self._claimed:
                is_open = turn is None and forces.complete and not forces.knows_all(unit)
            else:
                is_open = numbers != {forces.at_start.get(unit, 0)}
            if is_open:
                found[name, unit] = (min(numbers), max(numbers))
        return found

    def add_to(self, model: Any, turn: int | None) -> Mapping[Kind, Any]:
        taken = [model.new_bool_var("") for _ in self._ways]
        model.add_exactly_one(taken)
        pairs = list(zip(self._ways, taken, strict=True))
        return {kind: sum(way[kind] * flag for way, flag in pairs) for kind in self.bounds(turn)}

    def nearest(
        self, shown: Mapping[Kind, int], exact: Collection[Kind], turn: int | None
    ) -> dict[Kind, int]:
        def distance(way: Mapping[Kind, int]) -> tuple[int, int]:
            misses = (
                max(have - way[kind], way[kind] - have if kind in exact else 0)
                for kind, have in shown.items()
            )
            changes = (
                abs(way[name, unit] - self._forces[name].at_start.get(unit, 0)) for name, unit in shown
            )
            return sum(misses), sum(changes)

        return min(self._ways, key=distance)

    def left_for(self, quotas: Sequence[Quota]) -> list[tuple[int, int]]:
        held = [
            [sum(way[kind] * n for kind, n in each.weights.items()) for each in quotas] for way in self._ways
        ]
        shortages = [
            sum(max(each.amount - has, 0) for each, has in zip(quotas, row, strict=True)) for row in held
        ]
        best = [row for row, shortage in zip(held, shortages, strict=True) if shortage == min(shortages)]
        return [(min(column), max(column)) for column in zip(*best, strict=True)]


def _divisions(powers: Sequence[Basis]) -> Iterator[dict[Kind, int]]:
    whole = sum(map(basic_light_ships, powers), alliance_share(powers[0]).ships())
    for navies in product(*map(light_ship_options, powers)):
        if sum(navies, Counter[Unit]()) == +whole:
            pairs = zip(powers, navies, strict=True)
            yield {(each.power, unit): navy[unit] for each, navy in pairs for unit in _LIGHT_SHIPS}


def shared_ships_report(scenario: Scenario, end_state: EndState) -> Report:
    """Whether the partners' claims and fixed choices divide the ships between them."""
    leaders = (Basis(end_state, power) for power in _LEADERS)
    pairs = ((each, Basis(end_state, each.rules["partner"])) for each in leaders if any(alliance_share(each)))
    return sum((_alliance_report(scenario, pair) for pair in pairs), Report())


def _alliance_report(scenario: Scenario, pair: Sequence[Basis]) -> Report:
    forces = [scenario.forces.get(each.power) or Forces() for each in pair]
    shares, whole = list(map(share_held, pair, forces)), alliance_share(pair[0])
    claimed = all(each.power in scenario.claims for each in pair)
    results, in_all = sum(share.results for share in shares), sum(map(sum, shares))

    def finding(amount: str, advice: str = "") -> tuple[Finding]:
        both = f"{pair[0].power} and {pair[1].power} together"
        message = f"{both} have {amount} light ships than their research gives.{advice}"
        return (pair[0].finding("light-ships", ["GS 4.832", "GS 6.47"], message),)

    if (results > whole.results or in_all > sum(whole)) and all(map(any, shares)):
        if claimed:
            return Report(violations=finding("more"))
        key = pair[0].key("choices.light_ship_results")
        return Report(undecided=finding("more", f" Say who has them with {key}."))
    if claimed and all(each.knows_all(CA) and each.knows_all(DD) for each in forces) and in_all < sum(whole):
        return Report(violations=finding("fewer", " One of them must set up each such ship."))
    return Report()
