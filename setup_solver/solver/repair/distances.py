"""How far a counter must go: in hexes on the European board, and by rough steps elsewhere."""

from __future__ import annotations

from collections.abc import Sequence

from setup_solver.game.board import Board, hex_distance
from setup_solver.game.places import Place

FURTHEST = 100


def distance(start: Place, end: Place) -> int:
    if start.kind == end.kind == "hex":
        return hex_distance(start, end)
    steps = (
        (start.area == end.area, 1),
        (start.country == end.country, 3),
        (start.theater != end.theater, 80),
    )
    rough = next((far for applies, far in steps if applies), 10 if start.front == end.front else 30)
    # An area without a hex map has no limits, so it is a better goal than a city or hex in it.
    return rough + (end.kind in ("city", "stated"))


def distances_to(board: Board, starts: int, classes: Sequence[int]) -> list[int]:
    """For each class, the least distance to it from any of some spots."""
    hexes, start = board.kind_masks["hex"], next(board.spots_in(starts))
    result = []
    for mask in classes:
        ends = list(board.spots_in(mask & ~hexes))
        if mask & hexes and not starts & hexes:
            ends.append(next(board.spots_in(mask & hexes)))
        result.append(min((distance(start, end) for end in ends), default=FURTHEST))
    waiting = [index for index, mask in enumerate(classes) if mask & hexes]
    for radius, disc in enumerate(board.rings(starts)):
        for index in [index for index in waiting if classes[index] & disc]:
            result[index] = min(result[index], radius)
            waiting.remove(index)
        if not waiting:
            break
    return result
