"""Reads a setup sheet in any format. It takes two steps, because the sheet names its scenario."""

from __future__ import annotations

import re
from pathlib import Path, PurePath

from setup_solver.files.decoding import STANDARD_INPUT, decode, refuse_oversize
from setup_solver.files.sheets.builder import SetupBuilder
from setup_solver.files.sheets.json_sheet import read_json
from setup_solver.files.sheets.raw import Draft, RawSheet
from setup_solver.files.sheets.tables.csv_sheet import read_csv, without_padding
from setup_solver.files.sheets.text.lines import read_lines
from setup_solver.files.sheets.text.reader import TextSheet
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup

__all__ = ["RawSheet", "parse_sheet", "resolve"]

WORKBOOK_START = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, or one with a password",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich text file",
}
_JSON = re.compile(r'\A\s*+(?:\[\s*+)?\{\s*+["}]|"placements"\s*+:')
_CODE_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)


def parse_sheet(data: bytes, name: str, folder: Path | None = None) -> RawSheet:
    """The sheet in a file's bytes. `name` is for messages; a scenario's path starts from `folder`."""
    draft = Draft(STANDARD_INPUT if name == "-" else name)
    refuse_oversize(data, draft.source)
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(
                Problem(f"This is {kind}. Save the sheet as XLSX, CSV or plain text.", draft.source)
            )
    if data.startswith(WORKBOOK_START):
        # Other formats should not wait for the XML and zip modules to load.
        from setup_solver.files.sheets.tables.xlsx_sheet import read_xlsx

        read_xlsx(data, draft)
        return draft.finish(folder)
    text, suffix = _CODE_FENCE.sub("", decode(data, draft.source)), PurePath(name).suffix.lower()
    if _JSON.search(text) or (suffix in (".json", ".jsonl") and text.lstrip().startswith(("{", "["))):
        read_json(text, draft)
    elif not read_csv(text, draft):
        read_lines(without_padding(text) if suffix == ".csv" else text, draft)
    return draft.finish(folder)


def resolve(raw: RawSheet, scenario: Scenario, *, allow_empty: bool = False) -> Setup:
    """The setup that the sheet means in a scenario. The error lists all of the sheet's faults."""
    builder = SetupBuilder(raw, scenario)
    TextSheet(builder).read(raw.lines)
    for row in raw.rows:
        builder.add_row(row)
    return builder.finish(allow_empty=allow_empty)
