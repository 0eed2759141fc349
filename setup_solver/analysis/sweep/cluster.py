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
from setup_solver.solver.clock import OutOfTime, announce, seconds_left

_PACKAGE = "setup_solver"
_CONNECT_SECONDS = _WORKER_SECONDS = 10
_JOBS_A_THREAD = 3


def _on_worker(task: Task, digest: str, index: int) -> Outcome:
    if digest != program_digest():
        raise InputError("a worker has another version of setup-solver or of its rules")
    return task(index)


def _require_package(client: Any) -> None:
    """The scheduler unpacks every job, and without the package would only log a traceback."""

    # Being nested, this travels as code, and so runs where the package is missing.
    def installed(name: str) -> bool:
        from importlib.util import find_spec

        return find_spec(name) is not None

    advice = "Install the same version there as here, and start it again."
    if not client.run_on_scheduler(installed, _PACKAGE):
        raise InputError(f"The Dask scheduler does not have setup-solver. {advice}")
    if lacking := [name for name, has in client.run(installed, _PACKAGE).items() if not has]:
        raise InputError(f"The Dask worker at {lacking[0]} does not have setup-solver. {advice}")


def _collect(client: Any, task: Task, jobs: Sequence[int]) -> Results:
    """Only a few jobs a thread are out at once, so that a large grid does not swamp the scheduler."""
    _require_package(client)
    waiting, running = iter(jobs), dict[Any, int]()
    job, staffed = partial(_on_worker, task, program_digest()), time.monotonic()
    while True:
        threads = sum(client.nthreads().values())
        # A cluster that starts its workers on demand needs to see some jobs first.
        for index in islice(waiting, max(_JOBS_A_THREAD * max(threads, 1) - len(running), 0)):
            running[client.submit(job, index, pure=False)] = index
        if not running:
            return
        if threads:
            staffed = time.monotonic()
        elif time.monotonic() - staffed > _WORKER_SECONDS:
            raise InputError(
                "The Dask scheduler has no workers. "
                f"Start some with `dask worker {client.scheduler.address}`, and run the same command again."
            )
        else:
            announce("Waiting for the Dask cluster's workers")
        time.sleep(min(seconds_left(), POLL_SECONDS))
        for future in [each for each in running if each.done()]:
            yield running.pop(future), future.result()


def _reported(results: Results) -> Results:
    try:
        yield from results
    except (OutOfTime, InputError):
        raise
    except Exception as error:
        raise InputError(f"The Dask cluster failed: {error}. Run the same command to go on.") from error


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
