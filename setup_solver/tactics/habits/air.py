"""Where air units stand: in range of the fighting, and never unguarded within the enemy's reach."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from setup_solver.game.places import bits_of
from setup_solver.tactics.habits.muster import AIR, AIRBASE, INFANTRY, Hand, Muster, draw
from setup_solver.tactics.habits.stance import Stance

# How much less a base is liked if no ground unit holds it yet, if it would then tie one down as a guard,
# and if it lies on a border that may be attacked.
_UNHELD, _NEEDS_GUARD, _ON_BORDER = 0.3, 0.2, 0.1


def board_carriers(muster: Muster) -> None:
    for ship, bit, number in muster.field.ships[muster.nation]:
        decks = ship.factor * number
        for hand in muster.hands[AIR] if ship.info.carries else ():
            if hand.kind[1].matches(ship.info.carries):
                decks -= muster.put(hand, bit, decks)


class Airfields:
    def __init__(self, stance: Stance) -> None:
        self._stance, self._survey = stance, stance.survey
        self._bases = self._survey.cities & stance.usable
        self._border = 0
        for sector in stance.sectors:
            self._border |= sector.depths[0] * sector.needs_line
        # Airbase counters are kept for later, unless the fighting starts at once.
        self._builds = any(sector.attacks or sector.threatened for sector in stance.sectors)

    def deploy(self, muster: Muster, missions: Sequence[tuple[int, ...]]) -> None:
        """Each group of air takes the next mission: hexes, of which it should reach all or the first."""
        survey, turn = self._survey, 0
        batch, reach = survey.weights["air"]["batch"], survey.scenario.combat.air_range
        for hand in (hand for hand in muster.hands[AIR] if hand.spots & self._stance.usable):
            while hand.left:
                ranges = [survey.within(point, reach) for point in missions[turn % len(missions)]]
                wanted = batch if self._builds else muster.random.randint((batch + 1) // 2, batch)
                if not any(
                    self._base(muster, hand, hexes, wanted) for hexes in self._choices(muster, hand, ranges)
                ):
                    break
                turn += 1

    def _choices(self, muster: Muster, hand: Hand, ranges: list[int]) -> Iterator[int]:
        """The hexes to try, the best first."""
        in_range = self._stance.usable
        for each in ranges:
            in_range &= each
        for hexes in dict.fromkeys((in_range, ranges[0] & self._stance.usable)):
            yield hexes & self._bases
            if (
                self._builds
                and hand.kind[1].matches("AAF")
                and (site := self._build(muster, hexes & hand.spots))
            ):
                yield site
        yield self._bases & self._survey.within(ranges[0], 3)
        yield self._bases

    def _liking(self, muster: Muster, hexes: int) -> dict[int, float]:
        held = muster.occupied
        unguarded = hexes & self._stance.exposed & ~held
        if not muster.left(INFANTRY, unguarded):
            hexes &= ~unguarded
        return {
            bit: (1 if held >> bit & 1 else _UNHELD)
            * (_NEEDS_GUARD if unguarded >> bit & 1 else 1)
            * (_ON_BORDER if self._border >> bit & 1 else 1)
            for bit in bits_of(hexes)
        }

    def _is_safe(self, muster: Muster, bit: int) -> bool:
        """Sends a guard if one is needed."""
        exposed = (self._stance.exposed & ~muster.occupied) >> bit & 1
        return not exposed or muster.send(INFANTRY, bit, strongest=False)

    def _base(self, muster: Muster, hand: Hand, hexes: int, wanted: int) -> bool:
        weights = self._liking(muster, hexes & hand.spots)
        while weights:
            del weights[bit := draw(muster.random, weights)]
            if muster.plan.fitting(hand.kind, bit) and self._is_safe(muster, bit):
                return bool(muster.put(hand, bit, wanted))
        return False

    def _build(self, muster: Muster, hexes: int) -> int:
        """Put an airbase counter down, if one is in hand, and return its hex as a mask."""
        if not muster.left(AIRBASE, hexes):
            return 0
        weights = self._liking(muster, hexes & ~self._border & muster.occupied or hexes & ~self._border)
        weights = weights or self._liking(muster, hexes)
        if (
            weights
            and self._is_safe(muster, bit := draw(muster.random, weights))
            and muster.send(AIRBASE, bit)
        ):
            return 1 << bit
        return 0
