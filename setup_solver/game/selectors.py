"""The words by which a rule picks units: a class, a type, a counter or a ship."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache

from setup_solver.game.errors import fold
from setup_solver.game.forces import Forces
from setup_solver.game.nations import Nation, shipped_nations
from setup_solver.game.units import LARGEST_FACTOR, THEATERS, Unit, selector_words, unit_types

_SHORT_FORMS = {"inf": "infantry", "arm": "armor", "armour": "armor", "repl": "replacement", "ships": "naval"}


@cache
def shipped_selectors() -> dict[str, str]:
    """Each selector in its standard spelling, by its folded spellings."""
    nations, types = shipped_nations().values(), unit_types()
    sizes = range(1, LARGEST_FACTOR + 1)
    sized = [Unit(name, size) for name, kind in types.items() if not kind.factor for size in sizes]
    labels = dict.fromkeys(
        each.label(unit, theater) for each in nations for unit in sized for theater in THEATERS
    )
    ships = [ship.name for each in nations for ship in each.ships]
    plurals = {fold(kind.plural): name for name, kind in types.items() if kind.plural}
    return {fold(word): word for word in (*labels, *ships, *selector_words())} | plurals


def own_selectors(nations: Iterable[Nation], forces: Mapping[str, Forces]) -> dict[str, str]:
    """The like for the ships and counters that a scenario brings in."""
    selectors: dict[str, str] = {}
    for nation in nations:
        ships = [unit.name for unit in (*nation.ships, *forces[nation.name].whole_pool()) if unit.name]
        selectors |= {fold(name): name for name in ships}
        for name, unit in nation.own_counters:
            selectors[fold(name)] = selectors[fold(nation.plain_label(unit))] = nation.plain_label(unit)
    return selectors


def unit_selector(word: str, own: Mapping[str, str] | None = None) -> str | None:
    """The standard spelling of a class, type, counter or ship."""
    expanded = re.sub(r"[a-z]+", lambda found: _SHORT_FORMS.get(found[0], found[0]), word.lower())
    return shipped_selectors().get(fold(expanded)) or (own or {}).get(fold(word))
