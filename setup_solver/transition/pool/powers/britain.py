"""GS 4.5."""

from __future__ import annotations

from setup_solver.game.units import Unit
from setup_solver.transition.pool.air import (
    BOMBER,
    SQUADRONS_PER_FACTOR,
    add_grants,
    air_unit_squadrons,
    form_factors,
    form_unbuilt_air,
)
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.ground import (
    INFANTRY_3,
    add_first_air_infantry,
    add_ladder_armor,
    armor_rung,
    choose_arrived,
    earliest,
    require,
    take,
)
from setup_solver.transition.pool.ledger import ALLOWABLE, AT_START, DELAYED, STATES, Amount, Ledger

# The totals of GS 4.56 make each mobilization three units or shipyards.
_UNITS_PER_MOBILIZATION = 3


def specialized_units(basis: Basis) -> int:
    """GS 6.53A."""
    return min(basis.results("specialized_units"), int(basis.rules["specialized_units"]))


def most_infantry_units(basis: Basis) -> int:
    """The second Gathering Storm infantry unit comes only with the last mobilization (GS 4.53B)."""
    made, units = basis.state.mobilizations, len(basis.rules["infantry"])
    return units if made is None or made >= basis.rules["factories"][1] else units - 1


def convert(basis: Basis, ledger: Ledger) -> None:
    add_ladder_armor(ledger, basis.armor)
    squadrons = air_unit_squadrons(ledger)
    _add_infantry(basis, ledger, squadrons)
    mobilizations = _mobilizations(basis)
    extra = ledger.greater(0, mobilizations - basis.infantry.total)
    at_start = ledger.choose("extra_squadrons_at_start", 0, extra, extra)
    squadrons[AT_START] = squadrons[AT_START] + at_start
    squadrons[ALLOWABLE] = squadrons[ALLOWABLE] + extra - at_start
    _adjust_for_armor(basis, ledger, squadrons)
    add_grants(ledger, squadrons)
    _form_air(basis, ledger, squadrons, fully_mobilized=mobilizations >= basis.rules["factories"][1])
    _add_specialized_units(basis, ledger)


def _mobilizations(basis: Basis) -> int:
    """As given, or else as many as pay for the units."""
    if basis.state.mobilizations is not None:
        return basis.state.mobilizations
    units = basis.armor.total + basis.infantry.total + basis.air.total + basis.counted_shipyards
    return -(-units // _UNITS_PER_MOBILIZATION)


def _add_infantry(basis: Basis, ledger: Ledger, squadrons: list[Amount]) -> None:
    what, yields = "Gathering Storm infantry units", basis.rules["infantry"]
    arrived = basis.infantry.active + basis.infantry.reserve
    require(ledger, "infantry", ["GS 4.53A"], f"{what} active or in reserve", arrived, least=1)
    what += " at this stage of its mobilization"
    require(ledger, "infantry", ["GS 4.53B"], what, basis.infantry.total, most=most_infantry_units(basis))
    for counts, row in zip(earliest(ledger, basis.infantry, 1), yields, strict=True):
        ledger.add_by_state(INFANTRY_3, counts, row["units"])
        for state in STATES:
            squadrons[state] = squadrons[state] + row["squadrons"] * counts[state]
    add_first_air_infantry(ledger)


def _adjust_for_armor(basis: Basis, ledger: Ledger, squadrons: list[Amount]) -> None:
    """GS 4.54B."""
    ladder, rates = len(armor_rung(basis)["first"]), basis.rules["armor"]["squadrons"]
    light, heavy = basis.armor.first(ladder), basis.armor.after(ladder)
    arrived = choose_arrived(ledger, "armor", "air", light.delayed)
    for state, count in enumerate((light.active, light.reserve + arrived, light.delayed - arrived)):
        squadrons[state] = squadrons[state] + rates["light"] * count
    # GS 4.15B spares air that was mobilized after the armor unit, and an end state does not say which was.
    lost = rates["heavy"] * heavy.total
    least = ledger.lesser(squadrons[DELAYED], rates["heavy"] * heavy.delayed)
    from_delayed = ledger.choose(
        "squadrons_lost_from_delayed", least, ledger.lesser(squadrons[DELAYED], lost), lost
    )
    squadrons[DELAYED] = squadrons[DELAYED] - from_delayed
    missing = take(ledger, squadrons, lost - from_delayed, (ALLOWABLE, AT_START, DELAYED))
    ledger.forbid(missing, ["GS 4.54B"], "air squadrons to pay for its 4-5 armor")
    ledger.applied["air"] += ["GS 4.54B", "GS 4.15B"] if lost else []


def _form_air(basis: Basis, ledger: Ledger, squadrons: list[Amount], fully_mobilized: bool) -> None:
    """The bomber and the carriers' NAS are At Start whatever else is (GS 4.54C)."""
    bombers, needed = basis.rules["starting_bombers"], basis.carrier_nas
    missing = take(ledger, squadrons, SQUADRONS_PER_FACTOR * bombers + needed, STATES)
    ledger.forbid(missing, [basis.cite("nas")], "air squadrons for its strategic bomber and its CVLs")
    ledger.add(AT_START, BOMBER, bombers)
    active = squadrons[AT_START] + needed
    carried = form_factors(ledger, AT_START, active, ledger.choose("nas_at_start", needed, active))
    last_arrival = DELAYED if basis.has_delayed("air", "infantry") else ALLOWABLE
    form_unbuilt_air(ledger, squadrons, carried, closed_from=last_arrival if fully_mobilized else None)
    ledger.applied["air"].append(basis.cite("nas"))


def _add_specialized_units(basis: Basis, ledger: Ledger) -> None:
    left = specialized_units(basis)
    for name, unit in (("commandos", Unit("commando")), ("chindits", Unit("Chindit"))):
        chosen = ledger.choose(name, 0, left)
        ledger.add(ALLOWABLE, unit, chosen)
        left = left - chosen
    ledger.add(ALLOWABLE, Unit("airborne"), left)
