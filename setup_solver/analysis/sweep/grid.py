"""The variants of a sweep: every combination of some keys' values."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from setup_solver.analysis.sweep.current import setting_of
from setup_solver.analysis.sweep.links import Followers, Link, links_in
from setup_solver.analysis.sweep.snapshot import Snapshot, toml_value
from setup_solver.files.scenarios.layers import MOST_PROBLEMS
from setup_solver.game.errors import InputError, Problem, fold
from setup_solver.game.scenario import Scenario
from setup_solver.game.shapes import shown

MOST_VARIANTS = 100_000
WHOLE = re.compile(r"-?(0|[1-9][0-9]{0,17})")
_RANGE = re.compile(r"(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})")
_GROUPED = re.compile(r'"[^"]*"|(?<!\w)\'[^\']*\'|\[[^\]]*\]|\{[^}]*\}')
# Of a longer run of whole numbers, only the ends are tried beforehand.
_LONGEST_TRIED = 20


def too_many(count: int | None = None) -> InputError:
    size = f"{count:,}" if count else "more"
    return InputError(f"There can be at most {MOST_VARIANTS:,} variants, and these values give {size}.")


def _items(text: str) -> Iterator[str]:
    """Split at semicolons if there are any, or else at commas; but not inside quotes or brackets."""
    masked = _GROUPED.sub(lambda found: "x" * len(found[0]), text)
    start = 0
    for piece in masked.split(";" if ";" in masked else ","):
        yield text[start : start + len(piece)].strip()
        start += len(piece) + 1


def read_axes(options: Iterable[str], bare_keys: bool = False) -> dict[str, list[str]]:
    """The keys and values of `KEY=A,B,C` options, where a value may be `LOW..HIGH`."""
    axes: dict[str, list[str]] = {}
    for option in options:
        key, equals, text = (part.strip() for part in option.partition("="))
        if not (key and (equals or bare_keys)):
            raise InputError(Problem(f"{shown(option)} must be KEY=A,B,C, such as rgt=0,25,50.", "--vary"))
        if key in axes:
            raise InputError(Problem("This key is varied twice.", _source(key)))
        values = axes[key] = []
        for item in filter(None, _items(text)):
            run = _RANGE.fullmatch(item)
            if run and int(run[1]) > int(run[2]):
                raise InputError(Problem(f"The range {item} must go from low to high.", _source(key)))
            if run and len(values) + int(run[2]) - int(run[1]) >= MOST_VARIANTS:
                raise too_many()
            values += map(str, range(int(run[1]), int(run[2]) + 1)) if run else [item]
    return axes


def _source(key: str) -> str:
    return f"--vary {key[:80]}"


def _text(value: Any) -> str:
    # A number from a data frame is one of numpy's.
    plain = value.item() if hasattr(value, "item") else value
    return plain if isinstance(plain, str) else toml_value(plain)


def axes_of(vary: Mapping[str, Iterable[Any]]) -> dict[str, list[str]]:
    """Each key's values as a setting writes them, without repeats."""
    axes: dict[str, list[str]] = {}
    for key, values in vary.items():
        several = [values] if isinstance(values, str) or not isinstance(values, Iterable) else values
        texts = [*map(_text, islice(several, MOST_VARIANTS + 1))]
        if len(texts) > MOST_VARIANTS:
            raise too_many()
        if not texts or "=" in key:
            raise InputError(Problem("Give a key and at least one value.", _source(key)))
        if fold(key).removeprefix("facts") in (fold(each).removeprefix("facts") for each in axes):
            raise InputError(Problem("This key is varied twice.", _source(key)))
        axes[key] = list(dict.fromkeys(texts))
    if not axes:
        raise InputError("Name at least one key to vary, as in --vary rgt=0,25,50.")
    return axes


