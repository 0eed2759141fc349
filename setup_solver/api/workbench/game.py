"""A game: one scenario, and a text sheet for each side. Every sheet is judged in that scenario."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Self

from setup_solver.api.sheets import edit_sheet, read_text
from setup_solver.api.workbench.names import playing_nations
from setup_solver.api.workbench.scenarios import Recipe, file_name, recipe_for
from setup_solver.api.workbench.sheets.head import raw_sheet, under
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.nations import NEUTRAL, shipped_nations
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.tactics.war import War

_NEUTRALS = "Neutrals"
SIDES = ("Axis", "Allies", "Russia", _NEUTRALS)


@lru_cache(maxsize=32)
def _read(text: str, side: str, recipe: Recipe) -> Setup:
    """A move changes one sheet, so the others need not be read again."""
    scenario = recipe.scenario
    try:
        return replace(read_text(text, scenario), source=side)
    except InputError as error:
        raise InputError(*(replace(each, source=side) for each in error.problems)) from None


@dataclass(frozen=True, eq=False)
class Game:
    # A shipped scenario's name, or one of `files`.
    chosen: str = "historical-1939"
    sheets: Mapping[str, str] = field(default_factory=lambda: dict.fromkeys(SIDES, ""))
    files: Mapping[str, bytes] = field(default_factory=dict)
    # By scenario, so that each has its changed facts again when it is chosen again.
    settings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # What is printed in the box, which all games share.
    box: bytes = b""

    @cached_property
    def recipe(self) -> Recipe:
        return recipe_for(self.chosen, self.files, self.settings.get(self.chosen, ()), self.box)

    @property
    def scenario(self) -> Scenario:
        return self.recipe.scenario

    @property
    def scenario_key(self) -> str:
        """Differs whenever the scenario does, so that the page knows when to fetch the map again."""
        _ = self.scenario
        return hashlib.sha256(ascii(self.recipe).encode()).hexdigest()[:16]

    def setup_of(self, side: str) -> Setup:
        return _read(self.sheets[side], side, self.recipe)

    @cached_property
    def setup(self) -> Setup:
        """All the sheets as one position. The error lists the faults of every sheet."""
        _ = self.scenario
        setups, problems = [], list[Problem]()
        for side in self.sheets:
            try:
                setups.append(self.setup_of(side))
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(*problems)
        return Setup.joined(setups)

    def lines_by_side(self, lines: Sequence[int]) -> dict[str, list[int]]:
        """Where some lines of the whole position are on the sheets."""
        found: dict[str, list[int]] = {}
        for side, line in map(self.setup.origin, lines):
            found.setdefault(side, []).append(line)
        return found

    def sides_listing(self, nation: str) -> list[str]:
        return [side for side in self.sheets if nation in self.setup_of(side).nations]

    def allegiance(self, nation: str) -> str:
        """The side that a nation is on in this scenario, or by default while that cannot be read."""
        try:
            side = War(self.scenario).side(nation)
        except InputError:
            side = shipped_nations()[nation].side
        return _NEUTRALS if side == NEUTRAL else side

    def side_of(self, nation: str) -> str:
        """The sheet that has the nation, or else that of its side."""
        wanted = *self.sides_listing(nation), self.allegiance(nation), *self.sheets
        return next(side for side in wanted if side in self.sheets)

    def nations_of(self, side: str) -> list[str]:
        """Those on a side's sheet, and those of that side that are on none."""
        absent = (name for name in playing_nations(self.scenario) if name not in self.setup.nations)
        return [*self.setup_of(side).nations, *(name for name in absent if self.allegiance(name) == side)]

    def with_sheet(self, side: str, text: str) -> Self:
        return replace(self, sheets={**self.sheets, side: text})

    def with_setup_of(self, side: str, setup: Setup) -> Self:
        """Only the lines that differ are written."""
        return self.with_sheet(side, edit_sheet(self.sheets[side], setup, self.scenario))

    def with_scenario(self, name: str) -> Self:
        return replace(self, chosen=name)

    def with_file(self, name: str, data: bytes) -> Self:
        return replace(self, files={**self.files, name: data})

    def with_settings(self, settings: Sequence[str]) -> Self:
        return replace(self, settings={**self.settings, self.chosen: tuple(settings)})

    def cleared(self, side: str) -> Self:
        if side in SIDES:
            return self.with_sheet(side, "")
        return replace(self, sheets={name: text for name, text in self.sheets.items() if name != side})

    def sheet_to_send(self, side: str) -> str:
        """The sheet with the lines that name this game, so that an opponent's check agrees."""
        return under(self.sheets[side], self.recipe.name, self.recipe.settings)


class LoneSheet(Game):
    """One sheet whose own `scenario:` and `set:` lines say which game it is."""

    NAME = "Sheet"

    @classmethod
    def of(cls, text: str, files: Mapping[str, bytes], box: bytes = b"") -> LoneSheet:
        return cls(sheets={cls.NAME: text}, files=files, box=box)

    @property
    def text(self) -> str:
        return self.sheets[self.NAME]

    @cached_property
    def recipe(self) -> Recipe:
        raw = raw_sheet(self.text, self.NAME)
        return recipe_for(raw.scenario, self.files, raw.settings, self.box)

    def with_scenario(self, name: str) -> Self:
        # Loading the file that the sheet already names keeps the sheet's settings.
        raw = raw_sheet(self.text, self.NAME)
        return self._under(self.text, name, raw.settings if file_name(raw.scenario or "") == name else ())

    def with_settings(self, settings: Sequence[str]) -> Self:
        return self._under(self.text, raw_sheet(self.text, self.NAME).scenario, settings)

    def cleared(self, side: str) -> Self:
        raw = raw_sheet(self.text, self.NAME)
        return self._under("", raw.scenario, raw.settings)

    def sheet_to_send(self, side: str) -> str:
        return self.text

    def _under(self, text: str, scenario: str | None, settings: Sequence[str]) -> Self:
        return self.with_sheet(self.NAME, under(text, scenario, settings))
