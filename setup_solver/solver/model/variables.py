"""One part of a problem as a CP-SAT model: a variable for each kind of counter in each class of spots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from ortools.sat.python import cp_model

from setup_solver.rules.tally import NOTHING, UNBOUNDED, Lesser, Span, Tally, Term, constant_of
from setup_solver.solver.model.classes import classes_of
from setup_solver.solver.model.encoding import Encoder, Expression
from setup_solver.solver.model.engine import Model, solve
from setup_solver.solver.model.problem import Part
from setup_solver.solver.model.supply import Kind

# A kind of counter, and the index of a class.
Cell = tuple[Kind, int]
CellCounts = Mapping[Cell, int]


class Layout:
    """A part's classes and cells, and what each cell adds to each term. It needs no solver."""

    def __init__(self, part: Part, dividers: Iterable[int] = (), apart: int = 0) -> None:
        self.part, self.problem = part, part.problem
        self.classes = classes_of(part, dividers, apart)
        by_mask = {
            allowed: [index for index, mask in enumerate(self.classes) if mask & allowed]
            for allowed in set(part.allowed.values())
        }
        self.open_to = {kind: by_mask[allowed] for kind, allowed in part.allowed.items()}
        self._weights: dict[Term, list[tuple[Cell, Span]]] = {}
        self._class_by_bit: dict[int, int | None] = {}

    def class_at(self, bit: int) -> int | None:
        if bit not in self._class_by_bit:
            spot = 1 << bit
            self._class_by_bit[bit] = next(
                (index for index, mask in enumerate(self.classes) if mask & spot), None
            )
        return self._class_by_bit[bit]

    def weights(self, term: Term) -> list[tuple[Cell, Span]]:
        if term not in self._weights:
            certain, possible = self.problem.masks(term)
            sure = {index: bool(mask & certain) for index, mask in enumerate(self.classes) if mask & possible}
            self._weights[term] = [
                ((kind, index), weight if sure[index] else Span(0, weight.high))
                for kind, indexes in self.open_to.items()
                if kind[0] in term.nations and (weight := term.weigh(kind[1])) != NOTHING
                for index in indexes
                if index in sure
            ]
        return self._weights[term]

    def count(self, term: Term, counts: CellCounts) -> Span:
        low = high = 0
        for cell, weight in self.weights(term):
            if number := counts.get(cell):
                low, high = low + weight.low * number, high + weight.high * number
        return Span(low, high)


class PartModel:
    """The part's supplies, tallies and rooms as constraints.

    Callers add the sheet, wishes and an objective.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout, self.part, self.problem = layout, layout.part, layout.problem
        self.model = Model()
        self.cells: dict[Cell, cp_model.IntVar] = {}
        self.totals: dict[Kind, Expression] = {}
        for kind, indexes in layout.open_to.items():
            least, most, _ = self.problem.supplies[kind]
            variables = [self.model.new_int_var(0, most, "") for _ in indexes]
            self.cells.update(zip(((kind, index) for index in indexes), variables, strict=True))
            self.totals[kind] = cp_model.LinearExpr.sum(variables)
            self.model.add_linear_constraint(self.totals[kind], least, most)
        self.encoder = Encoder(self.model, self.expression, self.problem.generous)
        for tally in self.part.tallies:
            self.encoder.require(tally)
            self._add_choice_of_minimum(tally)
        self._add_rooms()

    def weighted(self, weights: Iterable[tuple[Cell, int]]) -> Expression:
        used = [(self.cells[cell], weight) for cell, weight in weights if weight]
        return cp_model.LinearExpr.weighted_sum(*zip(*used, strict=True)) if used else 0

    def expression(self, term: Term, high: bool) -> Expression:
        return self.weighted((cell, weight[high]) for cell, weight in self.layout.weights(term))

    def _add_choice_of_minimum(self, tally: Tally) -> None:
        """Proofs are far quicker when a minimum that is the lesser of two has a choice to branch on."""
        if isinstance(tally.least, Lesser) and not constant_of(tally.least):
            choices = [self.model.new_bool_var("") for _ in tally.least.parts]
            for least, chosen in zip(tally.least.parts, choices, strict=True):
                self.encoder.require(replace(tally, least=least, most=None), [chosen])
            self.model.add_exactly_one(choices)

    def _add_rooms(self) -> None:
        for room in self.part.rooms:
            loads = defaultdict(list)
            for kind, indexes in self.layout.open_to.items():
                for index in indexes if (net := room.net(*kind)) else ():
                    loads[index].append(((kind, index), net))
            for index, load in loads.items():
                capacity = room.capacity_of(self.layout.classes[index])[self.problem.generous]
                if capacity < UNBOUNDED:
                    self.model.add(self.weighted(load) <= capacity)

    def keep_sheet(self) -> PartModel:
        """Require every entry of the sheet; one that names an area may stand anywhere in it."""
        layout, places = self.layout, self.problem.ruleset.board.places
        kept: dict[Kind, dict[frozenset[int], int]] = defaultdict(lambda: defaultdict(int))
        for each in self.part.sheet:
            kind, extent = (each.nation, each.unit), self.problem.extent(places[each.place])
            within = frozenset(index for index in layout.open_to[kind] if layout.classes[index] & extent)
            kept[kind][within] += each.counters
        for kind, entries in kept.items():
            self.model.add(self.totals[kind] >= sum(entries.values()))
            for within in entries:
                needed = sum(count for other, count in entries.items() if other <= within)
                self.model.add(self.weighted(((kind, index), 1) for index in sorted(within)) >= needed)
        return self

    @cached_property
    def shortfalls(self) -> list[cp_model.IntVar]:
        """By how much each due quota is missed."""
        return [self.encoder.shortfall(wish) for wish in self.part.wishes]

    def counts(self, solver: cp_model.CpSolver) -> dict[Cell, int]:
        values = list(solver.response_proto.solution)
        return {cell: number for cell, variable in self.cells.items() if (number := values[variable.index])}

    def solution(self) -> dict[Cell, int] | None:
        solver = solve(self.model)
        return self.counts(solver) if solver else None
