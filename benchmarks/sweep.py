"""A whole sweep command against the same analyses shared perfectly among the cores."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.cases import HISTORICAL
from benchmarks.processes import command_cost
from benchmarks.tables import duration, table, times
from benchmarks.timing import timed
from setup_solver import api
from setup_solver.analysis.sweep.processes import cores

# The flags have an effect only after Storm Over Asia.
_AXES: dict[str, Sequence[object]] = {
    "storm_over_asia": ["true"],
    "japanese_flags_australia": range(5),
    "japanese_flags_india": range(5),
    "british_flags_india": range(2),
}
_VARIANTS = [
    [f"{key}={value}" for key, value in zip(_AXES, values, strict=True)]
    for values in product(*_AXES.values())
]
# Variants differ in how long they take, so one analysis is the median of some from all over the grid.
_SAMPLE = _VARIANTS[::9]


def _analysis_seconds() -> float:
    return median(timed(partial(api.load_scenario, HISTORICAL, each), api.balance)[0] for each in _SAMPLE)


def _sweep_seconds() -> float:
    varied = [f"--vary={key}={','.join(map(str, values))}" for key, values in _AXES.items()]
    with TemporaryDirectory() as folder:
        output = Path(folder, "sweep.jsonl")
        # A sweep of one variant writes the bytecode.
        command_cost(1, "sweep", HISTORICAL, f"--vary={_VARIANTS[0][0]}", "-o", output)
        seconds = command_cost(1, "sweep", HISTORICAL, *varied, "-o", output).seconds
        assert len(output.read_text().splitlines()) == len(_VARIANTS), "variants are missing"
    return seconds


def report() -> str:
    one, whole = _analysis_seconds(), _sweep_seconds()
    ideal = one * len(_VARIANTS) / cores()
    method = (
        f"One run of the command over {len(_VARIANTS)} variants of `{HISTORICAL}`. One analysis is the "
        f"median of {len(_SAMPLE)} of them, each already loaded, in a running process. "
        f"The ideal is {len(_VARIANTS)} analyses divided among {cores()} cores."
    )
    heads = ("one analysis", "ideal", "sweep", "against the ideal")
    measured = *map(duration, (one, ideal, whole)), times(whole / ideal)
    return table("Sweep", method, heads, [measured])
