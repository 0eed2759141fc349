"""Gathers a sheet's entries and remarks, and every fault in its names."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from setup_solver.files.nation_names import misspelt_nation, nearest_nation
from setup_solver.files.place_names import Located
from setup_solver.files.sheets.destinations import destinations_on
from setup_solver.files.sheets.entry import Entry
from setup_solver.files.sheets.implied import name_ships
from setup_solver.files.sheets.raw import RawSheet
from setup_solver.files.sheets.remarks import RemarkJudge
from setup_solver.files.sheets.task_forces import gather_task_forces
from setup_solver.files.sheets.totals import Total
from setup_solver.files.typography import printable, shown
from setup_solver.files.units.lists import MOST_PROBLEMS, UnitReader
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Placement, Remark, Setup, Unbuilt
from setup_solver.game.units import Unit

_LONGEST_REMARK = 200


def known_units(scenario: Scenario, nation: str) -> list[Unit]:
    """Every kind of unit that the scenario gives a nation."""
    listed = [forces[nation] for forces in (scenario.forces, scenario.claims) if nation in forces]
    pools = [(each.at_start, each.allowable, each.producible, *each.delayed.values()) for each in listed]
    return list(dict.fromkeys(unit for pool in pools for units in pool for unit in units))


def unknown_nation(text: str) -> Problem:
    return Problem(f"Unknown nation {shown(text)}.", suggestion=misspelt_nation(text) or nearest_nation(text))


class SetupBuilder:
    def __init__(self, raw: RawSheet, scenario: Scenario) -> None:
        self.scenario = scenario
        self.places = destinations_on(scenario.board)
        self.judge = RemarkJudge(scenario, self.places)
        # The file, or the worksheet that is being read.
        self.source = self._sheet = raw.source
        self.entries: list[Entry] = []
        self.totals: list[Total] = []
        # Each nation on the sheet, with the line that first names it.
        self.headings: dict[str, int | None] = {}
        self._remarks: dict[Remark, None] = {}
        self._problems = dict.fromkeys(raw.problems[: MOST_PROBLEMS + 1])
        self._faults = len(raw.problems)
        # What entries without an aside or a ship's name mean, by nation, theater, text and count.
        self.plain_entries: dict[tuple[object, ...], list[tuple[Unit, int]]] = {}
        self._readers: dict[str, UnitReader] = {}
        self._pacific_hexes: dict[str, str] = {}

    def reader(self, nation: str) -> UnitReader:
        if nation not in self._readers:
            scenario = self.scenario
            # An end state leaves the player a choice of counters.
            chosen = scenario.end_state is not None and nation in scenario.end_state.powers
            complete = scenario.forces[nation].complete and not chosen
            self._readers[nation] = UnitReader(
                scenario.nations[nation], known_units(scenario, nation), complete=complete
            )
        return self._readers[nation]

    def fault(self, problem: Problem | str, line: int | None) -> None:
        problem = Problem(problem) if isinstance(problem, str) else problem
        self._problems[replace(problem, source=problem.source or self.source, line=line)] = None
        self._faults += 1
        if self._faults > MOST_PROBLEMS:
            raise self._error()

    def heading(self, nation: str, line: int | None) -> None:
        self.headings.setdefault(nation, line)

    def remark(self, text: str, line: int | None) -> None:
        """Note text that is skipped."""
        self._remarks[Remark(line, printable(text, _LONGEST_REMARK))] = None

    def comment(self, text: str, line: int | None) -> None:
        """A comment is among the remarks only if it looks like something that would otherwise count."""
        if self.judge.is_noteworthy(text):
            self.remark(f"# {text}", line)

    def skip(self, text: str, line: int | None, advice: str = "", *, after_lists: bool = False) -> bool:
        """Skip text as a remark; False, and a fault, if it seems to be more than that."""
        objection = self.judge.objection(text, advice) or (
            self.judge.afterthought(text) if after_lists else None
        )
        if objection:
            self.fault(objection, line)
        else:
            self.remark(text, line)
        return objection is None

    def locate(self, text: str, line: int | None) -> tuple[Located | None, str]:
        """The place, or None once the fault is recorded; and what else its name says, as entries."""
        place, aside = self.places.find_with_aside(text)
        if place is None:
            self.fault(self.places.problem(text), line)
        elif not re.search(r"\d", text) and self.places.is_unmapped(text):
            self.remark(f"{text}: read as {place.name}, for want of a finer map", line)
        elif place.pacific_hex:
            area = place.name.removesuffix(f" {place.pacific_hex}")
            first = self._pacific_hexes.setdefault(place.pacific_hex, area)
            if first != area:
                self.fault(f"The Pacific hex {place.pacific_hex} cannot be in both {first} and {area}.", line)
        return place, aside

    def finish(self, *, allow_empty: bool) -> Setup:
        # After any other fault, these would mostly be its echoes.
        if self._problems:
            raise self._error()
        name_ships(self.entries, self.scenario)
        problems: list[Problem] = []
        forces = gather_task_forces(self.entries, problems)
        for problem in [*problems, *self._excess(any(each.hidden for each in forces))]:
            self.fault(problem, problem.line)
        if self._problems:
            raise self._error()
        if not self.headings and not allow_empty:
            message = (
                "The sheet is empty: it names no nation. "
                'Write a nation on a line of its own, and under it lines such as "Burma: 2 x 1-2 infantry".'
            )
            raise InputError(Problem(message, self._sheet))
        return Setup(
            self._placements("board"),
            tuple(self.headings),
            self._sheet,
            unbuilt=tuple(
                Unbuilt(each.nation, each.unit, each.counters, each.line)
                for each in self._placements("unbuilt")
            ),
            in_warfare_boxes=self._placements("warfare"),
            task_forces=tuple(forces),
            remarks=tuple(sorted(self._remarks, key=lambda remark: remark.line or 0)),
        )

    def _placements(self, kind: str) -> tuple[Placement, ...]:
        return tuple(
            Placement(entry.nation, unit, entry.place.name, count, entry.line)
            for entry in self.entries
            if entry.place.kind == kind
            for unit, count in entry.units
        )

    def _excess(self, ships_hidden: bool) -> list[Problem]:
        listed: Counter[Unit] = Counter()
        for entry in self.entries if self.totals else ():
            for unit, count in entry.units:
                listed[unit.face_up] += count
        return [problem for total in self.totals for problem in total.excess(listed, ships_hidden)]

    def _error(self) -> InputError:
        ordered = sorted(self._problems, key=lambda problem: (problem.source, problem.line or 0))
        if self._faults > MOST_PROBLEMS:
            ordered[MOST_PROBLEMS:] = [Problem(f"Reading stopped after {MOST_PROBLEMS} faults.", self._sheet)]
        return InputError(*ordered)
