"""The turns in which delayed units join a force pool (GS 4.13-4.15).

The conversion says which counters are delayed. Each is formed as soon as the payments cover it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from setup_solver.game.end_state import EUROPEAN_POWERS
from setup_solver.game.forces import Forces, UnitCounts
from setup_solver.game.nations import Nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit
from setup_solver.transition.pool.air import SQUADRON
from setup_solver.transition.pool.basis import Basis, is_converted, part_of
from setup_solver.transition.pool.payments import Payment, latest_turn, payments, price, worth


@dataclass(frozen=True, slots=True)
class Arrival:
    """Units that become allowable builds."""

    nation: Nation
    # The turn of the war; None if nothing fixes one.
    turn: int | None
    units: UnitCounts
    # False: the end state does not say when they were mobilized, and this is the latest possible turn.
    exact: bool = True


def _income(paid: list[Payment], wanted: int) -> dict[int, int]:
    """The value that arrives in each turn. Losses come out of what arrives with or before them (GS 4.15B)."""
    income = Counter[int]()
    for each in paid:
        income[each.turn] += max(0, each.value)
    turns = sorted(income)

    def remove(amount: int, order: list[int]) -> None:
        for turn in order:
            taken = min(amount, income[turn], income.total() - wanted)
            if taken > 0:
                income[turn], amount = income[turn] - taken, amount - taken

    for each in paid:
        remove(-each.value, [turn for turn in reversed(turns) if turn <= each.turn])
    # Taking any other surplus from the earliest turns never has a counter arrive too soon.
    remove(income.total(), turns)
    return {turn: income[turn] for turn in turns if income[turn]}


def _part_arrivals(basis: Basis, part: str, units: Counter[Unit], paid: list[Payment]) -> Iterator[Arrival]:
    wanted = worth(units, part)
    income = _income(paid, wanted)
    if not income:
        # Only a claim has counters that no listed unit pays for. They were mobilized before the war.
        for unit, count in units.items():
            waits = unit == SQUADRON or basis.state.lists_units
            yield Arrival(
                basis.nation, None if waits else latest_turn(basis, unit), {unit: count}, exact=False
            )
        return
    # What the payments do not cover was carried over from before the war (GS 4.14).
    held, exact = wanted - sum(income.values()), all(each.exact for each in paid if each.value)
    if left_over := units.pop(SQUADRON, 0):
        yield Arrival(basis.nation, None, {SQUADRON: left_over}, exact=False)
    # Armor comes in the order of its ladder, and otherwise the largest counter that is paid for.
    order = sorted(units, key=lambda unit: unit.factor if part == "armor" else -price(unit))
    for turn, value in income.items():
        held += value
        for unit in order:
            if count := min(units[unit], held // max(1, price(unit))):
                held, units[unit] = held - count * price(unit), units[unit] - count
                yield Arrival(basis.nation, turn, {unit: count}, exact)


def arrivals(basis: Basis, delayed: UnitCounts) -> list[Arrival]:
    """A turn for each of a power's delayed counters."""
    paid = payments(basis, delayed)
    parts: dict[str, Counter[Unit]] = defaultdict(Counter)
    found = []
    for unit, count in delayed.items():
        if is_converted(unit):
            parts[part_of(unit)][unit] = count
        else:
            found.append(Arrival(basis.nation, None, {unit: count}, exact=False))
    for part, units in parts.items():
        found += _part_arrivals(basis, part, units, [each for each in paid if each.part == part])
    return _merged(found)


def _merged(found: list[Arrival]) -> list[Arrival]:
    groups: dict[tuple[int | None, bool], Counter[Unit]] = defaultdict(Counter)
    for each in found:
        groups[each.turn, each.exact].update(each.units)
    order = sorted(groups, key=lambda key: (key[0] is None, key[0], not key[1]))
    return [Arrival(found[0].nation, turn, dict(groups[turn, exact]), exact) for turn, exact in order]


def _as_listed(nation: Nation, delayed: Mapping[int | None, UnitCounts]) -> list[Arrival]:
    return _merged(
        [Arrival(nation, turn, units, turn is not None) for turn, units in delayed.items() if units]
    )


def pool_arrivals(basis: Basis, forces: Forces) -> list[Arrival]:
    """The arrivals of a converted or claimed pool. Any turns that a claim gives stand."""
    if basis.claim and any(turn is not None for turn in basis.claim.delayed):
        return _as_listed(basis.nation, forces.delayed)
    return arrivals(basis, forces.all_delayed())


def dated(basis: Basis, forces: Forces) -> Forces:
    """The forces, with each delayed unit under the turn by which it has certainly arrived."""
    delayed: dict[int | None, Counter[Unit]] = defaultdict(Counter)
    for each in pool_arrivals(basis, forces):
        delayed[each.turn].update(each.units)
    return replace(forces, delayed={turn: dict(units) for turn, units in delayed.items()})


def arrivals_of(scenario: Scenario, nation: str) -> list[Arrival]:
    """Any nation's arrivals."""
    state, forces = scenario.end_state, scenario.forces[nation]
    if state and nation in EUROPEAN_POWERS and nation in state.powers:
        return pool_arrivals(Basis(state, nation, scenario.claims), forces)
    return _as_listed(scenario.nations[nation], forces.delayed)
