"""All that the page shows of a game: the verdict, the findings, the tray and the counters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from setup_solver import api
from setup_solver.api import CheckResult, Finding, InputError, Problem, Report, TaskForce
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.garrisons import garrisons_of, theaters_of
from setup_solver.api.workbench.names import playing_nations
from setup_solver.api.workbench.sheets.requests import faults_in_settings
from setup_solver.api.workbench.tray import required_count, trays_of
from setup_solver.views.map import setup_layers
from setup_solver.views.map.counters import unit_key
from setup_solver.views.map.marks import marks_of
from setup_solver.views.report_text import plural
from setup_solver.web.answers.cautions import cautions_of
from setup_solver.web.answers.findings import (
    Json,
    fault_entry,
    finding_entry,
    garrison_entry,
    pending_entries,
    remark_entries,
)
from setup_solver.web.answers.tray import tray_of

_TITLES = {
    "problems": "Faults",
    "violations": "Violations",
    "undecided": "Undecided",
    "garrisons": "Garrisons",
    "pending": "Still to place",
    "due": "Due",
    "notes": "Notes",
    "not_checked": "Not checked",
    "remarks": "Skipped as remarks",
}


def view_of(game: Game, nation: str) -> Json:
    problems = faults_in_settings(game)
    try:
        setup, scenario = game.setup, game.scenario
    except InputError as error:
        problems = problems if problems and not _has_scenario(game) else [*problems, *error.problems]
    if problems:
        return _faulty_view(game, nation, problems)
    if nation not in (nations := playing_nations(scenario)):
        nation = nations[0]
    trays, garrisons = trays_of(game), garrisons_of(game, nation)
    left = {name: count for name, units in trays.items() if (count := required_count(units))}
    checked = api.check(setup, scenario)
    whole = checked.report
    pending = [each for each in whole.violations if _awaits_the_tray(each, left)]
    report = replace(whole, violations=tuple(each for each in whole.violations if each not in pending))
    numbers = {mark.finding: mark.number for mark in marks_of(report)}

    def entries(findings: Iterable[Finding]) -> list[Json]:
        return [finding_entry(game, each, numbers.get(each)) for each in findings]

    return {
        "board": game.scenario_key,
        "nation": nation,
        "side": game.side_of(nation),
        "nations": nations,
        "left": left,
        "tray": tray_of(game, nation, trays.get(nation, {}), theaters_of(game, garrisons)),
        "layers": setup_layers(scenario, setup, report),
        "task_forces": list(map(_task_force, setup.task_forces)),
        "verdict": _verdict(report, len(pending), {name: left.get(name, 0) for name in setup.nations})
        | {"game": _occasion(checked)},
        "cautions": list(cautions_of(game)),
        "faulty_lines": [],
        "sections": _sections(
            violations=entries(report.violations),
            undecided=entries(report.undecided),
            garrisons=list(map(garrison_entry, garrisons)),
            pending=list(pending_entries(game, pending, trays)),
            due=entries(report.due),
            notes=entries(report.notes),
            not_checked=entries(report.not_checked),
            remarks=list(remark_entries(game)),
        ),
    }


def _task_force(force: TaskForce) -> Json:
    ships = force.ships and {unit_key(unit): number for unit, number in force.ships}
    return {"nation": force.nation, "name": force.name, "place": force.place, "ships": ships}


def _occasion(checked: CheckResult) -> str:
    """Which game the verdict is about, and whose forces it takes on trust."""
    scenario, unknown = checked.setup.scenario, checked.forces_not_compared
    game = ", ".join([scenario.name + " (illustrative)" * scenario.illustrative, *scenario.settings])
    return f"In {game}." + (f" Forces not compared: {', '.join(unknown)}." if unknown else "")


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


def _has_scenario(game: Game) -> bool:
    try:
        return bool(game.scenario)
    except InputError:
        return False


def _faulty_view(game: Game, nation: str, problems: Sequence[Problem]) -> Json:
    entries = [fault_entry(game, each) for each in problems]
    lines = [line for each in entries for line in each["lines"]]
    board = game.scenario_key if _has_scenario(game) else None
    subject = "SHEET" if board or lines or len(game.sheets) == 1 else "SCENARIO"
    summary = f"{_counted(len(problems), 'fault')} to mend before it can be judged"
    return {
        "board": board,
        "nation": nation,
        "verdict": {"state": "faulty", "headline": f"THE {subject} CANNOT BE READ", "summary": summary},
        "cautions": [],
        "faulty_lines": lines,
        "sections": _sections(problems=entries),
    }
