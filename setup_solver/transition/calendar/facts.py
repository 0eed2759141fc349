"""The facts that follow from how the war began and how long it has lasted."""

from __future__ import annotations

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EndState
from setup_solver.game.rule import Facts, FactValue
from setup_solver.transition.calendar.mobilizations import idle_factories_left, peacetime_idle_turns


def facts_by_turn(state: EndState | None, facts: Facts) -> dict[str, FactValue]:
    """What the other facts imply, for a scenario to take unless it states otherwise."""
    derived: dict[str, FactValue] = {}
    if state is not None:
        mobilized = _civilian_factory(state, facts)
        derived = (
            {"russian_idle_factories": True} if mobilized is None else {"russian_civilian_factory": mobilized}
        )
    if facts["preemptive_war_in_east"]:
        derived["russia_germany_war"] = True
    if (release := siberian_release_turn(state, facts)) and _turns_played(facts) >= release:
        derived["siberian_release"] = "german-war"
    return derived


def siberian_release_turn(state: EndState | None, facts: Facts) -> int | None:
    """AWAW 81.42A, if Russia has fought Germany from the start."""
    if not _german_war_from_start(state, facts):
        return None
    return int(load_table("opening")["russia"]["siberian_release_phases"])


def _turns_played(facts: Facts) -> int:
    return 0 if facts["moment"] == "setup" else int(facts["turn"] or 1)


def _german_war_from_start(state: EndState | None, facts: Facts) -> bool:
    began = state is not None and "Russia" in state.enemies_of("Germany")
    return bool(facts["preemptive_war_in_east"] or (began and facts["russia_germany_war"]))


def _civilian_factory(state: EndState, facts: Facts) -> bool | None:
    """Whether Russia has mobilized one; None if that is open. Its idle factories come first (GS 9.42)."""
    rules, table = load_table("pools")["power"]["Russia"], load_table("opening")["russia"]
    made, played = state.mobilizations("Russia"), _turns_played(facts)
    if made is not None and made > rules["before_civilian"]:
        return True
    from_start = _german_war_from_start(state, facts) or state.starts_at_war("Russia")
    at_war = from_start or facts["russia_germany_war"] or facts["russia_japan_war"]
    if not played or not (at_war or int(facts["rgt"] or 0) >= table["civilian_rgt"]):
        return False
    fewest = 0 if made is None else idle_factories_left(made)
    most = idle_factories_left(rules["factories"][0] if made is None else made)
    # The last turns that the idle factories can take up. One at peace takes two (GS 9.41C).
    earliest = fewest if at_war else max(peacetime_idle_turns(state, fewest)[0], default=-1) + 1
    latest = most if from_start else max(peacetime_idle_turns(state, most)[1], default=-1) + 1
    return None if earliest < played <= latest else played > latest
