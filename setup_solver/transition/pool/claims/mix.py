"""Searches for Gathering Storm units that give a claimed pool. It loads the solver."""

from __future__ import annotations

from dataclasses import replace

from setup_solver.game.forces import Forces
from setup_solver.game.power_state import Counts
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.choices.search import SolverLedger
from setup_solver.transition.pool.claims.target import Target
from setup_solver.transition.pool.conversion import by_state, convert, write_conversion
from setup_solver.transition.pool.ledger import ALLOWABLE, STATE_KEYS, Amount, Ledger, PlainLedger
from setup_solver.transition.pool.totals import counted_brps, terms

# No power's mobilizations pay for so many units of one type.
_MOST_UNITS = 60


def nearest_mix(basis: Basis, claim: Forces, target: Target) -> PlainLedger | None:
    """The conversion nearest to the claim, of any units that the end state could list; None if none can."""
    if basis.state.armor is None:
        basis = basis.with_units(armor=_claimed_armor(basis, claim))
    found = []
    # Whether more is to come changes the steps of a conversion, so each answer needs its own model.
    for waiting in sorted((False, True), reverse=bool(claim.all_delayed())):
        if nearest := _nearest(basis, target, counted_brps(basis, claim), waiting):
            if not target.distance(nearest):
                return nearest
            found.append(nearest)
    return min(found, key=target.distance, default=None)


def _claimed_armor(basis: Basis, claim: Forces) -> Counts:
    """Each Gathering Storm armor unit is one counter."""
    counts = [sum(n for unit, n in units.items() if unit.type == "armor") for units in by_state(claim)]
    counts[ALLOWABLE] = max(0, counts[ALLOWABLE] - sum(each.unit.type == "armor" for each in basis.grants))
    return Counts(*counts)


def open_counts(ledger: Ledger, kind: str, waiting: bool) -> Counts:
    counts: list[Amount] = [ledger.choose(f"{kind}_{state}", 0, _MOST_UNITS) for state in STATE_KEYS[:-1]]
    return Counts(counts[0], counts[1], ledger.choose(f"{kind}_delayed", 0, _MOST_UNITS) if waiting else 0)


def _nearest(basis: Basis, target: Target, total: int, waiting: bool) -> PlainLedger | None:
    ledger = SolverLedger(basis)
    unknown = [kind for kind in ("infantry", "air") if getattr(basis.state, kind) is None]
    if waiting and not unknown:
        return None
    units = {kind: open_counts(ledger, kind, waiting) for kind in unknown}
    if waiting:
        ledger.model.add(sum(each.delayed for each in units.values()) >= 1)
    ledger.basis = replace(basis.with_units(**units), assumes_more_to_come=waiting)
    write_conversion(ledger)
    ledger.model.add(sum(term.brps for term in terms(ledger, ledger.whole_pool())) == total)
    if ledger.impossible or not (result := ledger.least({"counters off": target.distance(ledger)})).found:
        return None
    found = {kind: Counts(*map(result.value_of, counts)) for kind, counts in units.items()}
    picks = {name: result.value_of(each) for name, each in ledger.variables.items()}
    return convert(basis.with_units(**found), picks)
