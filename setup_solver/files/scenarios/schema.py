"""The JSON Schema of a scenario, as `setup-solver template schema` prints it."""

from __future__ import annotations

from typing import Any

from setup_solver.files.scenarios.shape import scenario_shape


def scenario_json_schema() -> dict[str, Any]:
    """For editors, which then complete keys and mark faults while a file is typed."""
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "setup-solver scenario"}
    return head | scenario_shape(with_end_state=True).json_schema()
