"""Dates, in an end state or a claim, that the mobilization delays rule out (GS 4.13)."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.forces import Forces
from setup_solver.game.turns import GameTurn
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.stated_ceilings import turns_played
from setup_solver.transition.pool.air import SQUADRON
from setup_solver.transition.pool.basis import (
    UNIT_KINDS,
    Basis,
    is_converted,
    part_of,
    pool_table,
)
from setup_solver.transition.pool.payments import latest_turn, payments, worth


def date_faults(basis: Basis) -> Iterator[Finding]:
    """Units mobilized after the prequel or too early to be delayed, and more turns than were played."""
    last, power, named = basis.end_state.last_turn, basis.power, basis.state.last_mobilization
    if last is None:
        return
    latest = GameTurn.named(named) if named else last
    if latest > last:
        message = f"{power}'s last mobilization cannot be in {latest}: war broke out in {last}."
        yield basis.finding("dates", ["GS 4.13"], message)
    for kind, turns in basis.state.mobilized.items():
        delay = basis.delay(basis.infantry_delay if kind == "infantry" else kind)
        for turn in dict.fromkeys(turns):
            unit = f"{power}'s {kind} unit mobilized in {turn}"
            if turn > min(last, latest):
                limit = "war broke out" if turn > last else "its last mobilization was"
                message = f"{unit} cannot exist: {limit} in {last if turn > last else latest}."
                yield basis.finding("dates", ["GS 4.13"], message)
            elif turn.later(delay) <= last:
                message = (
                    f"{unit} arrived in {turn.later(delay)}, so it is active or in reserve, not delayed."
                )
                yield basis.finding("dates", ["GS 4.13"], message)
    if trained := basis.state.naval_air_turns:
        what = "turns of naval air training, one for each turn played"
        yield from basis.bound("dates", [basis.cite("nas")], what, trained[0], most=turns_played(last))


def arrival_faults(basis: Basis, claim: Forces) -> Iterator[Finding]:
    """Turns that a claim gives its delayed units, if those units cannot arrive then."""
    dated = {turn: units for turn, units in claim.delayed.items() if turn is not None}
    paid = [each for each in payments(basis, claim.all_delayed()) if each.value > 0] if dated else []
    for part in UNIT_KINDS:
        own = [each for each in paid if each.part == part]
        exact = bool(own) and all(each.exact for each in own)
        carried = max(0, worth(claim.all_delayed(), part) - sum(each.value for each in own))
        claimed = 0
        for turn, units in sorted(dated.items()):
            listed = {
                unit: count
                for unit, count in units.items()
                if is_converted(unit) and part_of(unit) == part and unit != SQUADRON
            }
            if not listed:
                continue
            claimed += worth(listed, part)
            latest = max(each.turn for each in own) if exact else min(latest_turn(basis, u) for u in listed)
            arriving = f"{basis.power}'s {basis.nation.listing(listed)}"
            if turn > latest:
                message = f"{arriving} must arrive by turn {latest}, not in turn {turn}."
                yield basis.finding("dates", ["GS 4.13"], message, have=turn, max=latest)
            elif exact and claimed > carried + sum(each.value for each in own if each.turn <= turn):
                message = (
                    f"{arriving} cannot arrive as early as turn {turn}, by the turns of its mobilizations."
                )
                yield basis.finding("dates", ["GS 4.13"], message, have=turn)


def last_mobilization_report(basis: Basis, forces: Forces) -> Report:
    """A mobilization in the last two turns has given no unit yet, since the least delay is two."""
    first, named = basis.end_state.first_turn, basis.state.last_mobilization
    made = GameTurn.named(named).number(first) if first and named else None
    if made is None or not 0 >= made > -basis.delay("infantry") or not forces.complete:
        return Report()
    # A unit that arrives in the first turn may be listed as allowable.
    arrivals = [*forces.delayed.items(), (1, forces.allowable)]
    waiting = sum(
        (unit.brps() or 0) * count
        for turn, units in arrivals
        for unit, count in units.items()
        if is_converted(unit) and (turn is None or turn >= made + latest_turn(basis, unit))
    )
    least = basis.rules["rate"] - pool_table()["shipyard_brps"] * min(basis.counted_shipyards, 1)
    if waiting >= least:
        return Report()
    message = (
        f"{basis.power} last mobilized in {named}, so units worth {least} BRPs or more are still to come, "
        f"and its pool has {waiting or 'none'} that can be from then."
    )
    # Research and the Maginot Line can take delayed units away, so this is only a doubt.
    cites = ["GS 4.13", basis.cite("total")]
    return Report(undecided=(basis.finding("dates", cites, message, have=waiting, min=least),))
