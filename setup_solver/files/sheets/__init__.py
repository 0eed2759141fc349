"""Reads a setup sheet in any format. It takes two steps, because the sheet names its scenario."""

from __future__ import annotations

import re
from math import inf
from pathlib import Path, PurePath

from setup_solver.files.decoding import STANDARD_INPUT, decode, refuse_oversize
from setup_solver.files.sheets.builder import SetupBuilder
from setup_solver.files.sheets.json_sheet import is_json, read_json
from setup_solver.files.sheets.mail.quoting import newest_sheet
from setup_solver.files.sheets.raw import Draft, RawSheet
from setup_solver.files.sheets.tables.csv_sheet import read_csv, without_padding
from setup_solver.files.sheets.tables.row_reader import RowReader
from setup_solver.files.sheets.text.lines import read_lines
from setup_solver.files.sheets.text.reader import TextSheet
from setup_solver.files.typography import shown
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup

__all__ = ["RawSheet", "parse_sheet", "resolve"]

LONGEST_LINE = 50_000
WORKBOOK_START = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, an Outlook .msg, or a file with a password",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich text file",
}
_CODE_FENCE = re.compile(r"^(?:```|~~~)\w*+ *+$", re.MULTILINE)
_MAIL_HEADERS = re.compile(
    rb"(?:From [^\n]*+\n)?(?:[A-Za-z][\w-]*+:[^\n]*+\n(?:[ \t]++\S[^\n]*+\n)*+)++\r?\n"
)
_MIME = re.compile(
    rb"^(?:mime-version|content-type|content-transfer-encoding|received|message-id):",
    re.IGNORECASE | re.MULTILINE,
)
_HTML = re.compile(r"\s*+<(?:!doctype html|html)", re.IGNORECASE)


def parse_sheet(data: bytes, name: str, folder: Path | None = None) -> RawSheet:
    """The sheet in a file's bytes. `name` is for messages; a scenario's path starts from `folder`."""
    draft = Draft(STANDARD_INPUT if name == "-" else name)
    refuse_oversize(data, draft.source)
    unmarked = data.removeprefix(b"\xef\xbb\xbf")
    if (headers := _MAIL_HEADERS.match(unmarked)) and _MIME.search(headers[0]):
        from setup_solver.files.sheets.mail.message import open_mail

        data, name, left_out = open_mail(unmarked, draft.source)
        draft.source += f", attachment {shown(name)}" if name else ""
        draft.is_plain_text = False
        for each in left_out:
            draft.skip(each, None, on_purpose=True)
    _read_file(data, PurePath(name).suffix.lower(), draft)
    if not draft.is_plain_text:
        return draft.finish(folder)
    return draft.finish(folder, decode(data, draft.source).replace("\n", "\r\n" if b"\r" in data else "\n"))


def _read_file(data: bytes, suffix: str, draft: Draft) -> None:
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(
                Problem(f"This is {kind}. Save the sheet as XLSX, CSV or plain text.", draft.source)
            )
    if data.startswith(WORKBOOK_START):
        # Other formats should not wait for the XML and zip modules to load.
        from setup_solver.files.sheets.tables.xlsx_sheet import read_xlsx

        draft.is_plain_text = False
        read_xlsx(data, draft)
        return
    text = decode(data, draft.source)
    if _HTML.match(text):
        from setup_solver.files.sheets.mail.html_text import html_to_text

        text, draft.is_plain_text = decode(html_to_text(text).encode(errors="replace"), draft.source), False
    if not is_json(text, suffix):
        _refuse_long_lines(text, draft.source)
    text = _CODE_FENCE.sub("", newest_sheet(text, draft))
    if is_json(text, suffix):
        read_json(text, draft)
    elif not read_csv(text, draft):
        read_lines(without_padding(text) if suffix == ".csv" else text, draft)
        draft.is_plain_text &= suffix != ".csv"
        return
    draft.is_plain_text = False


def _refuse_long_lines(text: str, source: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            message = f"This line is longer than the limit of {LONGEST_LINE:,} characters."
            raise InputError(Problem(message, source, number))


def read_entries(raw: RawSheet, scenario: Scenario) -> SetupBuilder:
    builder = SetupBuilder(raw, scenario)
    first_rows = {row.source: row.line or 0 for row in reversed(raw.rows)}
    for source, line, text, on_purpose, advice, is_reply in raw.skipped:
        builder.source = source
        if not on_purpose:
            is_below = (line or 0) > first_rows.get(source, inf)
            builder.skip(text, line, advice, after_lists=is_reply or is_below)
        elif text.startswith("#"):
            builder.comment(text.lstrip("# "), line)
        else:
            builder.remark(text, line)
    builder.source = raw.source
    TextSheet(builder).read(raw.lines)
    rows = RowReader(builder)
    for row in raw.rows:
        rows.read(row)
    return builder


def resolve(raw: RawSheet, scenario: Scenario, *, allow_empty: bool = False) -> Setup:
    """The setup that the sheet means in a scenario. The error lists all of the sheet's faults."""
    return read_entries(raw, scenario).finish(allow_empty=allow_empty)
