"""Finds the fewest counters to move, add or remove so that a setup is certainly legal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from setup_solver.game.setup import Position, Setup
from setup_solver.rules.evaluate import Evaluator, evaluator_for
from setup_solver.rules.reading import NOTHING, Reading
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Requirement
from setup_solver.solver.explain.conflicts import Conflict, conflict_in, is_feasible
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.focus import components_for
from setup_solver.solver.model.home_ground import welcome_spots
from setup_solver.solver.model.problem import PlacementProblem, problem_of
from setup_solver.solver.moves import Move, after, words_for
from setup_solver.solver.repair.flows import ComponentRepair
from setup_solver.solver.repair.narrowing import narrowed_to_one_move
from setup_solver.solver.repair.pins import pinned_problem


@dataclass(frozen=True)
class Repair:
    moves: tuple[Move, ...]
    counts: Counter[Position]
    optimal: bool


def _concerns(component: Component, broken: Sequence[Requirement]) -> bool:
    places, nations = component.problem.ruleset.board.places, {name for name, _ in component.allowed}
    for requirement in broken:
        if requirement in component.requirements:
            return True
        tally = requirement.tally
        for term in (each for each in requirement.terms() if not nations.isdisjoint(each.nations)):
            if tally and tally.unit and any(term.counts(*kind) for kind in component.allowed):
                return True
            if any(term.weight(each.nation, each.unit, places[each.place]).high for each in component.sheet):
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


def _explained(ruleset: Ruleset, move: Move, broken: Sequence[Requirement]) -> Move:
    places = ruleset.board.places

    def changes(requirement: Requirement) -> bool:
        for term in requirement.terms():
            start, end = (
                term.weight(move.nation, move.unit, places[name]) if name else NOTHING
                for name in (move.start, move.end)
            )
            if start != end:
                return True
        return False

    mends = {each.rule.id: each.rule for each in broken if changes(each)}
    label, text = words_for(ruleset, move)
    return replace(move, mends=tuple(mends.values()), label=label, text=text)


def _loosened(problem: PlacementProblem, broken: Sequence[Requirement]) -> PlacementProblem:
    """The rulebook's rules for each hex only where they are broken now. That is nearly always enough."""
    wide = {each.rule.id for each in problem.hex_rules if each.rule.origin}
    return replace(
        problem,
        hex_rules=[each for each in problem.hex_rules if each.rule.id not in wide],
        requirements=[*problem.requirements, *(each for each in broken if each.rule.id in wide)],
    )


def _fewest(
    problem: PlacementProblem, broken: Sequence[Requirement], pinned: int
) -> tuple[list[Move] | None, bool]:
    """The moves, or None if no repair exists; and whether they are proven fewest."""
    moves, optimal, welcome = list[Move](), True, welcome_spots(problem.ruleset)
    for component in components_for(problem, also=welcome):
        if _concerns(component, broken):
            narrowed = narrowed_to_one_move(component, broken)
            found, proven = ComponentRepair(narrowed, pinned, welcome).moves()
            if narrowed is not component and (found is None or sum(not each.clarifies for each in found) > 1):
                found, proven = ComponentRepair(component, pinned, welcome).moves()
            if found is None:
                return None, proven
            moves, optimal = moves + found, optimal and proven
    return moves, optimal


def repair(ruleset: Ruleset, setup: Setup, pinned: int = 0) -> Repair | Conflict:
    """`pinned` are the spots that nothing may enter or leave."""
    evaluator, counts = evaluator_for(ruleset), setup.counts()
    count, requirements = evaluator.add_up(counts)
    broken = [each for each in requirements if each.binds and not each.outcome(count).certainly]
    if not broken:
        return Repair((), counts, optimal=True)
    whole = problem_of(ruleset, setup.placements)
    for problem in (_loosened(whole, broken), whole):
        moves, optimal = _fewest(problem, broken, pinned)
        if moves is None:
            return _why_not(ruleset, setup, pinned)
        moves = _without_needless_detail(evaluator, counts, _merged(moves))
        if evaluator.is_legal(mended := after(counts, moves)):
            return Repair(tuple(_explained(ruleset, move, broken) for move in moves), mended, optimal)
    raise RuntimeError("the solver and the evaluator disagree about a repair")


def _why_not(ruleset: Ruleset, setup: Setup, pinned: int) -> Conflict:
    for reading in (Reading.GENEROUS, Reading.CAUTIOUS):
        for component in components_for(pinned_problem(ruleset, setup, pinned, reading)):
            if not is_feasible(component):
                return conflict_in(component)
    raise RuntimeError("a repair failed although a setup exists")
