"""Setups together with their scenario: read from files, and written to them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from os import PathLike
from os.path import realpath
from pathlib import Path
from typing import Any

from setup_solver.api.result import Tabular
from setup_solver.files.atomic import write_atomically
from setup_solver.files.decoding import read_bytes
from setup_solver.files.scenarios import load_scenario
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.scenarios.settings import setting_source
from setup_solver.files.sheets import RawSheet, parse_sheet, resolve
from setup_solver.files.sheets.builder import known_units
from setup_solver.files.sheets.writing import (
    directives,
    format_for,
    render_setup,
    sections_text,
    setup_to_json,
)
from setup_solver.files.sheets.writing.editing import edit_sheet as edit_sheet
from setup_solver.files.sheets.writing.editing import read_text as read_text
from setup_solver.files.sheets.writing.editing import with_head
from setup_solver.files.sheets.writing.lines import comment_lines
from setup_solver.files.typography import shown
from setup_solver.files.units.lists import UnitReader
from setup_solver.game.arguments import NationName, listed, nation_name
from setup_solver.game.errors import InputError, Problem, fold
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import EUROPE, PACIFIC, Unit
from setup_solver.referee.own_terms import changes_of_game

# A scenario that is already loaded, a shipped name, or a path.
ScenarioSource = Scenario | str | Path


@dataclass(frozen=True, slots=True)
class Requests:
    """What a sheet's own `scenario:` and `set:` lines ask for."""

    # The scenario that the sheet names, whether or not it was used.
    scenario: str | None = None
    # Each KEY=VALUE that is in force only because of the sheet: the caller set no such key.
    settings: tuple[str, ...] = ()
    # Whether the caller named the game, which then wins over `scenario`.
    game_given: bool = False


@dataclass(frozen=True, repr=False)
class Sheet(Tabular, Setup):
    """A setup, and the scenario in which it is meant."""

    scenario: Scenario = field(kw_only=True, compare=False)
    # Written as comments at the head of a text sheet.
    notes: tuple[str, ...] = field(default=(), kw_only=True, compare=False)
    requests: Requests = field(default=Requests(), kw_only=True, compare=False)
    # The commitment on a sealed sheet, and the salt that opens it on the private one.
    seal: str = field(default="", kw_only=True, compare=False)
    salt: str = field(default="", kw_only=True, compare=False)
    # The text that it was read from, if that was one plain text sheet.
    original: str | None = field(default=None, kw_only=True, compare=False)

    @classmethod
    def of(cls, setup: Setup, scenario: Scenario, notes: Iterable[str] = ()) -> Sheet:
        content = {each.name: getattr(setup, each.name) for each in fields(Setup)}
        requests = setup.requests if isinstance(setup, Sheet) else Requests()
        return cls(**content, scenario=scenario, notes=tuple(notes), requests=requests)

    def rows(self) -> list[dict[str, Any]]:
        placements = self.to_json()["placements"]
        blanks = ["name", *["task_force"] * any("task_force" in row for row in placements)]
        return [row | {key: row.get(key, "") for key in blanks} for row in placements]

    def to_json(self, folder: Path | None = None) -> dict[str, Any]:
        """`folder` is where the sheet will be kept, from which it names a scenario file."""
        notes = {"notes": list(self.notes)} if self.notes else {}
        return {**setup_to_json(self, self.scenario, folder), **notes}

    def to_text(self, folder: Path | None = None, *, like: Sheet | None = None) -> str:
        """With `like`, it is the text that that sheet was read from, changed only where the setups differ."""
        game = directives(self.scenario, folder)
        sealing = [f"{key}: {value}" for key, value in (("seal", self.seal), ("salt", self.salt)) if value]
        if like is None or like.original is None:
            return sections_text([*comment_lines(self.notes), *game, *sealing], self, self.scenario)
        return with_head(edit_sheet(like.original, self, self.scenario), game, sealing)

    def to_bytes(self, format: str, folder: Path | None = None, *, like: Sheet | None = None) -> bytes:
        """The content of a text, csv, json or xlsx file."""
        if format == "text":
            return self.to_text(folder, like=like).encode()
        if self.seal:
            raise InputError("Only a text sheet holds a seal. Save this one as text.")
        return render_setup(self, self.scenario, format, folder)

    def save(self, path: str | Path, format: str | None = None, *, like: Sheet | None = None) -> None:
        """Write the sheet, by default in the format of the path's suffix.

        A failure leaves an old file whole.
        """
        write_atomically(path, self.to_bytes(format or format_for(path), Path(path).parent, like=like))


def scenario_from(source: ScenarioSource) -> Scenario:
    return source if isinstance(source, Scenario) else load_scenario(source)


def scenario_for(setup: Setup, source: ScenarioSource | None) -> Scenario:
    """The scenario given, or else the sheet's own."""
    if source is None:
        return setup.scenario if isinstance(setup, Sheet) else load_scenario()
    return scenario_from(source)


