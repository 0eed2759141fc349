"""Reads the rows of a table, from a CSV file or a worksheet."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from setup_solver.files.place_names import PlaceFinder
from setup_solver.files.sheets.raw import Draft, Row
from setup_solver.files.sheets.tables.columns import COLUMNS, Columns
from setup_solver.files.sheets.text.heads import loose_heading
from setup_solver.files.typography import shown
from setup_solver.files.units.words import find_type, mentions_units
from setup_solver.game.board import shipped_board
from setup_solver.game.errors import fold
from setup_solver.game.nations import find_nation

# A row's number, and its filled cells by column.
TableRow = tuple[int, dict[int, str]]

# Neither `#REF!` nor a numbering such as `#3` begins a comment.
_COMMENT = re.compile(r"#(?!\d+$|N/A$|[A-Z/0]+[!?]$|#+$)")
_TOTAL = re.compile(r"(?:[a-z .-]{0,30}total|sum)s?(?: [a-z .]{1,30})?:?", re.IGNORECASE)
_DITTO = ('"', "''", "〃", "”", "“", "ditto")
_RULE = re.compile(r":?[-=]{3,}:?")
# Spreadsheets keep `2-3` from becoming a date with '2-3 or ="2-3".
_KEPT_AS_TEXT = re.compile(r"""'(?!'$)(.+)|="(.*)\"""", re.DOTALL)
_HEADER_NEEDED = f"Give the table a header row: {', '.join(COLUMNS)}."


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


def in_standard_order(rows: Iterable[TableRow]) -> bool:
    """Whether a table without a header has a row of nation, place, unit and count."""
    return any(
        find_nation(cells.get(0, "")) and mentions_units(cells.get(2, "")) and cells.get(3, "")[:1].isdigit()
        for _, cells in rows
    )


class TableSheet:
    """One table. `title` is its worksheet's name, which may be the nation."""

    def __init__(self, draft: Draft, source: str, title: str = "") -> None:
        self._draft, self._source = draft, source
        self._columns: Columns | None = None
        self._nation, self._place = loose_heading(title) or "", ""
        self._places: PlaceFinder | None = None
        self._count_missed = False

    def read(self, rows: Sequence[TableRow]) -> None:
        if not has_header(rows) and in_standard_order(rows):
            self._columns = Columns.standard()
        for line, cells in rows:
            if not cells or self._is_comment(cells) or self._take_directive(cells, line):
                continue
            if header := Columns.from_header(cells):
                self._columns, self._place = header, ""
                for role in header.repeated:
                    self._fault(f'Two columns are headed "{role}". Put one table under the other.', line)
            elif self._columns is None:
                self._read_title(cells, line)
            else:
                self._read_row(self._columns, cells, line)

    def _fault(self, message: str, line: int) -> None:
        self._draft.fault(message, line, self._source)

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
        if len(others) == 1 and fold(first) in ("scenario", "set", "format"):
            return self._draft.take_directive(f"{fold(first)}: {others[0]}", line)
        if any(map(mentions_units, others)):
            return False
        return self._draft.take_directive(first, line)

    def _read_title(self, cells: dict[int, str], line: int) -> None:
        texts = list(cells.values())
        if len(texts) == 1 and (nation := loose_heading(texts[0])):
            self._nation = nation
        elif any(map(mentions_units, texts)):
            self._places = self._places or PlaceFinder(shipped_board())
            if any(self._places.find(text.partition(":")[0]) for text in texts):
                self._fault(
                    f"{shown(', '.join(texts))} has no column headings above it. {_HEADER_NEEDED}", line
                )

    def _read_row(self, columns: Columns, cells: dict[int, str], line: int) -> None:
        nation, place, count = (columns.cell(cells, role) for role in ("nation", "place", "count"))
        unit = columns.unit(cells)
        if banner := _banner(columns, cells):
            nation, place, unit, count = banner, "", "", ""
        elif _is_total(cells, unit):
            return
        self._check_other_cells(columns, cells, line)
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
            self._draft.rows.append(Row(self._source, line, self._nation, self._place, unit, count))

    def _check_other_cells(self, columns: Columns, cells: dict[int, str], line: int) -> None:
        """Extra columns are ignored, but not a unit or a count that has strayed into one."""
        factors = columns.cell(cells, "factors")
        bare = not columns.cell(cells, "count") and find_type(columns.unit(cells))
        if bare and "count" in columns.by_role and factors.isdecimal() and factors not in ("0", "1"):
            self._fault(f'{shown(factors)} may be a count, but the column headed "count" is empty.', line)
        for index, cell in cells.items():
            if index not in columns.headed and mentions_units(cell) and not _COMMENT.match(cell):
                self._fault(f"{shown(cell)} stands in a column without a heading.", line)
            uncounted = "count" not in columns.by_role and not self._count_missed
            if uncounted and re.fullmatch(r"\d{1,4}(?:[.,]0+)?", cell) and columns.role_at(index) != "unit":
                self._count_missed = True
                self._fault(f'{shown(cell)} may be a count, but no column is headed "count".', line)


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
    if others or index > min(columns.headed) or (role in ("place", "unit") and "nation" in columns.by_role):
        return None
    return loose_heading(text)
