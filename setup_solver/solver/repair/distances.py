"""How far a counter must go: in hexes on the European board, and by rough steps elsewhere."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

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


def _first_to_reach(discs: Sequence[int], mask: int) -> int:
    return bisect_left(discs, 1, key=mask.__and__)


class Distances:
    """For each of some classes of spots, the least distance to it from any of some spots."""

    def __init__(self, board: Board, classes: Sequence[int]) -> None:
        self._board, self._classes, self._hexes = board, classes, board.kind_masks["hex"]
        self._by_mask: dict[int, list[int]] = {}
        self._by_area: dict[object, list[int]] = {}

    def from_spots(self, starts: int) -> list[int]:
        if starts not in self._by_mask:
            self._by_mask[starts] = self._measured(starts)
        return self._by_mask[starts]

    def _measured(self, starts: int) -> list[int]:
        result = list(self._rough(next(self._board.spots_in(starts)), bool(starts & self._hexes)))
        discs = list(self._board.rings(starts))
        for index, mask in enumerate(self._classes):
            if discs and mask & discs[-1]:
                result[index] = min(result[index], _first_to_reach(discs, mask))
        return result

    def _rough(self, start: Place, from_hexes: bool) -> list[int]:
        """The distances that are not counted in hexes. They are the same from all of an area."""
        key = from_hexes, start.area, start.country, start.theater, start.front
        if key not in self._by_area:
            self._by_area[key] = [
                min((distance(start, end) for end in self._rough_ends(mask, from_hexes)), default=FURTHEST)
                for mask in self._classes
            ]
        return self._by_area[key]

    def _rough_ends(self, mask: int, from_hexes: bool) -> Iterator[Place]:
        yield from self._board.spots_in(mask & ~self._hexes)
        if mask & self._hexes and not from_hexes:
            yield next(self._board.spots_in(mask & self._hexes))
