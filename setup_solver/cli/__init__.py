"""The `setup-solver` command: thin shells over the public API."""

from __future__ import annotations

import sys
from contextlib import nullcontext
from typing import Any

import click

from setup_solver import __version__
from setup_solver.cli import (
    balance,
    checking,
    designing,
    generating,
    reference,
    sealing,
    serve,
    sweep,
    threats,
    transition,
)
from setup_solver.cli.failures import reporting_failures, reporting_time_limit
from setup_solver.cli.progress import showing_progress


class _Commands(click.Group):
    """Lists commands in the order of a player's work, and turns failures into messages and exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with reporting_failures():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # A progress line would write over a sheet that is being typed in.
        is_shown = sys.stderr and sys.stderr.isatty() and not ("-" in ctx.args and sys.stdin.isatty())
        progress = showing_progress(ctx) if is_shown else nullcontext()
        with reporting_failures(), reporting_time_limit(ctx), progress:
            return super().invoke(ctx)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__)
def main() -> None:
    """Check, generate and analyse setups for A World at War and Gathering Storm.

    SCENARIO is a shipped name (see `scenarios`) or a file.

    Exit status: 0 legal or done, 1 illegal or no legal setup, 2 bad input, 3 undecided.
    """


for _command in (
    *(
        checking.check,
        checking.fix,
        sealing.seal,
        sealing.unseal,
        threats.threats,
        generating.generate,
        transition.pool,
        transition.opening,
    ),
    *(designing.range_command, balance.balance, balance.compare, sweep.sweep, sweep.seek),
    designing.map_command,
    *(reference.rules, reference.scenarios, reference.template, serve.serve),
):
    main.add_command(_command)
