"""A synthetic scenario: copies of a real one side by side, each with its own places, nations and rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from setup_solver.game.board import Board
from setup_solver.game.forces import Forces
from setup_solver.game.maps import AreaRow, HexRow, hex_coordinates
from setup_solver.game.nations import NON_NATIONAL_CONTROLLERS, Nation
from setup_solver.game.plausibility import plausibility_weights
from setup_solver.game.rule import Limit, Near, Rule, Selection
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit
from setup_solver.rules.compile import nations_with_forces

# Columns of open sea between two copies: wider than any distance in a rule.
_SEA = 10


class _Copy:
    """Renames a scenario's parts for one copy. The first copy keeps the real names."""

    def __init__(self, original: Scenario, index: int) -> None:
        self.original, self._suffix = original, f" {index + 1}" if index else ""
        board = original.board
        self._shift = index * (max(spot.column for spot in board.spots.values()) + _SEA)
        self._countries = {spot.area: spot.country for spot in board.spots.values()}
        self._ships = {ship.name for nation in original.nations.values() for ship in nation.ships}

    def name(self, name: str) -> str:
        if located := hex_coordinates(name):
            return f"{name.rstrip('0123456789')}{located[1] + self._shift}"
        return name if name in ("", *NON_NATIONAL_CONTROLLERS) else name + self._suffix

    def names(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self.name, names))

    def places(self, names: Iterable[str]) -> tuple[str, ...]:
        """A board knows a group of countries only by its real name, so a copy lists the members."""
        groups = self.original.board.countries
        members = (
            [self._countries[area] for area in groups[name]] if name in groups else [name] for name in names
        )
        return self.names(dict.fromkeys(name for each in members for name in each))

    def hex(self, row: HexRow) -> HexRow:
        single = self.names((row.name, row.area, row.country, row.front))
        bases = self.names(row.cities), self.names(row.ports)
        return HexRow._make((*single, *bases, row.air_bases, row.source, self.name(row.alternative)))

    def area(self, row: AreaRow) -> AreaRow:
        name, country, controller, front = self.names((row.name, row.country, row.controller, row.front))
        places = self.names(row.places)
        return row._replace(name=name, country=country, controller=controller, front=front, places=places)

    def unit(self, unit: Unit) -> Unit:
        return unit._replace(name=self.name(unit.name))

    def units(self, units: Mapping[Unit, int]) -> dict[Unit, int]:
        return {self.unit(unit): count for unit, count in units.items()}

    def forces(self, forces: Forces) -> Forces:
        return replace(
            forces,
            at_start=self.units(forces.at_start),
            allowable=self.units(forces.allowable),
            delayed={turn: self.units(units) for turn, units in forces.delayed.items()},
            producible=self.units(forces.producible),
        )

    def nation(self, nation: Nation) -> Nation:
        return replace(
            nation,
            name=self.name(nation.name),
            aliases=self.names(nation.aliases),
            ships=tuple(map(self.unit, nation.ships)),
            home=self.places(nation.home),
            patron=self.name(nation.patron),
            guest_in=tuple((self.name(place), self.name(host)) for place, host in nation.guest_in),
        )

    def _selectors(self, words: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.name(word) if word in self._ships else word for word in words)

    def selection(self, chosen: Selection) -> Selection:
        # "All but Germany" must not take in the other copies' Germanies.
        everyone = nations_with_forces(self.original) if chosen.except_nations else ()
        return replace(
            chosen,
            nations=self.names(chosen.nations or everyone),
            except_nations=self.names(chosen.except_nations),
            units=self._selectors(chosen.units),
            except_units=self._selectors(chosen.except_units),
            places=self.places(chosen.places),
            areas=self.names(chosen.areas),
            fronts=self.names(chosen.fronts),
            near=tuple(
                Near(self.places(each.places), each.within, self.names(each.controlled_by))
                for each in chosen.near
            ),
            controlled_by=self.names(chosen.controlled_by),
            except_places=self.places(chosen.except_places),
        )

    def limit(self, limit: Limit | None) -> Limit | None:
        if limit is None:
            return None
        counts = tuple(replace(each, selection=self.selection(each.selection)) for each in limit.counts)
        return replace(limit, counts=counts, shortfall_of=self.name(limit.shortfall_of))

    def rule(self, rule: Rule) -> Rule:
        return replace(
            rule,
            id=self.name(rule.id),
            selection=self.selection(rule.selection),
            min=self.limit(rule.min),
            max=self.limit(rule.max),
            only_if_any=tuple(
                replace(each, selection=self.selection(each.selection)) for each in rule.only_if_any
            ),
            after=self.name(rule.after),
            waits_for=self.names(rule.waits_for),
            none_if_absent=self.names(rule.none_if_absent),
        )

    def by_place(self, numbers: Mapping[str, int]) -> dict[str, int]:
        return {place: number for name, number in numbers.items() for place in self.places([name])}


def _rules(rule: Rule, copies: list[_Copy]) -> list[Rule]:
    """A rule that names no nation and no place, such as stacking, already covers every copy."""
    chosen = rule.selection
    if any((chosen.nations, chosen.except_nations, chosen.places, chosen.areas, chosen.fronts, chosen.near)):
        return [copy.rule(rule) for copy in copies]
    if extra := rule.room.get("extra"):
        everywhere = {place: more for copy in copies for place, more in copy.by_place(extra).items()}
        return [replace(rule, room={**rule.room, "extra": everywhere})]
    return [rule]


def _plausibility(original: Scenario, copies: list[_Copy]) -> dict[str, Any]:
    weights = plausibility_weights(original.plausibility)
    enemies = {
        copy.name(nation): copy.by_place(faced)
        for copy in copies
        for nation, faced in weights["enemies"].items()
    }
    favorites = {
        section: {copy.name(place): percent for copy in copies for place, percent in weights[section].items()}
        for section in ("strongholds", "fleet_bases")
    }
    return {**weights, "enemies": enemies, **favorites}


def tiled(original: Scenario, size: int) -> Scenario:
    """The copies keep the forces that the end state gives, but not the end state, which is of one game."""
    copies, board = [_Copy(original, index) for index in range(size)], original.board
    return replace(
        original,
        name=f"{original.name} × {size}",
        board=Board(
            (copy.hex(row) for copy in copies for row in board.hex_rows),
            (copy.area(row) for copy in copies for row in board.area_rows),
        ),
        nations={
            copy.name(name): copy.nation(each) for copy in copies for name, each in original.nations.items()
        },
        forces={
            copy.name(name): copy.forces(each) for copy in copies for name, each in original.forces.items()
        },
        control={
            copy.name(name): copy.name(holder) for copy in copies for name, holder in original.control.items()
        },
        rules=tuple(each for rule in original.rules for each in _rules(rule, copies)),
        plausibility=_plausibility(original, copies),
        end_state=None,
        fronts=(),
    )
