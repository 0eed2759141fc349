"""What each delayed Gathering Storm unit pays into the armor, infantry and air, and when (GS 4.13, 4.15)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from setup_solver.game.forces import UnitCounts
from setup_solver.game.units import Unit, units_from_table
from setup_solver.transition.pool.air import SQUADRONS_PER_FACTOR
from setup_solver.transition.pool.basis import UNIT_KINDS, Basis, is_converted, part_of
from setup_solver.transition.pool.ground import INFANTRY_1, INFANTRY_3, armor_rung


class Payment(NamedTuple):
    part: str
    turn: int
    # Armor units, infantry factors or air squadrons; below 0 for what a unit takes away.
    value: int
    exact: bool


def price(unit: Unit) -> int:
    return 1 if unit.type == "armor" else unit.brps() or 0


def worth(units: UnitCounts, part: str) -> int:
    return sum(
        price(unit) * count for unit, count in units.items() if is_converted(unit) and part_of(unit) == part
    )


def latest_turn(basis: Basis, unit: Unit) -> int:
    """When a counter arrives that was mobilized in the last turn before the war."""
    return basis.delay(basis.infantry_delay if unit == INFANTRY_3 else part_of(unit))


def payments(basis: Basis, delayed: UnitCounts) -> list[Payment]:
    """What the delayed Gathering Storm units bring after the war has begun."""
    found = []
    for kind in UNIT_KINDS:
        counts, turns = getattr(basis, kind), basis.mobilization_turns(kind)
        for index, turn in enumerate(turns or [0] * counts.delayed):
            for part, delay, value in _yields(basis, kind, counts.total - counts.delayed + index, delayed):
                found.append(Payment(part, turn + basis.delay(delay), value, bool(turns)))
    if basis.power == "Germany" and basis.state.choices.get("new_shipyard_air_delayed", basis.new_shipyards):
        # An end state does not date the shipyard, so its squadrons count only if the others fall short.
        paid = sum(each.value for each in found if each.part == "air" and each.turn >= 1)
        if worth(delayed, "air") - paid >= SQUADRONS_PER_FACTOR:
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
