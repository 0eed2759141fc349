"""A placement problem, and its split into parts that no rule connects."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from setup_solver.game.places import Place, Region
from setup_solver.game.setup import Placement
from setup_solver.rules.capacity import Room
from setup_solver.rules.ruleset import Ruleset, ship_key
from setup_solver.rules.tally import NOTHING, UNBOUNDED, Tally, Term, constant_of
from setup_solver.solver.model.supply import Kind, Supply, supplies


@dataclass(frozen=True, eq=False)
class PlacementProblem:
    """Counters to place under tallies and rooms, with doubts read cautiously or generously."""

    ruleset: Ruleset
    supplies: Mapping[Kind, Supply]
    tallies: Sequence[Tally]
    rooms: Sequence[Room]
    generous: bool = False
    # Entries of a sheet: kept where they are, or in a repair only the starting point.
    sheet: Sequence[Placement] = ()
    # Due quotas, to be met where possible.
    wishes: Sequence[Tally] = ()
    # The spots to which a nation is held, beyond the rules.
    confined: Mapping[str, int] = field(default_factory=dict)

    def masks(self, term: Term) -> tuple[int, int]:
        """The spots that certainly count for a term, and those that may."""
        certain, possible, _ = term.region
        if term.strict:
            return certain, certain
        if not self.generous and self._cuts_an_area(term.region):
            # A setup that names a Pacific area does not say whether it means one of its cities.
            for area in self._pacific_areas:
                possible |= 1 << area.bit if area.mask & possible else 0
                certain &= ~(1 << area.bit) if area.mask & ~certain else -1
        return certain, possible

    def _cuts_an_area(self, region: Region) -> bool:
        """Whether the region may hold only part of a Pacific area."""
        return not region.by_area and bool(region.possible & self._in_pacific_areas)

    @cached_property
    def _in_pacific_areas(self) -> int:
        kinds = self.ruleset.board.kind_masks
        return kinds["area"] | kinds["city"] | kinds["stated"]

    @cached_property
    def _pacific_areas(self) -> list[Place]:
        board = self.ruleset.board
        return list(board.spots_in(board.kind_masks["area"]))

    def extent(self, place: Place) -> int:
        """The spots on which a unit listed in the place may be put."""
        return place.reach if self.generous else place.mask

    def is_ban(self, tally: Tally) -> bool:
        most = constant_of(tally.most)
        return bool(
            most and most[self.generous] == 0 and not tally.guards and not tally.least and tally.amount.term
        )

    def usable_spots(self, also: Iterable[Term] = ()) -> int:
        """Every spot but the Pacific cities that neither the sheet nor a rule tells apart from their area."""
        board = self.ruleset.board
        usable = board.everywhere.certain & ~board.kind_masks["city"]
        terms = [*also, *(term for tally in (*self.tallies, *self.wishes) for term in tally.terms())]
        for region in {term.region for term in terms if self._cuts_an_area(term.region)}:
            for area in self._pacific_areas:
                usable |= area.mask if 0 != area.mask & region.possible != area.mask else 0
        for each in self.sheet:
            usable |= board.places[each.place].mask if board.places[each.place].kind == "city" else 0
        return usable


@dataclass(eq=False)
class Part:
    """Kinds of counter that can be placed without regard to any others."""

    problem: PlacementProblem
    # The spots that no ban closes to each kind.
    allowed: dict[Kind, int] = field(default_factory=dict)
    tallies: list[Tally] = field(default_factory=list)
    wishes: list[Tally] = field(default_factory=list)
    sheet: list[Placement] = field(default_factory=list)

    @property
    def nations(self) -> list[str]:
        counted = (name for tally in self.tallies for name in tally.nations)
        return list(dict.fromkeys([*(nation for nation, _ in self.allowed), *counted]))

    @cached_property
    def rooms(self) -> list[Room]:
        return [room for room in self.problem.rooms if any(room.net(*kind) > 0 for kind in self.allowed)]


def problem_of(
    ruleset: Ruleset, sheet: Sequence[Placement] = (), *, generous: bool = False, unknown: bool | None = None
) -> PlacementProblem:
    """Every binding rule.

    Unknown forces may hold anything if `unknown`, which by default follows `generous`.
    """
    on_sheet: dict[Kind, int] = defaultdict(int)
    for each in sheet:
        on_sheet[each.nation, each.unit] += each.counters
    supply = supplies(ruleset, on_sheet, generous=generous, unknown=generous if unknown is None else unknown)
    copies: dict[str, int] = defaultdict(int)
    for (_, unit), stock in supply.items():
        copies[ship_key(unit)] += stock.most
    ships = ruleset.ship_tallies(unit for _, unit in supply if copies[ship_key(unit)] > 1)
    binding = ("violation",) if generous else ("violation", "undecided")
    return PlacementProblem(
        ruleset,
        supply,
        [tally for tally in (*ruleset.tallies, *ships) if tally.breach in binding],
        [room for room in ruleset.rooms if room.rule.breach in binding],
        generous,
        sheet,
        wishes=[tally for tally in ruleset.tallies if tally.breach == "due" and not tally.to_build],
    )


class _Splitter:
    def __init__(self, problem: PlacementProblem, wanted: Collection[Term]) -> None:
        self.problem = problem
        self.tallies = [tally for tally in problem.tallies if not problem.is_ban(tally)]
        self.by_nation: dict[str, list[Kind]] = defaultdict(list)
        for kind in problem.supplies:
            self.by_nation[kind[0]].append(kind)
        self._drop_idle_kinds(wanted)
        self.allowed = self._allowed(problem.usable_spots(wanted))
        self.leader = {kind: kind for kind in self.allowed}

    def kinds_of(self, term: Term) -> Iterator[Kind]:
        for nation in sorted(term.nations):
            yield from (kind for kind in self.by_nation.get(nation, ()) if term.weigh(kind[1]) != NOTHING)

    def _drop_idle_kinds(self, wanted: Collection[Term]) -> None:
        """Leave out counters that need not be placed, and whose presence could help no rule."""
        problem, helpful = self.problem, list(wanted)
        for tally in (*self.tallies, *problem.wishes):
            helpful += tally.helpful_terms()
        needed = {kind for term in helpful for kind in self.kinds_of(term)}
        needed |= {kind for kind, supply in problem.supplies.items() if supply.least or supply.usual}
        needed |= {(each.nation, each.unit) for each in problem.sheet}
        for room in problem.rooms:
            if any(room.net(*kind) > 0 for kind in needed):
                needed |= {kind for kind in problem.supplies if kind not in needed and room.net(*kind) < 0}
        self.by_nation = {
            name: [kind for kind in kinds if kind in needed] for name, kinds in self.by_nation.items()
        }

    def _allowed(self, usable: int) -> dict[Kind, int]:
        problem = self.problem
        allowed = {
            kind: usable & problem.confined.get(nation, -1)
            for nation, kinds in self.by_nation.items()
            for kind in kinds
        }
        for each in problem.sheet if problem.confined else ():
            allowed[each.nation, each.unit] |= usable & problem.extent(
                problem.ruleset.board.places[each.place]
            )
        for tally in problem.tallies:
            if (term := tally.amount.term) and problem.is_ban(tally):
                side = not problem.generous
                still_open = ~problem.masks(term)[side]
                for kind in self.kinds_of(term):
                    allowed[kind] &= still_open if term.weigh(kind[1])[side] else -1
        return allowed

    def find(self, kind: Kind) -> Kind:
        while self.leader[kind] != kind:
            self.leader[kind] = self.leader[self.leader[kind]]
            kind = self.leader[kind]
        return kind

    def join(self, kinds: Iterable[Kind]) -> Kind | None:
        leaders = [self.find(kind) for kind in kinds]
        for leader in leaders:
            self.leader[leader] = leaders[0]
        return leaders[0] if leaders else None

    def join_tally(self, tally: Tally) -> Kind | None:
        reached = [(term, self.problem.masks(term)[1]) for term in tally.terms()]
        return self.join(
            kind for term, spots in reached for kind in self.kinds_of(term) if self.allowed[kind] & spots
        )

    def join_room(self, room: Room) -> None:
        """Connect the kinds that compete for, or add to, the same spots."""
        limited = sum(
            spots for level, spots in room.levels.items() if level[self.problem.generous] < UNBOUNDED
        )
        groups: dict[Kind, int] = {}
        covered = 0
        for kind, allowed in self.allowed.items():
            if room.net(*kind) and (spots := allowed & limited):
                overlapping = (
                    [other for other, theirs in groups.items() if theirs & spots] if spots & covered else []
                )
                covered |= spots
                self.join([kind, *overlapping])
                for other in overlapping:
                    spots |= groups.pop(other)
                groups[kind] = spots


def split(problem: PlacementProblem, wanted: Collection[Term] = ()) -> list[Part]:
    """The independent parts.

    `wanted` are terms that a caller will measure, whose counters must not be left out.
    """
    splitter = _Splitter(problem, wanted)
    for room in problem.rooms:
        splitter.join_room(room)
    tallies = [(tally, splitter.join_tally(tally)) for tally in (*splitter.tallies, *problem.wishes)]
    parts: dict[Kind | Tally, Part] = defaultdict(lambda: Part(problem))
    for kind, allowed in splitter.allowed.items():
        parts[splitter.find(kind)].allowed[kind] = allowed
    for tally, member in tallies:
        if member or not tally.outcome(lambda _: NOTHING)[problem.generous]:
            part = parts[splitter.find(member) if member else tally]
            (part.tallies if tally.binds else part.wishes).append(tally)
    for each in problem.sheet:
        parts[splitter.find((each.nation, each.unit))].sheet.append(each)
    return list(parts.values())
