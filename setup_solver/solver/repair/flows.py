"""Repairs one part: each counter on the sheet flows to a class of spots, at the least cost."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from ortools.sat.python import cp_model

from setup_solver.game.places import Place, bits_of
from setup_solver.solver.model.dealing import Deal, Dealer
from setup_solver.solver.model.engine import solve_or_settle
from setup_solver.solver.model.problem import Part
from setup_solver.solver.model.supply import Kind
from setup_solver.solver.model.variables import Layout, PartModel
from setup_solver.solver.moves import Move
from setup_solver.solver.repair.distances import FURTHEST, distance, distances_to

# Tie-breaks, each below the price of a counter: adding or removing, and leaving a due quota one shorter.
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


class PartRepair:
    def __init__(self, part: Part, pinned: int, welcome: dict[str, int]) -> None:
        self._part, self._pinned, self._welcome = part, pinned, welcome
        self._board = part.problem.ruleset.board
        self._layout = Layout(part, dividers=[pinned])
        self._built = PartModel(self._layout)
        classes = self._layout.classes
        self._distances: Callable[[int], list[int]] = cache(
            lambda mask: distances_to(self._board, mask, classes)
        )
        self._goals = {
            kind: [index for index in indexes if not classes[index] & pinned]
            for kind, indexes in self._layout.open_to.items()
        }
        self._sources = self._group_sheet()
        self._flows: list[_Flow] = []
        self._add_flows()

    def _group_sheet(self) -> list[_Source]:
        layout, sources = self._layout, dict[object, _Source]()
        for each in self._part.sheet:
            kind, place = (each.nation, each.unit), self._board.places[each.place]
            home = tuple(index for index in layout.open_to[kind] if layout.classes[index] & place.mask)
            vague, pinned = place.mask.bit_count() > 1, place.mask & self._pinned == place.mask
            key = (kind, home if home and not vague else place.name)
            source = sources.setdefault(key, _Source(kind, home, pinned, vague))
            source.counts[place.name] += each.counters
            source.mask |= place.mask
        return list(sources.values())

    def _add_flows(self) -> None:
        model, supplies = self._built.model, self._part.problem.supplies
        on_sheet = Counter[Kind]()
        for source in self._sources:
            on_sheet[source.kind] += source.counts.total()
        # One counter must outweigh every tie-break together.
        counter = _NOT_A_MOVE * (on_sheet.total() + 1000)
        costs = [_SHORTFALL * shortfall for shortfall in self._built.shortfalls]
        arrivals: dict[tuple[Kind, int | None], list[cp_model.IntVar]] = defaultdict(list)
        to_hub: dict[Kind, list[cp_model.IntVar]] = defaultdict(list)

        def flow(kind: Kind, source: _Source | None, goal: int | None, price: int) -> cp_model.IntVar:
            variable = model.new_int_var(0, source.counts.total() if source else supplies[kind].most, "")
            self._flows.append(_Flow(kind, source, goal, variable))
            (to_hub[kind] if goal == _HUB else arrivals[kind, goal]).append(variable)
            costs.append(price * variable)
            return variable

        for source in self._sources:
            leaving = [flow(source.kind, source, index, 0) for index in source.home]
            leaving += [
                flow(source.kind, source, goal, counter + far) for goal, far in self._ways_out(source)
            ]
            model.add(cp_model.LinearExpr.sum(leaving) == source.counts.total())
        for kind, goals in self._goals.items():
            if supplies[kind].most > on_sheet[kind]:
                flow(kind, None, _HUB, counter + _NOT_A_MOVE)
            if to_hub[kind]:
                onward = [flow(kind, None, index, 0) for index in goals]
                model.add(cp_model.LinearExpr.sum(onward) == cp_model.LinearExpr.sum(to_hub[kind]))
        for cell, variable in self._built.cells.items():
            model.add(cp_model.LinearExpr.sum(arrivals[cell]) == variable)
        model.minimize(cp_model.LinearExpr.sum(costs))

    def _ways_out(self, source: _Source) -> list[tuple[int | None, int]]:
        """Where a source's counters may go, each with its tie-break: the nearest classes, the hub, or
        away.
        """
        if source.pinned:
            return []
        far = self._distances(source.mask)
        goals = sorted(
            (index for index in self._goals[source.kind] if index not in source.home), key=far.__getitem__
        )
        ways: list[tuple[int | None, int]] = [(index, far[index]) for index in goals[:_NEAREST]]
        return [*ways, *[(_HUB, FURTHEST)] * (len(goals) > _NEAREST), (None, _NOT_A_MOVE)]

    def moves(self) -> tuple[list[Move] | None, bool]:
        """The moves, or None if no repair exists; and whether they are proven fewest."""
        solver, proven = solve_or_settle(self._built.model)
        if solver is None:
            return None, proven
        values = list(solver.response_proto.solution)
        used = [flow for flow in self._flows for _ in range(values[flow.variable.index])]
        return list(self._dealt(_through_hub(used))), proven

    def _dealt(self, used: Iterable[_Flow]) -> Iterator[Move]:
        table, places = Dealer(self._part), self._board.places
        deal, unmoved = Deal(table), {source: Counter(source.counts) for source in self._sources}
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
        for flow, start in sorted(travelling, key=lambda each: table.turn[each[0].kind]):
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
        goal = [self._layout.classes[flow.goal]]
        return min(starts, key=lambda start: distances_to(self._board, start.mask, goal))

    def _nearest_end(self, deal: Deal, flow: _Flow, start: Place | None) -> Place:
        """The nearest spot of the class with room, on the nation's own trusted ground if it can be."""
        assert flow.goal is not None
        mask, spots = self._layout.classes[flow.goal], self._board.spots
        own = mask & self._welcome[flow.kind[0]]
        near = (disc & own for disc in self._board.rings(start.mask)) if start else ()
        for candidates in (each for group in (near, (own, mask)) for each in group):
            if free := [spots[bit] for bit in bits_of(candidates) if deal.room_for(flow.kind, bit)]:
                return min(
                    free,
                    key=lambda end: (
                        distance(start, end) if start else 0,
                        end.kind == "city",
                        not end.cities,
                    ),
                )
        raise AssertionError("a class holds what its spots do")
