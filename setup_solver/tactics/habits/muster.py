"""One nation's counters while it sets up: those still in hand, and what stands on the board."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from random import Random

from setup_solver.game.forces import Kind
from setup_solver.game.units import Unit
from setup_solver.solver.generate.plan import Lot, Plan

# Replacements count as infantry. Ships come before air, since carriers make room for it.
ROLES = INFANTRY, ARMOR, SPECIALIZED, NAVAL, AIRBASE, AIR = (
    "infantry",
    "armor",
    "specialized",
    "naval",
    "airbase",
    "air",
)
GROUND_ROLES = (INFANTRY, ARMOR, SPECIALIZED)


@cache
def role_of(unit: Unit) -> str:
    if unit.branch == "ground":
        return ARMOR if unit.type == "armor" else SPECIALIZED if unit.matches("specialized") else INFANTRY
    return {"air": AIR, "base": AIRBASE}.get(unit.branch, NAVAL)


class Field:
    """Each nation's ground units and ships on the board, for what comes later to answer."""

    def __init__(self, plan: Plan) -> None:
        self.factors: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        self.occupied: dict[str, int] = defaultdict(int)
        self.armor: dict[str, int] = defaultdict(int)
        self.ships: dict[str, list[tuple[Unit, int, int]]] = defaultdict(list)
        for (kind, bit), number in plan.placed.items():
            self.add(kind, role_of(kind[1]), bit, number)

    def add(self, kind: Kind, role: str, bit: int, number: int) -> None:
        nation, unit = kind
        if role in GROUND_ROLES:
            self.factors[nation][bit] += unit.factor * number
            self.occupied[nation] |= 1 << bit
            if role == ARMOR:
                self.armor[nation] |= 1 << bit
        elif role == NAVAL:
            self.ships[nation].append((unit, bit, number))

    def held_by(self, nations: Iterable[str]) -> int:
        return union(self.occupied[name] for name in nations)

    def armor_of(self, nations: Iterable[str]) -> int:
        return union(self.armor[name] for name in nations)


@dataclass(slots=True)
class Hand:
    """What is left of a lot."""

    kind: Kind
    role: str
    spots: int
    left: int
    optional: bool


class Muster:
    def __init__(self, nation: str, lots: Iterable[Lot], plan: Plan, field: Field, random: Random) -> None:
        self.nation, self.plan, self.field, self.random = nation, plan, field, random
        # By role; among ground units, the strongest first.
        self.hands: dict[str, list[Hand]] = {role: [] for role in ROLES}
        for lot in lots:
            role = role_of(lot.kind[1])
            self.hands[role].append(Hand(lot.kind, role, lot.spots, lot.counters, lot.optional))
        for role in (INFANTRY, ARMOR):
            self.hands[role].sort(key=lambda hand: (-hand.kind[1].factor, hand.kind[1].type == "replacement"))

    @property
    def occupied(self) -> int:
        """The spots that the nation's own ground units hold."""
        return self.field.occupied[self.nation]

    def left(self, role: str, within: int = -1) -> int:
        """How many counters in hand may stand on any of these spots."""
        return sum(hand.left for hand in self.hands[role] if hand.spots & within)

    def put(self, hand: Hand, bit: int, wanted: int = 1) -> int:
        """Place as many as the lot and the spot allow, and return that number."""
        if not (hand.left and hand.spots >> bit & 1):
            return 0
        if number := self.plan.fitting(hand.kind, bit, min(wanted, hand.left)):
            self.plan.put(hand.kind, bit, number)
            hand.left -= number
            self.field.add(hand.kind, hand.role, bit, number)
        return number

    def send(self, role: str, bit: int, strongest: bool = True) -> bool:
        """Place the strongest or the weakest counter that may stand on the spot, if any may."""
        hands = self.hands[role]
        return any(self.put(hand, bit) for hand in (hands if strongest else reversed(hands)) if hand.left)

    def spread(self, role: str, weights: dict[int, float], most: int, stacking: float = 1) -> None:
        """Draw spots for up to `most` counters, the strongest first.

        A spot that has been drawn keeps `stacking` of its weight.
        """
        bits, odds = list(weights), list(weights.values())
        while most and any(odds):
            index = draw_index(self.random, odds)
            placed = self.send(role, bits[index])
            odds[index] *= stacking if placed else 0
            most -= placed


def draw_index(random: Random, weights: Sequence[float]) -> int:
    running = list(accumulate(weights))
    return bisect(running, random.random() * running[-1], hi=len(running) - 1)


def draw(random: Random, weights: dict[int, float]) -> int:
    """One of the keys, by its weight."""
    return list(weights)[draw_index(random, list(weights.values()))]


def union(masks: Iterable[int]) -> int:
    found = 0
    for mask in masks:
        found |= mask
    return found
