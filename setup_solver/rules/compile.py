"""Compiles a scenario's rules for some nations, settling everything that the scenario alone decides."""

from __future__ import annotations

from collections.abc import Iterable

from setup_solver.game.rule import holds
from setup_solver.game.scenario import Scenario
from setup_solver.rules.allowances import Allowances
from setup_solver.rules.capacity import Capacity
from setup_solver.rules.lowering.counting import Counting, nations_with_forces
from setup_solver.rules.lowering.holdings import Accounts
from setup_solver.rules.lowering.keys import lowered
from setup_solver.rules.regions import Atlas
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.stated_ceilings import stated_ceilings
from setup_solver.rules.tally import ForEachHex, Requirement

__all__ = ["compile_rules", "nations_with_forces"]

_NOTHING_SAID = Accounts()


def compile_rules(
    scenario: Scenario, nations: Iterable[str], places: Iterable[str] = (), accounts: Accounts = _NOTHING_SAID
) -> Ruleset:
    """The rules in force for these nations. The board learns any unmapped hexes among a sheet's `places`."""
    counting = Counting(Atlas(scenario, scenario.board.including(places)), nations, accounts)
    in_force = [rule for rule in scenario.rules if holds(rule.when, scenario.facts)]
    special = {rule.each: rule for rule in reversed(in_force) if rule.each in ("counter", "ship")}
    if "counter" in special:
        in_force += stated_ceilings(scenario, special["counter"])
    made = [each for rule in in_force if rule.each not in special for each in lowered(rule, counting)]
    return Ruleset(
        counting,
        tuple(counting.present),
        tuple(each for each in made if isinstance(each, Requirement)),
        tuple(each for each in made if isinstance(each, ForEachHex)),
        tuple(each for each in made if isinstance(each, Capacity)),
        Allowances(counting.holdings, special.get("counter"), special.get("ship")),
    )
