"""Parses TOML that a person has typed, and says how to mend what cannot be parsed."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from setup_solver.files.scenarios.toml.slips import syntax_advice
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.shapes import shown

_DEEPEST_NESTING = 30
# Parsing a dotted key takes time in the square of its length.
_MOST_DOTS_IN_A_KEY = 200
_LONGEST_LINE_ADVISED = 500
_POSITION = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
_QUOTED_PATH = re.compile(r'^([ \t]*(?:extends|box)[ \t]*=[ \t]*)"([^"\n]*)"', re.IGNORECASE | re.MULTILINE)
_PATH_ESCAPE = re.compile(r"\\\\|\\u[0-9a-fA-F]{4}")


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """A table in which nothing is too deep or too large to describe in a message."""
    lines = text.split("\n")
    too_much = Problem("A value is nested too deeply, or a number is too large.", source)
    keys = (line.partition("=")[0] for line in lines if not line.lstrip().startswith("#"))
    if any(key.count(".") > _MOST_DOTS_IN_A_KEY for key in keys):
        raise InputError(too_much)
    try:
        table = tomllib.loads(with_literal_paths(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_problem(str(error), lines, source)) from None
    except (RecursionError, ValueError):
        raise InputError(too_much) from None
    if not _is_modest(table, _DEEPEST_NESTING):
        raise InputError(too_much)
    return table


def with_literal_paths(text: str) -> str:
    r"""In `extends = "games\new.toml"`, the backslash parts two folders and starts no escape."""

    def doubled(found: re.Match[str]) -> str:
        is_escaped = "\\" not in _PATH_ESCAPE.sub("", found[2])
        return found[0] if is_escaped else found[0].replace("\\", "\\\\")

    return _QUOTED_PATH.sub(doubled, text)


def _is_modest(value: Any, depth: int) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return depth > 0 and all(_is_modest(each, depth - 1) for each in inner)
    return not isinstance(value, int) or value.bit_length() <= 64


def _syntax_problem(error: str, lines: list[str], source: str) -> Problem:
    position = _POSITION.search(error)
    number = int(position[1]) if position and position[1] else len("\n".join(lines).rstrip().split("\n"))
    line = lines[number - 1]
    column = int(position[2]) - 1 if position and position[2] else len(line)
    cause = _POSITION.sub("", error)[:200]
    advice = syntax_advice(cause, lines, number, column) if len(line) <= _LONGEST_LINE_ADVISED else ""
    return Problem(f"Not valid TOML at {shown(line.strip())}: {advice or f'{cause}.'}", source, number)
