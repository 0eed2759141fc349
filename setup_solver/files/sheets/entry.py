"""An entry of a list of units: as it is written, and as it was read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from setup_solver.files.place_names import Located
from setup_solver.game.units import Unit


class Item(NamedTuple):
    text: str
    line: int | None
    # Where a mail program has wrapped it, it ends on a later line.
    last_line: int | None = None
    # Given if it starts a line of its own, and does not go on from the line above.
    indent: int | None = None


@dataclass(slots=True)
class Entry:
    item: Item
    source: str
    nation: str
    place: Located
    units: list[tuple[Unit, int]]
    task_force: str = ""
    # It says where the task force is, rather than what it holds.
    is_marker: bool = False
    by_layout: bool = False
    # The line on which its list names the place.
    head_line: int | None = None

    @property
    def line(self) -> int | None:
        return self.item.line
