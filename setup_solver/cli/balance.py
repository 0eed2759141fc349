"""`balance` and `compare`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from setup_solver import api
from setup_solver.api.balance import MOST_SAMPLES, SAMPLES
from setup_solver.cli.options import json_option, settings_option, time_limit_option
from setup_solver.cli.output import finish, say, wants_json, warn

thorough_option = click.option(
    "--thorough", is_flag=True, help="Search longer for the best defenses. It may take minutes."
)


def _require_suffix(output: Path | None, *suffixes: str) -> None:
    if output and output.suffix.lower() not in (*suffixes, ".htm"):
        raise api.InputError(f"Give -o a name that ends in {' or '.join(suffixes)}.")


@click.command()
@click.argument("scenario")
@settings_option
@click.option(
    "--against",
    metavar="SCENARIO",
    help="Set the scorecard beside this one, which --set leaves alone, and list only what else changed.",
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Also write the report as an .html page."
)
@click.option(
    "--full/--brief",
    default=None,
    help="Print the whole report, or the scorecard alone. A terminal gets it brief, and a file in full.",
)
@thorough_option
@click.option(
    "--samples",
    type=click.IntRange(0, MOST_SAMPLES),
    default=SAMPLES,
    show_default=True,
    help="Setups for the page's heat maps.",
)
@click.option("--seed", type=int, default=0, help="The seed of those setups.")
@time_limit_option
@json_option
def balance(
    scenario: str, settings: tuple[str, ...], output: Path | None, full: bool | None, **options: Any
) -> None:
    """Show a scenario's scorecard, and report on its forces, fronts and rules."""
    _require_suffix(output, ".html")
    result = api.balance(api.load_scenario(scenario, settings), **options)
    if output:
        result.save(output)
        warn(f"Wrote {output}.")
    if wants_json() or full or (full is None and not sys.stdout.isatty()):
        finish(result)
    say(result.to_text(full=False))
    click.get_current_context().exit(result.exit_status)


@click.command()
@click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
@settings_option
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Also write a page (.html) or a .csv.")
@thorough_option
@time_limit_option
@json_option
def compare(
    scenarios: tuple[str, ...], settings: tuple[str, ...], output: Path | None, **options: Any
) -> None:
    """Put the scorecards of several scenarios side by side. --set applies to them all."""
    _require_suffix(output, ".html", ".csv")
    result = api.compare([api.load_scenario(each, settings) for each in scenarios], **options)
    if output:
        result.save(output)
        warn(f"Wrote {output}.")
    finish(result)
