"""The part of the map to show first for a nation."""

from __future__ import annotations

from setup_solver.api.workbench.names import playing_nations
from setup_solver.game.board import hex_distance
from setup_solver.game.places import Region
from setup_solver.game.scenario import Scenario
from setup_solver.rules.regions import Atlas
from setup_solver.tactics.war import War

_FRONTIER_DEPTH, _RADIUS_SHOWN = 2, 5


def homes_of(scenario: Scenario) -> dict[str, list[str]]:
    atlas, war = Atlas(scenario, scenario.board), War(scenario)
    return {nation: _home(atlas, war, nation) for nation in playing_nations(scenario)}


def _home(atlas: Atlas, war: War, nation: str) -> list[str]:
    """Its own country, or else wherever it may set up."""
    board, own = atlas.board, atlas.scenario.nations[nation]
    territory = atlas.territory(nation).certain
    country = board.region([nation] if nation in board.countries else []).certain
    home = territory & country & board.theater(own.theater).certain
    guest = board.region(place for place, _ in own.guest_in).certain & territory
    foreign = board.kind_masks["hex"] & ~territory
    fronts = (each for each in war.fronts_of(nation) if each.hexes & home)
    front = max(fronts, key=lambda each: (each.active, each.hexes.bit_count()), default=None)
    edge = front.hexes if front else board.near(Region(foreign, foreign), _FRONTIER_DEPTH).certain
    # Russia is too large to show whole, and Britain too scattered: keep to the middle of the main front.
    if frontier := list(board.spots_in(home & edge)):
        middle = min(frontier, key=lambda one: sum(hex_distance(one, other) for other in frontier))
        home &= board.near(Region(middle.mask, middle.mask), _RADIUS_SHOWN).certain
    return [spot.name for spot in board.spots_in(home or guest or territory)]
