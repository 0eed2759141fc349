"""Openings from a few end-state keys."""

import json

from setup_solver.transition.opening import work_out_opening
from tests.support import scenario_of

WEST = ["Germany", "Britain", "France"]
EAST = ["Germany", "Russia"]


def _toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f'"{key}" = {_toml(each)}' for key, each in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)


def end_state_text(**keys):
    lines = [f"{key} = {_toml(value)}\n" for key, value in keys.items() if value is not None]
    return "[gathering_storm]\n" + "".join(lines)


def ending(**keys):
    """The classic scenario with an end state of these keys."""
    return scenario_of(end_state_text(**keys))


def opening(**keys):
    return work_out_opening(ending(**keys))


def value(key, **keys):
    return opening(**keys)[key].value


def flags(side, count, forces="keep", **more):
    return {"side": side, "flags": count, "forces": forces, **more}


def broken_rules(**keys):
    return [cite for finding in opening(**keys).report.violations for cite in finding.cites]
