"""Times a job on inputs that are made anew for each run, outside the clock."""

from __future__ import annotations

import gc
import time
import tracemalloc
from collections.abc import Callable
from typing import TypeVar

Given = TypeVar("Given")
Answer = TypeVar("Answer")


def timed(prepare: Callable[[], Given], job: Callable[[Given], Answer]) -> tuple[float, Answer]:
    given = prepare()
    gc.collect()
    start = time.perf_counter()
    answer = job(given)
    return time.perf_counter() - start, answer


def best_of(runs: int, prepare: Callable[[], Given], job: Callable[[Given], Answer]) -> tuple[float, Answer]:
    """The shortest run: other work on the machine only ever adds time."""
    return min((timed(prepare, job) for _ in range(runs)), key=lambda run: run[0])


def peak_bytes(prepare: Callable[[], Given], job: Callable[[Given], object]) -> int:
    """The most that the job's Python objects take at once. CP-SAT's own memory is not seen."""
    given = prepare()
    gc.collect()
    tracemalloc.start()
    try:
        job(given)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
