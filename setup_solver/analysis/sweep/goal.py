"""Goal seeking: the variants in order of how much they change, and the first that reaches a target."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from typing import Any

from setup_solver.analysis.sweep.current import current_number, current_value, setting_of
from setup_solver.analysis.sweep.grid import MOST_VARIANTS, Grid, axes_of, too_many
from setup_solver.analysis.sweep.links import Followers
from setup_solver.analysis.sweep.variant import Variant
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario

EXACTLY, AT_LEAST, AT_MOST = REACHES = ("exactly", "at least", "at most")
# A number without values of its own moves by its own size either way, within these.
_LEAST_SPREAD, _MOST_SPREAD = 10, 100


@dataclass(frozen=True, slots=True)
class Goal:
    figure: str
    target: float
    reach: str = EXACTLY

    def __post_init__(self) -> None:
        if self.reach not in REACHES:
            raise InputError(f"A target is reached {', '.join(REACHES[:2])} or {REACHES[2]}.")
        if not math.isfinite(self.target):
            raise InputError("The target must be a number.")

    def value(self, variant: Variant) -> float | None:
        """None also for a variant that is not known to have a legal setup."""
        return variant.figures.get(self.figure) if variant.feasible else None

    def miss(self, variant: Variant) -> float:
        """0 if the variant reaches the target, and infinite if it has no such figure."""
        if (value := self.value(variant)) is None:
            return math.inf
        short = self.target - value
        return round({EXACTLY: abs(short), AT_LEAST: max(short, 0), AT_MOST: max(-short, 0)}[self.reach], 6)


def _values_around(scenario: Scenario, key: str) -> Iterable[Any]:
    if isinstance(flag := current_value(scenario, key), bool):
        return [not flag]
    now = current_number(scenario, key, "give the values that it may take")
    spread = min(max(abs(now), _LEAST_SPREAD), _MOST_SPREAD)
    return range(now - spread if now < 0 else max(now - spread, 0), now + spread + 1)


def _steps(now: Any, value: Any) -> int:
    """A number changes by its difference, and anything else by one step."""
    return abs(value - now) if type(now) is type(value) is int else int(value != now)


class Candidates:
    """Every way to change at most so many keys, the smallest change first. Linked keys follow for nothing."""

    def __init__(
        self, scenario: Scenario, vary: Mapping[str, Any], followers: Followers, most_keys: int | None
    ) -> None:
        if most_keys is not None and most_keys < 1:
            raise InputError("At least one key must be allowed to change.")
        self.stated = [key for key, values in vary.items() if not _is_blank(values)]
        axes = axes_of(
            {key: vary[key] if key in self.stated else _values_around(scenario, key) for key in vary}
        )
        # For each key, the steps to each of its values. The first value leaves it as it is.
        steps: dict[str, dict[str | None, int]] = {}
        for key, texts in axes.items():
            now = current_value(scenario, key)
            own = {text: _steps(now, setting_of(key, text, scenario.facts)[1]) for text in texts}
            steps[key] = {None: 0, **{text: size for text, size in own.items() if size}}
        self.grid = Grid({key: list(own) for key, own in steps.items()}).within(scenario, followers)
        changes = self._changes({key: list(own.values()) for key, own in steps.items()}, most_keys)
        ranked = sorted(islice(changes, MOST_VARIANTS + 1))
        if len(ranked) > MOST_VARIANTS:
            raise too_many()
        # By index in the grid, in order.
        self.sizes = {index: size for size, _, _, index in ranked}

    def _changes(
        self, steps: Mapping[str, Sequence[int]], most_keys: int | None
    ) -> Iterator[tuple[int, int, int, int]]:
        """Ties go to fewer keys, and then to those named first."""
        movable = [key for key, own in steps.items() if len(own) > 1]
        for count in range(min(most_keys or len(movable), len(movable)) + 1):
            for order, keys in enumerate(combinations(movable, count)):
                for positions in product(*(range(1, len(steps[key])) for key in keys)):
                    chosen = dict(zip(keys, positions, strict=True))
                    size = sum(steps[key][position] for key, position in chosen.items())
                    yield size, count, order, self.grid.index(chosen)


def _is_blank(values: Any) -> bool:
    return values is None or (isinstance(values, list | tuple) and not values)


class Search:
    """Follows the candidates in order, so that the answer is the same however they finish."""

    def __init__(self, goal: Goal, order: Iterable[int]) -> None:
        self._goal, self._order = goal, list(order)
        # The candidates up to the answer, or all of them.
        self.tried: dict[int, Variant] = {}
        self._reached = False

    def is_over(self, done: Mapping[int, Variant]) -> bool:
        while not self._reached and len(self.tried) < len(self._order):
            if (index := self._order[len(self.tried)]) not in done:
                return False
            self.tried[index] = done[index]
            self._reached = not self._goal.miss(done[index])
        return True