def unit_from(unit: Unit | str, nation: NationName, scenario: Scenario) -> Unit:
    """A nation's unit, from any way in which a sheet may write it."""
    if isinstance(unit, Unit):
        return unit
    owner = scenario.nations[nation_name(nation)]
    reader = UnitReader(owner, known_units(scenario, owner.name))
    for theater in (owner.theater, EUROPE, PACIFIC):
        if found := reader.single(unit, theater):
            return found
    reader.read(unit, owner.theater)
    raise InputError(f"{shown(unit)} is not one kind of unit.")


def _load_for(raws: Sequence[RawSheet], given: str | Path | None, settings: Sequence[str]) -> Scenario:
    """The scenario of one or more sheets.

    A fault in a sheet's own `scenario:` or `set:` line is reported at that line.
    """
    last_first = dict.fromkeys(reversed([*(each for raw in raws for each in raw.settings), *settings]))
    naming = next((raw for raw in raws if raw.scenario), raws[0])
    try:
        return load_scenario(
            given or naming.scenario or CLASSIC, reversed(last_first), None if given else naming.folder
        )
    except InputError as error:
        own = {
            setting_source(each): (raw.source, raw.directive_lines[each])
            for raw in raws
            for each in raw.settings
            if each not in settings
        }
        if naming.scenario and not given:
            own[""] = naming.source, naming.directive_lines[naming.scenario]
        problems = (
            replace(each, source=own[each.source][0], line=own[each.source][1])
            if each.source in own
            else each
            for each in error.problems
        )
        raise InputError(*problems) from None


def _key(setting: str) -> str:
    return fold(setting.partition("=")[0].strip().lower().removeprefix("facts."))


def _is_callers(setting: str, callers: Iterable[str]) -> bool:
    """Whether the caller repeats a sheet's setting, or puts another value in its place.

    A whole section such as `disable`, or a table of values, adds to what was given before.
    """
    key, _, value = setting.partition("=")
    is_one_value = bool(re.match(r"\s*(?:control|rule|forces)\.", key, re.IGNORECASE)) or not changes_of_game(
        [setting]
    )
    for other in callers:
        theirs = other.partition("=")[2].strip()
        if _key(other) == _key(setting) and (
            theirs.casefold() == value.casefold() or (is_one_value and "{" not in value + theirs)
        ):
            return True
    return False


def _refuse_different_games(raws: Sequence[RawSheet], game_given: bool, settled: set[str]) -> None:
    """Files that make one position must agree on whatever the caller leaves to them."""
    first_asked: dict[str, tuple[str, str, RawSheet]] = {}
    for raw in raws:
        asked = {_key(each): (each, fold(each.partition("=")[2])) for each in raw.settings}
        if raw.scenario and not game_given:
            asked[""] = raw.scenario, load_scenario(raw.scenario, (), raw.folder).source
        for key, (text, meaning) in asked.items():
            other_text, other_meaning, other = first_asked.setdefault(key, (text, meaning, raw))
            if meaning != other_meaning and key not in settled:
                message = (
                    f"This sheet asks for {shown(text)}, and {other.source} for {shown(other_text)}. "
                    f"Say which holds with {'--set' if key else '--scenario'}."
                )
                raise InputError(Problem(message, raw.source, raw.directive_lines[text]))


def _sheet_from(raws: Sequence[RawSheet], scenario: ScenarioSource | None, settings: Iterable[str]) -> Sheet:
    settings = list(listed(settings))
    asked = dict.fromkeys(each for raw in raws for each in raw.settings)
    callers = [*scenario.settings, *settings] if isinstance(scenario, Scenario) else settings
    settled, game_given = set(map(_key, callers)), bool(scenario)
    if len(raws) > 1:
        _refuse_different_games(raws, game_given, settled)
    if not isinstance(scenario, Scenario):
        scenario = _load_for(raws, scenario, callers)
    elif settings or not asked.keys() <= set(scenario.settings):
        scenario = _load_for(raws, scenario.source, callers)
    setups, problems = [], list[Problem]()
    for raw in raws:
        try:
            setups.append(resolve(raw, scenario))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    named = next((raw.scenario for raw in raws if raw.scenario), None)
    requests = Requests(named, tuple(each for each in asked if not _is_callers(each, callers)), game_given)
    sheet = replace(Sheet.of(Setup.joined(setups), scenario), requests=requests)
    return sheet if raws[1:] else replace(sheet, seal=raws[0].seal, salt=raws[0].salt, original=raws[0].text)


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
    return _sheet_from([raw], scenario, settings)


def read_setup(
    path: str | Path | Sequence[str | Path],
    scenario: ScenarioSource | None = None,
    settings: Iterable[str] = (),
) -> Sheet:
    """A sheet from a text, mail, CSV, XLSX or JSON file, or from standard input if the path is `-`.

    Several paths are read as one position.
    """
    paths = [path] if isinstance(path, str | PathLike) else list(path)
    if not paths:
        raise InputError("Name a sheet to read.")
    if len({realpath(each) for each in paths}) < len(paths):
        raise InputError("The same file is named twice, so its units would be counted twice.")
    raws = [parse_sheet(read_bytes(each), str(each), Path(each).parent) for each in paths]
    seals = [raw.seal for raw in raws if raw.seal]
    if len(set(seals)) < len(seals):
        raise InputError("Two of these files are the same setup, sealed and private. Give them to `unseal`.")
    return _sheet_from(raws, scenario, settings)
