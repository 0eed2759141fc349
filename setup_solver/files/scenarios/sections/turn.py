"""The fact `turn`, which a scenario may give by name."""

from __future__ import annotations

from collections.abc import Sequence

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.game.errors import nearest
from setup_solver.game.facts import known_facts
from setup_solver.game.rule import Facts
from setup_solver.game.shapes import Whole, shown
from setup_solver.game.turns import GameTurn, first_turn, turn_named


def turn_number(facts: Facts, layers: Sequence[Layer], problems: Problems) -> int:
    """The number of the turn. A name counts from the start of this scenario's war."""
    given, numbers = facts["turn"], known_facts()["turn"].shape
    if not isinstance(given, str):
        return int(given or 1)
    assert isinstance(numbers, Whole)
    turn, names = GameTurn.parse(given), [str(turn_named(facts, each + 1)) for each in range(numbers.most)]
    if str(turn) in names and turn:
        return turn.number(first_turn(facts))
    layer = next(each for each in reversed(layers) if each.get("facts", "turn") is not None)
    message = f"must be a whole number, or a turn from {names[0]} to {names[-1]}; not {shown(given)}."
    problems.at(layer, ("facts", "turn"), message, None if turn else nearest(given, names))
    return 1
