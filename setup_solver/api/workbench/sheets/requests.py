"""What a sheet's `scenario:` and `set:` lines ask of a game. Nothing is granted unless the player says so."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.scenarios import standard_name
from setup_solver.api.workbench.sheets.head import raw_sheet, without_game_lines
from setup_solver.files.scenarios.settings import setting_source
from setup_solver.game.errors import InputError, Problem


class Request(NamedTuple):
    """What one sheet asks for that differs from the game."""

    side: str
    scenario: str | None
    settings: tuple[str, ...]
    lines: list[int]


def requests_in(game: Game) -> list[Request]:
    found = (_request(game, side) for side in game.sheets)
    return [each for each in found if each.scenario or each.settings]


def _request(game: Game, side: str) -> Request:
    raw = raw_sheet(game.sheets[side], side)
    scenario = raw.scenario if raw.scenario and standard_name(raw.scenario) != game.recipe.name else None
    settings = tuple(each for each in raw.settings if each not in game.recipe.settings)
    lines = (raw.directive_lines.get(each) for each in (scenario, *settings) if each)
    return Request(side, scenario, settings, [line for line in lines if line])


def faults_in_settings(game: Game) -> list[Problem]:
    """The faults of the sheets' `set:` lines, each at its line."""
    faults = []
    for side, text in game.sheets.items():
        try:
            raw = raw_sheet(text, side)
        except InputError:
            continue
        lines = {setting_source(each): raw.directive_lines[each] for each in raw.settings}
        try:
            asked = tuple(dict.fromkeys((*game.recipe.settings, *raw.settings)))
            _ = game.recipe._replace(settings=asked).scenario
        except InputError as error:
            own = (each for each in error.problems if each.source in lines)
            faults += [replace(each, source=side, line=lines[each.source]) for each in own]
    return faults


def granted(game: Game, side: str) -> Game:
    request = _request(game, side)
    if request.scenario:
        game = game.with_scenario(standard_name(request.scenario))
    return game.with_settings([*game.recipe.settings, *_request(game, side).settings])


def struck_out(game: Game, side: str) -> Game:
    return game.with_sheet(side, without_game_lines(game.sheets[side]))
