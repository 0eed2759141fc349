"""`generate`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from setup_solver import api
from setup_solver.api.best import best_json
from setup_solver.api.generating import MOST_SETUPS
from setup_solver.api.shells import FORMAT, FORMATS, LEGAL, SUFFIXES, SetupFolder, atomic_file, format_for
from setup_solver.cli.options import json_option, settings_option, time_limit_option
from setup_solver.cli.output import as_json, emit, finish, say, wants_json, warn, with_progress
from setup_solver.cli.progress import progress_line
from setup_solver.cli.threats import attacker_option, defender_option
from setup_solver.views.report_text import plural


def _json_line(result: api.Generation, sheet: api.Sheet, folder: Path | None = None) -> bytes:
    return f"{as_json(sheet.to_json(folder) | best_json(result.best))}\n".encode()


def _check_destination(output: Path | None, format: str, count: int) -> None:
    if output is None and (format == "xlsx" or (format == "csv" and count > 1)):
        raise api.InputError(
            f"Give -o with a {'file' if count == 1 else 'folder'} to write {format.upper()} to."
        )
    if (
        output
        and count > 1
        and not _is_json_lines(output)
        and (output.is_file() or output.suffix in SUFFIXES.values())
    ):
        raise api.InputError(
            api.Problem("For several setups, -o must be a folder or a .jsonl file.", str(output))
        )


def _is_json_lines(output: Path) -> bool:
    return format_for(output) == "json" and not output.is_dir()


def _write(result: api.Generation, output: Path, format: str, folder: SetupFolder | None) -> Iterator[None]:
    """Write each sheet in turn. A file appears only once it is whole."""
    sheets = with_progress(result, result.count, "Setups")
    if folder:
        for number, sheet in enumerate(sheets, 1):
            folder.write(number, sheet.to_bytes(format, output))
            yield
    elif _is_json_lines(output) and (result.count > 1 or output.suffix.lower() != ".json"):
        with atomic_file(output) as file:
            for sheet in sheets:
                file.write(_json_line(result, sheet, output.parent))
                yield
    else:
        result.first().save(output, format)
        yield


@click.command()
@click.argument("scenario")
@settings_option
@click.option("--seed", type=int, help="The same seed gives the same setups. Drawn at random if left out.")
@click.option("--count", type=click.IntRange(1, MOST_SETUPS), default=1, help="How many different setups.")
@click.option(
    "--nation", "nations", multiple=True, metavar="NAME", help="Place only this nation. Can be repeated."
)
@click.option("--keep", metavar="SHEET", help="Keep this part of a setup, and fill in the rest.")
@click.option("--uniform", is_flag=True, help="Scatter units at random, instead of as a player would.")
@click.option("--best", is_flag=True, help="The setup that does best in the first turn, by a model.")
@click.option("--target", metavar="HEX", help="With --best: the hex or city at stake, if not the capital.")
@attacker_option
@defender_option
@click.option(
    "--format", type=click.Choice(FORMATS), help="By default text, or what the suffix of -o asks for."
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="A file; for several, a folder or .jsonl file."
)
@time_limit_option
@json_option
def generate(
    scenario: str,
    settings: tuple[str, ...],
    count: int,
    keep: str | None,
    format: str | None,
    output: Path | None,
    **options: Any,
) -> None:
    """Write legal setups that a player might use.

    With --best, Ctrl-C or the time limit (two minutes by default) gives the best setup so far.
    """
    format = format or (
        format_for(output) if output and output.suffix else "json" if wants_json() else "text"
    )
    _check_destination(output, format, count)
    in_folder = output and (output.is_dir() or (count > 1 and not _is_json_lines(output)))
    folder = SetupFolder(output, format, count) if output and in_folder else None
    if options["best"] and (line := progress_line()):
        line.hint = "Ctrl-C takes the best so far"
    kept = api.read_setup(keep, scenario, settings) if keep else None
    loaded = kept.scenario if kept else api.load_scenario(scenario, settings)
    result = api.generate(loaded, count=count, keep=kept, **options)
    if result.verdict != LEGAL:
        finish(result)
    in_sheets = set() if output or format != "text" else set(result.notes)
    if output is None:
        sheets = result if sys.stdout.isatty() else with_progress(result, count, "Setups")
        for number, sheet in enumerate(sheets):
            emit(
                _json_line(result, sheet)
                if format == "json"
                else b"\n" * bool(number) + sheet.to_bytes(format)
            )
    else:
        written = sum(1 for _ in _write(result, output, format, folder))
        summary = {
            "format": FORMAT,
            "verdict": LEGAL,
            "seed": result.seed,
            "count": written,
            "output": str(output),
            **best_json(result.best),
        }
        say(
            as_json(summary)
            if wants_json()
            else f"Wrote {plural(written, 'legal setup')} to {output} (seed {result.seed})."
        )
    for note in result.notes:
        if note not in in_sheets:
            warn(note)
