"""How many counters of each kind a sheet may show: the force pools, and one of each named ship."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from setup_solver.game.errors import fold
from setup_solver.game.forces import Kind, PoolChoices
from setup_solver.game.rule import Rule
from setup_solver.game.units import Unit
from setup_solver.rules.lowering.holdings import Holdings
from setup_solver.rules.quantities import Sum, Term, Weigher, fixed
from setup_solver.rules.reading import NOTHING, UNBOUNDED, Span
from setup_solver.rules.tally import Requirement, Tally

_ONE = Span(1, 1)
_ANY = Span(UNBOUNDED, UNBOUNDED)


@cache
def _only(wanted: Unit) -> Weigher:
    return lambda unit: _ONE if unit.face_up == wanted else NOTHING


@cache
def ship_key(unit: Unit) -> str:
    """A ship's name alone identifies it, however it is spelt."""
    return fold(unit.name) or unit.name


@cache
def _named(name: str) -> Weigher:
    return lambda unit: _ONE if ship_key(unit) == name else NOTHING


class Allowance(NamedTuple):
    least: int
    most: Span


@lru_cache(maxsize=256)
def _nearest(
    choices: PoolChoices, shown: tuple[tuple[Kind, int], ...], exact: tuple[Kind, ...], turn: int | None
) -> dict[Kind, int]:
    return choices.nearest(dict(shown), exact, turn)


@dataclass(frozen=True, eq=False)
class Allowances:
    holdings: Holdings
    # The rule that compares a sheet with the force pools, and the one that keeps each ship to one place.
    pool_rule: Rule | None
    ship_rule: Rule | None

    def is_exact(self, nation: str, unit: Unit) -> bool:
        """Whether a sheet must show all such counters that the pool is known to have."""
        holdings = self.holdings
        return holdings.turn is None and not unit.info.optional and not holdings.accounts.rest_elsewhere

    def of(self, nation: str, unit: Unit, chosen: int | None = None) -> Allowance:
        """`chosen` is the number that the player's choices give, where that is not the usual one."""
        holdings = self.holdings
        forces = holdings.scenario.forces[nation]
        if self.pool_rule is None or not forces.complete or unit.info.installation:
            return Allowance(0, _ANY)
        listed = holdings.at_hand(nation).get(unit, 0)
        held = listed if chosen is None else chosen
        if not forces.knows_all(unit):
            limited = chosen is not None and holdings.turn is None
            return Allowance(listed * self.is_exact(nation, unit), Span(held, held) if limited else _ANY)
        if holdings.turn is None:
            return Allowance(held * self.is_exact(nation, unit), Span(held, held))
        most = held + forces.producible.get(unit, 0)
        if holdings.scenario.nations[nation].status == "major":
            return Allowance(0, Span(most, UNBOUNDED))
        return Allowance(0, Span(most, most + forces.delayed.get(None, {}).get(unit, 0)))

    @cached_property
    def open_kinds(self) -> dict[PoolChoices, list[Kind]]:
        return self._open_kinds(self.holdings.nations)

    def _open_kinds(self, nations: Iterable[str]) -> dict[PoolChoices, list[Kind]]:
        return self.holdings.open_kinds(self.holdings.turn, nations) if self.pool_rule else {}

    def must_equal_choice(self, nation: str, unit: Unit) -> bool:
        return self.is_exact(nation, unit) and self.holdings.scenario.forces[nation].knows_all(unit)

    def _unusual(self, totals: Mapping[Kind, int]) -> list[str]:
        """The nations with choices whose totals are not just those of their usual pool."""
        forces, at_hand = self.holdings.scenario.forces, self.holdings.at_hand
        usual = {
            (name, unit): count
            for name in self.holdings.nations
            if forces[name].choices
            for unit, count in at_hand(name).items()
        }
        kinds = (kind for kind in {**totals, **usual} if totals.get(kind, 0) != usual.get(kind, 0))
        return [
            *dict.fromkeys(name for name, unit in kinds if not (unit.info.installation or unit.info.optional))
        ]

    def chosen_for(self, totals: Mapping[Kind, int], unfinished: bool = False) -> dict[Kind, int]:
        """The numbers that best explain a sheet's totals, for the kinds where the usual ones do not."""
        found: dict[Kind, int] = {}
        for choices, kinds in self._open_kinds(self._unusual(totals)).items():
            shown = tuple((kind, totals.get(kind, 0)) for kind in kinds)
            exact = tuple(kind for kind in kinds if not unfinished and self.must_equal_choice(*kind))
            usual = (self.holdings.at_hand(name).get(unit, 0) for name, unit in kinds)
            if any(
                have > held or (have < held and kind in exact)
                for (kind, have), held in zip(shown, usual, strict=True)
            ):
                nearest = _nearest(choices, shown, exact, self.holdings.turn)
                found |= {kind: nearest[kind] for kind in kinds}
        return found

    def requirement(self, nation: str, unit: Unit, chosen: int | None = None) -> Requirement | None:
        least, most = self.of(nation, unit, chosen)
        rule, scenario = self.pool_rule, self.holdings.scenario
        if rule is None or (least == 0 and most.low == UNBOUNDED):
            return None
        if chosen is not None:
            [cites] = (each.cites for each, kinds in self.open_kinds.items() if (nation, unit) in kinds)
            note = "This sheet is compared with the force-pool choices that suit it best"
            rule = replace(rule, cites=(*rule.cites, *cites), text=f"{rule.text}. {note}")
        major = scenario.nations[nation].status == "major"
        tally = Tally(
            Sum(Term(frozenset([nation]), _only(unit), self.holdings.everywhere)),
            fixed(least) if least else None,
            fixed(*most) if most.low < UNBOUNDED else None,
            nations=(nation,),
            unit=unit,
            where="on the sheet",
            doubt="The rest may have been mobilized since."
            if major
            else "Its delayed units have no turn of arrival.",
        )
        return Requirement(rule, tally)

    @property
    def copies_of_a_ship(self) -> int:
        return self.ship_rule.max.base if self.ship_rule and self.ship_rule.max else UNBOUNDED

    def ship_requirements(self, units: Iterable[Unit]) -> Iterator[Requirement]:
        holdings = self.holdings
        for name, ship in {ship_key(unit): unit for unit in units if unit.name}.items():
            if self.ship_rule:
                amount = Sum(Term(frozenset(holdings.nations), _named(name), holdings.everywhere))
                yield Requirement(self.ship_rule, Tally(amount, most=fixed(self.copies_of_a_ship), unit=ship))
