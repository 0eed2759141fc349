"""Units that a conversion should give, and how far a conversion is from them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from setup_solver.game.forces import Forces
from setup_solver.game.units import Unit, listing_order
from setup_solver.transition.pool.air import AAF, SQUADRON, SQUADRONS_PER_FACTOR
from setup_solver.transition.pool.basis import Basis, is_converted
from setup_solver.transition.pool.conversion import by_state
from setup_solver.transition.pool.ground import INFANTRY_1
from setup_solver.transition.pool.ledger import ALLOWABLE, DELAYED, STATES, Amount, Ledger
from setup_solver.transition.pool.totals import unlisted_factors


class Miss(NamedTuple):
    states: tuple[int, ...]
    unit: Unit
    wanted: int
    given: Amount


@dataclass(frozen=True, slots=True)
class Target:
    # The units wanted in each group of states.
    groups: Mapping[tuple[int, ...], Mapping[Unit, int]]
    # The conversion may give more than is wanted.
    partial: bool = False

    def comparisons(self, ledger: Ledger) -> Iterator[Miss]:
        possible = ledger.whole_pool().keys()
        for states, wanted in self.groups.items():
            for unit in sorted(possible | wanted.keys(), key=listing_order):
                if is_converted(unit):
                    yield Miss(states, unit, wanted.get(unit, 0), ledger.count(unit, states))

    def error(self, ledger: Ledger, miss: Miss) -> Amount:
        lacking = miss.wanted - miss.given
        return ledger.greater(lacking, 0 if self.partial else -lacking)

    def distance(self, ledger: Ledger) -> Amount:
        """In counters."""
        return sum(self.error(ledger, each) for each in self.comparisons(ledger))


def claim_target(basis: Basis, claim: Forces) -> Target:
    """A conversion lists leftover squadrons and deferred factors as delayed, so read the claim that way."""
    states = by_state(claim)
    left_over = states[ALLOWABLE].pop(SQUADRON, 0) + states[DELAYED][SQUADRON]
    factors, states[DELAYED][SQUADRON] = divmod(left_over, SQUADRONS_PER_FACTOR)
    states[DELAYED].update({AAF: factors, INFANTRY_1: unlisted_factors(basis, claim)})
    return Target({(state,): states[state] for state in STATES}, partial=not claim.complete)
