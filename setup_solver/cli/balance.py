"""`balance`."""

from __future__ import annotations

from pathlib import Path

import click

from setup_solver import api
from setup_solver.api.balance import MOST_SAMPLES, SAMPLES
from setup_solver.cli.options import json_option, settings_option, time_limit_option
from setup_solver.cli.output import finish, warn


@click.command()
@click.argument("scenario")
@settings_option
@click.option(
    "--against", metavar="SCENARIO", help="Show only what changed from this one, which --set leaves alone."
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Also write the report as an .html page."
)
@click.option(
    "--samples",
    type=click.IntRange(0, MOST_SAMPLES),
    default=SAMPLES,
    show_default=True,
    help="Setups for the page's heat map.",
)
@click.option("--seed", type=int, default=0, help="The seed of those setups.")
@time_limit_option
@json_option
def balance(
    scenario: str,
    settings: tuple[str, ...],
    against: str | None,
    output: Path | None,
    samples: int,
    seed: int,
    time_limit: float | None,
) -> None:
    """Report on a scenario's forces, fronts and rules, for its designer."""
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise api.InputError("The report is a web page: give -o a name that ends in .html.")
    loaded = api.load_scenario(scenario, settings)
    result = api.balance(loaded, against=against, samples=samples, seed=seed, time_limit=time_limit)
    if output:
        result.save(output)
        warn(f"Wrote {output}.")
    finish(result)
