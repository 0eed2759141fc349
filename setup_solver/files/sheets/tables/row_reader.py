"""Gives the rows of a table, or the placements of a JSON sheet, their meaning."""

from __future__ import annotations

from setup_solver.files.nation_names import loose_heading
from setup_solver.files.sheets.builder import SetupBuilder, unknown_nation
from setup_solver.files.sheets.entry import Item
from setup_solver.files.sheets.raw import Row
from setup_solver.files.sheets.unit_list import UnitList
from setup_solver.files.typography import plain, shown
from setup_solver.files.units.dates import refuse_date
from setup_solver.files.units.lists import split_list
from setup_solver.files.units.words import read_count
from setup_solver.game.errors import InputError


class RowReader:
    def __init__(self, builder: SetupBuilder) -> None:
        self._builder = builder
        self._unknown_names: set[tuple[str, str]] = set()

    def read(self, row: Row) -> None:
        builder = self._builder
        builder.source = row.source
        nation = loose_heading(row.nation)
        if nation:
            builder.heading(nation, row.line)
        elif not row.nation:
            message = "No nation is given for this entry. Add a nation column, or the nation above the table."
            builder.fault(message, row.line)
        elif self._first_mention("nation", row.nation):
            builder.fault(unknown_nation(row.nation), row.line)
        place, aside = None, ""
        if row.place and (
            builder.places.find_with_aside(row.place)[0] or self._first_mention("place", row.place)
        ):
            place, aside = builder.locate(row.place, row.line)
        if row.unit and not row.place:
            builder.fault(f"No place is given for {shown(row.unit)}.", row.line)
        count = self._count(row)
        if row.unit and nation:
            units = UnitList(builder, nation, place, row.line)
            said = [*split_list(aside), f"{row.task_force}:" if row.task_force else ""]
            units.read([Item(text, row.line) for text in said if text.strip()])
            self._read_units(units, row, count)
        elif count and not row.unit:
            builder.fault(f"No unit is given for the count of {count}.", row.line)

    def _read_units(self, units: UnitList, row: Row, count: int | None) -> None:
        items = [Item(text, row.line) for text in split_list(row.unit) if text.strip()]
        if len(items) < 2:
            units.read(items, count)
            return
        try:
            refuse_date(row.unit)
            if count and count > 1:
                raise InputError(
                    f"{shown(row.unit)} lists several units beside one count. Give each its own row."
                )
        except InputError as error:
            self._builder.fault(error.problems[0], row.line)
        else:
            units.read([] if count == 0 else items)

    def _first_mention(self, kind: str, name: str) -> bool:
        """A name that is written once for many rows is reported once."""
        first = (kind, name) not in self._unknown_names
        self._unknown_names.add((kind, name))
        return first

    def _count(self, row: Row) -> int | None:
        """None if the row has no count, and 0 once a faulty one is recorded."""
        if not row.amount:
            return None
        try:
            count = read_count(plain(row.amount).lower().strip("x "))
        except InputError as error:
            self._builder.fault(error.problems[0], row.line)
            return 0
        if count is None:
            message = f"The count {shown(row.amount)} is not a whole number from 0 to 9,999."
            self._builder.fault(message, row.line)
        return count or 0
