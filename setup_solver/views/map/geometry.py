"""Where things are on the page. Hexes are pointy-topped, and each row starts half a hex further right."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from setup_solver.game.board import Board
from setup_solver.game.places import Place

HEX_WIDTH, ROW_HEIGHT, HEX_RADIUS = 64, 56, 37
_CORNERS = ((0, -37), (32, -19), (32, 19), (0, 37), (-32, 19), (-32, -19))
# The row and column steps across the side that follows each corner, clockwise.
_NEIGHBORS = ((-1, 1), (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0))
_SMALLEST_WINDOW = (16 * HEX_WIDTH, 10 * ROW_HEIGHT)

Grid = Mapping[tuple[int, int], Place]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def steps(self) -> str:
        return f"M{self.left} {self.top}h{self.width}v{self.height}h{-self.width}z"

    @property
    def view_box(self) -> str:
        return " ".join(map(str, self))

    def grown(self, by: int) -> Box:
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def hexes_of(board: Board) -> list[Place]:
    return [spot for spot in board.spots.values() if spot.kind == "hex"]


def grid_of(hexes: Iterable[Place]) -> Grid:
    return {(each.row, each.column): each for each in hexes}


def center(place: Place) -> tuple[int, int]:
    return place.column * HEX_WIDTH + place.row * HEX_WIDTH // 2, place.row * ROW_HEIGHT


def hex_steps(place: Place) -> str:
    x, y = center(place)
    return f"M{x} {y - HEX_RADIUS}l32 18v38l-32 18l-32-18v-38z"


def sides(place: Place, grid: Grid) -> Iterator[tuple[int, Place | None]]:
    """Each side of a hex by number, with the hex across it."""
    for side, (rows, columns) in enumerate(_NEIGHBORS):
        yield side, grid.get((place.row + rows, place.column + columns))


def side_steps(place: Place, side: int, size: float = 1) -> str:
    x, y = center(place)
    ends = (_CORNERS[side], _CORNERS[(side + 1) % 6])
    return "M" + "L".join(f"{x + dx * size:.0f} {y + dy * size:.0f}" for dx, dy in ends)


def outline(hexes: Collection[Place], size: float = 1) -> str:
    """The edge of a set of hexes; with a size below 1, a little inside it."""
    grid = grid_of(hexes)
    return "".join(
        side_steps(each, side, size) for each in hexes for side, other in sides(each, grid) if not other
    )


def bounds(hexes: Iterable[Place]) -> Box:
    xs, ys = zip(*map(center, hexes), strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).grown(HEX_WIDTH * 3 // 4)


def window_on(hexes: Collection[Place], whole: Box) -> Box:
    """The part of the map that shows these hexes with some ground around them."""
    wanted = bounds(hexes).grown(2 * HEX_WIDTH)
    width = min(max(wanted.width, _SMALLEST_WINDOW[0]), whole.width)
    height = min(max(wanted.height, _SMALLEST_WINDOW[1]), whole.height)
    left = min(max(wanted.left + (wanted.width - width) // 2, whole.left), whole.right - width)
    top = min(max(wanted.top + (wanted.height - height) // 2, whole.top), whole.bottom - height)
    return Box(left, top, width, height)
