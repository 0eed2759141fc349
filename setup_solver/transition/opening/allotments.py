"""Research and diplomatic points for the first turn (GS 6.1, 6.21, 6.63, 7.1, 9.22)."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.transition.calendar.mobilizations import cohesion_level
from setup_solver.transition.opening.economy import brp_level
from setup_solver.transition.opening.figures import Figure, absent, heading, summed

# Each kind of point: its name, its rules, and the key of its rate in BRPs.
_POINTS = {
    "rps": ("Research points", ("6.13", "6.14"), "brps_for_an_rp"),
    "dps": ("Diplomatic points", ("7.11", "7.12"), "brps_for_a_dp"),
}


def allotment_figures(state: EndState) -> Iterator[Figure]:
    yield _general_research(state)
    yield _atomic_research(state)
    yield _american_points(state)
    for power in EUROPEAN_POWERS:
        for kind in _POINTS:
            yield _points(state, power, kind)


def _points(state: EndState, power: str, kind: str) -> Figure:
    label, rules, rate_key = _POINTS[kind]
    russian, tables = power == "Russia", load_table("opening")
    figure = heading(f"powers.{power}.{kind}", label, *rules, *["9.22"] * russian)
    needs = absent(state, "last_turn", *["purges"] * russian)
    if needs or state.first_turn is None:
        return figure.lacking(needs)
    if russian:
        cohesion = cohesion_level(state)
        terms = [(tables["cohesion"][cohesion][kind], f"basic, at {cohesion} cohesion")]
    else:
        terms = [(tables["power"][power][kind], "basic")]
    # A Spring start follows a Year Start Sequence.
    if state.first_turn.season == 0:
        level, rate = brp_level(state, power), tables["economy"][rate_key]
        if level.value is None:
            return figure.lacking(level.needs)
        terms.append((max(0, level.value) // rate, f"one for every {rate} of {level.value} BRPs"))
        if kind == "dps" and power == "Germany" and state.poland in ("conquered", "satellite"):
            terms.append((1, "Warsaw"))
        if kind == "dps" and power == "Italy" and state.completed("Greece"):
            terms.append((1, "Athens"))
    working = summed(terms) if len(terms) > 1 else f"{terms[0][1]}; only a Spring start adds any for BRPs"
    return figure.worked(sum(amount for amount, _ in terms), working)


def _general_research(state: EndState) -> Figure:
    figure = heading("general_research", "General research", "6.21")
    if state.first_turn is None:
        return figure.lacking(["last_turn"])
    year = state.first_turn.year
    if year <= 1939:
        return figure.worked(
            "permitted now" if year == 1939 else "not before 1939", f"the war starts in {year}"
        )
    if year > 1941:
        reason = "the rule stops at a start in 1941"
        return figure._replace(working=reason, unstated=reason)
    working = "5 RPs a year for the Axis, 5 for the Western Allies, 3 for Russia; at most 3 in a category"
    return figure.worked(f"first made up for {'1939' if year == 1940 else '1939, then 1940'}", working)


def _atomic_research(state: EndState) -> Figure:
    figure = heading("atomic_research_from", "Atomic general research from", "6.63")
    if state.first_turn is None:
        return figure.lacking(["last_turn"])
    if state.atom_split and state.first_turn.year < 1939:
        return figure.worked(state.first_turn.year, "the atom was split during Gathering Storm")
    return figure.worked(1939, "the normal date")


def _american_points(state: EndState) -> Figure:
    figure = heading("united_states.points", "American RPs and DPs", "6.15", "7.14", "10.25")
    if state.first_turn is None:
        return figure.lacking(["last_turn"])
    year = state.first_turn.year
    if year < 1940:
        return figure.worked("none until the 1940 Year Start Sequence", f"the war starts in {year}")
    years = "1940" if year == 1940 else "1940 and 1941"
    figure = figure.worked(f"those of {years} are added to the Western Allies'", f"the war starts in {year}")
    return figure._replace(unstated="their number comes from playing the American Year Start Sequence")
