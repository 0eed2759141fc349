"""The rules in force in a scenario."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from setup_solver.api.result import Tabular
from setup_solver.api.sheets import ScenarioSource, scenario_from
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.shapes import shown
from setup_solver.rules.findings import FORMAT
from setup_solver.rules.listing import RuleEntry, rule_entries
from setup_solver.views.rules_text import rules_text


@dataclass(frozen=True, repr=False)
class RuleList(Tabular):
    scenario_name: str
    entries: tuple[RuleEntry, ...]
    explained: bool = False

    def caption(self) -> str:
        return f"Rules of {self.scenario_name}"

    def rows(self) -> list[dict[str, Any]]:
        return [entry.to_json() | {"cites": ", ".join(entry.rule.cites)} for entry in self.entries]

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "scenario": self.scenario_name,
            "rules": [each.to_json() for each in self.entries],
        }

    def to_text(self) -> str:
        return rules_text(self.scenario_name, self.entries, self.explained)


def rules_in_force(
    scenario: ScenarioSource = "classic-1939", *, explain: str | None = None, everything: bool = False
) -> RuleList:
    """The rules with their current numbers. `explain` picks by id or citation, whether in force or not."""
    scenario = scenario_from(scenario)
    entries = rule_entries(scenario)
    if explain is None:
        return RuleList(
            scenario.name, tuple(each for each in entries if everything or each.status == "in force")
        )
    names = (explain, f"AWAW {explain}", f"GS {explain}")
    if picked := tuple(each for each in entries if any(map(each.rule.answers_to, names))):
        return RuleList(scenario.name, picked, explained=True)
    known = [name for each in entries for name in (each.rule.id, *each.rule.cites)]
    raise InputError(
        Problem(f"No rule has the id or citation {shown(explain)}.", suggestion=nearest(explain, known))
    )
