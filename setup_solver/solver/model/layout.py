"""A component's cells, and what each adds to each term. It needs no solver."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property

from setup_solver.game.forces import Kind
from setup_solver.game.places import bits_of
from setup_solver.rules.quantities import Term
from setup_solver.rules.reading import Span
from setup_solver.solver.model.classes import classes_of
from setup_solver.solver.model.components import Component

# A kind of counter, and the index of a class.
Cell = tuple[Kind, int]
CellCounts = Mapping[Cell, int]


class Layout:
    def __init__(self, component: Component, dividers: Iterable[int] = (), apart: int = 0) -> None:
        """`dividers` and `apart` are as for `classes_of`."""
        self.component, self.problem = component, component.problem
        self.classes = classes_of(component, dividers, apart)
        by_mask = {
            allowed: [index for index, mask in enumerate(self.classes) if mask & allowed]
            for allowed in set(component.allowed.values())
        }
        self.open_to = {kind: by_mask[allowed] for kind, allowed in component.allowed.items()}
        self._weights: dict[Term, list[tuple[Cell, Span]]] = {}

    @cached_property
    def _class_by_bit(self) -> dict[int, int]:
        return {bit: index for index, mask in enumerate(self.classes) for bit in bits_of(mask)}

    def class_at(self, bit: int) -> int | None:
        return self._class_by_bit.get(bit)

    def weights(self, term: Term) -> list[tuple[Cell, Span]]:
        if term not in self._weights:
            certain, possible = self.problem.masks(term)
            inside = [(index, mask) for index, mask in enumerate(self.classes) if mask & possible]
            self._weights[term] = [
                ((kind, index), weight if mask & certain else Span(0, weight.high))
                for kind, allowed in self.component.allowed.items()
                if kind[0] in term.nations and (weight := term.weigh(kind[1])).high
                for index, mask in inside
                if mask & allowed
            ]
        return self._weights[term]

    def count(self, term: Term, counts: CellCounts) -> Span:
        low = high = 0
        for cell, weight in self.weights(term):
            if number := counts.get(cell):
                low, high = low + weight.low * number, high + weight.high * number
        return Span(low, high)
