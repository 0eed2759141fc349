"""The facts, control and forces that a scenario takes from its end state."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from setup_solver.game.board import Board
from setup_solver.game.data import load_table
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.game.forces import Forces
from setup_solver.game.rule import FactValue
from setup_solver.game.turns import SPRING_1942
from setup_solver.transition.calendar.mobilizations import starting_rgt
from setup_solver.transition.control import control_after
from setup_solver.transition.minor_forces import irish_partisans, minor_forces
from setup_solver.transition.pool import powers_forces
from setup_solver.transition.pool.basis import Basis


@dataclass(frozen=True, slots=True)
class Derived:
    # Only the facts that follow from the end state.
    facts: Mapping[str, FactValue]
    # The whole map.
    control: Mapping[str, str]
    # Only the nations whose forces follow from the end state.
    forces: Mapping[str, Forces]
    # The scenario's own lists for the five powers, which `pool` judges.
    claims: Mapping[str, Forces]


def apply_end_state(
    end_state: EndState, board: Board, control: Mapping[str, str], listed: Mapping[str, Forces]
) -> Derived:
    """`control` is the map so far, and `listed` the forces that the scenario itself gives."""
    after = control_after(end_state, board, control)
    claims = {power: listed[power] for power in EUROPEAN_POWERS if power in listed}
    forces = powers_forces(end_state, claims)
    about_minors = end_state.minors is not None or end_state.yugoslavia_split or end_state.unfinished
    if end_state.aggressions is not None or about_minors:
        forces |= {country: each.forces for country, each in minor_forces(end_state, after).items()}
    return Derived(derived_facts(end_state), after, forces, claims)


def derived_facts(state: EndState) -> dict[str, FactValue]:
    facts: dict[str, FactValue] = {"after_gathering_storm": True, "rgt": starting_rgt(state)}
    if state.at_war is not None or state.preemptive:
        facts["preemptive_war_in_east"] = state.preemptive_war_in_east
    if state.preemptive_war_in_east or state.at_war is not None:
        facts["russia_germany_war"] = state.preemptive_war_in_east or "Russia" in state.enemies_of("Germany")
    if state.first_turn:
        facts["spring_1942_turn"] = SPRING_1942.number(state.first_turn)
    if state.polish_resistance is not None:
        facts["polish_resistance"] = state.polish_resistance if state.polish_resistance_applies else 0
    if state.aggressions is not None or state.under_attack:
        facts["ethiopia_unconquered"] = "Ethiopia" in state.under_attack
        facts["albania_invaded"] = "Albania" in state.under_attack
    facts["yugoslavia_split"] = state.yugoslavia_split or None
    if state.influences("Ireland"):
        facts["irish_partisans"] = irish_partisans(state)
    facts |= {
        name: state.mobilizations(power)
        for name, power in load_table("opening")["mobilization_facts"].items()
    }
    if facts["german_mobilizations"] is None and state.aggressions is not None:
        facts["german_mobilizations"] = Basis(state, "Germany").most_mobilizations
    for name, (project, *powers) in load_table("opening")["research_facts"].items():
        if any(power in state.powers for power in powers):
            facts[name] = state.steps(project, *powers)
    return {name: value for name, value in facts.items() if value is not None}
