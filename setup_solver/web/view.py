"""All that the page shows of a sheet: the verdict, the findings, the tray and the counters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from setup_solver import api
from setup_solver.game.errors import InputError
from setup_solver.rules.compile import nations_with_forces
from setup_solver.rules.findings import Finding, Report
from setup_solver.views.map import setup_layers
from setup_solver.views.map.marks import marks_of
from setup_solver.views.report_text import plural
from setup_solver.web.garrisons import garrisons_of
from setup_solver.web.tray import required_count, tray_of, trays_of
from setup_solver.web.work import SHEET, Work

Json = dict[str, Any]
_TITLES = {
    "problems": "Faults",
    "violations": "Violations",
    "undecided": "Undecided",
    "garrisons": "Garrisons",
    "pending": "Still to place",
    "due": "Due",
    "notes": "Notes",
    "not_checked": "Not checked",
}


def view_of(work: Work, nation: str) -> Json:
    try:
        setup, scenario = work.setup, work.scenario
    except InputError as error:
        return _faulty_view(work, nation, error)
    if nation not in (nations := nations_with_forces(scenario) or list(scenario.nations)):
        nation = nations[0]
    trays = trays_of(work)
    left = {name: count for name, units in trays.items() if (count := required_count(units))}
    whole = api.check(setup, scenario).report
    pending = [each for each in whole.violations if _awaits_the_tray(each, left)]
    report = replace(whole, violations=tuple(each for each in whole.violations if each not in pending))
    numbers = {mark.finding: mark.number for mark in marks_of(report)}

    def entries(findings: Iterable[Finding]) -> list[Json]:
        return [each.to_json() | {"label": label_of(each), "number": numbers.get(each)} for each in findings]

    return {
        "sheet": work.sheet,
        "board": work.scenario_key,
        "nation": nation,
        "nations": nations,
        "left": left,
        "tray": tray_of(work, nation, trays.get(nation, {})),
        "layers": setup_layers(scenario, setup, report),
        "verdict": _verdict(report, len(pending), {name: left.get(name, 0) for name in setup.nations}),
        "faulty_lines": [],
        "sections": _sections(
            violations=entries(report.violations),
            undecided=entries(report.undecided),
            garrisons=garrisons_of(work, nation),
            pending=entries(pending),
            due=entries(report.due),
            notes=entries(report.notes),
            not_checked=entries(report.not_checked),
        ),
    }


def label_of(finding: Finding) -> str:
    return finding.cites[0] if finding.cites else finding.rule


def _awaits_the_tray(finding: Finding, left: Mapping[str, int]) -> bool:
    """A shortfall is to be expected while the nation has counters to place."""
    is_short = finding.have is not None and finding.min is not None and finding.have < finding.min
    return is_short and finding.nation in left


def _sections(**entries: list[Json]) -> list[Json]:
    return [{"name": name, "title": _TITLES[name], "entries": each} for name, each in entries.items() if each]


def _counted(number: int, noun: str, rest: str = "") -> str:
    return plural(number, noun) + rest if number else ""


def _verdict(report: Report, pending: int, left_on_sheet: Mapping[str, int]) -> Json:
    if not left_on_sheet and not report.violations:
        return {
            "state": "empty",
            "headline": "EMPTY BOARD",
            "summary": "Drag a counter from the tray, or generate.",
        }
    parts = [
        _counted(len(report.violations), "violation"),
        _counted(sum(left_on_sheet.values()) if pending else 0, "counter", " to place"),
        f"{len(report.undecided)} undecided" if report.undecided else "",
        _counted(report.rules_met, "rule", " met"),
        f"{len(report.not_checked)} not checked" if report.not_checked else "",
    ]
    summary = ", ".join(filter(None, parts))
    if pending and not report.violations:
        return {"state": "unfinished", "headline": "NOT LEGAL YET", "summary": summary}
    return {"state": report.verdict, "headline": report.headline, "summary": summary}


def _faulty_view(work: Work, nation: str, error: InputError) -> Json:
    board = None
    with suppress(InputError):
        board = work.scenario_key
    problems = [
        {
            "label": f"Line {each.line}",
            "lines": [each.line],
            "message": str(replace(each, source="", line=None)),
        }
        if each.source == SHEET and each.line
        else {"label": "", "lines": [], "message": str(each)}
        for each in error.problems
    ]
    summary = f"{_counted(len(problems), 'fault')} to mend before it can be judged"
    return {
        "sheet": work.sheet,
        "board": board,
        "nation": nation,
        "verdict": {"state": "faulty", "headline": "THE SHEET CANNOT BE READ", "summary": summary},
        "faulty_lines": [each.line for each in error.problems if each.source == SHEET and each.line],
        "sections": _sections(problems=problems),
    }
