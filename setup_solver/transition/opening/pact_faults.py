"""Pacts that cannot have been made (GS 5.44, 8.22, 9.62)."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EndState
from setup_solver.rules.findings import Finding
from setup_solver.transition.control import conceded_hexes
from setup_solver.transition.opening.figures import counted, summed
from setup_solver.transition.opening.pact import known_territory, rounded_level, spare_concessions


def _fault(cites: tuple[str, ...], message: str, have: int | None = None, **bounds: int) -> Finding:
    return Finding(
        "end-state-pact", "forces", cites, message, "Russia", have, bounds.get("min"), bounds.get("max")
    )


def pact_faults(state: EndState) -> Iterator[Finding]:
    if state.pact_level is None:
        return
    least = load_table("opening")["pact"]["least_level"]
    if state.pact_level < least:
        message = f"The Pact's level cannot be below {least}, and is {state.pact_level}."
        yield _fault(("GS 8.22",), message, state.pact_level, min=least)
    yield from _line(state)
    yield from _territory(state, state.pact_level)
    yield from _surplus(state, state.pact_level)


def _line(state: EndState) -> Iterator[Finding]:
    taken = state.pact_concessions
    if taken is None:
        return
    if "Danzig Corridor" in taken:
        yield _fault(("GS 8.22",), "Russia may not take the Corridor as a concession.")
    if "Eastern Poland" not in taken:
        message = "Every Pact gives Russia eastern Poland, and `pact_concessions` does not list it."
        yield _fault(("GS 8.22",), message)


def _territory(state: EndState, level: int) -> Iterator[Finding]:
    terms, stated, most = known_territory(state), state.pact_territory_brps, rounded_level(level)
    known = sum(brps for brps, _ in terms)
    if stated is not None and stated < known:
        message = f"Russia's concessions are worth at least {known} BRPs, not {stated}: {summed(terms)}."
        yield _fault(("GS 9.62", "GS 5.42"), message, stated, min=known)
    if (value := max(known, stated or 0)) > most:
        working = f": {summed(terms)}" if value == known else ""
        message = f"A level of {level} buys {most} BRPs of land, and Russia takes at least {value}{working}."
        yield _fault(("GS 9.62", "GS 5.42"), message, value, max=most)


def _surplus(state: EndState, level: int) -> Iterator[Finding]:
    table = load_table("opening")["pact"]
    economic, most = state.pact_economic_concessions, table["most_economic_concessions"]
    if economic > most:
        message = f"Russia may spend {most} concessions on an interest in Germany, and spends {economic}."
        yield _fault(("GS 5.44B",), message, economic, max=most)
    spent, spare = economic + len(conceded_hexes(state)), spare_concessions(state)
    if spare is None:
        spare = max(0, max(level, rounded_level(level)) - sum(brps for brps, _ in known_territory(state)))
    if spent > spare:
        message = (
            f"Russia spends {counted(spent, 'concession')} on Polish hexes or an interest in Germany, "
            f"and has {spare}: they need a level of {table['surplus_level']} or more, not all taken in land."
        )
        yield _fault(("GS 9.62A",), message, spent, max=spare)
