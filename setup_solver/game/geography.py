"""Sets of spots that follow from the terrain: islands, inland hexes, borders and zones of control."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from setup_solver.game.board import Board
from setup_solver.game.terrain import Terrain

# The one-hex areas of the other two fronts, Singapore and Hong Kong, lie on the mainland's coast.
_OCEAN_FRONT = "Pacific"


@lru_cache(maxsize=32)
def terrain_mask(board: Board, terrain: Terrain, word: str) -> int:
    """The spots of one of `game.rule.TERRAINS`."""
    if word == "island":
        return _islands(board, terrain)
    if word == "landlocked":
        shores = {one for (one, _), kind in terrain.sides.items() if kind in ("water", "strait")}
        return board.inland_mask & ~board.mask_of(shores) & ~board.port_mask
    return board.mask_of(name for name, ground in terrain.grounds.items() if ground.kind == word)


def _islands(board: Board, terrain: Terrain) -> int:
    """One-hex islands, on either board."""
    hexes = board.kind_masks["hex"]
    wet = Counter(one for (one, _), kind in terrain.sides.items() if kind == "water")
    cut_off = (
        name
        for name, sides in wet.items()
        if name in board.places and board.beside(board.places[name].mask).bit_count() == sides
    )
    oceanic = board.kind_masks["site"] & board.fronts([_OCEAN_FRONT]).certain
    return hexes & ~board.beside(hexes) | board.mask_of(cut_off) | oceanic


def adjoining(board: Board, terrain: Terrain, mask: int) -> int:
    """The hexes that touch the mask's over land, and from which a zone of control therefore reaches them."""
    hexes = board.spots_in(mask & board.kind_masks["hex"])
    return board.mask_of(name for spot in hexes for name in terrain.zone_of_control(spot.name))
