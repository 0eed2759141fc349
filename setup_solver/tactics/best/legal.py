"""The legal setups of one side's fighting units, as a model to which a search adds its question."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, reduce
from operator import or_

from setup_solver.game.forces import Kind
from setup_solver.game.places import bits_of
from setup_solver.game.setup import Position
from setup_solver.rules.quantities import Term
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.dealing import deal_plainly
from setup_solver.solver.model.engine import Expression
from setup_solver.solver.model.home_ground import welcome_spots
from setup_solver.solver.model.layout import Layout
from setup_solver.solver.model.objectives import Result
from setup_solver.solver.model.placement_model import PlacementModel
from setup_solver.tactics.best.logic import Logic, total
from setup_solver.tactics.best.richest import Pool, hold_within, richest_pools
from setup_solver.tactics.odds.battleground import AAF

Counts = dict[Position, int]


class Side:
    """The kinds of counter that bear on the odds, with every other kind that a rule ties to them."""

    def __init__(
        self, components: Sequence[Component], fights: Callable[[Kind], bool], also: Term | None = None
    ) -> None:
        """`also` is a further count that the caller will ask for."""
        self.components = [
            each for each in components if any(map(fights, each.allowed)) or (also and each.counts_in(also))
        ]
        self.whole = Component.joined(components[0].problem, self.components)
        hexes = self.whole.problem.ruleset.board.kind_masks["hex"]
        # The hexes that are open to each kind that fights.
        self.spots = {
            kind: allowed & hexes
            for kind, allowed in self.whole.allowed.items()
            if fights(kind) and allowed & hexes and self.most(kind)
        }
        self.air = [kind for kind in self.spots if kind[1].type == AAF.type]
        self.ground = [kind for kind in self.spots if kind not in self.air]

    @cached_property
    def richest(self) -> list[list[Pool]]:
        allowances, found = self.whole.problem.ruleset.allowances, []
        for pool in self.whole.pools:
            kinds = (kind for kind in self.spots if kind in pool.bounds)
            extra = {kind: 0 if kind in pool.exact else allowances.of(*kind, 0).most.low for kind in kinds}
            found.append(richest_pools(pool, extra))
        return list(filter(None, found))

    @cached_property
    def trusted(self) -> int:
        """The nations' own spots that every map source agrees on."""
        welcome = welcome_spots(self.whole.problem.ruleset)
        return reduce(or_, (welcome[name] for name, _ in self.spots), 0)

    def most(self, kind: Kind) -> int:
        return self.whole.problem.supplies[kind].most


class LegalSetups:
    """Counts can be asked for on any hexes that the dividers mark off, or that stand apart."""

    def __init__(self, side: Side, dividers: Iterable[int] = (), apart: int = 0) -> None:
        self.side, self.layout = side, Layout(side.whole, dividers, apart)
        self.built = PlacementModel(self.layout).keep_sheet()
        self.model, self.logic = self.built.model, Logic(self.built.model)
        self.totals = {
            kind: self.logic.named(self.built.totals[kind], side.most(kind)) for kind in side.whole.allowed
        }
        for pools in side.richest:
            hold_within(self.model, self.totals, pools)
        self._inside: dict[int, list[int]] = {}
        self._sum: Callable[[tuple[tuple[Kind, int], ...], int], Expression] = cache(self._weighted)

    def _classes_in(self, hexes: int) -> list[int]:
        if hexes not in self._inside:
            self._inside[hexes] = [index for index, mask in enumerate(self.layout.classes) if mask & hexes]
            assert not any(self.layout.classes[index] & ~hexes for index in self._inside[hexes])
        return self._inside[hexes]

    def _weighted(self, weights: tuple[tuple[Kind, int], ...], hexes: int) -> Expression:
        cells = (((kind, index), weight) for kind, weight in weights for index in self._classes_in(hexes))
        amount = self.built.weighted(each for each in cells if each[0] in self.built.cells)
        amount = self.logic.named(amount, sum(weight * self.side.most(kind) for kind, weight in weights))
        self.logic.require(amount, total(weight * self.totals[kind] for kind, weight in weights))
        return amount

    def counters(self, kinds: Iterable[Kind], hexes: int) -> Expression:
        return self._sum(tuple((kind, 1) for kind in kinds), hexes)

    def factors(self, kinds: Iterable[Kind], hexes: int) -> Expression:
        return self._sum(tuple((kind, kind[1].factor) for kind in kinds), hexes)

    def count_on(self, kinds: Sequence[Kind], hexes: int) -> None:
        """State that the counters on some single hexes come from one supply, which shortens proofs."""
        stacks, strongest = [], max((kind[1].factor for kind in kinds), default=0)
        for bit in bits_of(hexes):
            stacks.append(counters := self.counters(kinds, 1 << bit))
            self.logic.require(self.factors(kinds, 1 << bit), strongest * counters)
        self.logic.require(total(stacks), total(self.totals[kind] for kind in kinds))

    def setup(self, result: Result) -> Counts:
        return deal_plainly(self.layout, self.built.counts(result))
