"""The odds on a setup, and the searches for the best ones, against the time of importing CP-SAT."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.cases import HISTORICAL, SEED
from benchmarks.processes import IMPORT_RUNS, command_cost, import_seconds
from benchmarks.tables import duration, megabytes, table, times
from setup_solver import api


def _rows(folder: Path, yardstick: float) -> Iterator[list[str]]:
    api.generate(HISTORICAL, seed=SEED).first().save(whole := folder / "setup.txt")
    api.generate(HISTORICAL, seed=SEED, nations="Poland").first().save(poland := folder / "poland.txt")
    found = folder / "best.jsonl"
    best = ("generate", HISTORICAL, "--seed", str(SEED), "--best", "-o", found)
    commands: list[tuple[str, int, tuple[str | Path, ...]]] = [
        ("`threats` on a full sheet", 5, ("threats", whole)),
        ("Germany's best reply to a generated Poland", 3, (*best, "--nation", "Germany", "--keep", poland)),
        ("Poland's best defense", 2, (*best, "--nation", "Poland")),
    ]
    for title, runs, arguments in commands:
        seconds, peak = command_cost(runs, *arguments)
        if "--best" in arguments and not json.loads(found.read_text())["optimal"]:
            raise RuntimeError(f"{title} was not proven")
        yield [title, str(runs), duration(seconds), times(seconds / yardstick), megabytes(peak)]


def report() -> str:
    yardstick = import_seconds()
    method = (
        f"Each command runs on `{HISTORICAL}` in a new process. Both searches end with a proof, and include "
        f"the ties on the other objectives. Importing `cp_model` takes {duration(yardstick)}, the best of "
        f"{IMPORT_RUNS} runs."
    )
    heads = ("command", "best of", "time", "against the import", "memory")
    with TemporaryDirectory() as folder:
        return table("The first turn", method, heads, _rows(Path(folder), yardstick))
