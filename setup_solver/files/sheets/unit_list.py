"""Reads the list of one nation in one place, with the task forces in it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest
from math import inf

from setup_solver.files.place_names import Located
from setup_solver.files.prose import is_value
from setup_solver.files.sheets.asides import EntryReader, Reading
from setup_solver.files.sheets.builder import SetupBuilder
from setup_solver.files.sheets.destinations import TASK_FORCE, UNBUILT, task_force_name
from setup_solver.files.sheets.entry import Entry, Item
from setup_solver.files.sheets.implied import STANDARD_GARRISON, standard_garrison
from setup_solver.files.sheets.task_forces import sails
from setup_solver.files.typography import bracketed, shown
from setup_solver.files.units.lists import split_list
from setup_solver.game.errors import InputError
from setup_solver.game.units import EUROPE, PACIFIC

_HIDDEN = re.compile(
    r"(?:(?:contents?|ships) )?(?:hidden|secret|sealed|undisclosed|not shown|classified)\.?|\?+|\d+",
    re.IGNORECASE,
)
_UNNAMED_FORCES = re.compile(r"\s*+(?:\w{1,9} ?x? ?)?(?:TF|task ?force)s?\.?\s*+", re.IGNORECASE)
_PLAIN = re.compile(r"(?:\d+ (?:x )?)?(?:\d-\d )?(?:infantry|armor|replacement|airbase|AAF|NAS|CA\d*|DD\d*)")
_FIGURE = re.compile(r"\b(\d{1,4}) (factors|units|counters)\b", re.IGNORECASE)
# With the names set in below it, this is only their title.
_SHIP_CLASS = re.compile(r"\w+ (?:x )?(?:BB|BC|PB|CVL?)\d?'?s?:?", re.IGNORECASE)
_PARTING = " \t:=-–—"


class UnitList:
    """If the place is unknown, and so None, the list is still searched for faults."""

    def __init__(self, builder: SetupBuilder, nation: str, place: Located | None, line: int | None) -> None:
        self._builder, self._nation, self._place, self._line = builder, nation, place, line
        on_board = place if place and place.kind == "board" else None
        home = builder.scenario.nations[nation].theater
        self._theaters = [on_board.theater] if on_board else [home, EUROPE if home == PACIFIC else PACIFIC]
        self._readers = [
            EntryReader(builder.reader(nation), theater, on_board, builder.places)
            for theater in self._theaters
        ]
        self._own_force = place.name if place and place.kind == "task force" else ""
        # The task force whose ships follow without brackets, and the indent past which lines add to it.
        self._force, self._force_indent = "", 0.0
        self._begun = False
        self._figures: list[tuple[re.Match[str], int | None]] = []

    def read(self, items: Sequence[Item], count: int | None = None) -> None:
        """`count` is given where it stands apart, in a column or a JSON key."""
        start = len(self._builder.entries)
        for item, following in zip_longest(items, items[1:]):
            if item.indent is not None and item.indent <= self._force_indent:
                self._force = ""
            try:
                self._read_item(item, following, count)
            except InputError as error:
                for problem in error.problems:
                    self._builder.fault(problem, item.line)
            self._begun = True
        self._refuse_greater_figures(self._builder.entries[start:])

    def _refuse_greater_figures(self, entries: Sequence[Entry]) -> None:
        """`3-3 (6 factors)` means more than the list holds."""
        figures, self._figures = self._figures, []
        if not figures or not entries or any(each.is_marker for each in entries):
            return
        units = [each for entry in entries for each in entry.units]
        counters, factors = sum(n for _, n in units), sum(n * max(1, unit.factor) for unit, n in units)
        for found, line in figures:
            if int(found[1]) > (factors if found[2].lower() == "factors" else counters):
                self._builder.fault(
                    f"{shown(found[0])} is more than this list holds. Mend one of them.", line
                )

    def _read_item(self, item: Item, following: Item | None, count: int | None) -> None:
        text = item.text.strip()
        if self._place and self._place.kind == "shipyard":
            self._builder.remark(f"{self._place.name}: {text}", item.line)
        elif following and (following.indent or 0) > (item.indent or inf) and _SHIP_CLASS.fullmatch(text):
            self._builder.remark(text, item.line)
        elif self._key(text, count) in self._builder.plain_entries:
            self._add_units(item, count, self._force or self._own_force)
        elif marker := TASK_FORCE.match(text):
            if count not in (None, 1):
                raise InputError(f"A task force is one marker, but {shown(text)} has a count of {count}.")
            self._read_task_force(item, task_force_name(marker), text[marker.end() :].strip(), following)
        elif _UNNAMED_FORCES.fullmatch(text):
            raise InputError(f'{shown(text)} needs a number for each task force, as in "TF1, TF2".')
        elif self._own_force and (port := self._port(text.partition(" - ")[0])):
            self._mark(item, self._own_force, port)
            self._read_ships(item, self._own_force, text.partition(" - ")[2])
        elif not (self._force or self._own_force) or not _HIDDEN.fullmatch(text.strip("()")):
            self._add_units(item, count, self._force or self._own_force)

    def _key(self, text: str, count: int | None) -> tuple[object, ...]:
        return self._nation, *self._theaters, text, count

    def _port(self, text: str) -> Located | None:
        """The place in `TF1: Kiel`. Malaya and Strasbourg are ships first."""
        is_ship = self._builder.reader(self._nation).single(text, self._theaters[0])
        place = None if is_ship else self._builder.places.find(text.strip("()"))
        return place if place and place.kind == "board" else None

    def _read_task_force(self, item: Item, name: str, rest: str, following: Item | None) -> None:
        if self._place and self._place.kind != "board":
            raise InputError(f"{name} stands in a list that is not a port's. Give it a line of its own.")
        self._force = ""
        if self._place:
            self._mark(item, name, self._place, by_layout=item.indent is not None and rest.startswith(":"))
        spans = bracketed(rest)
        while spans and spans[0][1] and not rest[: spans[0][0]].strip(_PARTING):
            (start, end), rest_before = spans[0], rest
            inner, rest = rest_before[start + 1 : (end or 0) - 1], rest_before[end:]
            self._read_ships(item, name, inner)
            spans = bracketed(rest[: 100 * len(_PARTING)])
        heads_a_list = item.indent is not None and following and (following.indent or 0) > item.indent
        if rest.strip(". ") or heads_a_list:
            self._force, self._force_indent = name, inf if item.indent is None else item.indent
            if (
                not rest.strip(_PARTING)
                and following
                and following.indent is not None
                and item.indent is None
            ):
                self._force_indent = following.indent - 1
            self._read_ships(item, name, rest.lstrip(_PARTING))

    def _read_ships(self, item: Item, name: str, text: str) -> None:
        for each in filter(None, map(str.strip, split_list(text))):
            if _HIDDEN.fullmatch(each) or is_value(each):
                self._builder.remark(f"({each})", item.line)
            else:
                self._add_units(item._replace(text=each), None, name, enclosed=True)

    def _mark(self, item: Item, name: str, place: Located, *, by_layout: bool = False) -> None:
        source = self._builder.source
        self._builder.entries.append(
            Entry(item, source, self._nation, place, [], name, True, by_layout, self._line)
        )

    def _add_units(self, item: Item, count: int | None, force: str, *, enclosed: bool = False) -> None:
        text, place = item.text.strip(), self._place
        known = self._builder.plain_entries.get(self._key(text, count))
        reading = Reading(known) if known else self._read_entry(text, count)
        # What a new ship's name means depends on the ships met so far.
        if not known and _PLAIN.fullmatch(text) and reading.units and not reading.units[0][0].name:
            self._builder.plain_entries[self._key(text, count)] = reading.units
        for remark in reading.remarks:
            self._builder.remark(remark, item.line)
            if figure := _FIGURE.search(remark):
                self._figures.append((figure, item.line))
        if place is None or not reading.units:
            return
        if force and not all(sails(unit) for unit, _ in reading.units):
            if enclosed or self._own_force:
                raise InputError(f"{shown(text)} cannot be in a task force, which holds ships and their NAS.")
            force = self._force = ""
        if reading.unbuilt:
            place, force = Located(UNBUILT, EUROPE, kind="unbuilt"), ""
        elif place.kind == "warfare" and not all(unit.info.optional for unit, _ in reading.units):
            raise InputError(
                f"{shown(text)} cannot be listed in an SW box: only submarines, ASW and transports can."
            )
        entry = Entry(
            item, self._builder.source, self._nation, place, reading.units, force, head_line=self._line
        )
        self._builder.entries.append(entry)

    def _read_entry(self, text: str, count: int | None) -> Reading:
        if count in (None, 1) and STANDARD_GARRISON.fullmatch(text):
            place = self._place
            return Reading(standard_garrison(self._builder.scenario, self._nation, place) if place else [])
        errors = []
        for reader in self._readers:
            try:
                return reader.read(text, count)
            except InputError as error:
                errors.append(error)
        if self._begun and self._readers[0].is_remark(text) and not self._builder.judge.holds_units(text):
            return Reading(remarks=[text])
        raise min(errors, key=lambda error: len(error.problems))
