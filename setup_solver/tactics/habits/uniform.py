"""The `Placer` of `--uniform`: every spot is as likely as any other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from setup_solver.game.forces import Kind
from setup_solver.game.places import bits_of
from setup_solver.solver.generate.plan import Lot, Plan


class UniformPlacer:
    def __init__(self) -> None:
        self._bits: Callable[[int], tuple[int, ...]] = cache(lambda mask: tuple(bits_of(mask)))

    def place(self, plan: Plan, lots: Sequence[Lot], random: Random) -> None:
        for lot in (lot for lot in lots if not lot.optional):
            free, left = list(self._bits(lot.spots)), lot.counters
            while left and free:
                index = random.randrange(len(free))
                if plan.fitting(lot.kind, free[index]):
                    plan.put(lot.kind, free[index])
                    left -= 1
                else:
                    del free[index]
            if left:
                plan.short.add(lot.kind)

    def share(self, kind: Kind, spots: int) -> float:
        return spots.bit_count()
