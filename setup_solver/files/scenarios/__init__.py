"""Loads scenarios. `docs/scenarios.md` describes the files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

from setup_solver.files.scenarios.building import build_scenario
from setup_solver.files.scenarios.chain import (
    ScenarioFile,
    open_scenario,
    read_chain,
    read_layer,
    shipped_names,
)
from setup_solver.files.scenarios.layers import CLASSIC, Problems, overlaid
from setup_solver.files.scenarios.schema import box_json_schema, scenario_json_schema
from setup_solver.files.scenarios.sections.fronts import read_front
from setup_solver.files.scenarios.shape import BOX_SECTIONS
from setup_solver.files.scenarios.template import scenario_template
from setup_solver.game.arguments import listed
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario

__all__ = [
    "box_json_schema",
    "load_scenario",
    "read_front",
    "scenario_from_bytes",
    "scenario_json_schema",
    "scenario_table",
    "scenario_template",
    "scenario_toml",
    "shipped_scenarios",
    "with_box",
]


def load_scenario(
    source: str | Path = CLASSIC, settings: Iterable[str] | str = (), folder: Path | None = None
) -> Scenario:
    """A shipped scenario, or a file relative to the folder, with KEY=VALUE settings applied in order."""
    folder = Path(folder or "")
    return build_scenario(open_scenario(source, folder), listed(settings), folder)


def scenario_from_bytes(
    data: bytes, name: str, settings: Iterable[str] | str = (), box: bytes | None = None
) -> Scenario:
    """An uploaded scenario, with any box file. No path is opened, so it extends only a shipped one."""
    printed = read_layer(box, "box", is_box=True) if box and box.strip() else None
    return build_scenario(ScenarioFile(read_layer(data, name), name), listed(settings), None, printed)


def scenario_table(data: bytes, name: str) -> dict[str, Any]:
    """The keys of a scenario or a box file in their standard spelling, not yet checked."""
    return deepcopy(dict(read_layer(data, name).table))


def scenario_toml(table: Mapping[str, Any], like: str = "") -> str:
    """A scenario or a box as TOML. Whatever is unchanged from the text `like` keeps its comments."""
    from setup_solver.files.scenarios.toml.writing import to_toml

    return to_toml(table, like)


def with_box(table: Mapping[str, Any], box: Mapping[str, Any]) -> dict[str, Any]:
    """A scenario's table with a box's figures inside it, so that one file is enough to pass on."""
    sections = {key: overlaid(box[key], table.get(key, {})) for key in BOX_SECTIONS if box.get(key)}
    marks = {"illustrative": True} if box.get("illustrative") else {}
    return {key: value for key, value in table.items() if key != "box"} | marks | sections


def shipped_scenarios() -> list[dict[str, Any]]:
    """The name, description and `illustrative` mark of each shipped scenario, the default first."""
    entries = []
    for name in sorted(shipped_names(), key=lambda name: name != CLASSIC):
        entry = {"name": name, "description": "This file cannot be read.", "illustrative": False}
        with suppress(InputError):
            layers = [each.layer for each in read_chain(open_scenario(name, None), Problems())]
            entry["description"] = layers[-1].get("description", default="")
            entry["illustrative"] = any(layer.get("illustrative") for layer in layers)
        entries.append(entry)
    return entries
