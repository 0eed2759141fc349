"""Describes rules: those in force with their current numbers, and any rule as it is written."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from setup_solver.game.rule import Rule, holds
from setup_solver.game.scenario import Scenario
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.wording import joined
from setup_solver.rules.wording.demands import condition_text, demand_text, selection_text, settled_bounds

_BREACHES = {
    "due": "A shortfall is due, not illegal",
    "undecided": "A breach is undecided",
    "not_checked": "Reported as not checked",
    "note": "A breach is legal, and gets a note",
}


@dataclass(frozen=True, slots=True)
class RuleEntry:
    rule: Rule
    # "in force", "not in force" or "disabled".
    status: str
    # What it asks, with the scenario's numbers where they are fixed.
    demand: str
    min: int | None = None
    max: int | None = None
    breach: str = "violation"

    def details(self) -> Iterator[str]:
        rule = self.rule
        if rule.when:
            yield f"Applies when {condition_text(rule.when)}."
        if rule.only_if_any:
            guards = (f"at least {selection_text(guard.selection, guard.min)}" for guard in rule.only_if_any)
            yield f"Only with {joined(guards, 'or')}."
        if rule.breach != "violation":
            binding = f", but a violation when {condition_text(rule.binds_when)}" if rule.binds_when else ""
            yield f"{_BREACHES[rule.breach]}{binding}."
        if rule.waits_for:
            only = f", when {condition_text(rule.waits_when)}" if rule.waits_when else ""
            yield f"It waits until the earlier garrison can be filled{only}."
        if rule.assumption:
            yield "Part of this is our assumption."

    def to_json(self) -> dict[str, Any]:
        rule = self.rule
        return {
            **{"id": rule.id, "kind": rule.kind, "cites": list(rule.cites), "text": rule.text},
            **{"status": self.status, "demand": self.demand, "min": self.min, "max": self.max},
            **{"breach": self.breach, "assumption": rule.assumption, "details": " ".join(self.details())},
        }


def written_entry(rule: Rule, status: str) -> RuleEntry:
    return RuleEntry(rule, status, f"{demand_text(rule)}.", breach=rule.breach)


def rule_entries(scenario: Scenario) -> list[RuleEntry]:
    """Every rule of the scenario, in force or not."""
    ruleset = compile_rules(scenario, scenario.nations)
    first = {each.rule.id: each for each in reversed(ruleset.requirements)}
    entries = []
    for rule in scenario.rules:
        if requirement := first.get(rule.id):
            bounds = settled_bounds(requirement)
            entries.append(
                RuleEntry(rule, "in force", f"{demand_text(rule, bounds)}.", *bounds, requirement.breach)
            )
        else:
            applies = rule.each in ("hex", "counter", "ship") and holds(rule.when, scenario.facts)
            entries.append(written_entry(rule, "in force" if applies else "not in force"))
    return entries + [written_entry(rule, "disabled") for rule in scenario.disabled]
