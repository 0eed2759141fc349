"""Loads scenarios. `docs/scenarios.md` describes the files."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from setup_solver.files.scenarios.building import build_scenario
from setup_solver.files.scenarios.chain import (
    ScenarioFile,
    open_scenario,
    read_layer,
    shipped_names,
    shipped_text,
)
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.scenarios.schema import scenario_json_schema
from setup_solver.files.scenarios.sections.fronts import read_front
from setup_solver.files.scenarios.template import scenario_template
from setup_solver.game.scenario import Scenario

__all__ = [
    "load_scenario",
    "read_front",
    "scenario_from_bytes",
    "scenario_json_schema",
    "scenario_template",
    "shipped_scenarios",
]


def load_scenario(
    source: str | Path = CLASSIC, settings: Iterable[str] = (), folder: Path | None = None
) -> Scenario:
    """A shipped scenario, or a file relative to the folder, with KEY=VALUE settings applied in order."""
    return build_scenario(open_scenario(source, folder or Path()), settings)


def scenario_from_bytes(data: bytes, name: str, settings: Iterable[str] = ()) -> Scenario:
    """An uploaded scenario. No path is opened, so it can extend only a shipped one."""
    return build_scenario(ScenarioFile(read_layer(data, name), name), settings)


def shipped_scenarios() -> list[dict[str, Any]]:
    """The name, description and `illustrative` mark of each shipped scenario, the default first."""
    tables = {name: tomllib.loads(shipped_text(name)) for name in shipped_names()}

    def is_illustrative(name: str) -> bool:
        table = tables[name]
        return bool(table.get("illustrative")) or ("extends" in table and is_illustrative(table["extends"]))

    return [
        {
            "name": name,
            "description": tables[name].get("description", ""),
            "illustrative": is_illustrative(name),
        }
        for name in sorted(tables, key=lambda name: name != CLASSIC)
    ]
