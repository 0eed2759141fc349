"""The variants of a sweep: every combination of some keys' values."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from setup_solver.analysis.sweep.snapshot import Snapshot, toml_value
from setup_solver.files.scenarios.layers import MOST_PROBLEMS, Problems
from setup_solver.files.scenarios.settings import read_settings
from setup_solver.game.errors import InputError, Problem, fold
from setup_solver.game.shapes import shown

MOST_VARIANTS = 100_000
_RANGE = re.compile(r"(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})")
_GROUPED = re.compile(r'"[^"]*"|(?<!\w)\'[^\']*\'|\[[^\]]*\]|\{[^}]*\}')
# Of a longer run of whole numbers, only the ends are tried beforehand.
_LONGEST_TRIED = 20


def _too_many(count: int | None = None) -> InputError:
    size = f"{count:,}" if count else "more"
    return InputError(f"A sweep can have at most {MOST_VARIANTS:,} variants, and this one has {size}.")


def _items(text: str) -> Iterator[str]:
    """Split at semicolons if there are any, or else at commas; but not inside quotes or brackets."""
    masked = _GROUPED.sub(lambda found: "x" * len(found[0]), text)
    start = 0
    for piece in masked.split(";" if ";" in masked else ","):
        yield text[start : start + len(piece)].strip()
        start += len(piece) + 1


def read_axes(options: Iterable[str]) -> dict[str, list[str]]:
    """The keys and values of `KEY=A,B,C` options, where a value may be `LOW..HIGH`."""
    axes: dict[str, list[str]] = {}
    for option in options:
        key, equals, text = (part.strip() for part in option.partition("="))
        if not (key and equals):
            raise InputError(Problem(f"{shown(option)} must be KEY=A,B,C, such as rgt=0,25,50.", "--vary"))
        if key in axes:
            raise InputError(Problem("This key is varied twice.", _source(key)))
        values = axes[key] = []
        for item in filter(None, _items(text)):
            run = _RANGE.fullmatch(item)
            if run and int(run[1]) > int(run[2]):
                raise InputError(Problem(f"The range {item} must go from low to high.", _source(key)))
            if run and len(values) + int(run[2]) - int(run[1]) >= MOST_VARIANTS:
                raise _too_many()
            values += map(str, range(int(run[1]), int(run[2]) + 1)) if run else [item]
    return axes


def _source(key: str) -> str:
    return f"--vary {key[:80]}"


def _text(value: Any) -> str:
    # A number from a data frame is one of numpy's.
    plain = value.item() if hasattr(value, "item") else value
    return plain if isinstance(plain, str) else toml_value(plain)


def _typed(key: str, text: str) -> Any:
    """The value as the scenario reads it: a number, true or false, text or a list."""
    if text.startswith("{"):
        return text
    [layer] = read_settings([f"{key}={text}"], Problems())
    value: Any = layer.rule_change[1] if layer.rule_change else layer.table
    while isinstance(value, dict):
        [value] = value.values()
    return value


@dataclass(frozen=True)
class Grid:
    """Variants are numbered from 0, with the last key changing fastest."""

    axes: Mapping[str, Sequence[str]]

    @classmethod
    def of(cls, vary: Mapping[str, Iterable[Any]]) -> Grid:
        axes: dict[str, list[str]] = {}
        for key, values in vary.items():
            several = [values] if isinstance(values, str) or not isinstance(values, Iterable) else values
            texts = [*map(_text, islice(several, MOST_VARIANTS + 1))]
            if len(texts) > MOST_VARIANTS:
                raise _too_many()
            if not texts or "=" in key:
                raise InputError(Problem("Give a key and at least one value.", _source(key)))
            if fold(key).removeprefix("facts") in (fold(each).removeprefix("facts") for each in axes):
                raise InputError(Problem("This key is varied twice.", _source(key)))
            axes[key] = list(dict.fromkeys(texts))
        if not axes:
            raise InputError("Name at least one key to vary, as in --vary rgt=0,25,50.")
        if (count := math.prod(map(len, axes.values()))) > MOST_VARIANTS:
            raise _too_many(count)
        return cls(axes)

    def __len__(self) -> int:
        return math.prod(map(len, self.axes.values()))

    def _choice(self, index: int) -> dict[str, str]:
        chosen = {}
        for key, texts in reversed(list(self.axes.items())):
            index, position = divmod(index, len(texts))
            chosen[key] = texts[position]
        return {key: chosen[key] for key in self.axes}

    def settings(self, index: int) -> list[str]:
        return [f"{key}={text}" for key, text in self._choice(index).items()]

    def facts(self, index: int) -> dict[str, Any]:
        return {key: _typed(key, text) for key, text in self._choice(index).items()}

    def refuse_bad_values(self, snapshot: Snapshot) -> None:
        """A value is bad if the scenario refuses it alone, and with the other keys at either end too."""
        problems: dict[Problem, None] = {}
        companies = [{}, self._choice(0), self._choice(len(self) - 1)][: 1 if len(self.axes) == 1 else 3]
        for key, texts in self.axes.items():
            for text in _worth_trying(texts):
                faults = (_faults(snapshot, {**others, key: text}) for others in companies)
                if (alone := next(faults)) and all(faults):
                    problems |= dict.fromkeys(replace(each, source=_source(key)) for each in alone)
                if len(problems) >= MOST_PROBLEMS:
                    break
        if problems:
            raise InputError(*problems)


def _worth_trying(texts: Sequence[str]) -> Sequence[str]:
    if len(texts) > _LONGEST_TRIED and all(re.fullmatch(r"-?(0|[1-9][0-9]{0,17})", text) for text in texts):
        return min(texts, key=int), max(texts, key=int)
    return texts


def _faults(snapshot: Snapshot, chosen: Mapping[str, str]) -> tuple[Problem, ...]:
    try:
        snapshot.load(f"{key}={text}" for key, text in chosen.items())
    except InputError as error:
        return error.problems
    return ()
