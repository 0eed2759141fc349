"""Reads the rows of a table, from a CSV file or a worksheet."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from setup_solver.files.nation_names import loose_heading, misspelt_nation, nations_named
from setup_solver.files.prose import SIGN_OFF, is_prose
from setup_solver.files.sheets.raw import Draft, Row
from setup_solver.files.sheets.tables.columns import COLUMNS, Columns, missing_columns
from setup_solver.files.sheets.tables.other_cells import OtherCells
from setup_solver.files.typography import shown
from setup_solver.files.units.words import find_type, mentions_units
from setup_solver.game.errors import fold
from setup_solver.game.nations import find_nation

# A row's number, and its filled cells by column.
TableRow = tuple[int, dict[int, str]]

# Neither `#REF!` nor a numbering such as `#3` begins a comment.
_COMMENT = re.compile(r"#(?!\d+$|N/A$|[A-Z/0]+[!?]$|#+$)")
_TOTAL = re.compile(r"(?:[a-z .-]{0,30}total|sum)s?(?: [a-z .]{1,30})?:?", re.IGNORECASE)
_DITTO = ('"', "''", "〃", "”", "“", "ditto")
_STRUCK = re.compile(r"~~[^~]++~~")
_RULE = re.compile(r":?[-=]{3,}:?")
# Spreadsheets keep `2-3` from becoming a date with '2-3 or ="2-3".
_KEPT_AS_TEXT = re.compile(r"""'(?!'$)(.+)|="(.*)\"""", re.DOTALL)
_HEADER_NEEDED = (
    f"has no column headings above it. Put a header row above it ({', '.join(COLUMNS)}), "
    "or # before it if it is only a remark."
)


def filled(cells: Iterable[tuple[int, str]]) -> dict[int, str]:
    """The cells that hold something, by column."""
    kept = {}
    for index, cell in cells:
        if cell and (text := cell.strip()) and not _RULE.fullmatch(text):
            escaped = _KEPT_AS_TEXT.fullmatch(text)
            kept[index] = (escaped[1] or escaped[2]) if escaped else text
    return kept


def has_header(rows: Iterable[TableRow]) -> bool:
    return any(Columns.from_header(cells) for _, cells in rows)


def _is_unit(cell: str) -> bool:
    return bool(mentions_units(cell) or find_type(cell))


def in_standard_order(rows: Iterable[TableRow]) -> bool:
    """Whether a table without a header has a row of nation, place, unit and count."""
    return any(
        find_nation(cells.get(0, "")) and _is_unit(cells.get(2, "")) and cells.get(3, "")[:1].isdigit()
        for _, cells in rows
    )


