"""Measures whole commands, each in a new process."""

from __future__ import annotations

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import launcher

IMPORT_RUNS = 7


class Cost(NamedTuple):
    seconds: float
    peak_bytes: float


@cache
def _bytecode_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory()


def _python_cost(*arguments: str | Path) -> Cost:
    # Without bytecode the import of CP-SAT takes several times as long, and would flatter every ratio.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _bytecode_folder().name}
    command = [sys.executable, "-I", launcher.__file__, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, arguments))} failed:\n{done.stderr}")
    return Cost(*map(float, done.stdout.split()))


def command_cost(runs: int, *arguments: str | Path) -> Cost:
    """The fastest of the runs. The first may have to write bytecode."""
    return min(_python_cost("-m", "setup_solver", *arguments) for _ in range(runs))


def import_seconds() -> float:
    """The yardstick, which makes figures comparable between machines."""
    return min(
        _python_cost("-c", "from ortools.sat.python import cp_model") for _ in range(IMPORT_RUNS)
    ).seconds
