"""Starts the command line."""

import sys

from setup_solver.views.failure_text import explained


def run() -> None:
    try:
        from setup_solver.cli import main
    except Exception as error:
        # Left to Python, this would exit 1, which means "illegal".
        failure = explained(error)
        print(failure.text, file=sys.stderr)
        sys.exit(failure.exit_status)
    main(prog_name="setup-solver")


if __name__ == "__main__":
    run()
