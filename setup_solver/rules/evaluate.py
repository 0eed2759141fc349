"""Judges a setup by adding up its tallies. No solver is needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from setup_solver.game.forces import Kind
from setup_solver.game.setup import Position, Setup
from setup_solver.rules.allowances import Allowance, ship_key
from setup_solver.rules.capacity import Capacity
from setup_solver.rules.findings import Report
from setup_solver.rules.quantities import Term, TermCounts
from setup_solver.rules.reading import Span
from setup_solver.rules.reporting import report_of
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.sheet_index import SheetIndex
from setup_solver.rules.tally import Requirement

# A capacity, a place, and the fleet if the counter is a carrier or can be carried.
_Load = tuple[Capacity, str, str]


class _Effects(NamedTuple):
    """What one counter in one place adds to terms and loads, and which hexes it exposes to a rule."""

    kind: Kind
    terms: list[tuple[Term, int, int]]
    loads: list[tuple[_Load, int]]
    spots: list[tuple[Term, int]]
    is_wide: bool


class Evaluator:
    """Remembers what each position adds to each term, so that judging many setups is cheap."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self._known = dict.fromkeys(term for each in ruleset.requirements for term in each.terms())
        self._by_hex = [term for each in ruleset.hex_rules for term in each.whole.terms()]
        self._terms_by_nation: dict[str, list[Term]] = defaultdict(list)
        for term in self._known:
            for nation in term.nations:
                self._terms_by_nation[nation].append(term)
        self._by_kind: dict[Kind, tuple[list[Term], list[tuple[Capacity, str, int]], list[Term]]] = {}
        self._effects: dict[Position, _Effects] = {}
        self._allowances: dict[Kind, Allowance] = {}
        self._at_start = [
            (name, unit) for name in ruleset.nations for unit in ruleset.scenario.forces[name].at_start
        ]

    def _effects_of(self, position: Position) -> _Effects:
        nation, unit, name = position
        if (bearing := self._by_kind.get((nation, unit))) is None:
            capacities = ((each, each.net(nation, unit)) for each in self.ruleset.capacities)
            bearing = self._by_kind[nation, unit] = (
                [term for term in self._terms_by_nation[nation] if term.weigh(unit).high],
                [(each, each.fleet(nation, unit), net) for each, net in capacities if net],
                [term for term in self._by_hex if term.counts(nation, unit)],
            )
        terms, loads, by_hex = bearing
        place = self.ruleset.board.places[name]
        reach = place.reach
        self._effects[position] = effects = _Effects(
            (nation, unit.face_up),
            [(term, *term.weight(nation, unit, place)) for term in terms if term.region.possible & reach],
            [((capacity, name, fleet), net) for capacity, fleet, net in loads],
            [(term, reach) for term in by_hex if not (term.strict and place.is_wide)],
            place.is_wide,
        )
        return effects

    def add_up(self, counts: Mapping[Position, int]) -> tuple[TermCounts, list[Requirement]]:
        """What each term comes to, and the requirements to judge, with those of suspect hexes and units."""
        lows: dict[Term, int] = defaultdict(int)
        highs: dict[Term, int] = defaultdict(int)
        spots: dict[Term, int] = defaultdict(int)
        loads: dict[_Load, int] = defaultdict(int)
        totals, in_areas = dict.fromkeys(self._at_start, 0), defaultdict(list)
        for position, number in counts.items():
            effects = self._effects.get(position) or self._effects_of(position)
            for term, low, high in effects.terms:
                lows[term] += low * number
                highs[term] += high * number
            for key, net in effects.loads:
                loads[key] += net * number
            for term, reach in effects.spots:
                spots[term] |= reach
            totals[effects.kind] = totals.get(effects.kind, 0) + number
            if effects.is_wide:
                in_areas[position.place].append(position[:2])
        board, pools = self.ruleset.board, list(self._pool_suspects(totals))
        hexes = self._crowded(loads, in_areas)
        for rule in self.ruleset.hex_rules:
            hexes += (rule.at(spot.mask) for spot in board.spots_in(rule.exposed(spots.__getitem__)))
        suspects = {term: each for each in (*pools, *hexes) for term in each.terms()}
        index = SheetIndex(board, counts if suspects else ())

        def count(term: Term) -> Span:
            if term not in self._known and term not in lows:
                for each in index.concerning(suspects[term]) if term in suspects else counts:
                    low, high = term.weight(each.nation, each.unit, board.places[each.place])
                    lows[term] += low * counts[each]
                    highs[term] += high * counts[each]
            return Span(lows[term], highs[term])

        return count, [*pools, *self.ruleset.requirements, *hexes]

    def _crowded(self, loads: Mapping[_Load, int], wide: Mapping[str, list[Kind]]) -> list[Requirement]:
        """The capacity of each place that may be overfull. An area also holds what its hexes are given."""
        places, used = self.ruleset.board.places, defaultdict[tuple[Capacity, str], int](int)
        for (capacity, name, fleet), load in loads.items():
            used[capacity, name] += max(load, 0) if fleet else load
        crowded = []
        for (capacity, name), load in used.items():
            place = places[name]
            largest = max(capacity.least_net(*kind) for kind in wide[name]) if name in wide else 1
            may_not_pack = place.kind == "spread" or (name in wide and capacity.too_small_for(largest))
            if may_not_pack or load > capacity.of_place(place).low:
                crowded.append((capacity, place, largest))
        crowded.sort(key=lambda each: self.ruleset.capacities.index(each[0]))
        fleets = {fleet for _, _, fleet in loads if fleet} if crowded else set()
        return [capacity.requirement(place, fleets, largest) for capacity, place, largest in crowded]

    def _pool_suspects(self, totals: Mapping[Kind, int]) -> Iterator[Requirement]:
        allowances = self.ruleset.allowances
        chosen = allowances.chosen_for(totals)
        for kind in {**totals, **chosen}:
            if kind not in self._allowances:
                self._allowances[kind] = allowances.of(*kind)
            least, most = allowances.of(*kind, chosen[kind]) if kind in chosen else self._allowances[kind]
            if not least <= totals.get(kind, 0) <= most.low:
                yield from filter(None, [allowances.requirement(*kind, chosen.get(kind))])
        ships = {kind: total for kind, total in totals.items() if kind[1].name}
        repeated = len({ship_key(unit) for _, unit in ships}) < len(ships)
        if repeated or max(ships.values(), default=0) > allowances.copies_of_a_ship:
            yield from allowances.ship_requirements(unit for _, unit in ships)

    def is_legal(self, counts: Mapping[Position, int]) -> bool:
        """Whether no rule is broken or undecided."""
        count, requirements = self.add_up(counts)
        return all(each.outcome(count).certainly for each in requirements if each.binds)

    def report(self, setup: Setup) -> Report:
        count, requirements = self.add_up(setup.counts())
        return report_of(self.ruleset, setup, count, ((each, each.outcome(count)) for each in requirements))


@lru_cache(maxsize=8)
def evaluator_for(ruleset: Ruleset) -> Evaluator:
    """One evaluator for each recent ruleset, so that what it remembers is shared."""
    return Evaluator(ruleset)
