"""The facts that a player can change for one game, without touching its scenario."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from setup_solver.api.workbench.game import Game
from setup_solver.game.errors import InputError, fold
from setup_solver.game.facts import known_facts
from setup_solver.game.scenario import Scenario
from setup_solver.game.shapes import Text, Whole, shown


def _fact_set_by(setting: str) -> str:
    return fold(setting.partition("=")[0].removeprefix("facts."))


def with_facts(game: Game, facts: Mapping[str, str | None]) -> Game:
    """A fact that is None, or has the scenario's own value, needs no setting."""
    if unknown := facts.keys() - known_facts().keys():
        raise InputError(f"There is no fact {shown(min(unknown))}.")
    kept = [each for each in game.recipe.settings if _fact_set_by(each) not in map(fold, facts)]
    own = game.with_settings(kept).scenario.facts
    new = [f"{name}={value}" for name, value in facts.items() if value not in (None, str(own[name]).lower())]
    return game.with_settings([*kept, *new])


def facts_of(scenario: Scenario) -> Iterator[dict[str, Any]]:
    """Each fact that has an effect, with what a form needs to offer it."""
    for name, fact in known_facts().items():
        settings = [each for each in scenario.settings if _fact_set_by(each) == fold(name)]
        entry: dict[str, Any] = {
            "name": name,
            "about": fact.about,
            "value": scenario.facts[name],
            "changed": bool(settings),
            "settings": settings,
        }
        shape = fact.shape.alternatives[0]
        if isinstance(shape, Whole):
            entry |= {"min": shape.least, "max": shape.most}
        elif isinstance(shape, Text):
            entry["choices"] = shape.choices
        if not fact.needs or scenario.facts[fact.needs] or entry["changed"]:
            yield entry
