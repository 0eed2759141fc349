"""The time limit of a job, shared by every solve within it, and its reports of progress."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_DEADLINE: ContextVar[float] = ContextVar("deadline", default=math.inf)
_WATCHER: ContextVar[Callable[[str], None] | None] = ContextVar("watcher", default=None)


class OutOfTime(Exception):
    """The time limit passed before the question was settled. It never means that a setup is illegal."""

    def __str__(self) -> str:
        return "The time limit ran out before the answer was known."


def deadline_in(seconds: float | None) -> float:
    return math.inf if seconds is None else time.monotonic() + seconds


@contextmanager
def until(deadline: float) -> Iterator[None]:
    """Within the block, solving raises `OutOfTime` once the deadline, or an earlier outer one, has passed."""
    token = _DEADLINE.set(min(deadline, _DEADLINE.get()))
    try:
        yield
    finally:
        _DEADLINE.reset(token)


def seconds_left() -> float:
    """The time that remains; raises `OutOfTime` if there is none."""
    left = _DEADLINE.get() - time.monotonic()
    if left <= 0:
        raise OutOfTime
    return left


@contextmanager
def watching(watcher: Callable[[str], None]) -> Iterator[None]:
    """Within the block, the watcher is told in a few words what a long job is doing."""
    token = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(token)


def announce(step: str) -> None:
    """Tell the watcher, if there is one: `Finding the rules that conflict`."""
    if watcher := _WATCHER.get():
        watcher(step)
