"""Measures whole commands, each in a new process."""

from __future__ import annotations

import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks import launcher

IMPORT_RUNS = 5


class Cost(NamedTuple):
    seconds: float
    peak_bytes: float


def _python_cost(runs: int, *arguments: str | Path) -> Cost:
    """The least time and the most memory over the runs."""
    costs = []
    for _ in range(runs):
        command = [sys.executable, "-I", launcher.__file__, sys.executable, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise RuntimeError(f"{' '.join(map(str, arguments))} failed:\n{done.stderr}")
        costs.append(Cost(*map(float, done.stdout.split())))
    return Cost(min(each.seconds for each in costs), max(each.peak_bytes for each in costs))


def command_cost(runs: int, *arguments: str | Path) -> Cost:
    return _python_cost(runs, "-m", "setup_solver", *arguments)


@cache
def import_seconds() -> float:
    """The yardstick, which makes figures comparable between machines."""
    return _python_cost(IMPORT_RUNS, "-c", "from ortools.sat.python import cp_model").seconds
