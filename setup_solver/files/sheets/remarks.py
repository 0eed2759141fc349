"""Decides whether text may be skipped: only if nothing in it looks like a unit or a setting."""

from __future__ import annotations

import re
from functools import cache
from itertools import pairwise

from setup_solver.files.nation_names import loose_heading, misspelt_nation, nationality
from setup_solver.files.place_names import PlaceFinder
from setup_solver.files.prose import AFTERTHOUGHT, FOR_ALL_LISTS, SECOND_THOUGHTS, VAGUE_UNITS
from setup_solver.files.scenarios.chain import shipped_names
from setup_solver.files.sheets.raw import Draft
from setup_solver.files.typography import Slips, is_slip_for, plain, shown
from setup_solver.files.units.ship_names import ships_named
from setup_solver.files.units.words import NUMBER_WORD, mentions_units, names_unit_type
from setup_solver.game.errors import Problem, fold
from setup_solver.game.facts import known_facts
from setup_solver.game.nations import find_nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.turns import GameTurn, turn_named

_PLACING = re.compile(
    r"\b(?:add(?:ed)?|put|place[ds]?|forgot|forgotten|go(?:es)? (?:in|to)|plus|also|as well|stays?)\b",
    re.IGNORECASE,
)
_CHANGING = re.compile(
    r"\b(?:move|swap|switch|shift|remove|instead|correction|scratch|ignore|meant"
    r"|should (?:be|read|have been))\b",
    re.IGNORECASE,
)
_HOLDING = re.compile(rf"\b(?:gets|has|holds) (?:{NUMBER_WORD}|another|the same|\d)", re.IGNORECASE)
_WHOSE = re.compile(r"(?:those|these|they|the last \w+) (?:is|are) (?:all )?(\w{4,})", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_][\w-]*+")
_KEY_AND_VALUE = re.compile(
    r"(?:-{0,2}(set(?:tings?)?|facts?)\b[\s:-]*+)?([\w .\"-]{1,60}?)\s*+(=|:| [-–—] | is )\s*+(.+)"
)
_SCENARIO = re.compile(r"-{0,2}([a-z]{6,10})\b[\s:=–—-]*+(?:is )?(.*)", re.IGNORECASE)
_SCENARIO_NAME = re.compile(r"[\w.-]{1,60}\.toml\b|\b[a-z]++(?:-[a-z]++){0,3}-\d{4}\b", re.IGNORECASE)
_TURN_END = re.compile(r"\bturn[- ]end\b|\bend[- ]of[- ](?:the )?turn\b", re.IGNORECASE)
# These are hexes too.
_SHIPS = re.compile(r"(?:BB|DD|x)\d+|wake", re.IGNORECASE)
_FROM_TEMPLATE = re.compile(
    r"(?:[\w .]{1,30}: )?At Start: |Air units and light ships |Minsk: 3-5 armor, 2 x 2-3 infantry, 5 AAF$"
)
_ADVICE = (
    'is not a place with its list. Write it as "place: units", or put # before it if it is only a remark.'
)
_LONGEST_TITLE = 50


@cache
def _facts() -> Slips:
    return Slips(name for name in known_facts() if len(name) > 4)


def _fact_meant(key: str) -> str | None:
    return next((name for name in known_facts() if fold(name) == fold(key)), None) or _facts().meant(key)


def changes_the_lists(text: str) -> Problem:
    return Problem(
        f"{shown(text)} seems to change what the lists mean. "
        "Leave only the setup to be checked, or put # before a remark."
    )


