"""Taking a sheet into a game. It never changes the scenario unasked, nor displaces another player's sheet."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from setup_solver.api.workbench.game import Game, LoneSheet
from setup_solver.api.workbench.scenarios import recipe_for
from setup_solver.api.workbench.sheets.head import raw_sheet
from setup_solver.api.workbench.sheets.plain_text import tidied, word_for_word
from setup_solver.files.decoding import decode
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.sheets import parse_sheet
from setup_solver.files.units.words import mentions_units
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.nations import find_nation


def opened_alone(game: Game, data: bytes, name: str) -> str:
    """A file as a text sheet in the scenario that it names. A table with faults is refused."""
    raw = parse_sheet(data, name)
    if raw.is_plain_text:
        return decode(data, name)
    return tidied(raw, recipe_for(raw.scenario, game.files, raw.settings, game.box).scenario)


def _as_text(game: Game, data: bytes, name: str) -> str:
    raw = parse_sheet(data, name)
    if raw.is_plain_text:
        return decode(data, name)
    with suppress(InputError):
        return tidied(raw, game.scenario)
    return word_for_word(raw)


def text_of(game: Game, data: bytes, name: str) -> str:
    """A file as a text sheet, with its faults left in so that they can be mended on the page."""
    text = _as_text(game, data, name)
    lines = [each.text for each in raw_sheet(text, name).lines]
    is_markup = text.lstrip().startswith("<") and text.rstrip().endswith(">")
    if is_markup or not any(find_nation(line) or mentions_units(line) for line in lines):
        kind = "This is a drawing" if is_markup else "The file names no nation and no unit"
        raise InputError(Problem(f"{kind}, so it is not a setup sheet. Nothing has changed.", name))
    return text


def _nations_on(game: Game, text: str) -> list[str]:
    try:
        return list(replace(game, sheets={"": text}).setup.nations)
    except InputError:
        with suppress(InputError):
            headings = (find_nation(each.text.partition(":")[0]) for each in raw_sheet(text, "").lines)
            return [each.name for each in headings if each]
    return []


def side_for(game: Game, text: str, in_sight: str) -> str:
    """The sheet that the text is a new version of, or else its side's if that is free, or else a new one."""
    nations = _nations_on(game, text)
    held = {side: set(_nations_on(game, sheet)) for side, sheet in game.sheets.items()}
    if shared := +Counter({side: len(held[side].intersection(nations)) for side in held}):
        return shared.most_common(1)[0][0]
    sides = Counter(side for nation in nations if (side := game.allegiance(nation)) in game.sheets)
    usual = sides.most_common(1)[0][0] if sides else in_sight
    names = (usual, *nations, *(f"Sheet {number}" for number in range(2, len(game.sheets) + 3)))
    return next(name for name in names if name and not game.sheets.get(name, "").strip())


def nations_displaced(game: Game, side: str, text: str) -> list[str]:
    """Those that would leave the board if the text took the place of a side's sheet."""
    staying = _nations_on(game, text)
    return [nation for nation in _nations_on(game, game.sheets.get(side, "")) if nation not in staying]


def with_lone_sheet(game: Game, lone: LoneSheet, side: str) -> tuple[Game, str]:
    """The game under the sheet's own scenario, if that is sound, and the side that has the sheet."""
    game = replace(game, files={**game.files, **lone.files})
    with suppress(InputError):
        game = game.with_scenario(lone.recipe.name)
        _ = lone.scenario
        game = game.with_settings(lone.recipe.settings)
    side = side if side in game.sheets else side_for(game, lone.text, next(iter(game.sheets)))
    return game.with_sheet(side, lone.text), side


def lone_sheet_of(game: Game, side: str) -> str:
    """A side's sheet as it is, with the game's lines added if it names no game of its own."""
    side = side if side in game.sheets else next(iter(game.sheets))
    with suppress(InputError):
        raw = raw_sheet(game.sheets[side], side)
        if not (raw.scenario or raw.settings) and (game.chosen != CLASSIC or game.recipe.settings):
            return game.sheet_to_send(side)
    return game.sheets[side]
