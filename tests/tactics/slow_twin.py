"""The first-turn model written the obvious way: every unit is tried in every role.

It shares only the terrain, the forts and the model's figures with the code that it tests.
"""

from fractions import Fraction
from itertools import product

from setup_solver.tactics.forts import fortified_sides


class Twin:
    """Germany attacks one defender. `land` is where it may go, and `theirs` the defender's part of that."""

    def __init__(self, scenario, setup, defender, land, theirs, surprise=False, axis=()):
        self.terrain, self.model, self.forts = scenario.terrain, scenario.combat, fortified_sides(scenario)
        self.land, self.theirs, self.surprise, self.axis = land, theirs, surprise, set(axis)
        counters = [each for each in setup.placements for _ in range(each.counters)]
        ours = [each for each in counters if each.nation == "Germany"]
        self.units = [each for each in ours if each.unit.type in ("armor", "infantry")]
        self.air = [each.place for each in ours if each.unit.type == "AAF"]
        self.others = [each for each in counters if each.nation != "Germany" and each.unit.branch == "ground"]
        self.cover = [each.place for each in counters if (each.nation, each.unit.type) == (defender, "AAF")]
        self.defended = {each.place for each in self.others if each.nation == defender}
        self.enemy_armor = {
            each.place for each in self.others if (each.nation, each.unit.type) == (defender, "armor")
        }
        self.blocked = {each.place for each in self.others}
        self.speed = [scenario.nations["Germany"].movement(each.unit, "European") for each in self.units]
        self.reach = [
            self.moves(each.place, speed) for each, speed in zip(self.units, self.speed, strict=True)
        ]

    def touching(self, name):
        return [each for each in self.terrain.neighbors(name) if self.terrain.side(name, each) != "water"]

    def toll(self, name, broken):
        tolls = [0]
        for armor in self.enemy_armor - {broken}:
            if name in self.touching(armor) and self.terrain.side(name, armor) != "strait":
                if broken or not self.surprise:
                    tolls.append(self.model.zoc_cost)
                elif not self.axis & set(self.terrain.neighbors(armor)):
                    tolls.append(self.model.surprise_zoc_cost)
        return max(tolls)

    def moves(self, start, allowance, broken=None):
        spent, waiting = {start: 0}, [start]
        while waiting:
            here = waiting.pop()
            for there in self.touching(here):
                kind = self.terrain.ground(there).kind
                if there not in self.land or there in self.blocked or kind == "qattara":
                    continue
                entering = self.model.clear_cost if kind == "clear" else self.model.rough_cost
                cost = spent[here] + self.toll(here, broken) + entering
                if (cost <= allowance or here == start) and cost < spent.get(there, 999):
                    spent[there] = cost
                    waiting.append(there)
        return set(spent)

    def defense(self, target, hexes, with_armor):
        model, ground = self.model, self.terrain.ground(target)
        prices = {"river": model.river_bonus, "strait": model.strait_bonus}
        prices |= {"fortification": model.fortification_bonus, "fortress": model.fortress_bonus}
        sides = [
            prices.get(self.terrain.side(target, each), 0) + prices.get(self.forts.get((target, each)), 0)
            for each in hexes
        ]
        multiplier = model.defense_multiplier + min(sides) + model.fortress_hex_bonus * ground.fortress
        multiplier += model.rough_bonus * (ground.kind != "clear")
        row, total = self.terrain.hexes[target], 0
        there = row.country in ("Russia", "Estonia", "Latvia", "Lithuania") or row.area.endswith(" Poland")
        for each in self.others:
            if each.place == target:
                unready = self.surprise and with_armor and there and not ground.objective
                total += each.unit.factor * (multiplier - (unready and each.unit.type == "infantry"))
        return total

    def lineups(self, target, reaches):
        """Every way of putting some of the units, given by index with their reach, next to the target."""
        options = [
            [None, *(each for each in self.touching(target) if each in reach)] for reach in reaches.values()
        ]
        for choice in product(*options):
            hexes = [each for each in choice if each]
            if hexes and max(map(hexes.count, hexes)) <= self.model.units_per_hex:
                yield {index: name for index, name in zip(reaches, choice, strict=True) if name}

    def in_range(self, bases, target):
        return [each for each in bases if self.terrain.distance(each, target) <= self.model.air_range]

    def odds(self, target, lineup, air, cover, regular_combat=True):
        ground = sum(self.units[index].unit.factor for index in lineup)
        support = min(max(air - cover, 0), self.model.air_support * ground)
        with_armor = regular_combat and self.has_armor(lineup)
        return Fraction(ground + support, self.defense(target, lineup.values(), with_armor))

    def has_armor(self, lineup):
        return any(self.units[index].unit.type == "armor" for index in lineup)

    def direct(self, target):
        air, cover = len(self.in_range(self.air, target)), len(self.in_range(self.cover, target))
        lineups = self.lineups(target, dict(enumerate(self.reach)))
        return max((self.odds(target, each, air, cover) for each in lineups), default=None)

    def breakthroughs(self, name, target):
        """Each lineup that breaks through, with the AAF of both sides that are then left for the target."""
        later_air, later_cover = self.in_range(self.air, target), self.in_range(self.cover, target)
        if name not in self.defended:
            for index, unit in enumerate(self.units):
                for start in (
                    self.reach[index] & set(self.touching(name)) if unit.unit.type == "armor" else ()
                ):
                    yield {index: start}, len(later_air), len(later_cover)
            return
        air = sorted(self.in_range(self.air, name), key=later_air.__contains__)
        cover = sorted(self.in_range(self.cover, name), key=later_cover.__contains__)
        enough = Fraction(self.model.breakthrough_percent, 100)
        for lineup in filter(self.has_armor, self.lineups(name, dict(enumerate(self.reach)))):
            for sent in range(len(air) + 1):
                if self.odds(name, lineup, sent, len(cover)) >= enough:
                    spent = sum(each in later_air for each in air[:sent])
                    drawn = sum(each in later_cover for each in cover[:sent])
                    yield lineup, len(later_air) - spent, len(later_cover) - drawn

    def exploitation(self, target):
        """For an empty target, 1 if exploiting armor gets into it."""
        found = []
        empty = {name for name in self.theirs - self.blocked if self.terrain.ground(name).kind != "qattara"}
        for name in (self.defended | empty) - {target}:
            if self.terrain.distance(name, target) > 8:
                continue
            slowed = self.model.rough_exploitation_cost * (self.terrain.ground(name).kind != "clear")
            outcomes = set()
            for lineup, air, cover in self.breakthroughs(name, target):
                near = {each for start in lineup.values() for each in (start, *self.touching(start))}
                idle = [index for index, each in enumerate(self.units) if each.unit.type == "armor"]
                idle = tuple(index for index in idle if index not in lineup and self.reach[index] & near)
                outcomes.add((idle, air, cover))
            speeds = {self.speed[index] for idle, _, _ in outcomes for index in idle}
            moves = {speed: self.moves(name, speed - slowed, broken=name) for speed in speeds}
            for idle, air, cover in outcomes:
                reaches = {index: moves[self.speed[index]] for index in idle}
                if target not in self.blocked:
                    found += [1 for each in reaches.values() if target in each]
                    continue
                found += [
                    self.odds(target, each, air, cover, False) for each in self.lineups(target, reaches)
                ]
        return max(found, default=None)
