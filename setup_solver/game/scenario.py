"""A scenario, with everything that it extends and every setting already applied."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from setup_solver.game.board import Board
from setup_solver.game.combat import CombatModel, shipped_combat
from setup_solver.game.facts import Fact, FactSources
from setup_solver.game.forces import Forces
from setup_solver.game.nations import Nation
from setup_solver.game.rule import Facts, Rule, Selection
from setup_solver.game.stated_war import StatedWar
from setup_solver.game.terrain import Terrain, shipped_terrain

if TYPE_CHECKING:
    from setup_solver.game.end_state import EndState


@dataclass(frozen=True, slots=True)
class Front:
    """Two sides that face each other, each as the units that count for it there."""

    name: str
    sides: tuple[tuple[str, Selection], tuple[str, Selection]]


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    board: Board
    nations: Mapping[str, Nation]
    # Every fact, with None for one that is unknown.
    facts: Facts
    # Every nation's forces.
    forces: Mapping[str, Forces]
    # Every area's controller; also single hexes that differ from their area.
    control: Mapping[str, str]
    # The rulebook and the house rules, whether or not their conditions hold, less those disabled.
    rules: tuple[Rule, ...]
    disabled: tuple[Rule, ...] = ()
    description: str = ""
    illustrative: bool = False
    # How a written sheet finds the scenario again: a shipped name or an absolute path, and settings.
    source: str = ""
    settings: tuple[str, ...] = ()
    # What a verdict must own up to: changed facts and bounds, map corrections, facts that have no effect.
    remarks: tuple[str, ...] = ()
    end_state: EndState | None = None
    # Forces that the scenario lists for a power that also has an end state.
    claims: Mapping[str, Forces] = field(default_factory=dict)
    # BRPs a factor, for unit types to which the texts give no value.
    unit_values: Mapping[str, int] = field(default_factory=dict)
    # The scenario's changes to `constraints/tables/plausibility.toml`, in the same shape.
    plausibility: Mapping[str, Any] = field(default_factory=dict)
    fronts: tuple[Front, ...] = ()
    stated_war: StatedWar = field(default_factory=StatedWar)
    terrain: Terrain = field(default_factory=shipped_terrain)
    combat: CombatModel = field(default_factory=shipped_combat)
    # The facts that the scenario itself brings in. Their values are in `facts`.
    own_facts: tuple[Fact, ...] = ()
    # The nations that are out of the game, by name or with their theater.
    dropped_nations: tuple[str, ...] = ()
    fact_sources: FactSources = field(default_factory=FactSources)

    @property
    def at_setup(self) -> bool:
        return self.facts["moment"] == "setup"

    @property
    def compares_forces(self) -> bool:
        """False if the rule that holds a sheet to the force pools is switched off."""
        return any(rule.each == "counter" for rule in self.rules)
