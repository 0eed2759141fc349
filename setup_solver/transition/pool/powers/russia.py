"""GS 4.7."""

from __future__ import annotations

from setup_solver.game.power_state import Counts
from setup_solver.game.units import Unit, units_from_table
from setup_solver.transition.pool.air import add_grants, air_unit_squadrons, form_army_air
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.ground import (
    INFANTRY_1,
    INFANTRY_3,
    LATEST_FIRST,
    add_each,
    add_ladder_armor,
    armor_rung,
    earliest,
    require,
    split_infantry,
    take,
)
from setup_solver.transition.pool.ledger import (
    ALLOWABLE,
    AT_START,
    DELAYED,
    STATE_KEYS,
    STATES,
    Amount,
    Ledger,
)

ARMOR_4, ARMOR_5 = Unit("armor", 4), Unit("armor", 5)


def mobilizations(basis: Basis) -> int:
    """As given, or else the most that Russia can make."""
    made = basis.state.mobilizations
    return int(basis.rules["factories"][1]) if made is None else made


def civilian_factories(basis: Basis) -> int:
    return max(0, mobilizations(basis) - int(basis.rules["before_civilian"]))


def idle_factories(basis: Basis) -> int:
    return max(0, mobilizations(basis) - civilian_factories(basis) - int(basis.rules["factories"][0]))


def allows_5_6_armor(basis: Basis) -> bool:
    return bool(basis.steps("armor") >= basis.rules["armor"]["heavy_steps"])


def deferred_factors(basis: Basis, heavy_units: int) -> int:
    """The infantry factors that so many 5-6 units leave short of a whole 3-3 (GS 4.73D)."""
    return int(-basis.rules["armor"]["heavy_infantry_cost"] * heavy_units % INFANTRY_3.factor)


def convert(basis: Basis, ledger: Ledger) -> None:
    initial, idle = (basis.rules["infantry"][group] for group in ("initial", "idle"))
    later_armor = basis.armor.after(len(armor_rung(basis)["first"]))
    first, later = earliest(ledger, basis.infantry, initial["count"])
    from_idle, civilian = earliest(ledger, later, idle["count"])
    _check_units(basis, ledger, later_armor, civilian)
    add_ladder_armor(ledger, basis.armor)
    heavy = _upgrade_armor(basis, ledger, later_armor)
    _add_initial_infantry(basis, ledger, first.active)
    add_each(ledger, from_idle, idle["units"])
    _add_civilian_infantry(basis, ledger, civilian, heavy)
    ledger.add(ALLOWABLE, INFANTRY_3, basis.purge_infantry)
    squadrons = air_unit_squadrons(ledger)
    add_grants(ledger, squadrons)
    form_army_air(ledger, squadrons)


def _check_units(basis: Basis, ledger: Ledger, later_armor: Counts, civilian: Counts) -> None:
    infantry, initial = basis.infantry, basis.rules["infantry"]["initial"]["count"]
    arrived = infantry.active + infantry.reserve
    require(ledger, "infantry", ["GS 4.73A"], "infantry units active or in reserve", arrived, least=initial)
    # Every mobilization after the fifth brings one infantry unit.
    most = initial + idle_factories(basis) + civilian_factories(basis)
    least, what = 0 if basis.state.mobilizations is None else most, "infantry units for its mobilizations"
    require(ledger, "infantry", ["GS 4.73B"], what, infantry.total, least, most)
    later, what = later_armor.total, "armor units beyond the eighth, one for each civilian factory mobilized"
    require(ledger, "armor", ["GS 4.72B"], what, later, most=civilian_factories(basis))
    what = "infantry units beyond the eighth, one for each armor unit beyond the eighth"
    require(ledger, "infantry", ["GS 4.73D", "GS 4.72E"], what, civilian.total, later, later)


def _upgrade_armor(basis: Basis, ledger: Ledger, later: Counts) -> Amount:
    """GS 4.72C. Returns the number of 5-6 units."""
    allowed = later if allows_5_6_armor(basis) else Counts()
    heavy = [ledger.choose(f"armor_5_6_{STATE_KEYS[state]}", 0, allowed[state]) for state in STATES]
    ledger.add_by_state(ARMOR_5, heavy)
    ledger.add_by_state(ARMOR_4, heavy, -1)
    return sum(heavy)


def _add_initial_infantry(basis: Basis, ledger: Ledger, active: Amount) -> None:
    """GS 4.73A gives these counters only as a sum, so the player says which are in reserve."""
    rules = basis.rules["infantry"]["initial"]
    stock, (small, large) = units_from_table(rules["units"]), rules["factors"]
    whole = sum(unit.factor * count for unit, count in stock.items())
    reserve = rules["count"] - active
    least = ledger.greater(small * reserve, whole - large * active)
    most = ledger.lesser(large * reserve, whole - small * active)
    unbuilt = split_infantry(
        ledger, ALLOWABLE, ledger.choose("unbuilt_factors", least, most), stock, ["GS 4.73A"]
    )
    for unit, count in stock.items():
        ledger.add_by_state(unit, (count - unbuilt[unit], unbuilt[unit]))


def _add_civilian_infantry(basis: Basis, ledger: Ledger, units: Counts, heavy: Amount) -> None:
    """GS 4.72E, 4.73D. Factors short of a 3-3 wait, and are listed as 1-3 units."""
    factors = [basis.rules["infantry"]["civilian_factors"] * count for count in units]
    take(ledger, factors, basis.rules["armor"]["heavy_infantry_cost"] * heavy, LATEST_FIRST)
    threes = [ledger.quotient(each, INFANTRY_3.factor) for each in factors]
    ledger.add_by_state(INFANTRY_3, threes)
    left = [factors[state] - INFANTRY_3.factor * threes[state] for state in STATES]
    arrived = left[AT_START] + left[ALLOWABLE]
    chosen = ledger.choose("deferred_factors_allowable", 0, ledger.lesser(1, arrived))
    allowable = ledger.lesser(arrived, INFANTRY_3.factor * chosen)
    ledger.add_by_state(INFANTRY_1, (0, allowable, left[DELAYED] + arrived - allowable))
    ledger.applied["infantry"] += (
        ["GS 4.72E", "GS 4.15B"] if basis.armor.total > len(armor_rung(basis)["first"]) else []
    )
