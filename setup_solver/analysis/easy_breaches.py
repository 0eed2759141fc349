"""Shows that a ban is not redundant by moving one counter of a legal setup into it, without the solver."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from setup_solver.game.setup import Position
from setup_solver.rules.evaluate import evaluator_for
from setup_solver.rules.quantities import Term
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Requirement

_MOST_TRIES = 8


def _moved_into(ruleset: Ruleset, setup: Mapping[Position, int], term: Term) -> Iterator[Counter[Position]]:
    """The setup with one counter of each kind in the term's region: on its own ground, or else anywhere."""
    board = ruleset.board
    movers = {(each.nation, each.unit): each for each in setup if term.counts(each.nation, each.unit)}
    for mover in movers.values():
        own = term.region.certain & ruleset.atlas.territory(mover.nation).certain
        spots = list(board.spots_in(own or term.region.certain & ~board.kind_masks["city"]))
        for spot in dict.fromkeys(spots[:1] + spots[-1:]):
            moved = Counter(setup)
            moved[mover] -= 1
            moved[mover._replace(place=spot.name)] += 1
            yield +moved


def is_easily_broken(ruleset: Ruleset, setup: Mapping[Position, int], ban: Requirement) -> bool:
    """Whether a setup one move from the legal one breaks the ban's rule, and certainly breaks no other."""
    evaluator, term = evaluator_for(ruleset), ban.term
    for moved in islice(_moved_into(ruleset, setup, term), _MOST_TRIES) if term else ():
        count, requirements = evaluator.add_up(moved)
        others = (each for each in requirements if each.binds and each.rule.id != ban.rule.id)
        if not ban.outcome(count).certainly and all(each.outcome(count).possibly for each in others):
            return True
    return False
