"""GS 4.3."""

from __future__ import annotations

from setup_solver.game.power_state import Counts
from setup_solver.game.units import Unit
from setup_solver.transition.pool.air import (
    SQUADRONS_PER_FACTOR,
    add_grants,
    air_unit_squadrons,
    form_axis_air,
)
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.ground import INFANTRY_1, INFANTRY_3, add_each, choose_arrived, take
from setup_solver.transition.pool.ledger import ALLOWABLE, AT_START, DELAYED, STATES, Amount, Ledger

ARMOR_2, ARMOR_3, ARMOR_4 = ARMOR = tuple(Unit("armor", factor) for factor in (2, 3, 4))


def most_4_6_armor(basis: Basis) -> int:
    """One for each step of armor research, from the first result to the second (GS 4.32C)."""
    steps, rules = basis.steps("armor"), basis.rules["armor"]
    return min(steps, int(rules["main"])) if steps >= rules["first_heavy_steps"] else 0


def least_3_6_armor(basis: Basis) -> int:
    """Those of the final twelve that cannot be a 4-6. All come before any 4-6 (GS 4.32E, G)."""
    return int(basis.rules["armor"]["main"]) - most_4_6_armor(basis)


def convert(basis: Basis, ledger: Ledger) -> None:
    squadrons = air_unit_squadrons(ledger)
    light = basis.armor._replace(active=0).first(basis.rules["armor"]["light"])
    ledger.add_by_state(ARMOR_2, light)
    medium = _add_main_armor(basis, ledger, light)
    # GS 4.15A: infantry arrives before air, and both arrive before the armor that brings them.
    infantry_arrived = choose_arrived(ledger, "armor", "infantry", light.delayed + medium[DELAYED])
    air_arrived = choose_arrived(ledger, "armor", "air", infantry_arrived)
    _add_light_extras(ledger, light, squadrons, infantry_arrived, air_arrived)
    _form_infantry(ledger, _arrivals(ledger, medium, infantry_arrived - light.delayed))
    for state, count in enumerate(_arrivals(ledger, medium, air_arrived - light.delayed)):
        squadrons[state] = squadrons[state] + count
    add_each(ledger, basis.infantry, basis.rules["infantry"])
    _add_shipyard_squadrons(basis, ledger, squadrons)
    add_grants(ledger, squadrons)
    form_axis_air(ledger, squadrons)
    for part, cites in (("infantry", ["GS 4.32F", "GS 4.36B"]), ("air", ["GS 4.32F", "GS 4.35B"])):
        ledger.applied[part] += ["GS 4.32A", *cites]
    for unit, count in basis.danzig_units.items():
        ledger.add(ALLOWABLE, unit, count)


def _add_main_armor(basis: Basis, ledger: Ledger, light: Counts) -> list[Amount]:
    """The 3-6 units come into play before the 4-6 units (GS 4.32E). Returns the 3-6 units in each state."""
    main = Counts(*(have - early for have, early in zip(basis.armor, light, strict=True)))
    limit = basis.rules["armor"]["main"]
    ledger.impossible += basis.bound("armor", ["GS 4.32G"], "3-6 and 4-6 armor units", main.total, most=limit)
    heavy: list[Amount] = list(main)
    chosen = ledger.choose("armor_3_6", min(main.total, least_3_6_armor(basis)), main.total)
    take(ledger, heavy, chosen, STATES)
    medium = [main[state] - heavy[state] for state in STATES]
    ledger.add_by_state(ARMOR_3, medium)
    ledger.add_by_state(ARMOR_4, heavy)
    return medium


def _arrivals(ledger: Ledger, counts: list[Amount], arrived: Amount) -> list[Amount]:
    early = ledger.greater(0, arrived)
    return [counts[AT_START], counts[ALLOWABLE] + early, counts[DELAYED] - early]


def _add_light_extras(
    ledger: Ledger, light: Counts, squadrons: list[Amount], infantry_arrived: Amount, air_arrived: Amount
) -> None:
    """Each 2-6 brings a 1-3, and either a 3-3 or three squadrons (GS 4.32A)."""
    for index, name in enumerate(("first_2_6_air", "second_2_6_air")):
        exists = int(index < light.total)
        takes_air = ledger.choose(name, 0, exists)
        infantry_here, air_here = (
            ledger.lesser(exists, ledger.greater(0, light.reserve + arrived - index))
            for arrived in (infantry_arrived, air_arrived)
        )
        threes_here = ledger.lesser(infantry_here, exists - takes_air)
        flights_here = ledger.lesser(air_here, takes_air)
        ledger.add_by_state(INFANTRY_1, (0, infantry_here, exists - infantry_here))
        ledger.add_by_state(INFANTRY_3, (0, threes_here, exists - takes_air - threes_here))
        squadrons[ALLOWABLE] = squadrons[ALLOWABLE] + SQUADRONS_PER_FACTOR * flights_here
        squadrons[DELAYED] = squadrons[DELAYED] + SQUADRONS_PER_FACTOR * (takes_air - flights_here)


def _form_infantry(ledger: Ledger, factors: list[Amount]) -> None:
    """The factors of the 3-6 units form 3-3 and 1-3 units (GS 4.32F); a remnant is unbuilt (GS 4.36B)."""
    size = INFANTRY_3.factor
    groups = ledger.quotient(factors[AT_START], size)
    at_start = ledger.choose("threes_at_start", 0, groups, groups)
    unbuilt = factors[ALLOWABLE] + factors[AT_START] - size * groups
    most = ledger.quotient(unbuilt, size)
    allowable = ledger.choose("threes_allowable", 0, most, most)
    spare = unbuilt - size * allowable
    # One or two spare factors may wait for a delayed one, to complete a 3-3.
    most = ledger.quotient(factors[DELAYED] + ledger.lesser(spare, size - 1), size)
    delayed = ledger.choose("threes_delayed", 0, most, ledger.quotient(factors[DELAYED], size))
    waiting = ledger.greater(0, size * delayed - factors[DELAYED])
    ledger.add_by_state(INFANTRY_3, (at_start, allowable, delayed))
    ones = (size * (groups - at_start), spare - waiting, factors[DELAYED] + waiting - size * delayed)
    ledger.add_by_state(INFANTRY_1, ones)


def _add_shipyard_squadrons(basis: Basis, ledger: Ledger, squadrons: list[Amount]) -> None:
    """GS 4.35B."""
    each = basis.rules["shipyards"]["squadrons"]
    delayed = each * ledger.choose("new_shipyard_air_delayed", 0, min(1, basis.new_shipyards))
    arrived = each * basis.counted_shipyards - delayed
    at_start = ledger.choose("shipyard_squadrons_at_start", 0, arrived)
    for state, count in enumerate((at_start, arrived - at_start, delayed)):
        squadrons[state] = squadrons[state] + count
