"""Reads a scenario file and the files that it extends."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from setup_solver.files.decoding import decode, read_bytes
from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.shape import FORMAT, respelt, shape_for, standard_word
from setup_solver.files.scenarios.toml.parsing import parse_toml
from setup_solver.game.data import data_files, data_path
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.shapes import Flaw, shown

LONGEST_CHAIN = 16
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)


class ScenarioFile(NamedTuple):
    layer: Layer
    # A shipped name or an absolute path: what a sheet records to find the file again.
    address: str
    # Where its `extends` is looked for; None allows only shipped names.
    folder: Path | None = None


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(name.removesuffix(".toml") for name in data_files("scenarios", ".toml"))


def open_scenario(source: str | Path, folder: Path | None) -> ScenarioFile:
    """A shipped scenario, or else a file relative to the folder."""
    name = source if source in shipped_names() else None
    if name is None and folder is not None and (path := _existing(source, folder)):
        return ScenarioFile(read_layer(read_bytes(path), str(path)), str(path.resolve()), path.parent)
    if name := standard_word(str(source), shipped_names()):
        return ScenarioFile(shipped_layer(name), name, data_path("scenarios"))
    if folder is None:
        message = f"{shown(str(source))} is not a shipped scenario, and only those can be extended here."
    else:
        message = f'"{str(source)[:300]}" is neither a shipped scenario nor a file.'
    raise InputError(Problem(message, suggestion=nearest(str(source), shipped_names() + _beside(folder))))


def _existing(source: str | Path, folder: Path) -> Path | None:
    """The file, also where its path was written on Windows and is read elsewhere."""
    for spelling in (str(source), str(source).replace("\\", "/")):
        with suppress(OSError, ValueError, RuntimeError):
            if spelling and (folder / spelling).resolve(strict=True):
                return folder / spelling
    return None


def read_boxes(named_by: Iterable[tuple[Layer, Sequence[Path]]], problems: Problems) -> list[Layer]:
    """The box files that some layers name, each looked for in that layer's folders."""
    boxes = []
    for layer, folders in named_by:
        if not (name := layer.get("box")):
            continue
        if path := next(filter(None, (_existing(name, folder) for folder in folders)), None):
            boxes.append(read_layer(read_bytes(path), str(path), is_box=True))
        elif folders:
            problems.at(
                layer, ("box",), f"names {shown(name)}, which is no file.", nearest(name, _beside(folders[0]))
            )
        else:
            problems.at(
                layer, ("box",), "names a file, and none is opened here. Open the box file by itself."
            )
    return boxes


def _beside(folder: Path | None) -> tuple[str, ...]:
    return tuple(path.name for path in folder.glob("*.toml")) if folder else ()


def read_chain(top: ScenarioFile, problems: Problems) -> list[ScenarioFile]:
    """A file and its ancestors, the oldest first. A broken chain ends the reading."""
    chain = [top]
    while True:
        layer, _, folder = chain[-1]
        problems.of(layer, layer.shape_flaws)
        if (parent_name := layer.get("extends")) is None:
            return chain[::-1]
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
def shipped_layer(name: str) -> Layer:
    """Read as any other file is, since a user may have saved it among the shipped ones."""
    return replace(read_layer(read_bytes(data_path("scenarios", f"{name}.toml")), name), is_shipped=True)


@lru_cache(maxsize=4)
def read_layer(data: bytes, source: str, is_box: bool = False) -> Layer:
    # Text pasted from a forum or a web page brings its code fences and no-break spaces along.
    text = _CODE_FENCE.sub("", decode(data, source).replace("\xa0", " "))
    if not text.strip():
        raise InputError(Problem("The file is empty.", source))
    table = parse_toml(text, source)
    layer = Layer(source, respelt(shape_for(table), table), text, is_box=is_box)
    version = layer.table.get("format")
    if isinstance(version, int) and version > FORMAT:
        # Other faults would only be keys that this release does not know yet.
        message = f"is {version}, newer than the {FORMAT} that this release reads. Upgrade setup-solver."
        raise InputError(layer.problem(Flaw(("format",), message)))
    return layer
