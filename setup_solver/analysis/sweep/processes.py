"""Works through jobs in processes on this machine, which stop as soon as the caller does."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from setup_solver.game.errors import InputError
from setup_solver.solver.clock import seconds_left

Outcome = dict[str, Any]
Task = Callable[[int], Outcome]
Results = Iterator[tuple[int, Outcome]]
# Waiting in short spells lets Ctrl-C and the time limit through on every system.
POLL_SECONDS = 0.1
# Before Python 3.13, Windows can wait on only 63 handles at once, and Python needs some of them.
_MOST_WAITED_ON = 60
_LOST = (
    "A worker process stopped. Run the same job again to go on from where it was. In a script, call it under "
    '`if __name__ == "__main__":`, or with workers=1.'
)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_method() -> str:
    """Forking spares each worker the solver's import, but is safe only on Linux and without other threads."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def _serve(task: Task, pipe: Connection, inherited: Sequence[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With these closed, the pipe ends if the parent is killed, and so does this process.
    for each in inherited:
        each.close()
    with suppress(EOFError, ConnectionError):
        while True:
            index = pipe.recv()
            pipe.send((index, task(index)))


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A worker inherits this, and so prints no traceback if Ctrl-C comes while it starts."""
    handler = signal.getsignal(signal.SIGINT)
    if handler is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _ready(pipes: Sequence[Connection]) -> list[Connection]:
    batches = [pipes[start : start + _MOST_WAITED_ON] for start in range(0, len(pipes), _MOST_WAITED_ON)]
    spell = min(seconds_left(), POLL_SECONDS) / len(batches)
    ready = [each for batch in batches for each in wait(batch, spell)]
    return [each for each in pipes if each in ready]


def _collect(pipes: Sequence[Connection], jobs: Sequence[int]) -> Results:
    waiting, busy = iter(jobs), list[Connection]()

    def assign(pipe: Connection) -> None:
        if (index := next(waiting, None)) is not None:
            pipe.send(index)
            busy.append(pipe)

    try:
        for pipe in pipes:
            assign(pipe)
        while busy:
            for pipe in _ready(busy):
                busy.remove(pipe)
                yield pipe.recv()
                assign(pipe)
    except (EOFError, ConnectionError):
        raise InputError(_LOST) from None


@contextmanager
def in_processes(task: Task, jobs: Sequence[int], workers: int | None) -> Iterator[Results]:
    """The results, in the order in which they finish. A single worker is this process."""
    count = min(workers or cores(), len(jobs))
    if count <= 1:
        yield ((index, task(index)) for index in jobs)
        return
    method = start_method()
    context: Any = multiprocessing.get_context(method)
    pipes, processes = list[Connection](), []
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            process = context.Process(
                target=_serve, args=(task, theirs, pipes * (method == "fork")), daemon=True
            )
            with _ignoring_ctrl_c():
                process.start()
                processes.append(process)
            theirs.close()
        yield _collect(pipes, jobs)
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for pipe in pipes:
            pipe.close()
