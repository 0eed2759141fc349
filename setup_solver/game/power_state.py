"""One major power at the end of Gathering Storm. `docs/force-pools.md` explains the keys."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from setup_solver.game.turns import GameTurn
from setup_solver.game.units import Unit

STEPS_PER_RESULT = 6
MOST_STEPS = 3 * STEPS_PER_RESULT
RESEARCH_PROJECTS = (
    *("armor", "specialized_units", "air_transport", "strategic_bombers", "naval_air_training"),
    *("light_ships", "submarines", "asw_production", "transports", "maginot_line", "west_wall"),
    *("economic_preparation", "jets", "air_range", "air_defense", "battleship_design", "asw", "torpedoes"),
    *("advanced_submarines", "harbor_attacks", "rockets", "radar", "atomic", "counter_intelligence"),
    *("covert_operations", "espionage", "codebreaking", "occupation_policies", "moslem_unrest"),
    *("anglo_french_cooperation", "subversion"),
)


class Counts(NamedTuple):
    """Gathering Storm units of one type. They convert to At Start, allowable and delayed units (GS 4.2)."""

    active: int = 0
    reserve: int = 0
    delayed: int = 0

    @property
    def total(self) -> int:
        return sum(self)

    def first(self, count: int) -> Counts:
        """The earliest units: active before reserve, and reserve before delayed."""
        active = min(count, self.active)
        reserve = min(count - active, self.reserve)
        return Counts(active, reserve, min(count - active - reserve, self.delayed))

    def after(self, count: int) -> Counts:
        """All but the earliest units."""
        return Counts(*(have - early for have, early in zip(self, self.first(count), strict=True)))


class Hull(NamedTuple):
    """A named ship under construction, and its place in the shipyard (GS 4.822)."""

    ship: Unit
    row: int
    season: str


@dataclass(frozen=True, slots=True)
class PowerState:
    """A `[gathering_storm.POWER]` table. None marks a key that the scenario does not give."""

    mobilizations: int | None = None
    shipyards: int | None = None
    # Steps by project; a project that is left out has none.
    research: Mapping[str, int] = field(default_factory=dict)
    tile_points: int | None = None
    support: int | None = None
    colony_brps: int | None = None
    # A turn, such as "Spring 1939".
    last_mobilization: str | None = None
    armor: Counts | None = None
    infantry: Counts | None = None
    air: Counts | None = None
    replacements: Counts | None = None
    launched: Mapping[Unit, int] | None = None
    under_construction: tuple[Hull, ...] = ()
    # Launched or laid down, where `launched` and `under_construction` do not list them all.
    cvls: int = 0
    # Turns played after the first, and after the second, naval air training result.
    naval_air_turns: tuple[int, ...] = ()
    purge_infantry: int | None = None
    infantry_counters: Mapping[Unit, int] | None = None
    choices: Mapping[str, int] = field(default_factory=dict)
    # For "armor", "infantry" or "air": the turn in which each delayed unit was mobilized, earliest first.
    mobilized: Mapping[str, tuple[GameTurn, ...]] = field(default_factory=dict)
    # Whether `cvls` was given, and so is a limit too.
    counts_cvls: bool = False

    def steps(self, project: str) -> int:
        return self.research.get(project, 0)

    @property
    def lists_units(self) -> bool:
        return None not in (self.armor, self.infantry, self.air)
