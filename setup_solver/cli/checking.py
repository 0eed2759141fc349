"""`check` and `fix`."""

from __future__ import annotations

import shlex
from pathlib import Path

import click

from setup_solver import api
from setup_solver.api.checking import ENGINES
from setup_solver.cli.options import json_option, scenario_option, settings_option, time_limit_option
from setup_solver.cli.output import finish


def _command_line(verb: str, sheet: str, scenario: str | None, settings: tuple[str, ...], *more: str) -> str:
    options = [
        *(("--scenario", scenario) if scenario else ()),
        *(part for each in settings for part in ("--set", each)),
    ]
    return f"`setup-solver {shlex.join([verb, sheet, *options, *more])}`"


@click.command()
@click.argument("sheet")
@scenario_option
@settings_option
@click.option("--partial", is_flag=True, help="Ask whether a half-made setup can still be completed.")
@click.option(
    "--engine", type=click.Choice(ENGINES), default="direct", help="Add the rules up, or ask the solver."
)
@time_limit_option
@json_option
def check(
    sheet: str,
    scenario: str | None,
    settings: tuple[str, ...],
    partial: bool,
    engine: str,
    time_limit: float | None,
) -> None:
    """Judge a setup, and list every broken rule.

    SHEET is a text, CSV, XLSX or JSON file, or - for standard input.
    """
    result = api.check(
        api.read_setup(sheet, scenario, settings), partial=partial, engine=engine, time_limit=time_limit
    )
    mendable = not partial and any(each.kind != "pool" for each in result.report.violations)
    advice = f"{_command_line('fix', sheet, scenario, settings)} finds the fewest moves that mend this."
    finish(result, *[advice] * mendable)


@click.command()
@click.argument("sheet")
@scenario_option
@settings_option
@click.option(
    "--pin", "pins", multiple=True, metavar="PLACE", help="Leave this place as it is. Can be repeated."
)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write the mended sheet here.")
@time_limit_option
@json_option
def fix(
    sheet: str,
    scenario: str | None,
    settings: tuple[str, ...],
    pins: tuple[str, ...],
    output: Path | None,
    time_limit: float | None,
) -> None:
    """Find the fewest moves that make a setup legal.

    SHEET is changed only if -o names it.
    """
    result = api.fix(api.read_setup(sheet, scenario, settings), pins=pins, time_limit=time_limit)
    if result.setup and output:
        result.setup.save(output)
        finish(result, f"The mended sheet is in {output}.")
    finish(result, *["Add `-o FILE` to write the mended sheet."] * bool(result.moves))
