"""What ten times the size costs us."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from benchmarks.cases import JOBS, LARGE, Case, Given, Job, case_of
from benchmarks.tables import duration, megabytes, table, times
from benchmarks.timing import best_of, peak_bytes
from setup_solver.game.board import Board

_RUNS = 5


def _board(given: Given) -> Board:
    return Board(given.scenario.board.hex_rows, given.scenario.board.area_rows)


def _rows() -> Iterator[list[str]]:
    for job in (Job("building the board", Case.empty, _board), *JOBS):
        givens = [partial(job.given, case_of(size)) for size in (1, LARGE)]
        seconds = [best_of(_RUNS, given, job.ours)[0] for given in givens]
        peaks = [peak_bytes(given, job.ours) for given in givens]
        for measure, (small, large), written in (("time", seconds, duration), ("memory", peaks, megabytes)):
            growth = large / small
            measured = written(small), written(large), times(growth)
            yield [job.name, measure, *measured]


def _size(copies: int) -> str:
    scenario, setup = case_of(copies).legal()
    counters = sum(each.counters for each in setup.placements)
    return (
        f"{len(scenario.board.spots):,} places, {len(setup.nations)} nations with {counters:,} counters, "
        f"and {len(scenario.rules):,} rules"
    )


def report() -> str:
    method = (
        f"One copy of the historical scenario has {_size(1)}. {LARGE} copies have {_size(LARGE)}. "
        f"Neither has an end state to convert. Time is the best of {_RUNS} runs. Memory is the peak of the "
        "job's Python objects, which leaves out the loaded scenario and CP-SAT's own."
    )
    heads = ("job", "measure", "1 copy", f"{LARGE} copies", "growth")
    return table("Scaling", method, heads, _rows())
