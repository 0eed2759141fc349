"""The facts that rules can depend on, from `constraints/tables/facts.toml`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from setup_solver.game.data import load_table
from setup_solver.game.rule import FactValue
from setup_solver.game.shapes import Flag, Shape, Text, Whole


@dataclass(frozen=True, slots=True)
class Fact:
    name: str
    about: str
    # None: unknown until a scenario gives it.
    default: FactValue
    shape: Shape
    # A true-or-false fact without which this one keeps its default.
    needs: str = ""
    # Whether it can change during the war, or else says how the war began.
    in_play: bool = False


@dataclass(frozen=True, slots=True)
class FactSources:
    """Where a scenario's sources of facts disagree, or are silent."""

    # Those in which a setting contradicts the scenario's files or its end state.
    overruled: frozenset[str] = frozenset()
    # What the calendar works out, for each fact that is stated otherwise.
    by_calendar: Mapping[str, FactValue] = field(default_factory=dict)
    turn_is_stated: bool = False


def fact_from_row(name: str, row: Mapping[str, Any]) -> Fact:
    """A word if it has `choices`, a number if it has a `range` or starts as one, and else true or false."""
    shape: Shape = Flag(about=row["about"])
    if "choices" in row:
        shape = Text(tuple(row["choices"]), about=row["about"])
    elif "range" in row or type(row.get("default")) is int:
        shape = Whole(*row.get("range", (-9999, 9999)), about=row["about"])
    return Fact(
        name, row["about"], row.get("default"), shape, row.get("needs", ""), row.get("in_play", False)
    )


@cache
def known_facts() -> dict[str, Fact]:
    return {name: fact_from_row(name, row) for name, row in load_table("facts").items()}


def default_facts() -> dict[str, FactValue]:
    return {name: fact.default for name, fact in known_facts().items()}
