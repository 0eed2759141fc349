"""Putting ships that lie in one place under a task force's marker."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from setup_solver.api.workbench.game import Game
from setup_solver.game.errors import InputError
from setup_solver.game.setup import Position, TaskForce


def with_task_force(game: Game, force: TaskForce) -> Game:
    """It takes the place of the nation's task force of that name. One without ships is disbanded."""
    side = game.side_of(force.nation)
    setup = game.setup_of(side)
    others = tuple(each for each in setup.task_forces if each[:2] != force[:2])
    aboard = sum((each.counts() for each in (*others, force)), Counter[Position]())
    if not aboard <= setup.counts() or any(unit.branch != "naval" for unit, _ in force.ships or ()):
        raise InputError(f"Those ships are not all free in {force.place}.")
    return game.with_setup_of(side, replace(setup, task_forces=(*others, *[force] * bool(force.ships))))
