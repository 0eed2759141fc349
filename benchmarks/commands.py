"""Whole commands, from a cold start, against the time of importing CP-SAT."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.cases import HISTORICAL, SEED
from benchmarks.house_rules import with_house_rules
from benchmarks.processes import IMPORT_RUNS, command_cost, import_seconds
from benchmarks.tables import duration, megabytes, table, times
from setup_solver import api

_HOUSE_RULES = 100


class _Command(NamedTuple):
    title: str
    arguments: tuple[str | Path, ...]
    runs: int


def _commands(folder: Path) -> list[_Command]:
    api.generate(HISTORICAL, seed=SEED).first().save(sheet := folder / "setup.txt")
    (card := folder / "card.toml").write_text(with_house_rules(_HOUSE_RULES))
    many = ("generate", HISTORICAL, "--seed", str(SEED), "--count", "1000", "-o", folder / "setups.jsonl")
    return [
        _Command("`check` of a full sheet", ("check", sheet), 5),
        _Command("`pool`", ("pool", HISTORICAL), 5),
        _Command("`opening`", ("opening", HISTORICAL), 5),
        _Command("`generate --count 1000`", many, 2),
        _Command("`balance` with its page", ("balance", HISTORICAL, "-o", folder / "balance.html"), 3),
        _Command(
            f"the same, with {_HOUSE_RULES} house rules", ("balance", card, "-o", folder / "card.html"), 1
        ),
    ]


def _rows(folder: Path, yardstick: float) -> Iterator[list[str]]:
    for command in _commands(folder):
        seconds, peak = command_cost(command.runs, *command.arguments)
        yield [
            command.title,
            str(command.runs),
            duration(seconds),
            times(seconds / yardstick),
            megabytes(peak),
        ]


def report() -> str:
    yardstick = import_seconds()
    method = (
        f"Each command runs on `{HISTORICAL}` in a new process, with bytecode cached. "
        f"Importing `cp_model` takes {duration(yardstick)}, the best of {IMPORT_RUNS} runs. "
        "Memory is the peak resident size."
    )
    heads = ("command", "best of", "time", "against the import", "memory")
    with TemporaryDirectory() as folder:
        return table("Whole commands", method, heads, _rows(Path(folder), yardstick))
