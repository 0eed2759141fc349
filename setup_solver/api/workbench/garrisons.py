"""A nation's garrisons: how far each is met, and where."""

from __future__ import annotations

from dataclasses import replace

from setup_solver.api.checking import progress
from setup_solver.api.workbench.game import Game
from setup_solver.rules.guidance import Progress


def garrisons_of(game: Game, nation: str) -> list[Progress]:
    """They show from the start, before the nation has a counter on a sheet."""
    setup = replace(game.setup, headings=(*game.setup.headings, nation))
    return [each for each in progress(setup, game.scenario) if nation in each.nations]


def ground_of(game: Game, nation: str, rule: str) -> tuple[list[str], list[int]]:
    """The places that count for a garrison, and the lines that do."""
    parts = [each for each in garrisons_of(game, nation) if each.rule == rule]
    places = dict.fromkeys(name for each in parts for name in each.places)
    return list(places), sorted({line for each in parts for line in each.lines})


def theaters_of(game: Game, garrisons: list[Progress]) -> set[str]:
    places = game.scenario.board.places
    return {places[name].theater for each in garrisons for name in each.places if name in places}
