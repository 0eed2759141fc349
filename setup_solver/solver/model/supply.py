"""Which counters a solver may place, and how many of each."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from setup_solver.game.forces import Kind, PoolChoices
from setup_solver.game.nations import Nation
from setup_solver.game.units import Unit, unit_types
from setup_solver.rules.allowances import Allowances
from setup_solver.rules.known_units import listed_units
from setup_solver.rules.quantities import Term
from setup_solver.rules.reading import UNBOUNDED, Reading
from setup_solver.rules.ruleset import Ruleset

# "As many as you like": more than any limited place holds, so that a count which reaches it is unbounded.
PLENTY = 100_000
_MOST_INSTALLATIONS = 50


class Supply(NamedTuple):
    """The fewest and most of a kind of counter, and the number that a setup would normally hold."""

    least: int
    most: int
    usual: int = 0


@dataclass(frozen=True, eq=False)
class OpenPool:
    """Force-pool choices as they bear on a problem: each kind may number at most what they give."""

    choices: PoolChoices
    turn: int | None
    bounds: Mapping[Kind, tuple[int, int]]
    # The kinds of which a setup must place all.
    exact: frozenset[Kind]

    @property
    def nations(self) -> list[str]:
        return list(dict.fromkeys(name for name, _ in self.bounds))


def open_pools(allowances: Allowances, reading: Reading) -> list[OpenPool]:
    pools, turn = [], allowances.holdings.turn
    for choices, kinds in allowances.open_kinds.items():
        limiting = (kind for kind in kinds if reading.credit(allowances.of(*kind, 0).most) < UNBOUNDED)
        if bounds := {kind: choices.bounds(turn)[kind] for kind in limiting}:
            exact = frozenset(kind for kind in bounds if allowances.must_equal_choice(*kind))
            pools.append(OpenPool(choices, turn, bounds, exact))
    return pools


@cache
def _installations() -> tuple[Unit, ...]:
    return tuple(Unit(name) for name, each in unit_types().items() if each.installation)


@cache
def _conceivable() -> tuple[Unit, ...]:
    """Every counter that unknown forces might hold."""
    types = (each for each in unit_types().values() if not (each.restricted or each.face))
    return tuple(Unit(each.name, factor) for each in types for factor in each.sizes or [each.factor or 1])


def _backs_that_matter(ruleset: Ruleset, measured: Collection[Term]) -> list[Unit]:
    """The reverse sides of counters, where turning one over can help to meet a rule or change a measure."""
    backs = [Unit(name, each.factor or 1) for name, each in unit_types().items() if each.face]
    requirements = [
        each for each in (*ruleset.requirements, *(rule.whole for rule in ruleset.hex_rules)) if each.binds
    ]
    helpful = {term for each in requirements for term in each.helpful_terms()}
    # For each way of weighing, whether more is better.
    aims = {(term.weigh, term in helpful) for each in requirements for term in each.terms()}
    aims |= {(each.takes, False) for each in ruleset.capacities}
    aims |= {(term.weigh, more) for term in measured for more in (False, True)}
    return [
        back
        for back in backs
        if any(
            weigh(back) != weigh(back.face_up) and (weigh(back) > weigh(back.face_up)) == more
            for weigh, more in aims
        )
    ]


def _candidates(ruleset: Ruleset, nation: str, unknown: bool) -> Iterator[Unit]:
    scenario, forces = ruleset.scenario, ruleset.scenario.forces[nation]
    yield from _installations()
    if not scenario.at_setup:
        yield from (*forces.whole_pool(), *forces.producible)
    if unknown and (not forces.complete or forces.unlisted or not scenario.at_setup):
        yield from (*_conceivable(), *scenario.nations[nation].counters)


def supplies(
    ruleset: Ruleset,
    on_sheet: Mapping[Kind, int],
    reading: Reading,
    *,
    unknown: bool,
    pools: Sequence[OpenPool],
    chosen: Mapping[Kind, int],
    measured: Collection[Term],
) -> dict[Kind, Supply]:
    """What each nation has. With `unknown`, forces that the scenario does not give may hold anything.

    Otherwise they hold only what the sheet shows and what a binding rule lists.
    """
    allowances, listed, result = ruleset.allowances, listed_units(ruleset), {}
    holdings, credit = allowances.holdings, reading.credit
    bounds = {kind: (number, number) for kind, number in chosen.items()}
    bounds |= {kind: each for pool in pools for kind, each in pool.bounds.items()}
    minimums = (tally for each in ruleset.requirements for tally in each.tree.tallies() if tally.least)
    named = {word for tally in minimums for word in tally.selection.units}
    backs, unbuilt = _backs_that_matter(ruleset, measured), Counter(dict(holdings.accounts.unbuilt))
    mentioned = defaultdict(list)
    for nation, unit in (*on_sheet, *listed, *bounds):
        mentioned[nation].append(unit)
    for nation in ruleset.nations:
        forces = ruleset.scenario.forces[nation]
        units = [*forces.at_start, *mentioned[nation], *backs, *_candidates(ruleset, nation, unknown)]
        turned = {unit.face_up: on_sheet.get((nation, unit), 0) for unit in units if unit.info.face}
        for unit in dict.fromkeys([*units, *turned]):
            kind, face, info = (nation, unit), unit.face_up, unit.info
            fewest, greatest = bounds.get((nation, face), (None, None))
            allowance = allowances.of(nation, face, greatest)
            least = allowance.least if fewest == greatest else allowances.of(nation, face, fewest).least
            most, shown = credit(allowance.most), on_sheet.get(kind, 0)
            usual = chosen[kind] if kind in chosen and least else forces.at_start.get(unit, 0)
            if holdings.turn is not None and (off_board := unbuilt[nation, face]):
                usual -= off_board
                most = most if reading is Reading.GENEROUS else max(most - off_board, min(most, shown))
            usual = max(shown, 0 if info.off_board else usual - turned.get(unit, 0))
            if most > PLENTY or not (unknown or forces.knows_all(unit)):
                known = max(usual + listed[kind], _MOST_INSTALLATIONS * info.installation)
                most = min(most, PLENTY if unknown else known)
            if shown or (most and (not info.off_board or any(map(unit.matches, named)))):
                result[kind] = Supply(0 if face in turned else least, most, min(usual, most))
    return result


def without_limits(nations: Iterable[Nation], known: Iterable[Kind]) -> dict[Kind, Supply]:
    """Any number of each counter that the nations have: the supply when force pools are left aside."""
    printed = [(nation.name, unit) for nation in nations for unit in (*nation.counters, *_installations())]
    return dict.fromkeys([*known, *printed], Supply(0, PLENTY))
