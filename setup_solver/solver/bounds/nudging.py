"""Finds further solutions by moving one counter at a time, which spares the solver many easy questions."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection

from setup_solver.game.forces import Kind
from setup_solver.rules.capacity import Loads
from setup_solver.rules.quantities import Term
from setup_solver.rules.reading import Span
from setup_solver.rules.tally import Requirement
from setup_solver.solver.model.layout import Cell, CellCounts, Layout


class Effects:
    """What a counter in each cell bears on."""

    def __init__(self, layout: Layout) -> None:
        self.layout, component = layout, layout.component
        self.terms: dict[Cell, list[tuple[Term, Span]]] = defaultdict(list)
        self.requirements: dict[Cell, set[Requirement]] = defaultdict(set)
        for term in dict.fromkeys(term for each in component.requirements for term in each.terms()):
            for cell, weight in layout.weights(term):
                self.terms[cell].append((term, weight))
        for each in component.requirements:
            for cell in (cell for term in each.terms() for cell, _ in layout.weights(term)):
                self.requirements[cell].add(each)
        credit, capacities = layout.problem.reading.credit, component.capacities
        self.limits = [[credit(each.of_spots(mask)) for mask in layout.classes] for each in capacities]
        self.needs = {
            kind: [
                (index, each.fleet(*kind), net)
                for index, each in enumerate(capacities)
                if (net := each.net(*kind))
            ]
            for kind in component.allowed
        }


class Nudged:
    """A solution that stays one as its counters move, if the `waived` requirements are left aside."""

    def __init__(self, effects: Effects, counts: CellCounts, waived: Collection[Requirement] = ()) -> None:
        self._effects, self._layout, self._waived = effects, effects.layout, set(waived)
        self.counts: Counter[Cell] = Counter()
        self._lows, self._highs = Counter[Term](), Counter[Term]()
        self._loads = [Loads() for _ in effects.limits]
        for cell, number in counts.items():
            self._add(cell, number)

    def count(self, term: Term) -> Span:
        return Span(self._lows[term], self._highs[term])

    def _add(self, cell: Cell, number: int) -> None:
        self.counts[cell] += number
        for term, (low, high) in self._effects.terms.get(cell, ()):
            self._lows[term] += low * number
            self._highs[term] += high * number
        for capacity, fleet, net in self._effects.needs[cell[0]]:
            self._loads[capacity].add(cell[1], fleet, net * number)

    def _holds(self, start: Cell, end: Cell) -> bool:
        effects, accepts = self._effects, self._layout.problem.reading.accepts
        for capacity, _, _ in effects.needs[start[0]]:
            used, limits = self._loads[capacity].used, effects.limits[capacity]
            if any(used[index] > limits[index] for _, index in (start, end)):
                return False
        touched = (effects.requirements[start] | effects.requirements[end]) - self._waived
        return all(accepts(each.outcome(self.count)) for each in touched)

    def move(self, kind: Kind, start: int, end: int, only_try: bool = False) -> bool:
        """Move a counter between two classes, if that leaves a solution."""
        self._add((kind, start), -1)
        self._add((kind, end), 1)
        holds = self._holds((kind, start), (kind, end))
        if only_try or not holds:
            self._add((kind, start), 1)
            self._add((kind, end), -1)
        return holds

    def occupied(self, kind: Kind) -> list[int]:
        return [index for (each, index), number in self.counts.items() if each == kind and number]

    def push(self, term: Term, upward: bool, is_enough: Callable[[], bool]) -> bool:
        """Move counters into the term's region, or out of it, until that is enough or none can move."""
        counted: dict[Kind, set[int]] = defaultdict(set)
        for (kind, index), weight in self._layout.weights(term):
            if weight.low or not upward:
                counted[kind].add(index)
        for kind, inside in sorted(counted.items(), key=lambda each: -term.weigh(each[0][1]).high):
            ends = [index for index in self._layout.open_to[kind] if (index in inside) == upward]
            for start in (index for index in self.occupied(kind) if (index in inside) != upward):
                for end in ends:
                    while self.counts[kind, start] and not is_enough() and self.move(kind, start, end):
                        pass
        return is_enough()
