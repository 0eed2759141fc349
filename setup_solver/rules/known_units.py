"""The counters that a nation is known to start with, from its list or from a garrison that it must keep."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from setup_solver.game.forces import Kind
from setup_solver.game.nations import Nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.quantities import constant_of, terms_of
from setup_solver.rules.reading import UNBOUNDED
from setup_solver.rules.ruleset import Ruleset


def _named_by_rules(scenario: Scenario, nation: Nation) -> set[Unit]:
    """The counters that some rulebook minimum of the nation picks out singly."""
    rules = (rule for rule in scenario.rules if rule.origin and rule.min)
    words = {
        word for rule in rules if rule.selection.nations == (nation.name,) for word in rule.selection.units
    }
    matches = ([unit for unit in nation.counters if unit.matches(word)] for word in words)
    return {units[0] for units in matches if len(units) == 1}


def listed_units(ruleset: Ruleset, exact_only: bool = False) -> Counter[Kind]:
    """The counters that binding rulebook minimums show a nation to have, with enough of each to meet them.

    Where several counters would do, as for a number of factors, each is listed; or none, with `exact_only`.
    """
    listed: Counter[Kind] = Counter()
    for each in ruleset.requirements:
        tally = each.tally
        quota = constant_of(tally.least) if tally and each.rule.origin and each.binds else None
        if not (tally and quota and len(tally.nations) == 1 and terms_of(tally.amount)):
            continue
        term = terms_of(tally.amount)[0]
        nation = ruleset.scenario.nations[tally.nations[0]]
        fitting = [unit for unit in nation.counters if term.weigh(unit).low]
        if len(fitting) > 1:
            named = _named_by_rules(ruleset.scenario, nation)
            fitting = [] if exact_only else [unit for unit in fitting if unit in named] or fitting
        amount = quota.high if quota.high < UNBOUNDED else quota.low
        for unit in fitting:
            listed[nation.name, unit] += -(-amount // term.weigh(unit).low)
    return listed


def _minimums(scenario: Scenario, nations: Iterable[str]) -> Ruleset:
    return compile_rules(replace(scenario, rules=tuple(rule for rule in scenario.rules if rule.min)), nations)


def garrison_units(scenario: Scenario, nation: str) -> Counter[Unit]:
    """The counters that a nation's binding garrisons list."""
    return Counter({unit: count for (_, unit), count in listed_units(_minimums(scenario, [nation])).items()})


def known_units(scenario: Scenario) -> dict[str, Counter[Unit]]:
    """What each nation certainly starts with: its At Start list, and the counters that a rule names."""
    unsure = [name for name, forces in scenario.forces.items() if not forces.complete or forces.unlisted]
    units = {name: Counter(forces.at_start) for name, forces in scenario.forces.items()}
    for (name, unit), count in listed_units(_minimums(scenario, unsure), exact_only=True).items():
        if not scenario.forces[name].knows_all(unit):
            units[name][unit] = max(units[name][unit], count)
    return {
        name: Counter({unit: n for unit, n in own.items() if not unit.info.off_board})
        for name, own in units.items()
    }


def nations_to_place(scenario: Scenario) -> list[str]:
    """The nations that have known units, less minor countries that major powers hold entirely."""
    unsure = (name for name, forces in scenario.forces.items() if not forces.complete)
    ruleset = _minimums(scenario, [name for name in unsure if name not in scenario.dropped_nations])
    listed = {nation for nation, _ in listed_units(ruleset)}
    return [
        name
        for name, nation in scenario.nations.items()
        if (scenario.forces[name].at_start or name in listed)
        and (not nation.home or ruleset.atlas.free_homeland(name).certain)
    ]
