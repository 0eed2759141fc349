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

# A worksheet whose first cell ends so is left out, as are a template's lists.
NOT_THE_SETUP = "This worksheet is not part of the setup."
MOST_UNPACKED_BYTES = 50 * 1024 * 1024
_MOST_MERGED_CELLS = 20 * MOST_LINES
_CELL = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_ROW_END = re.compile(rb"</(?:\w{1,20}:)?row>")
_ESCAPE = re.compile(r"_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_")
_TOO_LONG = f"The workbook is longer than the limit of {MOST_LINES:,} rows."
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
        opening = next(iter(rows[0][1].values())) if rows else ""
        if _is_table(rows) or not opening.endswith(NOT_THE_SETUP):
            source = f"{draft.source}, worksheet {shown(title)}" if len(worksheets) > 1 else draft.source
            TableSheet(draft, source, title).read(rows)


def _is_table(rows: list[TableRow]) -> bool:
    return has_header(rows) or in_standard_order(rows)


def _read_as_text(worksheets: list[tuple[str, list[TableRow]]], draft: Draft) -> None:
    """A text or CSV sheet pasted into a worksheet."""
    used = [rows for _, rows in worksheets if rows]
    if len(used) > 1:
        draft.fault("No worksheet has a header row. Head the columns nation, place, unit and count.", None)
    elif used:
        if (last := used[0][-1][0]) > MOST_LINES:
            raise InputError(Problem(_TOO_LONG, draft.source))
        texts = {line: "\t".join(cells.values()).replace("\n", " ") for line, cells in used[0]}
        text = "\n".join(texts.get(line, "") for line in range(1, last + 1))
        if not read_csv(text, draft):
            read_lines(text, draft)


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile, source: str) -> None:
        self._archive, self._source = archive, source
        self._strings: list[str] = []
        self._struck_styles: set[str] = set()
        self._awaits_calculation = False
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
            raise self._refusal(_TOO_LONG)
        parts = dict(links.values())
        if "sharedStrings" in parts:
            self._strings = [_text(item) for item in self._elements(parts["sharedStrings"], "si")]
        if "styles" in parts:
            self._struck_styles = self._styles_that_strike(parts["styles"])
        flags = [each.get("fullCalcOnLoad") for each in self._elements(book, "calcPr")]
        self._awaits_calculation = "1" in flags or "true" in flags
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

    def _styles_that_strike(self, path: str) -> set[str]:
        fonts, styles = set[str](), set[str]()
        for element in self._elements(path, "fonts", "cellXfs"):
            if element.tag == "fonts":
                fonts = {str(index) for index, font in enumerate(element) if _strikes(font)}
            else:
                styles = {str(index) for index, style in enumerate(element) if style.get("fontId") in fonts}
        return styles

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
            text = self._value(cell)
            is_struck = text.strip() and "~~" not in text and cell.get("s") in self._struck_styles
            yield column, f"~~{text}~~" if is_struck else text

    def _value(self, cell: Element) -> str:
        kind, value, formula = cell.get("t", "n"), cell.findtext("v"), cell.findtext("f")
        if kind == "inlineStr":
            return "".join(map(_text, cell.iter("is")))
        # A program that cannot calculate stores no value for a formula, or 0.
        if formula is not None and (value == "0" and self._awaits_calculation if value else kind != "str"):
            return f"={formula}"
        if not value:
            return ""
        if kind == "s":
            return self._strings[int(value)]
        return ("FALSE" if value == "0" else "TRUE") if kind == "b" else _unescaped(value)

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
    runs = [(run.findtext("t", ""), any(map(_strikes, run.findall("rPr")))) for run in item.findall("r")]
    return _unescaped(
        item.findtext("t", "") + "".join(f"~~{text}~~" if struck else text for text, struck in runs)
    )


def _strikes(font: Element) -> bool:
    return any(each.get("val", "1") in ("1", "true") for each in font.findall("strike"))


def _unescaped(text: str) -> str:
    """Excel saves a carriage return as `_x000D_`."""
    if "_x" in text:
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return text.replace("\r\n", "\n").replace("\r", "\n")
