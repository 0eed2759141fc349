"""A table, a JSON sheet or a saved mail as plain text, which can be edited on the page."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from setup_solver.files.sheets import RawSheet, resolve
from setup_solver.files.sheets.raw import Line, Row, directive
from setup_solver.files.sheets.writing import sections_text
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario


def _head(raw: RawSheet) -> list[str]:
    keys = [("scenario", raw.scenario), *(("set", each) for each in raw.settings)]
    return [directive(key, value) for key, value in (*keys, ("seal", raw.seal), ("salt", raw.salt)) if value]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _row_text(row: Row) -> str:
    entry = row.unit if row.amount in ("", "1") else f"{row.amount} x {row.unit}"
    entry = f"{row.task_force} ({entry})" if row.task_force and row.unit else entry or row.task_force
    return "  " + _one_line(f"{row.place or 'Where?'}: {entry}")


def _line_text(line: Line) -> str:
    mark = "# " if line.hashed or line.struck else "- " * line.bulleted
    return " " * line.indent + mark + line.text + (f"  # {line.comment}" if line.comment else "")


def _body(raw: RawSheet) -> Iterator[str]:
    # Above the first nation, units that were skipped are still a fault, and cannot pass for placed.
    yield from ("# " * each.on_purpose + _one_line(each.text) for each in raw.skipped)
    yield from map(_line_text, raw.lines)
    for nation, rows in groupby(raw.rows, key=lambda row: row.nation):
        yield from ("", _one_line(nation) or "Which nation?")
        yield from (_row_text(row) for row in rows if row.unit or row.amount or row.task_force)


def word_for_word(raw: RawSheet) -> str:
    """With its faults left in. A file whose very layout has faults is refused, since cells would be lost."""
    if raw.problems:
        raise InputError(*raw.problems)
    return "\n".join([*_head(raw), *_body(raw)]).lstrip("\n") + "\n"


def tidied(raw: RawSheet, scenario: Scenario) -> str:
    """As the workbench would write it. A sheet with faults is refused."""
    return sections_text(_head(raw), resolve(raw, scenario, allow_empty=True), scenario)
