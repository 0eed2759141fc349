"""The calendar as a value: who gains which units, and who mobilizes, in each turn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.game.scenario import Scenario
from setup_solver.game.turns import SPRING_1942, GameTurn, first_turn
from setup_solver.transition.calendar.facts import pacific_start_turn, siberian_release_turn
from setup_solver.transition.calendar.mobilizations import (
    Mobilizations,
    idle_factories_left,
    mobilizations_to_come,
)
from setup_solver.transition.pool.arrivals import Arrival, arrivals_of
from setup_solver.transition.unit_tables import unit_table


class Milestone(NamedTuple):
    """A turn from which another rule applies."""

    turn: int
    text: str
    cite: str


@dataclass(frozen=True, slots=True)
class Calendar:
    first_turn: GameTurn
    # True if an end state does not give its last turn, so that the classic start stands in.
    assumed: bool
    # In order of turn; those without one come last.
    arrivals: tuple[Arrival, ...]
    mobilizations: Mapping[str, Mobilizations]
    milestones: tuple[Milestone, ...]

    def name(self, number: int) -> str:
        """Such as `Summer 1940`; turn 1 is the first of the war."""
        return str(self.first_turn.later(number - 1))

    def number(self, name: str) -> int | None:
        """The number of a turn such as `Summer 1940`; None if that names no turn."""
        turn = GameTurn.parse(name)
        return turn.number(self.first_turn) if turn else None

    def to_json(self) -> dict[str, Any]:
        def dated(turn: int | None) -> dict[str, Any]:
            return {"turn": turn, "name": None if turn is None else self.name(turn)}

        return {
            "first_turn": str(self.first_turn),
            "assumed": self.assumed,
            "arrivals": [
                dated(each.turn)
                | {
                    "nation": each.nation.name,
                    "exact": each.exact,
                    "units": unit_table(each.nation, each.units),
                }
                for each in self.arrivals
            ],
            "mobilizations": {
                power: {
                    "left": each.left,
                    "turns": list(map(dated, each.turns)),
                    "turns_to_full": each.turns_to_full,
                    "needs": list(each.needs),
                }
                for power, each in self.mobilizations.items()
            },
            "milestones": [
                dated(turn) | {"text": text, "cites": [cite]} for turn, text, cite in self.milestones
            ],
        }


def calendar_of(scenario: Scenario) -> Calendar:
    state = scenario.end_state or EndState()
    arrivals = [each for nation in scenario.forces for each in arrivals_of(scenario, nation)]
    mobilizations = {power: mobilizations_to_come(state, power) for power in EUROPEAN_POWERS}
    return Calendar(
        first_turn(scenario.facts),
        scenario.end_state is not None and state.last_turn is None,
        tuple(sorted(arrivals, key=lambda each: (each.turn is None, each.turn))),
        mobilizations,
        tuple(sorted(each for each in _milestones(scenario, mobilizations) if each.turn >= 1)),
    )


def _milestones(scenario: Scenario, mobilizations: Mapping[str, Mobilizations]) -> Iterator[Milestone]:
    state, first = scenario.end_state or EndState(), first_turn(scenario.facts)
    pacific = pacific_start_turn(scenario.facts)
    if pacific > 1 and not scenario.facts["storm_over_asia"]:
        yield Milestone(pacific, "The United States and Japan begin play", "GS 10.21")
    text = "Australia and India may add units by production, even at peace with Japan"
    yield Milestone(SPRING_1942.number(first), text, "AWAW 71.12C")
    if release := siberian_release_turn(scenario.end_state, scenario.facts):
        yield Milestone(release, "Russia may reduce the Siberian garrison", "AWAW 81.42A")
    made = state.mobilizations("Russia")
    idle = load_table("pools")["power"]["Russia"]["before_civilian"]
    if made is not None and made <= idle and state.starts_at_war("Russia"):
        text = "Russia mobilizes its first civilian factory, and may reinforce Siberia"
        yield Milestone(idle_factories_left(made) + 1, text, "AWAW 81.41")
    for power, each in mobilizations.items():
        if power != "Russia" and each.turns_to_full and state.at_war and power not in state.at_war:
            yield Milestone(each.turns_to_full + 1, f"{power} may declare war on a major power", "GS 2.21C")
