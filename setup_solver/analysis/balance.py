"""Works out a balance report."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from setup_solver.analysis.freedom import freedom_of, units_at_home
from setup_solver.analysis.fronts import front_range, fronts_of
from setup_solver.analysis.holdings import Holding, Strength, holdings_of, strength_of, with_garrisons
from setup_solver.analysis.ranges import RangeFinder
from setup_solver.analysis.rule_status import rule_statuses, settled_demand
from setup_solver.analysis.study import Depth, DueGarrison, Study
from setup_solver.game.forces import Kind
from setup_solver.game.scenario import Scenario
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.quantities import constant_of
from setup_solver.rules.reading import Reading
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Requirement
from setup_solver.rules.wording import joined
from setup_solver.solver.bounds.garrisons import garrisons
from setup_solver.solver.bounds.leeway import Leeway
from setup_solver.solver.clock import announce
from setup_solver.solver.explain.conflicts import is_feasible
from setup_solver.solver.model.focus import bare, components_for
from setup_solver.solver.model.problem import PlacementProblem, problem_of


def study_of(scenario: Scenario, earlier: Report, depth: Depth) -> Study:
    """`earlier` holds what is wrong with the scenario before any unit is placed."""
    fronts = fronts_of(scenario)
    finder = RangeFinder(scenario, [chosen for front in fronts for _, chosen in front.sides])
    ruleset = finder.ruleset
    left_out = [
        name
        for name, forces in scenario.forces.items()
        if not forces.complete and name not in ruleset.nations
    ]
    report = earlier + finder.report + Report(not_checked=tuple(_left_out(scenario, left_out)))
    study = Study(scenario, report, *holdings_of(ruleset.atlas))
    if not study.feasible:
        return study
    study = replace(_garrisoned(study, ruleset), fronts=[front_range(finder, front) for front in fronts])
    if not depth.details:
        return study
    announce("Trying each rule against the others")
    widest = _widest_problem(ruleset, left_out)
    leeways = [Leeway(component) for component in components_for(widest, units_at_home(ruleset))]
    rules = rule_statuses(ruleset, finder.any_setup(), widest, leeways)
    forced, unreachable = freedom_of(ruleset, leeways)
    return replace(study, rules=rules, forced=forced, unreachable=unreachable)


def _left_out(scenario: Scenario, nations: list[str]) -> Iterator[Finding]:
    if nations:
        own = [
            rule.id
            for rule in scenario.rules
            if not rule.origin and set(rule.selection.nations) & set(nations)
        ]
        untried = f" Whether they can meet {joined(own, most=6)} is not checked." * bool(own)
        message = f"The forces of {joined(nations)} are not known, so they are not placed.{untried}"
        yield Finding("absent-nations", "forces", (), message)


def _widest_problem(ruleset: Ruleset, unknown: list[str]) -> PlacementProblem:
    """Every setup that may be legal, whatever the nations with unknown forces turn out to have."""
    whole = compile_rules(ruleset.scenario, [*ruleset.nations, *unknown])
    widest = bare(problem_of(whole, reading=Reading.GENEROUS))
    if all(
        is_feasible(component)
        for component in components_for(widest)
        if set(unknown) & set(component.nations)
    ):
        return widest
    return bare(problem_of(ruleset, reading=Reading.GENEROUS))


def _garrisoned(study: Study, ruleset: Ruleset) -> Study:
    def key(holding: Holding) -> str:
        return ", ".join(holding.nations)

    def strength(units: Counter[Kind]) -> Strength:
        return strength_of(((unit, count) for (_, unit), count in units.items()), study.scenario.unit_values)

    def filled(holding: Holding) -> Holding:
        return with_garrisons(
            holding, strength(found.bound[key(holding)]), strength(found.with_due[key(holding)])
        )

    found = garrisons(ruleset, {key(each): each.nations for each in (*study.sides, *study.nations)})
    return replace(
        study,
        sides=[*map(filled, study.sides)],
        nations=[*map(filled, study.nations)],
        due=list(_due_garrisons(ruleset, found.shortfalls)),
    )


def _due_garrisons(ruleset: Ruleset, shortfalls: Mapping[Requirement, int]) -> Iterator[DueGarrison]:
    """Quotas that do not bind yet, and the parts of others that a nation has still to build."""
    by_rule = defaultdict(list)
    for each in ruleset.requirements:
        if each.breach == "due" and any(tally.least for tally in each.demand.tallies()):
            by_rule[each.rule.id].append(each)
    for due in by_rule.values():
        short = sum(shortfalls.get(each, 0) for each in due)
        to_build = [each for each in due if each.to_build]
        for tally in (tally for each in to_build for tally in each.demand.tallies()):
            has, quota = constant_of(tally.amount), constant_of(tally.least)
            short += max(quota.low - has.high, 0) if has and quota else 0
        if short or len(to_build) < len(due):
            yield DueGarrison(due[0].rule, settled_demand(due[0].rule, to_build or due), short)
