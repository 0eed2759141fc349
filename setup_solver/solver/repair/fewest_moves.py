"""Finds the fewest counters to move, add or remove so that a setup is certainly legal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from setup_solver.game.setup import Position, Setup
from setup_solver.rules.evaluate import Evaluator, evaluator_for
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import NOTHING, Tally
from setup_solver.solver.explain.conflicts import Conflict, conflict_in, is_feasible
from setup_solver.solver.model.home_ground import welcome_spots
from setup_solver.solver.model.problem import Part, problem_of, split
from setup_solver.solver.moves import Move, after, words_for
from setup_solver.solver.repair.flows import PartRepair
from setup_solver.solver.repair.pins import pinned_problem


@dataclass(frozen=True)
class Repair:
    moves: tuple[Move, ...]
    counts: Counter[Position]
    optimal: bool


def _concerns(part: Part, broken: Sequence[Tally]) -> bool:
    if any(tally in part.tallies for tally in broken):
        return True
    places = part.problem.ruleset.board.places
    for tally in broken:
        if term := tally.amount.term:
            if tally.unit and any(
                name in term.nations and term.weigh(unit).high for name, unit in part.allowed
            ):
                return True
            if any(term.weight(each.nation, each.unit, places[each.place]) != NOTHING for each in part.sheet):
                return True
    return False


def _merged(moves: Iterable[Move]) -> list[Move]:
    numbers = Counter(moves)
    return [replace(move, counters=number) for move, number in numbers.items()]


def _without_needless_detail(
    evaluator: Evaluator, counts: Counter[Position], moves: list[Move]
) -> list[Move]:
    """Leave units listed by area as they were, wherever their hex makes no difference."""
    plain = [move for move in moves if not move.clarifies]
    if len(plain) == len(moves) or evaluator.is_legal(after(counts, plain)):
        return plain
    for entry in dict.fromkeys((move.nation, move.unit, move.start) for move in moves if move.clarifies):
        fewer = [
            move for move in moves if not (move.clarifies and (move.nation, move.unit, move.start) == entry)
        ]
        if evaluator.is_legal(after(counts, fewer)):
            moves = fewer
    return moves


def _explained(ruleset: Ruleset, move: Move, broken: Sequence[Tally]) -> Move:
    places = ruleset.board.places

    def changes(tally: Tally) -> bool:
        for term in tally.terms():
            start, end = (
                term.weight(move.nation, move.unit, places[name]) if name else NOTHING
                for name in (move.start, move.end)
            )
            if start != end:
                return True
        return False

    mends = {tally.rule.id: tally.rule for tally in broken if changes(tally)}
    label, text = words_for(ruleset, move)
    return replace(move, mends=tuple(mends.values()), label=label, text=text)


def repair(ruleset: Ruleset, setup: Setup, pinned: int = 0) -> Repair | Conflict:
    """`pinned` are the spots that nothing may enter or leave."""
    evaluator, counts = evaluator_for(ruleset), setup.counts()
    count, tallies = evaluator.add_up(counts)
    broken = [tally for tally in tallies if tally.binds and not tally.outcome(count).certainly]
    moves: list[Move] = []
    optimal = True
    welcome = welcome_spots(ruleset) if broken else {}
    for part in split(problem_of(ruleset, setup.placements)) if broken else ():
        if _concerns(part, broken):
            found, proven = PartRepair(part, pinned, welcome).moves()
            if found is None:
                return _why_not(ruleset, setup, pinned)
            moves += found
            optimal = optimal and proven
    moves = _without_needless_detail(evaluator, counts, _merged(moves))
    mended = after(counts, moves)
    if not evaluator.is_legal(mended):
        raise RuntimeError("the solver and the evaluator disagree about a repair")
    return Repair(tuple(_explained(ruleset, move, broken) for move in moves), mended, optimal)


def _why_not(ruleset: Ruleset, setup: Setup, pinned: int) -> Conflict:
    for generous in (True, False):
        for part in split(pinned_problem(ruleset, setup, pinned, generous)):
            if not is_feasible(part):
                return conflict_in(part)
    raise RuntimeError("a repair failed although a setup exists")
