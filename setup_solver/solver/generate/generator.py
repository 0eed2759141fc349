"""Generates different legal setups, repeatably for a seed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

from setup_solver.game.setup import Placement, Position
from setup_solver.rules.evaluate import evaluator_for
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.wording import joined
from setup_solver.solver.clock import seconds_left
from setup_solver.solver.explain.conflicts import is_feasible
from setup_solver.solver.generate.drawing import Drawer
from setup_solver.solver.generate.plan import Placer
from setup_solver.solver.generate.pool import nearest_pool
from setup_solver.solver.model.components import Component, split
from setup_solver.solver.model.engine import solutions
from setup_solver.solver.model.focus import bare, components_for
from setup_solver.solver.model.home_ground import welcome_spots
from setup_solver.solver.model.layout import Layout
from setup_solver.solver.model.placement_model import PlacementModel
from setup_solver.solver.model.problem import problem_of

Counts = dict[Position, int]
# After this many draws in a row give nothing new, the rest of the setups are listed instead.
_REPEATS = 40


def _nations(components: Sequence[Component]) -> set[str]:
    return {name for each in components for name in each.nations}


class Generator:
    """Solves for a first setup at once: `stuck` then holds the components that have none."""

    def __init__(
        self, ruleset: Ruleset, placer: Placer, keep: Sequence[Placement] = (), seed: int = 0
    ) -> None:
        self._ruleset, self._random = ruleset, Random(str(seed))
        self._problem = problem_of(ruleset, keep, pool={})
        self._evaluator = evaluator_for(ruleset)
        self.notes: list[str] = []
        self.is_spent = False
        self.again: Callable[[], Generator] = partial(Generator, ruleset, placer, keep, seed)
        self._welcome = welcome_spots(ruleset)
        self.stuck = self._stuck_on_house_rules()
        self._first = {} if self.stuck else self._start(placer)
        reconsidered: set[str] = set()
        while self._choices_bear_on(self.stuck) and (held := _nations(self.stuck) - reconsidered):
            reconsidered |= held
            pool, self.stuck = nearest_pool(ruleset, keep, reconsidered)
            if self.stuck:
                return
            self._problem = problem_of(ruleset, keep, pool=pool)
            self._first = self._start(placer)
        if not self.stuck:
            self._note_dropped_preferences(keep)

    def _choices_bear_on(self, components: Sequence[Component]) -> bool:
        """Whether other force-pool choices would change the counters that the components have, or ask for."""
        holdings = self._ruleset.counting.holdings
        open_kinds = holdings.open_kinds(holdings.turn, sorted(_nations(components))).values()
        chosen = {kind for kinds in open_kinds for kind in kinds}
        return any(
            any((name, unit.face_up) in chosen for name, unit in each.allowed)
            or any(term.counts(*kind) for term in each.terms() for kind in chosen)
            for each in components
        )

    def _stuck_on_house_rules(self) -> list[Component]:
        """Conflicts mostly come from house rules, and are cheaper to find before anything is sampled."""
        own = {each for each in self._problem.requirements if not each.rule.origin}
        components = components_for(bare(self._problem)) if own else []
        return [
            component
            for component in components
            if own.intersection(component.requirements) and not is_feasible(component)
        ]

    def _start(self, placer: Placer) -> Counts:
        """Hold each nation to its own trusted ground, unless it cannot meet the rules there."""
        confined = dict(self._welcome)
        while True:
            problem = replace(self._problem, confined=confined)
            self._drawer = drawer = Drawer(problem, placer, self._welcome)
            counts = drawer.draw(self._random)
            cramped = [*drawer.stuck, *(each.component for each in drawer.allotters if each.missed)]
            held = _nations(cramped) & confined.keys()
            if not held:
                self.stuck = drawer.stuck
                return counts or {}
            confined = {name: mask for name, mask in confined.items() if name not in held}

    def _note_dropped_preferences(self, keep: Sequence[Placement]) -> None:
        places, kept = self._ruleset.board.places, {each.place for each in keep}
        if doubted := sorted({name for _, _, name in self._first if places[name].source == "one"} - kept):
            self.notes.append(
                f"The rules force units onto hexes that only one map source shows: {joined(doubted)}."
            )
        missed = (due for each in self._drawer.allotters for due in each.missed)
        if cites := dict.fromkeys(due.rule.cites[0] if due.rule.cites else due.rule.id for due in missed):
            self.notes.append(f"The units at hand cannot meet all that is due under {joined(cites)}.")

    def _drawn(self) -> Iterator[Counts]:
        yield self._first
        while True:
            yield self._drawer.draw(self._random) or {}

    def _listed(self, wanted: int) -> Iterator[Counts]:
        """Every setup of the same counters, spot by spot, or at least as many as are wanted."""
        totals = Counter[tuple[str, object]]()
        for (nation, unit, _), number in self._first.items():
            totals[nation, unit] += number
        supplies = {
            kind: each._replace(least=totals[kind], most=totals[kind])
            for kind, each in self._problem.supplies.items()
        }
        spots, options = self._ruleset.board.spots, []
        for component in split(replace(self._problem, supplies=supplies, soft=())):
            layout = Layout(component, apart=-1)
            built = PlacementModel(layout).keep_sheet()
            positions = [
                Position(*kind, spots[layout.classes[index].bit_length() - 1].name)
                for kind, index in built.cells
            ]
            found = solutions(built.model, list(built.cells.values()), wanted)
            options.append([[(positions[index], number) for index, number in each] for each in found])
        for choice in product(*options):
            yield dict(pair for pairs in choice for pair in pairs)

    def setups(self, count: int) -> Iterator[Counts]:
        """Up to `count` different setups, each checked by the evaluator. Fewer only if no more exist."""
        self.is_spent = True
        seen: set[int] = set()
        for source, patience in ((self._drawn(), _REPEATS), (self._listed(count), count + 1)):
            repeats = 0
            for counts in source:
                seconds_left()
                fingerprint = hash(frozenset(counts.items()))
                repeats = repeats + 1 if fingerprint in seen else 0
                if repeats >= patience:
                    break
                if not repeats:
                    if not self._evaluator.is_legal(counts):
                        raise RuntimeError("the solver and the evaluator disagree about a setup")
                    seen.add(fingerprint)
                    yield counts
                    if len(seen) == count:
                        return
        self.notes.append(
            f"Only {len(seen):,} different legal setup{' exists' if len(seen) == 1 else 's exist'}."
        )
