"""A game's scenario, made from bytes alone. Whatever path a sheet or a scenario gives, it is never opened."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from setup_solver.files.scenarios import load_scenario, scenario_from_bytes
from setup_solver.files.scenarios.chain import shipped_names
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.scenarios.shape import standard_word
from setup_solver.files.typography import shown
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.scenario import Scenario

_LONGEST_NAME = 120


class Recipe(NamedTuple):
    """All that a scenario is made from."""

    name: str
    # None for a shipped scenario.
    file: bytes | None
    settings: tuple[str, ...]
    box: bytes

    @property
    def scenario(self) -> Scenario:
        return _built(self)


@lru_cache(maxsize=16)
def _built(recipe: Recipe) -> Scenario:
    name, file, settings, box = recipe
    if file is not None:
        return scenario_from_bytes(file, name, settings, box or None)
    shipped = load_scenario(name, settings)
    if not box:
        return shipped
    boxed = scenario_from_bytes(f'extends = "{name}"'.encode(), f"{name} with the box", settings, box)
    return replace(boxed, source=name, name=shipped.name, description=shipped.description)


def file_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1].strip()[-_LONGEST_NAME:]


def standard_name(named: str | None) -> str:
    """What a game calls the scenario that a sheet names."""
    return standard_word(named or CLASSIC, shipped_names()) or file_name(named or "")


def recipe_for(named: str | None, files: Mapping[str, bytes], settings: Iterable[str], box: bytes) -> Recipe:
    name = standard_name(named)
    if standard_word(named or CLASSIC, shipped_names()):
        return Recipe(name, None, tuple(settings), box)
    if name in files:
        return Recipe(name, files[name], tuple(settings), box)
    message = (
        f"The sheet's scenario, {shown(named or '')}, is not a shipped one. "
        "Choose “Load a scenario file” in the list of scenarios."
    )
    raise InputError(Problem(message, suggestion=nearest(named or "", shipped_names())))
