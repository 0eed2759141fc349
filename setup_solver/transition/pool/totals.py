"""The BRP value of a force pool, and the value that it must have (GS 4.36, 4.46, 4.56, 4.66, 4.75)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from setup_solver.game.forces import Forces
from setup_solver.game.units import Unit, listing_order, units_from_table
from setup_solver.rules.findings import Finding
from setup_solver.transition.pool.basis import Basis, pool_table
from setup_solver.transition.pool.ground import INFANTRY_2, INFANTRY_3
from setup_solver.transition.pool.ledger import Amount, Ledger, PlainLedger
from setup_solver.transition.pool.powers import russia


class WorkingLine(NamedTuple):
    """An amount in the working of a pool's BRP total."""

    label: str
    brps: Amount
    cite: str


# Its name in the first release.
Term = WorkingLine


def required_brps(basis: Basis) -> int | None:
    if basis.state.mobilizations is None:
        return None
    danzig = sum((unit.brps() or 0) * count for unit, count in basis.danzig_units.items())
    return int(basis.rules["rate"]) * basis.state.mobilizations + danzig


def requirement(basis: Basis) -> str:
    """How the required total comes about, in words."""
    danzig = ", and the units for Danzig" if basis.danzig_units else ""
    return f"{basis.rules['rate']} for each of {basis.state.mobilizations} mobilizations{danzig}"


def terms(ledger: Ledger, pool: Mapping[Unit, Amount]) -> Iterator[WorkingLine]:
    """Every counter at its face value, and then what the rules leave out or add."""
    basis = ledger.basis
    cite, label = basis.cite("total"), basis.nation.label
    counted = Counter(grant.unit for grant in basis.grants if grant.counted)
    counted[Unit("strategic bomber")] += basis.rules.get("starting_bombers", 0)
    free = Counter(grant.unit for grant in basis.grants if not grant.counted)
    for unit in sorted(pool, key=listing_order):
        value, count = unit.brps() or 0, pool[unit]
        yield WorkingLine(label(unit), value * count, cite)
        if any(map(unit.matches, basis.rules.get("never_counted", ()))):
            yield WorkingLine(f"{label(unit)}, not counted", -value * count, cite)
        elif unit in free:
            given = ledger.lesser(free[unit], ledger.greater(0, count - counted[unit]))
            yield WorkingLine(f"{label(unit)} from research, not counted", -value * given, cite)
        elif unit == Unit("armor", basis.rules["armor"].get("upgrade", 0)):
            yield WorkingLine(f"upgrades to {label(unit)}, not counted", -(unit.info.brps or 0) * count, cite)
    purged = ledger.lesser(basis.purge_infantry, pool.get(INFANTRY_3, 0))
    yield WorkingLine(
        "infantry from excess purges, not counted", -(INFANTRY_3.brps() or 0) * purged, "GS 4.73E"
    )
    yield WorkingLine("shipbuilding points", pool_table()["shipyard_brps"] * basis.counted_shipyards, cite)
    removed = basis.maginot_factors - basis.maginot_factors % INFANTRY_2.factor
    yield WorkingLine("infantry removed for the Maginot Line", removed, "GS 4.65")


def working(basis: Basis, forces: Forces) -> tuple[WorkingLine, ...]:
    pool = forces.whole_pool()
    lines = [term for term in terms(PlainLedger(basis), pool) if term.brps]
    if deferred := unlisted_factors(basis, forces):
        lines.append(WorkingLine("infantry factors deferred for 5-6 armor", deferred, "GS 4.73D"))
    return tuple(lines)


def unlisted_factors(basis: Basis, forces: Forces) -> int:
    """Deferred Russian infantry factors, which have no counter, if a claim leaves them out."""
    if basis.power != "Russia":
        return 0
    pool = forces.whole_pool()
    deferred = russia.deferred_factors(basis, pool[russia.ARMOR_5])
    listed = sum(term.brps for term in terms(PlainLedger(basis), pool))
    return deferred if listed + deferred == required_brps(basis) else 0


def counted_brps(basis: Basis, forces: Forces) -> int:
    return sum(term.brps for term in working(basis, forces))


def _beyond_every_total(basis: Basis, have: int, rule: str, subject: str) -> Iterator[Finding]:
    """Without the number of mobilizations, a pool is still worth no more than all of them pay for."""
    # A key that is not given may excuse the units for Danzig, or infantry from excess purges.
    danzig = units_from_table(basis.rules.get("danzig", {}))
    purged = basis.rules.get("infantry", {}) if basis.state.purge_infantry is None else {}
    most = basis.rules["rate"] * basis.most_mobilizations + sum(
        (unit.brps() or 0) * n for unit, n in danzig.items()
    )
    most += INFANTRY_3.factor * purged["purge_most"] if "purge_most" in purged else 0
    if have > most:
        message = f"{subject} {have} BRPs, and even full mobilization allows only {most}."
        yield basis.finding(rule, [basis.cite("total")], message, have=have, max=most)


def total_findings(basis: Basis, forces: Forces, rule: str, subject: str) -> Iterator[Finding]:
    """Incomplete forces can only be too large."""
    have, required = counted_brps(basis, forces), required_brps(basis)
    if required is None:
        yield from _beyond_every_total(basis, have, rule, subject)
    if required is None or have == required or (have < required and not forces.complete):
        return
    amount = f"{abs(have - required)} too {'many' if have > required else 'few'}"
    message = f"{subject} {have} BRPs, {amount}: the total must be {required} ({requirement(basis)})."
    if have > required and "purge_most" in basis.rules.get("infantry", ()):
        message += f" Infantry from excess purges is free once {basis.key('purge_infantry')} gives it."
    cites = [basis.cite("total"), *(["GS 4.65"] if basis.maginot_factors else [])]
    yield basis.finding(rule, cites, message, have=have, min=required, max=required)
