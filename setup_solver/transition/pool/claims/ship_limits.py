"""The ships and strategic warfare units that a claim may list (GS 4.8, 4.9). It may leave out any kind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from setup_solver.game.forces import Forces
from setup_solver.game.units import Unit
from setup_solver.rules.findings import Finding
from setup_solver.rules.stated_ceilings import ships_not_launched
from setup_solver.transition.pool.basis import Basis, pool_table
from setup_solver.transition.pool.navy import CA, DD, light_ship_options, named_ships, warfare_units

_LIGHT_CITES = ("GS 4.83", "GS 6.47")


def ship_faults(basis: Basis, claim: Forces) -> Iterator[Finding]:
    """A claim that may lack units is held only to the maximums."""
    yield from _light_ships(basis, claim)
    yield from _named_ships(basis, claim)
    yield from _warfare_units(basis, claim)


def _light_ships(basis: Basis, claim: Forces) -> Iterator[Finding]:
    held = claim.whole_pool()
    # Delayed cruisers may be those that GS 4.831 lets a power lay down.
    held[CA] -= claim.all_delayed()[CA]
    listed, options, faults = (
        [unit for unit in (CA, DD) if held[unit]],
        light_ship_options(basis),
        list[Finding](),
    )
    for unit in listed:
        counts, what = [unit.written_count(each[unit]) for each in options], f"{unit.type} factors"
        have, least = unit.written_count(held[unit]), min(counts) * claim.knows_all(unit)
        faults += basis.bound("light-ships", _LIGHT_CITES, what, have, least, max(counts))
        unbuilt = unit.written_count(held[unit] - claim.at_start.get(unit, 0))
        faults += basis.bound("light-ships", ["GS 4.83", "GS 4.832"], f"unbuilt {what}", unbuilt, most=0)
    known = list(filter(claim.knows_all, listed))
    if not faults and not any(all(held[unit] == each[unit] for unit in known) for each in options):
        lists = " or ".join(f"({basis.nation.listing(each)})" for each in options)
        have_now = basis.nation.listing({unit: held[unit] for unit in known})
        message = f"{basis.power}'s light ships must be {lists}, and it lists {have_now}."
        faults.append(basis.finding("light-ships", [*_LIGHT_CITES, "GS 4.832"], message))
    yield from faults


def _named_ships(basis: Basis, claim: Forces) -> Iterator[Finding]:
    for name in ships_not_launched(basis.nation, basis.state):
        if any(unit.matches(name) for unit in claim.at_start):
            message = (
                f"{basis.power} lists the {name} At Start, but by its end state that ship is not launched."
            )
            yield basis.finding("named-ships", ["GS 4.82"], message)
    if basis.state.launched is None:
        return

    def by_size(units: Iterator[Unit]) -> Counter[Unit]:
        return Counter(unit._replace(name="") for unit in units if unit.info.named)

    given = by_size(named_ships(basis).elements())
    for ship, count in by_size(Counter(claim.at_start).elements()).items():
        what = f"{basis.nation.label(ship)} At Start, with those in {basis.key('launched')}"
        yield from basis.bound("named-ships", ["GS 4.82"], what, count, most=given[ship])


def _warfare_units(basis: Basis, claim: Forces) -> Iterator[Finding]:
    (built, unbuilt), pool = warfare_units(basis), claim.whole_pool()
    for name, rules in pool_table()["warfare"].items():
        unit = Unit(name)
        exact = bool(pool[unit]) and claim.knows_all(unit)
        tests = (
            (f"{name} factors, built and unbuilt", pool[unit], built[unit] + unbuilt[unit]),
            (f"built {name} factors", claim.at_start.get(unit, 0), built[unit]),
        )
        faults = [
            fault
            for what, have, due in tests
            for fault in basis.bound("warfare", rules["cites"], what, have, due * exact, due)
        ]
        yield from faults[:1]
