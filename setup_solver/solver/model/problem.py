"""A placement problem: the counters to place, the rules that bind them, and how doubts are read."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from setup_solver.game.forces import Kind
from setup_solver.game.places import Place, Region
from setup_solver.game.rule import Rule
from setup_solver.game.setup import Placement
from setup_solver.rules.allowances import ship_key
from setup_solver.rules.capacity import Capacity
from setup_solver.rules.quantities import Term, constant_of, empty_board, span_of
from setup_solver.rules.reading import UNBOUNDED, Reading, Span
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import ForEachHex, Requirement
from setup_solver.solver.model.supply import OpenPool, Supply, open_pools, supplies


@dataclass(frozen=True, eq=False)
class PlacementProblem:
    ruleset: Ruleset
    reading: Reading
    supplies: Mapping[Kind, Supply]
    # The force-pool choices, which hold some supplies more tightly than their own bounds do.
    pools: Sequence[OpenPool]
    requirements: Sequence[Requirement]
    hex_rules: Sequence[ForEachHex]
    capacities: Sequence[Capacity]
    # Entries of a sheet: kept where they are, or in a repair only the starting point.
    sheet: Sequence[Placement] = ()
    # Soft constraints: due quotas, to be met where possible.
    soft: Sequence[Requirement] = ()
    # The spots to which a nation is held, beyond the rules.
    confined: Mapping[str, int] = field(default_factory=dict)
    # Further spots for a confined nation's installations, which its partners may use.
    lent: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def owed(self) -> frozenset[Kind]:
        """The kinds of which a setup may have to place some."""
        chosen = (kind for pool in self.pools for kind in pool.exact if kind in self.supplies)
        return frozenset([*chosen, *(kind for kind, each in self.supplies.items() if each.least)])

    @property
    def rules(self) -> list[Rule]:
        every: tuple[Requirement | ForEachHex | Capacity, ...]
        every = (*self.requirements, *self.hex_rules, *self.capacities)
        return [*{each.rule.id: each.rule for each in every}.values()]

    def helpful_terms(self) -> Iterator[Term]:
        for each in (*self.requirements, *self.soft, *(rule.whole for rule in self.hex_rules)):
            yield from each.helpful_terms()

    def masks(self, term: Term) -> Span:
        """The spots that certainly count for a term, and those that may."""
        certain, possible, _ = term.region
        if term.strict:
            return Span(certain, certain)
        if self.reading is Reading.CAUTIOUS and self._cuts_an_area(term.region):
            # A setup that names an area without a hex map does not say whether it means one of its cities.
            for area in self._unmapped_areas:
                possible |= 1 << area.bit if area.mask & possible else 0
                certain &= ~(1 << area.bit) if area.mask & ~certain else -1
        return Span(certain, possible)

    def _cuts_an_area(self, region: Region) -> bool:
        """Whether the region may hold only some of an area that has no hex map."""
        return not region.by_area and bool(region.possible & self._in_unmapped_areas)

    @cached_property
    def _in_unmapped_areas(self) -> int:
        kinds = self.ruleset.board.kind_masks
        return kinds["area"] | kinds["city"] | kinds["stated"]

    @cached_property
    def _unmapped_areas(self) -> list[Place]:
        board = self.ruleset.board
        return list(board.spots_in(board.kind_masks["area"]))

    def extent(self, place: Place) -> int:
        """The spots on which a unit listed in the place may be put."""
        return self.reading.credit(Span(place.mask, place.reach))

    def banned(self, requirement: Requirement) -> Term | None:
        """What the requirement counts, if it does nothing but forbid all of that."""
        tally = requirement.tally
        if tally is None or tally.least or requirement.excuses:
            return None
        most = constant_of(tally.most)
        return tally.term if most and self.reading.credit(most) == 0 else None

    def usable_spots(self, also: Iterable[Term] = ()) -> int:
        """Every spot but the cities of unmapped areas that neither the sheet nor a rule tells apart."""
        board = self.ruleset.board
        usable = board.everywhere.certain & ~board.kind_masks["city"]
        terms = [*also, *(term for each in (*self.requirements, *self.soft) for term in each.terms())]
        for region in {term.region for term in terms if self._cuts_an_area(term.region)}:
            for area in self._unmapped_areas:
                usable |= area.mask if 0 != area.mask & region.possible != area.mask else 0
        for each in self.sheet:
            usable |= board.places[each.place].mask if board.places[each.place].kind == "city" else 0
        return usable


def problem_of(
    ruleset: Ruleset,
    sheet: Sequence[Placement] = (),
    reading: Reading = Reading.CAUTIOUS,
    *,
    unknown: bool | None = None,
    pool: Mapping[Kind, int] | None = None,
    measured: Collection[Term] = (),
) -> PlacementProblem:
    """Every binding rule, over all the player's force-pool choices.

    Forces that are not given may hold anything if `unknown`, as by default in the generous reading.
    With `pool`, the choices are made: it holds the numbers that differ from the usual ones.
    `measured` are terms that a caller will ask about.
    """
    on_sheet: dict[Kind, int] = defaultdict(int)
    for each in sheet:
        on_sheet[each.nation, each.unit] += each.counters
    unknown = reading is Reading.GENEROUS if unknown is None else unknown
    pools = open_pools(ruleset.allowances, reading) if pool is None else []
    supply = supplies(
        ruleset, on_sheet, reading, unknown=unknown, pools=pools, chosen=pool or {}, measured=measured
    )
    shared = _across_kinds(ruleset, supply, pools, pool or {})
    return PlacementProblem(
        ruleset,
        reading,
        supply,
        pools,
        [each for each in (*ruleset.requirements, *shared) if reading.enforces(each.breach)],
        [each for each in ruleset.hex_rules if reading.enforces(each.breach)],
        [each for each in ruleset.capacities if reading.enforces(each.breach)],
        sheet,
        soft=[each for each in ruleset.requirements if _is_soft(each)],
    )


def _is_soft(requirement: Requirement) -> bool:
    """Whether it is a due quota that a setup can be seen to meet."""
    if requirement.breach != "due" or requirement.to_build:
        return False
    quotas = (span_of(each.least, empty_board) for each in requirement.demand.tallies() if each.least)
    return all(each.high < UNBOUNDED // 2 for each in quotas)


def under_rules(problem: PlacementProblem, rule_ids: Collection[object]) -> PlacementProblem:
    """The problem with only these rules, and the force pools."""
    return replace(
        problem,
        requirements=[each for each in problem.requirements if each.rule.id in rule_ids],
        hex_rules=[each for each in problem.hex_rules if each.rule.id in rule_ids],
        capacities=[each for each in problem.capacities if each.rule.id in rule_ids],
    )


def _across_kinds(
    ruleset: Ruleset, supply: Mapping[Kind, Supply], pools: Sequence[OpenPool], chosen: Mapping[Kind, int]
) -> Iterator[Requirement]:
    """The allowances that several kinds share: a ship's name, and the two sides of a counter."""
    allowances, copies = ruleset.allowances, Counter[str]()
    for (_, unit), stock in supply.items():
        if unit.name:
            copies[ship_key(unit)] += stock.most
    yield from allowances.ship_requirements(
        unit for _, unit in supply if unit.name and copies[ship_key(unit)] > allowances.copies_of_a_ship
    )
    for face in dict.fromkeys((name, unit.face_up) for name, unit in supply if unit.info.face):
        if not any(face in pool.bounds for pool in pools):
            yield from filter(None, [allowances.requirement(*face, chosen.get(face))])
