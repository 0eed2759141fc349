"""A text whose lines are changed, while each keeps the number that it had."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from setup_solver.files.typography import split_outside_quotes

_QUOTING = re.compile(r"(?:\s*+>)*+(?:(?<=>) )?")
_LEAD = re.compile(r"[\s>]*+(?:[-*•] )?")
_COMMENT = r"(?:^|\s+)#(?! ?\d)"
_PARTING = r"\s*(?:[,;+&]|\band\b|\bwith\b|w/)\s*"


class NotFoundError(Exception):
    """An entry does not stand on its line as it was read, as when it is wrapped or marked up."""


class TextLines:
    def __init__(self, text: str) -> None:
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._old = dict(enumerate(text.removesuffix(self._newline).split(self._newline), 1)) if text else {}
        self._new = {number: [line] for number, line in self._old.items()}
        self._below: dict[int, list[str]] = defaultdict(list)

    @property
    def last_filled(self) -> int:
        return max((number for number, line in self._old.items() if line.strip()), default=0)

    def quoting(self, number: int) -> str:
        """The marks with which a line is quoted in a reply."""
        return _start(_QUOTING, self._old.get(number, ""))

    def lead(self, number: int) -> str:
        """A line's quoting, indent and bullet."""
        return _start(_LEAD, self._old.get(number, ""))

    def insert(self, after: int, lines: Sequence[str]) -> None:
        self._below[after] += lines

    def comment_out(self, number: int) -> None:
        lead = self.lead(number)
        self._new[number] = [f"{lead}# {self._old[number][len(lead) :]}"]

    def replace_lines(self, numbers: range, lines: Sequence[str]) -> None:
        """The comments on the old lines are kept, above the new ones."""
        comments = []
        for number in numbers:
            line = self._old.get(number, "")
            if comment := line[len(next(split_outside_quotes(line, _COMMENT))) :].strip():
                comments.append(self.lead(numbers[0]) + comment)
            self._new[number] = []
        self._new[numbers[0]] = [*comments, *[""] * bool(comments and lines), *lines]

    def replace_entries(self, number: int, replacements: Sequence[tuple[str, list[str]]]) -> None:
        """`replacements` has each entry of the line in order, with the entries that take its place."""
        line = self._old.get(number, "")
        colon = line.find(":")
        at = colon + 1 if replacements[0][0] in line[colon + 1 :] else 0
        for old, new in replacements:
            found = re.compile(rf"(?<![\w-]){re.escape(old)}(?![\w-])").search(line, at)
            if found is None:
                raise NotFoundError
            before, after = line[: found.start()] + ", ".join(new), line[found.end() :]
            if not new:
                if parting := re.match(_PARTING, after):
                    after = after[parting.end() :]
                else:
                    before = re.sub(f"{_PARTING}$", "", before)
            line, at = before + after, len(before)
        self._new[number] = [line.rstrip()] if any(map(str.isalnum, line)) else []

    def joined(self) -> str:
        lines = [*self._below[0]]
        for number, new in self._new.items():
            lines += [*new, *self._below[number]]
        text = "".join(line + self._newline for line in lines)
        return text if self._old else text.lstrip()


def _start(pattern: re.Pattern[str], line: str) -> str:
    found = pattern.match(line)
    return found[0] if found else ""
