"""Which counters a solver may place, and how many of each."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from setup_solver.game.nations import Nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import AIRBASE, Unit, unit_types
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import UNBOUNDED, constant_of

Kind = tuple[str, Unit]
# "As many as you like": more than any limited place holds, so that a count which reaches it is unbounded.
PLENTY = 100_000
_MOST_AIRBASES = 50


class Supply(NamedTuple):
    """The fewest and most of a kind of counter, and the number that a setup would normally hold."""

    least: int
    most: int
    usual: int = 0


@cache
def _conceivable() -> tuple[Unit, ...]:
    """Every counter that unknown forces might hold."""
    sizes = {"armor": range(1, 6), "infantry": range(1, 4)}
    return tuple(
        Unit(name, factor)
        for name, kind in unit_types().items()
        if name != "Flying Tiger"
        for factor in ([kind.factor] if kind.factor else sizes.get(name, range(2, 6)))
    )


def listed_units(ruleset: Ruleset, exact_only: bool = False) -> Counter[Kind]:
    """The counters that binding rulebook minimums show a nation to have, with enough of each to meet them.

    Where several counters would do, as for six armor factors, each is listed; or none, with `exact_only`.
    """
    listed: Counter[Kind] = Counter()
    for tally in ruleset.tallies:
        quota, term = constant_of(tally.least), tally.amount.term
        if not (quota and term and tally.rule.origin and tally.binds and len(tally.nations) == 1):
            continue
        nation = ruleset.scenario.nations[tally.nations[0]]
        fitting = [unit for unit in nation.counters if term.weigh(unit).low]
        if len(fitting) > 1:
            rules = [
                rule
                for rule in ruleset.scenario.rules
                if rule.min and rule.selection.nations == tally.nations
            ]
            named = {word for rule in rules if rule.origin for word in rule.selection.units} - {
                "armor",
                "infantry",
            }
            exact = [unit for unit in fitting if any(map(unit.matches, named - {"ground", "air"}))]
            fitting = [] if exact_only else exact or fitting
        for unit in fitting:
            listed[nation.name, unit] += -(-min(quota.high, PLENTY) // term.weigh(unit).low)
    return listed


def supplies(
    ruleset: Ruleset, on_sheet: Mapping[Kind, int], *, generous: bool = False, unknown: bool = False
) -> dict[Kind, Supply]:
    """What each nation has. With `unknown`, forces that the scenario does not give may hold anything.

    Otherwise they hold only what the sheet shows and what a binding rule lists.
    """
    listed, result = listed_units(ruleset), {}
    named = {word for tally in ruleset.tallies if tally.least for word in tally.rule.selection.units}
    turn = int(ruleset.scenario.facts["turn"] or 1)
    mentioned = defaultdict(list)
    for nation, unit in (*on_sheet, *listed):
        mentioned[nation].append(unit)
    for nation in ruleset.nations:
        forces = ruleset.scenario.forces[nation]
        units = [*forces.at_start, *mentioned[nation], AIRBASE]
        if not ruleset.scenario.at_setup:
            units += [*forces.arrived_by(turn), *forces.whole_pool(), *forces.producible]
        if unknown and (not forces.complete or forces.unlisted or not ruleset.scenario.at_setup):
            units += [*_conceivable(), *ruleset.scenario.nations[nation].counters]
        for unit in dict.fromkeys(units):
            least, (certain, possible) = ruleset.allowance(nation, unit)
            most = possible if generous else certain
            shown = on_sheet.get((nation, unit), 0)
            usual = max(shown, forces.at_start.get(unit, 0) if unit.branch != "warfare" else 0)
            if most >= UNBOUNDED:
                most = PLENTY if unknown else usual + listed[nation, unit]
                most = max(most, _MOST_AIRBASES) if unit == AIRBASE else most
            # Strategic warfare units stay in their own boxes, unless a rule asks for them.
            asked_for = unit.branch != "warfare" or any(map(unit.matches, named))
            if (most and asked_for) or shown:
                result[nation, unit] = Supply(least, most, min(usual, most))
    return result


def without_limits(nations: Iterable[Nation], known: Iterable[Kind]) -> dict[Kind, Supply]:
    """Any number of each counter that the nations have: the supply when force pools are left aside."""
    printed = [(nation.name, unit) for nation in nations for unit in (*nation.counters, AIRBASE)]
    return dict.fromkeys([*known, *printed], Supply(0, PLENTY))


def _minimums(scenario: Scenario, nations: Iterable[str]) -> Ruleset:
    return compile_rules(replace(scenario, rules=tuple(rule for rule in scenario.rules if rule.min)), nations)


def known_units(scenario: Scenario) -> dict[str, Counter[Unit]]:
    """What each nation certainly starts with: its At Start list, and the counters that a rule names."""
    ruleset = _minimums(
        scenario, [name for name, forces in scenario.forces.items() if not forces.complete or forces.unlisted]
    )
    units = {name: Counter(forces.at_start) for name, forces in scenario.forces.items()}
    for (name, unit), count in listed_units(ruleset, exact_only=True).items():
        if not scenario.forces[name].knows_all(unit):
            units[name][unit] = max(units[name][unit], count)
    return {
        name: Counter({unit: n for unit, n in own.items() if unit.branch != "warfare"})
        for name, own in units.items()
    }


def nations_to_place(scenario: Scenario) -> list[str]:
    """The nations that have known units, less minor countries that major powers hold entirely."""
    ruleset = _minimums(scenario, [name for name, forces in scenario.forces.items() if not forces.complete])
    listed = {nation for nation, _ in listed_units(ruleset)}
    return [
        name
        for name, nation in scenario.nations.items()
        if (scenario.forces[name].at_start or name in listed)
        and (not nation.home or ruleset.atlas.free_homeland(name).certain)
    ]
