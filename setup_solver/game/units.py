"""Counters: their types, values and printed names."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from setup_solver.game.data import load_table

EUROPE = "European"
PACIFIC = "Pacific"
THEATERS = (EUROPE, PACIFIC)
LARGEST_FACTOR = 9
MEASURES = ("units", "factors", "brps")


@dataclass(frozen=True, slots=True)
class UnitType:
    """A row of `constraints/tables/units.toml`, which explains the fields."""

    name: str
    branch: str
    brps: int | None = None
    factor: int | None = 1
    groups: tuple[str, ...] = ()
    in_factors: bool = False
    named: bool = False
    optional: bool = False
    plural: str = ""
    sizes: tuple[int, ...] = ()
    by_number: bool = False
    face: str = ""
    installation: bool = False
    off_board: bool = False
    restricted: bool = False
    zoc: bool = False
    fractional: bool = False
    carries: str = ""


@cache
def unit_types() -> dict[str, UnitType]:
    """Every type by name, in the order in which sheets list them."""
    types = {}
    for name, row in load_table("units")["type"].items():
        lists = {key: tuple(row.get(key, ())) for key in ("groups", "sizes")}
        types[name] = UnitType(name, **{**row, **lists, "factor": row.get("factor", 1) or None})
    return types


class Unit(NamedTuple):
    """A counter. With its nation, the type and combat factor identify it; a ship also has its name.

    Counts are always of counters, so a cruiser is `Unit("CA", 2)` and `CA4` is two of them.
    """

    type: str
    factor: int = 1
    name: str = ""

    @property
    def info(self) -> UnitType:
        return unit_types()[self.type]

    @property
    def branch(self) -> str:
        """ground, air, naval, base or warfare."""
        return self.info.branch

    @property
    def is_oversized(self) -> bool:
        """Whether it is a scenario's own counter, of a type whose counters are otherwise all alike."""
        return self.info.factor not in (None, self.factor)

    @property
    def face_up(self) -> Unit:
        """The counter as its force pool lists it, whichever side is showing."""
        return self._replace(type=self.info.face) if self.info.face else self

    def written_count(self, counters: int) -> int:
        """The count as players write it: light ships go by factors."""
        return counters * self.factor if self.info.in_factors else counters

    def brps(self, values: Mapping[str, int] | None = None) -> int | None:
        """The counter's BRP value, or None if neither the texts nor `values` give one."""
        each = values[self.type] if values and self.type in values else self.info.brps
        return None if each is None else each * self.factor

    def matches(self, selector: str) -> bool:
        """Whether a branch, group, type, counter or ship's name in its standard spelling covers this unit."""
        info = self.info
        if selector in selector_words():
            return selector in (self.type, info.face, info.branch, *info.groups)
        if sized := _sized(selector):
            return sized in ((self.type, self.factor), (info.face, self.factor))
        return selector.casefold() == self.name.casefold()


AIRBASE = Unit("airbase")


@cache
def _sized(label: str) -> tuple[str, int] | None:
    if found := re.fullmatch(r"(\d)-(?:\d+|factor) ([\w ]+)", label):
        return found[2], int(found[1])
    if found := re.fullmatch(r"([A-Z]+)(\d)", label):
        return found[1], int(found[2])
    return None


def unit_from_label(label: str) -> Unit:
    """Read the standard spelling that the shipped tables use: `3-5 armor`, `AAF`, `CA`, `BB4 Nelson`."""
    types = unit_types()
    kind, name = (label, "") if label in types or label[0].isdigit() else label.partition(" ")[::2]
    if kind in types and (factor := types[kind].factor):
        return Unit(kind, factor, name)
    sized = _sized(kind)
    if sized is None or sized[0] not in types:
        raise ValueError(f"not a unit: {label}")
    return Unit(*sized, name)


def units_from_table(table: Mapping[str, int]) -> dict[Unit, int]:
    """Read `{ "2-3 infantry" = 3, CA = 4 }`, where light ships go by factors, into counts of counters."""
    units = {unit_from_label(label): count for label, count in table.items()}
    return {unit: count // unit.written_count(1) for unit, count in units.items()}


@cache
def listing_order(unit: Unit) -> tuple[int, int, str]:
    """Sorts armor first and ships last, and the larger before the smaller."""
    return list(unit_types()).index(unit.type), -unit.factor, unit.name


@cache
def selector_words() -> tuple[str, ...]:
    """The branches, groups and types by which a rule can select units."""
    types = unit_types().values()
    words = [word for each in types for word in (each.branch, *each.groups, each.name)]
    return tuple(dict.fromkeys(words))
