"""Each side's forces at the start, and what reaches it in the first turns."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from setup_solver.analysis.holdings import BRANCHES, Holding, strength_of
from setup_solver.analysis.scorecard.score import (
    ARRIVALS,
    AXIS,
    FORCES,
    SIDES,
    Score,
    opponent,
    owner_words,
)
from setup_solver.analysis.study import Study
from setup_solver.game.end_state import EUROPEAN_POWERS
from setup_solver.game.scenario import Scenario
from setup_solver.rules.wording import joined

_TURNS_SHOWN, _TURNS_A_YEAR = 8, 4
_TERMS = "Free: not held by a garrison. Ratio: Axis BRPs to the others'."
_ARRIVALS_NOTE = "Delayed units only: the mobilizations still to come add more."


def _score(side: Holding, name: str, value: int | None, words: str) -> Score:
    return Score(
        FORCES,
        side.side_title,
        name,
        value,
        f"{owner_words(side.side)} {words}",
        side.side,
        opponent(side.side),
        without=side.without,
        partial=any(each in EUROPEAN_POWERS for each in side.without),
    )


def _arrivals(scenario: Scenario, side: Holding) -> list[int]:
    """The BRPs of units that join the side's force pools in each turn."""
    pools = [scenario.forces[name] for name in side.nations]
    return [
        strength_of(
            (pair for each in pools for pair in each.delayed.get(turn, {}).items()), scenario.unit_values
        ).brps
        for turn in range(1, _TURNS_SHOWN + 1)
    ]


def _side_scores(scenario: Scenario, side: Holding) -> Iterator[Score]:
    at_start, free, due, allowable = (
        side.figure(state, "brps") for state in ("at_start", "free", "due", "allowable")
    )
    yield _score(side, "at start BRPs", at_start, "BRPs of units At Start")
    for branch in BRANCHES:
        yield _score(side, f"at start {branch}", side.figure("at_start", branch), f"{branch} factors")
    spare = None if free is None else free - (due or 0)
    yield _score(side, "BRPs free of garrisons", spare, "BRPs free of garrisons")
    arrivals = _arrivals(scenario, side)
    pool = None if at_start is None else at_start + (allowable or 0) + sum(arrivals[:_TURNS_A_YEAR])
    yield _score(side, f"pool by turn {_TURNS_A_YEAR}", pool, "force pool after a year")
    for turn, brps in enumerate(arrivals, 1):
        arriving = _score(side, f"arrivals in turn {turn}", None if at_start is None else brps, "arrivals")
        # More may arrive only because less is there yet, so the pool after a year says who gains.
        yield replace(arriving, topic=ARRIVALS, more_favors="", less_favors="", note=_ARRIVALS_NOTE)


def _ratio(sides: list[Holding]) -> Score:
    brps = {side.side: side.figure("at_start", "brps") or 0 for side in sides}
    without = tuple(name for side in sides for name in side.without)
    enemies = sum(brps.values()) - brps.get(AXIS, 0)
    known = enemies and not any(each in EUROPEAN_POWERS for each in without)
    return Score(
        FORCES,
        "Axis side",
        "ratio to its enemies",
        round(brps.get(AXIS, 0) / enemies, 2) if known else None,
        "the ratio of Axis BRPs At Start to those of the Allies and Russia",
        without=without,
        note=_TERMS + f" Left out as unknown: {joined(without)}." * bool(without),
    )


def force_scores(study: Study) -> Iterator[Score]:
    sides = [side for side in study.sides if side.side in SIDES]
    for side in sides:
        yield from _side_scores(study.scenario, side)
    yield _ratio(sides)
