"""What a verdict is about: the game, the moment, the files, and who chose them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from setup_solver.game.scenario import Scenario


@dataclass(frozen=True, slots=True)
class Occasion:
    scenario: Scenario
    files: tuple[str, ...] = ()
    named_by: Literal["checker", "sheet", "default"] = "checker"
    # A scenario that the sheet names, where another was used.
    sheet_scenario: str | None = None
    # The sheet's own `set:` lines: those in force, and those that the checker's scenario leaves out.
    sheet_settings: tuple[str, ...] = ()
    unused_settings: tuple[str, ...] = ()

    @property
    def checker_settings(self) -> tuple[str, ...]:
        return tuple(each for each in self.scenario.settings if each not in self.sheet_settings)

    def to_json(self) -> dict[str, Any]:
        return {
            "scenario": self.scenario.name,
            "scenario_named_by": self.named_by,
            "moment": self.scenario.facts["moment"],
            "turn": self.scenario.facts["turn"],
            "files": list(self.files),
            "sheet_settings": list(self.sheet_settings),
        }
