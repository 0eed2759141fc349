"""Shares one component's counters out in lots that keep its rules, as close to a plan as they allow."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from random import Random

from ortools.sat.python import cp_model

from setup_solver.game.forces import Kind
from setup_solver.rules.tally import Requirement
from setup_solver.solver.generate.plan import Lot, Placer, Post
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.engine import Expression
from setup_solver.solver.model.layout import Cell, CellCounts, Layout
from setup_solver.solver.model.objectives import Objective, optimize
from setup_solver.solver.model.placement_model import PlacementModel

# How far each of these takes a setup from its plan.
_INSTALLATION = 800
_UNWELCOME = 500
_POST_WORTH = 4
_OFF_PLAN = 32
_MOST_NOISE = 15
# No plan is offered more optional counters of a kind than this.
_MOST_OPTIONAL = 6

Placed = Mapping[tuple[Kind, int], int]
# Classes that no rule tells apart for one kind of counter, although one may for another.
Zone = tuple[int, ...]


class Allotter:
    def __init__(self, component: Component, placer: Placer, welcome: Mapping[str, int]) -> None:
        """`welcome` holds, by nation, the spots to keep to where the rules allow."""
        self.component, self._placer, self._welcome = component, placer, welcome
        self.totals = {kind: component.problem.supplies[kind].usual for kind in component.allowed}
        # The soft constraints that its last solution missed.
        self.missed: list[Requirement] = []

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.component, [self._welcome[nation] for nation in self.component.nations])

    @cached_property
    def _zones(self) -> dict[Kind, list[Zone]]:
        layout, problem = self.layout, self.component.problem
        marks: dict[Cell, list[object]] = defaultdict(list)
        terms = dict.fromkeys(self.component.terms())
        for number, term in enumerate(terms):
            for cell, weight in layout.weights(term):
                marks[cell].append((number, weight))
        extents: dict[Kind, set[int]] = defaultdict(set)
        for each in self.component.sheet:
            if (place := problem.ruleset.board.places[each.place]).is_wide:
                extents[each.nation, each.unit].add(problem.extent(place))
        zones = {}
        for kind, indexes in layout.open_to.items():
            dividers, alike = (self._welcome[kind[0]], *extents.get(kind, ())), defaultdict(list)
            for index in indexes:
                sides = (bool(layout.classes[index] & divider) for divider in dividers)
                alike[*sides, *marks.get((kind, index), ())].append(index)
            zones[kind] = [tuple(each) for each in alike.values()]
        return zones

    def _spots(self, zone: Zone) -> int:
        return sum(self.layout.classes[index] for index in zone)

    def _cell_counts(self, placed: Placed) -> dict[Cell, int]:
        counts: dict[Cell, int] = defaultdict(int)
        for (kind, bit), number in placed.items():
            if (index := self.layout.class_at(bit)) is not None:
                counts[kind, index] += number
        return counts

    def _meets(self, requirements: Sequence[Requirement], counts: CellCounts) -> bool:
        return all(
            each.outcome(lambda term: self.layout.count(term, counts)).certainly for each in requirements
        )

    def obeys(self, placed: Placed, with_soft: bool) -> bool:
        requirements = [*self.component.requirements, *self.component.soft * with_soft]
        return not requirements or self._meets(requirements, self._cell_counts(placed))

    @cached_property
    def is_plannable(self) -> bool:
        """False if the counters on hand or kept break a rule that a plan takes for granted."""
        supplies, allowed = self.component.problem.supplies, self.component.allowed
        return (
            all(supplies[kind].least <= total for kind, total in self.totals.items())
            and all(allowed[kind] >> bit & 1 for kind, bit in self.kept)
            and (not self.component.sheet or self._model[0].solution() is not None)
        )

    @cached_property
    def kept(self) -> dict[tuple[Kind, int], int]:
        """The sheet's entries that name a single spot."""
        places, kept = self.component.problem.ruleset.board.places, defaultdict[tuple[Kind, int], int](int)
        for each in self.component.sheet:
            if places[each.place].kind not in ("spread", "area"):
                kept[(each.nation, each.unit), places[each.place].bit] += each.counters
        return kept

    def free_lots(self) -> list[Lot]:
        """Every counter that is not kept on a spot, with all the spots that no ban closes to it."""
        problem, left, lots = self.component.problem, dict(self.totals), []
        for each in self.component.sheet:
            kind, place = (each.nation, each.unit), problem.ruleset.board.places[each.place]
            left[kind] -= each.counters
            if place.is_wide:
                spots = problem.extent(place) & self.component.allowed[kind]
                lots.append(Lot(kind, spots & self._welcome[kind[0]] or spots, each.counters))
        lots += [
            Lot(kind, self.component.allowed[kind] & self._welcome[kind[0]], number)
            for kind, number in left.items()
            if number > 0
        ]
        return [*lots, *self._optional_lots(self._cell_counts(self.kept) if self.kept else {})]

    def lots(self, counts: CellCounts, by_class: bool = False) -> list[Lot]:
        """A solution's counters, less those kept on a spot. By class, they are certain to fit."""
        kept, lots = self._cell_counts(self.kept), []
        for kind, zones in self._zones.items():
            for zone in [(index,) for each in zones for index in each] if by_class else zones:
                if number := sum(counts.get((kind, index), 0) - kept.get((kind, index), 0) for index in zone):
                    lots.append(Lot(kind, self._spots(zone), number))
        return lots if by_class else [*lots, *self._optional_lots(counts)]

    def _optional_lots(self, counts: CellCounts) -> Iterator[Lot]:
        """The counters that only make room for others, as many as the rules leave in each zone."""
        for kind, zone, most in self._headroom:
            if (number := most - sum(counts.get((kind, index), 0) for index in zone)) > 0:
                yield Lot(kind, self._spots(zone), number, optional=True)

    @cached_property
    def _headroom(self) -> list[tuple[Kind, Zone, int]]:
        found = []
        for kind, allowed in self.component.allowed.items():
            if not (kind[1].info.installation and allowed):
                continue
            most = min(self.component.problem.supplies[kind].most, _MOST_OPTIONAL)
            limits = [
                each
                for each in self.component.requirements
                if any(term.counts(*kind) for term in each.terms()) and self._meets([each], {})
            ]
            for zone in self._zones[kind]:
                if self.layout.classes[zone[0]] & self._welcome[kind[0]]:
                    fitting = (n for n in range(most, -1, -1) if self._meets(limits, {(kind, zone[0]): n}))
                    found.append((kind, zone, next(fitting)))
        return found

    @cached_property
    def _model(self) -> tuple[PlacementModel, Expression]:
        """The legal counts that are nearest to the usual and then meet most that is due; and their costs."""
        built, changes, costs = PlacementModel(self.layout).keep_sheet(), [], []
        for kind, total in built.totals.items():
            least, most, usual = self.component.problem.supplies[kind]
            if least < most:
                change = built.model.new_int_var(0, most, "")
                built.model.add(change >= total - usual)
                built.model.add(change >= usual - total)
                installed = kind[1].info.installation
                changes += [change] * (not installed)
                costs.append((_INSTALLATION if installed else _OFF_PLAN * kind[1].factor) * change)
        amounts = {"counters added or left out": changes, "shortfall": built.shortfalls}
        first = [Objective(name, cp_model.LinearExpr.sum(each)) for name, each in amounts.items() if each]
        if first and (best := optimize(built.model, first).proven()).found:
            for each in first:
                built.model.add(each.amount <= best.value_of(each.amount))
        classes = self.layout.classes
        unwelcome = [
            (cell, _UNWELCOME) for cell in built.cells if not classes[cell[1]] & self._welcome[cell[0][0]]
        ]
        return built, cp_model.LinearExpr.sum([*costs, built.weighted(unwelcome)])

    @cached_property
    def _surprises(self) -> dict[tuple[Kind, Zone], float]:
        """How unlikely a player is to choose each zone, as a logarithm."""
        result: dict[tuple[Kind, Zone], float] = {}
        for kind, zones in self._zones.items():
            if len(zones) > 1:
                shares = {zone: self._placer.share(kind, self._spots(zone)) for zone in zones}
                result |= {
                    (kind, zone): math.log(max(shares.values()) / share) for zone, share in shares.items()
                }
        return result

    def nearest(self, placed: Placed, posts: Sequence[Post], random: Random) -> CellCounts | None:
        """The legal counts that strip the fewest posts and move the fewest counters, if any are legal."""
        built, fixed_costs = self._model
        model, planned = built.model.copy(), self._cell_counts(placed)
        costs = [fixed_costs]
        for (kind, zone), surprise in self._surprises.items():
            total = built.weighted(((kind, index), 1) for index in zone)
            if wanted := sum(planned.get((kind, index), 0) for index in zone):
                missing = model.new_int_var(0, wanted, "")
                model.add(missing + total >= wanted)
                costs.append(_OFF_PLAN * missing)
            # With Gumbel noise, a displaced counter picks each zone about as often as the placer would.
            noise = round(3 + surprise + math.log(random.expovariate(1) + 1e-9))
            costs.append(min(max(noise, 0), _MOST_NOISE) * total)
        worths: dict[tuple[tuple[Kind, ...], int], Counter[int]] = defaultdict(Counter)
        nations = set(self.component.nations)
        for post in (each for each in posts if each.kinds[0][0] in nations):
            if (at := self.layout.class_at(post.bit)) is not None:
                worths[post.kinds, at][post.worth] += 1
        for (kinds, index), ladder in worths.items():
            if cells := [(kind, index) for kind in kinds if (kind, index) in built.cells]:
                stripped = [model.new_int_var(0, number, "") for number in ladder.values()]
                model.add(built.weighted((cell, 1) for cell in cells) + sum(stripped) >= ladder.total())
                costs.append(_POST_WORTH * cp_model.LinearExpr.weighted_sum(stripped, list(ladder)))
        result = optimize(
            model, [Objective("distance from the plan", cp_model.LinearExpr.sum(costs))]
        ).proven()
        if not result.found:
            return None
        pairs = zip(self.component.soft, built.shortfalls, strict=True)
        self.missed = [due for due, shortfall in pairs if result.value_of(shortfall)]
        return built.counts(result)
