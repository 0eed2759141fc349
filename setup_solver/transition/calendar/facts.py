"""The facts that follow from how the war began and how long it has lasted."""

from __future__ import annotations

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EndState
from setup_solver.game.rule import Facts, FactValue
from setup_solver.game.turns import SEASONS, GameTurn, first_turn
from setup_solver.transition.calendar.mobilizations import idle_factories_left, peacetime_idle_turns


def facts_by_turn(state: EndState | None, facts: Facts) -> dict[str, FactValue]:
    """What the other facts imply, for a scenario to take unless it states otherwise."""
    derived: dict[str, FactValue] = {"russian_civilian_factory": _civilian_factory(state, facts)}
    derived["springs_played"] = _springs_played(facts)
    derived["indian_subversion_turns"] = _subversion_turns(facts)
    if not facts["britain_japan_war"]:
        derived["japanese_indian_objectives"] = 0
    if not facts["storm_over_asia"] and _turns_played(facts) < pacific_start_turn(facts):
        derived["usjt"] = load_table("opening")["united_states"]["usjt"]
    if facts["preemptive_war_in_east"]:
        derived["russia_germany_war"] = True
    if (release := siberian_release_turn(state, facts)) and _turns_played(facts) >= release:
        derived["siberian_release"] = "german-war"
    return derived


def pacific_start_turn(facts: Facts) -> int:
    """The turn in which the United States and Japan begin play; 0 or less if before the war (GS 10.21)."""
    return GameTurn.named(load_table("opening")["calendar"]["pacific_start"]).number(first_turn(facts))


def siberian_release_turn(state: EndState | None, facts: Facts) -> int | None:
    """AWAW 81.42A, if Russia has fought Germany from the start."""
    if not _german_war_from_start(state, facts):
        return None
    return int(load_table("opening")["russia"]["siberian_release_phases"])


def _turns_played(facts: Facts) -> int:
    return 0 if facts["moment"] == "setup" else int(facts["turn"] or 1)


def _springs_played(facts: Facts) -> int:
    spring = int(facts["spring_1942_turn"] or 0)
    return sum((turn - spring) % len(SEASONS) == 0 for turn in range(1, _turns_played(facts) + 1))


def _subversion_turns(facts: Facts) -> int:
    """Japan captures no city before the turn of the outbreak, and may save that turn's factor."""
    turn, since = int(facts["turn"] or 1), facts["allied_turns_since_japan_war"]
    return turn if since is None else min(turn, int(since) + 1)


def _german_war_from_start(state: EndState | None, facts: Facts) -> bool:
    began = state is not None and "Russia" in state.enemies_of("Germany")
    return bool(facts["preemptive_war_in_east"] or (began and facts["russia_germany_war"]))


def _civilian_factory(state: EndState | None, facts: Facts) -> bool | None:
    """Whether Russia has mobilized one; None if that is open. Its idle factories come first (GS 9.42)."""
    rules, table = load_table("pools")["power"]["Russia"], load_table("opening")["russia"]
    made, played = state.mobilizations("Russia") if state else None, _turns_played(facts)
    if made is not None and made > rules["before_civilian"]:
        return True
    from_start = _german_war_from_start(state, facts) or bool(state and state.starts_at_war("Russia"))
    at_war = (
        from_start
        or facts["russia_germany_war"]
        or facts["russia_japan_war"]
        or facts["siberian_release"] == "german-war"
    )
    if not played or not (at_war or int(facts["rgt"] or 0) >= table["civilian_rgt"]):
        return False
    if state is None:
        # The classic start has no idle factories left.
        return True
    fewest = 0 if made is None else idle_factories_left(made)
    most = idle_factories_left(rules["factories"][0] if made is None else made)
    # The last turns that the idle factories can take up. One at peace takes two (GS 9.41C).
    earliest = fewest if at_war else max(peacetime_idle_turns(state, fewest)[0], default=-1) + 1
    latest = most if from_start else max(peacetime_idle_turns(state, most)[1], default=-1) + 1
    return None if earliest < played <= latest else played > latest
