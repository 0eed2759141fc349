"""Nations, and how each prints its counters."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from setup_solver.game.data import load_table
from setup_solver.game.errors import fold
from setup_solver.game.units import EUROPE, PACIFIC, Unit, listing_order, unit_from_label

NEUTRAL = "neutral"
# Who may control an area besides a nation. "Allies" and "Axis" mark a minor country on that side.
NON_NATIONAL_CONTROLLERS = (NEUTRAL, "Allies", "Axis")


@dataclass(frozen=True, slots=True)
class Nation:
    """A row of `constraints/tables/nations.toml`, which explains the fields."""

    name: str
    status: str = "minor"
    side: str = NEUTRAL
    theater: str = EUROPE
    aliases: tuple[str, ...] = ()
    counters: tuple[Unit, ...] = ()
    ships: tuple[Unit, ...] = ()
    home: tuple[str, ...] = ()
    patron: str = ""
    guest_in: tuple[tuple[str, str], ...] = ()
    armor_movement: int = 5
    mechanized: bool = False
    # The counters that a scenario brings in, each with its name there.
    own_counters: tuple[tuple[str, Unit], ...] = ()

    def movement(self, unit: Unit, theater: str) -> int:
        """The movement factor printed on an armor or infantry counter."""
        if unit.type == "armor":
            return 3 if theater == PACIFIC else max(self.armor_movement, unit.factor + 1)
        if theater == PACIFIC:
            return 2
        return 4 if self.mechanized and unit.factor == 3 else 3

    def label(self, unit: Unit, theater: str | None = None) -> str:
        """`3-5 armor`, `AAF`, `CA` or `BB3`, without a ship's name; by default as on the home board."""
        own = next((name for name, each in self.own_counters if each == unit), None)
        return own or self.plain_label(unit, theater)

    def plain_label(self, unit: Unit, theater: str | None = None) -> str:
        """As `label`, but never by the name that a scenario gives to a counter."""
        if unit.info.factor:
            return f"{unit.factor}-factor {unit.type}" if unit.is_oversized else unit.type
        if unit.branch == "ground":
            return f"{unit.factor}-{self.movement(unit, theater or self.theater)} {unit.type}"
        return f"{unit.type}{unit.factor}"

    def own_counter(self, words: str) -> Unit | None:
        """The scenario's counter that a sheet means by these words, in the singular or the plural."""
        typed = words.casefold()
        for name, unit in self.own_counters:
            if any(
                typed in (each, f"{each}s") for each in (name.casefold(), self.plain_label(unit).casefold())
            ):
                return unit
        return None

    def phrase(self, unit: Unit, count: int, theater: str | None = None) -> str:
        """Counters as a sheet lists them: `2 x 3-5 armor`, `5 AAF`, `CA4`, `BB4 Nelson`."""
        label = f"{self.label(unit, theater)} {unit.name}".rstrip()
        if unit.info.in_factors:
            return f"{label}{unit.written_count(count)}"
        if unit.info.by_number and not unit.is_oversized:
            return f"{count} {label}"
        return label if count == 1 else f"{count} x {label}"

    def listing(self, units: Mapping[Unit, int], theater: str | None = None) -> str:
        """A whole list of counters, in the usual order."""
        ordered = sorted(units, key=listing_order)
        return ", ".join(self.phrase(unit, units[unit], theater) for unit in ordered if units[unit])


@cache
def shipped_nations() -> dict[str, Nation]:
    """Every nation by name, in the order in which sheets list them."""
    return {
        name: Nation(
            name,
            **{
                **row,
                "aliases": tuple(row.get("aliases", ())),
                "counters": tuple(map(unit_from_label, row.get("counters", ()))),
                "ships": tuple(map(unit_from_label, row.get("ships", ()))),
                "home": tuple(row.get("home", () if "status" in row else (name,))),
                "guest_in": tuple(row.get("guest_in", {}).items()),
            },
        )
        for name, row in load_table("nations").items()
    }


def sides() -> tuple[str, ...]:
    return tuple(dict.fromkeys(nation.side for nation in shipped_nations().values()))


def controllers() -> tuple[str, ...]:
    """Everyone who may control an area."""
    majors = [name for name, nation in shipped_nations().items() if nation.status == "major"]
    return (*majors, "Communist China", *NON_NATIONAL_CONTROLLERS)


@cache
def _spellings() -> dict[str, Nation]:
    return {fold(name): each for each in shipped_nations().values() for name in (each.name, *each.aliases)}


def find_nation(name: str) -> Nation | None:
    """The nation with this name or alias, in any letter case."""
    return _spellings().get(fold(name))
