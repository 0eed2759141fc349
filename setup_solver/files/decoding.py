"""Bytes from a file or standard input, and the text in them, within the size limits."""

from __future__ import annotations

import codecs
import re
import sys
from pathlib import Path

from setup_solver.files.held import patiently
from setup_solver.game.errors import InputError, Problem, nearest

MOST_BYTES = 5 * 1024 * 1024
MOST_LINES = 50_000
STANDARD_INPUT = "standard input"

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r\r?\n|[\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# Excel's "CSV (Macintosh)" and "CSV (MS-DOS)" keep accented letters where Windows has punctuation.
_MAC_OR_DOS_LETTER = re.compile(rb"[A-Za-z][\x80-\x84\x86-\x8b\x94\x99-\x9b\x9f][a-z]")
_SAVE_AGAIN = 'Save it as UTF-8: in Excel, choose "CSV UTF-8".'
_NOT_TEXT = "This is a binary file, not text."


def read_bytes(path: str | Path) -> bytes:
    """The content of a file; `-` is standard input."""
    source = STANDARD_INPUT if str(path) == "-" else str(path)
    try:
        if str(path) == "-":
            if sys.stdin is None:
                raise OSError("it is closed")
            data = sys.stdin.buffer.read(MOST_BYTES + 1)
        elif Path(path).is_dir():
            raise InputError(Problem("This is a folder, not a file.", source))
        else:
            with patiently(lambda: Path(path).open("rb")) as file:
                data = file.read(MOST_BYTES + 1)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(Problem("There is no such file.", source, None, _similar_file(Path(path)))) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(Problem(f"The file cannot be read: {reason}.", source)) from None
    refuse_oversize(data, source)
    return data


def _similar_file(path: Path) -> str | None:
    try:
        found = nearest(path.name, (each.name for each in path.parent.iterdir() if each.is_file()))
    except OSError:
        return None
    return str(path.with_name(found)) if found else None


def refuse_oversize(data: bytes, source: str) -> None:
    if len(data) > MOST_BYTES:
        raise InputError(Problem("The file is larger than the limit of 5 MB.", source))


def decode(data: bytes, source: str) -> str:
    """The text in UTF-8, UTF-16 or Windows-1252 bytes, with every line end made a line feed."""
    refuse_oversize(data, source)
    try:
        # DOS programs end a file with Ctrl-Z, and files that were joined have marks in the middle.
        text = _text_of(data).replace("\ufeff", "")
        if "\x1a" in text:
            text = text.rstrip("\x1a\r\n")
    except UnicodeDecodeError:
        raise InputError(
            Problem(f"This is a binary file, or text in an unknown encoding. {_SAVE_AGAIN}", source)
        ) from None
    if _CONTROL.search(text):
        raise InputError(Problem(_NOT_TEXT, source))
    text = _LINE_END.sub("\n", text)
    if text.count("\n") + (not text.endswith("\n")) > MOST_LINES:
        raise InputError(Problem(f"The file is longer than the limit of {MOST_LINES:,} lines.", source))
    return text


def _text_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # Without a mark, UTF-16 shows in the zero byte of each Latin letter.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) * 4 > len(data):
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        if _MAC_OR_DOS_LETTER.search(data):
            raise
        return data.decode("cp1252")
