"""The turns in which delayed units join a force pool (GS 4.13-4.15).

The conversion says which counters are delayed. Here each delayed Gathering Storm unit pays a value into
the armor, infantry or air in the turn that it arrives, and a counter is formed as soon as it is paid for.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from setup_solver.game.end_state import EUROPEAN_POWERS
from setup_solver.game.forces import Forces, UnitCounts
from setup_solver.game.nations import Nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit, units_from_table
from setup_solver.transition.pool.air import SQUADRON, SQUADRONS_PER_FACTOR
from setup_solver.transition.pool.basis import Basis, is_converted, part_of
from setup_solver.transition.pool.ground import INFANTRY_1, INFANTRY_3, armor_rung


@dataclass(frozen=True, slots=True)
class Arrival:
    """Units that become allowable builds."""

    nation: Nation
    # The turn of the war; None if nothing fixes one.
    turn: int | None
    units: UnitCounts
    # False: the end state does not say when they were mobilized, and this is the latest possible turn.
    exact: bool = True


class Payment(NamedTuple):
    part: str
    turn: int
    # Armor units, infantry factors or air squadrons; below 0 for what a unit takes away.
    value: int
    exact: bool


def price(unit: Unit) -> int:
    return 1 if unit.type == "armor" else unit.brps() or 0


def payments(basis: Basis, delayed: UnitCounts) -> list[Payment]:
    """What the delayed Gathering Storm units bring after the war has begun."""
    found = []
    for kind in ("armor", "infantry", "air"):
        counts, turns = getattr(basis, kind), basis.mobilization_turns(kind)
        for index, turn in enumerate(turns or [0] * counts.delayed):
            for part, delay, value in _yields(basis, kind, counts.total - counts.delayed + index, delayed):
                found.append(Payment(part, turn + basis.delay(delay), value, bool(turns)))
    if basis.power == "Germany" and basis.state.choices.get("new_shipyard_air_delayed", basis.new_shipyards):
        # An end state does not date the shipyard, so its squadrons count only if the others fall short.
        wanted = sum(price(unit) * count for unit, count in delayed.items() if part_of(unit) == "air")
        paid = sum(each.value for each in found if each.part == "air" and each.turn >= 1)
        if wanted - paid >= SQUADRONS_PER_FACTOR:
            found.append(Payment("air", basis.delay("air"), basis.rules["shipyards"]["squadrons"], False))
    return [each for each in found if each.turn >= 1]


def _yields(basis: Basis, kind: str, index: int, delayed: UnitCounts) -> Iterator[tuple[str, str, int]]:
    """The part, the kind of delay and the value of all that a power's unit number `index` gives."""
    rules = basis.rules
    if kind == "armor":
        yield "armor", "armor", 1
        yield from _armor_extras(basis, index, delayed)
    elif kind == "air" and index == 0 and "first_air" in rules:
        yield "air", "air", rules["first_air"]["squadrons"]
        yield "infantry", "infantry", rules["first_air"]["infantry"]
    elif kind == "air":
        yield "air", "air", rules["squadrons"]
    elif basis.power == "Britain":
        row = rules["infantry"][min(index, len(rules["infantry"]) - 1)]
        yield "infantry", basis.infantry_delay, INFANTRY_3.factor * row["units"]
        yield "air", "air", row["squadrons"]
    else:
        yield "infantry", "infantry", _infantry_factors(basis, index)


def _infantry_factors(basis: Basis, index: int) -> int:
    if basis.power == "Italy":
        return int(basis.rules["infantry_factors"])
    counters = basis.rules["infantry"]
    if basis.power == "Russia":
        if index >= counters["initial"]["count"] + counters["idle"]["count"]:
            return int(counters["civilian_factors"])
        counters = counters["idle"]["units"]
    return sum(unit.factor * count for unit, count in units_from_table(counters).items())


def _armor_extras(basis: Basis, index: int, delayed: UnitCounts) -> Iterator[tuple[str, str, int]]:
    """GS 4.15."""
    if basis.power == "Britain":
        rates = basis.rules["armor"]["squadrons"]
        yield "air", "air", rates["light"] if index < len(armor_rung(basis)["first"]) else -rates["heavy"]
    elif basis.power == "Germany":
        place = index - (basis.armor.total - basis.armor.delayed)
        light, medium = (delayed.get(Unit("armor", factor), 0) for factor in (2, 3))
        if place < light:
            choice = ("first_2_6_air", "second_2_6_air")[min(1, basis.armor.reserve + place)]
            takes_air = basis.state.choices.get(choice)
            # An open choice pays into both, and whichever is not taken is dropped as surplus.
            yield "infantry", "infantry", INFANTRY_1.factor + (0 if takes_air else INFANTRY_3.factor)
            yield "air", "air", 0 if takes_air == 0 else SQUADRONS_PER_FACTOR
        elif place < light + medium:
            yield from (("infantry", "infantry", 1), ("air", "air", 1))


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
    wanted = sum(price(unit) * count for unit, count in units.items())
    income = _income(paid, wanted)
    if not income:
        # Only a claim has counters that no listed unit pays for. They were mobilized before the war.
        for unit, count in units.items():
            delay = basis.infantry_delay if unit == INFANTRY_3 else part
            waits = unit == SQUADRON or basis.state.lists_units
            yield Arrival(basis.nation, None if waits else basis.delay(delay), {unit: count}, exact=False)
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
