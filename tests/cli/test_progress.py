"""Long work shows life on a terminal, and nowhere else."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

pty = pytest.importorskip("pty")

# A job that ends when the test has seen enough, so that no timing decides the result.
SLOW_JOB = """
import sys
from setup_solver import api
from setup_solver.cli import main, progress
from setup_solver.solver.clock import announce
progress.SECONDS_UNSEEN = float(sys.argv.pop())
real = api.unit_range
def slow(*arguments, **options):
    announce("Finding the rules that conflict")
    sys.stdin.readline()
    return real(*arguments, **options)
api.unit_range = slow
main()
"""
RANGE = ["range", "classic-1939", "--nation", "India", "--place", "Burma"]


def on_a_terminal(words, delay, until):
    """What the job prints, and what its terminal gets."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", SLOW_JOB, *words, str(delay)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": theirs}
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "120"}
    seen = b""
    with subprocess.Popen(command, env=environment, **pipes) as process:
        os.close(theirs)
        while until not in seen:
            seen += os.read(ours, 4096)
        process.stdin.close()
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                seen += chunk
        printed = process.stdout.read()
    os.close(ours)
    return printed, seen


@pytest.mark.parametrize(
    ("options", "hint"), [([], b"--time-limit SECONDS"), (["--time-limit", "600"], b"--time-limit 600")]
)
def test_a_long_job_shows_its_step_and_the_hint_and_then_wipes_them(options, hint):
    printed, seen = on_a_terminal([*RANGE, *options], 0, until=b"Finding the rules that conflict")
    assert printed.startswith(b"India: from 0")
    assert hint in seen
    assert seen.endswith(b"\x1b[2K")


def test_a_quick_job_shows_nothing():
    printed, seen = on_a_terminal(RANGE, 600, until=b"")
    assert printed.startswith(b"India: from 0")
    assert seen == b""


def test_a_log_gets_no_progress():
    done = subprocess.run(
        [sys.executable, "-c", SLOW_JOB, *RANGE, "0"], input=b"", capture_output=True, check=True
    )
    assert done.stderr == b""
