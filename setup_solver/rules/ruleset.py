"""A scenario's rules, compiled for the nations on a sheet."""

from __future__ import annotations

from dataclasses import dataclass

from setup_solver.game.board import Board
from setup_solver.game.rule import Rule
from setup_solver.game.scenario import Scenario
from setup_solver.rules.allowances import Allowances
from setup_solver.rules.capacity import Capacity
from setup_solver.rules.lowering.counting import Counting
from setup_solver.rules.regions import Atlas
from setup_solver.rules.tally import ForEachHex, Requirement


@dataclass(frozen=True, eq=False)
class Ruleset:
    counting: Counting
    nations: tuple[str, ...]
    requirements: tuple[Requirement, ...]
    hex_rules: tuple[ForEachHex, ...]
    capacities: tuple[Capacity, ...]
    allowances: Allowances

    @property
    def atlas(self) -> Atlas:
        return self.counting.atlas

    @property
    def scenario(self) -> Scenario:
        return self.atlas.scenario

    @property
    def board(self) -> Board:
        return self.atlas.board

    @property
    def binding_rules(self) -> list[Rule]:
        """The rules whose breach changes a verdict, force pools and named ships aside."""
        every: tuple[Requirement | ForEachHex | Capacity, ...]
        every = (*self.requirements, *self.hex_rules, *self.capacities)
        return [
            *{each.rule.id: each.rule for each in every if each.breach in ("violation", "undecided")}.values()
        ]
