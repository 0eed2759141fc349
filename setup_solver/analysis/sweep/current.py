"""What a setting's key holds in a scenario before it is varied."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from setup_solver.files.scenarios.chain import open_scenario, read_chain
from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.settings import read_settings
from setup_solver.game.errors import InputError, fold
from setup_solver.game.rule import Limit
from setup_solver.game.scenario import Scenario


def setting_of(key: str, text: str, facts: Collection[str]) -> tuple[tuple[str, ...], Any]:
    """The key's parts in their standard spelling, and the value as the scenario reads it."""
    problems = Problems()
    if not (layers := read_settings([f"{key}={text}"], facts, problems)):
        raise problems.error()
    [layer] = layers
    value: Any = {"rule": dict([layer.rule_change])} if layer.rule_change else layer.table
    path: tuple[str, ...] = ()
    while isinstance(value, dict) and len(value) == 1:
        [(part, value)] = value.items()
        path += (part,)
    return path, value


def path_of(scenario: Scenario, key: str) -> tuple[str, ...]:
    return setting_of(key, "0", scenario.facts)[0]


def _written(layer: Layer, path: tuple[str, ...]) -> Any:
    value: Any = layer.table
    for part in path:
        keys = value if isinstance(value, Mapping) else {}
        value = next((keys[key] for key in keys if fold(key) == fold(part)), None)
    return value


def _rule_value(scenario: Scenario, rule_id: str, key: str) -> int | None:
    for rule in (*scenario.rules, *scenario.disabled):
        if rule.id.lower() == rule_id.lower():
            if key == "within":
                return max((each.within for each in rule.selection.near), default=None)
            limit = {"min": rule.min, "max": rule.max}.get(key)
            return limit.base if limit and limit == Limit(limit.base) else None
    return None


def current_value(scenario: Scenario, key: str) -> Any:
    """None if the scenario does not give it, or gives a bound that is no plain number."""
    path = path_of(scenario, key)
    if path[0] == "facts":
        return next((value for name, value in scenario.facts.items() if fold(name) == fold(path[-1])), None)
    if path[0] in ("rule", "bounds") and len(path) > 2:
        return _rule_value(scenario, path[1], path[-1])
    if path[0] == "control":
        return next((owner for area, owner in scenario.control.items() if fold(area) == fold(path[-1])), None)
    layers = [each.layer for each in read_chain(open_scenario(scenario.source, Path()), Problems())]
    layers += read_settings(scenario.settings, scenario.facts, Problems())
    value = next((found for layer in reversed(layers) if (found := _written(layer, path)) is not None), None)
    # An end state leaves out these numbers where they are nought.
    return 0 if value is None and {"research", "reserve", "delayed"} & set(path[2:]) else value


def current_number(scenario: Scenario, key: str, why: str) -> int:
    value = current_value(scenario, key)
    if type(value) is not int:
        raise InputError(f"{key[:80]} is not a whole number in this scenario, so {why}.")
    return value
