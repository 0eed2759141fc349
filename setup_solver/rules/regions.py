"""Works out where a selection's places are, under a scenario's control."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import attrgetter, or_

from setup_solver.game.board import Board
from setup_solver.game.geography import adjoining, terrain_mask
from setup_solver.game.nations import NON_NATIONAL_CONTROLLERS
from setup_solver.game.places import NOWHERE, Region
from setup_solver.game.rule import Border, Near, Selection
from setup_solver.game.scenario import Scenario

_PLACE_KEYS = attrgetter(
    *("places", "areas", "fronts", "near", "border"),
    *("controlled_by", "except_places", "terrain", "except_terrain", "outside", "theater"),
)


class Atlas:
    """Regions of one board under one scenario's control, each worked out once."""

    def __init__(self, scenario: Scenario, board: Board) -> None:
        self.scenario, self.board = scenario, board
        self._controlled: dict[tuple[str, ...], Region] = {}
        self._zones: dict[Near, Region] = {}
        self._areas_by_controller: dict[str, list[str]] = {}
        self._hex_control = {}
        self._regions: dict[object, Region] = {}
        self._territories: dict[str, Region] = {}
        for name, controller in scenario.control.items():
            if name in board.area_masks:
                self._areas_by_controller.setdefault(controller, []).append(name)
            else:
                self._hex_control[name] = controller

    def controlled(self, controllers: tuple[str, ...]) -> Region:
        if controllers not in self._controlled:
            areas = {area for each in controllers for area in self._areas_by_controller.get(each, ())}
            held = [name for name, each in self._hex_control.items() if each in controllers]
            lost = [name for name, each in self._hex_control.items() if each not in controllers]
            self._controlled[controllers] = self._without(
                self.board.region(held, areas), self.board.region(lost)
            )
        return self._controlled[controllers]

    @staticmethod
    def _without(region: Region, other: Region) -> Region:
        return region.without(other) if region.possible & other.possible else region

    def free_homeland(self, name: str) -> Region:
        """The part of a minor country that no major power has taken."""
        home = self.board.region(self.scenario.nations[name].home)
        return home.intersection(self.controlled(NON_NATIONAL_CONTROLLERS))

    def territory(self, name: str) -> Region:
        """Where a nation may set up."""
        if name not in self._territories:
            self._territories[name] = self._territory(name)
        return self._territories[name]

    def _territory(self, name: str) -> Region:
        nation = self.scenario.nations[name]
        if nation.home:
            free = self.free_homeland(name)
            region = free if free.certain else self.board.region(nation.home)
        else:
            region = self.controlled((nation.patron or name,))
        for place, controller in nation.guest_in:
            hosts = self.controlled((controller, nation.patron or name))
            region = region.union(self.board.region([place]).intersection(hosts))
        return region

    def side_of(self, name: str) -> str:
        """A minor country is on the side that the scenario marks on its homeland."""
        nation, board = self.scenario.nations[name], self.board
        areas = (area for home in nation.home for area in board.countries.get(home, [home]))
        marks = (self.scenario.control.get(area) for area in areas)
        sides = [each for each in marks if each in NON_NATIONAL_CONTROLLERS]
        # A border area that is left unmarked does not keep its country neutral.
        return min(sides, key="neutral".__eq__, default=None) or nation.side

    def of_terrain(self, words: Iterable[str]) -> Region:
        mask = reduce(or_, (terrain_mask(self.board, self.scenario.terrain, word) for word in words))
        return Region(mask, mask, False)

    def _adjoining(self, region: Region) -> Region:
        masks = (adjoining(self.board, self.scenario.terrain, mask) for mask in region[:2])
        return Region(next(masks), next(masks), False)

    def around(self, region: Region) -> Region:
        """The hexes outside a region from which a zone of control reaches into it."""
        return self._adjoining(region).without(region)

    def _border(self, border: Border) -> Region:
        own, other = self.board.region(border.of), self.board.region(border.facing)
        facing = other.intersection(self.board.near(own, 1))
        return own.intersection(self.around(facing))

    def _zone(self, near: Near) -> Region:
        if near not in self._zones:
            anchors = self.board.region(near.places)
            if near.controlled_by:
                anchors = anchors.intersection(self.controlled(near.controlled_by))
            self._zones[near] = self.board.near(anchors, near.within)
        return self._zones[near]

    def region(self, chosen: Selection, nations: Iterable[str]) -> Region:
        owners = tuple(nations) if chosen.own_territory else None
        key = (*_PLACE_KEYS(chosen), owners)
        if key not in self._regions:
            self._regions[key] = self._region(chosen, owners or ())
        return self._regions[key]

    def _region(self, chosen: Selection, nations: Iterable[str]) -> Region:
        board = self.board
        parts = [*map(self._zone, chosen.near), *map(self._border, chosen.border)]
        if chosen.places or chosen.areas:
            parts.append(board.region(chosen.places, chosen.areas))
        if chosen.fronts:
            parts.append(board.fronts(chosen.fronts))
        if chosen.own_territory:
            parts += [NOWHERE, *map(self.territory, nations)]
        region = reduce(Region.union, parts) if parts else board.everywhere
        if chosen.controlled_by:
            region = region.intersection(self.controlled(chosen.controlled_by))
        if chosen.except_places:
            region = self._without(region, board.region(chosen.except_places))
        if chosen.terrain:
            region = region.intersection(self.of_terrain(chosen.terrain))
        if chosen.except_terrain:
            region = region.without(self.of_terrain(chosen.except_terrain))
        if chosen.outside:
            region = board.everywhere.without(region)
        return region.intersection(board.theater(chosen.theater)) if chosen.theater else region
