"""Mending a setup with the fewest moves."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from setup_solver.api.checking import check
from setup_solver.api.context import end_state_findings, ruleset_for
from setup_solver.api.result import Judged, conflict_json, finding_rows
from setup_solver.api.sheets import ScenarioSource, Sheet, scenario_for
from setup_solver.game.arguments import listed
from setup_solver.game.board import Board
from setup_solver.game.errors import InputError, Problem, fold, nearest
from setup_solver.game.setup import Setup
from setup_solver.game.shapes import shown
from setup_solver.rules.findings import LEGAL, Report
from setup_solver.solver.clock import deadline_in, until
from setup_solver.solver.moves import Move
from setup_solver.views.moves_text import moves_headline, moves_text
from setup_solver.views.report_text import conflict_headline, report_text


@dataclass(frozen=True, repr=False)
class FixResult(Judged):
    """`setup` is the mended sheet, and `report` its check. If nothing can mend it, `report` says why."""

    report: Report
    original: Sheet
    setup: Sheet | None = None
    moves: tuple[Move, ...] = ()
    optimal: bool = False

    @property
    def cost(self) -> int | None:
        """Counters moved, added or removed."""
        return None if self.setup is None else sum(move.counters for move in self.moves if not move.clarifies)

    def caption(self) -> str:
        if self.cost is None:
            return conflict_headline(self.report)
        return moves_headline(self.cost, bool(self.moves), self.optimal, self.verdict == LEGAL)

    def rows(self) -> list[dict[str, Any]]:
        if self.setup is None:
            return finding_rows(self.report)
        rows = [move.to_json() for move in self.moves]
        return [row | {key: ", ".join(row[key]) for key in ("mends", "cites")} for row in rows]

    def to_json(self, folder: Path | None = None) -> dict[str, Any]:
        return {
            **conflict_json(self.report),
            "cost": self.cost,
            "optimal": self.optimal,
            "moves": [move.to_json() for move in self.moves],
            "setup": self.setup.to_json(folder) if self.setup else None,
        }

    def to_text(self) -> str:
        if self.setup is None:
            return report_text(
                self.report, self.original.scenario, self.original, self.caption(), conflict=True
            )
        return moves_text(self.caption(), self.moves, self.report)


def _pinned_spots(board: Board, names: Iterable[str] | str) -> int:
    stated = {fold(spot.name): spot for spot in board.spots_in(board.kind_masks["stated"])}
    mask, problems = 0, []
    for name in listed(names):
        if place := board.find(name) or stated.get(fold(name)):
            mask |= (
                place.reach if place.kind != "spread" else place.mask | board.area_masks.get(place.area, 0)
            )
        else:
            problems.append(
                Problem(f"Unknown place {shown(name)}.", "--pin", None, nearest(name, board.spellings))
            )
    if problems:
        raise InputError(*problems)
    return mask


def fix(
    setup: Setup,
    scenario: ScenarioSource | None = None,
    *,
    pins: Iterable[str] | str = (),
    time_limit: float | None = None,
) -> FixResult:
    """The fewest counters to move, add or remove. Nothing enters or leaves a pinned place."""
    from setup_solver.solver.explain.wording import conflict_report
    from setup_solver.solver.repair.fewest_moves import Repair, repair

    if hidden := [force for force in setup.task_forces if force.hidden]:
        message = f"{hidden[0].name} hides its ships, so the fewest moves are unknown. Fix the private sheet."
        raise InputError(Problem(message, *setup.origin(hidden[0].line or 0)))
    scenario = scenario_for(setup, scenario)
    original = Sheet.of(setup, scenario)
    with until(deadline_in(time_limit)):
        ruleset = ruleset_for(scenario, setup)
        pinned = _pinned_spots(ruleset.board, pins)
        if (findings := end_state_findings(scenario)).violations:
            return FixResult(findings, original)
        outcome = repair(ruleset, setup, pinned)
    if not isinstance(outcome, Repair):
        return FixResult(conflict_report(outcome), original)
    mended = Sheet.of(setup.with_counts(outcome.counts), scenario)
    return FixResult(check(mended).report, original, mended, outcome.moves, outcome.optimal)
