"""U.S.-Axis tension, and how the United States and Japan enter play (GS 9.98, 10, 11)."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.data import load_table
from setup_solver.game.end_state import AXIS_POWERS, WESTERN_POWERS, EndState, GameTurn
from setup_solver.transition.opening.figures import Figure, absent, counted, heading, listed, summed


def united_states_figures(state: EndState) -> Iterator[Figure]:
    tables = load_table("opening")
    start, american = tables["calendar"]["pacific_start"], tables["united_states"]
    yield _usat(state)
    yield _revised_rules(state)
    when = "whenever war breaks out in Europe"
    yield heading("united_states.first_turn", "The United States begins play", "10.21").worked(start, when)
    for key, label in (("brp_base", "American BRP base"), ("brp_level", "American BRP level")):
        yield heading(f"united_states.{key}", label, "10.25A").worked(american[key], f"in {start}")
    for key, label in (("atlantic", "Atlantic"), ("pacific", "Pacific")):
        figure = heading(f"united_states.{key}_forces", f"American air and ground units, {label}", "10.22")
        yield figure.worked(american[key])
    yield heading("japan.first_turn", "Japan begins play", "11.11", "11.31").worked(
        start, "it may not attack the Western Allies or Russia before the war in Europe has begun"
    )
    yield heading("japan.usjt", "U.S.-Japanese tension", "10.3", "11.21").worked(
        american["usjt"], f"in {start}, unless Storm Over Asia was played, whose own rules then set it"
    )


def _usat(state: EndState) -> Figure:
    figure = heading("usat", "U.S.-Axis tension", "10.11")
    needs = absent(
        state, "last_turn", "aggressions", "aggression_index", *["poland"] * state.completed("Poland")
    )
    if needs or state.last_turn is None or state.aggression_index is None:
        return figure.lacking(needs)
    tables, index = load_table("opening"), state.aggression_index
    table, first = tables["usat"], GameTurn.named(tables["calendar"]["first_turn"])
    turns = state.last_turn.since(first) + 1
    terms = [(table["start"], str(first)), (turns * table["each_turn"], counted(turns, "turn"))]
    terms += [*_aggression_terms(state), (index, "aggression index")]
    if state.preemptive:
        size = max(0, table["preemptive"] - index)
        what = f"pre-emptive war by {state.preemptive}: {table['preemptive']} offset by the index"
        terms.append((size if state.preemptive in AXIS_POWERS else -size, what))
    return figure.worked(sum(amount for amount, _ in terms), summed(terms))


def _aggression_terms(state: EndState) -> list[tuple[int, str]]:
    rows = load_table("opening")["aggression"]
    done = [
        "Danzig Corridor" if target == "Poland" and state.poland == "corridor-only" else target
        for target in state.aggressions or ()
    ]
    targets = dict.fromkeys((*done, *state.under_attack))
    included = {rows[target].get("includes") for target in targets}
    return [(rows[target]["usat"], target) for target in targets if target not in included]


def _revised_rules(state: EndState) -> Figure:
    key, label = "united_states.revised_rules", "The revised tension and mobilization rules apply"
    figure = heading(key, label, "9.98", "9.99", "9.910", "10.13")
    levels = [str(level) for level in load_table("opening")["usat"]["mobilization_levels"]]
    effect = f"the U.S. then mobilizes in Europe at tensions of {listed(levels)}, and five times more"
    if state.preemptive_war_in_east:
        return figure.worked("yes", f"a pre-emptive war between Germany and Russia; {effect}")
    if state.preemptive and state.at_war is None:
        return figure.lacking(["at_war"])
    targets = state.preemptive_against or state.at_war or ()
    if state.preemptive in WESTERN_POWERS and "Germany" in targets:
        return figure.worked(
            "once Germany and Russia are at war", f"an Allied pre-emptive war on Germany; {effect}"
        )
    return figure.worked(
        "no", "unless Russia, not fully mobilized, declares war over a minor country (GS 9.94D)"
    )
