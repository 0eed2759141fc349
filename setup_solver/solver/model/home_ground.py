"""Where a solver puts a nation's counters when the rules leave it the choice."""

from __future__ import annotations

from setup_solver.rules.ruleset import Ruleset


def welcome_spots(ruleset: Ruleset) -> dict[str, int]:
    """Each nation's own spots that every source agrees on. An unmapped area stands for its cities."""
    board = ruleset.board
    doubted = sum(spot.mask for spot in board.spots.values() if spot.source in ("one", "disputed"))
    trusted = ~(doubted | board.kind_masks["city"] | board.kind_masks["stated"])
    return {name: ruleset.atlas.territory(name).certain & trusted for name in ruleset.nations}
