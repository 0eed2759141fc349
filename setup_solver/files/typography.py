"""The many ways to type a dash, a times sign or a space, and text in quotation marks."""

from __future__ import annotations

import difflib
import json
import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from setup_solver.game.errors import fold

# The closing mark is optional, so that a scan never starts again after an unclosed one.
QUOTED = r'"(?:[^"\\\n]|\\.)*+"?|[“„][^“”"\n]*+[“”"]?'
_QUOTED = re.compile(QUOTED)
_LONGEST_SHOWN = 60
_SLIP = 0.8
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹘﹣－⁃", "-")
    | dict.fromkeys("×✕✖✗✘⨉⨯╳∗", " x ")
    | dict.fromkeys("‘’ʼ´`", "'")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f", "")
)


def plain(text: str) -> str:
    """The text with keyboard dashes, times signs and apostrophes, and single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    return " ".join(text.split())


@cache
def _outside_quotes(separator: str) -> re.Pattern[str]:
    return re.compile(f"{QUOTED}|(?P<separator>{separator})", re.IGNORECASE)


def split_outside_quotes(text: str, separator: str) -> Iterator[str]:
    """The pieces between matches of a pattern, which does not match inside quotation marks."""
    start = 0
    for found in _outside_quotes(separator).finditer(text):
        if found["separator"]:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def is_slip_for(text: str, word: str) -> bool:
    """Whether the text is the word but for a letter or two."""
    return len(text) < 2 * len(word) and bool(difflib.get_close_matches(fold(word), [fold(text)], 1, _SLIP))


def quote(text: str) -> str:
    """Any text as one printable line in quotation marks, with the escapes of JSON."""
    escaped = (
        each
        if each.isprintable() and each not in '"\\'
        else json.dumps(each)[1:-1].replace("\x7f", r"\u007f")
        for each in text
    )
    return f'"{"".join(escaped)}"'


def take_quoted(text: str) -> tuple[str, str | None]:
    """The text without its first closed quotation, and what that quotation holds."""
    found = _QUOTED.search(text)
    if found is None or len(found[0]) < 2 or found[0][-1] not in '"“”':
        return text, None
    inner = found[0][1:-1]
    if found[0][0] == '"':
        try:
            inner = json.loads(found[0], strict=False)
        except ValueError:
            # A backslash that begins no escape, as in a Windows path, stands for itself.
            inner = found[0][1:-1]
    return f"{text[: found.start()]} {text[found.end() :]}", inner


def shown(text: str) -> str:
    """A user's text for a message: short, on one line and in quotation marks."""
    text = " ".join(text[: _LONGEST_SHOWN * 20].split())
    text = text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."
    return '"' + "".join(each if each.isprintable() else "?" for each in text) + '"'
