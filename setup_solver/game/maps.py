"""The rows of the shipped map files, which a scenario may correct before a board is built from them."""

from __future__ import annotations

import csv
import io
import re
from functools import cache
from typing import NamedTuple

from setup_solver.game.data import data_text
from setup_solver.game.units import PACIFIC

EUROPEAN_FRONTS = ("western", "eastern", "mediterranean")
PACIFIC_FRONTS = ("Pacific", "Asian", "Southeast Asian")
_HEX = re.compile(r"([A-Z])(\1?)([1-9]\d{0,3})")


class HexRow(NamedTuple):
    """A European hex."""

    name: str
    area: str
    country: str
    front: str
    cities: tuple[str, ...] = ()
    ports: tuple[str, ...] = ()
    air_bases: int = 0
    source: str = "both"
    alternative: str = ""


class AreaRow(NamedTuple):
    """A Pacific area or a box. `size` is "box", "1" or empty for unknown."""

    name: str
    country: str
    controller: str
    theater: str = PACIFIC
    front: str = ""
    size: str = ""
    places: tuple[str, ...] = ()
    source: str = "rules"


def hex_coordinates(name: str) -> tuple[int, int] | None:
    """The row (A is 0, AA is 26) and column of a hex id, or None if it is not one."""
    found = _HEX.fullmatch(name)
    return (ord(found[1]) - ord("A") + 26 * len(found[2]), int(found[3])) if found else None


def read_rows(name: str) -> list[dict[str, str]]:
    with io.StringIO(data_text("scenarios", "maps", name)) as file:
        return list(csv.DictReader(file))


def _names(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(";")) if cell else ()


@cache
def shipped_hexes() -> tuple[HexRow, ...]:
    return tuple(
        HexRow(
            *(row["hex"], row["area"], row["country"], row["front"]),
            *(_names(row["cities"]), _names(row["ports"])),
            # Two names in one hex of the shipped map are one place, so one base.
            air_bases=1 if row["cities"] else 0,
            source=row["source"],
            alternative=row["alternative"],
        )
        for row in read_rows("europe.csv")
    )


@cache
def shipped_areas() -> tuple[AreaRow, ...]:
    pacific = [
        AreaRow(
            *(row["area"], row["country"], row["controller"], PACIFIC, row["front"], row["hexes"]),
            places=_names(row["places"]),
            source=row["source"],
        )
        for row in read_rows("pacific.csv")
    ]
    boxes = [
        AreaRow(row["area"], row["country"], row["controller"], row["theater"], size="box")
        for row in read_rows("boxes.csv")
    ]
    return (*pacific, *boxes)
