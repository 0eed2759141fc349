"""`generate`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from setup_solver import api
from setup_solver.api.generating import MOST_SETUPS
from setup_solver.cli.options import json_option, settings_option, time_limit_option
from setup_solver.cli.output import as_json, emit, finish, say, wants_json, warn, with_progress
from setup_solver.files.atomic import atomic_file
from setup_solver.files.sheets.writing import FORMATS, format_for
from setup_solver.game.errors import Problem
from setup_solver.rules.findings import FORMAT, LEGAL
from setup_solver.views.report_text import plural

_SUFFIXES = {"text": ".txt", "csv": ".csv", "json": ".json", "xlsx": ".xlsx"}


def _json_line(sheet: api.Sheet, folder: Path | None = None) -> bytes:
    return f"{as_json(sheet.to_json(folder))}\n".encode()


def _check_destination(output: Path | None, format: str, count: int) -> None:
    if output is None and (format == "xlsx" or (format == "csv" and count > 1)):
        raise api.InputError(
            f"Give -o with a {'file' if count == 1 else 'folder'} to write {format.upper()} to."
        )
    if (
        output
        and count > 1
        and not _is_json_lines(output)
        and (output.is_file() or output.suffix in _SUFFIXES.values())
    ):
        raise api.InputError(
            Problem("For several setups, -o must be a folder or a .jsonl file.", str(output))
        )


def _is_json_lines(output: Path) -> bool:
    return format_for(output) == "json" and not output.is_dir()


def _write(sheets: Iterable[api.Sheet], output: Path, format: str, count: int) -> Iterator[None]:
    """Write each sheet in turn. A file appears only once it is whole."""
    if _is_json_lines(output) and (count > 1 or output.suffix.lower() != ".json"):
        with atomic_file(output) as file:
            for sheet in sheets:
                file.write(_json_line(sheet, output.parent))
                yield
        return
    in_folder = count > 1 or output.is_dir()
    if in_folder:
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise api.InputError(
                Problem(f"The folder cannot be made: {error.strerror}.", str(output))
            ) from None
    for number, sheet in enumerate(sheets, 1):
        sheet.save(
            output / f"setup-{number:0{len(str(count))}}{_SUFFIXES[format]}" if in_folder else output, format
        )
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
    seed: int | None,
    count: int,
    nations: tuple[str, ...],
    keep: str | None,
    uniform: bool,
    format: str | None,
    output: Path | None,
    time_limit: float | None,
) -> None:
    """Write legal setups that a player might use."""
    format = format or (
        format_for(output) if output and output.suffix else "json" if wants_json() else "text"
    )
    _check_destination(output, format, count)
    kept = api.read_setup(keep, scenario, settings) if keep else None
    loaded = kept.scenario if kept else api.load_scenario(scenario, settings)
    result = api.generate(
        loaded, seed=seed, count=count, nations=nations, keep=kept, uniform=uniform, time_limit=time_limit
    )
    if result.verdict != LEGAL:
        finish(result)
    in_sheets = set() if output or format != "text" else set(result.notes)
    sheets = result if output is None and sys.stdout.isatty() else with_progress(result, count, "Setups")
    if output is None:
        for number, sheet in enumerate(sheets):
            emit(_json_line(sheet) if format == "json" else b"\n" * bool(number) + sheet.to_bytes(format))
    else:
        written = sum(1 for _ in _write(sheets, output, format, count))
        summary = {
            "format": FORMAT,
            "verdict": LEGAL,
            "seed": result.seed,
            "count": written,
            "output": str(output),
        }
        say(
            as_json(summary)
            if wants_json()
            else f"Wrote {plural(written, 'legal setup')} to {output} (seed {result.seed})."
        )
    for note in result.notes:
        if note not in in_sheets:
            warn(note)
