"""Whether Russia is surprised in the first Axis player turn (GS 9.83A, 9.9)."""

from __future__ import annotations

from setup_solver.game.data import load_table
from setup_solver.game.outbreak import Attack
from setup_solver.game.scenario import Scenario


def russian_surprise(scenario: Scenario, attack: Attack) -> tuple[bool, str]:
    """The answer, and a sentence that says why; it is empty unless Germany attacks Russia."""
    if "Germany" not in attack.attackers or "Russia" not in attack.defenders:
        return False, ""
    surprised, reason = _judged(scenario)
    return surprised, f"Russia is {'' if surprised else 'not '}surprised: {reason}."


def is_russia_surprised(scenario: Scenario) -> bool:
    """If Germany invaded it now."""
    return _judged(scenario)[0]


def _judged(scenario: Scenario) -> tuple[bool, str]:
    state, facts = scenario.end_state, scenario.facts
    if scenario.combat.russian_surprise is not None:
        return scenario.combat.russian_surprise, "the scenario says so"
    if facts["preemptive_war_in_east"]:
        if state and state.preemptive == "Russia":
            return False, "it declared a pre-emptive war (GS 9.92B)"
        if state and state.preemptive:
            return True, "Germany declared a pre-emptive war (GS 9.91B)"
        return True, "we take it that Germany declared the pre-emptive war (GS 9.91B)"
    if facts["russia_germany_war"]:
        return False, "it is already at war with Germany (GS 9.83)"
    russia = state.powers.get("Russia") if state and not state.has_pact else None
    if russia and (russia.mobilizations or 0) >= max(load_table("pools")["power"]["Russia"]["factories"]):
        return False, "it is fully mobilized, and there is no Pact (GS 9.93A)"
    tension, alert = int(facts["rgt"] or 0), load_table("opening")["russia"]["war_rgt"]
    return tension < alert, f"Germany declares war at a Russo-German tension of {tension} (GS 9.83A)"
