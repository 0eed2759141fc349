"""The powers' economies and the politics, as the opening position has them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from setup_solver.analysis.scorecard.score import (
    ALLIES,
    AXIS,
    ECONOMY,
    POLITICS,
    RUSSIA,
    Score,
    opponent,
    owner_words,
)
from setup_solver.game.data import load_table
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.game.scenario import Scenario
from setup_solver.transition.calendar.mobilizations import mobilizations_to_come
from setup_solver.transition.opening import work_out_opening

_HOLDINGS = {"brp_level": "BRP level", "brp_base": "BRP base", "rps": "RPs", "dps": "DPs"}
_MOBILIZATION = "turns to full mobilization"
_NO_END_STATE = "These come from a Gathering Storm end state, and the scenario has none."
_WAITING = "`opening` names the keys that the unknown figures wait for."
_PRORATED = "A BRP level is for what is left of the first year (GS 5.41)."
_NO_FIXED_TURN = "Russia at peace mobilizes as tension rises, on no fixed turn."


def _opening_values(scenario: Scenario) -> dict[str, Any]:
    """The opening's figures by their keys; none without an end state."""
    return {each.key: each.value for each in work_out_opening(scenario).figures} if scenario.end_state else {}


def _power_scores(scenario: Scenario, power: str, opening: Mapping[str, Any]) -> Iterator[Score]:
    side, why = scenario.nations[power].side, _WAITING if opening else _NO_END_STATE
    for key, name in _HOLDINGS.items():
        value = opening.get(f"powers.{power}.{key}")
        words = f"{owner_words(power)} {name}"
        note = why if value is None else _PRORATED * (key == "brp_level")
        yield Score(ECONOMY, power, name, value, words, side, opponent(side), note=note)
    left = mobilizations_to_come(scenario.end_state or EndState(), power)
    turns, why = left.turns_to_full, why if left.needs else _NO_FIXED_TURN
    words = f"{owner_words(power)} {_MOBILIZATION}"
    yield Score(ECONOMY, power, _MOBILIZATION, turns, words, opponent(side), side, note=why * (turns is None))


def _politics(scenario: Scenario, opening: Mapping[str, Any]) -> Iterator[Score]:
    def score(name: str, value: Any, side: str, shown: str = "") -> Score:
        return Score(POLITICS, "Politics", name, value, name, side, AXIS, shown=shown)

    yield score("U.S.-Axis tension", opening.get("usat"), ALLIES)
    # A tension that the scenario states wins over the end state's, and the fact holds either.
    stated = scenario.facts["rgt"]
    yield score("Russo-German tension", stated or (None if opening.get("rgt") is None else 0), RUSSIA)
    levels, cohesion = list(load_table("opening")["cohesion"]), opening.get("cohesion")
    yield score("Russian cohesion", cohesion and levels.index(cohesion), RUSSIA, cohesion or "")


def economy_scores(scenario: Scenario) -> Iterator[Score]:
    opening = _opening_values(scenario)
    for power in EUROPEAN_POWERS:
        if power in scenario.nations:
            yield from _power_scores(scenario, power, opening)
    yield from _politics(scenario, opening)
