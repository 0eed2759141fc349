"""Holds the units that a sheet lists as unbuilt, with those that it places, to the whole force pool."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from setup_solver.game.data import load_table
from setup_solver.game.rule import Rule
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Placement, Setup
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.wording import joined, with_article


def unbuilt_doubts(
    scenario: Scenario, setup: Setup, judge: Callable[[Scenario, Setup], Report]
) -> Iterator[Finding]:
    """A doubt for each nation whose list cannot be true. The fault may lie in the list or on the board."""
    if not setup.unbuilt:
        return
    whole = _with_every_arrival(scenario)
    anywhere = next(iter(scenario.board.places))
    for nation in dict.fromkeys(each.nation for each in setup.unbuilt):
        listed = [each for each in setup.unbuilt if each.nation == nation]
        placed = tuple(each for each in setup.placements if each.nation == nation)
        added = (Placement(nation, each.unit.face_up, anywhere, each.counters, each.line) for each in listed)
        before, after = (
            _excesses(scenario, nation, judge(whole, replace(setup, placements=units, unbuilt=())))
            for units in (placed, (*placed, *added))
        )
        if faults := [each for each in after if each not in before]:
            lines = {line for each in faults for line in each.lines}
            suspects = [each for each in listed if each.line in lines] or listed
            units = joined(
                dict.fromkeys(scenario.nations[nation].phrase(each.unit, each.counters) for each in suspects),
                most=6,
            )
            message = (
                f"With the {units} listed as unbuilt, the sheet gives {with_article(nation)} "
                "more units than its force pool holds. Correct that list, or what is on the board."
            )
            cites = tuple(dict.fromkeys(cite for each in faults for cite in each.cites))
            yield Finding("unbuilt-beyond-pool", "forces", cites, message, nation, lines=tuple(sorted(lines)))


def _with_every_arrival(scenario: Scenario) -> Scenario:
    """The game at the end of its last turn, with only the rules on what a force pool holds."""
    last = load_table("facts")["turn"]["range"][-1]
    facts = {**scenario.facts, "moment": "turn-end", "turn": last}
    return replace(scenario, facts=facts, rules=tuple(filter(_limits_a_pool, scenario.rules)))


def _limits_a_pool(rule: Rule) -> bool:
    counts = [rule.clause, *rule.clause.counts()]
    placed = any(each.min or each.selection.names_places or each.selection.theater for each in counts)
    return rule.kind == "forces" and bool(rule.origin) and not placed


def _excesses(scenario: Scenario, nation: str, report: Report) -> tuple[Finding, ...]:
    # Before the first turn, no mobilization can explain a unit.
    settled = scenario.at_setup and not scenario.forces[nation].delayed.get(None)
    compared = {rule.id for rule in scenario.rules if rule.each == "counter" and settled}
    return report.violations + tuple(each for each in report.undecided if each.rule in compared)
