"""What callers may pass: one thing alone wherever a list is taken, and a name wherever a nation is."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar, overload

from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.nations import Nation, find_nation, shipped_nations
from setup_solver.game.shapes import shown
from setup_solver.game.units import Unit

Item = TypeVar("Item")
NationName = Nation | str


@overload
def listed(items: Iterable[str]) -> tuple[str, ...]: ...
@overload
def listed(items: Iterable[NationName] | NationName) -> tuple[NationName, ...]: ...
@overload
def listed(items: Iterable[Item] | Item) -> tuple[Item, ...]: ...
def listed(items: Any) -> tuple[Any, ...]:
    """A bare string is one item and not its letters, and so is a unit, though it is a tuple."""
    is_single = isinstance(items, str | Unit) or not isinstance(items, Iterable)
    return (items,) if is_single else tuple(items)


def as_written(names: Iterable[NationName] | NationName) -> list[str]:
    return [each.name if isinstance(each, Nation) else str(each) for each in listed(names)]


def nation_names(nations: Iterable[NationName] | NationName) -> list[str]:
    """The standard names, from any known spelling. An unknown one is an error."""
    names = as_written(nations)
    found = {name: find_nation(name) for name in names}
    if unknown := [name for name, nation in found.items() if nation is None]:
        raise InputError(
            *(
                Problem(f"Unknown nation {shown(name)}.", suggestion=nearest(name, shipped_nations()))
                for name in unknown
            )
        )
    return list(dict.fromkeys(nation.name for nation in found.values() if nation))


def nation_name(nation: NationName) -> str:
    return nation if isinstance(nation, str) and nation in shipped_nations() else nation_names([nation])[0]
