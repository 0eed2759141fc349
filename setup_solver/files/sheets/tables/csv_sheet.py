"""Finds a table in text whose cells are parted by commas, semicolons, tabs or bars."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator

from setup_solver.files.sheets.raw import Draft
from setup_solver.files.sheets.tables.columns import Columns
from setup_solver.files.sheets.tables.rows import TableRow, TableSheet, filled, in_standard_order
from setup_solver.files.units.words import find_type, mentions_units

_DELIMITERS = ",;\t|"
_MAY_BE_HEADER = re.compile(r"unit|counter|forces|type", re.IGNORECASE)
_LONGEST_HEADER = 20_000
_ROWS_SAMPLED = 20


def read_csv(text: str, draft: Draft) -> bool:
    """Read the table; False if the text holds none."""
    lines = text.split("\n")
    layout = _find_header(lines) or _find_bare_table(lines)
    if layout is None:
        return False
    start, delimiter = layout
    # A title is not always quoted as a cell should be, so each is read by itself.
    titles = [(number, _cells(line, delimiter)) for number, line in enumerate(lines[:start], 1)]
    TableSheet(draft, draft.source).read([*titles, *_rows(lines, start, delimiter, draft)])
    return True


def without_padding(text: str) -> str:
    """A text sheet that a spreadsheet has saved as CSV, as the lines that were typed."""
    first = text.partition("\n")[0]
    delimiter = max(_DELIMITERS[:3], key=first.count) if first.endswith((";", "\t")) else ","
    lines = text.split("\n")
    return "\n".join(
        ", ".join(_cells(line, delimiter).values()) if line.startswith('"') else line.rstrip(";")
        for line in lines
    )


def _cells(line: str, delimiter: str) -> dict[int, str]:
    try:
        return filled(enumerate(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])))
    except csv.Error:
        return filled(enumerate(line.split(delimiter)))


def _find_header(lines: list[str]) -> tuple[int, str] | None:
    for index, line in enumerate(lines):
        if len(line) < _LONGEST_HEADER and _MAY_BE_HEADER.search(line) and not re.match(r"\s*# ?\w", line):
            for delimiter in _DELIMITERS:
                if delimiter in line and Columns.from_header(_cells(line, delimiter)):
                    return index, delimiter
    return None


def _find_bare_table(lines: list[str]) -> tuple[int, str] | None:
    sample = [line for line in lines[:_ROWS_SAMPLED] if len(line) < _LONGEST_HEADER and ":" not in line]
    for delimiter in _DELIMITERS[:3]:
        rows = [(0, _cells(line, delimiter)) for line in sample]
        # In a text sheet, a second unit may stand where a table has its count.
        if in_standard_order(row for row in rows if re.fullmatch(r"[\d.,]+", row[1].get(3, ""))):
            return 0, delimiter
    return None


def _swallows_row(cell: str, delimiter: str) -> bool:
    """Two stray quotation marks make one cell of all the rows between them."""
    rows = (line.split(delimiter) for line in cell.split("\n")[1:])
    return any(len(row) > 3 and any(mentions_units(each) or find_type(each) for each in row) for row in rows)


def _rows(lines: list[str], start: int, delimiter: str, draft: Draft) -> Iterator[TableRow]:
    # Strict, or a quotation mark that is never closed would swallow the rows below it.
    reader = csv.reader(
        (f"{line}\n" for line in lines[start:]), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    while True:
        first = start + reader.line_num
        try:
            cells = next(reader)
            if any(_swallows_row(cell, delimiter) for cell in cells):
                draft.fault("A quotation mark in this row is not closed until a later row.", first + 1)
            yield first + 1, filled(enumerate(cells))
        except StopIteration:
            return
        except csv.Error as error:
            if start + reader.line_num == first + 1:
                yield first + 1, _cells(lines[first], delimiter)
            else:
                draft.fault(f"A quotation mark in this row is not closed ({error}).", first + 1)
