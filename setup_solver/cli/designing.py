"""`range` and `map`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from setup_solver import api
from setup_solver.api.shells import MEASURES
from setup_solver.cli.checking import sheets_argument
from setup_solver.cli.options import json_option, scenario_option, settings_option, time_limit_option
from setup_solver.cli.output import as_json, finish, say, wants_json
from setup_solver.cli.threats import attacker_option, defender_option


@click.command("range")
@click.argument("scenario")
@settings_option
@click.option(
    "--nation", "nations", multiple=True, metavar="NAME", help="Whose units; by default everyone's."
)
@click.option(
    "--unit", "units", multiple=True, metavar="UNIT", help="A class (ground), type (armor) or counter."
)
@click.option(
    "--place", "places", multiple=True, metavar="PLACE", help="A country with its box, a city or a hex."
)
@click.option("--area", "areas", multiple=True, metavar="AREA", help="An area alone: Britain without Malta.")
@click.option(
    "--measure", type=click.Choice(MEASURES, case_sensitive=False), default="units", show_default=True
)
@time_limit_option
@json_option
def range_command(
    scenario: str, settings: tuple[str, ...], measure: str, time_limit: float | None, **names: tuple[str, ...]
) -> None:
    """Prove the least and most that any legal setup has in a place.

    --nation, --unit, --place and --area can each be repeated.
    """
    finish(
        api.unit_range(api.load_scenario(scenario, settings), measure=measure, time_limit=time_limit, **names)
    )


@click.command("map")
@sheets_argument
@scenario_option
@settings_option
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="The .svg or .png to write."
)
@click.option("--odds", is_flag=True, help="Shade hexes by first-turn odds, as `threats` finds them.")
@click.option("--attack", metavar="HEX", help="Draw the strongest attack on this hex or city.")
@attacker_option
@defender_option
@json_option
def map_command(
    sheets: tuple[str, ...], scenario: str | None, settings: tuple[str, ...], output: Path, **choices: Any
) -> None:
    """Draw a setup on the hex map, with its violations or the odds against it."""
    setup = api.read_setup(sheets, scenario, settings)
    if output.exists() and any(Path(each).exists() and output.samefile(each) for each in sheets):
        raise api.InputError("The map would replace the sheet: give -o another file, such as map.svg.")
    drawing = api.draw_map(setup, **choices)
    drawing.save(output)
    summary = {**drawing.report.to_json(), "output": str(output)}
    say(as_json(summary) if wants_json() else f"Wrote {output}. The setup is {drawing.report.headline}.")
