"""Private copies of scenarios, so that what is remembered of one can never go stale.

A caller may change a scenario's facts, control or forces between two calls. Caches are therefore kept
for a snapshot, which nobody else can reach, and which is used again only while its content is the same.
"""

from __future__ import annotations

from collections import deque
from copy import copy
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

from setup_solver.game.nations import Nation
from setup_solver.game.scenario import Scenario

_Value = TypeVar("_Value")
# These are never changed once built, and are too large to copy for nothing.
_SHARED = ("board", "terrain", "rules", "disabled")
_PLAIN = (int, str, tuple, type(None))
_recent: deque[Scenario] = deque(maxlen=8)


@cache
def _changeable_fields(kind: type) -> tuple[str, ...]:
    if not is_dataclass(kind) or kind is Nation:
        return ()
    return tuple(field.name for field in fields(kind) if field.name not in _SHARED)


def _copied(value: _Value) -> _Value:
    """The value, with a copy of every table and list in it."""
    twin: Any = value
    if isinstance(value, dict):
        twin = value.copy()
        for key, each in value.items():
            if not isinstance(each, _PLAIN):
                twin[key] = _copied(each)
    elif isinstance(value, list):
        twin = list(map(_copied, value))
    kind: type = type(value)
    for name in _changeable_fields(kind):
        if not isinstance(each := getattr(value, name), _PLAIN) and (inner := _copied(each)) is not each:
            twin = copy(value) if twin is value else twin
            object.__setattr__(twin, name, inner)
    return twin  # type: ignore[no-any-return]


def _same(one: Scenario, other: Scenario) -> bool:
    pairs = ((getattr(one, field.name), getattr(other, field.name)) for field in fields(one))
    return all(mine is theirs or mine == theirs for mine, theirs in pairs)


def snapshot(scenario: Scenario) -> Scenario:
    """A copy that will not change: the same object each time that the content is the same."""
    for earlier in tuple(_recent):
        if earlier is scenario or (earlier.board is scenario.board and _same(earlier, scenario)):
            return earlier
    _recent.appendleft(made := _copied(scenario))
    return made
