"""Reads the start of a line of a text sheet: a nation, a place, or both."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import NamedTuple

from setup_solver.files.place_names import LONGEST_PLACE
from setup_solver.files.prose import is_prose
from setup_solver.files.sheets.destinations import Destinations
from setup_solver.files.sheets.text.by_unit import units_by_place
from setup_solver.files.typography import split_outside_quotes
from setup_solver.files.units.lists import split_list
from setup_solver.files.units.ship_names import is_ship_name, ships_named
from setup_solver.files.units.words import find_type, mentions_units
from setup_solver.game.errors import fold
from setup_solver.game.nations import find_nation

_WORD = re.compile(r"[^\s,;/=]+")
_PUNCTUATION = " \t\xa0,;/=>|-–—→"
_ADJECTIVE = re.compile(r"(?:an|ish|ch|ese)$")
# Without a colon after them, these are ships and counts, not hexes.
_NOT_A_HEX = re.compile(r"\b(?:(?:(?i:DD)|x) ?\d+|(?i:BB) ?\d\b)")
_HEX_OR_SHIPS = re.compile(r"((?:DD|BB)\d+)(?:$|\s*[-–—=]\s+|\s+)(?![\s,;+&]|and\b)(.*)", re.IGNORECASE)
_HOLDS = re.compile(r"^(?:gets|has|holds|will have|I (?:have|put|place))\b\s*", re.IGNORECASE)
_IN_PLACE = r"\s(?:in|at|to|go(?:es)? (?:in|to)|@|[-=]+>|→|[-–—])\s|\s@"
_EACH = re.compile(r"^\s*each\b|\(?\b(?:(?:in )?each|apiece)(?: hex| city)?\)?\.?\s*$", re.IGNORECASE)
_ASIDE_AND_DASH = re.compile(r"\s*+(\([^()]{1,60}\))\s*+(?:[-–—=]+(?=\s)|(?=\d))")
_MOST_WORDS = 8
# A word that only sorts the units below or beside it.
BRANCH = re.compile(
    r"(?:ground|land|army|air|naval|navy|fleet|ships|sea|armou?r|infantry|not in (?:an? )?(?:TF|task force))"
    r"(?: (?:units|forces?))?\s*+(?:[:：]|$)",
    re.IGNORECASE,
)


def is_unit_label(text: str) -> bool:
    """Whether the words before a colon name units, and so cannot be a place."""
    text = text.strip()
    return bool(BRANCH.fullmatch(text) or find_type(text) or re.match(r"\d[-ox]\d", text))


class Clause(NamedTuple):
    """A place as it is written and its units, with the nation if the line names one."""

    nation: str | None
    place: str
    units: str
    # In `Poland L36`, Poland may only say where the hex is.
    may_be_country: bool = False


class HeadReader:
    def __init__(self, places: Destinations) -> None:
        self._places = places

    def clauses(self, text: str, current: str | None) -> list[Clause]:
        """The places on a line, each with its units; none if the line does not begin with a place."""
        head, *parts = split_outside_quotes(text, "[:：]")
        if not parts:
            if found := self._several_without_colons(head, current):
                return found
            return [] if self.hex_like_ships(head) else self._units_first(head) or self._by_unit("", head)
        if len(parts) == 1 and self._is_counted_before_place(head, parts[0].strip(" .")):
            return [Clause(None, parts[0].strip(" ."), head)]
        if len(parts) == 1 and is_unit_label(head):
            return self._by_unit(head.strip(), parts[0])
        if len(parts) == 1 and (several := self._each(head, parts[0])):
            return several
        if nation := find_nation(head):
            if len(parts) > 1 and (self._places.find(parts[0].strip()) or not mentions_units(parts[0])):
                return self._with_colons(Clause(nation.name, parts[0].strip(), ""), parts[1:], current)
            inner = self._several_without_colons(parts[0].strip(), current) if len(parts) == 1 else []
            if inner and not inner[0].nation and re.match(r"\d", inner[0].units):
                return [inner[0]._replace(nation=nation.name), *inner[1:]]
        return self._with_colons(self._head(head.strip(), current), parts, current)

    def hex_like_ships(self, text: str) -> Clause | None:
        """The line as a place and its units, if it begins with a hex such as DD28 or BB8 and has no colon."""
        found = _HEX_OR_SHIPS.fullmatch(text)
        if found is None or not self._places.find(found[1]):
            return None
        # The words after `BB8` may be the ship's name.
        lists_units = not found[2] or mentions_units(f": {found[2]}".replace("\t", ","))
        return Clause(None, found[1], found[2]) if lists_units else None

    def _several_without_colons(self, text: str, current: str | None) -> list[Clause]:
        """`London 3-4, 2 AAF; Malta 1-3`."""
        first, *others = split_outside_quotes(text, ";")
        clause = self._without_colon(first, current)
        if clause is None:
            return []
        clauses, units = [clause], [[clause.units]]
        for part in others:
            following = self._without_colon(part.strip(), current)
            if following and re.match(r"\d", following.units):
                clauses.append(following)
                units.append([following.units])
            else:
                units[-1].append(part)
        return [each._replace(units=";".join(listed)) for each, listed in zip(clauses, units, strict=True)]

    def _by_unit(self, label: str, text: str) -> list[Clause]:
        may_list = len(text) < 10 * LONGEST_PLACE and (label or mentions_units(text) or ships_named(text))
        found = units_by_place(label, text, self._places) if may_list else []
        return [Clause(None, place, units) for place, units in found]

    def _units_first(self, text: str) -> list[Clause]:
        """`2 x 3-3 and 5 AAF in Berlin; 4-6 at Essen`."""
        clauses = []
        for part in split_outside_quotes(text, ";") if len(text) < 10 * LONGEST_PLACE else ():
            *before, place = split_outside_quotes(part, _IN_PLACE)
            place = place.strip(" .")
            several = self._each(place, f"{before[0]}") if len(before) == 1 else []
            if several:
                clauses += several
            elif len(before) == 1 and not is_prose(before[0]) and self._is_units_in(before[0], place):
                clauses.append(Clause(None, place, before[0]))
            else:
                return []
        return clauses

    def _is_counted_before_place(self, units: str, place: str) -> bool:
        """`5 AAF: Minsk`. After the colon, `DD2` and `Malaya` are ships."""
        is_counted = (
            re.match(r"\d+ ?(?:x ?\d| [A-Za-z])", units) and mentions_units(units) and not is_prose(units)
        )
        return bool(is_counted and self._places.find(place)) and not (
            is_ship_name(place) or _NOT_A_HEX.search(place)
        )

    def _is_units_in(self, units: str, place: str) -> bool:
        named = mentions_units(units) or find_type(units) or ships_named(units)
        return bool(named and self._places.find_with_aside(place)[0])

    def _each(self, places: str, units: str) -> list[Clause]:
        """`K40, K41 and Kiev: 1-3 each`."""
        if len(units) > LONGEST_PLACE or not _EACH.search(units):
            return []
        # `The border (Q24, P25)` names its hexes in the brackets.
        if (listed := re.fullmatch(r"[^(),]*\(([^()]*,[^()]*)\)\s*", places)) and not self._places.find(
            places
        ):
            places = listed[1]
        names = [name.strip() for name in split_list(places.replace("/", ",")) if name.strip()]
        return [Clause(None, name, _EACH.sub("", units)) for name in names] if len(names) > 1 else []

    def _with_colons(self, first: Clause, parts: list[str], current: str | None) -> list[Clause]:
        """`Berlin: 3-3; Kiel: CA2` has a second place, but `Berlin: AAF: 5` has not."""
        heads, units = [first], list[list[str]]([[]])
        for part in parts[:-1]:
            last = list(split_outside_quotes(part, "[,;]"))[-1]
            following = self._head(last.strip(), current)
            if last != part and self._places.find(following.place):
                units[-1].append(part.removesuffix(last))
                heads.append(following)
                units.append([])
            else:
                units[-1].append(part)
        units[-1].append(parts[-1])
        return [head._replace(units=":".join(each)) for head, each in zip(heads, units, strict=True)]

    def _head(self, text: str, current: str | None) -> Clause:
        """A whole name such as `India box` is a place before it is a nation and a place."""
        if len(text) > LONGEST_PLACE or self._places.find_single(text):
            return Clause(None, text, "")
        splits = []
        for word in list(_WORD.finditer(text))[:_MOST_WORDS]:
            start, rest = text[: word.end()], text[word.end() :]
            nation, place = find_nation(start), rest.strip(_PUNCTUATION)
            if nation is None or not place or place.startswith("("):
                continue
            # Under Germany, `Italian Libya` does not give the units to Italy.
            describes = _ADJECTIVE.search(fold(start)) and fold(start) != fold(nation.name)
            if not (describes and current not in (None, nation.name) and rest.strip() == place):
                splits.append(
                    Clause(nation.name, place, "", not describes and self._places.lies_in(place, nation.name))
                )
        known = [each for each in splits if self._places.find(each.place)]
        if known:
            return known[-1]
        # Under a heading, `India bx` is more likely a misspelt place than a nation in "bx".
        return splits[-1] if splits and current is None else Clause(None, text, "")

    def _without_colon(self, text: str, current: str | None) -> Clause | None:
        """`Burma - 2 x 1-2`, or a place alone with its units on the lines below."""
        if is_prose(text.partition(" ")[0].rstrip("!?")):
            return None
        # The name ends before a number, or `K4 2 AAF` would be in K42.
        words = takewhile(lambda word: not word[0][0].isdigit(), _WORD.finditer(text[:LONGEST_PLACE]))
        for word in reversed(list(words)[:_MOST_WORDS]):
            head = self._head(text[: word.end()].rstrip(_PUNCTUATION), current)
            if self._places.find(head.place) and not _NOT_A_HEX.search(head.place):
                end = word.end()
                if aside := _ASIDE_AND_DASH.match(text, end):
                    head, end = head._replace(place=f"{head.place} {aside[1]}"), aside.end()
                units = re.sub(r"^(?:[\s,;/=>|→]|\.{2,}|[-–—](?!\d))*", "", text[end:])
                return head._replace(units=_HOLDS.sub("", units))
        return None
