"""Finds keys that stand under a heading which is still a comment, and so fall into the table above it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from setup_solver.files.scenarios.shape import scenario_shape, standard_word
from setup_solver.game.shapes import ListOf, Shape, Table

_HEADING = re.compile(r"""\s*(#*)\s*(\[\[?([\w .'"-]{1,200})\]\]?)\s*(?:#.*)?""")
_KEY = re.compile(r"""\s*("[^"]{1,200}"|'[^']{1,200}'|[\w-]{1,200})\s*[=.]""")


class StrayKey(NamedTuple):
    key: str
    line: int
    heading: str
    heading_line: int
    # Whether the table that it falls into takes such a key too.
    fits_above: bool

    @property
    def advice(self) -> str:
        return f"Take away the # before {self.heading} on line {self.heading_line}."


def stray_keys(lines: Sequence[str]) -> Iterator[StrayKey]:
    """The keys that the commented heading just above them would take."""
    live, commented = "", None
    for number, line in enumerate(lines, 1):
        if heading := _HEADING.fullmatch(line):
            live, commented = (live, (heading, number)) if heading[1] else (heading[3], None)
        elif commented and (found := _KEY.match(line)):
            key, (heading, heading_line) = found[1].strip("\"'"), commented
            meant, actual = _table_at(heading[3]), _table_at(live)
            fits_above = _knows(actual, key)
            if _knows(meant, key) or (meant.others and not fits_above):
                yield StrayKey(key, number, heading[2], heading_line, fits_above)


def commented_heading_above(lines: Sequence[str], number: int) -> StrayKey | None:
    return next((each for each in stray_keys(lines[:number]) if each.line == number), None)


def _knows(table: Table, key: str) -> bool:
    return standard_word(key, table.keys) is not None


def _table_at(heading: str) -> Table:
    parts = [part.strip(" \"'") for part in heading.split(".") if part.strip()]
    table = scenario_shape(with_end_state=bool(parts) and "storm" in parts[0].lower())
    for part in parts:
        key = standard_word(part, table.keys)
        inner = (table.keys[key] if key else table.others) or Shape()
        options = [
            option
            for each in inner.alternatives
            for option in (each.item.alternatives if isinstance(each, ListOf) else (each,))
        ]
        table = next((each for each in options if isinstance(each, Table)), Table({}))
    return table
