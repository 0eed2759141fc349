"""Works through a grid's variants on this machine or a cluster, and keeps a journal of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

from setup_solver.analysis.sweep.cluster import on_cluster
from setup_solver.analysis.sweep.grid import Grid
from setup_solver.analysis.sweep.journal import Journal
from setup_solver.analysis.sweep.processes import Outcome, in_processes
from setup_solver.analysis.sweep.snapshot import Snapshot
from setup_solver.analysis.sweep.variant import Variant, refusal_of
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario

MOST_WORKERS = 256
# It travels to other processes, so it is a module's function or a partial of one.
Analysis = Callable[[Scenario], Outcome]


def _variant_outcome(analyse: Analysis, snapshot: Snapshot, grid: Grid, index: int) -> Outcome:
    try:
        scenario = snapshot.load(grid.settings(index))
    except InputError as error:
        return refusal_of(error)
    return analyse(scenario)


@dataclass(frozen=True)
class Runner:
    workers: int | None = None
    scheduler: str | None = None
    progress: Callable[[Iterator[Any], int], Iterable[Any]] | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and not 1 <= self.workers <= MOST_WORKERS:
            raise InputError(f"The number of workers must be from 1 to {MOST_WORKERS}.")

    def run(
        self,
        analyse: Analysis,
        journal: Journal,
        indexes: Sequence[int],
        enough: Callable[[Mapping[int, Variant]], bool] = lambda _: False,
    ) -> tuple[dict[int, Variant], int]:
        """The variants, begun in the order given until `enough`, and how many came from the journal."""
        grid = journal.grid
        done = {index: Variant.of(grid.facts(index), outcome) for index, outcome in journal.finished()}
        resumed, jobs = len(done), [] if enough(done) else [each for each in indexes if each not in done]
        task = partial(_variant_outcome, analyse, journal.snapshot, grid)
        # Forked workers then start with the solver loaded.
        import_module("setup_solver.analysis.balance")
        workforce = (
            on_cluster(task, jobs, self.scheduler)
            if self.scheduler
            else in_processes(task, jobs, self.workers)
        )
        try:
            with workforce as results:
                recorded = journal.recording(results)
                for index, outcome in self.progress(recorded, len(jobs)) if self.progress else recorded:
                    done[index] = Variant.of(grid.facts(index), outcome)
                    if enough(done):
                        break
        finally:
            journal.discard_if_empty()
        return done, resumed
