"""Whole commands, from a cold start, against the time of importing CP-SAT."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.cases import HISTORICAL, SEED
from benchmarks.processes import IMPORT_RUNS, command_cost, import_seconds
from benchmarks.tables import MEGABYTE, duration, megabytes, met, table, times
from setup_solver import api


class _Command(NamedTuple):
    title: str
    arguments: tuple[str | Path, ...]
    runs: int
    most_imports: int
    most_megabytes: int | None = None


def _commands(folder: Path) -> list[_Command]:
    api.generate(HISTORICAL, seed=SEED).first().save(sheet := folder / "setup.txt")
    many = ("generate", HISTORICAL, "--seed", str(SEED), "--count", "1000", "-o", folder / "setups.jsonl")
    return [
        _Command("`check` of a full sheet", ("check", sheet), 5, 1, 100),
        _Command("`pool`", ("pool", HISTORICAL), 5, 2),
        _Command("`opening`", ("opening", HISTORICAL), 5, 2),
        _Command("`generate --count 1000`", many, 2, 40, 300),
        _Command("`balance` with its page", ("balance", HISTORICAL, "-o", folder / "balance.html"), 3, 15),
    ]


def _rows(folder: Path, yardstick: float) -> Iterator[list[str]]:
    for command in _commands(folder):
        seconds, peak = command_cost(command.runs, *command.arguments)
        ratio = seconds / yardstick
        target, holds = f"{command.most_imports}×", ratio < command.most_imports
        if most := command.most_megabytes:
            target, holds = f"{target} and {most} MB", holds and peak < most * MEGABYTE
        yield [
            command.title,
            str(command.runs),
            duration(seconds),
            times(ratio),
            megabytes(peak),
            target,
            met(holds),
        ]


def report() -> str:
    yardstick = import_seconds()
    method = (
        f"Each command runs on `{HISTORICAL}` in a new process, with bytecode cached. "
        f"Importing `cp_model` takes {duration(yardstick)}, the best of {IMPORT_RUNS} runs. "
        "Memory is the peak resident size."
    )
    heads = ("command", "best of", "time", "against the import", "memory", "under", "met")
    with TemporaryDirectory() as folder:
        return table("Whole commands", method, heads, _rows(Path(folder), yardstick))
