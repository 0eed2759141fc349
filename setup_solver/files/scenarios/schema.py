"""The JSON Schemas of a scenario and of a box file, for editors and for the workbench's forms."""

from __future__ import annotations

from typing import Any

from setup_solver.files.scenarios.shape import box_shape, scenario_shape

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def scenario_json_schema() -> dict[str, Any]:
    return _DIALECT | scenario_shape(with_end_state=True).json_schema()


def box_json_schema() -> dict[str, Any]:
    return _DIALECT | box_shape().json_schema()
