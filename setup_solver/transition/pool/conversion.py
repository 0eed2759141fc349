"""Works out a power's forces for one set of choices, without the solver."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from setup_solver.game.end_state import EndState
from setup_solver.game.forces import Forces
from setup_solver.game.units import Unit
from setup_solver.rules.stated_ceilings import replacements_held
from setup_solver.transition.pool.arrivals import dated
from setup_solver.transition.pool.basis import REPLACEMENT, Basis
from setup_solver.transition.pool.ledger import ALLOWABLE, AT_START, DELAYED, Ledger, PlainLedger
from setup_solver.transition.pool.navy import CA, add_light_ships, named_ships, warfare_units
from setup_solver.transition.pool.powers import CONVERSIONS
from setup_solver.transition.pool.totals import counted_brps, required_brps

SHIP_KINDS = ("named ship", "CA", "DD", "submarine", "ASW", "transport")


def by_state(forces: Forces) -> list[Counter[Unit]]:
    return [+Counter(forces.at_start), +Counter(forces.allowable), forces.all_delayed()]


def write_conversion(ledger: Ledger) -> None:
    CONVERSIONS[ledger.basis.power](ledger.basis, ledger)
    add_light_ships(ledger.basis, ledger)


def convert(basis: Basis, picks: Mapping[str, int] | None = None) -> PlainLedger:
    ledger = PlainLedger(basis, picks)
    write_conversion(ledger)
    return ledger


def default_conversion(basis: Basis) -> PlainLedger:
    """The default choices, changed one at a time for as long as that helps to honor the fixed ones."""
    best, changed = convert(basis), dict[str, int]()
    while best.gap and not best.impossible:
        changes = [{each.name: value} for each in best.choices if not each.fixed for value in each.options]
        trials = ((convert(basis, changed | change), change) for change in changes)
        better, change = min(trials, key=lambda trial: trial[0].gap, default=(best, {}))
        if better.gap >= best.gap:
            break
        best, changed = better, changed | change
    return best


def replacements(basis: Basis) -> list[int]:
    return replacements_held(basis.power, basis.state)


def _with_replacements(basis: Basis, forces: Forces) -> Forces:
    held = [Counter({REPLACEMENT: count}) for count in replacements(basis)]
    undated = Counter(forces.delayed.get(None, {})) + held[DELAYED]
    return replace(
        forces,
        at_start=dict(Counter(forces.at_start) + held[AT_START]),
        allowable=dict(Counter(forces.allowable) + held[ALLOWABLE]),
        delayed={**forces.delayed, None: dict(undated)} if undated else forces.delayed,
    )


def forces_of(ledger: PlainLedger) -> Forces:
    """A conversion's units, with the ships and replacements that no choice affects."""
    basis = ledger.basis
    at_start, allowable, delayed = (+Counter(units) for units in ledger.units)
    built, unbuilt = warfare_units(basis)
    keys = {"replacement": basis.state.replacements, "named ship": basis.state.launched}
    forces = Forces(
        at_start + named_ships(basis) + built,
        allowable + unbuilt,
        {None: dict(delayed)} if delayed else {},
        unlisted=tuple(selector for selector, given in keys.items() if given is None),
    )
    return dated(replace(basis, claims={}), _with_replacements(basis, forces))


def claimed_forces(basis: Basis, claim: Forces) -> Forces:
    """A claim may leave out any kind of ship, and the replacements, which no total counts."""
    pool = claim.whole_pool()
    # Cruisers that are only laid down (GS 4.831) say nothing of those afloat.
    shown = [unit for unit in pool if unit != CA or pool[CA] > claim.all_delayed()[CA]]
    left_out = tuple(kind for kind in SHIP_KINDS if not any(unit.matches(kind) for unit in shown))
    unlisted = ("naval", "warfare") if left_out == SHIP_KINDS else left_out
    if not pool[REPLACEMENT] and basis.state.replacements is None:
        unlisted += ("replacement",)
    forces = replace(claim, unlisted=tuple(dict.fromkeys(claim.unlisted + unlisted)))
    if basis.state.replacements and not pool[REPLACEMENT]:
        forces = _with_replacements(basis, forces)
    return dated(replace(basis, claims={basis.power: claim}), forces)


def _assumptions(basis: Basis) -> list[Basis]:
    """What else may have happened, where a key that changes the total is not given."""
    if basis.state.shipyards is None and "shipyards" in basis.rules:
        return [replace(basis, assumes_new_shipyard=True)]
    if basis.purge_infantry_unknown and basis.claim:
        most = basis.rules["infantry"]["purge_most"]
        return [replace(basis, assumed_purge_infantry=count + 1) for count in range(most)]
    return []


def basis_for(end_state: EndState, power: str, claims: Mapping[str, Forces]) -> Basis:
    """Assume the optional shipyard, or infantry from purges, only if that makes the total right."""
    basis = Basis(end_state, power, claims)
    for each in _assumptions(basis):
        converts = each.assumes_new_shipyard and each.state.lists_units
        forces = forces_of(convert(each)) if converts else each.claim
        if forces and counted_brps(each, forces) == required_brps(each):
            return each
    return basis
