"""A place of a text sheet while its units are being read."""

from __future__ import annotations

from dataclasses import dataclass, field

from setup_solver.files.place_names import Located
from setup_solver.files.sheets.raw import Line
from setup_solver.files.units.lists import UnitReader
from setup_solver.game.units import EUROPE


@dataclass(slots=True)
class OpenPlace:
    """A place whose list of units may go on in the next line."""

    nation: str
    reader: UnitReader
    place: Located | None
    line: Line
    # Each entry with its line number. They are read only when the list ends, as a line may wrap inside one.
    entries: list[tuple[str, int]] = field(default_factory=list)
    needs_units: bool = False

    @property
    def theater(self) -> str:
        return self.place.theater if self.place else EUROPE

    @property
    def expects_more(self) -> bool:
        return not self.entries or not self.entries[-1][0].strip()

    def joined(self, start: str) -> str | None:
        """The last entry with the start of the next line, if a line wrapped in the middle of it."""
        if self.expects_more or not start.strip():
            return None
        joined = f"{self.entries[-1][0].strip()} {start.strip()}"
        unit = self.reader.single(joined, self.theater)
        # Any words at all would pass for the name of a new ship.
        return joined if unit and (not unit.name or self.reader.fleet.knows(unit)) else None
