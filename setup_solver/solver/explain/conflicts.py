"""Finds out why there is no setup: a minimal conflict of rules and sheet entries."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import TypeVar

from setup_solver.game.forces import Kind
from setup_solver.game.rule import Rule
from setup_solver.game.setup import Placement
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.reading import Reading
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Requirement
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.focus import bare, components_for
from setup_solver.solver.model.layout import Layout
from setup_solver.solver.model.placement_model import PlacementModel
from setup_solver.solver.model.problem import PlacementProblem, problem_of, under_rules
from setup_solver.solver.model.supply import Supply, without_limits

Item = TypeVar("Item")
# Where several conflicts exist, the one shown has the rules that a user can most easily change.
_BLAME = ("house", "garrison", "deployment", "territory", "basing", "stacking", "forces", "pool")


class _Forces(Enum):
    POOLS = "the force pools, with their choices"


# A rule's id, the index of a sheet's entry, or the force pools.
_Suspect = str | int | _Forces


@dataclass(frozen=True)
class Conflict:
    """If `certain`, no setup meets all of these. Otherwise none does unless a doubt falls its way."""

    ruleset: Ruleset
    certain: bool
    # Each rule, with those of its requirements that concern these counters.
    rules: tuple[tuple[Rule, tuple[Requirement, ...]], ...]
    entries: tuple[Placement, ...]
    # The counters concerned, if the force pools are in the conflict; and those that choices can vary.
    supplies: dict[Kind, Supply] | None
    chosen: frozenset[Kind] = frozenset()


def is_feasible(component: Component) -> bool:
    if not (component.requirements or component.sheet) and component.problem.owed.isdisjoint(
        component.allowed
    ):
        return True
    return PlacementModel(Layout(component)).keep_sheet().solution() is not None


def minimal_conflict(items: Sequence[Item], conflicts: Callable[[list[Item]], bool]) -> list[Item]:
    """A subset that still conflicts but has no item to spare, favoring early items (Junker's QuickXplain)."""

    def search(kept: list[Item], grown: bool, candidates: list[Item]) -> list[Item]:
        if grown and conflicts(kept):
            return []
        if len(candidates) <= 1:
            return candidates
        early, late = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        from_late = search(kept + early, True, late)
        return search(kept + from_late, bool(from_late), early) + from_late

    return search([], True, list(items))


class _Inquiry:
    """An infeasible component, posed again with only some of its rules and entries."""

    def __init__(self, component: Component) -> None:
        self._component, whole = component, component.problem
        counted = (name for term in component.terms() for name in sorted(term.nations))
        nations = dict.fromkeys([*component.nations, *counted])
        bans = [
            each
            for each in whole.requirements
            if (term := whole.banned(each)) and term.nations & nations.keys()
        ]
        by_hex = {rule.rule.id for rule in whole.hex_rules}
        own = [each for each in component.requirements if each.rule.id not in by_hex]
        involved = {each.rule.id for each in component.requirements}
        self._problem = replace(
            whole,
            supplies={
                kind: Supply(supply.least if kind in component.allowed else 0, supply.most)
                for kind, supply in whole.supplies.items()
                if kind[0] in nations
            },
            pools=component.pools,
            requirements=[*own, *bans],
            hex_rules=[rule for rule in whole.hex_rules if rule.rule.id in involved],
            soft=(),
        )
        known = map(whole.ruleset.scenario.nations.__getitem__, nations)
        self._unlimited = without_limits(known, self._problem.supplies)
        self._answers: dict[object, bool] = {}

    def _posed(self, suspects: Collection[_Suspect]) -> PlacementProblem:
        problem = under_rules(self._problem, suspects)
        sheet = [each for index, each in enumerate(self._component.sheet) if index in suspects]
        if _Forces.POOLS in suspects:
            return replace(problem, sheet=sheet)
        return replace(problem, sheet=sheet, supplies=self._unlimited, pools=())

    def stuck(self, suspects: Iterable[_Suspect]) -> Component | None:
        components = components_for(self._posed(set(suspects)))
        components.sort(key=lambda each: -len(each.requirements))
        return next((each for each in components if not self._is_feasible(each)), None)

    def _is_feasible(self, component: Component) -> bool:
        """Most components come up again unchanged when a rule is left out."""
        supplies = component.problem.supplies
        stock = tuple((kind, spots, supplies[kind]) for kind, spots in component.allowed.items())
        rules = (*component.requirements, *component.capacities, *component.pools)
        key = (stock, rules, tuple(component.sheet))
        if key not in self._answers:
            self._answers[key] = is_feasible(component)
        return self._answers[key]

    def culprits(self, likely: Collection[str]) -> list[_Suspect]:
        problem = self._problem
        rules = sorted(problem.rules, key=lambda rule: _BLAME.index(rule.kind))
        suspects: list[_Suspect] = [*(rule.id for rule in rules), *range(len(self._component.sheet))]
        narrowed = [each for each in suspects if each in likely or isinstance(each, int)]
        if likely and len(narrowed) < len(suspects) and self.stuck([*narrowed, _Forces.POOLS]):
            suspects = narrowed
        # What makes the later models large, or small, is settled first.
        for rule in (each for each in problem.hex_rules if each.rule.id in suspects):
            others = [each for each in suspects if each != rule.rule.id]
            suspects = others if rule.rule.origin and self.stuck([*others, _Forces.POOLS]) else suspects
        forces: list[_Suspect] = [] if self.stuck(suspects) else [_Forces.POOLS]
        return [*minimal_conflict(suspects, lambda some: bool(self.stuck([*some, *forces]))), *forces]


def conflict_in(component: Component, likely: Collection[str] = ()) -> Conflict:
    """The rules with the `likely` ids are tried by themselves first."""
    inquiry = _Inquiry(component)
    culprits = inquiry.culprits(likely)
    stuck = inquiry.stuck(culprits)
    if stuck is None:
        raise RuntimeError("a conflict failed its verification")
    problem, kinds = stuck.problem, stuck.allowed

    def concerned(rule: Rule) -> tuple[Requirement, ...]:
        own = [each for each in problem.requirements if each.rule.id == rule.id]
        counting = (
            each for each in own if any(term.counts(*kind) for term in each.terms() for kind in kinds)
        )
        return tuple(counting) or tuple(each for each in own if each in stuck.requirements) or tuple(own[:1])

    return Conflict(
        problem.ruleset,
        problem.reading is Reading.GENEROUS,
        tuple(
            (rule, concerned(rule))
            for rule in sorted(problem.rules, key=lambda rule: _BLAME.index(rule.kind))
        ),
        tuple(problem.sheet),
        {kind: problem.supplies[kind] for kind in kinds} if _Forces.POOLS in culprits else None,
        frozenset(kind for pool in stuck.pools for kind in pool.bounds),
    )


def explain(stuck: Sequence[Component]) -> Conflict:
    """Why the cautious reading has no setup. It is certain only if the generous one has none either."""
    problem, nations = stuck[0].problem, {name for each in stuck for name in each.nations}

    def is_unlikely(component: Component) -> tuple[bool, bool]:
        return nations.isdisjoint(component.nations), all(each.rule.origin for each in component.requirements)

    # A certain conflict anywhere outweighs an undecided one.
    for component in sorted(_components(problem.ruleset, problem.sheet, Reading.GENEROUS), key=is_unlikely):
        if not is_feasible(component):
            return conflict_in(component, {each.rule.id for one in stuck for each in one.requirements})
    return conflict_in(stuck[0])


def _components(ruleset: Ruleset, sheet: Sequence[Placement], reading: Reading) -> list[Component]:
    return components_for(bare(problem_of(ruleset, sheet, reading)))


def stuck_components(ruleset: Ruleset, sheet: Sequence[Placement] = ()) -> list[Component]:
    """The components in which no setup that keeps the sheet is certainly legal."""
    return [each for each in _components(ruleset, sheet, Reading.CAUTIOUS) if not is_feasible(each)]


def unplaced_conflict(ruleset: Ruleset) -> Conflict | None:
    """A certain conflict in the house rules of nations that are left out for unknown forces."""
    scenario = ruleset.scenario
    clauses = (each for rule in scenario.rules if not rule.origin for each in rule.clause.counts())
    named = {name for clause in clauses if clause.min for name in clause.selection.nations}
    if others := [name for name in scenario.nations if name in named and name not in ruleset.nations]:
        whole = compile_rules(scenario, [*ruleset.nations, *others])
        for component in _components(whole, (), Reading.GENEROUS):
            if set(others) & set(component.nations) and not is_feasible(component):
                return conflict_in(component)
    return None
