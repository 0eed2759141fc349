"""Works through jobs on a Dask cluster, whose workers need the same program but none of our files."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import islice
from typing import Any

from setup_solver.analysis.sweep.processes import POLL_SECONDS, Outcome, Results, Task
from setup_solver.analysis.sweep.snapshot import program_digest
from setup_solver.game.errors import InputError
from setup_solver.game.shapes import shown
from setup_solver.solver.clock import OutOfTime, seconds_left

_CONNECT_SECONDS = 10
_JOBS_A_THREAD = 3


def _on_worker(task: Task, digest: str, index: int) -> Outcome:
    if digest != program_digest():
        raise InputError("a worker has another version of setup-solver or of its rules")
    return task(index)


def _collect(client: Any, task: Task, jobs: Sequence[int]) -> Results:
    """Only a few jobs a thread are out at once, so that a large grid does not swamp the scheduler."""
    waiting, running = iter(jobs), dict[Any, int]()
    job = partial(_on_worker, task, program_digest())
    while True:
        room = _JOBS_A_THREAD * max(sum(client.nthreads().values()), 1) - len(running)
        for index in islice(waiting, max(room, 0)):
            running[client.submit(job, index, pure=False)] = index
        if not running:
            return
        time.sleep(min(seconds_left(), POLL_SECONDS))
        for future in [each for each in running if each.done()]:
            yield running.pop(future), future.result()


def _reported(results: Results) -> Results:
    try:
        yield from results
    except OutOfTime:
        raise
    except Exception as error:
        raise InputError(f"The Dask cluster failed: {error}. Run the sweep again to go on.") from error


@contextmanager
def on_cluster(task: Task, jobs: Sequence[int], address: str) -> Iterator[Results]:
    """The results, in the order in which they finish."""
    try:
        distributed: Any = import_module("distributed")
    except ImportError:
        raise InputError(
            'A scheduler needs Dask. Install it with: pip install "setup-solver[dask]"'
        ) from None
    try:
        client = distributed.Client(
            address, timeout=min(seconds_left(), _CONNECT_SECONDS), set_as_default=False
        )
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {shown(address)}: {error}") from None
    try:
        yield _reported(_collect(client, task, jobs))
    finally:
        client.close()
