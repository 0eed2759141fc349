"""A deployment: which counters stand where."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import NamedTuple, TypeVar

from setup_solver.game.arguments import NationName, nation_name
from setup_solver.game.units import Unit


class Position(NamedTuple):
    """A nation's counter of one kind in one place; the thing that a setup counts."""

    nation: str
    unit: Unit
    place: str


class Placement(NamedTuple):
    """An entry of a sheet. `place` is the board's name for it, and `counters` counts a cruiser once."""

    nation: str
    unit: Unit
    place: str
    counters: int
    line: int | None = None

    @property
    def position(self) -> Position:
        return Position(self.nation, self.unit, self.place)


class Unbuilt(NamedTuple):
    """Counters that a sheet says are off the board."""

    nation: str
    unit: Unit
    counters: int
    line: int | None = None


class TaskForce(NamedTuple):
    """Ships under one marker. Those that it lists are among the setup's placements too."""

    nation: str
    name: str
    place: str
    # Each kind of ship with its count of counters; None if they are hidden.
    ships: tuple[tuple[Unit, int], ...] | None = None
    line: int | None = None

    @property
    def hidden(self) -> bool:
        return self.ships is None

    def counts(self) -> Counter[Position]:
        return Counter({Position(self.nation, unit, self.place): count for unit, count in self.ships or ()})


class Remark(NamedTuple):
    """Text on a sheet that was not read as part of the setup."""

    line: int | None
    text: str


class SheetFile(NamedTuple):
    """One of several files that make a position. Its first line is the position's line `offset + 1`."""

    source: str
    offset: int


@dataclass(frozen=True, slots=True)
class Setup:
    """The placements of a sheet, in its order."""

    placements: tuple[Placement, ...] = ()
    # Nations that have a heading. One without placements is still on the sheet, and is checked.
    headings: tuple[str, ...] = ()
    source: str = ""
    _: KW_ONLY
    unbuilt: tuple[Unbuilt, ...] = ()
    task_forces: tuple[TaskForce, ...] = ()
    # Submarines, ASW and transports in the strategic warfare boxes, which our board lacks.
    in_warfare_boxes: tuple[Placement, ...] = ()
    remarks: tuple[Remark, ...] = field(default=(), compare=False)
    # Empty for a single file. Lines are numbered on through several, and `origin` tells them apart.
    files: tuple[SheetFile, ...] = field(default=(), compare=False)

    @classmethod
    def from_counts(cls, counts: Mapping[Position, int], headings: tuple[str, ...] = ()) -> Setup:
        return cls(
            tuple(Placement(*position, count) for position, count in counts.items() if count), headings
        )

    @classmethod
    def joined(cls, setups: Sequence[Setup]) -> Setup:
        """Several sheets as one position."""
        if len(setups) == 1:
            return setups[0]
        whole = Setup(source=", ".join(each.source for each in setups))
        for each in setups:
            offset = max(whole.last_line, whole.files[-1].offset if whole.files else 0)
            files = each.files or (SheetFile(each.source, 0),)
            whole = replace(
                whole,
                placements=whole.placements + _shifted(each.placements, offset),
                headings=tuple(dict.fromkeys(whole.headings + each.headings)),
                unbuilt=whole.unbuilt + _shifted(each.unbuilt, offset),
                task_forces=whole.task_forces + _shifted(each.task_forces, offset),
                in_warfare_boxes=whole.in_warfare_boxes + _shifted(each.in_warfare_boxes, offset),
                remarks=whole.remarks + _shifted(each.remarks, offset),
                files=whole.files + tuple(SheetFile(name, start + offset) for name, start in files),
            )
        return whole

    @property
    def nations(self) -> tuple[str, ...]:
        entries: tuple[Placement | Unbuilt | TaskForce, ...]
        entries = (*self.placements, *self.unbuilt, *self.task_forces, *self.in_warfare_boxes)
        return tuple(dict.fromkeys((*self.headings, *(each.nation for each in entries))))

    @property
    def last_line(self) -> int:
        kinds = (self.placements, self.unbuilt, self.task_forces, self.in_warfare_boxes, self.remarks)
        return max((each.line or 0 for entries in kinds for each in entries), default=0)

    def origin(self, line: int) -> tuple[str, int]:
        """The file that an entry's line is in, and its number there."""
        earlier = (each for each in reversed(self.files) if each.offset < line)
        source, offset = next(earlier, (self.source, 0))
        return source, line - offset

    def with_counts(self, counts: Mapping[Position, int]) -> Setup:
        """The same nations, unbuilt units and task forces, with the counters on the board as given.

        A task force follows its ships if they all went to one place, and otherwise keeps those that stayed.
        """
        free, arrived = Counter(counts), Counter(counts) - self.counts()
        task_forces = []
        for force in self.task_forces:
            if force.ships:
                options = [force, *(force._replace(place=each.place) for each in arrived)]
                whole = (
                    each for each in options if each.counts() <= (free if each is force else free & arrived)
                )
                moved = next(whole, force)
                aboard = moved.counts() & free
                free -= aboard
                if aboard:
                    task_forces.append(moved._replace(ships=tuple((at.unit, n) for at, n in aboard.items())))
            else:
                task_forces.append(force)
        return Setup(
            Setup.from_counts(counts).placements,
            self.nations,
            unbuilt=self.unbuilt,
            task_forces=tuple(task_forces),
            in_warfare_boxes=self.in_warfare_boxes,
        )

    def counts(self) -> Counter[Position]:
        totals: Counter[Position] = Counter()
        for each in self.placements:
            totals[each.position] += each.counters
        return totals

    def units_of(self, nation: NationName) -> Counter[Unit]:
        nation, totals = nation_name(nation), Counter[Unit]()
        for each in self.placements:
            if each.nation == nation:
                totals[each.unit] += each.counters
        return totals

    def unbuilt_of(self, nation: NationName) -> Counter[Unit]:
        nation, totals = nation_name(nation), Counter[Unit]()
        for each in self.unbuilt:
            if each.nation == nation:
                totals[each.unit] += each.counters
        return totals


_Entry = TypeVar("_Entry", Placement, Unbuilt, TaskForce, Remark)


def _shifted(entries: tuple[_Entry, ...], offset: int) -> tuple[_Entry, ...]:
    return tuple(each._replace(line=each.line and each.line + offset) for each in entries)
