"""Finds the line of each key in a TOML text, which `tomllib` does not report."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from setup_solver.game.errors import fold
from setup_solver.game.shapes import KeyPath

_TOKEN = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"'
    r"|'[^'\n]*'"
    r"|#[^\n]*"
    r"|[\[\]{}=,.\n]"
    r"""|[^\s\[\]{}=,.#"']+""",
    re.DOTALL,
)


def line_of(text: str, path: KeyPath) -> int | None:
    """The line of a key or list entry in valid TOML, or else of the nearest table that holds it."""
    lines = _lines(text)
    for size in range(len(path), 0, -1):
        # Keys may have been respelt since they were read, so they are also known without their case.
        if line := lines.get(path[:size]) or lines.get(_folded(path[:size])):
            return line
    return None


def _folded(path: KeyPath) -> KeyPath:
    return ("", *(fold(part) if isinstance(part, str) else part for part in path))


@lru_cache(maxsize=2)
def _lines(text: str) -> dict[KeyPath, int]:
    return _Scanner(text).lines


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for found in _TOKEN.finditer(text):
        if not found[0].startswith("#"):
            yield found[0], line
        line += found[0].count("\n")


class _Scanner:
    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._rest = _tokens(text)
        self._tables_in_list = Counter[KeyPath]()
        self._token, self._line = "\n", 1
        table: KeyPath = ()
        while self._skip("\n"):
            if self._token == "[":
                table = self._header()
            else:
                self._pair(table)

    def _advance(self) -> None:
        self._token, self._line = next(self._rest, ("", self._line))

    def _skip(self, *tokens: str) -> str:
        while self._token in tokens:
            self._advance()
        return self._token

    def _note(self, path: KeyPath) -> KeyPath:
        self.lines.setdefault(path, self._line)
        self.lines.setdefault(_folded(path), self._line)
        return path

    def _key(self, path: KeyPath) -> KeyPath:
        while self._skip(".") not in ("=", "]", ""):
            if path in self._tables_in_list:
                path = (*path, self._tables_in_list[path] - 1)
            path = self._note((*path, self._token.strip("\"'")))
            self._advance()
        return path

    def _header(self) -> KeyPath:
        self._advance()
        in_list = self._token == "["
        self._skip("[")
        path = self._key(())
        if in_list:
            self._tables_in_list[path] += 1
            path = self._note((*path, self._tables_in_list[path] - 1))
        self._skip("]")
        return path

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._advance()
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        closer = {"[": "]", "{": "}"}.get(self._token)
        self._advance()
        if closer is None:
            while self._token not in (",", "]", "}", "\n", ""):
                self._advance()
            return
        index = 0
        while self._skip(",", "\n") not in (closer, ""):
            if closer == "]":
                self._value(self._note((*path, index)))
            else:
                self._pair(path)
            index += 1
        self._advance()
