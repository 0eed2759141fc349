"""The facts that rules can depend on, from `constraints/tables/facts.toml`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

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


@cache
def known_facts() -> dict[str, Fact]:
    facts = {}
    for name, row in load_table("facts").items():
        shape: Shape = Flag(about=row["about"])
        if "range" in row:
            shape = Whole(*row["range"], about=row["about"])
        elif "choices" in row:
            shape = Text(tuple(row["choices"]), about=row["about"])
        facts[name] = Fact(name, row["about"], row.get("default"), shape, row.get("needs", ""))
    return facts


def default_facts() -> dict[str, FactValue]:
    return {name: fact.default for name, fact in known_facts().items()}
