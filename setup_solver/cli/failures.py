"""Turns every failure into a message and an exit status. None of them is 1, which means "illegal"."""

from __future__ import annotations

import errno
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from setup_solver.api import Finding, InputError, OutOfTime, Report
from setup_solver.api.shells import EXIT_STATUS, UNDECIDED
from setup_solver.cli.output import as_json, say, wants_json, warn
from setup_solver.views.failure_text import BAD_INPUT, Failure, explained

INTERRUPTED, CLOSED_PIPE = 130, 141


@contextmanager
def reporting_time_limit(context: click.Context) -> Iterator[None]:
    """Running out of time is a result, and so goes to standard output."""
    try:
        yield
    except OutOfTime as error:
        report = Report(undecided=(Finding("time-limit", "house", (), str(error)),))
        say(as_json(report.to_json()) if wants_json(context) else f"UNDECIDED  {error}")
        context.exit(EXIT_STATUS[UNDECIDED])


@contextmanager
def reporting_failures() -> Iterator[None]:
    try:
        yield
    except (click.exceptions.Exit, click.UsageError):
        raise
    except (Exception, KeyboardInterrupt) as error:
        failure = _failure(error)
        if failure.text:
            with suppress(OSError):
                warn(failure.text)
        raise click.exceptions.Exit(failure.exit_status) from None


def _failure(error: Exception | KeyboardInterrupt) -> Failure:
    if isinstance(error, KeyboardInterrupt):
        return Failure("Stopped.", INTERRUPTED)
    if isinstance(error, InputError):
        return Failure(str(error), BAD_INPUT)
    if isinstance(error, BrokenPipeError) or (isinstance(error, OSError) and _was_printing(error)):
        _discard_output()
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            return Failure("", CLOSED_PIPE)
        return Failure(f"The output cannot be written: {error.strerror or error}.", BAD_INPUT)
    return explained(error)


def _was_printing(error: OSError) -> bool:
    return any(frame.f_code is click.echo.__code__ for frame, _ in traceback.walk_tb(error.__traceback__))


def _discard_output() -> None:
    """Python flushes standard output once more on the way out, and would fail again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
