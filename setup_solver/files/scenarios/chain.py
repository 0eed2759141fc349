"""Reads a scenario file and the files that it extends."""

from __future__ import annotations

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from setup_solver.files.decoding import decode, read_bytes
from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.shape import FORMAT, respelt, shape_for, standard_word
from setup_solver.game.data import data_path
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.shapes import Flaw, shown

LONGEST_CHAIN = 16
_DEEPEST_NESTING = 20
# Parsing a dotted key takes time in the square of its length.
_MOST_DOTS_IN_A_KEY = 200
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_TOML_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")


class ScenarioFile(NamedTuple):
    layer: Layer
    # A shipped name or an absolute path: what a sheet records to find the file again.
    address: str
    # Where its `extends` is looked for; None allows only shipped names.
    folder: Path | None = None


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in data_path("scenarios").glob("*.toml")))


@cache
def shipped_text(name: str) -> str:
    return data_path("scenarios", f"{name}.toml").read_text(encoding="utf-8")


def open_scenario(source: str | Path, folder: Path | None) -> ScenarioFile:
    """A shipped scenario, or else a file relative to the folder."""
    name = source if source in shipped_names() else None
    if name is None and folder is not None and (path := _existing(source, folder)):
        shown_path = str(source if folder == Path() else folder / source)
        return ScenarioFile(read_layer(read_bytes(path), shown_path), str(path), Path(shown_path).parent)
    if name := standard_word(str(source), shipped_names()):
        return ScenarioFile(_shipped_layer(name), name)
    if folder is None:
        message = f"{shown(str(source))} is not a shipped scenario, and only those can be extended here."
    else:
        message = f'"{str(source)[:300]}" is neither a shipped scenario nor a file.'
    raise InputError(Problem(message, suggestion=nearest(str(source), shipped_names() + _beside(folder))))


def _existing(source: str | Path, folder: Path) -> Path | None:
    try:
        return (folder / source).resolve(strict=True) if str(source) else None
    except (OSError, ValueError, RuntimeError):
        return None


def _beside(folder: Path | None) -> tuple[str, ...]:
    return tuple(path.name for path in folder.glob("*.toml")) if folder else ()


def read_chain(top: ScenarioFile, problems: Problems) -> list[Layer]:
    """The layers of a file and its ancestors, the oldest first. A broken chain ends the reading."""
    chain = [top]
    while True:
        layer, _, folder = chain[-1]
        problems.of(layer, layer.shape_flaws)
        if (parent_name := layer.get("extends")) is None:
            return [each.layer for each in reversed(chain)]
        try:
            parent = open_scenario(parent_name, folder)
            if any(parent.address == each.address for each in chain):
                raise InputError(f"leads back to {parent.layer.source}: scenarios cannot extend in a cycle.")
            if len(chain) > LONGEST_CHAIN:
                raise InputError(f"makes a chain of more than {LONGEST_CHAIN} scenarios extended.")
        except InputError as error:
            for problem in error.problems:
                if problem.source:
                    problems.add(problem)
                else:
                    problems.at(layer, ("extends",), problem.message, problem.suggestion)
            raise problems.error() from None
        chain.append(parent)


@cache
def _shipped_layer(name: str) -> Layer:
    text = shipped_text(name)
    return Layer(name, tomllib.loads(text), text, is_shipped=True)


@lru_cache(maxsize=4)
def read_layer(data: bytes, source: str) -> Layer:
    # Text pasted from a forum or a web page brings its code fences and no-break spaces along.
    text = _CODE_FENCE.sub("", decode(data, source).replace("\xa0", " "))
    if not text.strip():
        raise InputError(Problem("The file is empty.", source))
    table = parse_toml(text, source)
    layer = Layer(source, respelt(shape_for(table), table), text)
    version = layer.table.get("format")
    if isinstance(version, int) and version > FORMAT:
        # Other faults would only be keys that this release does not know yet.
        message = f"is {version}, newer than the {FORMAT} that this release reads. Upgrade setup-solver."
        raise InputError(layer.problem(Flaw(("format",), message)))
    return layer


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """A table in which nothing is too deep or too large to describe in a message."""
    lines = text.split("\n")
    too_much = Problem("A value is nested too deeply, or a number is too large.", source)
    keys = (line.partition("=")[0] for line in lines if not line.lstrip().startswith("#"))
    if any(key.count(".") > _MOST_DOTS_IN_A_KEY for key in keys):
        raise InputError(too_much)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_problem(str(error), lines, source)) from None
    except (RecursionError, ValueError):
        raise InputError(too_much) from None
    if not _is_modest(table, _DEEPEST_NESTING):
        raise InputError(too_much)
    return table


def _is_modest(value: Any, depth: int) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return depth > 0 and all(_is_modest(each, depth - 1) for each in inner)
    return not isinstance(value, int) or value.bit_length() <= 64


def _syntax_problem(error: str, lines: list[str], source: str) -> Problem:
    position = _TOML_POSITION.search(error)
    number = int(position[1]) if position and position[1] else len("\n".join(lines).rstrip().split("\n"))
    line, advice = lines[number - 1], ""
    if any(quote in line for quote in "“”‘’"):
        advice = ' Use straight quotes ("), not curly ones.'
    elif "Invalid value" in error:
        advice = " Text needs quotes, and true and false are in lower case."
    elif error.startswith(("Expected '='", "Expected ']'")) and " " in line.partition("=")[0].strip():
        advice = " A name with a space in it needs quotes."
    elif error.startswith(("Cannot overwrite", "Cannot declare")):
        advice = " A key or table may be given only once."
    cause = _TOML_POSITION.sub("", error)[:200]
    return Problem(f"Not valid TOML at {shown(line.strip())}: {cause}.{advice}", source, number)
