"""Splits a problem into components: kinds of counter that can be placed without regard to any others."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_

from setup_solver.game.forces import Kind
from setup_solver.game.setup import Placement
from setup_solver.rules.capacity import Capacity
from setup_solver.rules.quantities import Term, empty_board
from setup_solver.rules.reading import UNBOUNDED, Reading
from setup_solver.rules.tally import Requirement
from setup_solver.solver.model.problem import PlacementProblem
from setup_solver.solver.model.supply import OpenPool


@dataclass(eq=False)
class Component:
    problem: PlacementProblem
    # The spots that no ban closes to each kind.
    allowed: dict[Kind, int] = field(default_factory=dict)
    requirements: list[Requirement] = field(default_factory=list)
    soft: list[Requirement] = field(default_factory=list)
    sheet: list[Placement] = field(default_factory=list)
    pools: list[OpenPool] = field(default_factory=list)

    @classmethod
    def joined(cls, problem: PlacementProblem, components: Iterable[Component]) -> Component:
        """Several as one, for a question that concerns them together."""
        whole = cls(problem)
        for each in components:
            whole.allowed |= each.allowed
            whole.requirements += each.requirements
            whole.soft += each.soft
            whole.sheet += each.sheet
            whole.pools += each.pools
        return whole

    @property
    def nations(self) -> list[str]:
        counted = (
            name for each in self.requirements if not (each.place and self.allowed) for name in each.nations
        )
        return list(dict.fromkeys([*(nation for nation, _ in self.allowed), *counted]))

    @cached_property
    def capacities(self) -> list[Capacity]:
        every = self.problem.capacities
        return [each for each in every if any(each.net(*kind) > 0 for kind in self.allowed)]

    def terms(self) -> Iterator[Term]:
        for each in (*self.requirements, *self.soft):
            yield from each.terms()

    def counts_in(self, term: Term) -> bool:
        """Whether any of its counters can stand where the term may count it."""
        spots = self.problem.masks(term).high
        return any(allowed & spots and term.counts(*kind) for kind, allowed in self.allowed.items())


class _Splitter:
    def __init__(self, problem: PlacementProblem, wanted: Collection[Term]) -> None:
        self.problem = problem
        bans = {each: term for each in problem.requirements if (term := problem.banned(each))}
        self.by_nation = self._by_nation(problem.supplies)
        self.by_nation = self._by_nation(self._needed_kinds(wanted))
        self.allowed = self._allowed(problem.usable_spots(wanted), bans.values())
        self.requirements = [*(each for each in problem.requirements if each not in bans), *self._for_hexes()]
        self.leader = {kind: kind for kind in self.allowed}

    @staticmethod
    def _by_nation(kinds: Iterable[Kind]) -> dict[str, list[Kind]]:
        found = defaultdict(list)
        for kind in kinds:
            found[kind[0]].append(kind)
        return found

    def kinds_of(self, term: Term) -> list[Kind]:
        weigh, by_nation = term.weigh, self.by_nation
        return [kind for name in term.nations for kind in by_nation.get(name, ()) if weigh(kind[1]).high]

    def _needed_kinds(self, wanted: Collection[Term]) -> list[Kind]:
        """Leaves out the counters that need not be placed, and whose presence could help no rule."""
        problem = self.problem
        needed = {kind for term in (*wanted, *problem.helpful_terms()) for kind in self.kinds_of(term)}
        needed |= problem.owed | {kind for kind, supply in problem.supplies.items() if supply.usual}
        needed |= {(each.nation, each.unit) for each in problem.sheet}
        idle = [kind for kind in problem.supplies if kind not in needed]
        for capacity in problem.capacities:
            makers = [kind for kind in idle if capacity.net(*kind) < 0]
            if makers and any(capacity.net(*kind) > 0 for kind in needed):
                needed.update(makers)
        return [kind for kind in problem.supplies if kind in needed]

    def _allowed(self, usable: int, bans: Iterable[Term]) -> dict[Kind, int]:
        problem, charge = self.problem, self.problem.reading.charge
        allowed: dict[Kind, int] = {}
        for nation, kinds in self.by_nation.items():
            allowed |= dict.fromkeys(kinds, usable & problem.confined.get(nation, -1))
        places = problem.ruleset.board.places
        for each in problem.sheet if problem.confined else ():
            allowed[each.nation, each.unit] |= usable & problem.extent(places[each.place])
        for kind in allowed if problem.lent else ():
            allowed[kind] |= usable & problem.lent.get(kind[0], 0) if kind[1].info.installation else 0
        for capacity in (each for each in problem.capacities if each.unmapped[0]):
            for kind in allowed:
                allowed[kind] &= ~capacity.too_small_for(capacity.least_net(*kind))
        for term in bans:
            still_open = ~charge(problem.masks(term))
            for kind in self.kinds_of(term):
                if charge(term.weigh(kind[1])):
                    allowed[kind] &= still_open
        return allowed

    def _for_hexes(self) -> Iterator[Requirement]:
        """The rules for each hex, in the hexes where these counters can break them."""
        problem, board = self.problem, self.problem.ruleset.board

        def spots_of(term: Term) -> int:
            return reduce(or_, map(self.allowed.__getitem__, self.kinds_of(term)), 0)

        for rule in problem.hex_rules:
            exposed = rule.exposed(spots_of)
            if exposed and rule.rule.origin and problem.reading is Reading.GENEROUS:
                # A rulebook's rule covers too many hexes, and leaving some out only loosens it.
                places = (board.places[each.place] for each in problem.sheet)
                exposed &= reduce(or_, (place.mask for place in places if not place.is_wide), 0)
            yield from (rule.at(spot.mask) for spot in board.spots_in(exposed))

    def find(self, kind: Kind) -> Kind:
        while (leader := self.leader[kind]) != kind:
            self.leader[kind] = self.leader[leader]
            kind = leader
        return kind

    def join(self, kinds: Iterable[Kind]) -> Kind | None:
        leaders = [self.find(kind) for kind in kinds]
        for leader in leaders:
            self.leader[leader] = leaders[0]
        return leaders[0] if leaders else None

    def join_requirement(self, requirement: Requirement) -> Kind | None:
        reached = [(term, self.problem.masks(term).high) for term in requirement.terms()]
        return self.join(
            kind for term, spots in reached for kind in self.kinds_of(term) if self.allowed[kind] & spots
        )

    def join_pool(self, pool: OpenPool) -> Kind | None:
        kinds = (kind for name in pool.nations for kind in self.by_nation.get(name, ()))
        return self.join(kind for kind in kinds if (kind[0], kind[1].face_up) in pool.bounds)

    def join_capacity(self, capacity: Capacity) -> None:
        """Connect the kinds that compete for, or add to, the same spots."""
        credit = self.problem.reading.credit
        limited = sum(spots for level, spots in capacity.levels.items() if credit(level) < UNBOUNDED)
        groups: dict[Kind, int] = {}
        covered = 0
        for kind, allowed in self.allowed.items():
            if (spots := allowed & limited) and capacity.net(*kind):
                if spots & covered:
                    overlapping = [other for other, theirs in groups.items() if theirs & spots]
                    self.join([*overlapping, kind])
                    spots = reduce(or_, map(groups.pop, overlapping), spots)
                covered |= spots
                groups[kind] = spots


def split(problem: PlacementProblem, wanted: Collection[Term] = ()) -> list[Component]:
    """`wanted` are terms that a caller will measure, whose counters must not be left out."""
    splitter = _Splitter(problem, wanted)
    for capacity in problem.capacities:
        splitter.join_capacity(capacity)
    for name, unit in splitter.allowed:
        if unit.info.face and (name, unit.face_up) in splitter.allowed:
            splitter.join([(name, unit), (name, unit.face_up)])
    pools = [(pool, splitter.join_pool(pool)) for pool in problem.pools]
    members = [(each, splitter.join_requirement(each)) for each in (*splitter.requirements, *problem.soft)]
    components: dict[Kind | Requirement, Component] = defaultdict(lambda: Component(problem))
    of_kind = {kind: components[splitter.find(kind)] for kind in splitter.allowed}
    for kind, allowed in splitter.allowed.items():
        of_kind[kind].allowed[kind] = allowed
    for pool, member in pools:
        if member:
            of_kind[member].pools.append(pool)
    for requirement, member in members:
        if member or not problem.reading.accepts(requirement.outcome(empty_board)):
            component = of_kind[member] if member else components[requirement]
            (component.requirements if requirement.binds else component.soft).append(requirement)
    for each in problem.sheet:
        of_kind[each.nation, each.unit].sheet.append(each)
    return list(components.values())
