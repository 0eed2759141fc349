"""Judging a setup, whole or half done."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

from setup_solver.api.context import end_state_findings, fitted, ruleset_for, workable
from setup_solver.api.result import Judged, conflict_json, finding_rows
from setup_solver.api.sheets import ScenarioSource, Sheet, scenario_for
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import Unit
from setup_solver.referee.gaps import sheet_gaps
from setup_solver.rules.evaluate import evaluator_for
from setup_solver.rules.findings import LEGAL, Report
from setup_solver.rules.guidance import Progress, places_open_to, progress_of
from setup_solver.solver.clock import deadline_in, until
from setup_solver.views.report_text import report_text

ENGINES = ("direct", "cp-sat")
_PARTIAL_HEADLINES = {"legal": "CAN BE COMPLETED", "illegal": "CANNOT BE COMPLETED", "undecided": "UNDECIDED"}


@dataclass(frozen=True, repr=False)
class CheckResult(Judged):
    report: Report
    setup: Sheet
    partial: bool = False

    def caption(self) -> str:
        if not self.partial:
            return self.report.headline
        limited = self.verdict == LEGAL and self.report.not_checked
        return _PARTIAL_HEADLINES[self.verdict] + (" AS FAR AS CHECKED" if limited else "")

    def rows(self) -> list[dict[str, Any]]:
        return finding_rows(self.report)

    def to_json(self) -> dict[str, Any]:
        findings = conflict_json(self.report) if self.partial else self.report.to_json()
        return {**findings, "headline": self.caption()}

    def to_text(self) -> str:
        return report_text(self.report, self.setup.scenario, self.setup, self.caption(), clash=self.partial)


def check(
    setup: Setup,
    scenario: ScenarioSource | None = None,
    *,
    partial: bool = False,
    engine: str = "direct",
    time_limit: float | None = None,
) -> CheckResult:
    """Judge a setup. With `partial`, judge whether it can still be completed to a legal one."""
    if engine not in ENGINES:
        raise InputError(f"The engine must be one of {', '.join(ENGINES)}.")
    scenario = scenario_for(setup, scenario)
    with until(deadline_in(time_limit)):
        suited = workable(scenario, setup, partial) if partial else fitted(scenario, setup)
        if partial:
            report = _completion_report(suited, setup)
        elif engine == "cp-sat":
            from setup_solver.solver.verdict import report_by_solver

            report = report_by_solver(ruleset_for(suited, setup), setup)
        else:
            report = evaluator_for(ruleset_for(suited, setup)).report(setup)
        report += Report(not_checked=tuple(sheet_gaps(suited, setup))) + end_state_findings(suited)
    return CheckResult(report, Sheet.of(setup, scenario), partial)


def _completion_report(scenario: Scenario, setup: Setup) -> Report:
    from setup_solver.solver.explain.conflicts import explain, stuck_parts
    from setup_solver.solver.model.supply import nations_to_place
    from setup_solver.transition.pool.open_choices import conflict_findings

    # Nations that are not on the sheet yet can help to meet a shared rule, or be crowded out.
    ruleset = ruleset_for(scenario, setup, nations_to_place(scenario))
    stuck = [
        part for part in stuck_parts(ruleset, setup.placements) if set(part.nations) & set(setup.nations)
    ]
    return conflict_findings(explain(stuck)) if stuck else Report()


def progress(setup: Setup, scenario: ScenarioSource | None = None) -> list[Progress]:
    """How far each minimum of the sheet's nations is met, as in "9 of 10"."""
    return progress_of(ruleset_for(scenario_for(setup, scenario), setup), setup)


def open_places(setup: Setup, scenario: ScenarioSource | None, nation: str, unit: Unit) -> list[str]:
    """The places in which one more such counter breaks no maximum."""
    return places_open_to(ruleset_for(scenario_for(setup, scenario), setup, [nation]), setup, nation, unit)


def unplaced(setup: Setup, scenario: ScenarioSource | None = None) -> dict[str, Counter[Unit]]:
    """By nation, the counters that it is known to start with and that the sheet has yet to place."""
    from setup_solver.solver.model.supply import known_units

    suited = workable(scenario_for(setup, scenario), setup, partial=True)
    trays = {name: units - setup.units_of(name) for name, units in known_units(suited).items()}
    return {name: units for name, units in trays.items() if units}
