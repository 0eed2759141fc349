"""A scenario's rules, compiled for the nations on a sheet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from setup_solver.game.board import Board
from setup_solver.game.errors import fold
from setup_solver.game.rule import Rule
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit
from setup_solver.rules.capacity import Room
from setup_solver.rules.regions import Atlas
from setup_solver.rules.tally import NOTHING, UNBOUNDED, Span, Sum, Tally, Term, Weigher, fixed

_ONE = Span(1, 1)


@cache
def _only(wanted: Unit) -> Weigher:
    return lambda unit: _ONE if unit == wanted else NOTHING


@cache
def ship_key(unit: Unit) -> str:
    """A ship's name alone identifies it, however it is spelt."""
    return fold(unit.name) or unit.name


@cache
def _named(name: str) -> Weigher:
    return lambda unit: _ONE if ship_key(unit) == name else NOTHING


@dataclass(frozen=True, eq=False)
class Ruleset:
    atlas: Atlas
    nations: tuple[str, ...]
    tallies: tuple[Tally, ...]
    rooms: tuple[Room, ...]
    # The rule that compares a sheet with the force pools, and the one that keeps each ship to one place.
    pool_rule: Rule | None
    ship_rule: Rule | None

    @property
    def scenario(self) -> Scenario:
        return self.atlas.scenario

    @property
    def board(self) -> Board:
        return self.atlas.board

    @cached_property
    def _arrived(self) -> dict[str, dict[Unit, int]]:
        forces, turn = self.scenario.forces, int(self.scenario.facts["turn"] or 1)
        return {name: forces[name].arrived_by(turn) for name in self.nations}

    def allowance(self, nation: str, unit: Unit) -> tuple[int, Span]:
        """The fewest such counters that a sheet may show, and the most."""
        forces = self.scenario.forces[nation]
        if self.pool_rule is None or not forces.complete or unit.branch == "base":
            return 0, Span(UNBOUNDED, UNBOUNDED)
        at_start = forces.at_start.get(unit, 0)
        least = at_start if self.scenario.at_setup and not unit.info.optional else 0
        if not forces.knows_all(unit):
            return least, Span(UNBOUNDED, UNBOUNDED)
        if self.scenario.at_setup:
            return least, Span(at_start, at_start)
        most = self._arrived[nation].get(unit, 0) + forces.producible.get(unit, 0)
        if self.scenario.nations[nation].status == "major":
            return least, Span(most, UNBOUNDED)
        return least, Span(most, most + forces.delayed.get(None, {}).get(unit, 0))

    def pool_tally(self, nation: str, unit: Unit) -> Tally | None:
        least, most = self.allowance(nation, unit)
        if self.pool_rule is None or (least == 0 and most.low == UNBOUNDED):
            return None
        major = self.scenario.nations[nation].status == "major"
        return Tally(
            self.pool_rule,
            Sum(Term(frozenset([nation]), _only(unit), self.board.everywhere)),
            fixed(least) if least else None,
            fixed(*most) if most.low < UNBOUNDED else None,
            nations=(nation,),
            unit=unit,
            where="on the sheet",
            doubt="The rest may have been mobilized since."
            if major
            else "Its delayed units have no turn of arrival.",
        )

    def ship_tallies(self, units: Iterable[Unit]) -> Iterator[Tally]:
        if self.ship_rule and self.ship_rule.max:
            for name, ship in {ship_key(unit): unit for unit in units if unit.name}.items():
                amount = Sum(Term(frozenset(self.nations), _named(name), self.board.everywhere))
                yield Tally(self.ship_rule, amount, most=fixed(self.ship_rule.max.base), unit=ship)
