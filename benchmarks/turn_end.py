"""Solving for all nations at the end of a turn, when anyone may stand anywhere, against the same at setup."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.cases import JOBS, Case, case_of, historical
from benchmarks.tables import duration, table, times
from benchmarks.timing import best_of
from setup_solver.game.scenario import Scenario

_RUNS = 5


def _at_turn_end() -> Scenario:
    scenario = historical()
    return replace(scenario, facts={**scenario.facts, "moment": "turn-end"})


def _rows() -> Iterator[list[str]]:
    cases = case_of(), Case("turn-end", _at_turn_end, case_of().legal_setup)
    for job in JOBS:
        first, later = (best_of(_RUNS, partial(job.given, case), job.ours)[0] for case in cases)
        yield [job.name, duration(first), duration(later), times(later / first)]


def report() -> str:
    method = f"The same jobs on the same sheets, with `moment=turn-end`. Each is the best of {_RUNS} runs."
    return table("At the end of a turn", method, ("job", "at setup", "at turn-end", "ratio"), _rows())