class RemarkJudge:
    def __init__(self, scenario: Scenario, places: PlaceFinder) -> None:
        self._scenario, self._places = scenario, places
        nations = scenario.nations.values()
        self._own_counters = {name.casefold() for each in nations for name, _ in each.own_counters}

    def objection(self, text: str, advice: str = "") -> Problem | None:
        """Why the text cannot be skipped. `advice` is for text that stands elsewhere than on a line."""
        if problem := self.unheeded_setting(text):
            return problem
        if self.holds_units(text):
            return Problem(f"{shown(text)} seems to speak of units, but {advice or _ADVICE}")
        return changes_the_lists(text) if FOR_ALL_LISTS.search(text) else None

    def afterthought(self, text: str) -> Problem | None:
        """Why text that was written after the lists cannot be skipped, though it names no units."""
        whose = _WHOSE.match(text)
        if whose and nationality(whose[1]):
            return changes_the_lists(text)
        if SECOND_THOUGHTS.search(text) or (AFTERTHOUGHT.search(text) and self.names_place(text)):
            return changes_the_lists(text)
        return None

    def is_noteworthy(self, comment: str) -> bool:
        """Whether a comment looks like a unit, a nation or a setting. A template's own are not."""
        if _FROM_TEMPLATE.match(comment):
            return False
        names_units = mentions_units(comment) or names_unit_type(comment) or ships_named(comment)
        is_setting = Draft.is_directive(comment) or self.unheeded_setting(comment)
        return bool(names_units or is_setting or loose_heading(comment) or misspelt_nation(comment))

    def holds_units(self, text: str) -> bool:
        """Whether the text counts units, says where some go, or corrects the sheet."""
        if mentions_units(text) or any(name in text.casefold() for name in self._own_counters):
            return True
        if (_CHANGING.search(text) or _HOLDING.search(text)) and self.names_place(text):
            return True
        named = names_unit_type(text) or ships_named(text) or VAGUE_UNITS.search(text)
        return bool(
            named and (self.names_place(text) or (_PLACING.search(text) and not VAGUE_UNITS.search(text)))
        )

    def names_place(self, text: str) -> bool:
        words = _NAME.findall(text)
        names = {*words, *map(" ".join, pairwise(words))}
        return any(
            self._places.is_name(name) and not find_nation(name) and not _SHIPS.fullmatch(name)
            for name in names
        )

    def unheeded_setting(self, text: str) -> Problem | None:
        """A near miss of a `scenario:` or `set:` line, unless the game is as it says anyway."""
        if len(text) > 20 * _LONGEST_TITLE:
            return None
        text = plain(text)
        meant = self._scenario_line(text) or self._set_line(text)
        if meant is None:
            return None
        message = f"{shown(text)} seems to say which game this is, but would have no effect."
        return Problem(f"{message} A remark needs # before it.", suggestion=meant)

    def _scenario_line(self, text: str) -> str | None:
        names = [
            name for name in _SCENARIO_NAME.findall(text) if name.lower() in shipped_names() or "." in name
        ]
        names += [name for name in shipped_names() if fold(name) in fold(text)]
        found = _SCENARIO.fullmatch(text)
        if found and found[2] and is_slip_for(found[1], "scenario") and fold(found[1]) != "scenarios":
            names = names or [found[2]]
        source = self._scenario.source.replace("\\", "/").rpartition("/")[2]
        in_use = {fold(self._scenario.name), fold(source), fold(source.removesuffix(".toml"))}
        return next((f"scenario: {name}" for name in names if fold(name) not in in_use), None)

    def _set_line(self, text: str) -> str | None:
        facts = self._scenario.facts
        if found := _KEY_AND_VALUE.fullmatch(text):
            word, key, sign, value = found.groups()
            if fact := _fact_meant(key.removeprefix("facts.")):
                named_turn = fact == "turn" and GameTurn.parse(value.strip("()")) == turn_named(facts)
                holds = named_turn or fold(value) == fold(str(facts[fact]))
                return None if holds or (sign == " is " and " " in value) else f"set: {fact}={value}"
            if sign == "=" and (
                word
                or is_slip_for(key.split()[0] if key.strip() else "", "set")
                or re.search(r"\w[._]\w", key)
            ):
                return f"set: {key}={value}"
            if (
                sign == ":"
                and "=" in value
                and (is_slip_for(key, "set") or sorted(key.lower()) == sorted("set"))
            ):
                return f"set: {value}"
        word, _, rest = text.lstrip("-").partition(" ")
        key, _, value = rest.partition(" ")
        if word.lower() == "set" and (fact := _fact_meant(key)):
            return f"set: {fact}={value}"
        if len(text) <= _LONGEST_TITLE and _TURN_END.search(text) and self._scenario.at_setup:
            return "set: moment=turn-end"
        return None
