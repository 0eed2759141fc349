"""Setups together with their scenario: read from files, and written to them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from setup_solver.api.result import Tabular
from setup_solver.files.atomic import write_atomically
from setup_solver.files.decoding import read_bytes
from setup_solver.files.scenarios import load_scenario
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.scenarios.settings import setting_source
from setup_solver.files.sheets import RawSheet, parse_sheet, resolve
from setup_solver.files.sheets.writing import format_for, render_setup, setup_to_json, setup_to_text
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup

# A scenario that is already loaded, a shipped name, or a path.
ScenarioSource = Scenario | str | Path


@dataclass(frozen=True, repr=False)
class Sheet(Tabular, Setup):
    """A setup, and the scenario in which it is meant."""

    scenario: Scenario = field(kw_only=True, compare=False)
    # Written as comments at the head of a text sheet.
    notes: tuple[str, ...] = field(default=(), kw_only=True, compare=False)

    @classmethod
    def of(cls, setup: Setup, scenario: Scenario, notes: Iterable[str] = ()) -> Sheet:
        return cls(setup.placements, setup.headings, setup.source, scenario=scenario, notes=tuple(notes))

    def rows(self) -> list[dict[str, Any]]:
        return [{**row, "name": row.get("name", "")} for row in self.to_json()["placements"]]

    def to_json(self, folder: Path | None = None) -> dict[str, Any]:
        """`folder` is where the sheet will be kept, from which it names a scenario file."""
        notes = {"notes": list(self.notes)} if self.notes else {}
        return {**setup_to_json(self, self.scenario, folder), **notes}

    def to_text(self, folder: Path | None = None) -> str:
        return setup_to_text(self, self.scenario, folder, self.notes)

    def to_bytes(self, format: str, folder: Path | None = None) -> bytes:
        """The content of a text, csv, json or xlsx file."""
        return (
            self.to_text(folder).encode()
            if format == "text"
            else render_setup(self, self.scenario, format, folder)
        )

    def save(self, path: str | Path, format: str | None = None) -> None:
        """Write the sheet, by default in the format of the path's suffix.

        A failure leaves an old file whole.
        """
        write_atomically(path, self.to_bytes(format or format_for(path), Path(path).parent))


def scenario_from(source: ScenarioSource) -> Scenario:
    return source if isinstance(source, Scenario) else load_scenario(source)


def scenario_for(setup: Setup, source: ScenarioSource | None) -> Scenario:
    """The scenario given, or else the sheet's own."""
    if source is None:
        return setup.scenario if isinstance(setup, Sheet) else load_scenario()
    return scenario_from(source)


def _load_for(raw: RawSheet, given: str | Path | None, settings: Sequence[str]) -> Scenario:
    """The sheet's scenario.

    A fault in the sheet's own `scenario:` or `set:` line is reported at that line.
    """
    last_first = dict.fromkeys(reversed([*raw.settings, *settings]))
    try:
        return load_scenario(
            given or raw.scenario or CLASSIC, reversed(last_first), None if given else raw.folder
        )
    except InputError as error:
        own = {
            setting_source(each): raw.directive_lines[each] for each in raw.settings if each not in settings
        }
        if raw.scenario and not given:
            own[""] = raw.directive_lines[raw.scenario]
        problems = (
            replace(each, source=raw.source, line=own[each.source]) if each.source in own else each
            for each in error.problems
        )
        raise InputError(*problems) from None


def parse_setup(
    content: str | bytes,
    scenario: ScenarioSource | None = None,
    settings: Iterable[str] = (),
    *,
    name: str = "sheet",
    folder: Path | None = None,
) -> Sheet:
    """A sheet from its text or bytes.

    A given scenario wins over the sheet's, and settings over its `set:` lines.
    """
    raw = parse_sheet(content.encode() if isinstance(content, str) else content, name, folder)
    settings = list(settings)
    if not isinstance(scenario, Scenario):
        scenario = _load_for(raw, scenario, settings)
    elif settings or not set(raw.settings) <= set(scenario.settings):
        scenario = _load_for(raw, scenario.source, [*scenario.settings, *settings])
    return Sheet.of(resolve(raw, scenario), scenario)


def read_setup(
    path: str | Path, scenario: ScenarioSource | None = None, settings: Iterable[str] = ()
) -> Sheet:
    """A sheet from a text, CSV, XLSX or JSON file, or from standard input if the path is `-`."""
    return parse_setup(read_bytes(path), scenario, settings, name=str(path), folder=Path(path).parent)
