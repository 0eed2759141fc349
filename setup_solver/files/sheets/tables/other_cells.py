"""The cells of a row that are not its nation, place, unit or count. None may hide a unit."""

from __future__ import annotations

import re

from setup_solver.files.prose import WITHDRAWN
from setup_solver.files.sheets.destinations import OFF_BOARD
from setup_solver.files.sheets.raw import Draft
from setup_solver.files.sheets.tables.columns import COLUMNS, Columns
from setup_solver.files.typography import shown
from setup_solver.files.units.ship_names import is_ship_name
from setup_solver.files.units.words import UNDER_CONSTRUCTION, find_type, mentions_units
from setup_solver.game.errors import fold

_NUMBER = re.compile(r"\d{1,4}(?:[.,]0+)?")
_YES = re.compile(r"y|yes|x|true|✓|✔", re.IGNORECASE)
_CLASS = re.compile(r"ground|land|army|air|naval|navy|sea|ships?|base|armou?r|infantry", re.IGNORECASE)
_MEND = "Give each unit a row of its own, or put # before a remark."


def says_state(text: str) -> bool:
    """Whether the text says that a unit is inverted, off the board or in a shipyard."""
    return bool(fold(text) == "inverted" or OFF_BOARD.fullmatch(text) or UNDER_CONSTRUCTION.fullmatch(text))


class OtherCells:
    def __init__(self, draft: Draft, source: str) -> None:
        self._draft, self._source = draft, source
        self._count_missed = False

    def heeded(self, columns: Columns, cells: dict[int, str], unit: str, line: int) -> str:
        """The row's unit, with what these cells say of its state. The rest of them are remarks, or faults."""
        self._refuse_stray_count(columns, cells, unit, line)
        for index, cell in cells.items():
            heading = columns.headings.get(index, "")
            if columns.role_at(index) in (*COLUMNS, "task force") or _repeats(cell, unit):
                continue
            state = heading if _YES.fullmatch(cell) else cell
            where = (
                f"the column {shown(heading)} is not read"
                if heading
                else "stands in a column without a heading"
            )
            if unit and says_state(state):
                unit = f"{unit} ({state})"
            elif cell.startswith("#"):
                self._draft.skip(cell, line, self._source, on_purpose=True)
            elif _is_unit(cell) or ((_is_unit(heading) or says_state(heading)) and _is_some(cell)):
                self._fault(f"{shown(cell)} seems to speak of units, but {where}. {_MEND}", line)
            elif unit and WITHDRAWN.search(state):
                self._fault(
                    f"{shown(state)} may take this row back. Delete the row, or put # before a remark.", line
                )
            elif any(map(str.isalpha, cell)) and not cell.startswith("="):
                self._draft.skip(cell, line, self._source, advice=f"{where}. {_MEND}")
        return unit

    def _fault(self, message: str, line: int) -> None:
        self._draft.fault(message, line, self._source)

    def _refuse_stray_count(self, columns: Columns, cells: dict[int, str], unit: str, line: int) -> None:
        if "count" in columns.by_role:
            factors = columns.cell(cells, "factors")
            if not columns.cell(cells, "count") and find_type(unit) and _is_some(factors) and factors != "1":
                self._fault(f'{shown(factors)} may be a count, but the column headed "count" is empty.', line)
            return
        for index, cell in cells.items():
            if (
                not self._count_missed
                and _NUMBER.fullmatch(cell)
                and columns.role_at(index) not in ("unit", "task force")
            ):
                self._count_missed = True
                self._fault(f'{shown(cell)} may be a count, but no column is headed "count".', line)


def _repeats(cell: str, unit: str) -> bool:
    """Whether a cell only says again what the unit is, or of what class."""
    return bool(
        unit
        and (
            _CLASS.fullmatch(cell) or fold(find_type(cell) or cell) in fold(unit) or fold(cell) in fold(unit)
        )
        and not _NUMBER.fullmatch(cell)
    )


def _is_unit(text: str) -> bool:
    return bool(mentions_units(text) or find_type(text) or is_ship_name(text))


def _is_some(cell: str) -> bool:
    return bool((_NUMBER.fullmatch(cell) and not cell.startswith("0")) or _YES.fullmatch(cell))
