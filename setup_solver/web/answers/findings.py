"""Findings, garrisons and faults, as entries of the list under the verdict."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from setup_solver.api import Finding, Problem, Progress, Unit
from setup_solver.api.workbench.game import Game

Json = dict[str, Any]


def label_of(finding: Finding) -> str:
    return finding.cites[0] if finding.cites else finding.rule


def finding_entry(game: Game, finding: Finding, number: int | None = None) -> Json:
    extras = {"label": label_of(finding), "number": number, "sheets": game.lines_by_side(finding.lines)}
    return finding.to_json() | extras


def pending_entries(
    game: Game, pending: Sequence[Finding], trays: Mapping[str, Mapping[Unit, int]]
) -> Iterator[Json]:
    """What a nation has not placed is said once, and from its tray, so that the two agree."""
    for nation, finding in {each.nation: each for each in pending if each.kind == "forces"}.items():
        left = game.scenario.nations[str(nation)].listing(trays[str(nation)])
        whole = replace(finding, message=f"{left}.", have=None, min=None, max=None, lines=(), places=())
        yield finding_entry(game, whole) | {"label": nation}
    yield from (finding_entry(game, each) for each in pending if each.kind != "forces")


def garrison_entry(each: Progress) -> Json:
    state = "met" if each.met else "over" if each.max is not None and each.have > each.max else "short"
    return {
        "rule": each.rule,
        "label": each.label + ("" if each.binds else " (due)"),
        "about": ", ".join(each.cites) or each.rule,
        "figures": f"{each.have} of {each.min}",
        "share": min(each.have / each.min, 1),
        "state": state,
    }


def fault_entry(game: Game, problem: Problem) -> Json:
    if problem.source not in game.sheets or not problem.line:
        return {"label": "", "lines": [], "sheets": {}, "message": str(problem)}
    return {
        "label": f"{problem.source}, line {problem.line}" if len(game.sheets) > 1 else f"Line {problem.line}",
        "lines": [problem.line],
        "sheets": {problem.source: [problem.line]},
        "message": str(replace(problem, source="", line=None)),
    }


def remark_entries(game: Game) -> Iterator[Json]:
    for line, text in game.setup.remarks:
        yield {"label": "", "sheets": game.lines_by_side([line] if line else []), "message": text}
