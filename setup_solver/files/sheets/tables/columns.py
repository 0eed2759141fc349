"""The columns of a table of placements, found by their headings."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from setup_solver.files.units.lists import with_ship_name
from setup_solver.game.errors import fold

COLUMNS = ("nation", "place", "unit", "count")
# Each role's headings, the most telling first.
_HEADINGS = {
    "nation": ("nation", "nationality", "power", "country", "owner"),
    "place": ("place", "location", "where", "position", "area", "city", "hex"),
    "unit": ("unit", "counter", "forces"),
    "count": ("count", "quantity", "qty", "number", "amount", "howmany", "num"),
    "type": ("type", "unittype"),
    "factors": ("factors", "strength"),
    "name": ("name", "ship", "shipname"),
    "task force": ("taskforce", "tf"),
}
_BARE_FACTORS = re.compile(r"\d\W\d")


@cache
def _roles() -> dict[str, tuple[str, int]]:
    ranked = [(role, rank, word) for role, words in _HEADINGS.items() for rank, word in enumerate(words)]
    # `Units` beside `Unit` ranks below it.
    plurals = {f"{word}s": (role, 2 * rank + 1) for role, rank, word in ranked}
    return plurals | {word: (role, 2 * rank) for role, rank, word in ranked}


def role_of(heading: str) -> tuple[str, int] | None:
    """What a column holds, and how surely its heading says so: 0 is the standard heading."""
    return _roles().get(fold(heading.partition("(")[0])) if len(heading) < 40 else None


def missing_columns(text: str) -> list[str]:
    """The columns that a line lacks, if it is otherwise the header of a table."""
    roles = {role[0] for cell in re.split(r"[,;\t|]", text[:200]) if (role := role_of(cell))}
    return [role for role in ("place", "unit") if role not in roles] if len(roles & {*COLUMNS}) > 1 else []


@dataclass(frozen=True, slots=True)
class Columns:
    # Several columns share a role only for the place, as an area and a hex do.
    by_role: dict[str, list[int]]
    headings: Mapping[int, str]
    repeated: tuple[str, ...] = ()

    @classmethod
    def from_header(cls, cells: dict[int, str]) -> Columns | None:
        """None unless the row has headings for a place and a unit."""
        found: dict[str, list[tuple[int, int]]] = {}
        for index, cell in cells.items():
            if role := role_of(cell):
                found.setdefault(role[0], []).append((role[1], index))
        if "place" not in found or not found.keys() & {"unit", "type"}:
            return None
        by_role = {role: [min(ranked)[1]] for role, ranked in found.items()}
        places = [index for _, index in sorted(found["place"])]
        if min(found["place"])[0] <= 1:
            places[1:] = [index for index in places[1:] if fold(cells[index]) in ("hex", "city")]
        by_role["place"] = places
        repeated = [role for role in COLUMNS if _tied(found.get(role, []))]
        return cls(by_role, cells, tuple(repeated))

    @classmethod
    def standard(cls) -> Columns:
        return cls({role: [index] for index, role in enumerate(COLUMNS)}, dict(enumerate(COLUMNS)))

    def role_at(self, index: int) -> str | None:
        return next((role for role, indexes in self.by_role.items() if index in indexes), None)

    def cell(self, cells: dict[int, str], role: str) -> str:
        return ", ".join(cells[index] for index in self.by_role.get(role, ()) if index in cells)

    def unit(self, cells: dict[int, str]) -> str:
        """The unit, with whatever part of it stands in a column of its own."""
        unit, kind, factors = (self.cell(cells, role) for role in ("unit", "type", "factors"))
        if "unit" not in self.by_role or _BARE_FACTORS.fullmatch(unit):
            unit = f"{unit} {kind}".strip()
        if _BARE_FACTORS.fullmatch(factors) and not re.search(r"\d", unit):
            unit = f"{factors} {unit}".strip()
        return with_ship_name(unit, self.cell(cells, "name"))


def _tied(ranked: Sequence[tuple[int, int]]) -> bool:
    ranks = sorted(rank for rank, _ in ranked)
    return len(ranks) > 1 and ranks[0] == ranks[1]
