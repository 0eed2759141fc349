"""Writes a setup as a sheet. Whatever is written reads back as the same setup."""

from __future__ import annotations

import csv
import io
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import Any

from setup_solver.files.sheets.raw import FORMAT, directive
from setup_solver.files.sheets.tables.columns import COLUMNS
from setup_solver.files.sheets.writing.lines import comment_lines, list_lines
from setup_solver.files.sheets.writing.wording import Listing, listings
from setup_solver.files.typography import shown
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup

FORMATS = ("text", "csv", "json", "xlsx")
Cells = Sequence[str | int]

_SUFFIXES = {".csv": "csv", ".json": "json", ".jsonl": "json", ".ndjson": "json", ".xlsx": "xlsx"}
_JSON_LISTS = {"board": "placements", "task force": "placements", "warfare": "sw_boxes", "unbuilt": "unbuilt"}
_FORMULA_STARTS = ("=", "+", "-", "@")


def format_for(path: str | Path) -> str:
    """The format that a file's suffix asks for; text if it asks for none."""
    return _SUFFIXES.get(PurePath(path).suffix.lower(), "text")


def check_format(format: str) -> None:
    if format not in FORMATS:
        message = f"Unknown format {shown(format)}: choose from {', '.join(FORMATS)}."
        raise InputError(Problem(message, suggestion=nearest(format, FORMATS)))


def _scenario_reference(scenario: Scenario, folder: Path | None) -> str:
    if not PurePath(scenario.source).is_absolute():
        return scenario.source
    try:
        # `..` leaves the folder that a link points to, not the one that holds the link.
        relative = Path(os.path.relpath(scenario.source, (folder or Path()).resolve()))
    except ValueError:
        # Windows has no relative path to another drive.
        return Path(scenario.source).as_posix()
    # A bare word would be taken for a shipped name.
    return relative.as_posix() if relative.suffix else f"./{relative.as_posix()}"


def directives(scenario: Scenario, folder: Path | None = None) -> list[str]:
    """The `scenario:` and `set:` lines with which a sheet opens."""
    reference = _scenario_reference(scenario, folder)
    named = [directive("scenario", reference)] if reference else []
    return named + [directive("set", setting) for setting in scenario.settings]


def _remarks(setup: Setup) -> list[str]:
    return [remark.text.lstrip("# ") for remark in setup.remarks]


def setup_to_json(setup: Setup, scenario: Scenario, folder: Path | None = None) -> dict[str, Any]:
    sections = listings(setup, scenario)
    sheet: dict[str, Any] = {"format": FORMAT}
    if reference := _scenario_reference(scenario, folder):
        sheet["scenario"] = reference
    if scenario.settings:
        sheet["set"] = list(scenario.settings)
    if not all(sections.values()):
        sheet["nations"] = list(sections)
    sheet["placements"] = []
    for nation, lists in sections.items():
        for listing in lists:
            if objects := _json_units(nation, listing):
                sheet.setdefault(_JSON_LISTS[listing.kind], []).extend(objects)
            for name in listing.task_forces:
                sheet.setdefault("task_forces", []).append(
                    {"nation": nation, "name": name, "place": listing.name}
                )
    return sheet | ({"remarks": _remarks(setup)} if setup.remarks else {})


def _json_units(nation: str, listing: Listing) -> list[dict[str, Any]]:
    where = {} if listing.kind == "unbuilt" else {"place": listing.port or listing.name}
    aboard = {"task_force": listing.name} if listing.port else {}
    return [
        {"nation": nation, **where, "unit": each.label, "count": each.amount}
        | ({"name": each.name} if each.name else {})
        | aboard
        for each in listing.units
    ]


def setup_to_text(
    setup: Setup, scenario: Scenario, folder: Path | None = None, comments: Sequence[str] = ()
) -> str:
    return sections_text([*comment_lines(comments), *directives(scenario, folder)], setup, scenario)


def sections_text(head: Sequence[str], setup: Setup, scenario: Scenario) -> str:
    """A text sheet that opens with the given lines."""
    lines = [*head]
    for nation, lists in listings(setup, scenario).items():
        lines += ["", nation]
        for listing in lists:
            lines += list_lines(
                listing.title, [*(each.phrase for each in listing.units), *listing.task_forces]
            )
    if setup.remarks:
        lines += ["", *comment_lines(_remarks(setup))]
    return "\n".join(lines).lstrip("\n") + "\n"


def _table(setup: Setup, scenario: Scenario, folder: Path | None) -> list[Cells]:
    rows: list[Cells] = [*([line] for line in directives(scenario, folder)), COLUMNS]
    for nation, lists in listings(setup, scenario).items():
        if not lists:
            rows.append([nation])
        for listing in lists:
            rows += [(nation, listing.name, each.cell, each.amount) for each in listing.units]
            rows += [(nation, listing.name, name, 1) for name in listing.task_forces]
    return rows + [[line] for line in comment_lines(_remarks(setup), None)]


def table_to_csv(rows: Iterable[Cells]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        cells = [f"'{cell}" if str(cell).startswith(_FORMULA_STARTS) else cell for cell in row]
        writer.writerow([*cells, *[""] * (len(COLUMNS) - len(cells))])
    # Excel takes a file for UTF-8 only if it has the mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def json_to_bytes(sheet: dict[str, Any]) -> bytes:
    """A JSON sheet with a placement to a line, so that a finding's line number points at it."""
    entries = []
    for key, value in sheet.items():
        if value and isinstance(value, list) and key not in ("set", "nations"):
            items = ",\n".join(f"    {json.dumps(each)}" for each in value)
            entries.append(f'  "{key}": [\n{items}\n  ]')
        else:
            entries.append(f'  "{key}": {json.dumps(value)}')
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode()


def render_setup(setup: Setup, scenario: Scenario, format: str, folder: Path | None = None) -> bytes:
    """The content of a sheet file in one of `FORMATS`."""
    check_format(format)
    if format == "text":
        return setup_to_text(setup, scenario, folder).encode()
    if format == "json":
        return json_to_bytes(setup_to_json(setup, scenario, folder))
    if format == "csv":
        return table_to_csv(_table(setup, scenario, folder))
    from setup_solver.files.sheets.tables.xlsx_writing import table_to_xlsx

    return table_to_xlsx(_table(setup, scenario, folder))
