"""Keeps track of whose units the lines of a text sheet list, and asks where that is in doubt."""

from __future__ import annotations

import re
from typing import NamedTuple

from setup_solver.files.nation_names import forces_named, misspelt_nation, nations_named, nearest_nation
from setup_solver.files.place_names import Located
from setup_solver.files.sheets.builder import SetupBuilder
from setup_solver.files.sheets.raw import Line
from setup_solver.files.sheets.text.heads import Clause
from setup_solver.files.typography import shown
from setup_solver.game.errors import Problem
from setup_solver.game.nations import find_nation

_LONGEST_HEADING = 40
_UNLISTED = re.compile(r"[-–—:] *(?:the |as )?(?:standard|std|usual|default|same|before)\b", re.IGNORECASE)


class _Hint(NamedTuple):
    """A remark above a place, which may have been meant as a heading."""

    line: Line
    nations: list[str]


class Sections:
    def __init__(self, builder: SetupBuilder) -> None:
        self._builder = builder
        self.nation: str | None = None
        self.heading_indent: int | None = None
        # Whether a nation is certainly on the sheet yet.
        self.begun = False
        # A heading that may be a title. It counts once a place follows.
        self._title: Line | None = None
        # The section that the present one is indented under.
        self._outer: tuple[str, int] | None = None
        # A nation named on one line inside another's section: the next line could belong to either.
        self._guest: str | None = None
        self._hint: _Hint | None = None
        self._last: tuple[Line, Located | None] | None = None
        self.lost = False

    def start(self, nation: str, line: Line, *, may_be_title: bool = False) -> None:
        self.finish()
        if self.nation and self.heading_indent is not None and line.indent > self.heading_indent:
            self._outer = self.nation, self.heading_indent
        elif self._outer and line.indent <= self._outer[1]:
            self._outer = None
        self.nation, self.heading_indent = nation, line.indent
        self._guest = self._hint = self._last = None
        if may_be_title:
            self._title = line
        else:
            self.begun = True
            self._builder.heading(nation, line.number)

    def finish(self) -> None:
        if self._title and _UNLISTED.search(self._title.text):
            message = (
                f"{shown(self._title.text)} lists no units, and there is no such setup to take them from."
            )
            self._builder.fault(f"{message} List them by place.", self._title.number)
        elif self._title:
            self._builder.remark(self._title.text, self._title.number)
        self._title = None

    def passed(self, line: Line) -> None:
        """Note a line that was skipped."""
        nations = [name for name in nations_named(line.text) if not self.rules_over(name)]
        if nations or self._hint is None or not self._hint.nations:
            self._hint = _Hint(line, nations)

    def rules_over(self, name: str) -> bool:
        """Whether a nation has no forces and is held by the section's, as Austria is by Germany."""
        scenario = self._builder.scenario
        forces = scenario.forces[name]
        is_gone = forces.complete and not (forces.at_start or forces.allowable)
        return bool(is_gone and self.nation and scenario.control.get(name) == self.nation)

    def misspelt(self, line: Line, close: str) -> None:
        self._builder.fault(Problem(f"Unknown nation {shown(line.text)}.", suggestion=close), line.number)
        self.start(close, line)

    def owner(self, clause: Clause, place: Located | None, line: Line) -> str | None:
        """The nation whose units a line lists."""
        self._refuse_nation_or_country(clause, line)
        hint, self._hint = self._hint, None
        if clause.nation:
            inside = self.heading_indent is not None and line.indent > self.heading_indent
            if not inside:
                self.finish()
                self.nation, self.heading_indent = clause.nation, None
            self._guest = None if clause.nation == self.nation or clause.may_be_country else clause.nation
        else:
            if hint:
                self._heed(hint, place, line)
            self._refuse_doubtful(hint, line)
        nation = clause.nation or self.nation
        if nation:
            self._builder.heading(nation, self._title.number if self._title else line.number)
            self.begun, self._title, self._last = True, None, (line, place)
        return nation

    def _ask(self, other: str, mend: str, line: Line) -> None:
        self._builder.fault(f"These units could belong to {self.nation} or to {other}. {mend}", line.number)

    def _refuse_doubtful(self, hint: _Hint | None, line: Line) -> None:
        heading = self.heading_indent
        if (
            self._outer
            and self._last
            and heading is not None
            and line.indent <= heading < self._last[0].indent
        ):
            self._guest, self._outer = self._outer[0], None
        if self._guest:
            self._ask(self._guest, "Name the nation again.", line)
            self._guest = None
        if self.nation is None:
            self.report_no_nation(line, hint.line if hint else None)

    def _heed(self, hint: _Hint, place: Located | None, line: Line) -> None:
        """A remark starts a nation's section only where the place leaves no doubt."""
        current, text = self.nation, hint.line.text
        others = [name for name in hint.nations if name != current]
        is_short = len(text) <= _LONGEST_HEADING
        at_home = current is not None and self._is_home(current, place)
        theirs = [name for name in others if self._is_home(name, place)]
        scenario = self._builder.scenario
        if theirs and theirs == hint.nations and len(theirs) == 1 and not at_home and not hint.line.hashed:
            is_major = scenario.nations[theirs[0]].status == "major"
            if current is None or (is_major and scenario.at_setup):
                self.start(theirs[0], hint.line)
                return
        # Once play has begun, a comment such as `# Poland` only says where the units are.
        if current is None or place is None or (hint.line.hashed and (at_home or not scenario.at_setup)):
            return
        # Only a major power's name, in line with the headings, is more likely a heading than a comment.
        is_set_in = self.heading_indent is not None and hint.line.indent > self.heading_indent
        names_power = any(scenario.nations[name].status == "major" for name in others)
        if hint.line.hashed and not hint.line.struck and (is_set_in or not names_power):
            return
        is_foreign = place.kind == "board" and not at_home
        guest = forces_named(text) if is_short and not hint.line.hashed else None
        if guest and guest.name != current and not self.rules_over(guest.name):
            theirs = [guest.name]
        if theirs or (others and (is_foreign or (is_short and place.kind != "board"))):
            mend = f"Line {hint.line.number} is no clear heading: put the nation alone on a line below it."
            self._ask((theirs or others)[0], mend, line)
        elif (
            is_foreign
            and not hint.line.hashed
            and (self._last is None or self._is_home(current, self._last[1]))
        ):
            message = (
                f"{shown(text)} is not a nation, so the units below it would belong to {current}. "
                "Put their nation alone on a line, or # before a remark."
            )
            close = nearest_nation(text) if is_short else None
            self._builder.fault(Problem(message, suggestion=close), hint.line.number)

    def _is_home(self, name: str, place: Located | None) -> bool:
        """Whether the place is the nation's own, or its patron's."""
        if place is None or place.kind != "board":
            return False
        scenario = self._builder.scenario
        nation, spot = scenario.nations[name], scenario.board.place_or_area(place.name)
        area = spot.area or next(scenario.board.spots_in(spot.mask)).area
        controller = scenario.control.get(spot.name) or scenario.control.get(area)
        return (
            controller in (name, nation.patron) or spot.country in (name, *nation.home) or area in nation.home
        )

    def _refuse_nation_or_country(self, clause: Clause, line: Line) -> None:
        """Under Germany, `Poland` may be where German units stand, or whose units these are."""
        heading, last = self.heading_indent, self._last
        if heading is None:
            return
        stands_out = last is not None and line.indent <= heading < last[0].indent
        if clause.nation:
            # With no indents to go by, `Russia, Minsk` starts Russia's section, as nobody else sets up there.
            flat = last is not None and not stands_out
            is_major = self._builder.scenario.nations[clause.nation].status == "major"
            among_places = line.indent > heading or (flat and not is_major)
            other = clause.nation if clause.may_be_country and among_places else None
        else:
            named = find_nation(clause.place)
            other = named.name if named and stands_out and self._builder.places.find(clause.place) else None
        if other and other != self.nation:
            mend = f'give the place as "{clause.place}" alone' if clause.nation else "indent the line"
            self._ask(
                other,
                f"For {self.nation}, {mend}; for {other}, put its name on a line of its own above.",
                line,
            )

    def report_no_nation(self, line: Line, above: Line | None = None) -> None:
        if self.lost:
            return
        self.lost = True
        start, comma, _ = re.split("[:：]", line.text)[0].partition(",")
        title = line._replace(text=start) if comma else above or (self._hint.line if self._hint else None)
        is_name = title and len(title.text) <= _LONGEST_HEADING and not nations_named(title.text)
        if title and is_name and not comma and self._builder.places.find(title.text.rstrip(":")):
            message = (
                f"{shown(title.text)} is a place, and {shown(line.text)} comes before any nation. "
                "Put the nation whose units these are on a line of its own above it."
            )
            self._builder.fault(message, line.number)
        elif title and is_name and (close := misspelt_nation(title.text) or nearest_nation(title.text)):
            self._builder.fault(
                Problem(f"Unknown nation {shown(title.text)}.", suggestion=close), title.number
            )
            self.nation = None if comma else close
        elif not comma and find_nation(start) and ";" in line.text:
            message = (
                f"{shown(line.text)} holds too much for one line. Give each nation and each place its own."
            )
            self._builder.fault(message, line.number)
        else:
            message = (
                f"{shown(line.text)} comes before any nation. Put the nation on a line of its own above it."
            )
            self._builder.fault(message, line.number)
