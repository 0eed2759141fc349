"""Repairs one component: each counter on the sheet flows to a class of spots, at the least cost."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ortools.sat.python import cp_model

from setup_solver.game.forces import Kind
from setup_solver.game.places import Place, bits_of
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.dealing import Deal, Dealer
from setup_solver.solver.model.layout import Layout
from setup_solver.solver.model.objectives import Objective, optimize
from setup_solver.solver.model.placement_model import PlacementModel
from setup_solver.solver.moves import Move
from setup_solver.solver.repair.distances import FURTHEST, Distances, distance

# Between fixes of as many counters, these count as so many hexes moved: adding or removing a counter,
# and leaving a due quota one shorter.
_NOT_A_MOVE, _SHORTFALL = 2 * FURTHEST, FURTHEST // 2
# Counters reach all but the nearest classes through one hub for their kind, as additions do.
# That keeps the model's size in step with the sheet's, and changes no fix's cost.
_NEAREST, _HUB = 10, -1


@dataclass(eq=False)
class _Source:
    """Counters of one kind that the model need not tell apart."""

    kind: Kind
    # The classes in which they count as not having moved.
    home: tuple[int, ...]
    pinned: bool
    vague: bool
    counts: Counter[str] = field(default_factory=Counter)
    mask: int = 0


@dataclass(frozen=True, slots=True)
class _Flow:
    kind: Kind
    source: _Source | None
    goal: int | None
    variable: cp_model.IntVar

    @property
    def stays(self) -> bool:
        return bool(self.source and self.goal in self.source.home)


def _through_hub(used: Sequence[_Flow]) -> Iterator[_Flow]:
    """Give each counter that entered the hub one of the goals to which the hub sends its kind."""
    onward = defaultdict(list)
    for flow in used:
        if flow.source is None and flow.goal != _HUB:
            onward[flow.kind].append(flow.goal)
    for flow in used:
        if flow.goal == _HUB:
            yield replace(flow, goal=onward[flow.kind].pop())
        elif flow.source:
            yield flow


class ComponentRepair:
    def __init__(self, component: Component, pinned: int, welcome: dict[str, int]) -> None:
        self._component, self._pinned, self._welcome = component, pinned, welcome
        self._board = component.problem.ruleset.board
        self._layout = Layout(component, dividers=[pinned])
        self._built = PlacementModel(self._layout)
        classes = self._layout.classes
        self._distances = Distances(self._board, classes)
        self._goals = {
            kind: [index for index in indexes if not classes[index] & pinned]
            for kind, indexes in self._layout.open_to.items()
        }
        self._sources = self._group_sheet()
        self._flows: list[_Flow] = []
        self._changed: list[cp_model.IntVar] = []
        self._detours = [_SHORTFALL * shortfall for shortfall in self._built.shortfalls]
        self._add_flows()

    def _group_sheet(self) -> list[_Source]:
        layout, sources = self._layout, dict[object, _Source]()
        for each in self._component.sheet:
            kind, place = (each.nation, each.unit), self._board.places[each.place]
            home = tuple(index for index in layout.open_to[kind] if layout.classes[index] & place.mask)
            vague, pinned = place.mask.bit_count() > 1, place.mask & self._pinned == place.mask
            key = (kind, home if home and not vague else place.name)
            source = sources.setdefault(key, _Source(kind, home, pinned, vague))
            source.counts[place.name] += each.counters
            source.mask |= place.mask
        return list(sources.values())

    def _add_flows(self) -> None:
        model, supplies = self._built.model, self._component.problem.supplies
        on_sheet = Counter[Kind]()
        for source in self._sources:
            on_sheet[source.kind] += source.counts.total()
        arrivals: dict[tuple[Kind, int | None], list[cp_model.IntVar]] = defaultdict(list)
        to_hub: dict[Kind, list[cp_model.IntVar]] = defaultdict(list)

        def flow(
            kind: Kind, source: _Source | None, goal: int | None, far: int | None = None
        ) -> cp_model.IntVar:
            """`far` is given for a flow that changes the sheet."""
            variable = model.new_int_var(0, source.counts.total() if source else supplies[kind].most, "")
            self._flows.append(_Flow(kind, source, goal, variable))
            (to_hub[kind] if goal == _HUB else arrivals[kind, goal]).append(variable)
            if far is not None:
                self._changed.append(variable)
                self._detours.append(far * variable)
            return variable

        for source in self._sources:
            leaving = [flow(source.kind, source, index) for index in source.home]
            leaving += [flow(source.kind, source, goal, far) for goal, far in self._ways_out(source)]
            model.add(cp_model.LinearExpr.sum(leaving) == source.counts.total())
        for kind, goals in self._goals.items():
            if supplies[kind].most > on_sheet[kind]:
                flow(kind, None, _HUB, _NOT_A_MOVE)
            if to_hub[kind]:
                onward = [flow(kind, None, index) for index in goals]
                model.add(cp_model.LinearExpr.sum(onward) == cp_model.LinearExpr.sum(to_hub[kind]))
        for cell, variable in self._built.cells.items():
            model.add(cp_model.LinearExpr.sum(arrivals[cell]) == variable)

    def _ways_out(self, source: _Source) -> list[tuple[int | None, int]]:
        """Where a source's counters may go, and how far that is: the nearest classes, the hub, or away."""
        if source.pinned:
            return []
        far = self._distances.from_spots(source.mask)
        goals = sorted(
            (index for index in self._goals[source.kind] if index not in source.home), key=far.__getitem__
        )
        ways: list[tuple[int | None, int]] = [(index, far[index]) for index in goals[:_NEAREST]]
        return [*ways, *[(_HUB, FURTHEST)] * (len(goals) > _NEAREST), (None, _NOT_A_MOVE)]

    def moves(self) -> tuple[list[Move] | None, bool]:
        """The moves, or None if no repair exists; and whether they are proven fewest."""
        amounts = {"counters changed": self._changed, "distance": self._detours}
        objectives = [Objective(name, cp_model.LinearExpr.sum(each)) for name, each in amounts.items()]
        result = optimize(self._built.model, objectives)
        if not result.found:
            result.proven()
            return None, True
        values = result.solution
        used = [flow for flow in self._flows for _ in range(values[flow.variable.index])]
        return list(self._dealt(_through_hub(used))), result.value == result.bound

    def _dealt(self, used: Iterable[_Flow]) -> Iterator[Move]:
        dealer, places = Dealer(self._component), self._board.places
        deal, unmoved = Deal(dealer), {source: Counter(source.counts) for source in self._sources}
        travelling: list[tuple[_Flow, Place | None]] = []
        for flow in used:
            if flow.source is None:
                travelling.append((flow, None))
            elif not flow.stays or flow.source.vague:
                left = self._nearest_start(flow, +unmoved[flow.source])
                unmoved[flow.source][left.name] -= 1
                travelling.append((flow, left))
        for source, counts in unmoved.items():
            for name, number in (+counts).items():
                deal.put(source.kind, places[name].bit, number)
        for flow, start in sorted(travelling, key=lambda each: dealer.turn[each[0].kind]):
            end = None if flow.goal is None else self._nearest_end(deal, flow, start)
            if end:
                deal.put(flow.kind, end.bit)
            if start != end:
                yield Move(
                    *flow.kind, 1, start.name if start else None, end.name if end else None, flow.stays
                )

    def _nearest_start(self, flow: _Flow, names: Counter[str]) -> Place:
        starts = [self._board.places[name] for name in names]
        if flow.goal is None or len(starts) == 1:
            return starts[-1]
        to_goal = Distances(self._board, [self._layout.classes[flow.goal]])
        return min(starts, key=lambda start: to_goal.from_spots(start.mask))

    def _nearest_end(self, deal: Deal, flow: _Flow, start: Place | None) -> Place:
        """The nearest spot of the class that holds it, on the nation's own trusted ground if it can be."""
        assert flow.goal is not None
        mask, spots = self._layout.classes[flow.goal], self._board.spots
        decks = bits_of(mask) if any(fleet for _, _, fleet in deal.dealer.needs[flow.kind]) else ()
        mask = sum(1 << bit for bit in decks if deal.has_deck_for(flow.kind, bit)) or mask
        own = mask & self._welcome[flow.kind[0]]
        near = (disc & own for disc in self._board.rings(start.mask)) if start else ()
        for candidates in (each for group in (near, (own, mask)) for each in group):
            if free := [spots[bit] for bit in bits_of(candidates) if deal.fitting(flow.kind, bit)]:
                return min(
                    free,
                    key=lambda end: (
                        distance(start, end) if start else 0,
                        end.kind == "city",
                        not end.cities,
                    ),
                )
        raise AssertionError("a class holds what its spots do")
