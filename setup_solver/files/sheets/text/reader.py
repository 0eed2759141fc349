"""Reads the lines of a text sheet into placements."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice

from setup_solver.files.sheets.builder import SetupBuilder, nearest_nation
from setup_solver.files.sheets.raw import Line
from setup_solver.files.sheets.tables.columns import missing_columns
from setup_solver.files.sheets.text.heads import Clause, HeadReader, loose_heading
from setup_solver.files.sheets.text.open_place import OpenPlace
from setup_solver.files.typography import is_slip_for, shown
from setup_solver.files.units.lists import split_list
from setup_solver.files.units.words import mentions_units
from setup_solver.game.errors import Problem
from setup_solver.game.nations import find_nation, shipped_nations
from setup_solver.game.units import EUROPE

_COLON = re.compile("[:：]")
_MAIL_HEADER = re.compile(r"(?:from|to|cc|date|sent|subject|re|fwd?)\s*:", re.IGNORECASE)


class TextSheet:
    def __init__(self, builder: SetupBuilder) -> None:
        self._builder = builder
        self._heads = HeadReader(builder.places)
        self._nation: str | None = None
        self._heading_indent: int | None = None
        # A nation named on one line inside another's section: the next line could belong to either.
        self._guest: str | None = None
        self._open: OpenPlace | None = None
        # Until the first nation, a line that lists no units is a title.
        self._begun = False
        self._title: Line | None = None
        self._hashed_heading: tuple[str, Line] | None = None
        self._markdown = False
        self._lost = False
        self._below: Line | None = None

    def read(self, lines: Sequence[Line]) -> None:
        following = islice((line for line in lines if not line.hashed), 1, None)
        for line in lines:
            if not line.hashed:
                self._below = next(following, None)
                self._read_line(line)
            elif (self._markdown or self._nation is None) and (nation := loose_heading(line.text)):
                self._hashed_heading = nation, line
        self._close()

    def _read_line(self, line: Line) -> None:
        hashed, self._hashed_heading = self._hashed_heading, None
        named = None if _COLON.search(line.text.rstrip(":：*_ ]")) else find_nation(line.text)
        if hashed and not named and self._lists_units(line):
            self._markdown = True
            self._start_section(*hashed)
        if self._continues_with_ship(line, is_nation=named is not None):
            return
        if named and self._is_country(named.name, line):
            self._start_place(Clause(None, line.text.strip(":：*_ []"), ""), line)
        elif named:
            self._start_section(named.name, line)
        elif (nation := loose_heading(line.text)) and not self._builder.places.find(line.text):
            self._start_section(nation, line, may_be_title=not self._begun)
        elif not self._begun and (missing := missing_columns(line.text)):
            self._builder.fault(f'The table has no column headed "{missing[0]}".', line.number)
            self._lost = True
        elif not self._begun and not self._lists_units(line) and not self._opens_place(line):
            self._skip_title(line)
        elif clauses := self._heads.clauses(line.text, self._nation):
            for clause in clauses:
                self._start_place(clause, line)
        elif not self._starts_with_hex_or_ships(line):
            self._continue(line)

    def _skip_title(self, line: Line) -> None:
        self._nation, self._title = None, line
        key, colon, value = line.text.partition(":")
        if colon and value.strip() and is_slip_for(key, "scenario"):
            self._builder.fault(Problem(f"Unknown key {shown(key)}.", suggestion="scenario"), line.number)

    def _starts_with_hex_or_ships(self, line: Line) -> bool:
        """Deal with `DD28` where it may be Athens: without a colon, only the layout can tell."""
        clause, last = self._heads.hex_like_ships(line.text), self._open
        if clause is None or (last and (last.expects_more or line.indent > last.line.indent)):
            return False
        if not clause.units and not self._heads_a_list(line):
            return False
        if last is None or last.needs_units:
            self._start_place(clause, line)
        else:
            name = clause.place
            message = f'"{name}" may be a hex or ships. Write "{name}:" for the hex, or "{name},".'
            self._builder.fault(message, line.number)
        return True

    def _heads_a_list(self, line: Line, *, indented: bool = True) -> bool:
        """Whether the next line holds units and no place."""
        below = self._below
        if below is None or (indented and below.indent <= line.indent) or _COLON.search(below.text):
            return False
        return mentions_units(below.text) and not self._heads.clauses(below.text, self._nation)

    def _is_country(self, nation: str, line: Line) -> bool:
        """`India:` inside a section, with units below it, is a place."""
        indented = self._heading_indent is not None and line.indent > self._heading_indent
        inside = self._begun and (indented or nation == self._nation)
        is_place = inside and self._builder.places.find(line.text)
        return bool(is_place) and self._heads_a_list(line, indented=False)

    def _lists_units(self, line: Line) -> bool:
        """Whether a line before the first nation is more than a title."""
        if _MAIL_HEADER.match(line.text):
            return False
        if mentions_units(line.text):
            return True
        clauses = self._heads.clauses(line.text, None) if _COLON.search(line.text) else []
        # `Poland: the sequel` is a title, but `Kiel: Scheer` is not.
        return any(
            self._builder.places.find(each.place) and (each.nation or not find_nation(each.place))
            for each in clauses
        )

    def _opens_place(self, line: Line) -> bool:
        """A place alone is a title, unless a heading stands above it."""
        return bool(self._nation and self._heads.clauses(line.text, self._nation))

    def _start_section(self, nation: str, line: Line, *, may_be_title: bool = False) -> None:
        self._close()
        self._nation, self._heading_indent, self._guest = nation, line.indent, None
        if not may_be_title:
            self._begun = True
            self._builder.heading(nation)

    def _start_place(self, clause: Clause, line: Line) -> None:
        self._refuse_nation_or_country(clause, line)
        self._close()
        nation = self._owner(clause, line)
        if nation:
            self._begun = True
            place = self._builder.locate(clause.place, line.number)
            self._builder.heading(nation)
            self._open = OpenPlace(
                nation, self._builder.reader(nation), place, line, needs_units=not _COLON.search(line.text)
            )
            self._open.entries += [(entry, line.number) for entry in split_list(clause.units)]

    def _refuse_nation_or_country(self, clause: Clause, line: Line) -> None:
        """Under Germany, `Poland` may be where German units stand, or whose units these are."""
        heading, last = self._heading_indent, self._open
        if heading is None:
            return
        stands_out = last is not None and line.indent <= heading < last.line.indent
        if clause.nation:
            # With no indents to go by, `Russia, Minsk` starts Russia's section, as nobody else sets up there.
            flat = last is not None and not stands_out
            among_places = line.indent > heading or (
                flat and shipped_nations()[clause.nation].status != "major"
            )
            other = clause.nation if clause.may_be_country and among_places else None
        else:
            named = find_nation(clause.place)
            other = named.name if named and stands_out and self._builder.places.find(clause.place) else None
        if other and other != self._nation:
            mend = f'give the place as "{clause.place}" alone' if clause.nation else "indent the line"
            message = (
                f"These units could belong to {self._nation} or to {other}. "
                f"For {self._nation}, {mend}; for {other}, put its name on a line of its own above."
            )
            self._builder.fault(message, line.number)

    def _owner(self, clause: Clause, line: Line) -> str | None:
        if clause.nation:
            inside = self._heading_indent is not None and line.indent > self._heading_indent
            if not inside:
                self._nation, self._heading_indent = clause.nation, None
            self._guest = None if clause.nation == self._nation or clause.may_be_country else clause.nation
            return clause.nation
        if self._guest:
            message = (
                f"These units could belong to {self._nation} or to {self._guest}. Name the nation again."
            )
            self._builder.fault(message, line.number)
            self._guest = None
        if self._nation is None:
            self._report_no_nation(line)
        return self._nation

    def _report_no_nation(self, line: Line) -> None:
        if self._lost:
            return
        self._lost = True
        start, comma, _ = line.text.partition(":")[0].partition(",")
        title = line._replace(text=start) if comma else self._title
        if title and (close := nearest_nation(title.text)):
            self._builder.fault(
                Problem(f"Unknown nation {shown(title.text)}.", suggestion=close), title.number
            )
            self._nation = None if comma else close
        else:
            message = (
                f"{shown(line.text)} comes before any nation. Put the nation on a line of its own above it."
            )
            self._builder.fault(message, line.number)

    def _continues_with_ship(self, line: Line, *, is_nation: bool) -> bool:
        """Deal with a line that begins with a ship, since Malaya and Australia are also places."""
        if self._open is None or _COLON.search(first := split_list(line.text)[0]):
            return False
        ship = self._open.reader.single(first, self._open.theater)
        if ship is None or not ship.name or _COLON.search(line.text.replace(ship.name, "")):
            return False
        indent = line.indent - self._open.line.indent
        wrapped = indent > 0 or (self._open.expects_more and not (is_nation and indent < 0))
        wrapped = wrapped or self._open.joined(first) is not None
        if wrapped or not self._builder.places.find(first):
            self._extend(self._open, line)
        elif is_nation or self._heads_a_list(line):
            return False
        else:
            typed = self._open.reader.nation.phrase(ship, 1)
            message = f'{shown(first)} is both a ship and a place. Write "{typed}" or "{ship.name}:".'
            self._builder.fault(message, line.number)
        return True

    def _continue(self, line: Line) -> None:
        """A line without a place holds more units for the place above, or cannot be read."""
        if self._open and (mentions_units(line.text) or self._is_entry(self._open, line)):
            self._extend(self._open, line)
        elif self._nation is None:
            self._report_no_nation(line)
        elif mentions_units(line.text) or self._builder.reader(self._nation).single(line.text, EUROPE):
            message = f'No place is given for {shown(line.text)}. Write a line as "place: units".'
            self._builder.fault(message, line.number)
        else:
            self._report_unreadable(line)

    def _is_entry(self, open_place: OpenPlace, line: Line) -> bool:
        first = split_list(line.text)[0]
        reader = open_place.reader
        if line.text[0].isdigit() or not first.strip() or reader.single(first, open_place.theater):
            return True
        return open_place.joined(first) is not None or line.indent > open_place.line.indent

    def _report_unreadable(self, line: Line) -> None:
        close = nearest_nation(line.text)
        message = (
            f"{shown(line.text)} is not a nation, nor a place with its units. A remark needs # before it."
        )
        suggestion = close or self._builder.places.nearest(line.text)
        if suggestion and not close and not is_slip_for(line.text, suggestion):
            suggestion = None
        self._builder.fault(Problem(message, suggestion=suggestion), line.number)
        if close:
            self._start_section(close, line)

    def _extend(self, open_place: OpenPlace, line: Line) -> None:
        entries = split_list(line.text)
        joined = None if line.bulleted else open_place.joined(entries[0])
        if joined is not None:
            before, number = open_place.entries.pop()
            reader = open_place.reader
            halves = [reader.single(half, open_place.theater) for half in (before, entries.pop(0))]
            whole = reader.single(joined, open_place.theater)
            # `air` and `transport` are units too, but nobody lists them so.
            if all(half and not half.info.named for half in halves) and not (whole and " " in whole.type):
                message = (
                    f"{shown(joined)} may be one unit or two. Join the lines, or end the first with a comma."
                )
                self._builder.fault(message, line.number)
            open_place.entries.append((joined, number))
        open_place.entries += [(entry, line.number) for entry in entries]

    def _close(self) -> None:
        ended, self._open = self._open, None
        if ended is None:
            return
        entries = [(entry, number) for entry, number in ended.entries if entry.strip()]
        if ended.needs_units and not entries:
            text = ended.line.text
            problem = Problem(f"{shown(text)} is a place with no units, and not a nation.")
            self._builder.fault(problem, ended.line.number)
        for entry, number in entries:
            self._builder.add(ended.nation, ended.place, entry, number)
