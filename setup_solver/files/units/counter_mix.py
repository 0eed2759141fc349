"""Finds a ground counter by the factors printed on it."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache

from setup_solver.files.typography import shown
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.nations import Nation, shipped_nations
from setup_solver.game.units import EUROPE, PACIFIC, Unit, listing_order

# Types that are printed like one-factor infantry. An airborne unit is not: it is a 1m3.
_LIKE_INFANTRY = ("marine", "commando", "Chindit")


@cache
def _all_counters() -> frozenset[Unit]:
    return frozenset(unit for nation in shipped_nations().values() for unit in nation.counters)


@cache
def _movements(unit: Unit) -> frozenset[int]:
    """Every movement factor that some nation prints on the unit, on either board."""
    nations = shipped_nations().values()
    return frozenset(nation.movement(unit, theater) for nation in nations for theater in (EUROPE, PACIFIC))


class CounterMix:
    """The ground counters that a nation is known to have."""

    def __init__(self, nation: Nation, known: Collection[Unit], complete: bool = False) -> None:
        self.nation = nation
        mix = {unit for unit in (*nation.counters, *known) if unit.branch == "ground"}
        self._units = sorted(mix, key=listing_order)
        self._in_play = set(known) if complete else mix

    def with_type(self, kind: str, factor: int, movement: int, theater: str) -> Unit:
        """The counter of a stated type, whether or not this nation has one."""
        unit = Unit(kind, factor)
        if unit.branch != "ground":
            raise InputError(Problem(f"{kind} is written without factors such as {factor}-{movement}."))
        sizes = {each.factor for each in (*self._units, *_all_counters()) if each.type == kind} or {1}
        if factor in sizes and movement in _movements(unit):
            return unit
        closest = Unit(kind, min(sizes, key=lambda size: abs(size - factor)))
        message = f'No counter is printed "{factor}-{movement} {kind}".'
        raise InputError(Problem(message, suggestion=self.nation.label(closest, theater)))

    def by_factors(self, factor: int, movement: int, theater: str) -> Unit:
        """The one counter that the nation prints with these numbers on this board."""
        fits = [
            unit
            for unit in self._units
            if (not unit.info.factor or unit.type in _LIKE_INFANTRY)
            and (unit.factor, self.nation.movement(unit, theater)) == (factor, movement)
        ]
        if len(fits) == 1:
            return fits[0]
        printed = f"{factor}-{movement}"
        if fits:
            choices = " or ".join(f'"{printed} {unit.type}"' for unit in fits)
            raise InputError(
                f'"{printed}" fits more than one counter of {self.nation.name}: write {choices}.'
            )
        kinds = [kind for kind in ("infantry", "armor") if movement in _movements(Unit(kind, factor))]
        raise InputError(
            Problem(
                f'{self.nation.name} has no known "{printed}" counter on the {theater} board: add its type.',
                suggestion=f"{printed} {kinds[0]}" if len(kinds) == 1 else None,
            )
        )

    def only(self, kind: str, item: str, theater: str) -> Unit:
        """The nation's counter of a type of which it has just one size."""
        fits = [unit for unit in self._units if unit.type == kind and unit in self._in_play]
        if len(fits) == 1:
            return fits[0]
        example = self.nation.label(fits[0] if fits else Unit(kind, 2), theater)
        raise InputError(f'{shown(item)} needs the factors on the counter, as in "{example}".')
