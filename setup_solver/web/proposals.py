"""What the solver suggests: a new sheet with the changes in words, or why there is none."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from setup_solver import api
from setup_solver.api.result import Judged
from setup_solver.game.setup import Placement, Setup
from setup_solver.solver.clock import deadline_in, until
from setup_solver.views.report_text import entries_text
from setup_solver.web.edits import nation_named
from setup_solver.web.fields import Fields, malformed
from setup_solver.web.view import label_of
from setup_solver.web.work import Work

Json = dict[str, Any]


def proposal_for(task: str, work: Work, fields: Fields, seconds: float) -> Json:
    with until(deadline_in(seconds)):
        if task == "fix":
            return _fix(work)
        return _generate(work, _nations_in_scope(work, fields), keep_own=task == "complete")


def _nations_in_scope(work: Work, fields: Fields) -> Sequence[str]:
    """None at all stands for every nation, as it does in `generate`."""
    scope = fields.required("scope", str)
    if scope not in ("nation", "sheet", "all"):
        raise malformed("scope")
    if scope == "all":
        return ()
    return (scope == "sheet" and work.setup.nations) or [nation_named(fields, work.scenario)]


def _refusal(result: Judged) -> Json:
    findings = result.report.violations or result.report.undecided
    return {"summary": result.caption(), "lines": [f"{label_of(each)}: {each.message}" for each in findings]}


def _fix(work: Work) -> Json:
    result = api.fix(work.setup, work.scenario)
    if result.setup is None:
        return _refusal(result)
    if not result.moves:
        return {"summary": result.caption()}
    # What merely comes out of the tray is of least interest.
    moves = sorted(result.moves, key=lambda move: move.start is None)
    return {
        "summary": result.caption(),
        "lines": [f"{move.nation}: {move.text}" for move in moves],
        "moves": [{"from": move.start, "to": move.end} for move in moves],
        "sheet": work.showing(result.setup).sheet,
    }


def _generate(work: Work, nations: Sequence[str], keep_own: bool) -> Json:
    def in_scope(each: Placement) -> bool:
        return not nations or each.nation in nations

    others = tuple(each for each in work.setup.placements if not in_scope(each))
    kept = tuple(filter(in_scope, work.setup.placements)) if keep_own else ()
    generation = api.generate(work.scenario, nations=nations, keep=Setup(kept + others))
    if generation.verdict != "legal" and others:
        # Another nation's faults should not hold this one up.
        generation = api.generate(work.scenario, nations=nations, keep=Setup(kept))
    if generation.verdict != "legal":
        return _refusal(generation)
    own = Setup(tuple(filter(in_scope, generation.first().placements)))
    added = Setup.from_counts(own.counts() - Setup(kept).counts())
    if not added.placements:
        return {"summary": "NOTHING TO PLACE", "lines": generation.notes}
    lines = [
        f"{nation}, {entry}"
        for nation in added.nations
        for entry in entries_text(work.scenario, [each for each in added.placements if each.nation == nation])
    ]
    summary = f"Counters to place: {added.counts().total()}"
    if lifted := sum(each.counters for each in work.setup.placements if in_scope(each) and not keep_own):
        summary += f", instead of the {lifted} on the board"
    return {
        "summary": summary,
        "lines": [*generation.notes, *lines],
        "moves": [{"from": None, "to": each.place} for each in added.placements],
        "sheet": work.showing(Setup(others + own.placements, work.setup.headings)).sheet,
    }
