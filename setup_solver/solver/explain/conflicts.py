"""Finds out why there is no setup: rules and sheet entries that clash, with none to spare."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from setup_solver.game.rule import Rule
from setup_solver.game.setup import Placement
from setup_solver.rules.capacity import Room
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import NOTHING, Tally
from setup_solver.solver.model.problem import Part, PlacementProblem, problem_of, split
from setup_solver.solver.model.supply import Kind, Supply, without_limits
from setup_solver.solver.model.variables import Layout, PartModel

Item = TypeVar("Item")
# Rules that a user can most easily change are blamed first.
_BLAME = ("house", "garrison", "deployment", "territory", "basing", "stacking", "forces", "pool")
_FORCES = "the force pools"


@dataclass(frozen=True)
class Conflict:
    """If `certain`, no setup meets all of these. Otherwise none does without leaning on something unknown."""

    ruleset: Ruleset
    certain: bool
    tallies: tuple[Tally, ...]
    rooms: tuple[Room, ...]
    entries: tuple[Placement, ...]
    # The counters concerned, if the force pools are part of the conflict.
    supplies: dict[Kind, Supply] | None


def is_feasible(part: Part) -> bool:
    if (
        not part.tallies
        and not part.sheet
        and not any(part.problem.supplies[kind].least for kind in part.allowed)
    ):
        return True
    return PartModel(Layout(part)).keep_sheet().solution() is not None


def smallest_clash(items: Sequence[Item], clashes: Callable[[list[Item]], bool]) -> list[Item]:
    """A subset that still clashes but has no item to spare, favoring early items (Junker's QuickXplain)."""

    def search(kept: list[Item], grown: bool, candidates: list[Item]) -> list[Item]:
        if grown and clashes(kept):
            return []
        if len(candidates) <= 1:
            return candidates
        early, late = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        from_late = search(kept + early, True, late)
        return search(kept + from_late, bool(from_late), early) + from_late

    return search([], True, list(items))


class _Inquiry:
    """An infeasible part, posed again with only some of its rules and entries."""

    def __init__(self, part: Part) -> None:
        self.part, self.problem = part, part.problem
        self.nations = list(dict.fromkeys([*part.nations, *self._counted(part.tallies)]))
        nations = set(self.nations)
        bans = [
            tally
            for tally in self.problem.tallies
            if self.problem.is_ban(tally) and tally.amount.term and tally.amount.term.nations & nations
        ]
        self.tallies = [*part.tallies, *bans]
        self._answers: dict[object, bool] = {}
        self.supplies = {
            kind: Supply(supply.least if kind in part.allowed else 0, supply.most)
            for kind, supply in self.problem.supplies.items()
            if kind[0] in nations
        }
        self.unlimited = without_limits(
            map(self.problem.ruleset.scenario.nations.__getitem__, self.nations), self.supplies
        )

    @staticmethod
    def _counted(tallies: Iterable[Tally]) -> list[str]:
        return sorted({name for tally in tallies for term in tally.terms() for name in term.nations})

    def _items(self) -> list[object]:
        rules: dict[str, Rule] = {tally.rule.id: tally.rule for tally in self.tallies}
        rules |= {room.rule.id: room.rule for room in self.problem.rooms}
        ordered = sorted(rules, key=lambda name: _BLAME.index(rules[name].kind))
        return [*ordered, *range(len(self.part.sheet))]

    def posed(self, items: Collection[object]) -> PlacementProblem:
        return replace(
            self.problem,
            supplies=self.supplies if _FORCES in items else self.unlimited,
            tallies=[tally for tally in self.tallies if tally.rule.id in items],
            rooms=[room for room in self.problem.rooms if room.rule.id in items],
            sheet=[each for index, each in enumerate(self.part.sheet) if index in items],
            wishes=(),
            confined={},
        )

    def stuck_part(self, items: Iterable[object]) -> Part | None:
        parts = sorted(split(self.posed(set(items))), key=lambda part: -len(part.tallies))
        return next((part for part in parts if not self._is_feasible(part)), None)

    def _is_feasible(self, part: Part) -> bool:
        """Most parts come up again unchanged when a rule is left out."""
        stock = tuple((kind, spots, part.problem.supplies[kind]) for kind, spots in part.allowed.items())
        key = (stock, tuple(part.tallies), tuple(part.rooms), tuple(part.sheet))
        if key not in self._answers:
            self._answers[key] = is_feasible(part)
        return self._answers[key]

    def clashing_items(self) -> list[object]:
        # The forces go last, and are settled first: with them in place, every later model is far smaller.
        items = self._items()
        forces: list[object] = [] if self.stuck_part(items) else [_FORCES]
        return [*smallest_clash(items, lambda some: bool(self.stuck_part([*some, *forces]))), *forces]


def conflict_in(part: Part) -> Conflict:
    inquiry = _Inquiry(part)
    items = inquiry.clashing_items()
    stuck = inquiry.stuck_part(items)
    if stuck is None:
        raise RuntimeError("a conflict failed its verification")
    problem, kinds = stuck.problem, stuck.allowed

    def concerns(tally: Tally) -> bool:
        term = tally.amount.term
        return bool(
            term and any(name in term.nations and term.weigh(unit) != NOTHING for name, unit in kinds)
        )

    by_rule: dict[str, list[Tally]] = {}
    for tally in sorted(problem.tallies, key=lambda tally: _BLAME.index(tally.rule.kind)):
        by_rule.setdefault(tally.rule.id, []).append(tally)
    tallies = [each for group in by_rule.values() for each in [*filter(concerns, group)] or group[:1]]
    rooms = {room.rule.id: room for room in problem.rooms}
    supplies = {kind: problem.supplies[kind] for kind in kinds} if _FORCES in items else None
    return Conflict(
        problem.ruleset,
        problem.generous,
        tuple(tallies),
        tuple(rooms.values()),
        tuple(problem.sheet),
        supplies,
    )


def explain(stuck: Sequence[Part]) -> Conflict:
    """Why the cautious reading has no setup.

    The answer is certain only if the generous one has none either.
    """
    problem, nations = stuck[0].problem, {name for part in stuck for name in part.nations}
    generous = split(replace(problem_of(problem.ruleset, problem.sheet, generous=True), wishes=()))

    def is_unlikely(part: Part) -> tuple[bool, bool]:
        return nations.isdisjoint(part.nations), all(tally.rule.origin for tally in part.tallies)

    # A certain conflict anywhere outweighs an undecided one.
    for part in sorted(generous, key=is_unlikely):
        if not is_feasible(part):
            return conflict_in(part)
    return conflict_in(stuck[0])


def stuck_parts(ruleset: Ruleset, sheet: Sequence[Placement] = ()) -> list[Part]:
    """The parts in which no setup that keeps the sheet is certainly legal."""
    return [part for part in split(replace(problem_of(ruleset, sheet), wishes=())) if not is_feasible(part)]


def unplaced_conflict(ruleset: Ruleset) -> Conflict | None:
    """A certain conflict in the house rules of nations that are left out for unknown forces."""
    scenario = ruleset.scenario
    named = {
        name for rule in scenario.rules if not rule.origin and rule.min for name in rule.selection.nations
    }
    others = [name for name in scenario.nations if name in named and name not in ruleset.nations]
    if others:
        whole = compile_rules(scenario, [*ruleset.nations, *others])
        for part in split(replace(problem_of(whole, generous=True), wishes=())):
            if set(others) & set(part.nations) and not is_feasible(part):
                return conflict_in(part)
    return None
