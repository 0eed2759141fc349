"""An attack on a hex: its odds, and the units that make it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from setup_solver.game.units import Unit
from setup_solver.tactics.odds.battleground import AAF
from setup_solver.tactics.odds.situation import Mover


class Engaged(NamedTuple):
    """Like counters that take part in an attack."""

    nation: str
    unit: Unit
    counters: int
    # Where the setup has them, and the hex from which they attack; air flies from its base.
    place: str
    attacks_from: str


@dataclass(frozen=True, slots=True)
class Threat:
    """An empty hex has no defense, and its odds are infinite."""

    hex: str
    attack: int
    defense: int
    units: tuple[Engaged, ...]
    # The defending factors, before they are multiplied.
    defenders: int = 0
    # The attacking AAF that defending ones cancel. `units` has them, and `attack` does not.
    cancelled: int = 0
    # For exploitation, the attack that opens the way.
    breakthrough: Threat | None = None

    @property
    def odds(self) -> float:
        """Attack over defense, rounded down to two decimals."""
        return self.attack * 100 // self.defense / 100 if self.defense else inf

    @property
    def ratio(self) -> str:
        return as_players_say(self.attack, self.defense)

    @property
    def ground(self) -> int:
        """The attacking ground factors."""
        return sum(each.unit.factor * each.counters for each in self.units if each.unit != AAF)


def as_players_say(attack: int, defense: int) -> str:
    """2:1 or 1:3, rounded in the defender's favor."""
    if not attack or not defense:
        return "open" if attack else "no attack"
    return f"{attack // defense}:1" if attack >= defense else f"1:{-(-defense // attack)}"


def engaged(lineup: Iterable[tuple[Mover, str]], air: Mapping[tuple[str, str], int]) -> tuple[Engaged, ...]:
    ground = Counter((mover.nation, mover.unit, mover.start, name) for mover, name in lineup)
    return (
        *(Engaged(nation, unit, count, start, name) for (nation, unit, start, name), count in ground.items()),
        *(Engaged(nation, AAF, count, base, base) for (nation, base), count in air.items() if count),
    )


def first_of(air: Mapping[tuple[str, str], int], wanted: int) -> dict[tuple[str, str], int]:
    """So many AAF, taken from the bases in order."""
    taken = {}
    for key, count in air.items():
        taken[key] = min(count, wanted)
        wanted -= taken[key]
    return taken