@dataclass(frozen=True)
class Grid:
    """Variants are numbered from 0, with the last key changing fastest. None leaves a key as it is."""

    axes: Mapping[str, Sequence[str | None]]
    links: tuple[Link, ...] = ()
    own_facts: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for link in self.links:
            if not all(text is None or WHOLE.fullmatch(text) for text in self.axes[link.leader]):
                raise InputError(
                    Problem("A key that others follow takes whole numbers.", _source(link.leader))
                )

    @classmethod
    def of(cls, vary: Mapping[str, Iterable[Any]]) -> Grid:
        grid = cls(axes_of(vary))
        if grid.size > MOST_VARIANTS:
            raise too_many(grid.size)
        return grid

    def within(self, scenario: Scenario, followers: Followers) -> Grid:
        """With what depends on the scenario: where linked keys start, and the names of its own facts."""
        own = tuple(each.name for each in scenario.own_facts)
        return replace(self, links=links_in(scenario, self.axes, followers), own_facts=own)

    def _typed(self, key: str, text: str) -> Any:
        """The value as the scenario reads it: a number, true or false, text or a list."""
        return text if text.startswith("{") else setting_of(key, text, self.own_facts)[1]

    @property
    def size(self) -> int:
        return math.prod(map(len, self.axes.values()))

    def index(self, positions: Mapping[str, int]) -> int:
        """The variant with each key's value at that position in its list, by default the first."""
        index = 0
        for key, texts in self.axes.items():
            index = index * len(texts) + positions.get(key, 0)
        return index

    def _choice(self, index: int) -> dict[str, str]:
        chosen = {}
        for key, texts in reversed(list(self.axes.items())):
            index, position = divmod(index, len(texts))
            chosen[key] = texts[position]
        return {key: text for key in self.axes if (text := chosen[key]) is not None}

    def _linked(self, chosen: Mapping[str, str]) -> dict[str, str]:
        links = (link for link in self.links if link.leader in chosen)
        return {**chosen, **{link.key: str(link.value(int(chosen[link.leader]))) for link in links}}

    def settings(self, index: int) -> list[str]:
        return [f"{key}={text}" for key, text in self._linked(self._choice(index)).items()]

    def facts(self, index: int) -> dict[str, Any]:
        return {key: self._typed(key, text) for key, text in self._linked(self._choice(index)).items()}

    def refuse_bad_values(self, snapshot: Snapshot, keys: Iterable[str]) -> None:
        """A value is bad if the scenario refuses it alone, and with the other keys at either end too."""
        problems: dict[Problem, None] = {}
        companies = [{}, self._choice(0), self._choice(self.size - 1)]
        for key in keys:
            for text in _worth_trying([each for each in self.axes[key] if each is not None]):
                trials = [{key: text}, *(self._linked({**others, key: text}) for others in companies)]
                faults = (_faults(snapshot, trial) for trial in trials)
                if (alone := next(faults)) and all(faults) and not _only_crosses_a_bound(snapshot, key, text):
                    problems |= dict.fromkeys(replace(each, source=_source(key)) for each in alone)
                if len(problems) >= MOST_PROBLEMS:
                    break
        if problems:
            raise InputError(*problems)


def _only_crosses_a_bound(snapshot: Snapshot, key: str, text: str) -> bool:
    """A minimum above its rule's maximum, or the reverse, spoils one variant and not the whole sweep."""
    rule, _, end = key.rpartition(".")
    both = {f"{rule}.min": text, f"{rule}.max": text}
    return end.lower() in ("min", "max") and not _faults(snapshot, both)


def _worth_trying(texts: Sequence[str]) -> Sequence[str]:
    if len(texts) > _LONGEST_TRIED and all(map(WHOLE.fullmatch, texts)):
        return min(texts, key=int), max(texts, key=int)
    return texts


def _faults(snapshot: Snapshot, chosen: Mapping[str, str]) -> tuple[Problem, ...]:
    try:
        snapshot.load(f"{key}={text}" for key, text in chosen.items())
    except InputError as error:
        return error.problems
    return ()
