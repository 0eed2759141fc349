"""Putting counters on the board, moving them and taking them off."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.names import place_named
from setup_solver.game.errors import InputError
from setup_solver.game.setup import Position, Setup
from setup_solver.game.units import Unit


class Shift(NamedTuple):
    """Some like counters on their way. No start or no end is the tray."""

    nation: str
    unit: Unit
    counters: int
    start: str | None
    end: str | None


def take_off(counts: Counter[Position], position: Position, number: int) -> None:
    if counts[position] < number:
        raise InputError(f"Those counters are no longer in {position.place}.")
    counts[position] -= number


def moved(game: Game, shifts: Iterable[Shift]) -> Game:
    counts = game.setup.counts()
    for nation, unit, number, start, end in shifts:
        if start:
            take_off(counts, Position(nation, unit, start), number)
        elif unit.name and number + sum(n for at, n in counts.items() if at[:2] == (nation, unit)) > 1:
            raise InputError(f"The {unit.name} can stand on the board only once.")
        if end:
            counts[Position(nation, unit, place_named(end, game.scenario))] += number
    changed = showing(game, counts)
    try:
        _ = changed.setup
    except InputError as error:
        # The lines are those of a sheet that the player will never see.
        raise InputError(*(each.message for each in error.problems)) from None
    return changed


def showing(game: Game, counts: Mapping[Position, int]) -> Game:
    """The game with these counters on the board."""
    before = game.setup.counts()
    leaving, arriving = before - Counter(counts), Counter(counts) - before
    sides = {nation: game.side_of(nation) for nation in {each.nation for each in arriving}}
    changed = game
    for name in game.sheets:
        setup = game.setup_of(name)
        own = setup.counts()
        gone = own & leaving
        leaving -= gone
        come = Counter({each: number for each, number in arriving.items() if sides[each.nation] == name})
        if gone or come:
            changed = changed.with_setup_of(name, _recounted(setup, own - gone + come))
    return changed


def _recounted(setup: Setup, counts: Counter[Position]) -> Setup:
    """A nation whose last counter goes back to the tray leaves the sheet."""
    emptied = {each.nation for each in setup.placements} - {each.nation for each in counts}
    changed = setup.with_counts(counts)
    return replace(changed, headings=tuple(name for name in changed.headings if name not in emptied))
