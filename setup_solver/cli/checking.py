"""`check` and `fix`."""

from __future__ import annotations

from pathlib import Path

import click

from setup_solver import api
from setup_solver.api.checking import ENGINES
from setup_solver.cli.options import json_option, scenario_option, settings_option, time_limit_option
from setup_solver.cli.output import finish, wants_json, warn
from setup_solver.views.command_line import command_line
from setup_solver.views.report_text import REPLY_WIDTH

sheets_argument = click.argument("sheets", metavar="SHEET...", nargs=-1, required=True)


def _fix_advice(sheets: tuple[str, ...], scenario: str | None, settings: tuple[str, ...]) -> str:
    options = [
        *(("--scenario", scenario) if scenario else ()),
        *(part for each in settings for part in ("--set", each)),
    ]
    paths = (f"./{each}" if each.startswith("-") and each != "-" else each for each in sheets)
    if command := command_line(["setup-solver", "fix", *paths, *options]):
        return f"For the fewest moves that mend this:\n  `{command}`"
    return "For the fewest moves that mend this, put `fix` in place of `check`."


@click.command()
@sheets_argument
@scenario_option
@settings_option
@click.option("--partial", is_flag=True, help="Ask whether a half-made setup can still be completed.")
@click.option("--garrisons", is_flag=True, help="Judge the garrisons alone; units left out stand elsewhere.")
@click.option(
    "--engine", type=click.Choice(ENGINES), default="direct", help="Add the rules up, or ask the solver."
)
@time_limit_option
@json_option
def check(
    sheets: tuple[str, ...],
    scenario: str | None,
    settings: tuple[str, ...],
    partial: bool,
    garrisons: bool,
    engine: str,
    time_limit: float | None,
) -> None:
    """Judge a setup, and list every broken rule.

    SHEET is a text, mail, CSV, XLSX or JSON file, or - for standard input. Several make one position.
    """
    sheet = api.read_setup(sheets, scenario, settings)
    result = api.check(sheet, partial=partial, garrisons=garrisons, engine=engine, time_limit=time_limit)
    whole = not (partial or garrisons or any(force.hidden for force in sheet.task_forces))
    if wants_json() or not whole or all(each.kind == "pool" for each in result.report.violations):
        finish(result)
    advice = _fix_advice(sheets, scenario, settings)
    if max(map(len, advice.splitlines())) <= REPLY_WIDTH:
        finish(result, advice)
    # A command cannot be wrapped, so a long one stays out of the text that is pasted into a reply.
    click.get_current_context().call_on_close(lambda: warn(f"\n{advice}"))
    finish(result)


@click.command()
@sheets_argument
@scenario_option
@settings_option
@click.option(
    "--pin", "pins", multiple=True, metavar="PLACE", help="Leave this place as it is. Can be repeated."
)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write the mended sheet here.")
@time_limit_option
@json_option
def fix(
    sheets: tuple[str, ...],
    scenario: str | None,
    settings: tuple[str, ...],
    pins: tuple[str, ...],
    output: Path | None,
    time_limit: float | None,
) -> None:
    """Find the fewest moves that make a setup legal.

    A SHEET is changed only if -o names it. A text sheet keeps every line that needs no change.
    """
    sheet = api.read_setup(sheets, scenario, settings)
    result = api.fix(sheet, pins=pins, time_limit=time_limit)
    if result.setup and output:
        result.setup.save(output, like=sheet)
        finish(result, f"The mended sheet is in {output}.")
    finish(result, *["Add `-o FILE` to write the mended sheet."] * bool(result.moves))
