"""A scenario is a stack of layers: the files that it extends, itself, and then each setting."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from setup_solver.files.scenarios.shape import END_STATE, box_shape, scenario_shape
from setup_solver.files.scenarios.toml.headings import StrayKey, stray_keys
from setup_solver.files.scenarios.toml.lines import line_of
from setup_solver.game.errors import InputError, Problem, fold
from setup_solver.game.facts import known_facts
from setup_solver.game.shapes import UNKNOWN_KEY, Flaw, KeyPath, Shape, Table

CLASSIC = "classic-1939"
# Finding the nearest spelling is slow, and a file with more faults than this is not a scenario.
MOST_PROBLEMS = 100
# These may be spread over several layers, so only their merger is checked.
MERGED_KEYS = (END_STATE, "plausibility")
_TOP_KEYS = (
    *("format", "extends", "box", "disable", "description", "illustrative"),
    *("drop_theater", "drop_nations"),
)


@dataclass(frozen=True, eq=False)
class Layer:
    """One file or setting. Layers are cached, so nothing may change their tables."""

    source: str
    table: Mapping[str, Any]
    text: str = ""
    is_setting: bool = False
    is_shipped: bool = False
    is_box: bool = False
    # From `--set rule.ID.KEY=VALUE`: the rule's id, and the keys to change.
    rule_change: tuple[str, Mapping[str, Any]] | None = None

    @property
    def is_classic(self) -> bool:
        return self.is_shipped and self.source == CLASSIC

    @cached_property
    def shape_flaws(self) -> tuple[Flaw, ...]:
        shape = Table({**scenario_shape().keys, **dict.fromkeys(MERGED_KEYS, Table({}, others=Shape()))})
        return tuple(islice((box_shape() if self.is_box else shape).flaws(self.table), MOST_PROBLEMS + 1))

    @cached_property
    def stray_keys(self) -> dict[int, StrayKey]:
        """The keys under a heading that is still a comment, by line."""
        return {} if self.is_shipped else {each.line: each for each in stray_keys(self.text.split("\n"))}

    def get(self, *path: str | int, default: Any = None) -> Any:
        """The value at a key, unless it is missing or it or a table around it has the wrong shape."""
        value: Any = self.table
        for size, key in enumerate(path, 1):
            if isinstance(key, str) and key not in value:
                return default
            if any(flaw.path == path[:size] for flaw in self.shape_flaws):
                return default
            value = value[key]
        return value

    def is_sound(self, *path: str | int) -> bool:
        """Whether everything under a key has the right shape."""
        return not any(flaw.path[: len(path)] == path for flaw in self.shape_flaws)

    def entries(self, *path: str) -> Iterator[tuple[Any, Any]]:
        """The keys and values of a table, or the indexes and entries of a list, that have the right shape."""
        found = self.get(*path, default={})
        for key, value in found.items() if isinstance(found, dict) else enumerate(found):
            if self.is_sound(*path, key):
                yield key, value

    def problem(self, flaw: Flaw) -> Problem:
        line = line_of(self.text, flaw.path)
        if flaw.message == UNKNOWN_KEY and (advice := self._misplaced_key_advice(flaw.path, line)):
            flaw = Flaw(flaw.path, f"is not a known key here. {advice}")
        # A message is either the rest of a sentence about the key, or a sentence of its own.
        continues = flaw.message[:1].islower()
        about = f"{self._dotted(flaw.path)}{' ' if continues else ': '}" if flaw.path else ""
        reason = f"This {flaw.message}" if continues else flaw.message
        return Problem(about + flaw.message, self.source, line, flaw.suggestion, flaw.path, reason)

    def _misplaced_key_advice(self, path: KeyPath, line: int | None) -> str:
        """Explain the usual ways of putting a good key under the wrong table."""
        if line in self.stray_keys:
            return self.stray_keys[line].advice
        if self.is_box and len(path) == 1 and path[0] in scenario_shape().keys:
            return "A box file holds only what is the same in every game."
        if path[-1] in known_facts() and path[0] != "facts":
            return "A fact belongs under [facts]."
        if len(path) > 1 and path[-1] in _TOP_KEYS:
            return "It belongs above the first [table]."
        return ""

    def _dotted(self, path: KeyPath) -> str:
        """`facts.turn`, or `rule.hold-burma.min` for a rule that has an id."""
        if path[0] == "rule" and len(path) > 1 and isinstance(path[1], int):
            rule = self.table["rule"][path[1]]
            name = rule.get("id") if isinstance(rule, dict) else None
            path = ("rule", name if isinstance(name, str) else f"#{path[1] + 1}", *path[2:])
        return ".".join(_shortened(part) for part in path if isinstance(part, str))


def _shortened(key: str) -> str:
    return key if len(key) <= 60 else key[:57] + "..."


class Problems:
    """Collects every fault of a scenario, so that they are reported together."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, *problems: Problem) -> None:
        for problem in problems:
            if len(self._found) == MOST_PROBLEMS:
                raise InputError(*self._ordered(), f"Stopped after {MOST_PROBLEMS} problems.")
            self._found[problem] = None

    def at(self, layer: Layer, path: KeyPath, message: str, suggestion: str | None = None) -> None:
        self.add(layer.problem(Flaw(path, message, suggestion)))

    def of(self, layer: Layer, flaws: Iterable[Flaw]) -> None:
        for flaw in flaws:
            self.add(layer.problem(flaw))

    def of_merger(self, layers: Sequence[Layer], key: str, flaws: Iterable[Flaw]) -> None:
        """Blame each flaw of a `merged` table on the last layer that gave the key concerned."""
        for flaw in flaws:
            path = (key, *flaw.path)
            self.at(_last_to_give(layers, path), path, flaw.message, flaw.suggestion)

    def error(self) -> InputError:
        return InputError(*self._ordered())

    def _ordered(self) -> list[Problem]:
        sources = list(dict.fromkeys(problem.source for problem in self._found))
        return sorted(self._found, key=lambda problem: (sources.index(problem.source), problem.line or 0))


def _last_to_give(layers: Sequence[Layer], path: KeyPath) -> Layer:
    def depth(layer: Layer) -> int:
        value: Any = layer.table
        for size, key in enumerate(path):
            keys = {fold(each): each for each in value} if isinstance(value, dict) else {}
            if not isinstance(key, str) or fold(key) not in keys:
                return size
            value = value[keys[fold(key)]]
        return len(path)

    return max(reversed(layers), key=depth)


def merged(layers: Iterable[Layer], key: str) -> dict[str, Any]:
    """One table from every layer's, key by key."""
    table: dict[str, Any] = {}
    for layer in layers:
        table = overlaid(table, layer.get(key, default={}))
    return table


def overlaid(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge, and any other value is replaced. A key matches an earlier one in any letter case."""
    table = dict(under)
    spellings = {fold(key): key for key in under}
    for written, value in over.items():
        key = spellings.get(fold(written), written)
        if isinstance(value, dict):
            value = overlaid(table[key] if isinstance(table.get(key), dict) else {}, value)
        table[key] = value
    return table
