"""Judging a setup, whole or half done."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial as bound
from pathlib import PurePath
from typing import Any

from setup_solver.api.context import end_state_findings, ruleset_for
from setup_solver.api.result import Judged, finding_rows
from setup_solver.api.sheets import Requests, ScenarioSource, Sheet, scenario_for, unit_from
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.game.arguments import NationName, nation_name
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import Unit
from setup_solver.referee.builds import build_report
from setup_solver.referee.clashes import clash_report
from setup_solver.referee.gaps import bearing_on, garrison_gaps, sheet_gaps, unknown_forces
from setup_solver.referee.growth import growth_report
from setup_solver.referee.lifted import lifted_limits
from setup_solver.referee.occasion import Occasion
from setup_solver.referee.off_board import off_board_report
from setup_solver.referee.other_readings import other_reading_doubts
from setup_solver.referee.own_terms import unagreed_terms
from setup_solver.referee.sources import files_of, located
from setup_solver.referee.starting_forces import starting_force_report
from setup_solver.referee.task_forces import hiding_place_report, report_with_hidden_ships
from setup_solver.rules.evaluate import evaluator_for
from setup_solver.rules.findings import ILLEGAL, LEGAL, SECTIONS, Report
from setup_solver.rules.guidance import Progress, places_open_to, progress_of, still_to_place
from setup_solver.rules.known_units import nations_to_place
from setup_solver.solver.clock import deadline_in, until
from setup_solver.views.report_text import report_text
from setup_solver.views.verdict_text import caveats, occasion_text, skipped_text

ENGINES = ("direct", "cp-sat")
_PARTIAL_HEADLINES = {"legal": "CAN BE COMPLETED", "illegal": "CANNOT BE COMPLETED", "undecided": "UNDECIDED"}


@dataclass(frozen=True, repr=False)
class CheckResult(Judged):
    """With several files, `setup.origin` turns a line of the report into a file and its own number."""

    report: Report
    setup: Sheet
    partial: bool = False
    garrisons: bool = field(default=False, kw_only=True)

    @property
    def occasion(self) -> Occasion:
        return occasion_of(self.setup)

    @property
    def forces_not_compared(self) -> list[str]:
        nations = self.setup.nations
        return list(nations) if self.garrisons else unknown_forces(self.setup.scenario, nations)

    def caption(self) -> str:
        if not self.partial:
            return self.report.headline
        limited = self.verdict == LEGAL and self.report.not_checked
        return _PARTIAL_HEADLINES[self.verdict] + (" AS FAR AS CHECKED" if limited else "")

    def rows(self) -> list[dict[str, Any]]:
        rows = finding_rows(self.report)
        if self.setup.files:
            findings = (each for section in SECTIONS for each in getattr(self.report, section))
            for row, finding in zip(rows, findings, strict=True):
                found = located(finding, self.setup)
                row.update({key: ", ".join(map(str, found[key])) for key in ("lines", "files")})
        return rows

    def to_json(self) -> dict[str, Any]:
        setup = self.setup
        findings = {name: [located(each, setup) for each in getattr(self.report, name)] for name in SECTIONS}
        origins = (setup.origin(line) if line else (setup.source, None) for line, _ in setup.remarks)
        return {
            **self.report.to_json(),
            "headline": self.caption(),
            **self.occasion.to_json(),
            "forces_not_compared": self.forces_not_compared,
            **findings,
            **({"conflict": findings["violations"]} if self.partial else {}),
            "remarks": [
                {"file": source, "line": line, "text": remark.text}
                for (source, line), remark in zip(origins, setup.remarks, strict=True)
            ],
        }

    def to_text(self) -> str:
        setup = self.setup
        hiding = dict.fromkeys(force.nation for force in setup.task_forces if force.hidden)
        limits = caveats(self.forces_not_compared, list(hiding), self.garrisons)
        findings = report_text(self.report, setup.scenario, setup, self.caption(), self.partial, limits)
        return "\n\n".join(filter(None, [occasion_text(self.occasion), findings, skipped_text(setup)]))


def check(
    setup: Setup,
    scenario: ScenarioSource | None = None,
    *,
    partial: bool = False,
    garrisons: bool = False,
    engine: str = "direct",
    time_limit: float | None = None,
) -> CheckResult:
    """Judge a setup.

    With `partial`, judge whether it can still be completed to a legal one. With `garrisons`, the
    sheet need show only its garrisons: every unit that is left out is taken to stand elsewhere.
    """
    if engine not in ENGINES:
        raise InputError(f"The engine must be one of {', '.join(ENGINES)}.")
    if partial and garrisons:
        raise InputError(
            "Choose one: a partial check lets the units left out fill the garrisons, "
            "and a check of the garrisons takes them to stand elsewhere."
        )
    sheet = sheet_in(setup, scenario)
    judge = bound(_report, setup=setup, partial=partial, garrisons=garrisons, engine=engine)
    with until(deadline_in(time_limit)):
        report = judge(sheet.scenario)
        if report.verdict != ILLEGAL:
            asked, game_given = occasion_of(sheet).sheet_settings, sheet.requests.game_given
            doubts = unagreed_terms(sheet.scenario, setup, asked, game_given, judge)
            report = Report(undecided=tuple(doubts)) + report
    return CheckResult(report, sheet, partial, garrisons=garrisons)


def sheet_in(setup: Setup, scenario: ScenarioSource | None) -> Sheet:
    """The setup in the scenario given, or else in its own, with a record of which it was."""
    sheet = Sheet.of(setup, scenario_for(setup, scenario))
    if scenario is None or (isinstance(setup, Sheet) and scenario is setup.scenario):
        return sheet
    # What the caller's scenario has in common with the sheet's lines is the caller's own wish.
    unused = tuple(each for each in sheet.requests.settings if each not in sheet.scenario.settings)
    return replace(sheet, requests=Requests(sheet.requests.scenario, unused, game_given=True))


def occasion_of(sheet: Sheet) -> Occasion:
    """The game in which a sheet is judged, and how much of it the sheet itself chose."""
    scenario, asked = sheet.scenario, sheet.requests
    in_force = tuple(each for each in asked.settings if each in scenario.settings)
    by_default = scenario.source == CLASSIC and bool(sheet.source)
    other = asked.scenario and PurePath(asked.scenario).stem.lower() != PurePath(scenario.source).stem.lower()
    return Occasion(
        scenario,
        files_of(sheet),
        "checker"
        if asked.game_given
        else "sheet"
        if asked.scenario
        else "default"
        if by_default
        else "checker",
        asked.scenario if asked.game_given and other else None,
        in_force,
        tuple(each for each in asked.settings if each not in in_force),
    )


def _report(scenario: Scenario, setup: Setup, partial: bool, garrisons: bool, engine: str) -> Report:
    judge = bound(_rule_findings, scenario, garrisons=garrisons, engine=engine)
    if partial:
        report = _completion_report(scenario, setup) + hiding_place_report(scenario, setup, judge)
    else:
        report = report_with_hidden_ships(scenario, setup, judge)
    if not partial and report.verdict == LEGAL:
        judge_whole = bound(report_with_hidden_ships, scenario, judge=judge)
        report += Report(undecided=tuple(other_reading_doubts(scenario, setup, judge_whole)))
    judge_in = bound(_rule_findings, garrisons=False, engine=engine)
    report += off_board_report(scenario, setup, judge_in)
    whole = not (partial or garrisons)
    report += build_report(scenario, setup, report, whole) + growth_report(scenario, setup, judge_in)
    gaps = garrison_gaps(scenario, setup) if garrisons else sheet_gaps(scenario, setup)
    report += clash_report(scenario, setup.nations)
    report += Report(not_checked=tuple(gaps), notes=tuple(lifted_limits(scenario, setup.nations)))
    report += bearing_on(setup.nations, end_state_findings(scenario))
    return report + starting_force_report(scenario, setup, report, whole)


def _rule_findings(scenario: Scenario, setup: Setup, garrisons: bool, engine: str) -> Report:
    ruleset = ruleset_for(scenario, setup, garrisons=garrisons)
    if engine == "direct":
        return evaluator_for(ruleset).report(setup)
    from setup_solver.solver.verdict import report_by_solver

    return report_by_solver(ruleset, setup)


def _completion_report(scenario: Scenario, setup: Setup) -> Report:
    from setup_solver.solver.explain.conflicts import explain, stuck_components
    from setup_solver.solver.explain.wording import conflict_report

    # Nations that are not on the sheet yet can help to meet a shared rule, or be crowded out.
    ruleset = ruleset_for(scenario, setup, nations_to_place(scenario))
    stuck = [
        each for each in stuck_components(ruleset, setup.placements) if set(each.nations) & set(setup.nations)
    ]
    return conflict_report(explain(stuck)) if stuck else Report()


def progress(setup: Setup, scenario: ScenarioSource | None = None) -> list[Progress]:
    """How far each minimum of the sheet's nations is met, as in "9 of 10"."""
    return progress_of(ruleset_for(scenario_for(setup, scenario), setup), setup)


def open_places(
    setup: Setup, scenario: ScenarioSource | None, nation: NationName, unit: Unit | str
) -> list[str]:
    """The places in which one more such counter breaks no maximum."""
    game, name = scenario_for(setup, scenario), nation_name(nation)
    return places_open_to(ruleset_for(game, setup, [name]), setup, name, unit_from(unit, name, game))


def unplaced(setup: Setup, scenario: ScenarioSource | None = None) -> dict[str, Counter[Unit]]:
    """By nation, the counters that it is known to start with and that the sheet has yet to place."""
    return still_to_place(ruleset_for(scenario_for(setup, scenario), setup), setup)
