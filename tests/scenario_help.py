"""Scenarios from a few lines of text."""

import pytest

from setup_solver.files.scenarios import scenario_from_bytes
from setup_solver.game.errors import InputError


def variant(text="", *settings):
    """The classic scenario with changes. The text starts on line 2."""
    return scenario_from_bytes(f'extends = "classic-1939"\n{text}'.encode(), "game.toml", settings)


def problems(text="", *settings):
    with pytest.raises(InputError) as caught:
        variant(text, *settings)
    return caught.value.problems


def house_rule(rule_id="hold", limit="min = 2", nation="India", unit="infantry", place="Burma"):
    """Seven lines, the id on the second."""
    keys = f'nations = ["{nation}"]\nunits = ["{unit}"]\nplaces = ["{place}"]'
    return f'[[rule]]\nid = "{rule_id}"\ntext = "A garrison"\n{keys}\n{limit}\n'


def listed(scenario, nation, part="at_start"):
    return scenario.nations[nation].listing(getattr(scenario.forces[nation], part))


def rule_of(scenario, rule_id):
    return next(rule for rule in scenario.rules if rule.id == rule_id)
