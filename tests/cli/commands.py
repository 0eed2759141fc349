"""Runs the command line in this process, or as a process of its own."""

import json
import subprocess
import sys

from click.testing import CliRunner

from setup_solver.cli import main

COMMAND = [sys.executable, "-m", "setup_solver"]
INDIA = "India\n  India box: 4 x 2-2 infantry, 4 x 1-2 infantry\n"
INDIA_TOO_FAR = "India\n  India box: 2-2 infantry, 4 x 1-2 infantry\n  Burma: 3 x 2-2 infantry\n"


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def json_of(*arguments, stdin=None):
    return json.loads(run(*arguments, "--json", stdin=stdin).stdout)


def spawn(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, check=False, **options)
