"""End states that the transition rules do not allow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from setup_solver.game.data import load_table
from setup_solver.game.end_state import AXIS_POWERS, EUROPEAN_POWERS, EndState
from setup_solver.game.errors import fold
from setup_solver.rules.findings import Finding
from setup_solver.transition.control import conceded_hexes
from setup_solver.transition.minor_forces import (
    forbidden_change,
    infantry_factors,
    minor_forces,
    unbuilt_factors,
)
from setup_solver.transition.opening.figures import counted, power_number
from setup_solver.transition.opening.mobilization import gained_factories
from setup_solver.transition.opening.pact import spare_concessions


def _finding(topic: str, cite: str, message: str, nation: str | None = None) -> Finding:
    return Finding(f"end-state-{topic}", "forces", (cite,), message, nation)


def end_state_violations(state: EndState) -> Iterator[Finding]:
    yield from _war(state)
    yield from _pact(state)
    yield from _minors(state)


def unknown_polish_fate(state: EndState) -> tuple[Finding, ...]:
    if state.poland or not state.completed("Poland"):
        return ()
    message = (
        "The aggression against Poland has no outcome: give gathering_storm.poland. "
        "Until then only the Corridor is taken to be German, and the Polish forces are not known."
    )
    return (_finding("poland", "GS 8.11", message, "Poland"),)


def _war(state: EndState) -> Iterator[Finding]:
    if state.at_war is None:
        return
    if not any(map(state.enemies_of, state.at_war)):
        yield _finding(
            "war", "GS 2.11", "The war needs Germany or Italy on one side, and an enemy on the other."
        )
    for power in filter(None, (state.preemptive, *(state.preemptive_against or ()))):
        if power not in state.at_war:
            message = (
                f"{power} is a party to the pre-emptive declaration of war, but is not listed as at war."
            )
            yield _finding("war", "GS 2.11", message, power)


def factory_violations(state: EndState) -> Iterator[Finding]:
    """Powers with more mobilizations than factories. A check hears of these from the pool report instead."""
    for power in EUROPEAN_POWERS:
        row, made = load_table("pools")["power"][power], power_number(state, power, "mobilizations")
        most = max(row["factories"])
        if power == "Germany":
            most += len(row["factories_from"] if state.aggressions is None else gained_factories(state))
        if made is not None and made > most:
            cite = {"Germany": "GS 5.21", "Russia": "GS 3.21"}.get(power, "GS 3.11")
            message = f"{power} has only {most} factories to mobilize, but is given {made} mobilizations."
            yield replace(_finding("factories", cite, message, power), have=made, max=most)


def _pact(state: EndState) -> Iterator[Finding]:
    if state.pact_level is None:
        return
    table, taken = load_table("opening")["pact"], state.pact_concessions
    if state.pact_level < table["least_level"]:
        message = f"The Pact's level cannot be below {table['least_level']}, and is {state.pact_level}."
        yield replace(_finding("pact", "GS 8.22", message), have=state.pact_level, min=table["least_level"])
    if taken and "Danzig Corridor" in taken:
        yield _finding("pact", "GS 8.22", "Russia may not take the Corridor as a concession.", "Russia")
    economic, most = state.pact_economic_concessions, table["most_economic_concessions"]
    if economic > most:
        message = f"Russia may spend {most} concessions on an interest in Germany, and spends {economic}."
        yield replace(_finding("pact", "GS 5.44B", message, "Russia"), have=economic, max=most)
    spent, spare = economic + len(conceded_hexes(state)), spare_concessions(state)
    if spare is not None and spent > spare:
        message = (
            f"Russia spends {counted(spent, 'concession')} on Polish hexes or an interest in Germany, "
            f"and has {spare}: they need a level of {table['surplus_level']} or more, not all taken in land."
        )
        yield replace(_finding("pact", "GS 9.62A", message, "Russia"), have=spent, max=spare)


def _minors(state: EndState) -> Iterator[Finding]:
    for country, influences in (state.minors or {}).items():
        for each in influences:
            if broken := forbidden_change(country, state, each):
                cite, message = broken
                yield _finding(f"flags-{fold(country)}", cite, f"{message} The change is not made.", country)
    for country, units in state.unbuilt.items():
        pool = minor_forces(state, {})[country].forces.whole_pool()
        have, due = infantry_factors(units), unbuilt_factors(country, state, pool)
        if have != due:
            message = f"{country} must have {due} infantry factors unbuilt, and is given {have}."
            yield replace(_finding("unbuilt", "GS 7.32B", message, country), have=have, min=due, max=due)
        elif not Counter(units) <= pool:
            yield _finding(
                "unbuilt", "GS 7.32B", f"{country} does not have the units listed as unbuilt.", country
            )


def end_state_notes(state: EndState) -> Iterator[Finding]:
    """Keys that are allowed, but have no effect or look like a slip."""
    rows, full = load_table("opening")["aggression"], load_table("opening")["cohesion"]["full"]["purges"]
    if state.polish_resistance and not state.polish_resistance_applies:
        message = (
            "Polish resistance counts only if Germany conquered Poland and then declared a pre-emptive war."
        )
        yield _finding("polish-resistance", "GS 2.45B", message, "Germany")
    if state.turns_at_full_cohesion and state.purges is not None and state.purges < full:
        message = f"Turns at full cohesion are ignored, since the purge level is below {full}."
        yield _finding("cohesion", "GS 9.32B", message, "Russia")
    for power in AXIS_POWERS:
        contested = any(rows[target]["by"] == power for target in state.war_over)
        if contested and state.at_war is not None and power not in state.at_war:
            message = f"War broke out over an aggression by {power}, but {power} is not listed as at war."
            yield _finding("war", "GS 2.43", message, power)
    held = rows["Baltic States"]["areas"] * state.completed("Baltic States")
    held += ["Central Poland"] * (state.poland in ("conquered", "satellite"))
    for area in state.pact_concessions or ():
        if area in held:
            message = f"{area} is listed as a concession, but the Axis hold it, and it is left with them."
            yield _finding("pact", "GS 9.75C", message, "Russia")
    for country in state.minors or {}:
        ignored = state.completed(country) and not (country == "Poland" and state.poland != "conquered")
        divided = {"Yugoslavia"} if state.yugoslavia_split else {"Croatia", "Serbia"}
        if ignored or country in divided:
            message = f"The flags in {country} have no effect, since it is not an independent country."
            yield _finding(f"flags-{fold(country)}", "GS 7.31", message, country)
