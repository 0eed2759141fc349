"""A place of a text sheet while its units are being read."""

from __future__ import annotations

from dataclasses import dataclass, field

from setup_solver.files.place_names import Located
from setup_solver.files.sheets.destinations import TASK_FORCE
from setup_solver.files.sheets.entry import Item
from setup_solver.files.sheets.raw import Line
from setup_solver.files.typography import bracketed, shown
from setup_solver.files.units.lists import UnitReader, split_list
from setup_solver.game.units import EUROPE

_LONGEST_WRAPPED = 2_000


@dataclass(slots=True)
class OpenPlace:
    """A place whose list of units may go on in the next line."""

    nation: str
    reader: UnitReader
    place: Located | None
    line: Line
    # They are read only when the list ends, as a line may wrap inside one.
    items: list[Item] = field(default_factory=list)
    needs_units: bool = False
    # Its units stand below it rather than beside it.
    is_vertical: bool = False

    @property
    def theater(self) -> str:
        return self.place.theater if self.place else EUROPE

    @property
    def expects_more(self) -> bool:
        return not self.items or not self.items[-1].text.strip()

    @property
    def in_brackets(self) -> bool:
        """Whether the list breaks off inside brackets or quotation marks."""
        last = "" if self.expects_more else self.items[-1].text
        if len(last) > _LONGEST_WRAPPED:
            return False
        return any(end is None for _, end in bracketed(last)) or last.replace('\\"', "").count('"') % 2 == 1

    def heads_later_units(self, below: Line) -> bool:
        """Whether this is a title such as `Under construction:`, and the place below stands under it."""
        if self.place is None or any(each.text.strip()[:1] not in ("", "(") for each in self.items):
            return False
        is_set_in = below.indent > self.line.indent
        return self.place.kind == "shipyard" or (self.place.kind == "unbuilt" and is_set_in)

    def joined(self, start: str, *, wrapped: bool = False) -> str | None:
        """The last entry with the start of the next line, if a line wrapped in the middle of it."""
        if self.expects_more or not start.strip():
            return None
        last = self.items[-1].text.strip()
        joined = f"{last} {start.strip()}"
        if start.lstrip().startswith("(") and (wrapped or TASK_FORCE.fullmatch(last)):
            return joined
        unit = self.reader.single(joined.partition("(")[0] if "(" not in last else joined, self.theater)
        # Any words at all would pass for the name of a new ship.
        return joined if unit and (not unit.name or wrapped or self.reader.fleet.knows(unit)) else None

    def extend(self, line: Line) -> str | None:
        """Add a line to the list. Returns a fault, if it is unclear where the entries part."""
        if self.in_brackets:
            last = self.items.pop()
            # One ship to a line needs no commas.
            gap = ", " if line.bulleted or (TASK_FORCE.match(last.text.strip()) and not line.wrapped) else " "
            first, *others = split_list(f"{last.text.rstrip()}{gap}{line.text}")
            self.items.append(last._replace(text=first, last_line=line.number))
            self.items += [Item(text, line.number) for text in others]
            return None
        first, *others = split_list(line.text)
        joined = None if line.bulleted else self.joined(first, wrapped=line.wrapped)
        fault = None
        if joined is None:
            after_comma = self.expects_more and any(item.text.strip() for item in self.items[-2:])
            self.items.append(
                Item(first, line.number, indent=None if after_comma and not line.bulleted else line.indent)
            )
        else:
            last = self.items.pop()
            if self._could_be_two(last.text, first, joined):
                fault = (
                    f"{shown(joined)} may be one unit or two. Join the lines, or end the first with a comma."
                )
            self.items.append(last._replace(text=joined, last_line=line.number))
        self.items += [Item(text, line.number) for text in others]
        return fault

    def _could_be_two(self, before: str, after: str, joined: str) -> bool:
        halves = [self.reader.single(half, self.theater) for half in (before, after)]
        whole = self.reader.single(joined, self.theater)
        if (
            whole is None
            or after.lstrip().startswith("(")
            or (after.strip().isalpha() and not whole.info.factor)
        ):
            return False
        # `air` and `transport` are units too, but nobody lists them so.
        return all(half and not half.info.named for half in halves) and " " not in whole.type
