"""`sweep` and `seek`."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from setup_solver import api
from setup_solver.api.scorecard import REFERENCE
from setup_solver.api.sweep import read_variations
from setup_solver.cli.balance import thorough_option
from setup_solver.cli.options import json_option, settings_option, time_limit_option
from setup_solver.cli.output import as_json, finish, say, wants_json, warn, with_progress

_SECONDS_BETWEEN_LINES = 10


def _progress(variants: Iterator[Any], total: int) -> Iterator[Any]:
    """A bar on a terminal, and in a log a line now and then."""
    logged = time.monotonic()
    for number, variant in enumerate(with_progress(variants, total, "Variants"), 1):
        if not sys.stderr.isatty() and time.monotonic() - logged > _SECONDS_BETWEEN_LINES:
            warn(f"{number:,} of {total:,} variants done.")
            logged = time.monotonic()
        yield variant


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, api.OutOfTime):
        warn("The finished variants are kept: run the same command to go on.")
        raise


def _shared_options(command: Callable[..., None]) -> Callable[..., None]:
    link = "OTHER moves by as much as the varied KEY; -OTHER moves the opposite way, which keeps their total."
    options = (
        click.option("--link", multiple=True, metavar="KEY=OTHER,-OTHER", help=link),
        settings_option,
        thorough_option,
        click.option("--workers", type=int, help="How many processes to use; by default one for each core."),
        click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler."),
        time_limit_option,
        json_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.argument("scenario")
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="KEY=A,B,C",
    help="A key of --set and its values. 0..4 is a range; ; separates values with commas. Repeatable.",
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Write the table as .csv, .json or .jsonl."
)
@click.option("--chart", type=click.Path(path_type=Path), help="Draw a chart as .svg or .png.")
@_shared_options
def sweep(scenario: str, vary: tuple[str, ...], link: tuple[str, ...], **options: Any) -> None:
    """Work out the balance report's figures for every combination of some values.

    If it is interrupted, the same command goes on from where it stopped.
    """
    axes, links = read_variations(vary, link)
    with _resumable():
        result = api.sweep(scenario, axes, link=links, progress=_progress, **options)
    if result.resumed:
        warn(f"Resumed: {result.resumed:,} of {len(result.variants):,} variants were already done.")
    for path in filter(None, (options["output"], options["chart"])):
        warn(f"Wrote {path}.")
    if wants_json():
        for variant in result.variants:
            say(as_json(variant.to_json()))
    else:
        say(result.to_text())


def _number(context: click.Context, option: click.Parameter, text: str | None) -> float | None:
    """Odds may be written as players say them."""
    if text is None:
        return None
    top, _, bottom = text.partition(":")
    try:
        return round(float(top) / float(bottom or 1), 2)
    except (ValueError, ZeroDivisionError):
        raise click.BadParameter("it must be a number, or odds such as 3:1.") from None


@click.command()
@click.argument("scenario")
@click.option(
    "--figure",
    required=True,
    metavar="NAME",
    help='A column of a sweep, such as "Germany: BRP level"; or distance, for the whole scorecard.',
)
@click.option("--target", callback=_number, metavar="N", help="The value that the figure should have.")
@click.option("--at-least", callback=_number, metavar="N", help="In place of --target: this or more.")
@click.option("--at-most", callback=_number, metavar="N", help="In place of --target: this or less.")
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="KEY[=A,B,C]",
    help="A key that may change, with values as in a sweep, or else those around its own. Repeatable.",
)
@click.option("--most-keys", type=int, metavar="N", help="Change no more than so many keys at once.")
@click.option(
    "--against",
    default=REFERENCE,
    show_default=True,
    metavar="SCENARIO",
    help="What distance is measured from.",
)
@_shared_options
def seek(scenario: str, figure: str, vary: tuple[str, ...], link: tuple[str, ...], **options: Any) -> None:
    """Find the smallest change that brings a figure to a target, or the nearest miss.

    If it is interrupted, the same command goes on from where it stopped.
    """
    given = {
        "exactly": options.pop("target"),
        "at least": options.pop("at_least"),
        "at most": options.pop("at_most"),
    }
    targets = [(reach, number) for reach, number in given.items() if number is not None]
    if len(targets) != 1:
        raise api.InputError("Give one of --target, --at-least and --at-most.")
    [(reach, target)], (axes, links) = targets, read_variations(vary, link, bare_keys=True)
    with _resumable():
        result = api.seek(
            scenario, figure, target, axes, reach=reach, link=links, progress=_progress, **options
        )
    if result.resumed:
        warn(f"Resumed: {result.resumed:,} variants were already done.")
    finish(result)
