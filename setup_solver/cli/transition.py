"""`pool` and `opening`."""

from __future__ import annotations

import click

from setup_solver import api
from setup_solver.cli.options import json_option, settings_option, time_limit_option
from setup_solver.cli.output import finish


@click.command()
@click.argument("scenario")
@settings_option
@time_limit_option
@json_option
def pool(scenario: str, settings: tuple[str, ...], time_limit: float | None) -> None:
    """Convert an end state to force pools, and judge claimed ones."""
    finish(api.pool(api.load_scenario(scenario, settings), time_limit=time_limit))


@click.command()
@click.argument("scenario")
@click.option("--nation", "nations", multiple=True, metavar="NATION", help="Show only its page. Repeatable.")
@settings_option
@time_limit_option
@json_option
def opening(
    scenario: str, nations: tuple[str, ...], settings: tuple[str, ...], time_limit: float | None
) -> None:
    """Work out the opening position from a Gathering Storm end state."""
    finish(api.opening(api.load_scenario(scenario, settings), nations=nations, time_limit=time_limit))
