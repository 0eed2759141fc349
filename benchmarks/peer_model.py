"""The peer's model: the same rules in CPMpy, with a variable for each nation, unit and hex.

It reads our compiled tallies, so that both sides have the same rules, but none of our model building.
It is given the usual force pools, which spares it the choices that our side ranges over.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import cpmpy as cp
from cpmpy.expressions.core import Operator

from setup_solver.game.forces import Kind
from setup_solver.game.places import Place
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Position, Setup
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.known_units import nations_to_place
from setup_solver.rules.quantities import Excess, Greater, Lesser, Quantity, Share, Sum, Term
from setup_solver.rules.reading import HIGH, LOW, UNBOUNDED, End, other_end
from setup_solver.rules.tally import AllOf, Node, Tally
from setup_solver.solver.model.problem import problem_of

# A CPMpy variable, expression or constraint, or a constant in the place of one.
Expression = Any


def weighted(pairs: Iterable[tuple[int, Expression]]) -> Expression:
    """One flat sum, which CPMpy takes far faster than a chain of `+`."""
    used = [pair for pair in pairs if pair[0]]
    return Operator("wsum", [list(column) for column in zip(*used, strict=True)]) if used else 0


class PeerModel:
    """A setup that meets `rules` is certainly legal. Unless `anywhere`, hopeless hexes get no variable."""

    def __init__(self, scenario: Scenario, setup: Setup, anywhere: bool = False) -> None:
        self._ruleset = ruleset = compile_rules(scenario, setup.nations or nations_to_place(scenario))
        self.sheet: dict[Kind, Counter[str]] = defaultdict(Counter)
        for each in setup.placements:
            self.sheet[each.nation, each.unit][each.place] += each.counters
        self._problem = problem = problem_of(ruleset, setup.placements, pool={})
        self.supplies = problem.supplies
        # The limits that a counter such as an airbase can raise leave no hex hopeless.
        self._fixed_capacities = [
            each for each in problem.capacities if all(each.net(*kind) >= 0 for kind in self.supplies)
        ]
        self.cells: dict[Kind, list[tuple[Place, Expression]]] = {}
        self._kinds: dict[str, list[Kind]] = defaultdict(list)
        for kind, supply in self.supplies.items():
            self.cells[kind] = [(place, cp.intvar(0, supply.most)) for place in self._places(kind, anywhere)]
            self._kinds[kind[0]].append(kind)
        self.rules: dict[str, list[Expression]] = defaultdict(list)
        self._add_pools()
        self._add_capacities()
        by_hex = (
            rule.at(spot.mask)
            for rule in problem.hex_rules
            for spot in ruleset.board.spots_in(rule.exposed(self._spots_of))
        )
        for requirement in (*problem.requirements, *by_hex):
            if (constraint := self._constraint(requirement.tree)) is not True:
                self.rules[requirement.rule.id].append(
                    cp.BoolVal(False) if constraint is False else constraint
                )

    def _places(self, kind: Kind, anywhere: bool) -> list[Place]:
        """The nation's territory, less the hexes that hold no such unit; and wherever the sheet has one."""
        board = self._ruleset.board
        mask = (board.everywhere if anywhere else self._ruleset.atlas.territory(kind[0])).certain
        for capacity in () if anywhere else self._fixed_capacities:
            if capacity.net(*kind):
                mask &= sum(spots for level, spots in capacity.levels.items() if level.low)
        names = [spot.name for spot in board.spots_in(mask & ~board.kind_masks["city"])]
        return [board.places[name] for name in dict.fromkeys([*names, *self.sheet.get(kind, ())])]

    def total(self, kind: Kind) -> Expression:
        return weighted((1, variable) for _, variable in self.cells[kind])

    def _add_pools(self) -> None:
        if rule := self._ruleset.allowances.pool_rule:
            for kind, (least, most, _) in self.supplies.items():
                total = self.total(kind)
                self.rules[rule.id] += [total == most] if least == most else [total >= least, total <= most]

    def _add_capacities(self) -> None:
        for capacity in self._problem.capacities:
            loads = defaultdict(list)
            for kind, cells in self.cells.items():
                for place, variable in cells if (net := capacity.net(*kind)) else ():
                    loads[place.name].append((net, variable))
            for name, load in loads.items():
                if (limit := capacity.of_place(self._ruleset.board.places[name]).low) < UNBOUNDED:
                    self.rules[capacity.rule.id].append(weighted(load) <= limit)

    def _counted(self, term: Term) -> Iterator[Kind]:
        return (kind for nation in sorted(term.nations) for kind in self._kinds[nation] if term.counts(*kind))

    def _spots_of(self, term: Term) -> int:
        return sum(
            {place.mask for kind in self._counted(term) for place, _ in self.cells[kind] if not place.is_wide}
        )

    def _count(self, term: Term, end: End) -> Expression:
        return weighted(
            (end(term.weight(*kind, place)), variable)
            for kind in self._counted(term)
            for place, variable in self.cells[kind]
            if place.reach & term.region.possible
        )

    def _value(self, quantity: Quantity, end: End) -> Expression:
        if isinstance(quantity, Sum):
            return (self._count(quantity.term, end) if quantity.term else 0) + end(quantity.constant)
        if isinstance(quantity, Excess):
            more, less = quantity.parts
            return cp.max([self._value(more, end) - self._value(less, other_end(end)), 0])
        parts = [self._value(part, end) for part in quantity.parts]
        if isinstance(quantity, Lesser | Greater):
            return cp.min(parts) if isinstance(quantity, Lesser) else cp.max(parts)
        if isinstance(quantity, Share):
            return (parts[0] * quantity.percent + 99) // 100
        return sum(parts) * quantity.times

    def _constraint(self, node: Node) -> Expression:
        if isinstance(node, Tally):
            parts = [self._value(node.amount, LOW) >= self._value(node.least, HIGH)] if node.least else []
            parts += [self._value(node.amount, HIGH) <= self._value(node.most, LOW)] if node.most else []
        else:
            parts = list(map(self._constraint, node.branches))
        if len(parts) == 1:
            return parts[0]
        return cp.all(parts) if isinstance(node, Tally | AllOf) else cp.any(parts)

    def constraints(self) -> list[Expression]:
        return [each for group in self.rules.values() for each in group]

    def setup(self) -> Setup:
        """The last solution."""
        return Setup.from_counts(
            {
                Position(*kind, place.name): variable.value()
                for kind, cells in self.cells.items()
                for place, variable in cells
            }
        )
