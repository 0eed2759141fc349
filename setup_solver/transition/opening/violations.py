"""End states that the transition rules do not allow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from setup_solver.game.data import load_table
from setup_solver.game.end_state import AXIS_POWERS, WESTERN_POWERS, EndState
from setup_solver.game.errors import fold
from setup_solver.game.rule import Facts
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.stated_ceilings import turns_played
from setup_solver.transition.minor_forces import (
    flags_count,
    forbidden_change,
    infantry_factors,
    minor_forces,
    unbuilt_factors,
)
from setup_solver.transition.opening.pact_faults import pact_faults
from setup_solver.transition.opening.territory import border_war


def _finding(topic: str, cite: str, message: str, nation: str | None = None) -> Finding:
    return Finding(f"end-state-{topic}", "forces", (cite,), message, nation)


def end_state_violations(state: EndState) -> Iterator[Finding]:
    yield from _war(state)
    yield from _dates(state)
    yield from _unfinished(state)
    yield from pact_faults(state)
    yield from _minors(state)


def unknown_polish_fate(state: EndState) -> tuple[Finding, ...]:
    if state.poland or not state.completed("Poland"):
        return ()
    message = (
        "The aggression against Poland has no outcome: give gathering_storm.poland. "
        "Until then only the Corridor is taken to be German, and the Polish forces are not known."
    )
    return (_finding("poland", "GS 8.11", message, "Poland"),)


def special_start_report(state: EndState, facts: Facts) -> Report:
    """The facts of a special start, where the end state rules them out or leaves them open."""
    report = Report()
    if facts["russo_polish_border_war"] and (possible := border_war(state)).value is False:
        message = f"A Russo-Polish border war is said to break out, but {possible.working}."
        found = (_finding("war", "GS 8.31", message),)
        # An end state that does not even list the aggressions may have left the Pact out too.
        report = Report(not_checked=found) if state.aggressions is None else Report(undecided=found)
    if state.polish_resistance_applies and state.polish_resistance is None and not facts["polish_resistance"]:
        message = (
            "Polish resistance may hold German units in Poland: give gathering_storm.polish_resistance. "
            "Until then it is taken to be 0."
        )
        report += Report(not_checked=(_finding("polish-resistance", "GS 2.45A", message, "Germany"),))
    return report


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
    rows = load_table("opening")["aggression"]
    for power in AXIS_POWERS:
        if power not in state.at_war and any(rows[target]["by"] == power for target in state.war_over):
            message = f"War broke out over an aggression by {power}, but {power} is not listed as at war."
            yield _finding("war", "GS 2.43", message, power)


def _dates(state: EndState) -> Iterator[Finding]:
    if state.last_turn is None:
        return
    played = turns_played(state.last_turn)
    counts = [
        ("GS 9.32B", "turns at full cohesion", state.turns_at_full_cohesion),
        ("GS 7.72A", "turns since Yugoslavia fell", state.turns_since_yugoslavia_fell or 0),
        *(("GS 7.32B", f"turns of attack on {target}", turns) for target, turns in state.unfinished.items()),
    ]
    for cite, what, turns in counts:
        if turns > played:
            message = f"There cannot be {turns} {what}: by {state.last_turn} only {played} have been played."
            yield replace(_finding("dates", cite, message), have=turns, max=played)


def _unfinished(state: EndState) -> Iterator[Finding]:
    for target in state.war_over:
        if state.unfinished.get(target):
            message = (
                f"War broke out over {target}, so the attack on it came in the last turn, "
                "and has lasted no complete turn."
            )
            yield _finding("dates", "GS 7.32B", message)
    # The turn in which Italy goes to war with the Western Allies does not count.
    at_war = state.at_war is None or set(state.enemies_of("Italy")) & set(WESTERN_POWERS)
    most = load_table("opening")["aggression"]["Ethiopia"]["turns"] - (not at_war)
    if (turns := state.unfinished.get("Ethiopia", 0)) > most:
        message = f"After {turns} complete turns of attack, Italy has conquered Ethiopia."
        yield replace(_finding("dates", "GS 7.32A", message), have=turns, max=most)


def end_state_doubts(state: EndState) -> Iterator[Finding]:
    """What the transition rules make no provision for, though only the prequel's rules could forbid it."""
    flags = state.influences("Poland")
    if (
        state.poland == "satellite"
        and flags
        and not any(each.side == "axis" and each.trade_pact for each in flags)
    ):
        message = "A Polish satellite has a German trade pact, and the flags in Poland show none."
        yield _finding("flags-poland", "GS 8.11B", message, "Poland")
    if state.preemptive == "Russia" and "Germany" not in (
        state.preemptive_against or state.at_war or ["Germany"]
    ):
        message = "The texts know a Russian pre-emptive war only against Germany."
        yield _finding("war", "GS 9.92", message, "Russia")
    held = load_table("opening")["aggression"]["Baltic States"]["areas"] * state.completed("Baltic States")
    held += ["Central Poland"] * (state.poland in ("conquered", "satellite"))
    for area in state.pact_concessions or ():
        if area in held:
            message = f"{area} is listed as a concession, but the Axis hold it, and it is left with them."
            yield _finding("pact", "GS 9.75C", message, "Russia")
    for area in load_table("opening")["pact"]["out_of_reach"]:
        if area in (state.pact_concessions or ()):
            message = f"{area} is listed as a concession, but Russia may never declare war on it."
            yield _finding("pact", "GS 9.52A", message, "Russia")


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
    full = load_table("opening")["cohesion"]["full"]["purges"]
    if state.polish_resistance and not state.polish_resistance_applies:
        message = (
            "Polish resistance counts only if Germany conquered Poland and then declared a pre-emptive war."
        )
        yield _finding("polish-resistance", "GS 2.45B", message, "Germany")
    if state.turns_at_full_cohesion and state.purges is not None and state.purges < full:
        message = f"Turns at full cohesion are ignored, since the purge level is below {full}."
        yield _finding("cohesion", "GS 9.32B", message, "Russia")
    for country in state.minors or {}:
        if not flags_count(state, country):
            message = f"The flags in {country} have no effect, since it is not an independent country."
            yield _finding(f"flags-{fold(country)}", "GS 7.31", message, country)
