"""Whether any Gathering Storm units give what a sheet sets up. It loads the solver."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from setup_solver.game.forces import UnitCounts
from setup_solver.game.power_state import Counts
from setup_solver.transition.pool.basis import UNIT_KINDS, Basis
from setup_solver.transition.pool.choices.search import SolverLedger
from setup_solver.transition.pool.claims.mix import open_counts
from setup_solver.transition.pool.conversion import write_conversion
from setup_solver.transition.pool.ledger import ALLOWABLE, AT_START
from setup_solver.transition.pool.totals import required_brps, terms

# No power's pool holds more armor.
_MOST_ARMOR = 16


def can_start_with(basis: Basis, units: UnitCounts, all_its_armor: bool = False, exact: bool = False) -> bool:
    """Whether these ground and air units can be At Start.

    With `all_its_armor`, beside no other armor. With `exact`, in a pool that is worth no less than its total.
    """
    shown = sum(count for unit, count in units.items() if unit.type == "armor")
    return any(
        _gives(replace(basis.with_units(armor=armor), assumes_new_shipyard=new_yard), units, exact)
        for armor, new_yard in product(_armor_counts(basis), _new_yards(basis))
        if armor.active == shown or (armor.active > shown and not all_its_armor)
    )


def can_have_by(basis: Basis, units: UnitCounts, turn: int) -> bool:
    """Whether these ground and air units can be in the pool by a turn, with no mobilization in the war."""
    arrived = {kind: _arrived(basis, kind, turn) for kind in UNIT_KINDS if getattr(basis.state, kind)}
    basis = basis.with_units(**arrived, mobilized={})
    shown = sum(count for unit, count in units.items() if unit.type == "armor")
    granted = sum(each.unit.type == "armor" for each in basis.grants)
    # Only Germany's first two reserve units convert to other counters than active ones do.
    counts = (each for each in _armor_counts(basis) if basis.state.armor or each.reserve <= 2)
    return any(
        _gives(
            replace(basis.with_units(armor=armor), assumes_new_shipyard=new_yard), units, False, built=True
        )
        for armor, new_yard in product(counts, _new_yards(basis))
        if armor.active + armor.reserve + granted >= shown
    )


def _arrived(basis: Basis, kind: str, turn: int) -> Counts:
    """A delayed unit counts as in reserve, unless its date shows that it is still to come."""
    counts, delay = getattr(basis, kind), basis.delay(kind)
    waiting = sum(made + delay > turn for made in basis.mobilization_turns(kind))
    return Counts(counts.active, counts.reserve + counts.delayed - waiting, waiting)


def _new_yards(basis: Basis) -> tuple[bool, ...]:
    return (False, True) if basis.state.shipyards is None and "shipyards" in basis.rules else (False,)


def _armor_counts(basis: Basis) -> Iterator[Counts]:
    """Delayed units add nothing At Start that reserve ones would not."""
    if basis.state.armor is not None:
        yield basis.state.armor
        return
    for reserve in range(_MOST_ARMOR + 1):
        yield from (Counts(active, reserve) for active in range(_MOST_ARMOR + 1 - reserve))


def _gives(basis: Basis, units: UnitCounts, exact: bool, built: bool = False) -> bool:
    """With `built`, allowable builds count as well as At Start units."""
    fullest = basis.with_units(mobilizations=basis.state.mobilizations or basis.most_mobilizations)
    # Russia's mobilizations also fix its least infantry, so an unknown number of them stays unknown.
    basis = basis if "before_civilian" in basis.rules else fullest
    ledger = SolverLedger(basis)
    unknown = [kind for kind in ("infantry", "air") if getattr(basis.state, kind) is None]
    ledger.basis = basis.with_units(**{kind: open_counts(ledger, kind, False) for kind in unknown})
    write_conversion(ledger)
    given = {unit: ledger.count(unit, [AT_START, ALLOWABLE] if built else [AT_START]) for unit in units}
    if ledger.impossible or any(isinstance(given[unit], int) and given[unit] < units[unit] for unit in units):
        return False
    for unit, count in units.items():
        ledger.model.add(given[unit] >= count)
    worth = sum(term.brps for term in terms(ledger, ledger.whole_pool()))
    required = required_brps(fullest) or 0
    ledger.model.add(worth == required if exact else worth <= required)
    return ledger.least({"nothing": 0}).found
