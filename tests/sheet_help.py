"""Reads sheets for the tests of the readers and writers."""

import io
from functools import cache

import pytest
from openpyxl import Workbook

from setup_solver.files.scenarios import load_scenario
from setup_solver.files.sheets import parse_sheet, resolve
from setup_solver.game.errors import InputError


@cache
def classic():
    return load_scenario("classic-1939")


def read(content, name="sheet.txt"):
    data = content.encode() if isinstance(content, str) else content
    return resolve(parse_sheet(data, name), classic())


def entries(content, name="sheet.txt"):
    """The placements in the sheet's order, as `nation/place/counters type factor name`, joined by ` | `."""
    return " | ".join(
        f"{nation}/{place}/{counters} {unit.type}{unit.factor} {unit.name}".strip()
        for nation, unit, place, counters, _ in read(content, name).placements
    )


def problems(content, name="sheet.txt"):
    with pytest.raises(InputError) as caught:
        read(content, name)
    return caught.value.problems


def workbook(merged=(), **worksheets):
    """An XLSX file with these rows, and these ranges merged in its first worksheet."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for span in merged:
        book.worksheets[0].merge_cells(span)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
