"""Runs the command line in this process, or as a process of its own."""

import json
import subprocess
import sys

from click.testing import CliRunner

from setup_solver.cli import main
from setup_solver.views.failure_text import CRASHED, TRACEBACK_VARIABLE

COMMAND = [sys.executable, "-m", "setup_solver"]
INDIA = "India\n  India box: 4 x 2-2 infantry, 4 x 1-2 infantry\n"
INDIA_TOO_FAR = "India\n  India box: 2-2 infantry, 4 x 1-2 infantry\n  Burma: 3 x 2-2 infantry\n"


def run(*arguments, stdin=None):
    words, tracing = list(map(str, arguments)), {TRACEBACK_VARIABLE: "1"}
    result = CliRunner().invoke(main, words, input=stdin, env=tracing, catch_exceptions=False)
    assert result.exit_code != CRASHED, result.stderr
    return result


def json_of(*arguments, stdin=None):
    return json.loads(run(*arguments, "--json", stdin=stdin).stdout)


def spawn(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, check=False, **options)
