"""Options that several commands share."""

from __future__ import annotations

import math

import click

from setup_solver.cli.output import remember_json
from setup_solver.cli.progress import progress_line


def _seconds(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise click.BadParameter("it must be a number of seconds.")
    if line := progress_line():
        line.hint = "--time-limit SECONDS would end it sooner" if value is None else f"--time-limit {value:g}"
    return value


json_option = click.option(
    "--json", is_flag=True, expose_value=False, callback=remember_json, help="Print the result as JSON."
)
settings_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a fact or a dotted scenario key, such as moment=turn-end. Can be repeated.",
)
scenario_option = click.option(
    "--scenario", metavar="SCENARIO", help="Use this instead of the sheet's scenario."
)
time_limit_option = click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    callback=_seconds,
    metavar="SECONDS",
    help="Give up after this long, with exit status 3.",
)
