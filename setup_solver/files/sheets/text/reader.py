"""Reads the lines of a text sheet: headings, places, more units for the place above, and remarks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice

from setup_solver.files.nation_names import loose_heading, misspelt_nation
from setup_solver.files.prose import MAIL_HEADER, OTHER_VERSION, SIGN_OFF, is_prose, is_value
from setup_solver.files.sheets.builder import SetupBuilder
from setup_solver.files.sheets.destinations import TASK_FORCE
from setup_solver.files.sheets.entry import Item
from setup_solver.files.sheets.implied import STANDARD_GARRISON
from setup_solver.files.sheets.raw import Line
from setup_solver.files.sheets.remarks import changes_the_lists
from setup_solver.files.sheets.tables.columns import missing_columns
from setup_solver.files.sheets.text.comments import Comments
from setup_solver.files.sheets.text.heads import BRANCH, Clause, HeadReader
from setup_solver.files.sheets.text.layouts import unread_layout
from setup_solver.files.sheets.text.open_place import OpenPlace
from setup_solver.files.sheets.text.revisions import Revisions
from setup_solver.files.sheets.text.sections import Sections
from setup_solver.files.sheets.totals import TOTAL, Total
from setup_solver.files.sheets.unit_list import UnitList
from setup_solver.files.typography import is_slip_for, shown
from setup_solver.files.units.lists import split_list
from setup_solver.files.units.ship_names import is_ship_name, ships_named
from setup_solver.files.units.words import find_type, mentions_units, names_unit_type
from setup_solver.game.errors import Problem
from setup_solver.game.nations import find_nation
from setup_solver.game.units import EUROPE

_COLON = re.compile("[:：]")
_HEX_AND_UNITS = re.compile(r"((?!BB\d\b|DD\d)([A-Z])\2?\d\d?(?: \([\w .'-]++\))?):([^:：]*+)")
# The British kind, after a town: its `4AB` is no count of airbases.
_POSTCODE = re.compile(r"(?<=[a-z][ ,]) ?(?!AA|BB|CC|DD|CA)[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b")
# After a place, these make a title for the lines below.
_COMMAND = re.compile(
    r"(?:military )?district|MD|front|area|sector|command|region|theat(?:er|re)", re.IGNORECASE
)
_IN_A_PLACE = re.compile(r"\s(?:in|at)\s")
_NATION_AND_WORDS = re.compile(r"([^:：]{2,40}?)\s*+(?:[:：]|(?<=\s)[-–—]\s)(.{1,60})")


class TextSheet:
    def __init__(self, builder: SetupBuilder) -> None:
        self._builder, self._places = builder, builder.places
        self._heads = HeadReader(builder.places)
        self._sections = Sections(builder)
        self._comments = Comments(builder)
        self._revisions = Revisions(builder)
        self._has_lists = False
        self._open: OpenPlace | None = None
        self._hashed_heading: tuple[str, Line] | None = None
        self._markdown = False
        self._below: Line | None = None

    def read(self, lines: Sequence[Line]) -> None:
        signature = self._start_of_signature(lines)
        following = islice((line for line in lines[:signature] if not line.hashed), 1, None)
        for index, line in enumerate(lines):
            if line.hashed:
                self._read_comment(line)
            elif line.text == "--":
                self._close()
            elif index >= signature:
                self._close()
                self._read_signature(line)
            elif not self._comments.is_rest_of_city(line, self._open):
                self._below = next(following, None)
                while self._below and self._below.number <= line.number:
                    self._below = next(following, None)
                self._read_line(line)
            self._comments.note(line, self._open)
        self._close()
        self._sections.finish()
        self._revisions.finish()

    def _start_of_signature(self, lines: Sequence[Line]) -> int:
        """After the last units and a farewell, a city or a country is only an address."""
        start = len(lines)
        for index in reversed(range(len(lines))):
            line = lines[index]
            if line.hashed:
                continue
            line = line._replace(text=_POSTCODE.sub("", line.text))
            if self._lists_units(line) or (is_ship_name(line.text) and line.indent):
                return start
            if SIGN_OFF.match(line.text):
                start = index
        return len(lines)

    def _read_signature(self, line: Line) -> None:
        if _POSTCODE.search(line.text) and not mentions_units(_POSTCODE.sub("", line.text)):
            self._builder.remark(line.text, line.number)
        else:
            self._builder.skip(line.text, line.number, after_lists=True)

    def _read_comment(self, line: Line) -> None:
        nation = loose_heading(line.text)
        if nation and not line.struck and (self._markdown or not self._sections.begun):
            self._hashed_heading = nation, line
        elif nation or (nation := misspelt_nation(line.text)):
            self._sections.passed(line._replace(text=nation))
        if self._comments.hides_place(line, self._open):
            self._close()

    def _read_line(self, line: Line) -> None:
        if self._open and self._open.in_brackets and not _COLON.search(line.text):
            self._extend(self._open, line)
            return
        if clause := self._usual_clause(line):
            self._start_place(clause, line)
            return
        named = None if _COLON.search(line.text.rstrip(":：*_ ]")) else find_nation(line.text)
        if self._hashed_heading and not named and (self._lists_units(line) or self._heads_a_list(line)):
            self._markdown = True
            self._start_section(*self._hashed_heading)
        if self._continues_with_ship(line, is_nation=named is not None):
            return
        if named and self._is_country(named.name, line):
            self._start_place(Clause(None, line.text.strip(":：*_ []"), ""), line)
        elif named and self._is_indented(line) and self._sections.rules_over(named.name):
            self._skip(line)
        elif named:
            self._start_section(named.name, line)
        elif MAIL_HEADER.match(line.text) and not self._sections.begun:
            self._builder.remark(line.text, line.number)
            self._sections.passed(line)
        elif not self._sections.begun and (missing := missing_columns(line.text)):
            self._builder.fault(f'The table has no column headed "{missing[0]}".', line.number)
            self._sections.lost = True
        elif layout := unread_layout(line.text):
            self._builder.fault(layout, line.number)
            self._sections.lost = True
        elif not (self._reads_heading(line) or self._continues_with_label(line) or self._reads_places(line)):
            self._continue(line)

    def _usual_clause(self, line: Line) -> Clause | None:
        """Most lines are `K40 (Minsk): units` under a heading, and need none of the slower tests."""
        found = _HEX_AND_UNITS.fullmatch(line.text)
        if found and self._sections.begun and not self._hashed_heading and self._places.find(found[1]):
            return Clause(None, found[1], found[3])
        return None

    def _reads_heading(self, line: Line) -> bool:
        """Deal with a heading that has other words: `Italy's setup`, `Germany: Anna`."""
        nation = None if self._places.find(line.text) else loose_heading(line.text)
        may_be_title = not self._sections.begun
        parted = None if nation else _NATION_AND_WORDS.fullmatch(line.text)
        if parted and not self._lists_units(line) and not self._is_indented(line):
            is_place = self._places.find(parted[2].strip(" :")) or _COLON.search(parted[2].rstrip(":"))
            nation, may_be_title = None if is_place or is_prose(parted[2]) else loose_heading(parted[1]), True
        if nation and (objection := self._builder.judge.objection(line.text)):
            self._builder.fault(objection, line.number)
        if nation and self._has_lists and nation in self._builder.headings:
            self._revisions.headed_again(line)
        if nation:
            self._start_section(nation, line, may_be_title=may_be_title)
        return nation is not None

    def _continues_with_label(self, line: Line) -> bool:
        """Deal with `Air: 5 AAF`, `AAF: 5` or `TF1: ...` that is set in under a place."""
        place = self._open
        if place is None or not (place.place is None or place.place.kind == "board"):
            return False
        is_under = line.indent > place.line.indent or (place.is_vertical and line.indent == place.line.indent)
        force = TASK_FORCE.match(line.text)
        if force and not self._names_port(line.text[force.end() :], place):
            is_listed = bool(_COLON.search(line.text))
            belongs = (
                line.indent > place.line.indent or place.expects_more or (place.is_vertical and not is_listed)
            )
            if belongs:
                self._extend(place, line)
            return belongs
        if not is_under:
            return False
        label = BRANCH.match(line.text)
        rest = line.text[label.end() :].strip() if label else ""
        if label and (
            place.reader.single(split_list(rest)[0].partition("(")[0], place.theater)
            or self._heads_a_list(line)
        ):
            self._extend(place, line._replace(text=rest, bulleted=True))
        elif _COLON.search(line.text) and place.reader.single(split_list(line.text)[0], place.theater):
            self._extend(place, line._replace(bulleted=True))
        else:
            return False
        return True

    def _names_port(self, text: str, place: OpenPlace) -> bool:
        """Whether the words after `TF1` say where it is."""
        name = _COLON.split(text)[0].strip(" ()-–").partition(" - ")[0] or text.strip(" :：")
        return bool(self._places.find(name)) and not place.reader.single(name, place.theater)

    def _reads_places(self, line: Line) -> bool:
        clauses = self._heads.clauses(line.text, self._sections.nation)
        if not clauses:
            return self._starts_with_hex_or_ships(line)
        if not self._is_place_line(clauses[0], line):
            return False
        for clause in clauses:
            self._start_place(clause, line)
        return True

    def _is_place_line(self, first: Clause, line: Line) -> bool:
        """Whether a line that has the form of a place and its units is one, and not a remark."""
        place, units = self._places.find_with_aside(first.place)[0], first.units.strip()
        has_colon, is_title = bool(_COLON.search(line.text)), self._sections.nation is None
        if place is None:
            if TOTAL.search(first.place) or self._builder.judge.unheeded_setting(line.text):
                return False
            if is_title and units and not self._is_counted_list(units):
                return False
            if self._is_list(units) or (not units and self._heads_a_list(line, indented=False)):
                return not is_prose(first.place) and not (is_prose(units) and " " in units)
            if is_title or is_prose(units) or misspelt_nation(first.place):
                return False
            return bool(units) and is_slip_for(first.place, self._places.nearest(first.place) or "")
        if not units:
            is_region = place.kind == "board" and self._places.is_region(place) and self._below is not None
            return self._heads_a_list(line, indented=False) or not (is_title or (is_region and not has_colon))
        if has_colon:
            return self._lists_units(line) or not (is_title or (find_nation(first.place) and is_prose(units)))
        if _COMMAND.fullmatch(units):
            return False
        return not is_prose(units) and (self._is_list(units) or (not is_title and len(units.split()) < 3))

    def _is_list(self, text: str) -> bool:
        """Whether the words after a place seem to be units."""
        named = names_unit_type(text) or ships_named(text)
        return self._is_counted_list(text) or bool(named and not is_prose(text))

    def _is_counted_list(self, text: str) -> bool:
        first = split_list(text[:200])[0].strip()
        is_entry = is_ship_name(first) or STANDARD_GARRISON.fullmatch(first) or find_type(first)
        return bool(is_entry or mentions_units(text))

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
        if below is None or (indented and below.indent <= line.indent):
            return False
        if below.indent > line.indent and (BRANCH.match(below.text) or TASK_FORCE.match(below.text)):
            return True
        if _COLON.search(below.text) or is_prose(below.text) or not self._is_list(below.text):
            return False
        return (is_ship_name(below.text) and below.indent > line.indent) or not self._heads.clauses(
            below.text, self._sections.nation
        )

    def _is_indented(self, line: Line) -> bool:
        heading = self._sections.heading_indent
        return heading is not None and line.indent > heading

    def _is_country(self, nation: str, line: Line) -> bool:
        """`India:` inside a section, with units below it, is a place."""
        inside = self._sections.begun and (self._is_indented(line) or nation == self._sections.nation)
        return bool(inside and self._places.find(line.text)) and self._heads_a_list(line, indented=False)

    def _lists_units(self, line: Line) -> bool:
        """Whether a line is more than a title or a signature."""
        if MAIL_HEADER.match(line.text):
            return False
        if mentions_units(line.text) or STANDARD_GARRISON.fullmatch(line.text.rpartition(":")[2][:100]):
            return True
        clauses = self._heads.clauses(line.text, None)
        if not _COLON.search(line.text):
            return any(self._is_list(each.units) for each in clauses) or bool(find_type(line.text))
        # `Poland: the sequel` is a title, but `Kiel: Bismarck` is not.
        return any(
            self._is_list(each.units)
            or (self._places.find(each.place) and (each.nation or not find_nation(each.place)))
            for each in clauses
        )

    def _start_section(self, nation: str, line: Line, *, may_be_title: bool = False) -> None:
        self._close()
        self._hashed_heading = None
        self._sections.start(nation, line, may_be_title=may_be_title)

    def _start_place(self, clause: Clause, line: Line) -> None:
        above = self._open
        if above and above.heads_later_units(line):
            self._revisions.heads_later_units(above.line)
        self._close()
        self._has_lists = True
        self._revisions.listed(line)
        nation = self._sections.owner(clause, self._places.find_with_aside(clause.place)[0], line)
        if nation:
            place, aside = self._builder.locate(clause.place, line.number)
            texts = [*(split_list(aside) if aside else ()), *split_list(clause.units)]
            self._open = OpenPlace(
                nation,
                self._builder.reader(nation),
                place,
                line,
                [Item(text, line.number) for text in texts],
                needs_units=not _COLON.search(line.text),
                is_vertical=not clause.units.strip(),
            )

    def _continues_with_ship(self, line: Line, *, is_nation: bool) -> bool:
        """Deal with a line that begins with a ship, since Malaya and Australia are also places."""
        if self._open is None or _COLON.search(first := split_list(line.text)[0]):
            return False
        if _IN_A_PLACE.search(line.text) and self._heads.clauses(line.text, self._sections.nation):
            return False
        ship = self._open.reader.single(first, self._open.theater)
        if ship is None or not ship.name or _COLON.search(line.text.replace(ship.name, "")):
            return False
        indent = line.indent - self._open.line.indent
        wrapped = indent > 0 or (self._open.expects_more and not (is_nation and indent < 0))
        wrapped = wrapped or self._open.joined(first) is not None
        if wrapped or not self._places.find(first):
            self._extend(self._open, line)
        elif is_nation or self._heads_a_list(line):
            return False
        else:
            typed = self._open.reader.nation.phrase(ship, 1)
            message = f'{shown(first)} is both a ship and a place. Write "{typed}" or "{ship.name}:".'
            self._builder.fault(message, line.number)
        return True

    def _continue(self, line: Line) -> None:
        """A line without a place holds more units for the place above, or is a remark."""
        nation, text = self._sections.nation, line.text
        if TOTAL.search(text) and mentions_units(text) and not self._builder.judge.names_place(text):
            self._close()
            self._builder.remark(text, line.number)
            if nation:
                self._builder.totals.append(Total(text, line.number, self._builder.reader(nation)))
        elif self._open and self._is_entry(self._open, line):
            self._extend(self._open, line)
        elif is_prose(text) or _COLON.search(text) or not self._is_bare_list(text):
            self._skip(line)
        elif nation is None:
            self._sections.report_no_nation(line)
        else:
            self._builder.fault(
                f'No place is given for {shown(text)}. Write a line as "place: units".', line.number
            )

    def _is_bare_list(self, text: str) -> bool:
        first, nation = split_list(text[:200])[0], self._sections.nation
        is_unit = nation and self._builder.reader(nation).single(first, EUROPE) and not BRANCH.match(text)
        return bool(is_unit or (mentions_units(text) and not self._builder.judge.names_place(text)))

    def _is_entry(self, place: OpenPlace, line: Line) -> bool:
        text = line.text
        first = split_list(text)[0]
        if not first.strip():
            return not is_prose(text) or mentions_units(text)
        if place.joined(first, wrapped=line.wrapped) is not None:
            return True
        if BRANCH.fullmatch(text) and not place.is_vertical:
            return False
        if place.reader.single(first.partition("(")[0], place.theater) or STANDARD_GARRISON.fullmatch(first):
            return True
        if is_prose(text) or is_value(text.strip("()")) or _COLON.search(text) or SIGN_OFF.match(text):
            return False
        is_next = line.number == (place.items[-1].last_line or place.items[-1].line or 0) + 1
        goes_on = is_next and (text[0].isdigit() or place.expects_more) and not misspelt_nation(text)
        return mentions_units(text) or line.indent > place.line.indent or goes_on

    def _skip(self, line: Line) -> None:
        self._close()
        # A name and a comma is a greeting, even if the name is Roland.
        if not line.text.endswith(",") and (close := misspelt_nation(line.text)):
            self._sections.misspelt(line, close)
        elif is_slip_for(line.text, place := self._slip_for_place(line)):
            message = (
                f"{shown(line.text)} is not a nation, nor a place with its units. A remark needs # before it."
            )
            self._builder.fault(Problem(message, suggestion=place), line.number)
        elif OTHER_VERSION.match(line.text):
            self._builder.fault(changes_the_lists(line.text), line.number)
        elif self._builder.skip(line.text, line.number, after_lists=self._has_lists):
            self._sections.passed(line)
            if self._has_lists:
                self._revisions.passed(line)

    def _slip_for_place(self, line: Line) -> str:
        is_head = self._heads_a_list(line, indented=False)
        return (self._places.nearest(line.text) if is_head else None) or ""

    def _extend(self, place: OpenPlace, line: Line) -> None:
        self._comments.refuse_tail(line, place)
        if fault := place.extend(line):
            self._builder.fault(fault, line.number)

    def _close(self) -> None:
        ended, self._open = self._open, None
        if ended is None:
            return
        items = [item for item in ended.items if item.text.strip()]
        if ended.needs_units and not items:
            problem = Problem(f"{shown(ended.line.text)} is a place with no units, and not a nation.")
            self._builder.fault(problem, ended.line.number)
        UnitList(self._builder, ended.nation, ended.place, ended.line.number).read(items)
