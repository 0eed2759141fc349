"""Draws spots by the weights of `constraints/tables/plausibility.toml`, for units that no habit places."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import accumulate, islice, pairwise

from setup_solver.game.board import hex_distance
from setup_solver.game.places import bits_of
from setup_solver.tactics.habits.muster import AIR, AIRBASE, ARMOR, NAVAL, Hand, Muster, draw
from setup_solver.tactics.habits.stance import Stance
from setup_solver.tactics.habits.survey import Survey

_FURTHEST_PULL = 9
_TRIES = 6
# Keeps every spot possible, whatever a scenario sets the weights to.
_LEAST_WEIGHT = 1e-4
# A Commonwealth country guards its own home, so others seldom do.
_AS_A_GUEST = 0.15


def section_of(role: str) -> str:
    """The table of weights for a role."""
    return {ARMOR: "armor", AIR: "air", AIRBASE: "air", NAVAL: "naval"}.get(role, "ground")


class PlacementWeights:
    def __init__(self, survey: Survey, stance_of: Callable[[str], Stance]) -> None:
        self._survey, self._stance_of = survey, stance_of
        self._hosts = {
            name for name, each in survey.scenario.nations.items() if each.status == "commonwealth"
        }
        self.of: Callable[[str, str, int], dict[int, float]] = cache(self._spot_weights)
        self._pulls: Callable[[str, str], dict[int, float]] = cache(self._border_pulls)
        self._running: Callable[[str, str, int], tuple[list[int], list[float]]] = cache(self._running_totals)

    def _border_pulls(self, nation: str, section: str) -> dict[int, float]:
        survey, stance = self._survey, self._stance_of(nation)
        weights, pulls = survey.weights[section], defaultdict[int, float](float)
        facings = stance.facings if "border" in weights else []
        # The fronts of the war are weighed against each other; a scenario's own percentages stand as given.
        stated = nation in survey.scenario.plausibility.get("enemies", {})
        whole = 100 if stated else max((facing.percent for facing in facings), default=100)
        for facing in facings:
            full = weights["border"] * (facing.percent / whole) ** (weights["focus"] + (not stated))
            for gap, (inner, disc) in enumerate(
                pairwise(islice(survey.board.rings(facing.beyond), _FURTHEST_PULL))
            ):
                pull = full * (weights["falloff"] / 100) ** max(gap + 1 - weights.get("reach", 1), 0)
                for bit in bits_of(disc & ~inner & stance.land) if pull > _LEAST_WEIGHT else ():
                    pulls[bit] = max(pulls[bit], pull)
        return pulls

    def _spot_weights(self, nation: str, role: str, mask: int) -> dict[int, float]:
        survey, section = self._survey, section_of(role)
        weights, spots = survey.weights[section], survey.board.spots
        pulls = self._pulls(nation, section) if mask & survey.hexes else {}
        favorites = survey.fleet_bases if role == NAVAL else survey.strongholds
        favored = weights["fleet_base" if role == NAVAL else "stronghold"] / 100
        spread = weights.get("anywhere", 0) / max(survey.atlas.territory(nation).certain.bit_count(), 1)
        remote, result = weights.get("remote", 100) / 100, {}
        for bit in bits_of(mask):
            spot = spots[bit]
            if spot.kind == "hex":
                pull = pulls.get(bit, 0)
                if pull and remote != 1 and not spot.mask & survey.settled:
                    pull *= remote
                weight = spread + pull + favored * favorites.get(bit, 0)
                if spot.air_bases:
                    weight += weights["port"] if spot.ports else weights.get("city", 0)
            elif spot.kind in ("city", "stated"):
                weight = 0
            else:
                weight = weights["off_board"] * favorites.get(bit, weights["unlisted"]) / 100
                weight *= _AS_A_GUEST if spot.country != nation and spot.country in self._hosts else 1
            result[bit] = weight + _LEAST_WEIGHT
        return result

    def _running_totals(self, nation: str, role: str, mask: int) -> tuple[list[int], list[float]]:
        weights = self.of(nation, role, mask)
        return list(weights), list(accumulate(weights.values()))

    def share(self, nation: str, role: str, mask: int) -> float:
        return self._running(nation, role, mask)[1][-1]

    def scatter(self, muster: Muster, hand: Hand, within: int = -1) -> None:
        """Place what is left of a lot on any of these spots that is open to it and has room."""
        if not (hand.left and (mask := hand.spots & within)):
            return
        random, settings = muster.random, self._survey.weights[section_of(hand.role)]
        bits, running = self._running(muster.nation, hand.role, mask)
        batch, stacking = max(settings.get("batch", 1), 1), settings.get("stacking", 100) / 100
        misses = 0
        while hand.left and misses < _TRIES:
            bit = bits[bisect(running, random.random() * running[-1], hi=len(bits) - 1)]
            crowded = (
                stacking < 1
                and (muster.occupied & self._survey.hexes) >> bit & 1
                and random.random() >= stacking
            )
            wanted = random.randint((batch + 1) // 2, batch) if batch > 1 else 1
            misses = 0 if not crowded and muster.put(hand, bit, wanted) else misses + 1
        free = dict(self.of(muster.nation, hand.role, mask)) if hand.left else {}
        while hand.left and free:
            if not muster.put(hand, bit := draw(random, free), batch):
                del free[bit]

    def round_a_rally(self, muster: Muster, mask: int) -> dict[int, float]:
        """Armor's weights for some hexes, falling away from one that is drawn from among them."""
        weights, spots = self.of(muster.nation, ARMOR, mask), self._survey.board.spots
        rally, kept = spots[draw(muster.random, weights)], self._survey.weights["armor"]["together"] / 100
        return {bit: each * kept ** hex_distance(rally, spots[bit]) + 1e-12 for bit, each in weights.items()}
