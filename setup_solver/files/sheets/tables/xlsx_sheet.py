"""Reads the worksheets of an XLSX workbook.

A spreadsheet library takes longer to import than a check takes to run, and builds a cell for every
position in a merged range, however large. The cells' text needs only the standard library.
"""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import iterparse

from setup_solver.files.decoding import MOST_LINES
from setup_solver.files.sheets.raw import Draft
from setup_solver.files.sheets.tables.csv_sheet import read_csv
from setup_solver.files.sheets.tables.rows import TableRow, TableSheet, filled, has_header, in_standard_order
from setup_solver.files.sheets.text.lines import read_lines
from setup_solver.files.typography import shown
from setup_solver.game.errors import InputError, Problem

MOST_UNPACKED_BYTES = 50 * 1024 * 1024
_MOST_MERGED_CELLS = 20 * MOST_LINES
_CELL = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_ROW_END = re.compile(rb"</(?:\w{1,20}:)?row>")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    LookupError,
    ValueError,
    EOFError,
    RuntimeError,
    OSError,
)


def read_xlsx(data: bytes, draft: Draft) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            worksheets = _Workbook(archive, draft.source).worksheets()
    except InputError:
        raise
    except _DAMAGE:
        message = "This is not an XLSX workbook, or it is damaged. Save the sheet as XLSX, CSV or text."
        raise InputError(Problem(message, draft.source)) from None
    if not any(_is_table(rows) for _, rows in worksheets):
        _read_as_text(worksheets, draft)
        return
    for title, rows in worksheets:
        # A worksheet without a table that opens with a comment, like a template's lists, is all comment.
        if _is_table(rows) or (rows and not next(iter(rows[0][1].values())).startswith("#")):
            source = f"{draft.source}, worksheet {shown(title)}" if len(worksheets) > 1 else draft.source
            TableSheet(draft, source, title).read(rows)


def _is_table(rows: list[TableRow]) -> bool:
    return has_header(rows) or in_standard_order(rows)


def _read_as_text(worksheets: list[tuple[str, list[TableRow]]], draft: Draft) -> None:
    """A text or CSV sheet pasted into a worksheet."""
    used = [rows for _, rows in worksheets if rows]
    if len(used) > 1:
        draft.fault("No worksheet has a header row. Head the columns nation, place, unit and count.", None)
    elif used and (last := max(line for line, _ in used[0])) <= MOST_LINES:
        texts = {line: "\t".join(cells.values()).replace("\n", " ") for line, cells in used[0]}
        text = "\n".join(texts.get(line, "") for line in range(1, last + 1))
        if not read_csv(text, draft):
            read_lines(text, draft)


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile, source: str) -> None:
        self._archive, self._source = archive, source
        self._strings: list[str] = []
        self._merged_cells = 0
        if sum(each.file_size for each in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise self._refusal("The workbook unpacks to more than the limit of 50 MB.")

    def worksheets(self) -> list[tuple[str, list[TableRow]]]:
        book = next(
            path
            for kind, path in [*self._links("").values(), ("officeDocument", "")]
            if kind == "officeDocument"
        )
        links = self._links(book)
        titles = {}
        for sheet in self._elements(book, "sheet"):
            link = [value for key, value in sheet.items() if key.endswith("}id")]
            kind, path = links[link[0]]
            if kind == "worksheet":
                titles[path] = sheet.get("name", "")
        if not titles:
            raise LookupError("no worksheet")
        if sum(len(_ROW_END.findall(self._archive.read(path))) for path in titles) > MOST_LINES:
            raise self._refusal(f"The workbook is longer than the limit of {MOST_LINES:,} rows.")
        for path in {path for kind, path in links.values() if kind == "sharedStrings"}:
            self._strings = [_text(item) for item in self._elements(path, "si")]
        return [(title, self._rows(path)) for path, title in titles.items()]

    def _refusal(self, message: str) -> InputError:
        return InputError(Problem(message, self._source))

    def _elements(self, path: str, *names: str) -> Iterator[Element]:
        with self._archive.open(path) as part:
            for _, element in iterparse(part, forbid_dtd=True):
                element.tag = element.tag.rpartition("}")[2]
                if element.tag in names:
                    yield element
                    element.clear()

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each part that this one refers to."""
        folder, name = posixpath.split(part)
        return {
            link.get("Id", ""): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in self._elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
        }

    def _rows(self, path: str) -> list[TableRow]:
        rows: dict[int, dict[int, str]] = {}
        merged, number = [], 0
        for element in self._elements(path, "row", "mergeCell"):
            if element.tag == "mergeCell":
                merged.append(element.get("ref", ""))
                continue
            number = int(element.get("r", number + 1))
            if cells := filled(self._cells(element)):
                rows.setdefault(number, {}).update(cells)
        numbers = sorted(rows)
        for span in merged:
            self._fill_down(rows, numbers, span)
        return [(number, dict(sorted(rows[number].items()))) for number in numbers]

    def _cells(self, row: Element) -> Iterator[tuple[int, str]]:
        column = -1
        for cell in row.iter("c"):
            column = _position(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            kind, value = cell.get("t", "n"), cell.findtext("v")
            if kind == "inlineStr":
                yield column, "".join(map(_text, cell.iter("is")))
            elif not value:
                # A formula that no spreadsheet has worked out must not pass for an empty cell.
                formula = cell.findtext("f")
                yield column, "" if formula is None or kind == "str" else f"={formula}"
            elif kind == "s":
                yield column, self._strings[int(value)]
            else:
                yield column, ("FALSE" if value == "0" else "TRUE") if kind == "b" else value

    def _fill_down(self, rows: dict[int, dict[int, str]], numbers: list[int], span: str) -> None:
        """A merged cell holds its value for each row that it covers."""
        first, _, last = span.partition(":")
        (top, column), (bottom, _) = _position(first), _position(last or first)
        if value := rows.get(top, {}).get(column):
            covered = numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]
            self._merged_cells += len(covered)
            if self._merged_cells > _MOST_MERGED_CELLS:
                raise self._refusal(f"The workbook has more than {_MOST_MERGED_CELLS:,} merged cells.")
            for number in covered:
                rows[number].setdefault(column, value)


def _position(reference: str) -> tuple[int, int]:
    """The row number and column index of a cell such as B3."""
    found = _CELL.fullmatch(reference)
    if found is None:
        raise ValueError(reference)
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(found[1])))
    return int(found[2]), column - 1


def _text(item: Element) -> str:
    """A string's text, whole or in formatted runs."""
    return "".join(part.text or "" for part in (*item.findall("t"), *item.findall("r/t")))
