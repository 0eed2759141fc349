"""What each rule in force contributes: whether the others make it redundant, and how much slack it has."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from setup_solver.analysis.easy_breaches import is_easily_broken
from setup_solver.analysis.study import RuleStatus
from setup_solver.game.rule import Rule
from setup_solver.game.setup import Position
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Requirement
from setup_solver.rules.wording.demands import demand_text, settled_bounds
from setup_solver.solver.bounds.breaches import can_break, can_break_in_a_hex, can_overfill
from setup_solver.solver.bounds.leeway import Leeway
from setup_solver.solver.explain.conflicts import minimal_conflict
from setup_solver.solver.model.problem import PlacementProblem, under_rules
from setup_solver.solver.model.supply import PLENTY

# Finding out what makes a rule redundant takes many solves, so only so many house rules get it.
_MOST_EXPLAINED = 12


def settled_demand(rule: Rule, requirements: Sequence[Requirement]) -> str:
    """What the rule asks, in the numbers of this scenario; nothing where its own text says it better."""
    if len(requirements) != 1 or requirements[0].excuses or not (tally := requirements[0].tally):
        return ""
    least, most = bounds = settled_bounds(requirements[0])
    unsettled = (tally.least and least is None) or (tally.most and most is None)
    return "" if unsettled or most == 0 else demand_text(rule, bounds)


def _by_rule(requirements: Iterable[Requirement]) -> dict[str, list[Requirement]]:
    found: dict[str, list[Requirement]] = defaultdict(list)
    for each in requirements:
        found[each.rule.id] += [each] * each.binds
    return found


class _Audit:
    def __init__(self, problem: PlacementProblem, leeways: Iterable[Leeway]) -> None:
        self._problem = problem
        self._leeways = {requirement: each for each in leeways for requirement in each.component.requirements}
        self._requirements = _by_rule(problem.ruleset.requirements)
        self._binding = [rule.id for rule in problem.rules]
        self._rulebook = [rule.id for rule in problem.rules if rule.origin]

    def _may_have_more(self, nation: str, word: str) -> bool:
        ruleset = self._problem.ruleset
        scenario, forces = ruleset.scenario, ruleset.scenario.forces[nation]
        mobilizes = not scenario.at_setup and scenario.nations[nation].status == "major"
        unknown = (
            mobilizes or not forces.complete or bool(forces.unlisted) or ruleset.allowances.pool_rule is None
        )
        return unknown or any(unit.matches(word) for unit in forces.at_start)

    def _names_unconsidered_units(self, rule: Rule) -> bool:
        """A nation might have a ship or an odd counter that the rule names, but that the model leaves out."""
        return any(
            not any(nation == name and unit.matches(word) for nation, unit in self._problem.supplies)
            for chosen in (each.selection for each in rule.clause.counts())
            for name in self._problem.ruleset.nations
            if name in (chosen.nations or [name]) and name not in chosen.except_nations
            for word in chosen.units
            if self._may_have_more(name, word)
        )

    def _follows_from(self, rule: Rule, others: Collection[str]) -> bool:
        problem, ruleset = under_rules(self._problem, set(others)), self._problem.ruleset
        if (requirements := self._requirements[rule.id]) and can_break(problem, requirements):
            return False
        if any(can_break_in_a_hex(problem, each) for each in ruleset.hex_rules if each.rule.id == rule.id):
            return False
        return not any(can_overfill(problem, each) for each in ruleset.capacities if each.rule.id == rule.id)

    def _others(self, rule: Rule) -> list[str]:
        return [name for name in self._binding if name != rule.id]

    def is_redundant(self, rule: Rule) -> bool:
        own = (each for each in self._requirements[rule.id] if each in self._leeways)
        if any(self._leeways[each].easily_breaks(each) for each in own):
            return False
        if len(several := self._requirements[rule.id]) > 1:
            # Waiving a rule for one nation or place is often enough, and keeps the others' models apart.
            kept = [each for each in self._problem.requirements if each is not several[-1]]
            if can_break(replace(self._problem, requirements=kept), several[-1:]):
                return False
        # A rule often follows from the rulebook alone, which makes a far smaller model.
        rulebook, others = [name for name in self._rulebook if name != rule.id], self._others(rule)
        trials = [rulebook] * (rulebook != others) + [others]
        return any(self._follows_from(rule, each) for each in trials) and not self._names_unconsidered_units(
            rule
        )

    def causes(self, rule: Rule) -> tuple[str, ...]:
        """Rules that, with the force pools, make a redundant one so, with none to spare."""
        if self._follows_from(rule, ()):
            return ()
        suspects = self._rulebook if self._follows_from(rule, self._rulebook) else self._others(rule)
        return tuple(minimal_conflict(suspects, lambda some: self._follows_from(rule, some)))

    def slack(self, rule: Rule) -> int | None:
        """None for a ban, a limit for each hex, a rule that a setup can switch off, or endless slack."""
        slacks = [
            self._leeways[each].slack(each.tally)
            for each in self._requirements[rule.id]
            if each in self._leeways and each.tally and not (each.excuses or each.place)
        ]
        return min((each for each in slacks if each is not None and each < PLENTY // 2), default=None)


def rule_statuses(
    placed: Ruleset, legal: Mapping[Position, int], problem: PlacementProblem, leeways: Iterable[Leeway]
) -> list[RuleStatus]:
    """The rules that bind the nations placed, house rules first.

    `legal` is any setup of those nations, and `problem` also has the unknown ones.
    """
    audit, requirements = _Audit(problem, leeways), _by_rule(placed.requirements)
    binding = {rule.id for rule in placed.binding_rules}
    rules = [rule for rule in placed.scenario.rules if rule.id in binding]
    statuses, explained = [], 0
    for rule in sorted(rules, key=lambda rule: bool(rule.origin)):
        bans = (each for each in requirements[rule.id][-1:] if problem.banned(each))
        broken = any(is_easily_broken(placed, legal, each) for each in bans)
        redundant, causes = not broken and audit.is_redundant(rule), None
        if redundant and not rule.origin and explained < _MOST_EXPLAINED:
            causes, explained = audit.causes(rule), explained + 1
        demand = settled_demand(rule, requirements[rule.id])
        statuses.append(RuleStatus(rule, demand, redundant, causes, audit.slack(rule)))
    return statuses
