"""The `setup-solver` command: thin shells over the public API."""

from __future__ import annotations

import os
import sys
from typing import Any

import click

from setup_solver.api import InputError, OutOfTime
from setup_solver.cli import balance, checking, designing, generating, reference, serve, sweep, threats, transition
from setup_solver.cli.output import as_json, say, wants_json, warn
from setup_solver.rules.findings import EXIT_STATUS, UNDECIDED, Finding, Report

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


class _Commands(click.Group):
    """Lists commands in the order of a player's work, and turns failures into messages and exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except InputError as error:
            warn(str(error))
            ctx.exit(BAD_INPUT)
        except OutOfTime as error:
            report = Report(undecided=(Finding("time-limit", "house", (), str(error)),))
            say(as_json(report.to_json()) if wants_json(ctx) else f"UNDECIDED  {error}")
            ctx.exit(EXIT_STATUS[UNDECIDED])
        except KeyboardInterrupt:
            warn("Stopped.")
            ctx.exit(INTERRUPTED)
        except OSError as error:
            # Python flushes stdout once more on the way out, and would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):
                warn(f"The output cannot be written: {error.strerror or error}.")
            ctx.exit(CLOSED_PIPE if isinstance(error, BrokenPipeError) else BAD_INPUT)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="setup-solver")
def main() -> None:
    """Check, generate and analyse setups for A World at War and Gathering Storm.

    SCENARIO is a shipped name (see `scenarios`) or a file.

    Exit status: 0 legal or done, 1 illegal or no legal setup, 2 bad input, 3 undecided.
    """


for _command in (
    *(checking.check, checking.fix, threats.threats, generating.generate, transition.pool, transition.opening),
    *(designing.range_command, balance.balance, balance.compare, sweep.sweep, sweep.seek),
    designing.map_command,
    *(reference.rules, reference.scenarios, reference.template, serve.serve),
):
    main.add_command(_command)
