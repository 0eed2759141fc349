"""Whether a rule can be broken by a setup that meets the others.

The others are read generously, and the rule counts as broken if it may be. So "no" is a proof.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from setup_solver.rules.rooms import Room
from setup_solver.rules.tally import UNBOUNDED, Tally, Term
from setup_solver.solver.encoding import Encoder
from setup_solver.solver.engine import solve
from setup_solver.solver.model import Layout, PartModel
from setup_solver.solver.problem import Part, Problem, split


def under_rules(problem: Problem, rule_ids: Collection[str]) -> Problem:
    """The problem with only these rules, and the force pools."""
    return replace(
        problem,
        tallies=[tally for tally in problem.tallies if tally.rule.id in rule_ids],
        rooms=[room for room in problem.rooms if room.rule.id in rule_ids],
    )


def counts_in(part: Part, term: Term) -> bool:
    """Whether any of the part's counters can stand where the term may count it."""
    spots = part.problem.masks(term)[1]
    return any(
        name in term.nations and allowed & spots and term.weigh(unit).high
        for (name, unit), allowed in part.allowed.items()
    )


def _joined(problem: Problem, parts: Sequence[Part], terms: Sequence[Term]) -> Part:
    """The parts that the terms count, as one."""
    whole = Part(problem)
    for part in parts:
        if any(counts_in(part, term) for term in terms):
            whole.allowed |= part.allowed
            whole.tallies += part.tallies
    return whole


def _can_miss(part: Part, tally: Tally) -> bool:
    dividers = [mask for term in tally.terms() for mask in part.problem.masks(term)]
    built = PartModel(Layout(part, dividers))
    model = built.model
    for group in tally.guards:
        met = [model.new_bool_var("") for _ in group]
        for guard, flag in zip(group, met, strict=True):
            built.encoder.require(guard, [flag])
        model.add_bool_or(met)
    margins = Encoder(model, built.expression, generous=False).margins(tally)
    missed = [model.new_bool_var("") for _ in margins]
    for margin, flag in zip(margins, missed, strict=True):
        model.add(margin <= -1).only_enforce_if(flag)
    model.add_bool_or(missed)
    return solve(model) is not None


def can_break(others: Problem, tallies: Sequence[Tally]) -> bool:
    """Whether some setup of `others`, which must have one, may miss any of the tallies."""
    parts = split(others, [term for tally in tallies for term in tally.terms()])
    return any(_can_miss(_joined(others, parts, list(tally.terms())), tally) for tally in tallies)


def _typical_spots(part: Part, room: Room) -> Iterator[int]:
    """One spot of each class in which the room sets a limit."""
    limited = sum(spots for level, spots in room.levels.items() if level.low < UNBOUNDED)
    for mask in Layout(part, room.levels.values()).classes:
        if mask & limited:
            yield (mask & -mask).bit_length() - 1


def can_overfill(others: Problem, room: Room) -> bool:
    """Whether some setup of `others` may put more in one spot than the room holds."""
    board = others.ruleset.board
    load = Term(room.nations, room.takes, board.everywhere)
    part = _joined(others, split(others, [load]), [load])
    for bit in _typical_spots(part, room):
        tally = room.tally(board.spots[bit])
        if _can_miss(part, tally):
            return True
    return False
