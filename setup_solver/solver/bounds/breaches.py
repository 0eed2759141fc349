"""Whether a rule can be broken by a setup that meets the others.

The others are read generously, and the rule counts as broken if it may be. So "no" is a proof.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from setup_solver.game.places import Region
from setup_solver.rules.capacity import Room
from setup_solver.rules.tally import UNBOUNDED, Tally, Term
from setup_solver.solver.model.encoding import Encoder
from setup_solver.solver.model.engine import solve
from setup_solver.solver.model.focus import counts_in, parts_for
from setup_solver.solver.model.problem import Part, PlacementProblem
from setup_solver.solver.model.variables import Layout, PartModel

_FEW_NATIONS = 4


def under_rules(problem: PlacementProblem, rule_ids: Collection[str]) -> PlacementProblem:
    """The problem with only these rules, and the force pools."""
    return replace(
        problem,
        tallies=[tally for tally in problem.tallies if tally.rule.id in rule_ids],
        rooms=[room for room in problem.rooms if room.rule.id in rule_ids],
    )


def _joined(problem: PlacementProblem, parts: Sequence[Part], terms: Sequence[Term]) -> Part:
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


def _trials(others: PlacementProblem, terms: Sequence[Term]) -> Iterator[list[Part]]:
    """First with one nation's optional counters, which is often enough for a breach; then with all."""
    nations = [name for name in others.ruleset.nations if any(name in term.nations for term in terms)]
    if len(nations) > _FEW_NATIONS:
        first = frozenset(nations[:1])
        yield parts_for(others, [replace(term, nations=term.nations & first) for term in terms])
    yield parts_for(others, terms)


def can_break(others: PlacementProblem, tallies: Sequence[Tally]) -> bool:
    """Whether some setup of `others`, which must have one, may miss any of the tallies."""
    return any(
        _can_miss(_joined(others, parts, list(tally.terms())), tally)
        for parts in _trials(others, [term for tally in tallies for term in tally.terms()])
        for tally in tallies
    )


def _typical_spots(part: Part, room: Room) -> Iterator[int]:
    """One spot of each class in which the room sets a limit."""
    limited = sum(spots for level, spots in room.levels.items() if level.low < UNBOUNDED)
    for mask in Layout(part, room.levels.values()).classes:
        if mask & limited:
            yield (mask & -mask).bit_length() - 1


def _sharing_spots(others: PlacementProblem, parts: Sequence[Part], load: Term) -> Iterator[Part]:
    """Each part that the load counts, with those that might add to it on the same spots."""
    for part in parts:
        if counts_in(part, load):
            spots = reduce(or_, part.allowed.values())
            yield _joined(others, parts, [replace(load, region=Region(spots, spots))])


def can_overfill(others: PlacementProblem, room: Room) -> bool:
    """Whether some setup of `others` may put more in one spot than the room holds."""
    board = others.ruleset.board
    load = Term(room.nations, room.takes, board.everywhere)
    return any(
        _can_miss(part, room.tally(board.spots[bit]))
        for parts in _trials(others, [load])
        for part in _sharing_spots(others, parts, load)
        for bit in _typical_spots(part, room)
    )
