"""Says how to mend the usual slips in TOML syntax."""

from __future__ import annotations

import re
from collections.abc import Iterator

from setup_solver.files.scenarios.shape import scenario_shape
from setup_solver.files.scenarios.toml.headings import commented_heading_above
from setup_solver.files.units.words import read_count
from setup_solver.game.errors import fold
from setup_solver.game.shapes import ListOf, Shape, Table

_LAST_KEY = re.compile(r"([\w-]+)\s*=\s*$")
_FLAGS = {"true": "true", "yes": "true", "false": "false", "no": "false"}


def syntax_advice(cause: str, lines: list[str], number: int, column: int) -> str:
    """What to do about `tomllib`'s complaint at a line and column; empty if we cannot tell."""
    line = lines[number - 1]
    before, rest = line[:column], line[column:].strip()
    if any(quote in line for quote in "“”‘’"):
        return 'Use straight quotes ("), not curly ones.'
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Cannot mutate", "Duplicate")):
        heading = None if line.lstrip().startswith("[") else commented_heading_above(lines, number)
        return f"A key or table may be given only once. {heading.advice if heading else ''}".rstrip()
    if cause.startswith(("Unescaped", "Invalid hex")):
        return "Text with a backslash in it goes in single quotes: 'like\\this'."
    if cause.startswith(("Illegal character '\\n'", "Unterminated string")):
        return "The closing quote is missing. Text that runs over several lines goes in three quotes."
    if cause.startswith("Invalid value"):
        return _value_advice(before, re.split(r"[,\]}#]", rest)[0].strip())
    if cause.startswith(("Expected '='", "Expected ']")):
        return _key_advice(before, rest)
    if cause.startswith("Invalid initial character") and rest.startswith("}"):
        return "Take away the comma before the closing }."
    if cause.startswith(("Unclosed", "Invalid initial character")):
        return _unclosed_advice(cause, before, rest)
    if cause.startswith("Expected newline") and "=" in before:
        return _trailing_advice(before, rest)
    return ""


def _value_advice(before: str, value: str) -> str:
    key = f"{found[1]} = " if (found := _LAST_KEY.search(before)) else ""
    if not value:
        return "The value is missing. Give one, or put # before the line."
    if value.lower() in _FLAGS:
        return f"Write {key}{_FLAGS[value.lower()]}, in lower case."
    if value.replace(" ", "").replace("-", "").isalpha() and (number := read_count(value)) is not None:
        return f"Write the number in digits: {key}{number}."
    return f'Text needs quotes: write {key}"{value}".'


def _key_advice(before: str, rest: str) -> str:
    start = re.split(r"[\[{,.]", before)[-1]
    end = re.split(r"[=\].]", rest)[0]
    name = f"{start}{end}".strip()
    if rest.startswith(":"):
        return f"Write = between a key and its value, not a colon: {start.strip()} = ..."
    if before.lstrip().startswith("[") and "]" not in rest:
        return "The heading's closing ] is missing."
    if end == rest:
        return "A line holds key = value or a [heading]. Put # before a remark."
    if key := next(
        (each for each in _all_keys(scenario_shape(True), set()) if fold(each) == fold(name)), None
    ):
        return f"A key has no spaces: write {key}." if " " not in key else f'This name needs quotes: "{key}".'
    return f'A name with a space or an accent in it needs quotes: "{name}".'


def _all_keys(shape: Shape, seen: set[int]) -> Iterator[str]:
    for each in shape.alternatives:
        if id(each) in seen:
            continue
        seen.add(id(each))
        if isinstance(each, Table):
            yield from each.keys
            for inner in (*each.keys.values(), each.others or Shape()):
                yield from _all_keys(inner, seen)
        elif isinstance(each, ListOf):
            yield from _all_keys(each.item, seen)


def _unclosed_advice(cause: str, before: str, rest: str) -> str:
    if cause.startswith("Unclosed array"):
        if not rest or (not before.strip() and re.match(r"\[|[\w-]+\s*=", rest)):
            return "A list has no closing ]."
    elif not rest or rest.startswith("#"):
        return "The closing } is missing. Keep all that is between { and } on one line."
    elif not cause.startswith("Unclosed"):
        return ""
    return f"A comma is missing before {re.split(r'[,}]', rest)[0].rstrip('] ')[:60]}."


def _trailing_advice(before: str, rest: str) -> str:
    key, _, value = (part.strip() for part in before.partition("="))
    if re.search(r"[\w-]+\s*=", rest):
        return "Give each key a line of its own."
    if value.startswith(('"', "'")):
        if rest.startswith((",", '"', "'")):
            return f'Several entries go in square brackets, with commas: {key} = ["one", "two"].'
        return "Put # before a remark, and keep all of the text inside its quotes."
    whole = f"{before.partition('=')[2]}{rest}".partition("#")[0].strip()
    return f'Put # before a remark. If all of it is the value, text needs quotes: {key} = "{whole}".'
