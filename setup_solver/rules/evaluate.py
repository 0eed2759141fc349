"""Judges a setup by adding up its tallies. No solver is needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from setup_solver.game.setup import Position, Setup
from setup_solver.game.units import Unit
from setup_solver.rules.capacity import Room
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.ruleset import Ruleset, ship_key
from setup_solver.rules.sheet_index import SheetIndex
from setup_solver.rules.tally import NOTHING, Outcome, Span, Tally, Term, TermCounts
from setup_solver.rules.wording import finding_for

_SECTIONS = {"violation": "violations", "note": "notes"}


class _Effects(NamedTuple):
    """What one counter in one place adds to terms, and takes up in rooms."""

    terms: list[tuple[Term, int, int]]
    rooms: list[tuple[tuple[Room, str], int]]


class Evaluator:
    """Remembers what each position adds to each term, so that judging many setups is cheap."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self._terms_by_nation: dict[str, list[Term]] = defaultdict(list)
        self._known = dict.fromkeys(term for tally in ruleset.tallies for term in tally.terms())
        for term in self._known:
            for nation in term.nations:
                self._terms_by_nation[nation].append(term)
        self._by_kind: dict[tuple[str, Unit], tuple[list[Term], list[tuple[Room, int]]]] = {}
        self._effects: dict[Position, _Effects] = {}
        self._allowances: dict[tuple[str, Unit], tuple[int, Span]] = {}
        self._ship_limit = ruleset.ship_rule.max.base if ruleset.ship_rule and ruleset.ship_rule.max else 1
        self._at_start = [
            (name, unit) for name in ruleset.nations for unit in ruleset.scenario.forces[name].at_start
        ]

    def _effects_of(self, position: Position) -> _Effects:
        nation, unit, name = position
        if (nation, unit) not in self._by_kind:
            self._by_kind[nation, unit] = (
                [term for term in self._terms_by_nation[nation] if term.weigh(unit) != NOTHING],
                [(room, net) for room in self.ruleset.rooms if (net := room.net(nation, unit))],
            )
        terms, rooms = self._by_kind[nation, unit]
        place = self.ruleset.board.places[name]
        reach = place.reach
        self._effects[position] = effects = _Effects(
            [(term, *term.weight(nation, unit, place)) for term in terms if term.region.possible & reach],
            [((room, name), net) for room, net in rooms],
        )
        return effects

    def add_up(self, counts: Mapping[Position, int]) -> tuple[TermCounts, list[Tally]]:
        """What each term comes to, and the tallies to judge, with those of suspect hexes and units."""
        lows: dict[Term, int] = defaultdict(int)
        highs: dict[Term, int] = defaultdict(int)
        loads: dict[tuple[Room, str], int] = defaultdict(int)
        totals = dict.fromkeys(self._at_start, 0)
        for position, number in counts.items():
            terms, rooms = self._effects.get(position) or self._effects_of(position)
            for term, low, high in terms:
                lows[term] += low * number
                highs[term] += high * number
            for key, net in rooms:
                loads[key] += net * number
            totals[position[:2]] = totals.get(position[:2], 0) + number
        places = self.ruleset.board.places
        crowded = [
            (room, name)
            for (room, name), load in loads.items()
            if load > room.capacity(places[name]).low or places[name].kind == "spread"
        ]
        crowded.sort(key=lambda each: self.ruleset.rooms.index(each[0]))
        hexes = [room.tally(places[name]) for room, name in crowded]
        pools = list(self._pool_suspects(totals))
        suspects = {term: tally for tally in (*pools, *hexes) for term in tally.terms()}
        index = SheetIndex(self.ruleset.board, counts if suspects else ())

        def count(term: Term) -> Span:
            if term not in self._known and term not in lows:
                for each in index.concerning(suspects[term]) if term in suspects else counts:
                    low, high = term.weight(each.nation, each.unit, places[each.place])
                    lows[term] += low * counts[each]
                    highs[term] += high * counts[each]
            return Span(lows[term], highs[term])

        return count, [*pools, *self.ruleset.tallies, *hexes]

    def _pool_suspects(self, totals: Mapping[tuple[str, Unit], int]) -> Iterator[Tally]:
        for kind, total in totals.items():
            if kind not in self._allowances:
                self._allowances[kind] = self.ruleset.allowance(*kind)
            least, most = self._allowances[kind]
            if not least <= total <= most.low and (tally := self.ruleset.pool_tally(*kind)):
                yield tally
        ships = {kind: total for kind, total in totals.items() if kind[1].name}
        if (
            len({ship_key(unit) for _, unit in ships}) < len(ships)
            or max(ships.values(), default=0) > self._ship_limit
        ):
            yield from self.ruleset.ship_tallies(unit for _, unit in ships)

    def is_legal(self, counts: Mapping[Position, int]) -> bool:
        """Whether no rule is broken or undecided."""
        count, tallies = self.add_up(counts)
        return all(tally.outcome(count).certainly for tally in tallies if tally.binds)

    def report(self, setup: Setup) -> Report:
        count, tallies = self.add_up(setup.counts())
        return report_of(self.ruleset, setup, count, ((tally, tally.outcome(count)) for tally in tallies))


@lru_cache(maxsize=8)
def evaluator_for(ruleset: Ruleset) -> Evaluator:
    """One evaluator for each recent ruleset, so that what it remembers is shared."""
    return Evaluator(ruleset)


def report_of(
    ruleset: Ruleset, setup: Setup, count: TermCounts, outcomes: Iterable[tuple[Tally, Outcome]]
) -> Report:
    """Sort and word the outcomes, whichever engine reached them."""
    sections: dict[str, dict[object, Finding]] = defaultdict(dict)
    index = SheetIndex(ruleset.board, setup.placements)
    unmet = set()
    for tally, (certainly, possibly) in outcomes:
        if certainly or (possibly and (tally.breach == "note" or tally.to_build)):
            continue
        unmet.add(tally.rule.id)
        section = "undecided" if possibly and tally.binds else _SECTIONS.get(tally.breach, tally.breach)
        key = (tally.rule.id, tally.where) if tally.rule.each == "hex" else tally
        if key not in sections[section]:
            placements = index.concerning(tally)
            sections[section][key] = finding_for(ruleset, tally, count, placements, certain=not possibly)
    rules = [each.rule for each in ruleset.tallies if each.binds] + [room.rule for room in ruleset.rooms]
    checked = {rule.id for rule in (*rules, ruleset.pool_rule, ruleset.ship_rule) if rule}
    found = {name: tuple(findings.values()) for name, findings in sections.items()}
    return Report(**found, rules_met=len(checked - unmet))
