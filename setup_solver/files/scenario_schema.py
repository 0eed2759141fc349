"""The JSON Schema of a scenario. Running this module rewrites `scenarios/scenario.schema.json`."""

from __future__ import annotations

import json
from typing import Any

from setup_solver.files.scenario_shape import scenario_shape
from setup_solver.game.data import data_path


def scenario_json_schema() -> dict[str, Any]:
    """For editors, which then complete keys and mark faults while a file is typed."""
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "setup-solver scenario"}
    return head | scenario_shape(with_end_state=True).json_schema()


if __name__ == "__main__":
    text = json.dumps(scenario_json_schema(), indent=1) + "\n"
    data_path("scenarios", "scenario.schema.json").write_text(text, encoding="utf-8")
