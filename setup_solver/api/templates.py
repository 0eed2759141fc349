"""Blank files to fill in."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

from setup_solver.api.sheets import ScenarioSource, scenario_from
from setup_solver.files.scenarios import scenario_json_schema, scenario_template
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.game.arguments import NationName, nation_names
from setup_solver.game.data import data_text
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.shapes import shown

_SAMPLES = ("legal-sample", "illegal-sample")
KINDS = ("sheet", "scenario", "end-state", "box", "schema", *_SAMPLES)


def template(
    kind: str = "sheet",
    scenario: ScenarioSource = CLASSIC,
    *,
    nations: Iterable[NationName] | NationName = (),
    format: str = "text",
    folder: Path | None = None,
) -> bytes:
    """The content of a blank sheet, scenario, end-state or box file, of the schema, or of a sample sheet.

    The other arguments are for a sheet. `folder` is where it will be kept, from which it names a scenario.
    """
    from setup_solver.files.scenarios.end_state.keys import end_state_template
    from setup_solver.files.scenarios.template import box_template
    from setup_solver.files.sheets.templates import sheet_template

    if kind not in KINDS:
        raise InputError(Problem(f"There is no template {shown(kind)}.", suggestion=nearest(kind, KINDS)))
    if kind == "sheet":
        return sheet_template(scenario_from(scenario), format, nation_names(nations), folder)
    if kind in _SAMPLES:
        return data_text("scenarios", "samples", f"{kind.removesuffix('-sample')}.txt").encode()
    if kind == "schema":
        return f"{json.dumps(scenario_json_schema(), indent=2)}\n".encode()
    writers = {"scenario": scenario_template, "end-state": end_state_template, "box": box_template}
    return writers[kind]().encode()
