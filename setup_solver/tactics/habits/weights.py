"""Chooses spots as a player might, by the weights of `constraints/tables/plausibility.toml`."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from setup_solver.game.board import hex_distance
from setup_solver.game.places import Region, bits_of
from setup_solver.game.plausibility import plausibility_weights
from setup_solver.game.units import Unit
from setup_solver.rules.ruleset import Ruleset
from setup_solver.solver.model.dealing import Deal
from setup_solver.solver.model.supply import Kind

_FURTHEST_PULL = 9
_TRIES = 6
# Keeps every spot possible, whatever a scenario sets the weights to.
_LEAST_WEIGHT = 1e-4
_NEAR_A_CITY = 2
# A Commonwealth country guards its own home, so others seldom do.
_AS_A_GUEST = 0.15


class Odds(NamedTuple):
    """Spots, their running total of weight, and those that are held before any other."""

    bits: list[int]
    running: list[float]
    first: list[int]


def _role(unit: Unit) -> str:
    return (
        "armor" if unit.type == "armor" else {"base": "air", "warfare": "naval"}.get(unit.branch, unit.branch)
    )


class PlacementWeights:
    def __init__(self, ruleset: Ruleset, uniform: bool = False) -> None:
        self._atlas, self._board, self._uniform = ruleset.atlas, ruleset.board, uniform
        self._weights = plausibility_weights(ruleset.scenario.plausibility)
        self._strongholds = self._by_spot(self._weights["strongholds"])
        self._fleet_bases = self._by_spot(self._weights["fleet_bases"])
        self._hosts = {
            name for name, each in ruleset.scenario.nations.items() if each.status == "commonwealth"
        }
        cities = sum(self._board.base_masks.values())
        self._settled = self._board.near(Region(cities, cities), _NEAR_A_CITY).certain
        self._held = sum(
            1 << bit for bit, percent in self._strongholds.items() if percent >= 100 and bit >= 0
        )
        self.odds: Callable[[str, str, int, int | None], Odds] = cache(self._odds)
        self._pulls: Callable[[str, str], dict[int, float]] = cache(self._border_pulls)
        self._distances: Callable[[str], list[tuple[int, list[list[int]]]]] = cache(self._enemy_rings)
        self._territory: Callable[[str], int] = cache(lambda name: self._atlas.territory(name).certain)

    def _by_spot(self, percents: Mapping[str, int]) -> dict[int, int]:
        places = ((self._board.find(name), percent) for name, percent in percents.items())
        return {place.bit: percent for place, percent in places if place}

    def _enemy_rings(self, nation: str) -> list[tuple[int, list[list[int]]]]:
        """For each enemy, its percentage and the nation's hexes at 1, 2, 3... hexes from its land."""
        board, own, result = self._board, self._territory(nation), []
        for enemy, percent in self._weights["enemies"].get(nation, {}).items():
            name = board.standard_spelling(enemy)
            land = board.region([name]).certain if name else 0
            discs = [
                disc & own for _, disc in zip(range(_FURTHEST_PULL), board.rings(land & ~own), strict=False)
            ]
            result.append((percent, [list(bits_of(b & ~a)) for a, b in pairwise(discs)]))
        return result

    def _border_pulls(self, nation: str, role: str) -> dict[int, float]:
        weights, pulls = self._weights[role], defaultdict[int, float](float)
        for percent, rings in self._distances(nation) if "border" in weights else ():
            for gap, bits in enumerate(rings):
                beyond = max(gap + 1 - weights.get("reach", 1), 0)
                pull = (
                    weights["border"]
                    * (percent / 100) ** weights["focus"]
                    * (weights["falloff"] / 100) ** beyond
                )
                for bit in bits:
                    pulls[bit] = max(pulls[bit], pull)
        return pulls

    def _spot_weights(self, nation: str, role: str, bits: list[int]) -> list[float]:
        weights, spots, pulls = self._weights[role], self._board.spots, self._pulls(nation, role)
        favorites = self._fleet_bases if role == "naval" else self._strongholds
        favored = weights["fleet_base" if role == "naval" else "stronghold"] / 100
        spread = weights.get("anywhere", 0) / max(self._territory(nation).bit_count(), 1)
        remote, result = weights.get("remote", 100) / 100, []
        for bit in bits:
            spot = spots[bit]
            if spot.kind == "hex":
                pull = pulls.get(bit, 0)
                if pull and remote != 1 and not spot.mask & self._settled:
                    pull *= remote
                weight = spread + pull + favored * favorites.get(bit, 0)
                if spot.air_bases:
                    weight += weights["port"] if spot.ports else weights.get("city", 0)
            elif spot.kind in ("city", "stated"):
                weight = 0
            else:
                weight = weights["off_board"] * favorites.get(bit, weights["unlisted"]) / 100
                weight *= _AS_A_GUEST if spot.country != nation and spot.country in self._hosts else 1
            result.append(weight + _LEAST_WEIGHT)
        return result

    def _odds(self, nation: str, role: str, mask: int, rally: int | None) -> Odds:
        bits, spots = list(bits_of(mask)), self._board.spots
        if self._uniform:
            return Odds(bits, list(range(1, len(bits) + 1)), [])
        if rally is None:
            weights = self._spot_weights(nation, role, bits)
        else:
            plain = self.odds(nation, role, mask, None).running
            kept, point = self._weights["armor"]["together"] / 100, spots[rally]
            weights = [
                (b - a) * (kept ** hex_distance(point, spots[bit]) if spots[bit].row >= 0 else 1) + 1e-12
                for bit, a, b in zip(bits, [0, *plain], plain, strict=False)
            ]
        return Odds(bits, list(accumulate(weights)), self.held_spots(mask) if role == "ground" else [])

    def held_spots(self, mask: int) -> list[int]:
        """The spots among these, such as a capital, that a player would not leave empty."""
        held = () if self._uniform else bits_of(mask & self._held)
        return sorted(held, key=self._strongholds.__getitem__, reverse=True)

    def share(self, kind: Kind, mask: int) -> float:
        """The whole weight of some spots for a kind of counter."""
        return self.odds(kind[0], _role(kind[1]), mask, None).running[-1]

    def rally_point(self, kind: Kind, mask: int, random: Random) -> int | None:
        """The hex round which a nation's armor gathers."""
        hexes = mask & self._board.kind_masks["hex"]
        if self._uniform or kind[1].type != "armor" or not hexes:
            return None
        bits, running, _ = self.odds(kind[0], "armor", hexes, None)
        return random.choices(bits, cum_weights=running)[0]

    def scatter(
        self, deal: Deal, kind: Kind, mask: int, count: int, random: Random, rally: int | None
    ) -> int:
        """Place counters on spots of the mask that have room. Returns how many found none."""
        if count <= 0 or not mask:
            return max(count, 0)
        role = _role(kind[1])
        odds = self.odds(kind[0], role, mask, rally if role == "armor" else None)
        weights = {} if self._uniform else self._weights[role]
        batch, stacking = weights.get("batch", 1), weights.get("stacking", 100) / 100
        for bit in odds.first:
            if count and not deal.is_occupied(kind, bit) and deal.room_for(kind, bit):
                deal.put(kind, bit)
                count -= 1
        if kind[1].type == "NAS" and not self._uniform:
            count = self._board_carriers(deal, kind, mask, count)
        while count:
            wanted = min(count, random.randint((batch + 1) // 2, batch) if batch > 1 else 1)
            spot = self._draw(deal, kind, odds, stacking, random)
            if spot is None:
                break
            fitting = deal.room_for(kind, spot, wanted) if wanted > 1 else 1
            deal.put(kind, spot, fitting)
            count -= fitting
        return count

    @staticmethod
    def _board_carriers(deal: Deal, kind: Kind, mask: int, count: int) -> int:
        for ((nation, ship), bit), ships in list(deal.placed.items()):
            if nation == kind[0] and ship.matches("carrier") and mask >> bit & 1:
                aboard = deal.room_for(kind, bit, min(count, ship.factor * ships))
                deal.put(kind, bit, aboard)
                count -= aboard
        return count

    @staticmethod
    def _draw(deal: Deal, kind: Kind, odds: Odds, stacking: float, random: Random) -> int | None:
        bits, running, _ = odds
        for _ in range(_TRIES):
            bit = bits[bisect(running, random.random() * running[-1], hi=len(bits) - 1)]
            if deal.room_for(kind, bit) and (random.random() < stacking or not deal.is_occupied(kind, bit)):
                return bit
        free = [
            (bit, b - a + 1e-15)
            for bit, a, b in zip(bits, [0, *running], running, strict=False)
            if deal.room_for(kind, bit)
        ]
        return random.choices(*zip(*free, strict=True))[0] if free else None