class TableSheet:
    """One table. `title` is its worksheet's name, which may be the nation."""

    def __init__(self, draft: Draft, source: str, title: str = "") -> None:
        self._draft, self._source = draft, source
        self._columns: Columns | None = None
        self._nation, self._place = loose_heading(title) or "", ""
        self._signed = False
        self._other_cells = OtherCells(draft, source)

    def read(self, rows: Sequence[TableRow]) -> None:
        if not has_header(rows) and in_standard_order(rows):
            self._columns = Columns.standard()
        for line, cells in rows:
            if not cells or self._take_directive(cells, line):
                continue
            if self._is_comment(cells):
                self._leave_out(cells, line)
            elif header := Columns.from_header(cells):
                self._columns, self._place = header, ""
                for role in header.repeated:
                    self._fault(f'Two columns are headed "{role}". Put one table under the other.', line)
            elif missing := missing_columns(",".join(cells.values())):
                self._fault(f'The table has no column headed "{missing[0]}".', line)
                return
            elif self._columns is None:
                self._read_title(cells, line)
            else:
                self._read_row(self._columns, cells, line)

    def _fault(self, message: str, line: int) -> None:
        self._draft.fault(message, line, self._source)

    def _leave_out(self, cells: dict[int, str], line: int) -> None:
        self._draft.skip(" ".join(cells.values()), line, self._source, on_purpose=True)

    def _is_comment(self, cells: dict[int, str]) -> bool:
        index, first = next(iter(cells.items()))
        if not _COMMENT.match(first) or (first == "#" and len(cells) > 1):
            return False
        if len(cells) == 1 or self._columns is None:
            return True
        role = self._columns.role_at(index)
        if role == "nation" and first[1:].strip() and not find_nation(first):
            # A placement typed beside a template's remark must not vanish with it.
            return not self._columns.cell(cells, "count").isdecimal()
        return role in COLUMNS

    def _take_directive(self, cells: dict[int, str], line: int) -> bool:
        first, *others = cells.values()
        if len(others) == 1 and fold(first) in ("scenario", "set", "format", "seal", "salt"):
            return self._draft.take_directive(f"{fold(first)}: {others[0]}", line)
        if any(map(mentions_units, others)) or not self._draft.take_directive(first, line):
            return False
        self._draft.skip(" ".join(others), line, self._source)
        return True

    def _read_title(self, cells: dict[int, str], line: int) -> None:
        texts = list(cells.values())
        if len(texts) == 1 and (nation := loose_heading(texts[0])):
            self._nation = nation
        else:
            self._draft.skip(" ".join(texts), line, self._source, advice=_HEADER_NEEDED)

    def _read_row(self, columns: Columns, cells: dict[int, str], line: int) -> None:
        nation, place, count, force = (
            columns.cell(cells, role) for role in ("nation", "place", "count", "task force")
        )
        unit = columns.unit(cells)
        if _is_total(cells, unit) or not self._is_legible(columns, cells, line):
            self._leave_out(cells, line)
            return
        if not (unit or count) and self._is_farewell(cells):
            self._draft.skip(", ".join(cells.values()), line, self._source)
            return
        if banner := _banner(columns, cells):
            nation, place, unit, count = banner, "", "", ""
        else:
            unit = self._other_cells.heeded(columns, cells, unit, line)
        if not (nation or place or unit or count):
            return
        if nation and nation.lower() not in _DITTO:
            # A place is written once for several nations only where it stands to their left.
            shared = columns.by_role["place"] < columns.by_role.get("nation", [])
            if find_nation(nation) is not find_nation(self._nation) and not shared:
                self._place = ""
            self._nation = nation
        if place and place.lower() not in _DITTO:
            self._place = place
        if self._nation or unit:
            force = f"TF{force}" if force.isdecimal() else force.strip("-–")
            self._draft.rows.append(Row(self._source, line, self._nation, self._place, unit, count, force))

    def _is_farewell(self, cells: dict[int, str]) -> bool:
        """Whether a row without units is the end of the mail in which the table stands."""
        first = next(iter(cells.values()))
        if loose_heading(first) or nations_named(first) or misspelt_nation(first):
            return False
        self._signed = self._signed or bool(SIGN_OFF.match(first))
        return self._signed or is_prose(first)

    def _is_legible(self, columns: Columns, cells: dict[int, str], line: int) -> bool:
        """False if the row is struck out, or has a fault that keeps it from being read."""
        read = {index: cell for index, cell in cells.items() if columns.role_at(index)}
        formulas = [cell for cell in read.values() if cell.startswith("=")]
        struck = {columns.role_at(index) for index, cell in read.items() if "~~" in cell}
        if formulas:
            self._fault(
                f"The formula {shown(formulas[0])} was never calculated. "
                "Open the file in a spreadsheet program and save it, or type the value.",
                line,
            )
        elif struck and not _STRUCK.fullmatch(columns.cell(cells, "unit")):
            self._fault("A part of this row is struck out. Delete that part.", line)
        elif struck:
            # The rows below must not inherit from this one, nor from the one above it.
            self._place = "" if columns.cell(cells, "place") else self._place
            named = find_nation(columns.cell(cells, "nation") or self._nation)
            self._nation = self._nation if named is find_nation(self._nation) else ""
        return not formulas and not struck


def _is_total(cells: dict[int, str], unit: str) -> bool:
    """Whether a row only sums up the others."""
    if unit:
        return bool(_TOTAL.fullmatch(unit)) and not any(map(find_type, unit.split()))
    first = next(iter(cells.values()))
    return any(map(_TOTAL.fullmatch, cells.values())) and (len(cells) < 3 or not find_nation(first))


def _banner(columns: Columns, cells: dict[int, str]) -> str | None:
    """The nation on a row of its own across the table."""
    (index, text), *others = cells.items()
    role = columns.role_at(index)
    if others or index > min(columns.headings) or (role in ("place", "unit") and "nation" in columns.by_role):
        return None
    return loose_heading(text)
