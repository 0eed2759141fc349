"""The many ways to type a dash, a times sign or a space, and text in quotation marks."""

from __future__ import annotations

import difflib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from setup_solver.game.errors import fold

# The closing mark is optional, so that a scan never starts again after an unclosed one.
QUOTED = r'"(?:[^"\\\n]|\\.)*+"?|[“„][^“”"\n]*+[“”"]?'
_QUOTED = re.compile(QUOTED)
_LONGEST_SHOWN = 60
_SLIP = 0.8
_DEPTHS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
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


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """As `split_outside_quotes`, and whatever stands in brackets stays in one piece too."""
    pieces, start, depth = [], 0, 0
    for found in _outside_quotes(rf"[][(){{}}]|{separator}").finditer(text):
        mark = found["separator"]
        if mark in _DEPTHS:
            depth = max(0, depth + _DEPTHS[mark])
        elif mark and not depth:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [*pieces, text[start:]]


def bracketed(text: str) -> list[tuple[int, int | None]]:
    """Where each outermost pair of brackets starts and ends. The end is None if it is never closed."""
    spans: list[tuple[int, int | None]] = []
    start = depth = 0
    for found in _outside_quotes(r"[][(){}]").finditer(text):
        step = _DEPTHS.get(found["separator"], 0)
        if step > 0 and not depth:
            start = found.start()
        elif step < 0 and depth == 1:
            spans.append((start, found.end()))
        depth = max(0, depth + step)
    return [*spans, (start, None)] if depth else spans


class Slips:
    """Finds a name that is misspelt by one letter, in a time that does not grow with the list of names."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {form: name for name in names for form in _shortened(fold(name))}

    def meant(self, text: str) -> str | None:
        forms = _shortened(fold(text)) if len(text) < _LONGEST_SHOWN else ()
        return next((self._names[form] for form in forms if form in self._names), None)


def _shortened(word: str) -> list[str]:
    """Two words share one of these forms if a letter was added, dropped, changed or moved."""
    return [word, *(word[:at] + word[at + 1 :] for at in range(len(word)))]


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
    if found[0][0] == '"' and not _is_windows_path(inner):
        try:
            inner = json.loads(found[0], strict=False)
        except ValueError:
            # A backslash that begins no escape stands for itself.
            inner = found[0][1:-1]
    return f"{text[: found.start()]} {text[found.end() :]}", inner


def _is_windows_path(text: str) -> bool:
    """In `games\\new.toml`, the backslash begins no escape. `quote` doubles every one that it writes."""
    return bool(re.search(r"^[A-Za-z]:\\|\.toml$", text, re.IGNORECASE)) and "\\" in re.sub(
        r'\\[\\"]', "", text
    )


def shown(text: str) -> str:
    """A user's text for a message: short, on one line and in quotation marks."""
    return f'"{printable(text, _LONGEST_SHOWN)}"'


def printable(text: str, longest: int) -> str:
    text = " ".join(text[: longest * 20].split())
    text = text if len(text) <= longest else f"{text[:longest]}..."
    return text if text.isprintable() else "".join(each if each.isprintable() else "?" for each in text)
