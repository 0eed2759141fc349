"""What each rule in force contributes: whether the others make it redundant, and how much slack it has."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from setup_solver.analysis.study import RuleStatus
from setup_solver.game.rule import Rule
from setup_solver.rules.capacity import Room
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import NOTHING, Tally, constant_of
from setup_solver.rules.wording import bounds_of, counted_text, joined, where_text
from setup_solver.solver.bounds.breaches import can_break, can_overfill, under_rules
from setup_solver.solver.bounds.leeway import Leeway
from setup_solver.solver.explain.conflicts import smallest_clash
from setup_solver.solver.model.problem import PlacementProblem
from setup_solver.solver.model.supply import PLENTY

# Finding out what makes a rule redundant takes many solves, so only so many house rules get it.
_MOST_EXPLAINED = 12


def demand_text(ruleset: Ruleset, tallies: Sequence[Tally]) -> str:
    """`India: at least 4 infantry factors at home`; nothing if the rule's own text must do."""
    if len(tallies) != 1 or tallies[0].guards:
        return ""
    [tally] = tallies
    _, least, most = bounds_of(tally, lambda _: NOTHING, certain=False)
    if any(bound and not constant_of(bound) for bound in (tally.least, tally.most)):
        return ""
    if most == 0 or (least is None and most is None):
        return ""
    if least is None or most is None:
        amount = (
            f"at {'most' if least is None else 'least'} {counted_text(ruleset, tally, least or most or 0)}"
        )
    else:
        amount = f"{'exactly' if least == most else f'{least} to'} {counted_text(ruleset, tally, most)}"
    return f"{joined(tally.nations, most=4)}: {amount} {where_text(tally)}"


class _Audit:
    def __init__(self, problem: PlacementProblem, leeways: Iterable[Leeway]) -> None:
        self._problem = problem
        self._leeways = {tally: each for each in leeways for tally in each.part.tallies}
        self._tallies, self._rooms = defaultdict[str, list[Tally]](list), defaultdict[str, list[Room]](list)
        for tally in problem.ruleset.tallies:
            self._tallies[tally.rule.id] += [tally] * tally.binds
        for room in problem.ruleset.rooms:
            self._rooms[room.rule.id].append(room)
        self._binding = [each.rule.id for each in problem.tallies] + [each.rule.id for each in problem.rooms]

    def _may_have_more(self, nation: str, word: str) -> bool:
        ruleset = self._problem.ruleset
        scenario, forces = ruleset.scenario, ruleset.scenario.forces[nation]
        mobilizes = not scenario.at_setup and scenario.nations[nation].status == "major"
        unknown = mobilizes or not forces.complete or bool(forces.unlisted) or ruleset.pool_rule is None
        return unknown or any(unit.matches(word) for unit in forces.at_start)

    def _names_unconsidered_units(self, rule: Rule) -> bool:
        """A nation might have a ship or an odd counter that the rule names, but that the model leaves out."""
        chosen = rule.selection
        return any(
            not any(nation == name and unit.matches(word) for nation, unit in self._problem.supplies)
            for name in self._problem.ruleset.nations
            if name in (chosen.nations or [name]) and name not in chosen.except_nations
            for word in chosen.units
            if self._may_have_more(name, word)
        )

    def _follows_from(self, rule: Rule, others: Collection[str]) -> bool:
        problem = under_rules(self._problem, set(others))
        if (tallies := self._tallies[rule.id]) and can_break(problem, tallies):
            return False
        return not any(can_overfill(problem, room) for room in self._rooms[rule.id])

    def _others(self, rule: Rule) -> list[str]:
        return [name for name in dict.fromkeys(self._binding) if name != rule.id]

    def is_redundant(self, rule: Rule) -> bool:
        return self._follows_from(rule, self._others(rule)) and not self._names_unconsidered_units(rule)

    def causes(self, rule: Rule) -> tuple[str, ...]:
        """Rules that, with the force pools, make a redundant one so, with none to spare."""
        if self._follows_from(rule, ()):
            return ()
        return tuple(smallest_clash(self._others(rule), lambda some: self._follows_from(rule, some)))

    def slack(self, rule: Rule) -> int | None:
        """None for a ban, a limit for each hex, a rule that a setup can switch off, or endless slack."""
        slacks = [
            self._leeways[tally].slack(tally)
            for tally in self._tallies[rule.id]
            if tally in self._leeways and not tally.guards
        ]
        return min((each for each in slacks if each is not None and each < PLENTY // 2), default=None)


def rule_statuses(placed: Ruleset, problem: PlacementProblem, leeways: Iterable[Leeway]) -> list[RuleStatus]:
    """The rules that bind the nations placed, house rules first. `problem` also has the unknown nations."""
    audit, tallies = _Audit(problem, leeways), defaultdict(list)
    for tally in placed.tallies:
        if tally.binds:
            tallies[tally.rule.id].append(tally)
    rooms = {room.rule.id for room in placed.rooms if room.nations and room.rule.breach == "violation"}
    rules = [rule for rule in placed.scenario.rules if rule.id in tallies or rule.id in rooms]
    statuses, explained = [], 0
    for rule in sorted(rules, key=lambda rule: bool(rule.origin)):
        redundant, causes = audit.is_redundant(rule), None
        if redundant and not rule.origin and explained < _MOST_EXPLAINED:
            causes, explained = audit.causes(rule), explained + 1
        demand = demand_text(placed, tallies[rule.id])
        statuses.append(RuleStatus(rule, demand, redundant, causes, audit.slack(rule)))
    return statuses
