"""`sweep`."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from setup_solver import api
from setup_solver.cli.options import json_option, settings_option, time_limit_option
from setup_solver.cli.output import as_json, say, wants_json, warn, with_progress

_SECONDS_BETWEEN_LINES = 10


def _progress(variants: Iterator[Any], total: int) -> Iterator[Any]:
    """A bar on a terminal, and in a log a line now and then."""
    logged = time.monotonic()
    for number, variant in enumerate(with_progress(variants, total, "Variants"), 1):
        if not sys.stderr.isatty() and time.monotonic() - logged > _SECONDS_BETWEEN_LINES:
            warn(f"{number:,} of {total:,} variants done.")
            logged = time.monotonic()
        yield variant


@click.command()
@click.argument("scenario")
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="KEY=A,B,C",
    help="A key of --set and its values. 0..4 is a range; ; separates values with commas. Repeatable.",
)
@settings_option
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Write the table as .csv, .json or .jsonl."
)
@click.option("--chart", type=click.Path(path_type=Path), help="Draw a chart as .svg or .png.")
@click.option("--workers", type=int, help="How many processes to use; by default one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
@time_limit_option
@json_option
def sweep(scenario: str, vary: tuple[str, ...], **options: Any) -> None:
    """Work out the balance report's figures for every combination of some values.

    If it is interrupted, the same command goes on from where it stopped.
    """
    from setup_solver.analysis.sweep.grid import read_axes

    try:
        result = api.sweep(scenario, read_axes(vary), progress=_progress, **options)
    except (KeyboardInterrupt, api.OutOfTime):
        warn("The finished variants are kept: run the same command to go on.")
        raise
    if result.resumed:
        warn(f"Resumed: {result.resumed:,} of {len(result.variants):,} variants were already done.")
    for path in filter(None, (options["output"], options["chart"])):
        warn(f"Wrote {path}.")
    if wants_json():
        for variant in result.variants:
            say(as_json(variant.to_json()))
    else:
        say(result.to_text())
