"""What the solver suggests: the changed game with the changes in words, or why there is none."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from setup_solver import api
from setup_solver.api import Position, Setup
from setup_solver.api.result import Judged
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.placing import showing
from setup_solver.api.workbench.solving import Deployment
from setup_solver.views.report_text import entries_text


class Proposal(NamedTuple):
    words: dict[str, Any]
    game: Game | None = None


def _refusal(result: Judged) -> Proposal:
    findings = result.report.violations or result.report.undecided
    lines = [": ".join([*each.cites[:1], each.message]) for each in findings]
    return Proposal({"summary": result.caption(), "lines": lines})


def _proposal(game: Game, side: str, counts: Mapping[Position, int], words: dict[str, Any]) -> Proposal:
    """A sheet that is out of sight may be an opponent's, so a change to it is named first."""
    changed = showing(game, counts)
    others = [name for name, text in game.sheets.items() if name != side and changed.sheets[name] != text]
    if warnings := [f"This changes the {name} sheet." for name in others if game.sheets[name].strip()]:
        words = words | {"lines": [*warnings, *words["lines"]]}
    return Proposal(words, changed)


def propose_fix(game: Game, side: str) -> Proposal:
    """The sheet in sight is mended by itself. Only once that is sound are all the sheets mended together."""
    setup = game.setup_of(side)
    if not setup.nations or api.check(setup, game.scenario).verdict == "legal":
        setup = game.setup
    result = api.fix(setup, game.scenario)
    if result.setup is None:
        return _refusal(result)
    if not result.moves:
        return Proposal({"summary": result.caption()})
    # What merely comes out of the tray is of least interest.
    moves = sorted(result.moves, key=lambda move: move.start is None)
    words = {
        "summary": result.caption(),
        "lines": [f"{move.nation}: {move.text}" for move in moves],
        "moves": [{"from": move.start, "to": move.end} for move in moves],
    }
    return _proposal(game, side, game.setup.counts() - setup.counts() + result.setup.counts(), words)


def propose_setup(game: Game, side: str, deployment: Deployment) -> Proposal:
    generation, lifted, placed = deployment
    if generation.verdict != "legal":
        return _refusal(generation)
    if not placed:
        return Proposal({"summary": "NOTHING TO PLACE", "lines": generation.notes})
    added = Setup.from_counts(placed)
    lines = [
        f"{nation}, {entry}"
        for nation in added.nations
        for entry in entries_text(game.scenario, [each for each in added.placements if each.nation == nation])
    ]
    summary = f"Counters to place: {placed.total()}"
    if lifted:
        summary += f", instead of the {lifted.total()} on the board"
    words = {
        "summary": summary,
        "lines": [*generation.notes, *lines],
        "moves": [{"from": None, "to": each.place} for each in added.placements],
    }
    return _proposal(game, side, game.setup.counts() - lifted + placed, words)
