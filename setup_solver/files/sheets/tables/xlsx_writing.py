"""Writes a table as an XLSX workbook. Import it only when needed: openpyxl is slow to load."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from setup_solver.files.sheets.tables.columns import COLUMNS
from setup_solver.files.sheets.tables.xlsx_sheet import NOT_THE_SETUP
from setup_solver.files.units.words import MOST_COUNTERS

_WIDTHS = (24, 24, 28, 8)
_BLANK_ROWS = 500
_TEXT_FORMAT = "@"
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def table_to_xlsx(
    rows: Sequence[Sequence[str | int]],
    choices: Mapping[str, Sequence[str]] | None = None,
    notes: Sequence[str] = (),
) -> bytes:
    """`choices` gives columns their drop-down lists, and `notes` fill a worksheet of their own."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Setup"
    _fill(sheet, rows)
    header = rows.index(COLUMNS) + 1
    sheet.freeze_panes = f"A{header + 1}"
    for column in range(1, len(COLUMNS) + 1):
        sheet.cell(header, column).font = Font(bold=True)
    # As text, a 2-3 typed here does not turn into a date.
    for row in range(header + 1, len(rows) + (_BLANK_ROWS if choices else 0) + 1):
        sheet.cell(row, COLUMNS.index("unit") + 1).number_format = _TEXT_FORMAT
    if notes:
        _fill(book.create_sheet("Notes"), ([note] for note in notes))
    if choices:
        _add_lists(book, sheet, choices, header + 1, len(rows) + _BLANK_ROWS)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _fill(sheet: Worksheet, rows: Iterable[Sequence[str | int | None]]) -> None:
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if isinstance(value, str):
                # Otherwise text that begins with = would be saved as a formula.
                sheet.cell(row, column, _LIKE_AN_ESCAPE.sub("_x005F_", value)).data_type = "s"
            elif value is not None:
                sheet.cell(row, column, value)
    for column, width in enumerate(_WIDTHS, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width


def _add_lists(
    book: Workbook, sheet: Worksheet, choices: Mapping[str, Sequence[str]], first: int, last: int
) -> None:
    title = [f"# The choices in the drop-down lists. {NOT_THE_SETUP}"]
    _fill(book.create_sheet("Lists"), [title, *zip_longest(*choices.values())])
    checks = {
        "count": DataValidation("whole", "0", str(MOST_COUNTERS), operator="between", showErrorMessage=True)
    }
    for index, (role, values) in enumerate(choices.items(), 1):
        letter = get_column_letter(index)
        # The list does not refuse other text, since a Pacific hex or a new ship is not on it.
        checks[role] = DataValidation("list", f"Lists!${letter}$2:${letter}${len(values) + 1}")
    for role, check in checks.items():
        letter = get_column_letter(COLUMNS.index(role) + 1)
        check.allow_blank = True
        check.add(f"{letter}{first}:{letter}{last}")
        sheet.add_data_validation(check)
